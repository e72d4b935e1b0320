//! What the rules leave of a maze, as far as linear time can tell.

use std::borrow::Cow;

use super::block::prune;
use super::distance::{UNREACHED, distances_from, distances_to};
use super::{Gate, NoPath};
use crate::control::memory::Memory;
use crate::maze::{GOAL, OPEN, PASSAGES};
use crate::{Error, Maze, Move};

/// Drops the passages that the rules put out of reach, prunes, and drops the length limits that cannot bind.
/// `maze` has a path if its rules are set aside, and its start is no goal.
pub(super) fn narrow(maze: &Maze, memory: Memory) -> Result<Result<(Maze, Vec<Gate>), NoPath>, Error> {
    let memory = memory.with(maze.bytes())?;
    // The distances from the start, and those to a goal.
    memory.with((2 * maze.cells.len() * size_of::<u32>()) as f64)?;
    let (within, shortest) = match in_reach(maze) {
        Ok(found) => found,
        Err(reason) => return Ok(Err(reason)),
    };
    let (kept, gates) = prune(&within, memory)?;
    Ok(with_binding_limits(maze, kept, shortest).map(|kept| (kept, gates)))
}

/// `maze` without the passages that are out of reach, and the fewest moves to a goal.
fn in_reach(maze: &Maze) -> Result<(Cow<'_, Maze>, usize), NoPath> {
    let mut within = Cow::Borrowed(maze);
    let mut required_goals = maze.goals.iter().copied().filter(|&goal| maze.is_required(goal));
    if let Some(goal) = required_goals.next() {
        if let Some(other) = required_goals.next() {
            return Err(NoPath::CellOutOfReach(maze.cell_at(other)));
        }
        keep_one_goal(within.to_mut(), goal);
    }

    let (demands, to_goal) = (maze.demands, distances_to(&within, &within.goals));
    let shortest = to_goal[maze.start] as usize;
    if shortest == UNREACHED as usize {
        let is_for_goal = !demands.forbids_a_move();
        return Err(if is_for_goal { NoPath::CellOutOfReach(maze.cell_at(within.goals[0])) } else { NoPath::Moves });
    } else if shortest > demands.max_length {
        return Err(NoPath::TooFar { shortest });
    }
    if demands.has_max_length() || demands.forbids_a_move() {
        keep_in_reach(within.to_mut(), &to_goal);
    }
    Ok((within, shortest))
}

/// `kept`, which pruning left of `maze`, with only those length limits that rule out some path.
fn with_binding_limits(maze: &Maze, mut kept: Maze, shortest: usize) -> Result<Maze, NoPath> {
    let mut demands = maze.demands;
    if let Some(cell) = (0..maze.cells.len()).find(|&cell| maze.is_required(cell) && !kept.is_required(cell)) {
        return Err(NoPath::CellOutOfReach(maze.cell_at(cell)));
    }

    let (cells, colour) = (kept.open_cells(), |cell| kept.colour(cell) != kept.colour(kept.start));
    let covers = demands.required == cells;
    if covers {
        let others = (0..kept.cells.len()).filter(|&cell| kept.cells[cell] & OPEN != 0 && colour(cell)).count();
        if others != cells / 2 || colour(kept.goals[0]) != (cells % 2 == 0) {
            return Err(NoPath::Colours);
        }
    }
    let (lowest, highest) = (shortest.max(demands.required.saturating_sub(1)), cells - kept.goals.len());
    let (mut least, mut most) = (demands.min_length.max(lowest), demands.max_length.min(highest));
    if kept.length_step() == 2 && least <= most {
        (least, most) = (least + (least - shortest) % 2, most - (most - shortest) % 2);
    }
    if least > most {
        return Err(NoPath::Rules);
    }
    demands.min_length = if demands.min_length > lowest { least } else { 0 };
    demands.max_length = if demands.max_length < highest { most } else { usize::MAX };
    kept.demands = demands;
    Ok(kept)
}

/// A path that must visit `goal` ends there, so the other goals are as good as walls.
fn keep_one_goal(maze: &mut Maze, goal: usize) {
    for other in std::mem::replace(&mut maze.goals, vec![goal]).into_iter().filter(|&other| other != goal) {
        Move::each_of(maze.cells[other]).for_each(|step| maze.close(other, step));
        maze.cells[other] &= !GOAL;
    }
}

/// Closes each passage that no walk of allowed moves and allowed length can use.
fn keep_in_reach(maze: &mut Maze, to_goal: &[u32]) {
    let (from_start, demands) = (distances_from(maze, maze.start), maze.demands);
    let most = demands.max_length.min(UNREACHED as usize - 1) as u64;
    let is_usable = |from: usize, step: Move, to: usize| {
        demands.moves & step.bit() != 0 && u64::from(from_start[from]) + 1 + u64::from(to_goal[to]) <= most
    };
    for cell in 0..maze.cells.len() {
        for step in Move::each_of(maze.cells[cell] & PASSAGES & (Move::Down.bit() | Move::Right.bit())) {
            let next = maze.neighbour(cell, step);
            let forth = !maze.is_goal(cell) && is_usable(cell, step, next);
            let back = !maze.is_goal(next) && is_usable(next, step.reverse(), cell);
            if !forth && !back {
                maze.close(cell, step);
            }
        }
    }
}
