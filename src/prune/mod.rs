//! Keeps only the cells and passages that lie on some path.
//!
//! `reach` asks whether there is a path at all, by a search back from the goals. `block` then drops the dead ends,
//! which can reach a goal but lie on no path. `grid` and `digraph` apply the rules first, each as far as its kind of
//! graph allows. The rest are bounds that engines use.

mod acyclic;
mod block;
pub(crate) mod ceiling;
mod detours;
mod digraph;
mod distance;
mod grid;
mod limits;
mod no_path;
mod reach;
mod ready;

use std::borrow::Cow;

pub(crate) use acyclic::Acyclic;
pub(crate) use detours::{Detours, Stops, stops};
pub(crate) use distance::{Costs, UNREACHED, distances_from};
pub use no_path::NoPath;
pub(crate) use reach::settled;
use reach::wall_at_an_end;
pub(crate) use ready::{Gate, Prune, Ready};

use crate::Error;
use crate::control::memory::Memory;

pub(crate) enum Prepared<'a, G: Prune> {
    NoPath(NoPath),
    /// The start is a goal, and the rules allow the empty path.
    EmptyPath,
    Ready(Ready<'a, G>),
}

/// Settles the trivial cases, and prunes if it is asked to or the maze has rules. `memory` does not hold `maze` yet.
pub(crate) fn prepare<G: Prune>(maze: &G, prunes: bool, memory: Memory) -> Result<Prepared<'_, G>, Error> {
    let (whole, start, demands) = (Ready::unpruned(maze, memory)?, maze.start(), maze.demands());
    if let Some(reason) = wall_at_an_end(maze) {
        return Ok(Prepared::NoPath(reason));
    } else if maze.is_goal(start) {
        let is_allowed = !demands.has_min_length() && demands.required == usize::from(maze.is_required(start));
        return Ok(if is_allowed { Prepared::EmptyPath } else { Prepared::NoPath(NoPath::Rules) });
    } else if let Some(reason) = maze.obstacle(whole.memory)? {
        return Ok(Prepared::NoPath(reason));
    } else if !prunes && !maze.has_rules() {
        return Ok(Prepared::Ready(whole));
    }
    Ok(match maze.prune(whole.memory)? {
        Ok((maze, gates)) => {
            let memory = whole.memory.with(maze.bytes() + (gates.capacity() * size_of::<Gate>()) as f64)?;
            Prepared::Ready(Ready { maze: Cow::Owned(maze), gates: Some(gates), memory, cell_costs: None })
        }
        Err(reason) => Prepared::NoPath(reason),
    })
}

/// Why `maze` has no path, as far as pruning can tell.
pub(crate) fn why_no_path(maze: &impl Prune) -> Option<NoPath> {
    match prepare(maze, false, Memory::UNLIMITED) {
        Ok(Prepared::NoPath(reason)) => Some(reason),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
