//! Counting from end to end: prune, choose an engine, run it.

use std::fmt::Display;

use dashu_int::UBig;

use crate::checkpoint::Checkpoint;
use crate::fingerprint::fingerprint;
use crate::frontier::Plan;
use crate::prune::{Prepared, Ready, prepare};
use crate::residue::SPARE_BITS;
use crate::solver::{Forecast, Question, Solver};
use crate::{Engine, Error, Maze, NoPath, Options, ceiling, choose, search};

/// Up to this many open cells, a search is over before a plan could be made.
const SEARCH_CELLS: usize = 16;

/// The exact number of paths from the start to a goal. When it is 0, [`why_no_path`](crate::why_no_path) gives the reason.
///
/// Fails with [`Error::Memory`], before the memory is taken, if the count would not fit.
pub fn count(maze: &Maze, options: &Options) -> Result<UBig, Error> {
    count_as(maze, options, &Label::of(maze, options))
}

/// Which file of the checkpoints is for which count.
#[derive(Clone)]
pub(crate) struct Label {
    name: String,
    fingerprint: u128,
}

impl Label {
    pub fn of(maze: &Maze, options: &Options) -> Label {
        Label { name: "count".to_owned(), fingerprint: options.checkpoints.as_ref().map_or(0, |_| fingerprint(maze)) }
    }

    pub fn part(&self, name: impl Display) -> Label {
        Label { name: format!("{}-{name}", self.name), ..*self }
    }

    /// `None` if no checkpoints are kept.
    pub fn open(&self, options: &Options) -> Result<Option<Checkpoint>, Error> {
        let open = |place| Checkpoint::open(place, &self.name, self.fingerprint, &options.monitor);
        options.checkpoints.as_ref().map(open).transpose()
    }
}

pub(crate) fn count_as(maze: &Maze, options: &Options, label: &Label) -> Result<UBig, Error> {
    options.monitor.check()?;
    let ready = match prepare(maze, options.prune) {
        Prepared::NoPath(_) => return Ok(UBig::ZERO),
        Prepared::EmptyPath => return Ok(UBig::ONE),
        Prepared::Ready(ready) => ready,
    };
    let engine = engine(&ready, options);
    if let Some([all, short]) = ready.maze.as_difference().filter(|_| engine != Engine::Dfs) {
        return Ok(count_as(&all, options, &label.part("all"))? - count_as(&short, options, &label.part("short"))?);
    }
    let checkpoint = label.part(engine).open(options)?;
    Checkpoint::remember(checkpoint.as_ref(), || {
        options.in_pool(|| match engine {
            Engine::Dfs => search::count_from(&ready.maze, options, vec![Vec::new()], checkpoint.as_ref()),
            _ => choose::solver(&ready, Question::Count, options)?.count(checkpoint.as_ref()),
        })
    })
}

/// What [`count`] would do with a maze.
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

/// Prunes and plans as [`count`] would, without counting.
pub fn info(maze: &Maze, options: &Options) -> Result<Info, Error> {
    let kept_cells = |pruned: usize| if options.prune { pruned } else { maze.open_cells() };
    let settled = Info {
        no_path: None,
        kept_cells: 0,
        engine: None,
        forecast: None,
        memory_limit: options.memory_limit(),
        useful_shards: 1,
    };
    Ok(match prepare(maze, options.prune) {
        Prepared::NoPath(reason) => Info { no_path: Some(reason), kept_cells: kept_cells(0), ..settled },
        Prepared::EmptyPath => Info { kept_cells: kept_cells(1), ..settled },
        Prepared::Ready(ready) => {
            let engine = engine(&ready, options);
            let plan = (engine != Engine::Dfs && has_residue_rounds(&ready))
                .then(|| Plan::new(&ready, Question::Count, options))
                .transpose()?;
            let useful_shards = match &plan {
                // Shards always prune.
                _ if ready.gates.is_none() => info(maze, &Options { prune: true, ..options.clone() })?.useful_shards,
                Some(plan) if plan.fits() => plan.useful_shards(ceiling::count_bits(&ready.maze) + SPARE_BITS),
                None if engine == Engine::Dfs => search::useful_shards(&ready.maze),
                _ => 1,
            };
            let forecast = match ready.maze.as_difference() {
                _ if engine == Engine::Dfs => None,
                _ if plan.is_some() => plan.map(|plan| plan.forecast()),
                Some([all, short]) => [info(&all, options)?, info(&short, options)?]
                    .into_iter()
                    .filter_map(|it| it.forecast)
                    .reduce(Forecast::then),
                None => Some(choose::solver(&ready, Question::Count, options)?.forecast()),
            };
            Info { kept_cells: ready.maze.open_cells(), engine: Some(engine), forecast, useful_shards, ..settled }
        }
    })
}

/// Whether the frontier engine can find one residue of the count for less than the whole.
pub(crate) fn has_residue_rounds(ready: &Ready) -> bool {
    let demands = ready.maze.demands;
    !demands.has_min_length() && !demands.has_max_length() && !demands.forbids_a_move()
}

/// A search is cheaper if the maze is tiny, or one corridor: nothing but a start, gates and a goal.
pub(crate) fn engine(Ready { maze, gates }: &Ready, options: &Options) -> Engine {
    match options.engine {
        Engine::Auto if maze.open_cells() <= SEARCH_CELLS.max(gates.as_ref().map_or(0, Vec::len) + 2) => Engine::Dfs,
        Engine::Auto => Engine::Frontier,
        forced => forced,
    }
}
