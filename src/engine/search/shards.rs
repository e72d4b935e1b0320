//! Assigns the branches of a search to shards, by the maze and the number of shards alone.

use xxhash_rust::xxh3::Xxh3;

use super::board::{Board, Searchable, Task};
use super::split::{self, Prefixes};
use super::threads::hold_walk;
use crate::control::memory::Memory;
use crate::numbers::random::Random;
use crate::numbers::residue::Share;
use crate::prune::Ready;
use crate::{Error, Options};

/// Branches differ wildly in size, so shards are about even only if each has many.
const BRANCHES_PER_SHARD: usize = 256;
/// Keeps the split small where prefixes can be long: the branches wanted times the open cells.
const MOST_MOVES: usize = 1 << 26;
/// Shards share no cache, so ever more of them mostly repeat each other's work.
const MOST_USEFUL: usize = 64;

/// A hash of the whole assignment, and the prefixes of `share` in path order. The maze is pruned.
pub(crate) fn assign_branches<G: Searchable>(ready: &Ready<G>, share: Share) -> Result<(u64, Prefixes<G>), Error> {
    let branches = branches(ready, share.of)?;
    let (mut hash, mut random, mut own) = (Xxh3::new(), Random::new(0), Vec::new());
    let mut shards: Vec<usize> = (0..share.of).collect();
    for (index, prefix) in branches.into_iter().enumerate() {
        // Each round goes to the shards in a new order, as sizes follow a pattern in path order.
        let turn = index % share.of;
        shards.swap(turn, turn + random.below(share.of - turn));
        [shards[turn], prefix.len()].into_iter().for_each(|number| hash.update(&(number as u64).to_le_bytes()));
        let mut bytes = Vec::new();
        prefix.iter().for_each(|&edge| ready.maze.save_edge(edge, &mut bytes));
        hash.update(&bytes);
        if shards[turn] == share.index {
            own.push(prefix);
        }
    }
    Ok((hash.digest(), own))
}

/// The shards that the search has enough branches for.
pub(crate) fn useful_shards<G: Searchable>(ready: &Ready<G>) -> usize {
    branches(ready, MOST_USEFUL).map_or(1, |branches| (branches.len() / BRANCHES_PER_SHARD).clamp(1, MOST_USEFUL))
}

/// Prefixes for so many shards, in path order.
pub(super) fn branches<G: Searchable>(ready: &Ready<G>, shards: usize) -> Result<Prefixes<G>, Error> {
    let maze = &*ready.maze;
    let wanted = (BRANCHES_PER_SHARD * shards).min(MOST_MOVES / maze.open_cells());
    // Boards differ in the dead ends that they see, so the caller's options must not choose one.
    maze.run_on_board(&Options::default(), Split(wanted, hold_walk(ready)?))
}

struct Split(usize, Memory);

impl<G: Searchable> Task<G> for Split {
    type Output = Prefixes<G>;

    fn run<B: Board<Maze = G>>(self, board: B) -> Result<Prefixes<G>, Error> {
        split::branches(&board, vec![Vec::new()], self.0, self.1).map(|(branches, _)| branches)
    }
}
