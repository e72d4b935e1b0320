//! What a plan will cost in time and memory, and how to make it fit.

use super::plan::{Node, cost};
use super::schedule::Schedule;
use super::weights::Bounded;
use super::{Plan, Work};
use crate::engine::solver::{Forecast, Question};
use crate::numbers::residue::{Residue, Share};
use crate::prune::ceiling;

/// What planning and the schedule take, for each link.
const BYTES_PER_LINK: f64 = 380.0;
/// Measured: the maze, its pruned copy and what pruning leaves with the allocator; the maps, for each pattern and slot;
/// listing and sorting a group; the spare registers of a scratch table; and the program with its allocator's first pages.
const BYTES_PER_CELL: f64 = 6.0;
const MAP_BYTES: f64 = 30.0;
const GROUP_BYTES: f64 = 75.0;
const SCRATCH_SLACK: f64 = 1.3;
const PROCESS_BYTES: f64 = 26e6;
/// Nanoseconds for a pass to find a block, and for the system to hand over a byte.
const BLOCK_COST: f64 = 10.0;
const FRESH_BYTE_COST: f64 = 0.5;
/// The sizes of residue, the fastest first.
const RESIDUE_BITS: [u32; 3] = [64, 32, 16];

/// A round for each of some primes.
pub(super) struct Rounds {
    pub primes: Vec<u64>,
    pub forecast: Forecast,
}

pub(super) fn planning_bytes(links: usize) -> f64 {
    links as f64 * BYTES_PER_LINK
}

/// For a maze that is known to be at least so wide.
pub(super) fn unplanned(width: usize, links: usize) -> Forecast {
    let states = cost::open_states(width);
    Forecast::new(width, states * 1e-9 * width as f64, planning_bytes(links).max(states * 2.0), true)
}

impl Plan<'_> {
    /// All but the tables.
    fn overhead_bytes(&self, work: &Work, schedule: &Schedule) -> f64 {
        let planning = planning_bytes(self.links) * if self.question.goes_back() { 2.0 } else { 1.0 };
        // Rival drafts may have outgrown the nodes that are allowed for.
        let drafts = work.tree.nodes.capacity().saturating_sub(3 * work.network.links.len()) * size_of::<Node>();
        let maps = schedule.patterns * schedule.width as f64 * MAP_BYTES + schedule.groups * GROUP_BYTES;
        let engine =
            planning + 2.4 * drafts as f64 + maps + self.threads as f64 * schedule.scratch_bytes * SCRATCH_SLACK;
        let maze = self.maze.cells.len() as f64 * BYTES_PER_CELL;
        // A tiny count is not refused for the size of the program.
        engine + maze + PROCESS_BYTES.min(schedule.cost / 2.0)
    }

    /// What the tables of `schedule` may take.
    pub(super) fn table_bytes(&self, work: &Work, schedule: &Schedule) -> u64 {
        self.memory.saturating_sub(self.overhead_bytes(work, schedule) as u64)
    }

    pub(super) fn forecast_whole(&self, work: &Work) -> Forecast {
        let Work { schedule, polynomial, .. } = work;
        let tables = match self.question {
            Question::Count | Question::Lengths => schedule.peak_bytes(self.threads),
            Question::Shortest | Question::Longest if polynomial.is_none() => schedule.kept_bytes / 2.0,
            Question::Heat => {
                let outsides = schedule.widest_states * 8.0 * polynomial.map_or(1, |it| it.longest_stride()) as f64;
                schedule.kept_bytes + 4.0 * outsides + 8.0 * self.maze.cells.len() as f64
            }
            _ => schedule.kept_bytes,
        };
        let seconds = (work.tree.work + schedule.cost + schedule.blocks * BLOCK_COST + tables * FRESH_BYTE_COST) * 1e-9;
        Forecast::new(schedule.width, seconds, self.overhead_bytes(work, schedule) + tables, false)
    }

    fn forecast_rounds(&self, work: &Work, bits: u32, rounds: usize) -> Forecast {
        let (schedule, scale) = (work.narrow_schedule(&self.settings), f64::from(bits) / 64.0);
        // A sweep moves narrower weights faster, but a join takes them one at a time.
        let sweeps: f64 = schedule.passes.iter().map(|pass| pass.cost).sum();
        let round = schedule.cost - sweeps + sweeps * (0.2 + 0.45 * scale) + schedule.blocks * BLOCK_COST;
        let seconds = (work.tree.work + round * rounds as f64) * 1e-9;
        let bytes = self.overhead_bytes(work, schedule) + scale * schedule.peak_bytes(self.threads);
        Forecast { residue_bits: Some(bits), rounds, ..Forecast::new(schedule.width, seconds, bytes, false) }
    }

    pub(super) fn whole_fits(&self) -> bool {
        self.whole.fits(self.memory) && self.settings.residue_bits.is_none()
    }

    /// The count is at most 2 to this power.
    pub(super) fn count_bits(&self) -> usize {
        let bits = |work: &Work| if work.is_pruned { ceiling::count_bits(self.maze) } else { work.network.loops() };
        self.work.as_ref().map_or(0, |work| *work.count_bits.get_or_init(|| bits(work)))
    }

    /// For each size of residue that has enough primes, the rounds that bring `known` to so many bits.
    fn choices(&self, share: Share, known: &[Residue], wanted: usize) -> impl Iterator<Item = Rounds> {
        let work = self.work.as_ref().filter(|work| self.question == Question::Count && work.polynomial.is_none());
        let sizes = RESIDUE_BITS.into_iter().filter(|&bits| self.settings.residue_bits.is_none_or(|only| only == bits));
        sizes.filter_map(move |bits| {
            let (work, primes) = (work?, share.missing_primes(known, wanted, bits)?);
            Some(Rounds { forecast: self.forecast_rounds(work, bits, primes.len()), primes })
        })
    }

    /// The fastest of the choices that fit.
    pub(super) fn rounds(&self, share: Share, known: &[Residue], wanted: usize) -> Option<Rounds> {
        self.choices(share, known, wanted).find(|it| it.primes.is_empty() || it.forecast.fits(self.memory))
    }

    /// The fastest way that fits or, if none does, the smallest.
    pub(super) fn cheapest(&self) -> Forecast {
        *self.cheapest.get_or_init(|| {
            if self.whole_fits() {
                return self.whole;
            }
            let choices = || self.choices(Share::WHOLE, &[], self.count_bits()).map(|rounds| rounds.forecast);
            choices().find(|it| it.fits(self.memory)).or_else(|| choices().last()).unwrap_or(self.whole)
        })
    }

    /// Into how many shards the count can be cut such that each has less to do, given the bits of them all.
    pub fn useful_shards(&self, bits: usize) -> usize {
        let rounds = self.rounds(Share::WHOLE, &[], bits).map(|rounds| rounds.forecast);
        let gains =
            |rounds: &Forecast| !self.whole_fits() || rounds.seconds / (rounds.rounds as f64) < self.whole.seconds;
        rounds.filter(gains).map_or(1, |rounds| rounds.rounds)
    }
}
