//! One round of a count on dense tables.

use dashu_int::UBig;

use super::Plan;
use super::common::counting::{CountState, Counter, Round, Tables};
use super::common::storage::Budget;
use super::common::tasks::peak_bytes;
use super::common::weights::{Exact, Modular, Residues, Weights};
use super::contract::{Contraction, Leaves, Run, Table};
use super::schedule::Schedule;
use crate::control::checkpoint::Checkpoint;
use crate::control::memory::Memory;
use crate::engine::solver::{Forecast, Question};
use crate::prune::ceiling;
use crate::{Error, Monitor};

/// The sizes of residue, the fastest first.
const RESIDUE_BITS: [u32; 3] = [64, 32, 16];

impl Counter for Plan<'_> {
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

    fn residue_sizes(&self) -> Vec<u32> {
        let is_plain = self.question == Question::Count && self.work.as_ref().is_some_and(|it| it.polynomial.is_none());
        let is_allowed = |&bits: &u32| is_plain && self.settings.tuning().residue_bits.is_none_or(|only| only == bits);
        RESIDUE_BITS.into_iter().filter(is_allowed).collect()
    }

    fn forecast_residues(&self, bits: u32, rounds: usize) -> Forecast {
        let forecast = |work| self.forecast_rounds(work, self.fastest_round(work, bits), bits, rounds);
        self.work.as_ref().map_or(self.whole, forecast)
    }

    fn count_bits(&self) -> usize {
        let bits =
            |work: &super::Work| if work.is_pruned { ceiling::count_bits(self.maze) } else { work.network.loops() };
        self.work.as_ref().map_or(0, |work| *work.count_bits.get_or_init(|| bits(work)))
    }

    fn count_whole(&self, progress: &mut CountState) -> Result<UBig, Error> {
        let work = self.work()?;
        let test_seed = progress.test_seed(self.settings.tuning().frontier_seed);
        // A twin's table has its original's factors, and those may be a few more or fewer than its own.
        let (links, taken) = (work.network.links.len(), work.schedule.links_taken());
        let weights = match work.schedule.congruences[..] {
            [] => Exact::inflated(test_seed, links),
            _ => Exact::evenly_inflated(test_seed, links.max(taken)),
        };
        let read = |top: &Table<Exact>| weights.deflated(Exact::number(top.weight(0, 0)), taken);
        self.run_round(&weights, Round::Whole, &work.schedule, 1.0, progress, read)
    }

    fn count_residue(&self, prime: u64, share: f64, progress: &mut CountState) -> Result<u64, Error> {
        match prime.ilog2() {
            ..16 => self.residue::<Modular<u16>>(prime, share, progress),
            16..32 => self.residue::<Modular<u32>>(prime, share, progress),
            32.. => self.residue::<Modular<u64>>(prime, share, progress),
        }
    }
}

impl Plan<'_> {
    pub(super) fn total(&self, checkpoint: Option<&Checkpoint>) -> Result<UBig, Error> {
        let work = self.work()?;
        let Some(weights) = &work.polynomial else { return <dyn Counter>::total(self, checkpoint) };
        let ([step, limbs_per_move, kept_limbs], progress) = (weights.packing(), &mut CountState::load(checkpoint)?);
        let round = Round::ByLength([work.network.forced.len(), step, limbs_per_move, kept_limbs].map(|it| it as u64));
        let lengths =
            self.run_round(weights, round, &work.schedule, 1.0, progress, |top| self.by_length(weights, top))?;
        Ok(lengths?.into_iter().map(|(_, paths)| paths).sum())
    }

    fn residue<W: Residues>(&self, prime: u64, share: f64, progress: &mut CountState) -> Result<u64, Error> {
        let (weights, schedule) = (W::new(prime), self.fastest_round(self.work()?, 8 * size_of::<W::Lane>() as u32));
        self.run_round(&weights, Round::Residue { prime }, schedule, share, progress, |top| {
            weights.residue(top.weight(0, 0))
        })
    }

    /// Contracts by `schedule`, or goes on with the saved round if it is this one, and saves whenever that is due.
    fn run_round<W: Weights, T>(
        &self,
        weights: &W,
        round: Round,
        schedule: &Schedule,
        share: f64,
        progress: &mut CountState,
        read: impl FnOnce(&Table<W>) -> T,
    ) -> Result<T, Error> {
        let mut memory = self.memory_for_tables(self.work()?, schedule)?;
        if let (Round::Whole, Some(bytes)) = (round, self.settings.tuning().whole_table_bytes) {
            memory = memory.leaving_at_most(bytes as f64);
        }
        let budget = Budget::new(memory, peak_bytes(&schedule.tasks, self.threads) * size_of::<W::Lane>() as f64 / 8.0);
        let run = Run::new(weights, &self.settings, budget, self.caches(), self.monitor, false, progress.checkpoint);
        let rest;
        let contraction = match progress.take_saved(Tables::Dense, round) {
            None => Contraction::new(&run, schedule, Leaves::Links(&self.work()?.network.links), share),
            Some(mut reader) => {
                let (forest, leaves) = run.restore(&mut reader)?;
                let (mut tree, outline) = forest.finish();
                if matches!(round, Round::Residue { .. }) {
                    tree.narrow(&outline);
                }
                rest = Schedule::new(&tree, &outline, &self.settings, Question::Count, schedule.has_wide_windows);
                let left = (rest.cost / schedule.cost.max(1.0)).min(1.0);
                self.monitor.advance(share * (1.0 - left));
                Contraction::new(&run, &rest, leaves, share * left)
            }
        };
        loop {
            if let Some(top) = contraction.advance()? {
                return Ok(read(&top));
            }
            progress.save_round(Tables::Dense, round, |writer| contraction.save(writer))?;
            self.settings.after_save(self.monitor)?;
        }
    }
}
