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
use std::panic::resume_unwind;

use super::board::Board;
use super::guide::Guide;
use super::residual::Counter;
use super::skip::skip;
use super::{Task, run_on_board};
use crate::{Error, Maze, Options, UBig};
use agenda::Agenda;
use crew::{Crew, Outlet, Visitor};
use lines::Lines;
use sizes::Sizes;

/// Gives `sink` the lines of `limit` paths after the first `skipped` of `maze`, whose start is open and no goal.
/// `limit` is not 0.
pub(crate) fn list(
    maze: &Maze,
    options: &Options,
    counter: Counter,
    skipped: &UBig,
    limit: Option<u64>,
    sink: &mut (dyn FnMut(&[u8]) -> ControlFlow<()> + Send),
) -> Result<(), Error> {
    let mut wanted = limit;
    let mut limited = |lines: &Lines| {
        sink(lines.head(wanted.unwrap_or(u64::MAX)))?;
        wanted = wanted.map(|wanted| wanted.saturating_sub(lines.count()));
        if wanted == Some(0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    run_on_board(maze, options, List { options, counter, skipped, limit, outlet: Outlet::InOrder(&mut limited) })
}

/// Gives `visitor` the paths of `maze`, whose start is open and no goal.
pub(crate) fn visit(maze: &Maze, options: &Options, counter: Counter, visitor: Visitor) -> Result<(), Error> {
    run_on_board(
        maze,
        options,
        List { options, counter, skipped: &UBig::ZERO, limit: None, outlet: Outlet::AnyOrder(visitor) },
    )
}

struct List<'a> {
    options: &'a Options,
    counter: Counter,
    skipped: &'a UBig,
    limit: Option<u64>,
    outlet: Outlet<'a>,
}

impl Task for List<'_> {
    type Output = Result<(), Error>;

    fn run<B: Board>(self, board: B) -> Result<(), Error> {
        let guide = Guide::new(board.maze(), self.options, Some(self.counter.clone()));
        let mut part = None;
        if !self.skipped.is_zero() {
            part = skip(board.clone(), self.skipped, self.options, guide.clone(), &self.counter)?;
            if part.is_none() {
                return Ok(());
            }
        }
        let in_order = matches!(self.outlet, Outlet::InOrder(_));
        let workers = if self.limit == Some(1) { 1 } else { sizes::workers(self.options, board.maze(), in_order) };
        let sizes = Sizes::new(self.options, workers, self.limit);
        let crew = Crew::new(Agenda::new(part, sizes), self.outlet, &self.options.monitor, sizes);
        // Threads of their own: a rayon thread that waits inside the caller's sink could pick up a second worker,
        // which would then wait for the first for ever.
        std::thread::scope(|scope| {
            let work = || crew.work(&board, &guide);
            // Should the system refuse a thread, the others do its share.
            let others: Vec<_> =
                (1..workers).flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, work)).collect();
            let outcomes = others.into_iter().map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            outcomes.fold(work(), Result::and)
        })
    }
}
