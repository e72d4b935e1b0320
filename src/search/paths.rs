//! Paths one at a time, on the calling thread.

use super::board::Board;
use super::large_board::LargeBoard;
use super::walk::{Event, Walk};
use super::{Task, run_on_board};
use crate::{Error, Maze, Monitor, Options, Path};

pub(crate) type BoxedPaths = Box<dyn Iterator<Item = Result<Path, Error>> + Send>;

/// The first path of `maze`, whose start is open and no goal.
pub(crate) fn first(maze: &Maze, monitor: &Monitor) -> Result<Option<Path>, Error> {
    next_path(&mut Walk::new(LargeBoard::new(maze, true)), monitor)
}

/// The paths of `maze`, whose start is open and no goal. They end after an error.
pub(crate) fn paths(maze: &Maze, options: &Options) -> BoxedPaths {
    run_on_board(maze, options, Iterate(options.monitor.clone()))
}

struct Iterate(Monitor);

impl Task for Iterate {
    type Output = BoxedPaths;

    fn run<B: Board + 'static>(self, board: B) -> BoxedPaths {
        let mut unfinished = Some(Walk::new(board));
        Box::new(std::iter::from_fn(move || {
            let next = next_path(unfinished.as_mut()?, &self.0).transpose();
            if !matches!(next, Some(Ok(_))) {
                unfinished = None;
            }
            next
        }))
    }
}

fn next_path<B: Board>(walk: &mut Walk<B>, monitor: &Monitor) -> Result<Option<Path>, Error> {
    while let Some(event) = walk.next() {
        monitor.check()?;
        if event == Event::Goal {
            return Ok(Some(Path(walk.moves().to_vec())));
        }
    }
    Ok(None)
}
