//! Shares the effort out between independent runs, on every core.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use rayon::prelude::*;

use super::guess::{Factors, Guess};
use super::order::CellOrder;
use super::proposal::Proposal;
use super::run;
use super::wires::CellWiring;
use crate::control::memory::Memory;
use crate::graph::{Graph, Grid};
use crate::numbers::random::Random;
use crate::{Error, Options};

/// Fewer runs would widen the interval, and smaller ones have heavier tails.
const RUNS: usize = 16;
/// Past so many samples a run leaves the cache, and more runs do better.
const MOST_SAMPLES: usize = 1 << 17;
const FEWEST_SAMPLES: usize = 64;
/// A trial run has about so many steps of a sample in all.
const TRIAL_STEPS: usize = 1 << 21;

/// The share of the effort for choosing proposals.
const CHOOSING_SHARE: f64 = 0.25;

pub struct Sampler<'a> {
    parts: Vec<Proposal>,
    seed: u64,
    options: &'a Options,
    /// With the proposals held.
    memory: Memory,
    /// The bytes that a run takes for each sample, and besides.
    sample_bytes: usize,
    run_bytes: usize,
}

impl<'a> Sampler<'a> {
    /// For the product of the counts of some pruned mazes, with so many nanoseconds of one core in all.
    pub fn new(
        mazes: &[Grid],
        effort: f64,
        seed: u64,
        options: &'a Options,
        memory: Memory,
    ) -> Result<Sampler<'a>, Error> {
        let cells = mazes.iter().map(Grid::open_cells).sum::<usize>();
        let proposal_bytes = (cells * (Guess::BYTES_PER_STEP + 4 * size_of::<CellWiring>())) as f64;
        let rivals = Proposal::affordable(CHOOSING_SHARE * effort / cells as f64);
        let memory = memory.with(proposal_bytes)?;
        // Each rival that is tried meanwhile needs a guess of its own. The choice does not depend on how many are.
        let at_once = if rivals < 2 { 1 } else { (memory.with(proposal_bytes)?.left() / proposal_bytes) as usize + 1 };
        let parts = mazes.par_iter().map(|maze| Proposal::new(maze, rivals, at_once, seed, &options.monitor));
        let parts = parts.collect::<Result<Vec<_>, Error>>()?;
        let most = |bytes: fn(&CellOrder) -> usize| parts.iter().map(|part| bytes(&part.sweep)).max().unwrap_or(0);
        let sample_bytes = 2 * most(run::sample_bytes) + size_of::<f32>();
        let run_bytes = 2 * most(|sweep| sweep.wires) * size_of::<Factors>();
        Ok(Sampler { parts, seed, options, memory, sample_bytes, run_bytes })
    }

    /// The logarithm of each run's estimate. They depend only on `samples` and the seed.
    pub fn by_samples(&self, samples: u64) -> Result<Vec<f64>, Error> {
        let runs = (RUNS as u64).max(samples.div_ceil(MOST_SAMPLES as u64));
        let each = samples.div_ceil(runs).max(1) as usize;
        self.runs(each, |index| (index < runs).then(|| self.options.monitor.advance(1.0 / runs as f64)).is_some())
    }

    /// The same, for as many runs as end before `deadline`, at which the monitor stops them.
    pub fn by_time(&self, deadline: Instant) -> Result<Vec<f64>, Error> {
        let (threads, steps) =
            (self.options.core_count(), self.parts.iter().map(|part| part.sweep.steps.len()).sum::<usize>());
        let (began, trial) = (Instant::now(), (TRIAL_STEPS / steps).clamp(1, self.most_samples()));
        self.runs(trial, |index| index < threads as u64)?;
        let (each_sample, left) =
            (began.elapsed().as_secs_f64() / trial as f64, deadline.saturating_duration_since(Instant::now()));
        let each = left.as_secs_f64() / (RUNS.div_ceil(threads) + 1) as f64 / each_sample;
        let began = Instant::now();
        let is_in_time = |index: u64| {
            // A run that cannot end in time is not begun.
            let each_run = began.elapsed().checked_div((index / threads as u64) as u32).unwrap_or_default();
            self.options.monitor.reach(began.elapsed().div_duration_f64(left).min(1.0));
            Instant::now() + each_run < deadline
        };
        self.runs((each as usize).max(FEWEST_SAMPLES).min(self.most_samples()), is_in_time)
    }

    /// With a run on every thread.
    fn most_samples(&self) -> usize {
        let each = (self.memory.left() as u64 / self.options.core_count() as u64).saturating_sub(self.run_bytes as u64);
        ((each / self.sample_bytes as u64).min(MOST_SAMPLES as u64) as usize).max(FEWEST_SAMPLES)
    }

    /// Runs of so many samples, for as long as the next one's index `is_wanted` and the monitor allows.
    fn runs(&self, samples: usize, is_wanted: impl Fn(u64) -> bool + Sync) -> Result<Vec<f64>, Error> {
        let (bytes, monitor) = ((samples * self.sample_bytes + self.run_bytes) as u64, &self.options.monitor);
        self.memory.with(bytes as f64)?;
        let (next, workers) =
            (AtomicU64::new(0), (self.memory.left() as u64 / bytes).min(self.options.core_count() as u64));
        let goes_on = || monitor.check().is_ok();
        let run_next = || {
            let index = Some(next.fetch_add(1, Relaxed)).filter(|&index| is_wanted(index))?;
            let mut random = Random::stream(self.seed, index);
            let parts = self
                .parts
                .iter()
                .map(|Proposal { sweep, guess }| run::run(sweep, guess, samples, &mut random, goes_on));
            Some((index, parts.sum::<Option<f64>>()?))
        };
        let mut runs: Vec<(u64, f64)> =
            (0..workers).into_par_iter().flat_map_iter(|_| std::iter::from_fn(&run_next)).collect();
        runs.sort_by_key(|run| run.0);
        Ok(runs.into_iter().map(|run| run.1).collect())
    }
}
