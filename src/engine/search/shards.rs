//! Assigns the branches of a search to shards, by the maze and the number of shards alone.

use xxhash_rust::xxh3::Xxh3;

use super::board::Board;
use super::memory::hold_walk;
use super::{Task, run_on_board, split};
use crate::control::memory::Memory;
use crate::numbers::random::Random;
use crate::numbers::residue::Share;
use crate::prune::Ready;
use crate::{Error, Move, Options};

/// Branches differ wildly in size, so shards are about even only if each has many.
const BRANCHES_PER_SHARD: usize = 256;
/// Keeps the split small where prefixes can be long: the branches wanted times the open cells.
const MOST_MOVES: usize = 1 << 26;
/// Shards share no cache, so ever more of them mostly repeat each other's work.
const MOST_USEFUL: usize = 64;

/// A hash of the whole assignment, and the prefixes of `share` in path order. The maze is pruned, and its start is no goal.
pub(crate) fn assign_branches(ready: &Ready, share: Share) -> Result<(u64, Vec<Vec<Move>>), Error> {
    let branches = branches(ready, share.of)?;
    let (mut hash, mut random, mut own) = (Xxh3::new(), Random::new(0), Vec::new());
    let mut shards: Vec<usize> = (0..share.of).collect();
    for (index, prefix) in branches.into_iter().enumerate() {
        // Each round goes to the shards in a new order, as sizes follow a pattern in path order.
        let turn = index % share.of;
        shards.swap(turn, turn + random.below(share.of - turn));
        [shards[turn], prefix.len()].into_iter().for_each(|number| hash.update(&(number as u64).to_le_bytes()));
        hash.update(&prefix.iter().map(|&step| step as u8).collect::<Vec<_>>());
        if shards[turn] == share.index {
            own.push(prefix);
        }
    }
    Ok((hash.digest(), own))
}

/// The shards that the search has enough branches for.
pub(crate) fn useful_shards(ready: &Ready) -> usize {
    branches(ready, MOST_USEFUL).map_or(1, |branches| (branches.len() / BRANCHES_PER_SHARD).clamp(1, MOST_USEFUL))
}

fn branches(ready: &Ready, shards: usize) -> Result<Vec<Vec<Move>>, Error> {
    let maze = &*ready.maze;
    let wanted = (BRANCHES_PER_SHARD * shards).min(MOST_MOVES / maze.open_cells());
    // Boards differ in the dead ends that they see, so the caller's options must not choose one.
    run_on_board(maze, &Options::default(), Split(wanted, hold_walk(ready)?))
}

struct Split(usize, Memory);

impl Task for Split {
    type Output = Result<Vec<Vec<Move>>, Error>;

    fn run<B: Board>(self, board: B) -> Self::Output {
        split::branches(&board, vec![Vec::new()], self.0, self.1).map(|(branches, _)| branches)
    }
}
