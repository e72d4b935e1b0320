//! What tells one count from another in checkpoints and shards. `docs/checkpoint-format.md` defines it.

use xxhash_rust::xxh3::Xxh3;

use crate::Maze;

/// Of the walls, the ends and the rules.
pub(crate) fn fingerprint(maze: &Maze) -> u128 {
    let (mut hash, demands) = (Xxh3::new(), maze.demands);
    let max_length = if demands.has_max_length() { demands.max_length as u64 } else { u64::MAX };
    let numbers = [maze.height, maze.width, maze.start, demands.moves.into(), demands.min_length].map(|it| it as u64);
    numbers.into_iter().chain([max_length]).for_each(|number| hash.update(&number.to_le_bytes()));
    hash.update(&maze.cells);
    hash.digest128()
}
