//! Deals the branches of a search out to shards. The deal depends on the maze and the number of shards alone.

use xxhash_rust::xxh3::Xxh3;

use super::board::Board;
use super::{Task, run_on_board, split};
use crate::numbers::random::Random;
use crate::numbers::residue::Share;
use crate::{Maze, Move, Options};

/// Branches differ wildly in size, so shards are about even only if each has many.
const BRANCHES_PER_SHARD: usize = 256;
/// Keeps the split small where prefixes can be long: the branches wanted times the open cells.
const MOST_MOVES: usize = 1 << 26;
/// Shards share no cache, so ever more of them mostly repeat each other's work.
const MOST_USEFUL: usize = 64;

/// A hash of the whole deal, and the prefixes of `share` in path order. `maze` is pruned, and its start is no goal.
pub(crate) fn deal(maze: &Maze, share: Share) -> (u64, Vec<Vec<Move>>) {
    let branches = branches(maze, share.of);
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
    (hash.digest(), own)
}

/// The shards that the search has enough branches for.
pub(crate) fn useful_shards(maze: &Maze) -> usize {
    (branches(maze, MOST_USEFUL).len() / BRANCHES_PER_SHARD).clamp(1, MOST_USEFUL)
}

fn branches(maze: &Maze, shards: usize) -> Vec<Vec<Move>> {
    let wanted = (BRANCHES_PER_SHARD * shards).min(MOST_MOVES / maze.open_cells());
    // Boards differ in the dead ends that they see, so the caller's options must not choose one.
    run_on_board(maze, &Options::default(), Split(wanted))
}

struct Split(usize);

impl Task for Split {
    type Output = Vec<Vec<Move>>;

    fn run<B: Board>(self, board: B) -> Vec<Vec<Move>> {
        split::branches(&board, vec![Vec::new()], self.0)
    }
}
