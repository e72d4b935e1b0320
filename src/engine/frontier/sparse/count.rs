//! One contraction on sparse tables, and the rounds of a count.

use dashu_int::UBig;

use super::Work;
use super::contract::{Contraction, Meter, Records, Run, restore_tree};
use crate::control::memory::Memory;
use crate::engine::frontier::common::counting::{CountState, Counter, Round, Tables};
use crate::engine::frontier::common::storage::Budget;
use crate::engine::frontier::common::weights::{Exact, Modular, Residues, Weights};
use crate::engine::solver::{Forecast, Question};
use crate::{Error, Monitor};

impl Work<'_> {
    pub(super) fn run<'r>(&'r self, budget: &'r Budget, meter: &'r Meter) -> Run<'r> {
        let (network, settings, monitor, lengths) = (&self.network, &self.settings, self.monitor, self.lengths);
        Run { network, settings, budget, monitor, checkpoint: None, lengths, keeps: self.question.goes_back(), meter }
    }

    /// What `read` makes of a whole contraction, which is that `share` of the progress. In a count it goes on with the
    /// saved round if that is this one, and saves whenever that is due.
    pub(super) fn contract<W: Weights, T>(
        &self,
        weights: &W,
        share: f64,
        mut count: Option<(Round, &mut CountState)>,
        read: impl FnOnce(&Records<W>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let round = count.as_ref().map_or(Round::Whole, |count| count.0);
        let forecast = if round == Round::Whole { self.whole } else { self.forecast_rounds(1) };
        let mut memory = self.memory_for(forecast)?;
        if let (Some((Round::Whole, _)), Some(bytes)) = (&count, self.settings.tuning().whole_table_bytes) {
            memory = memory.leaving_at_most(bytes as f64);
        }
        let (budget, meter, (tree, top)) = (Budget::new(memory, 0.0), Meter::default(), self.tree()?);
        let run = Run { checkpoint: count.as_ref().and_then(|count| count.1.checkpoint), ..self.run(&budget, &meter) };
        let mut saved = count.as_mut().and_then(|count| count.1.take_saved(Tables::Sparse, round));
        let restored = saved.as_mut().map(|reader| restore_tree(&self.network, tree.pricing, reader)).transpose()?;
        let (tree, top) = restored.as_ref().map_or((tree, top), |(tree, top)| (tree, *top));
        let contraction = Contraction::new(run, weights, tree, top, share);
        saved.map(|mut reader| contraction.restore(&mut reader)).transpose()?;
        let with_forecast = |error| match error {
            Error::Memory { need, .. } if need < forecast.bytes => self.memory.refusal(forecast.bytes, true),
            error => error,
        };
        while !contraction.advance().map_err(with_forecast)? {
            let (_, progress) = count.as_ref().expect("only a count has a checkpoint");
            progress.save_round(Tables::Sparse, round, |writer| contraction.save(writer))?;
            self.settings.after_save(self.monitor)?;
        }
        read(&contraction.finish(self.min_length))
    }
}

impl Counter for Work<'_> {
    fn memory(&self) -> Memory {
        self.memory
    }

    fn monitor(&self) -> &Monitor {
        self.monitor
    }

    fn cores(&self) -> usize {
        self.cores
    }

    fn whole(&self) -> (Forecast, bool) {
        (self.whole, self.settings.tuning().residue_bits.is_none())
    }

    /// A state takes 16 bytes or more, so narrower residues would save little.
    fn residue_sizes(&self) -> Vec<u32> {
        Vec::from_iter((self.question == Question::Count && self.tree.is_some()).then_some(u64::BITS))
    }

    fn forecast_residues(&self, _bits: u32, rounds: usize) -> Forecast {
        self.forecast_rounds(rounds)
    }

    /// Whole numbers are always tried, if only in a little memory.
    fn may_fit(&self, forecast: Forecast) -> bool {
        let residues = self.forecast_rounds(1);
        match forecast.residue_bits {
            Some(_) => self.is_within_reach(forecast) && self.weights_share > 0.0 || forecast.fits(self.memory),
            None => forecast.fits(self.memory) || !residues.fits(self.memory) || self.slack().is_some(),
        }
    }

    /// Under a limit, a path is also settled by the link that it takes from each junction.
    fn count_bits(&self) -> usize {
        let most_links = (0..self.network.junctions.len() as u32).map(|it| self.network.degree(it)).max().unwrap_or(1);
        let by_limit =
            self.lengths.map(|it| (it.limit as usize).saturating_mul(most_links.next_power_of_two().ilog2() as usize));
        self.survey.loops.min(by_limit.unwrap_or(usize::MAX))
    }

    fn count_whole(&self, progress: &mut CountState) -> Result<UBig, Error> {
        let links = self.network.links.len();
        let weights = Exact::inflated(progress.test_seed(self.settings.tuning().frontier_seed), links);
        let read = |records: &Records<Exact>| Ok(weights.deflated(Exact::number(&records.total()), links));
        self.contract(&weights, 1.0, Some((Round::Whole, progress)), read)
    }

    fn count_residue(&self, prime: u64, share: f64, progress: &mut CountState) -> Result<u64, Error> {
        let weights = Modular::<u64>::new(prime);
        self.contract(
            &weights,
            share,
            Some((Round::Residue { prime }, progress)),
            |it| Ok(weights.residue(&it.total())),
        )
    }
}
