//! What a count would do and cost.

use super::choose::{Answerable, Choice, choose_for_count};
use super::count::difference;
use super::pose::{pose, why_no_path};
use crate::control::memory::Memory;
use crate::engine::frontier::{Plan, SparsePlan};
use crate::engine::search;
use crate::engine::solver::{Forecast, Method, Question, Request, Solver};
use crate::numbers::residue::SPARE_BITS;
use crate::problem::with_graph;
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
    /// The open cells that pruning leaves: those on some path, and with other [`Steps`](crate::Steps) perhaps
    /// more. All of them, if pruning is off.
    pub kept_cells: usize,
    /// The engine that would count. `None` if there is no path or the start is a goal.
    pub method: Option<Method>,
    /// The [`Options::engine`] that selects that method; never [`Engine::Auto`].
    pub engine: Option<Engine>,
    /// The cost of the count, which a search cannot foresee.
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
    let (problem, memory) = pose(maze, options)?;
    let mut info = options.in_pool(|| with_graph!(problem, graph => describe(graph, options, memory, preparation)))?;
    if !options.prune && info.method.is_none() {
        info.kept_cells = maze.open_cells();
    }
    if maze.only_shortest && info.no_path.is_some() {
        // The problem's own reason would speak of a limit that nobody has set.
        info.no_path = Some(why_no_path(maze).unwrap_or(NoPath::Rules));
    }
    Ok(info)
}

fn describe(maze: &impl Answerable, options: &Options, memory: Memory, preparation: f64) -> Result<Info, Error> {
    let memory_limit = options.memory_limit();
    let settled = Info {
        no_path: None,
        kept_cells: 0,
        method: None,
        engine: None,
        forecast: None,
        memory_limit,
        useful_shards: 1,
    };
    let ready = match prepare(maze, options.prune, memory)? {
        Prepared::NoPath(reason) => return Ok(Info { no_path: Some(reason), ..settled }),
        Prepared::EmptyPath => return Ok(Info { kept_cells: 1, ..settled }),
        Prepared::Ready(ready) => ready,
    };
    let request = Request { preparation, ..Question::Count.into() };
    let choice = choose_for_count(&ready, request, options)?;
    let mut info = Info { kept_cells: ready.maze.open_cells(), engine: Some(choice.engine()), ..settled };
    if let Some(grid) = choice.flattened(&ready, options)? {
        return Ok(Info { kept_cells: info.kept_cells, ..describe(&grid, options, ready.memory, preparation)? });
    }
    let work_of = |solver: &dyn Solver| (Some(solver.method()), Some(solver.forecast().on_cores(options.core_count())));
    let halves = choice.grid().map(|grid| difference(&grid.maze, ready.memory)).transpose()?.flatten();
    match (choice, halves) {
        (_, Some(([all, short], memory))) => {
            let half = |part| describe(part, options, memory, preparation / 2.0);
            let (short, all) = (half(&short)?, half(&all)?);
            info.method = all.method.or(short.method);
            info.forecast = short.forecast.into_iter().chain(all.forecast).reduce(Forecast::then);
        }
        (Choice::Search, _) => info.method = Some(Method::Dfs),
        (Choice::Frontier(grid), _) if grid.maze.demands.is_only_cells() => {
            let plan = Plan::new(grid, request, options)?;
            (info.method, info.forecast) = work_of(&plan);
            if let Some(counter) = plan.counter().ok().filter(|_| ready.gates.is_some()) {
                info.useful_shards = counter.useful_shards(counter.count_bits() + SPARE_BITS);
            }
        }
        (Choice::Sparse, _) => {
            let plan = SparsePlan::new(&ready, request, options)?;
            (info.method, info.forecast) = work_of(&plan);
            info.useful_shards = plan.counter().useful_shards(plan.counter().count_bits() + SPARE_BITS);
        }
        (choice, _) => (info.method, info.forecast) = work_of(&*choice.solver(&ready, request, options)?),
    }
    if ready.gates.is_none() {
        // Shards always prune.
        info.useful_shards =
            describe(maze, &Options { prune: true, ..options.clone() }, memory, preparation)?.useful_shards;
    } else if info.method == Some(Method::Dfs) {
        info.useful_shards = search::useful_shards(&ready);
    }
    Ok(info)
}
