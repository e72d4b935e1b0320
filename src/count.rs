//! Counting from end to end: prune, choose an engine, run it.

use std::borrow::Cow;

use dashu_int::UBig;

use crate::frontier::{Forecast, Plan, Question};
use crate::prune::{Gate, prune};
use crate::{Engine, Error, Maze, NoPath, Options, search, why_no_path};

/// Up to this many open cells, a search is over before a plan could be made.
const SEARCH_CELLS: usize = 16;

/// The exact number of paths from the start to a goal. When it is 0, [`why_no_path`] gives the reason.
///
/// Fails with [`Error::Memory`], before the memory is taken, if the count would not fit.
pub fn count(maze: &Maze, options: &Options) -> Result<UBig, Error> {
    options.monitor.check()?;
    if why_no_path(maze).is_some() {
        return Ok(UBig::ZERO);
    }
    let Some(job) = Job::new(maze, options) else { return Ok(UBig::ONE) };
    options.in_pool(|| match job.engine {
        Engine::Dfs => search::count(&job.maze, options),
        _ => job.plan(options)?.count(&options.monitor),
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
}

/// Prunes and plans as [`count`] would, without counting.
pub fn info(maze: &Maze, options: &Options) -> Result<Info, Error> {
    let no_path = why_no_path(maze);
    let job = if no_path.is_none() { Job::new(maze, options) } else { None };
    let kept_cells = match &job {
        Some(job) => job.maze.open_cells(),
        None if options.prune => usize::from(no_path.is_none()),
        None => maze.open_cells(),
    };
    let forecast = match &job {
        Some(job) if job.engine == Engine::Frontier => Some(job.plan(options)?.forecast),
        _ => None,
    };
    Ok(Info { no_path, kept_cells, engine: job.map(|job| job.engine), forecast, memory_limit: options.memory_limit() })
}

/// A maze that is ready for its engine.
struct Job<'a> {
    maze: Cow<'a, Maze>,
    gates: Vec<Gate>,
    engine: Engine,
}

impl<'a> Job<'a> {
    /// `maze` has a path. `None` if the start is a goal, which leaves only the empty path.
    fn new(maze: &'a Maze, options: &Options) -> Option<Job<'a>> {
        if maze.is_goal(maze.start) {
            return None;
        }
        let (maze, gates) = if options.prune {
            let (pruned, gates) = prune(maze);
            (Cow::Owned(pruned), gates)
        } else {
            (Cow::Borrowed(maze), Vec::new())
        };
        let engine = match options.engine {
            Engine::Auto if is_cheaper_to_search(&maze, &gates) => Engine::Dfs,
            Engine::Auto => Engine::Frontier,
            forced => forced,
        };
        Some(Job { maze, gates, engine })
    }

    fn plan(&self, options: &Options) -> Result<Plan, Error> {
        Plan::new(
            &self.maze,
            options.prune.then_some(&self.gates),
            Question::Count,
            options.memory_limit(),
            &options.tuning,
            &options.monitor,
        )
    }
}

/// Whether the maze is tiny, or one corridor: nothing but a start, gates and a goal.
fn is_cheaper_to_search(maze: &Maze, gates: &[Gate]) -> bool {
    maze.open_cells() <= SEARCH_CELLS.max(gates.len() + 2)
}
