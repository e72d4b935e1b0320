//! What a search takes in memory.

use crate::Error;
use crate::control::memory::Memory;
use crate::prune::Ready;

/// The most that one walk takes for each cell, and besides for each open cell, which may all be on its path. Under
/// rules, that includes the pruning of what its path leaves.
const PLAIN_BYTES: [f64; 2] = [1.5, 8.0];
const RULED_BYTES: [f64; 2] = [25.0, 55.0];
/// For each stop that the bounds of a length limit reckon with, and each cell.
const STOP_BYTES: f64 = 4.0;

pub(super) fn walk_bytes(Ready { maze, .. }: &Ready) -> f64 {
    let [each_cell, each_open] = if maze.has_rules() { RULED_BYTES } else { PLAIN_BYTES };
    let stops = super::ruled::most_stops(maze).min(maze.demands.required) as f64;
    (each_cell + stops * STOP_BYTES) * maze.cells.len() as f64 + each_open * maze.open_cells() as f64
}

/// The memory with one walk held.
pub(crate) fn hold_walk(ready: &Ready) -> Result<Memory, Error> {
    ready.memory.with(walk_bytes(ready))
}

/// As many of the `wanted` workers as fit in half the memory, or else one, if each takes so many bytes. With that
/// number, the memory that holds them.
pub(super) fn hold_workers(memory: Memory, wanted: usize, each: f64) -> Result<(usize, Memory), Error> {
    let workers = ((memory.left() / 2.0 / each) as usize).clamp(1, wanted.max(1));
    Ok((workers, memory.with(workers as f64 * each)?))
}
