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
mod random;
mod schedule;
mod settings;
mod weights;
mod window;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

use crate::prune::Gate;
use crate::{Error, Maze, Monitor, Tuning};
use contract::{Leaves, Run};
use network::Network;
use plan::cost::{self, MAX_SLOTS};
use random::Random;
use schedule::Schedule;
use settings::Settings;
use weights::Exact;

/// An open square this wide is beyond any machine, so its maze is not planned at all.
const HOPELESS_SQUARE: usize = 36;

#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    /// Cells on the widest boundary.
    pub width: usize,
    /// On one core.
    pub seconds: f64,
    pub bytes: f64,
}

pub(crate) struct Plan {
    settings: Settings,
    forecast: Forecast,
    /// `None` if the tables would be too wide to index.
    work: Option<(Network, Schedule)>,
}

impl Plan {
    /// `maze` has a path and its start is no goal. `gates` are in path order, without the start and the
    /// goals; an unpruned maze has none.
    pub fn new(maze: &Maze, gates: &[Gate], tuning: &Tuning, monitor: &Monitor) -> Result<Plan, Error> {
        let settings = Settings::new(tuning);
        let beyond = |settings, width: usize| {
            let forecast = Forecast { width, seconds: cost::open_states(width) * 1e-9 * (width * width) as f64, bytes: cost::open_states(width) * 8.0 };
            Ok(Plan { settings, forecast, work: None })
        };
        let t0 = std::time::Instant::now();
        let square = bound::open_square(maze);
        if square >= HOPELESS_SQUARE && maze.cells.len() > 1 << 16 {
            return beyond(settings, square);
        }
        let network = Network::new(maze, gates);
        let t1 = t0.elapsed();
        let Some((tree, tops)) = plan::plan(&network, square, settings.scramble, monitor)? else {
            return beyond(settings, MAX_SLOTS.max(square));
        };
        let t2 = t0.elapsed();
        let schedule = Schedule::new(&network, &tree, &tops, &settings);
        let forecast = Forecast { width: schedule.width, seconds: schedule.cost * 1e-9, bytes: schedule.peak_bytes() };
        if plan::knob("T", 0.0) > 0.0 { eprint!("net {t1:.0?} plan {:.0?} (w {:.0}ms) sch {:.0?} | links {} width {} passes {} MB {:.0} forecast {:.3} ", t2 - t1, tree.work / 1e6, t0.elapsed() - t2, network.links.len(), forecast.width, schedule.passes.len(), forecast.bytes / 1e6, forecast.seconds); }
        Ok(Plan { settings, forecast, work: (schedule.width <= pattern::MAX_ENDS).then_some((network, schedule)) })
    }

    pub fn forecast(&self) -> Forecast {
        self.forecast
    }

    /// Refuses with [`Error::Memory`] if the plan needs more than `memory` bytes.
    pub fn count(&self, memory: u64, monitor: &Monitor) -> Result<UBig, Error> {
        let Some((network, schedule)) = self.work.as_ref().filter(|_| self.forecast.bytes <= memory as f64) else {
            return Err(Error::Memory { need: self.forecast.bytes, limit: memory });
        };
        let t0 = std::time::Instant::now();
        let inflation = inflation(self.settings.scramble, network.links.len());
        let factors: Vec<_> = inflation.iter().map(|factor| (factor.as_words().to_vec(), factor.bit_len() as u64)).collect();
        let leaves = Leaves { links: &network.links, factors: &factors };
        let total = Exact::number(&Run::new(&Exact, &self.settings, memory, monitor).contract(schedule, &leaves)?);
        let (count, remainder) = total.div_rem(inflation.into_iter().product::<UBig>());
        assert!(remainder.is_zero(), "every path carries every factor");
        if plan::knob("T", 0.0) > 0.0 { eprintln!("run {:.3?}", t0.elapsed()); }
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
        let limbs = [1, 1, 2, 7, 50][random.below(5)];
        match random.below(12) {
            0 => (UBig::ONE << (64 * limbs)) - 1u8,
            1 => UBig::from_words(&(0..limbs).map(|_| random.word() | 1).collect::<Vec<_>>()),
            _ => UBig::ONE,
        }
    };
    (0..links.min(64)).map(factor).collect()
}
