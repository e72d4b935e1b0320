//! Lists paths on all threads.
//!
//! Each of the `workers` takes a branch from the `queue`, and its `writer` turns that into `lines`, mostly
//! by copying from a `memo`.

mod lines;
mod memo;
mod queue;
mod sizes;
mod text;
mod workers;
mod writer;

use std::ops::ControlFlow;
use std::panic::resume_unwind;

use super::board::{Board, Searchable, Task};
use super::guide::Guide;
use super::residual::MakeCounter;
use super::skip::skip;
use crate::control::memory::Memory;
use crate::prune::Ready;
use crate::{Error, Options, UBig};
use lines::Lines;
use queue::Queue;
use sizes::Sizes;
use workers::{Outlet, Visitor, Workers};

/// Gives `sink` the lines of `limit` paths after the first `skipped` of a maze whose start is open and no goal.
/// `limit` is not 0.
pub(crate) fn list<G: Searchable>(
    ready: &Ready<G>,
    options: &Options,
    counter: MakeCounter<G>,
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
    run(ready, options, counter, skipped, limit, Outlet::InOrder(&mut limited))
}

/// Gives `visitor` the paths of a maze whose start is open and no goal.
pub(crate) fn visit<G: Searchable>(
    ready: &Ready<G>,
    options: &Options,
    counter: MakeCounter<G>,
    visitor: Visitor,
) -> Result<(), Error> {
    run(ready, options, counter, &UBig::ZERO, None, Outlet::AnyOrder(visitor))
}

fn run<'a, G: Searchable>(
    ready: &Ready<G>,
    options: &'a Options,
    counter: MakeCounter<'a, G>,
    skipped: &'a UBig,
    limit: Option<u64>,
    outlet: Outlet<'a>,
) -> Result<(), Error> {
    let (workers, memory) = sizes::workers(ready, options, matches!(outlet, Outlet::InOrder(_)), limit)?;
    ready.maze.run_on_board(options, List { options, workers, memory, counter, skipped, limit, outlet })
}

struct List<'a, G> {
    options: &'a Options,
    workers: usize,
    /// With the workers held.
    memory: Memory,
    counter: MakeCounter<'a, G>,
    skipped: &'a UBig,
    limit: Option<u64>,
    outlet: Outlet<'a>,
}

impl<G: Searchable> Task<G> for List<'_, G> {
    type Output = ();

    fn run<B: Board<Maze = G>>(self, board: B) -> Result<(), Error> {
        let List { options, workers, memory, .. } = self;
        let mut part = None;
        if !self.skipped.is_zero() {
            let counter = (self.counter)(memory);
            let guide = Guide::new(board.maze(), options, Some(counter.clone()));
            part = skip(board.clone(), self.skipped, options, guide, &counter)?;
            if part.is_none() {
                return Ok(());
            }
        }
        // Half of the memory is for the buffers, and every worker may have a count under way.
        let for_each_count = memory.leaving_at_most(memory.left() / 2.0 / workers as f64);
        let guide = Guide::new(board.maze(), options, Some((self.counter)(for_each_count)));
        let sizes = Sizes::new(options, memory, workers, self.limit);
        let team = Workers::new(Queue::new(part, sizes), self.outlet, &self.options.monitor, sizes);
        // Threads of their own: a rayon thread that waits inside the caller's sink could pick up a second worker,
        // which would then wait for the first for ever.
        std::thread::scope(|scope| {
            let work = || team.work(&board, &guide);
            // Should the system refuse a thread, the others do its share.
            let others: Vec<_> =
                (1..workers).flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, work)).collect();
            let outcomes = others.into_iter().map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            outcomes.fold(work(), Result::and)
        })
    }
}
