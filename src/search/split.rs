//! Cuts a search into branches by its first moves.

use super::board::Board;
use super::walk::{Event, Walk};
use crate::{Maze, Move};

/// Where forks mostly lead nowhere, looking past more of them would cost more than it spreads.
const MAX_FORKS: usize = 24;

/// Prefixes in path order, such that every path begins with exactly one. There are `wanted` or a few
/// times more, unless the maze forks too little.
pub(super) fn branches<B: Board>(maze: &Maze, board: &B, wanted: usize) -> Vec<Vec<Move>> {
    let mut prefixes = vec![Vec::new()];
    for _ in 0..MAX_FORKS {
        if prefixes.len() >= wanted {
            break;
        }
        let longer: Vec<_> = prefixes.iter().flat_map(|prefix| extend(maze, board, prefix)).collect();
        if longer == prefixes {
            break;
        }
        prefixes = longer;
    }
    prefixes
}

/// `prefix` continued in every way as far as the next fork or goal.
fn extend<B: Board>(maze: &Maze, board: &B, prefix: &[Move]) -> Vec<Vec<Move>> {
    let mut walk = Walk::new(maze, board, prefix);
    let mut longer = Vec::new();
    while let Some(event) = walk.next() {
        match event {
            Event::Goal => longer.push(walk.moves().to_vec()),
            Event::Fork if walk.moves().len() > prefix.len() => {
                longer.push(walk.moves().to_vec());
                walk.skip_fork();
            }
            Event::Fork | Event::ForkDone => {}
        }
    }
    longer
}
