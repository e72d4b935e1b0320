//! What a plan will cost in time and memory, and how to make it fit.

use super::common::counting::Counter;
use super::common::storage;
use super::common::tasks::peak_bytes;
use super::common::weights::Bounded;
use super::contract::MOST_RECIPE_BYTES;
use super::plan::{Node, cost};
use super::schedule::Schedule;
use super::{Plan, Work};
use crate::Error;
use crate::control::memory::Memory;
use crate::engine::solver::{Forecast, Question, drawn_bytes};
use crate::graph::Grid;

/// What planning and the schedule take, for each link.
const BYTES_PER_LINK: f64 = 520.0;
/// Measured: numbering the junctions; the maps, for each pattern and slot; listing and sorting a group; the spare
/// registers of a scratch table; what the allocator keeps in hand for each thread, and round the tables that are kept.
const BYTES_PER_CELL: f64 = 4.0;
const MAP_BYTES: f64 = 30.0;
const GROUP_BYTES: f64 = 75.0;
const SCRATCH_SLACK: f64 = 1.3;
const THREAD_BYTES: f64 = 2e6;
const KEPT_SLACK: f64 = 1.15;
const HUGE_PAGE_BYTES: f64 = storage::HUGE_PAGE_BYTES as f64;
/// Nanoseconds for a pass to find a block, and for the system to hand over a byte.
const BLOCK_COST: f64 = 10.0;
const FRESH_BYTE_COST: f64 = 0.5;

pub(super) fn planning_bytes(maze: &Grid, links: usize) -> f64 {
    links as f64 * BYTES_PER_LINK + maze.cells.len() as f64 * BYTES_PER_CELL
}

/// For a maze that is known to be at least so wide.
pub(super) fn unplanned(width: usize, maze: &Grid, links: usize, memory: Memory) -> Forecast {
    let states = cost::open_states(width);
    Forecast::new(
        width,
        states * 1e-9 * width as f64,
        memory.peak_with(planning_bytes(maze, links).max(states * 2.0)),
        true,
    )
}

impl Plan<'_> {
    /// All but the tables.
    fn overhead_bytes(&self, work: &Work, schedule: &Schedule) -> f64 {
        let planning = planning_bytes(self.maze, self.links) * if self.question.goes_back() { 2.0 } else { 1.0 };
        // Rival drafts may have outgrown the nodes that are allowed for.
        let drafts = work.tree.nodes.capacity().saturating_sub(3 * work.network.links.len()) * size_of::<Node>();
        let maps = schedule.patterns * schedule.width as f64 * MAP_BYTES + schedule.groups * GROUP_BYTES;
        // A pass in reverse keeps every register, and the ways to finish each.
        let scratch = schedule.scratch_bytes * if self.question == Question::Heat { 8.0 } else { SCRATCH_SLACK };
        let scratch = scratch.max(schedule.join_bytes);
        // A large one lies on huge pages, the last of which it may hardly use.
        let scratch = scratch + if 2.0 * scratch >= HUGE_PAGE_BYTES { HUGE_PAGE_BYTES } else { 0.0 };
        // The schedule of the residues is made from a copy of the tree.
        let is_narrow = work.narrow_schedules.get().into_iter().flatten().any(|narrow| std::ptr::eq(narrow, schedule));
        let copy = if is_narrow { size_of_val(&work.tree.nodes[..]) } else { 0 };
        let engine = planning + copy as f64 + 2.4 * drafts as f64 + maps + self.threads as f64 * scratch;
        // A tiny count gives its threads no time to take much.
        let small_joins: f64 = schedule.tasks.iter().map(|task| task.quiet_cost).sum();
        let for_each_thread = |bytes: f64, cost: f64| (bytes * self.threads as f64).min(cost / 2.0);
        // In reverse, even the scratch table of a small pass takes a huge page, and there is more time to fill it.
        let (thread_bytes, cost) = match self.question {
            Question::Heat => (THREAD_BYTES + HUGE_PAGE_BYTES, 8.0 * schedule.cost),
            _ => (THREAD_BYTES, schedule.cost),
        };
        engine + for_each_thread(thread_bytes, cost) + for_each_thread(MOST_RECIPE_BYTES as f64, small_joins)
    }

    /// With all but the tables of `schedule` held.
    pub(super) fn memory_for_tables(&self, work: &Work, schedule: &Schedule) -> Result<Memory, Error> {
        self.memory.with(self.overhead_bytes(work, schedule))
    }

    /// Without residues.
    pub(super) fn whole_table_bytes(&self, Work { polynomial, .. }: &Work, schedule: &Schedule, threads: usize) -> f64 {
        match self.question {
            Question::Count | Question::Lengths => peak_bytes(&schedule.tasks, threads),
            Question::Shortest | Question::Longest if polynomial.is_none() => schedule.kept_bytes / 2.0,
            Question::Heat => {
                let outsides = schedule.widest_states * 8.0 * polynomial.map_or(1, |it| it.longest_stride()) as f64;
                KEPT_SLACK * schedule.kept_bytes + 6.0 * outsides + 16.0 * self.maze.cells.len() as f64
            }
            _ => KEPT_SLACK * schedule.kept_bytes,
        }
    }

    pub(super) fn forecast_whole(&self, work: &Work, schedule: &Schedule) -> Forecast {
        let tables = self.whole_table_bytes(work, schedule, self.threads);
        let fresh = self.whole_table_bytes(work, schedule, 1) * FRESH_BYTE_COST;
        let seconds = (work.tree.work + schedule.cost + schedule.blocks * BLOCK_COST + fresh) * 1e-9;
        let drawn = if self.question.goes_back() { drawn_bytes(self.maze) } else { 0.0 };
        let bytes = self.memory.peak_with(self.overhead_bytes(work, schedule) + tables + drawn);
        Forecast::new(schedule.width, seconds, bytes, false)
    }

    /// For residues of so many bits, the fastest schedule that fits or, if none does, the smallest.
    pub(super) fn fastest_round<'w>(&'w self, work: &'w Work, bits: u32) -> &'w Schedule {
        let rank = |schedule: &&Schedule| {
            let forecast = self.forecast_rounds(work, schedule, bits, 1);
            // Positive floats sort as their bits do.
            if forecast.fits(self.memory) { (0, forecast.seconds.to_bits()) } else { (1, forecast.bytes.to_bits()) }
        };
        work.narrow_schedules(&self.settings).iter().min_by_key(rank).expect("there is an outline")
    }

    pub(super) fn forecast_rounds(&self, work: &Work, schedule: &Schedule, bits: u32, rounds: usize) -> Forecast {
        let scale = f64::from(bits) / 64.0;
        // Narrower weights go more to a vector, but their blocks take as long to find.
        let sweeps: f64 = schedule.passes.iter().map(|pass| pass.cost).sum();
        let round = (schedule.cost - sweeps) * (0.2 + 0.6 * scale)
            + sweeps * (0.12 + 0.45 * scale)
            + schedule.blocks * BLOCK_COST;
        let seconds = (work.tree.work + round * rounds as f64) * 1e-9;
        let bytes = self
            .memory
            .peak_with(self.overhead_bytes(work, schedule) + scale * peak_bytes(&schedule.tasks, self.threads));
        Forecast { seconds, bytes, residue_bits: Some(bits), rounds, ..self.whole }
    }

    /// The fastest way that fits or, if none does, the smallest.
    pub(super) fn cheapest(&self) -> Forecast {
        *self.cheapest.get_or_init(|| <dyn Counter>::cheapest_way(self))
    }
}
