//! The frontier engine: counts paths without visiting them, by joining tables of ever larger pieces.
//!
//! `network` → `plan` → `schedule` → `contract`. Each uses only those before it, and the modules of
//! shared ideas: `boundary`, `window`, `pattern`, `weights`.

mod bound;
mod boundary;
mod contract;
mod network;
mod pattern;
mod plan;
mod question;
mod route;
mod schedule;
mod settings;
mod weights;
mod window;

use crate::prune::Ready;
use crate::rough::Rough;
use crate::solver::{Forecast, Question};
use crate::{Error, Maze, Monitor, Options};
use network::Network;
use plan::{Limits, cost};
use schedule::Schedule;
use settings::Settings;
use weights::{Bounded, Polynomial};

/// A maze known to be this wide is beyond any machine, so it is not planned at all.
const HOPELESS_WIDTH: usize = 36;
/// From so many links, a search for a mesh is cheaper than planning in vain.
const MESH_LINKS: usize = 20_000;
/// What planning and the schedule take, for each link.
const BYTES_PER_LINK: f64 = 380.0;

pub(crate) struct Plan<'a> {
    maze: &'a Maze,
    question: Question,
    monitor: &'a Monitor,
    settings: Settings,
    memory: u64,
    forecast: Forecast,
    /// `None` if there is no plan, or its tables would be too wide to index.
    work: Option<Work>,
}

struct Work {
    network: Network,
    schedule: Schedule,
    /// The weights, if they must tell lengths apart.
    polynomial: Option<Polynomial>,
}

impl<'a> Plan<'a> {
    /// The limit on memory only ends the search for a plan that could never fit.
    pub fn new(ready: &'a Ready, question: Question, options: &'a Options) -> Result<Plan<'a>, Error> {
        let (maze, gates) = (&*ready.maze, ready.gates.as_deref());
        let (memory, monitor) = (options.memory_limit(), &options.monitor);
        let settings = Settings::new(&options.tuning);
        let links = bound::links(maze);
        let planning_bytes = links as f64 * BYTES_PER_LINK;
        let unplanned = |settings, width: usize| {
            let states = cost::open_states(width);
            let (seconds, bytes) = (states * 1e-9 * width as f64, planning_bytes.max(states * 8.0));
            Ok(Plan {
                maze,
                question,
                monitor,
                settings,
                memory,
                forecast: Forecast { width, seconds, bytes, lower_bound: true },
                work: None,
            })
        };
        // Without pruning, the wide part may be out of the start's reach.
        let square = if gates.is_some() { bound::open_square(maze) } else { 0 };
        let mesh = if gates.is_some() && links >= MESH_LINKS { bound::mesh(maze, HOPELESS_WIDTH) } else { 0 };
        if square.max(mesh) >= HOPELESS_WIDTH || planning_bytes > memory as f64 || links > Rough::MAX_BITS {
            return unplanned(settings, square.max(mesh));
        }
        let network = Network::new(maze, gates.unwrap_or_default());
        let Some((mut tree, tops)) = plan::plan(&network, Limits { square, memory, monitor }, settings.scramble)?
        else {
            return unplanned(settings, HOPELESS_WIDTH);
        };
        let polynomial = question::polynomial(maze, &network, question);
        match (polynomial, question) {
            (Some(weights), _) => {
                let (per_move, most) = (64 * weights.limbs_per_move, 64 * weights.longest_stride());
                plan::reweigh(&mut tree, &tops, &network, |piece, moves| {
                    // A path can use all but about one link of each face.
                    (piece.bits + per_move as f32 * (moves - piece.faces())).min(most as f32)
                });
            }
            (None, Question::Count | Question::Sample) => {}
            (None, _) => plan::reweigh(&mut tree, &tops, &network, |_, _| 0.0),
        }
        let schedule = Schedule::new(&network, &tree, &tops, &settings, question);
        let bytes = match question {
            Question::Count | Question::Lengths => planning_bytes + schedule.peak_bytes(),
            Question::Shortest | Question::Longest if polynomial.is_none() => {
                2.0 * planning_bytes + schedule.kept_bytes / 2.0
            }
            Question::Heat => {
                let outsides = schedule.widest_states * 8.0 * polynomial.map_or(1, |it| it.longest_stride()) as f64;
                2.0 * planning_bytes + schedule.kept_bytes + 4.0 * outsides + 8.0 * maze.cells.len() as f64
            }
            _ => 2.0 * planning_bytes + schedule.kept_bytes,
        };
        let forecast = Forecast { width: schedule.width, seconds: schedule.cost * 1e-9, bytes, lower_bound: false };
        Ok(Plan {
            maze,
            question,
            monitor,
            settings,
            memory,
            forecast,
            work: (schedule.width <= pattern::MAX_ENDS).then_some(Work { network, schedule, polynomial }),
        })
    }

    pub fn fits(&self) -> bool {
        self.work().is_ok()
    }

    /// Refuses with [`Error::Memory`] if the plan needs more than its memory.
    fn work(&self) -> Result<&Work, Error> {
        let (limit, Forecast { bytes: need, lower_bound, .. }) = (self.memory, self.forecast);
        self.work.as_ref().filter(|_| need <= limit as f64).ok_or(Error::Memory { need, lower_bound, limit })
    }
}
