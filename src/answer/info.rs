//! What a count would do and cost.

use crate::answer::choose;
use crate::answer::count::{difference, engine};
use crate::control::memory::Memory;
use crate::engine::frontier::Plan;
use crate::engine::search;
use crate::engine::solver::{Forecast, Question, Request, Solver};
use crate::numbers::residue::SPARE_BITS;
use crate::prune::ceiling;
use crate::prune::{Prepared, prepare};
use crate::{Engine, Error, Maze, NoPath, Options};

/// Nanoseconds of counted work for planning.
const PREPARATION: f64 = 1e9;

/// What [`count`](crate::count) would do with a maze.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// Why there is no path, if there is none.
    pub no_path: Option<NoPath>,
    /// The open cells that pruning leaves: those on some path. All of them, if pruning is off.
    pub kept_cells: usize,
    /// The engine that would count; never [`Engine::Auto`]. `None` if there is no path or the start is a goal.
    pub engine: Option<Engine>,
    /// The cost of the count, which only the frontier engine can foresee.
    pub forecast: Option<Forecast>,
    /// Bytes that the count may use.
    pub memory_limit: u64,
    /// The most [shards](crate::count_shard) that are worth running. It is 1 if each would do the whole work.
    pub useful_shards: usize,
}

/// Prunes and plans as [`count`](crate::count) would, without counting. It plans for a second or two at most, and
/// the forecast says if that has cut it short.
pub fn info(maze: &Maze, options: &Options) -> Result<Info, Error> {
    let options = &Options { memory: Some(options.memory_limit()), ..options.clone() };
    let preparation = if options.prune { PREPARATION } else { PREPARATION / 2.0 };
    options.in_pool(|| describe(maze, options, options.memory(), preparation))
}

fn describe(maze: &Maze, options: &Options, memory: Memory, preparation: f64) -> Result<Info, Error> {
    let request = Request { preparation, ..Question::Count.into() };
    let kept_cells = |pruned: usize| if options.prune { pruned } else { maze.open_cells() };
    let settled = Info {
        no_path: None,
        kept_cells: 0,
        engine: None,
        forecast: None,
        memory_limit: options.memory_limit(),
        useful_shards: 1,
    };
    Ok(match prepare(maze, options.prune, memory)? {
        Prepared::NoPath(reason) => Info { no_path: Some(reason), kept_cells: kept_cells(0), ..settled },
        Prepared::EmptyPath => Info { kept_cells: kept_cells(1), ..settled },
        Prepared::Ready(ready) => {
            let engine = engine(&ready, options);
            let plan = (engine != Engine::Dfs && ready.maze.demands.is_only_cells())
                .then(|| Plan::new(&ready, request, options))
                .transpose()?;
            let useful_shards = match &plan {
                // Shards always prune.
                _ if ready.gates.is_none() => {
                    describe(maze, &Options { prune: true, ..options.clone() }, memory, preparation)?.useful_shards
                }
                Some(plan) if plan.fits() => plan.useful_shards(ceiling::count_bits(&ready.maze) + SPARE_BITS),
                None if engine == Engine::Dfs => search::useful_shards(&ready),
                _ => 1,
            };
            let forecast = match difference(&ready.maze, ready.memory)? {
                _ if engine == Engine::Dfs => None,
                _ if plan.is_some() => plan.map(|plan| plan.forecast().on_cores(options.core_count())),
                Some(([all, short], memory)) => {
                    let forecast = |part| describe(part, options, memory, preparation / 2.0).map(|it| it.forecast);
                    forecast(&short)?.into_iter().chain(forecast(&all)?).reduce(Forecast::then)
                }
                None => Some(choose::solver(&ready, request, options)?.forecast().on_cores(options.core_count())),
            };
            Info { kept_cells: ready.maze.open_cells(), engine: Some(engine), forecast, useful_shards, ..settled }
        }
    })
}
