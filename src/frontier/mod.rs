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

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

use crate::prune::Ready;
use crate::random::Random;
use crate::solver::{Forecast, Question};
use crate::{Error, Maze, Monitor, Options};
use contract::{Leaves, Run};
use network::Network;
use plan::{Limits, cost};
use schedule::Schedule;
use settings::Settings;
use weights::Exact;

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
    work: Option<(Network, Schedule)>,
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
        if square.max(mesh) >= HOPELESS_WIDTH || planning_bytes > memory as f64 {
            return unplanned(settings, square.max(mesh));
        }
        let network = Network::new(maze, gates.unwrap_or_default());
        let Some((mut tree, tops)) = plan::plan(&network, Limits { square, memory, monitor }, settings.scramble)?
        else {
            return unplanned(settings, HOPELESS_WIDTH);
        };
        if question == Question::Lengths {
            let bits_per_move = 64 * question::Packing::new(maze, &network).limbs_per_move;
            plan::lengthen(&mut tree, &tops, &network, bits_per_move as f32);
        }
        let schedule =
            Schedule::new(&network, &tree, &tops, &settings, !matches!(question, Question::Count | Question::Lengths));
        let bytes = match question {
            Question::Count | Question::Lengths => planning_bytes + schedule.peak_bytes(),
            Question::Longest | Question::Shortest => 2.0 * planning_bytes + schedule.kept_states * 4.0,
            Question::Sample | Question::Heat => 2.0 * planning_bytes + schedule.kept_bytes,
        };
        let forecast = Forecast { width: schedule.width, seconds: schedule.cost * 1e-9, bytes, lower_bound: false };
        Ok(Plan {
            maze,
            question,
            monitor,
            settings,
            memory,
            forecast,
            work: (schedule.width <= pattern::MAX_ENDS).then_some((network, schedule)),
        })
    }

    pub fn fits(&self) -> bool {
        self.work().is_ok()
    }

    /// Refuses with [`Error::Memory`] if the plan needs more than its memory.
    fn work(&self) -> Result<&(Network, Schedule), Error> {
        let (limit, Forecast { bytes: need, lower_bound, .. }) = (self.memory, self.forecast);
        self.work.as_ref().filter(|_| need <= limit as f64).ok_or(Error::Memory { need, lower_bound, limit })
    }

    fn total(&self) -> Result<UBig, Error> {
        let monitor = self.monitor;
        let (network, schedule) = self.work()?;
        let inflation = inflation(self.settings.scramble, network.links.len());
        let factors: Vec<_> =
            inflation.iter().map(|factor| (factor.as_words().to_vec(), factor.bit_len() as u64)).collect();
        let leaves = Leaves { links: &network.links, factors: &factors };
        let run = Run::new(&Exact::COUNT, &self.settings, self.memory, monitor, false);
        let total = Exact::number(run.contract(schedule, &leaves)?.weight(0, 0));
        let (count, remainder) = total.div_rem(inflation.into_iter().product::<UBig>());
        assert!(remainder.is_zero(), "every path carries every factor");
        Ok(count)
    }
}

/// Factors for the first links, which give a tiny maze long numbers and long carries. None unless scrambled.
fn inflation(scramble: u64, links: usize) -> Vec<UBig> {
    if scramble == 0 {
        return Vec::new();
    }
    let mut random = Random::new(scramble);
    let factor = |_| {
        let limbs = [1, 1, 2, 7, 70][random.below(5)];
        match random.below(12) {
            0 => (UBig::ONE << (64 * limbs)) - 1u8,
            1 => UBig::from_words(&(0..limbs).map(|_| random.word() | 1).collect::<Vec<_>>()),
            // Three of these sum to just over a power of two, so a carry ripples through every limb.
            2 => (UBig::ONE << (64 * limbs)) / 3u8 + 1u8,
            _ => UBig::ONE,
        }
    };
    (0..links.min(64)).map(factor).collect()
}
