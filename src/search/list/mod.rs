//! Lists paths on all threads.
//!
//! Each worker of the `crew` takes a branch from the `agenda`, and its `scribe` turns that into `lines`, mostly
//! by copying from a `memo`.

mod agenda;
mod crew;
mod lines;
mod memo;
mod scribe;
mod sizes;

use std::ops::ControlFlow;

use super::board::Board;
use super::{Task, run_on_board};
use crate::{Error, Maze, Options};
use crew::{Crew, Outlet, Visitor};
use lines::Lines;
use sizes::Sizes;

/// Gives `sink` the lines of the first `limit` paths of `maze`, whose start is open and no goal. `limit` is not 0.
pub(crate) fn list(
    maze: &Maze,
    options: &Options,
    limit: Option<u64>,
    sink: &mut (dyn FnMut(&[u8]) -> ControlFlow<()> + Send),
) -> Result<(), Error> {
    let mut wanted = limit;
    let mut limited = |lines: &Lines| {
        sink(lines.head(wanted.unwrap_or(u64::MAX)))?;
        wanted = wanted.map(|wanted| wanted.saturating_sub(lines.count()));
        if wanted == Some(0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    run_on_board(maze, options, List { options, limit, outlet: Outlet::InOrder(&mut limited) })
}

/// Gives `visitor` the paths of `maze`, whose start is open and no goal.
pub(crate) fn visit(maze: &Maze, options: &Options, visitor: Visitor) -> Result<(), Error> {
    run_on_board(maze, options, List { options, limit: None, outlet: Outlet::AnyOrder(visitor) })
}

struct List<'a> {
    options: &'a Options,
    limit: Option<u64>,
    outlet: Outlet<'a>,
}

impl Task for List<'_> {
    type Output = Result<(), Error>;

    fn run<B: Board>(self, board: B) -> Result<(), Error> {
        let in_order = matches!(self.outlet, Outlet::InOrder(_));
        let workers =
            if self.limit == Some(1) { 1 } else { sizes::workers(self.options, board.maze().cells.len(), in_order) };
        let sizes = Sizes::new(self.options, workers, self.limit);
        let crew = Crew::new(self.outlet, &self.options.monitor, sizes);
        // Threads of their own: a rayon thread that waits inside the caller's sink could pick up a second worker,
        // which would then wait for the first for ever.
        std::thread::scope(|scope| {
            for _ in 1..workers {
                // Should the system refuse a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || crew.work(&board));
            }
            crew.work(&board)
        })
    }
}
