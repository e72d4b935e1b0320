//! The count: in whole numbers if they fit in memory, and otherwise in one round for each of some primes.

use dashu_int::UBig;
use dashu_int::ops::DivRem;

use super::Plan;
use super::common::storage::Budget;
use super::common::tasks::peak_bytes;
use super::common::weights::{Exact, Modular, Residues, Weights};
use super::contract::{Contraction, Leaves, Run, Table};
use super::forecast::Rounds;
use super::schedule::Schedule;
use crate::Error;
use crate::control::checkpoint::{Checkpoint, Content, Reader, Writer};
use crate::engine::solver::Question;
use crate::numbers::residue::{Residue, Share, combine};

/// The weights of a round, as a checkpoint names them.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    Whole,
    Residue {
        prime: u64,
    },
    /// With the moves that the degrees leave out, and the packing.
    ByLength([u64; 4]),
}

/// What a count has done so far.
struct CountState<'a> {
    checkpoint: Option<&'a Checkpoint>,
    residues: Vec<Residue>,
    /// The round that was under way at the last save, and the rest of that file.
    saved: Option<(Round, Reader<'a>)>,
}

impl<'a> CountState<'a> {
    fn load(checkpoint: Option<&'a Checkpoint>) -> Result<CountState<'a>, Error> {
        let mut progress = CountState { checkpoint, residues: Vec::new(), saved: None };
        let Some(mut reader) = checkpoint.map(|it| it.load(Content::Progress)).transpose()?.flatten() else {
            return Ok(progress);
        };
        for _ in 0..reader.number()? {
            progress.residues.push(Residue { prime: reader.number()?, value: reader.number()? });
        }
        let round = match reader.number()? {
            0 => return Ok(progress),
            1 => Round::Whole,
            2 => Round::Residue { prime: reader.number()? },
            3 => Round::ByLength([reader.number()?, reader.number()?, reader.number()?, reader.number()?]),
            _ => return Err(reader.damaged()),
        };
        Ok(CountState { saved: Some((round, reader)), ..progress })
    }

    fn write(&self, writer: &mut Writer, round: Option<Round>) -> std::io::Result<()> {
        let mut numbers = vec![self.residues.len() as u64];
        numbers.extend(self.residues.iter().flat_map(|residue| [residue.prime, residue.value]));
        match round {
            None => numbers.push(0),
            Some(Round::Whole) => numbers.push(1),
            Some(Round::Residue { prime }) => numbers.extend([2, prime]),
            Some(Round::ByLength(packing)) => numbers.extend([3].into_iter().chain(packing)),
        }
        numbers.into_iter().try_for_each(|number| writer.number(number))
    }
}

/// The count itself, or residues of it.
enum Found {
    Whole(UBig),
    Residues(Vec<Residue>),
}

impl Plan<'_> {
    pub(super) fn total(&self, checkpoint: Option<&Checkpoint>) -> Result<UBig, Error> {
        let (work, mut progress) = (self.work()?, CountState::load(checkpoint)?);
        if let Some(weights) = &work.polynomial {
            let [step, limbs_per_move, kept_limbs] = weights.packing();
            let round =
                Round::ByLength([work.network.forced.len(), step, limbs_per_move, kept_limbs].map(|it| it as u64));
            let lengths =
                self.run_round(weights, round, &work.schedule, 1.0, &mut progress, |top| self.by_length(weights, top))?;
            return Ok(lengths?.into_iter().map(|(_, paths)| paths).sum());
        }
        Ok(match self.find(Share::WHOLE, None, &mut progress)? {
            Found::Whole(count) => count,
            Found::Residues(residues) => combine(&residues).0,
        })
    }

    /// Residues of the count by primes of `share` that multiply to more than 2 to the `bits`. The question is the
    /// count, with no length limit.
    pub fn residues(&self, share: Share, bits: usize, checkpoint: Option<&Checkpoint>) -> Result<Vec<Residue>, Error> {
        let mut progress = CountState::load(checkpoint)?;
        let residues = match self.find(share, Some(bits), &mut progress)? {
            Found::Whole(count) => share.residues_of(&count, bits),
            Found::Residues(residues) => residues,
        };
        progress.residues = residues;
        checkpoint.map(|it| it.save(Content::Progress, |writer| progress.write(writer, None))).transpose()?;
        Ok(progress.residues)
    }

    /// `wanted` is the bits of residues that will do, if not those of the whole count.
    fn find(&self, share: Share, wanted: Option<usize>, progress: &mut CountState) -> Result<Found, Error> {
        let work = self.work()?;
        let is_cheaper =
            |bits| self.rounds(share, &[], bits).is_some_and(|it| it.forecast.seconds < self.whole.seconds);
        let goes_whole = match progress.saved {
            Some((round, _)) => round == Round::Whole,
            None => self.whole_fits() && progress.residues.is_empty() && !wanted.is_some_and(is_cheaper),
        };
        let (mut refusal, is_shard) = (None, wanted.is_some());
        if goes_whole {
            if is_shard {
                self.monitor.expect(self.whole.on_cores(self.cores).seconds);
            }
            // Tests multiply the weights by random factors. A run that resumes would not know them, so with a
            // checkpoint there are none.
            let test_seed = if progress.checkpoint.is_some() { 0 } else { self.settings.tuning().frontier_seed };
            // A twin's table has its original's factors, and those may be a few more or fewer than its own.
            let (links, taken) = (work.network.links.len(), work.schedule.links_taken());
            let weights = match work.schedule.congruences[..] {
                [] => Exact::inflated(test_seed, links),
                _ => Exact::evenly_inflated(test_seed, links.max(taken)),
            };
            let read = |top: &Table<Exact>| Exact::number(top.weight(0, 0)).div_rem(weights.inflation(taken));
            let undo_progress = self.monitor.undo_point();
            match self.run_round(&weights, Round::Whole, &work.schedule, 1.0, progress, read) {
                Ok((count, remainder)) => {
                    assert!(remainder.is_zero(), "every path carries every factor");
                    return Ok(Found::Whole(count));
                }
                // The numbers have grown longer than was forecast.
                Err(error @ Error::Memory { .. }) => refusal = Some(error),
                Err(error) => return Err(error),
            }
            undo_progress();
        }

        let wanted = wanted.unwrap_or_else(|| self.count_bits());
        // The last prime may overshoot the bits that are wanted by nearly all its own.
        let share_of = |prime: u64| (prime as f64).log2() / (wanted + 64) as f64;
        let done = |progress: &CountState| progress.residues.iter().map(|residue| share_of(residue.prime)).sum::<f64>();
        self.monitor.advance(done(progress));
        if let Some((Round::Residue { prime }, _)) = progress.saved {
            match self.add_residue(prime, share_of(prime), progress) {
                // Its tables no longer fit, so narrower residues take its place.
                Ok(()) | Err(Error::Memory { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let Some(Rounds { primes, forecast }) = self.rounds(share, &progress.residues, wanted) else {
            return Err(refusal.unwrap_or_else(|| self.refusal()));
        };
        if is_shard {
            self.monitor.expect(forecast.on_cores(self.cores).seconds);
        }
        let left = 1.0 - done(progress);
        primes.iter().try_for_each(|&prime| self.add_residue(prime, left / primes.len() as f64, progress))?;
        Ok(Found::Residues(std::mem::take(&mut progress.residues)))
    }

    fn add_residue(&self, prime: u64, share: f64, progress: &mut CountState) -> Result<(), Error> {
        let value = match prime.ilog2() {
            ..16 => self.residue::<Modular<u16>>(prime, share, progress),
            16..32 => self.residue::<Modular<u32>>(prime, share, progress),
            32.. => self.residue::<Modular<u64>>(prime, share, progress),
        }?;
        progress.residues.push(Residue { prime, value });
        Ok(())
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
        let contraction = match progress.saved.take().filter(|saved| saved.0 == round) {
            None => Contraction::new(&run, schedule, Leaves::Links(&self.work()?.network.links), share),
            Some((_, mut reader)) => {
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
            let checkpoint = progress.checkpoint.expect("only a checkpoint pauses a contraction");
            checkpoint.save(Content::Progress, |writer| {
                progress.write(writer, Some(round)).and_then(|()| contraction.save(writer))
            })?;
            if self.settings.tuning().cancels_at_save {
                self.monitor.cancel();
            }
            self.monitor.check()?;
        }
    }
}
