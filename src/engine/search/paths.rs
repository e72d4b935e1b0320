//! Paths one at a time, on the calling thread.

use super::board::Board;
use super::guide::Guide;
use super::large_board::LargeBoard;
use super::memory::hold_walk;
use super::residual::{Counter, MakeCounter};
use super::walk::{Event, Walk};
use super::{Task, run_on_board};
use crate::prune::Ready;
use crate::{Error, Monitor, Options, Path};

pub(crate) type BoxedPaths = Box<dyn Iterator<Item = Result<Path, Error>> + Send>;

/// The first path of a maze that has no rules and whose start is open and no goal.
pub(crate) fn first(ready: &Ready, options: &Options) -> Result<Option<Path>, Error> {
    hold_walk(ready)?;
    First { options, work: &mut { u64::MAX } }.run(LargeBoard::new(&*ready.maze, true))
}

/// The first path of a maze whose start is open and no goal, by search alone. What that takes comes off `work`.
/// If that leaves 0, there may be a path though none is given.
pub(crate) fn first_within(ready: &Ready, options: &Options, work: &mut u64) -> Result<Option<Path>, Error> {
    hold_walk(ready)?;
    run_on_board(&ready.maze, options, First { options, work })
}

/// The paths of a maze whose start is open and no goal. They end after an error.
pub(crate) fn paths(ready: &Ready, options: &Options, counter: MakeCounter) -> BoxedPaths {
    match hold_walk(ready) {
        Ok(memory) => run_on_board(&ready.maze, options, Iterate { options, counter: counter(memory) }),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

struct First<'a> {
    options: &'a Options,
    work: &'a mut u64,
}

impl First<'_> {
    fn run<B: Board>(self, board: B) -> Result<Option<Path>, Error> {
        let mut guide = Guide::new(board.maze(), self.options, None);
        let mut walk = Walk::new(board);
        let path = next_path(&mut walk, &mut guide, &self.options.monitor, *self.work);
        *self.work = self.work.saturating_sub(walk.work());
        path
    }
}

impl Task for First<'_> {
    type Output = Result<Option<Path>, Error>;

    fn run<B: Board + 'static>(self, board: B) -> Self::Output {
        First::run(self, board)
    }
}

struct Iterate<'a> {
    options: &'a Options,
    counter: Counter,
}

impl Task for Iterate<'_> {
    type Output = BoxedPaths;

    fn run<B: Board + 'static>(self, board: B) -> BoxedPaths {
        let mut guide = Guide::new(board.maze(), self.options, Some(self.counter));
        let (mut unfinished, monitor) = (Some(Walk::new(board)), self.options.monitor.clone());
        Box::new(std::iter::from_fn(move || {
            let next = next_path(unfinished.as_mut()?, &mut guide, &monitor, u64::MAX).transpose();
            if !matches!(next, Some(Ok(_))) {
                unfinished = None;
            }
            next
        }))
    }
}

fn next_path<B: Board>(
    walk: &mut Walk<B>,
    guide: &mut Guide,
    monitor: &Monitor,
    max_work: u64,
) -> Result<Option<Path>, Error> {
    Ok(advance_to_goal(walk, guide, monitor, max_work)?.then(|| Path(walk.moves().to_vec())))
}

/// Whether `walk` comes to a goal before it ends, or its work is past `max_work`.
pub(super) fn advance_to_goal<B: Board>(
    walk: &mut Walk<B>,
    guide: &mut Guide,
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
