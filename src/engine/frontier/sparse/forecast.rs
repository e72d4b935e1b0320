//! What a plan will cost. The model serves where there is no length limit. Under one, the cost is extrapolated from
//! trials with tighter limits, since only a run can tell how many states a limit drops.

use std::sync::atomic::Ordering::Relaxed;

use super::Work;
use super::contract::{Contraction, Lengths, Meter, Run};
use super::plan::MOST_SLOTS;
use super::schedule::{REGROUPING, Schedule};
use crate::Error;
use crate::control::memory::Memory;
use crate::engine::frontier::common::storage::Budget;
use crate::engine::frontier::common::tasks::peak_bytes;
use crate::engine::frontier::common::weights::Exact;
use crate::engine::solver::{Forecast, Request};

/// Nanoseconds for a first plan, on which trials are made.
pub const HASTY_PLANNING: f64 = 1e7;
/// A count that takes less by the model needs no trials.
const QUICK_COST: f64 = 1e7;
/// The trials together may take this share of the cost that they foresee, within these nanoseconds.
const TRIAL_SHARE: f64 = 0.04;
const FIRST_TRIAL_COST: f64 = 1e8;
const MOST_TRIAL_COST: f64 = 1.5e9;
/// What each thread takes for its bins, and the allocator for it, as measured.
const THREAD_BYTES: f64 = 14e6;
/// The model may be so many times too high. Further past the memory, a count is given only a little of it, so that it
/// is soon refused unless the rules or one-way steps leave few states.
const MODEL_ERROR: f64 = 4.0;
const TOKEN_BYTES: f64 = 50e6;

/// For a graph that is too wide for any plan.
pub fn unplanned() -> Forecast {
    let states = 2f64.powi(MOST_SLOTS as i32);
    Forecast::new(MOST_SLOTS, states * 1e-9, states, true)
}

/// The nanoseconds, and the bytes of the tables.
type Cost = [f64; 2];

impl Work<'_> {
    pub(super) fn forecast_whole(&mut self, request: Request) -> Result<(), Error> {
        let (tree, top) = self.tree()?;
        let schedule = Schedule::new(tree, top, |_| false);
        let bytes = if self.question.goes_back() { schedule.kept_bytes } else { peak_bytes(&schedule.tasks, 1) };
        let [cost, bytes] = match self.slack() {
            Some(slack) if schedule.cost > QUICK_COST => self.extrapolate(slack, [schedule.cost, bytes], request)?,
            _ => [schedule.cost, bytes],
        };
        let piece = &tree[top].piece;
        let lanes = tree.pricing.limbs(piece).ceil() * 8.0 * tree.pricing.lengths(piece).sqrt();
        let seconds = (tree.work + cost) * 1e-9;
        let weights_share = (1.0 - 1.0 / tree.pricing.limbs(piece).ceil()) * lanes / (lanes + 16.0);
        (self.table_bytes, self.weights_share) = (bytes, weights_share);
        self.thread_bytes = self.bytes_for_threads(cost);
        self.whole = Forecast::new(schedule.width, seconds, self.memory.peak_with(bytes + self.thread_bytes), false);
        Ok(())
    }

    /// For work of so many nanoseconds. A tiny count gives its threads no time to take much.
    fn bytes_for_threads(&self, cost: f64) -> f64 {
        (THREAD_BYTES * self.threads as f64).min(cost / 10.0)
    }

    /// The logarithm of each cost is taken to close in on that of the model, by the same share for each further move.
    fn extrapolate(&self, slack: u32, model: Cost, request: Request) -> Result<Cost, Error> {
        let (step, most) = (self.survey.length_step, MOST_TRIAL_COST.min(request.preparation / 2.0));
        let (mut foreseen, mut spent, mut tried) = (model, 0.0, step.min(slack));
        let mut trials: Vec<(u32, Cost)> = Vec::new();
        loop {
            // It takes three trials to see how the cost grows.
            let allowed =
                (TRIAL_SHARE * foreseen[0]).max(if trials.len() < 3 { FIRST_TRIAL_COST } else { 0.0 }).min(most);
            let is_worth_it = trials.last().is_none_or(|last| trials.len() < 3 || spent + 2.0 * last.1[0] < allowed);
            let cost = if is_worth_it { self.trial(tried, allowed, request)? } else { None };
            let Some(cost) = cost else { return Ok(foreseen) };
            if tried == slack {
                return Ok(cost);
            }
            if let Some(&(earlier, before)) = trials.last() {
                foreseen = [0, 1].map(|i| {
                    let gaps = [before[i], cost[i]].map(|cost| (model[i] / cost).ln().max(0.1));
                    let closing =
                        (gaps[1] / gaps[0]).min(1.0).powf(f64::from(slack - tried) / f64::from(tried - earlier));
                    cost[i] * (gaps[1] * (1.0 - closing)).exp()
                });
            }
            // A flat start says only that the joins themselves cost most so far.
            let has_grown = trials.first().is_some_and(|first| cost[0] > 2.0 * first.1[0]);
            foreseen[0] = foreseen[0].max(if has_grown { 0.0 } else { model[0].min(100.0 * cost[0]) });
            trials.push((tried, cost));
            spent += cost[0];
            tried = (tried + step.max(tried / 2 / step * step)).min(slack);
        }
    }

    /// What a count with so much `slack` costs. `None` if that is over `most` nanoseconds.
    fn trial(&self, slack: u32, most: f64, request: Request) -> Result<Option<Cost>, Error> {
        let (tree, top) = self.tree()?;
        let meter = Meter { most_nanoseconds: Some(most as u64), ..Meter::default() };
        let lengths = self.lengths.map(|lengths| Lengths { limit: self.survey.shortest + slack, ..lengths });
        let count = |memory| {
            let budget = Budget::new(memory, 0.0);
            let run = Run { lengths, keeps: false, monitor: &self.monitor.quiet(), ..self.run(&budget, &meter) };
            Contraction::new(run, &Exact::COUNT, tree, top, 1.0).advance()
        };
        match self.memory.with(self.bytes_for_threads(most.max(FIRST_TRIAL_COST))).and_then(count) {
            Err(Error::Cancelled) => return self.monitor.check().map(|()| None),
            Err(Error::Memory { .. }) if !request.shows_plan => return Ok(None),
            outcome => outcome?,
        };
        let bytes = match self.question.goes_back() {
            true => meter.all_bytes.load(Relaxed) as f64,
            false => REGROUPING * meter.largest_table_bytes.load(Relaxed) as f64,
        };
        Ok(Some([(meter.nanoseconds.load(Relaxed) - meter.overhead.load(Relaxed)) as f64, bytes]))
    }

    pub(super) fn forecast_rounds(&self, rounds: usize) -> Forecast {
        let planning = self.tree.as_ref().map_or(0.0, |tree| tree.0.work * 1e-9);
        let seconds = planning + (self.whole.seconds - planning) * (1.0 - self.weights_share / 2.0) * rounds as f64;
        // Round after round, the allocator comes to keep about twice as much for each thread.
        let bytes = self.whole.bytes - self.table_bytes * self.weights_share + self.thread_bytes;
        Forecast { seconds, bytes, residue_bits: Some(u64::BITS), rounds, ..self.whole }
    }

    /// Whether the truth may fit in memory, as far as a forecast can tell.
    pub(super) fn is_within_reach(&self, forecast: Forecast) -> bool {
        let error = if self.slack().is_some() { MODEL_ERROR.powi(3) } else { MODEL_ERROR };
        self.memory.allows_peak(forecast.bytes - self.table_bytes.min(forecast.bytes) * (1.0 - 1.0 / error))
    }

    /// The memory for the tables of a way with this forecast.
    pub(super) fn memory_for(&self, forecast: Forecast) -> Result<Memory, Error> {
        let for_threads = self.thread_bytes * if forecast.residue_bits.is_some() { 2.0 } else { 1.0 };
        let memory = self.memory.with(for_threads).map_err(|_| self.memory.refusal(forecast.bytes, true))?;
        Ok(if self.is_within_reach(forecast) { memory } else { memory.leaving_at_most(TOKEN_BYTES) })
    }
}
