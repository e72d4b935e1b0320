//! Counting from end to end: prune, choose an engine, run it.

use std::fmt::Display;

use dashu_int::UBig;

use crate::answer::choose;
use crate::control::checkpoint::Checkpoint;
use crate::engine::search;
use crate::engine::solver::Question;
use crate::maze::fingerprint::fingerprint;
use crate::prune::{Prepared, Ready, prepare};
use crate::{Engine, Error, Maze, Options};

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

/// A search is cheaper if the maze is tiny, or one corridor: nothing but a start, gates and a goal.
pub(crate) fn engine(Ready { maze, gates }: &Ready, options: &Options) -> Engine {
    match options.engine {
        Engine::Auto if maze.open_cells() <= SEARCH_CELLS.max(gates.as_ref().map_or(0, Vec::len) + 2) => Engine::Dfs,
        Engine::Auto => Engine::Frontier,
        forced => forced,
    }
}
