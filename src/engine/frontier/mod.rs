//! The frontier engine: counts paths without visiting them, by joining tables of ever larger pieces.
//!
//! `network` → `plan` → `schedule` → `contract`. Each uses only those before it, and `boundary`,
//! `window` and `pattern`. All of these make dense tables, which need a planar maze. `sparse` has the same stages for
//! any graph, and `common` holds what tables of both kinds need.

mod bound;
mod boundary;
mod common;
mod contract;
mod count;
mod forecast;
mod network;
mod pattern;
mod plan;
mod question;
mod route;
mod schedule;
mod settings;
mod sparse;
mod window;

use std::sync::OnceLock;

use crate::control::memory::Memory;
use crate::engine::solver::{Forecast, Question, Request};
use crate::graph::Grid;
use crate::numbers::rough::Rough;
use crate::prune::Ready;
use crate::{Error, Monitor, Options};
pub(crate) use common::counting::{Counter, Tables};
use common::weights::{Bounded, Polynomial};
use contract::Caches;
use network::Network;
use plan::cost::Prices;
use plan::{Hopeless, Limits, Need, Outline, Planned, Tree};
use schedule::Schedule;
use settings::Settings;
pub(crate) use sparse::SparsePlan;

/// A maze known to be this wide is beyond any machine, so it is not planned at all.
const HOPELESS_WIDTH: usize = 36;
/// From so many links, a search for a mesh is cheaper than planning in vain.
const MESH_LINKS: usize = 20_000;
/// Nanoseconds of each core. Residues are no way to make a walled maze fit if they would take longer: half a year.
const LONGEST_ROUNDS: f64 = 1.6e16;
/// Where the plan may not depend on the memory, it is sought as if there were this much.
const AMPLE_BYTES: f64 = 16e9;

/// The most that the costs of all cells may add up to. Each cell is counted up to eight times, in 31 bits.
pub(crate) const MOST_CELL_COSTS: u64 = (1 << 28) - 1;

pub(crate) struct Plan<'a> {
    maze: &'a Grid,
    question: Question,
    /// They add up to at most [`MOST_CELL_COSTS`].
    cell_costs: Option<&'a [u32]>,
    monitor: &'a Monitor,
    settings: Settings,
    memory: Memory,
    threads: usize,
    cores: usize,
    links: usize,
    /// Without residues.
    whole: Forecast,
    /// `None` if there is no plan, or its tables would be too wide to index.
    work: Option<Work>,
    /// The forecast of what will be done.
    cheapest: OnceLock<Forecast>,
    caches: OnceLock<Caches>,
}

struct Work {
    network: Network,
    tree: Tree,
    /// The fastest for whole numbers first.
    outlines: Vec<Outline>,
    /// For whole numbers: that of the first outline that fits.
    schedule: Schedule,
    /// The weights, if they must tell lengths apart.
    polynomial: Option<Polynomial>,
    is_pruned: bool,
    narrow_schedules: OnceLock<Vec<Schedule>>,
    count_bits: OnceLock<usize>,
}

impl<'a> Plan<'a> {
    /// The limit on memory only ends the search for a plan that could never fit.
    pub fn new(ready: &'a Ready, request: Request, options: &'a Options) -> Result<Plan<'a>, Error> {
        let (maze, gates, monitor) = (&*ready.maze, ready.gates.as_deref(), &options.monitor);
        let (question, memory) = (request.question, ready.memory);
        let (settings, links) = (Settings::new(options.tuning()), bound::links(maze));
        // Without pruning, the wide part may be out of the start's reach.
        let square = if gates.is_some() { bound::open_square(maze) } else { 0 };
        let mesh = if gates.is_some() && links >= MESH_LINKS { bound::mesh(maze, HOPELESS_WIDTH) } else { 0 };
        let whole = forecast::unplanned(square.max(mesh), maze, links, memory);
        let plan = Plan {
            maze,
            question,
            cell_costs: ready.cell_costs,
            monitor,
            settings,
            memory,
            threads: options.thread_count(),
            cores: options.core_count(),
            links,
            whole,
            work: None,
            cheapest: OnceLock::new(),
            caches: OnceLock::new(),
        };
        if whole.width >= HOPELESS_WIDTH || links > Rough::MAX_BITS {
            return Ok(plan);
        }
        let Ok(for_drafts) = memory.with(forecast::planning_bytes(maze, links)) else {
            // Without a plan, nobody can say whether another engine would be the choice.
            return if request.shows_plan { Err(plan.refusal()) } else { Ok(plan) };
        };
        let network = Network::new(maze, gates.unwrap_or_default());
        let polynomial = question::polynomial(maze, &network, question);
        let need = match question {
            Question::Count if polynomial.is_none() => Need::Residues,
            _ if question.goes_back() => Need::EveryTable,
            _ => Need::WholeNumbers,
        };
        let limits = Limits {
            square,
            table_bytes: if request.shows_plan { AMPLE_BYTES } else { for_drafts.left() },
            longest_rounds: LONGEST_ROUNDS * (if request.shows_plan { 1 } else { plan.cores } * request.shards) as f64,
            memory: for_drafts,
            work: request.preparation.min(options.tuning().planning_seconds.unwrap_or(f64::INFINITY) * 1e9),
            need,
            prices: match plan.settings.vector_multiplier() {
                _ if need != Need::Residues => Prices::Slow,
                Some(_) => Prices::Vector,
                None => Prices::Scalar,
            },
            monitor,
        };
        let Planned { mut tree, tops, is_cut_short } =
            match plan::plan(&network, limits, plan.settings.tuning().frontier_seed)? {
                Ok(planned) => planned,
                Err(Hopeless { width, nanoseconds, bytes }) => {
                    let whole = Forecast::new(width, nanoseconds * 1e-9, for_drafts.peak_with(bytes), true);
                    return Ok(Plan { whole, ..plan });
                }
            };
        let mut outlines = vec![Outline { tops, ..Outline::default() }];
        let tops = &outlines[0].tops;
        match (polynomial, question) {
            (Some(weights), _) => {
                let (per_move, most) = (64 * weights.limbs_per_move, 64 * weights.longest_stride());
                // A path can use all but about one link of each face.
                tree.reweigh(
                    tops,
                    |link| network.links[link as usize].moves as f32,
                    |piece, moves| (piece.bits + per_move as f32 * (moves - piece.faces())).min(most as f32),
                );
            }
            (None, Question::Count) => {
                let shortened = plan::shortened(&mut tree, tops, &network, plan.settings.tuning().frontier_seed);
                outlines.splice(..0, shortened);
            }
            (None, Question::Sample) => {}
            (None, _) => tree.narrow(&outlines[0]),
        }
        let (schedule, is_pruned) =
            (Schedule::new(&tree, &outlines[0], &plan.settings, question, false), gates.is_some());
        let (narrow_schedules, count_bits) = Default::default();
        let mut work = Work { network, tree, outlines, schedule, polynomial, is_pruned, narrow_schedules, count_bits };
        let mut whole = plan.forecast_whole(&work, &work.schedule);
        if let Some(outline) = work.outlines.get(1).filter(|_| !whole.fits(memory)) {
            let schedule = Schedule::new(&work.tree, outline, &plan.settings, question, false);
            let forecast = plan.forecast_whole(&work, &schedule);
            if forecast.bytes < whole.bytes {
                (work.schedule, whole) = (schedule, forecast);
            }
        }
        let whole = Forecast { provisional: is_cut_short, ..whole };
        Ok(Plan { whole, work: (whole.width <= pattern::MAX_ENDS).then_some(work), ..plan })
    }

    /// For a count with no length limit.
    pub fn counter(&self) -> Result<&(dyn Counter + 'a), Error> {
        self.work().map(|_| self as &dyn Counter)
    }

    pub fn fits(&self) -> bool {
        self.work().is_ok()
    }

    /// Infinite if there is no plan. Unlike the forecast, it is the same on every machine.
    pub fn table_bytes_anywhere(&self) -> f64 {
        self.work.as_ref().map_or(f64::INFINITY, |work| self.whole_table_bytes(work, &work.schedule, 1))
    }

    /// Refuses with [`Error::Memory`] if the plan needs more than its memory.
    fn work(&self) -> Result<&Work, Error> {
        self.work.as_ref().filter(|_| self.cheapest().fits(self.memory)).ok_or_else(|| self.refusal())
    }

    fn caches(&self) -> &Caches {
        self.caches.get_or_init(Caches::new)
    }

    fn refusal(&self) -> Error {
        self.cheapest().refusal(self.memory)
    }
}

impl Work {
    /// The choices for weights of one limb or less.
    fn narrow_schedules(&self, settings: &Settings) -> &[Schedule] {
        self.narrow_schedules.get_or_init(|| {
            let (mut tree, mut schedules) = (self.tree.clone(), Vec::new());
            for outline in &self.outlines {
                tree.narrow(outline);
                let schedule =
                    |has_wide_windows| Schedule::new(&tree, outline, settings, Question::Count, has_wide_windows);
                if schedules.push_mut(schedule(false)).widest_states > schedule::LARGE_STATES {
                    schedules.push(schedule(true));
                }
            }
            schedules
        })
    }
}

#[cfg(test)]
mod tests;
