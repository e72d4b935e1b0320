//! Passes over any number of paths by counting whole branches.
//!
//! The walk stands on a path, which is the first of several ever larger branches. It drops the largest of them that
//! it may and can count, and goes on to the next path. So a maze need only be narrow where the paths differ.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::board::{Board, Searchable};
use super::guide::Guide;
use super::paths::advance_to_goal;
use super::remainder::Remainder;
use super::residual::{Counter, Need, gallop};
use super::walk::Walk;
use crate::{Error, Options};

/// So many paths are walked first. That is cheaper than a count, and leads a wide maze into a narrow corner.
const WALKED_PATHS: u64 = 1000;
/// The time that the first count may take. Each later one may take as long as all before it, too.
const FIRST_NANOSECONDS: f64 = 2e7;
/// A refusal for memory is got round by counting smaller branches, but only for so long.
const STUBBORN_NANOSECONDS: f64 = 1e10;

/// The paths after the first `paths`, if there are any.
pub(super) fn skip<B: Board>(
    board: B,
    paths: &UBig,
    options: &Options,
    mut guide: Guide<B::Maze>,
    counter: &Counter<B::Maze>,
) -> Result<Option<Remainder<B::Maze>>, Error> {
    if paths.bit_len() > board.maze().most_count_bits() {
        return Ok(None);
    }
    let walked = options.tuning().skip_walked_paths.unwrap_or(WALKED_PATHS);
    let mut skipper = Skipper { counter, left: paths.clone(), spent: 0.0, is_enclosed: false };
    let (mut walk, mut previous) = (Walk::new(board), Vec::new());
    for round in 0.. {
        if !advance_to_goal(&mut walk, &mut guide, &options.monitor, u64::MAX)? {
            break;
        } else if skipper.left.is_zero() {
            return Ok(walk.remainder_with_path());
        }
        let is_counting = skipper.left > UBig::from(walked);
        if is_counting && round >= walked {
            let shared = previous.iter().zip(walk.moves()).take_while(|(old, new)| old == new).count();
            skipper.drop_branch(&mut walk, shared + 1)?;
        } else {
            skipper.left -= UBig::ONE;
        }
        if is_counting && round + 1 >= walked {
            walk.moves().clone_into(&mut previous);
        }
    }
    Ok(None)
}

struct Skipper<'a, G> {
    counter: &'a Counter<G>,
    /// The paths still to pass over.
    left: UBig,
    spent: f64,
    /// Whether a count has shown that the path sought lies beyond the fork where the latest branch was dropped.
    /// It only steers the choice of what to count.
    is_enclosed: bool,
}

impl<G: Searchable> Skipper<'_, G> {
    /// `walk` is at a goal, on the first path of those that share its first `top` moves.
    fn drop_branch<B: Board<Maze = G>>(&mut self, walk: &mut Walk<B>, top: usize) -> Result<(), Error> {
        // The last branch of a fork that holds the path sought needs no count, as it holds that path too.
        let is_branch = |&depth: &usize| walk.has_untried(depth - 1) || (depth == top && !self.is_enclosed);
        let mut depths: Vec<usize> = (top..=walk.moves().len()).filter(is_branch).collect();
        let mut dropped = (depths.pop().unwrap_or(walk.moves().len()), UBig::ONE);
        // Inside a branch that was counted all can be, and the large ones are the likely ones.
        let from_top = self.is_enclosed;
        if !from_top {
            depths.reverse();
        }
        let mut refusal = None;
        gallop(depths.len(), |index| {
            let rest = walk.maze().residual(&walk.moves()[..depths[index]]);
            let attempt = (self.counter)(&rest, Need::Count, FIRST_NANOSECONDS + self.spent)?;
            self.spent += attempt.nanoseconds;
            match attempt.paths {
                Some(paths) if paths <= self.left => {
                    dropped = (depths[index], paths);
                    Ok(!from_top)
                }
                paths => {
                    (self.is_enclosed, refusal) = (paths.is_some(), attempt.refusal);
                    Ok(from_top)
                }
            }
        })?;
        self.left -= dropped.1;
        walk.abandon(dropped.0);
        refusal.filter(|_| self.spent > STUBBORN_NANOSECONDS).map_or(Ok(()), Err)
    }
}
