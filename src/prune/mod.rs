//! Keeps only the cells and passages that lie on some path.
//!
//! `reach` asks whether there is a path at all, by a search back from the goals. `block` then drops
//! the dead ends, which can reach a goal but lie on no path. `narrow` does both under rules.

mod block;
pub(crate) mod ceiling;
mod distance;
mod narrow;
mod no_path;
mod reach;
mod tours;

use std::borrow::Cow;

pub(crate) use distance::{UNREACHED, distances_from, distances_to};
pub use no_path::NoPath;
pub(crate) use reach::wall_at_an_end;
pub(crate) use tours::{Tours, stops};

use crate::control::memory::Memory;
use crate::{Error, Maze};

/// A cell that every path visits. The paths between two gates are independent of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub cell: usize,
    /// The passages by which a path can leave the cell; the others can only bring it there.
    pub onward: u8,
}

pub(crate) enum Prepared<'a> {
    NoPath(NoPath),
    /// The start is a goal, and the rules allow the empty path.
    EmptyPath,
    Ready(Ready<'a>),
}

/// A maze whose start is no goal, and which has a path unless its rules forbid them all.
pub(crate) struct Ready<'a> {
    pub maze: Cow<'a, Maze>,
    /// In path order, without the start and the goals. `None` if the maze is not pruned.
    pub gates: Option<Vec<Gate>>,
    /// With this maze and the original held.
    pub memory: Memory,
}

impl<'a> Ready<'a> {
    /// `maze` as it is. It has no rules.
    pub fn unpruned(maze: &'a Maze, memory: Memory) -> Result<Ready<'a>, Error> {
        Ok(Ready { maze: Cow::Borrowed(maze), gates: None, memory: memory.with(maze.bytes())? })
    }
}

/// Settles the trivial cases, and prunes if it is asked to or the maze has rules. `memory` does not hold `maze` yet.
pub(crate) fn prepare(maze: &Maze, prunes: bool, memory: Memory) -> Result<Prepared<'_>, Error> {
    let whole = Ready::unpruned(maze, memory)?;
    if let Some(reason) = reach::obstacle(maze, whole.memory)? {
        return Ok(Prepared::NoPath(reason));
    } else if maze.is_goal(maze.start) {
        let is_allowed =
            !maze.demands.has_min_length() && maze.demands.required == usize::from(maze.is_required(maze.start));
        return Ok(if is_allowed { Prepared::EmptyPath } else { Prepared::NoPath(NoPath::Rules) });
    } else if !prunes && !maze.has_rules() {
        return Ok(Prepared::Ready(whole));
    }
    let pruned =
        if maze.has_rules() { narrow::narrow(maze, whole.memory)? } else { Ok(block::prune(maze, whole.memory)?) };
    Ok(match pruned {
        Ok((maze, gates)) => {
            let memory = whole.memory.with(maze.bytes() + (gates.capacity() * size_of::<Gate>()) as f64)?;
            Prepared::Ready(Ready { maze: Cow::Owned(maze), gates: Some(gates), memory })
        }
        Err(reason) => Prepared::NoPath(reason),
    })
}

/// Why `maze` has no path, found in linear time. `None` if it has one, or only a count could tell that its
/// [rules](crate::Rules) forbid them all.
pub fn why_no_path(maze: &Maze) -> Option<NoPath> {
    match prepare(maze, false, Memory::UNLIMITED) {
        Ok(Prepared::NoPath(reason)) => Some(reason),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
