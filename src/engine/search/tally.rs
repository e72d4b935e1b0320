//! Counts the paths of one branch. A fork that was met before with the same cells left is not searched again.

use dashu_int::UBig;

use super::board::{Board, EdgeOf};
use super::cache::Cache;
use super::guide::Guide;
use super::remainder::Remainder;
use super::walk::{Event, Position, Walk};
use crate::{Error, Options};

pub(super) type Counts<B> = Cache<Position<B>, UBig>;

pub(super) struct Tally<B: Board> {
    walk: Walk<B>,
    guide: Guide<B::Maze>,
    /// Paths found since the latest unfinished fork.
    paths: UBig,
    /// The same for each fork before it.
    earlier: Vec<UBig>,
}

impl<B: Board> Tally<B> {
    /// Of the paths that begin with `prefix`, which may be any moves.
    pub fn new(board: &B, prefix: &[EdgeOf<B>], options: &Options) -> Self {
        let (walk, guide) = (Walk::along(board.clone(), prefix), Guide::new(board.maze(), options, None));
        Tally { walk, guide, paths: UBig::ZERO, earlier: Vec::new() }
    }

    /// Goes on to the end and returns true, unless it `pauses` after some fork.
    pub fn run(&mut self, cache: &Counts<B>, mut pauses: impl FnMut() -> bool) -> Result<bool, Error> {
        let Tally { walk, guide, paths, earlier } = self;
        while let Some(event) = walk.next() {
            match event {
                Event::Goal => *paths += UBig::ONE,
                Event::Fork => {
                    let add = |known: &UBig| {
                        *paths += known;
                        !known.is_zero()
                    };
                    match Walk::position(walk).and_then(|position| cache.read(&position, add)) {
                        Some(has_paths) => walk.skip_fork(has_paths),
                        None => earlier.push(std::mem::take(paths)),
                    }
                    if pauses() {
                        return Ok(false);
                    }
                }
                Event::ForkDone => {
                    if let Some(position) = Walk::position(walk) {
                        cache.store(position, paths.clone());
                    }
                    *paths += earlier.pop().expect("a fork is met before it is done");
                }
            }
            guide.watch(walk)?;
        }
        Ok(true)
    }

    /// The paths so far.
    pub fn found(&self) -> UBig {
        self.earlier.iter().sum::<UBig>() + &self.paths
    }

    /// The branches of all the other paths.
    pub fn rest(&self) -> Option<Remainder<B::Maze>> {
        self.walk.untried()
    }
}
