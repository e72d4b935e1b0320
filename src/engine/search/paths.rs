//! Paths one at a time, on the calling thread.

use std::ops::ControlFlow;

use super::board::{Board, Searchable, Task};
use super::guide::Guide;
use super::large_board::LargeBoard;
use super::residual::{Counter, MakeCounter};
use super::threads::hold_walk;
use super::walk::{Event, Walk};
use crate::graph::Graph;
use crate::prune::Ready;
use crate::{Error, Monitor, Options, Path};

pub(crate) type BoxedPaths = Box<dyn Iterator<Item = Result<Path, Error>> + Send>;

/// Takes the edges of a path, and may end the search.
type Visitor<'a, G> = &'a mut dyn FnMut(&[<G as Graph>::Edge]) -> ControlFlow<()>;

/// The first path of a maze that has no rules and whose start is open and no goal.
pub(crate) fn first<G: Searchable>(ready: &Ready<G>, options: &Options) -> Result<Option<Path>, Error> {
    hold_walk(ready)?;
    First { options, work: &mut { u64::MAX } }.find(LargeBoard::new(&*ready.maze, true))
}

/// The first path of a maze whose start is open and no goal, by search alone. What that takes comes off `work`.
/// If that leaves 0, there may be a path though none is given.
pub(crate) fn first_within(ready: &Ready, options: &Options, work: &mut u64) -> Result<Option<Path>, Error> {
    hold_walk(ready)?;
    ready.maze.run_on_board(options, First { options, work })
}

/// The paths of a maze whose start is open and no goal. They end after an error.
pub(crate) fn paths<G: Searchable>(
    ready: &Ready<G>,
    options: &Options,
    counter: MakeCounter<G>,
) -> Result<BoxedPaths, Error> {
    ready.maze.run_on_board(options, Iterate { options, counter: counter(hold_walk(ready)?) })
}

/// Gives `visitor` each path that begins with `prefix`, in order. The caller holds the walk's memory.
pub(crate) fn each_path<G: Searchable>(
    maze: &G,
    options: &Options,
    counter: Option<Counter<G>>,
    prefix: &[G::Edge],
    visitor: Visitor<G>,
) -> Result<(), Error> {
    maze.run_on_board(options, Each { options, counter, prefix, visitor })
}

struct First<'a> {
    options: &'a Options,
    work: &'a mut u64,
}

impl First<'_> {
    fn find<B: Board>(self, board: B) -> Result<Option<Path>, Error> {
        let mut guide = Guide::new(board.maze(), self.options, None);
        let mut walk = Walk::new(board);
        let path = next_path(&mut walk, &mut guide, &self.options.monitor, *self.work);
        *self.work = self.work.saturating_sub(walk.work());
        path
    }
}

impl<G: Searchable> Task<G> for First<'_> {
    type Output = Option<Path>;

    fn run<B: Board<Maze = G>>(self, board: B) -> Result<Option<Path>, Error> {
        self.find(board)
    }
}

struct Iterate<'a, G> {
    options: &'a Options,
    counter: Counter<G>,
}

impl<G: Searchable> Task<G> for Iterate<'_, G> {
    type Output = BoxedPaths;

    fn run<B: Board<Maze = G> + 'static>(self, board: B) -> Result<BoxedPaths, Error> {
        let mut guide = Guide::new(board.maze(), self.options, Some(self.counter));
        let (mut unfinished, monitor) = (Some(Walk::new(board)), self.options.monitor.clone());
        Ok(Box::new(std::iter::from_fn(move || {
            let next = next_path(unfinished.as_mut()?, &mut guide, &monitor, u64::MAX).transpose();
            if !matches!(next, Some(Ok(_))) {
                unfinished = None;
            }
            next
        })))
    }
}

struct Each<'a, 'v, G: Graph> {
    options: &'a Options,
    counter: Option<Counter<G>>,
    prefix: &'a [G::Edge],
    visitor: Visitor<'v, G>,
}

impl<G: Searchable> Task<G> for Each<'_, '_, G> {
    type Output = ();

    fn run<B: Board<Maze = G>>(self, board: B) -> Result<(), Error> {
        let mut guide = Guide::new(board.maze(), self.options, self.counter);
        let mut walk = Walk::along(board, self.prefix);
        while advance_to_goal(&mut walk, &mut guide, &self.options.monitor, u64::MAX)?
            && (self.visitor)(walk.moves()).is_continue()
        {}
        Ok(())
    }
}

fn next_path<B: Board>(
    walk: &mut Walk<B>,
    guide: &mut Guide<B::Maze>,
    monitor: &Monitor,
    max_work: u64,
) -> Result<Option<Path>, Error> {
    Ok(advance_to_goal(walk, guide, monitor, max_work)?.then(|| walk.maze().path(walk.moves())))
}

/// Whether `walk` comes to a goal before it ends, or its work is past `max_work`.
pub(super) fn advance_to_goal<B: Board>(
    walk: &mut Walk<B>,
    guide: &mut Guide<B::Maze>,
    monitor: &Monitor,
    max_work: u64,
) -> Result<bool, Error> {
    while let Some(event) = walk.next() {
        monitor.check()?;
        if event == Event::Goal {
            return Ok(true);
        } else if walk.work() > max_work {
            break;
        }
        guide.watch(walk)?;
    }
    Ok(false)
}
