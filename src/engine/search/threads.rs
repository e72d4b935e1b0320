//! How many walks fit in memory.

use super::board::Searchable;
use crate::Error;
use crate::control::memory::Memory;
use crate::prune::Ready;

/// The memory with one walk held.
pub(crate) fn hold_walk(ready: &Ready<impl Searchable>) -> Result<Memory, Error> {
    ready.memory.with(ready.maze.walk_bytes())
}

/// As many of the `wanted` workers as fit in half the memory, or else one, if each takes so many bytes. With that
/// number, the memory that holds them.
pub(super) fn hold_workers(memory: Memory, wanted: usize, each: f64) -> Result<(usize, Memory), Error> {
    let workers = ((memory.left() / 2.0 / each) as usize).clamp(1, wanted.max(1));
    Ok((workers, memory.with(workers as f64 * each)?))
}
