//! Prunes a grid: exactly if it has no rules, and otherwise as far as linear time can tell.

use std::borrow::Cow;

use super::block::{Undirected, on_paths};
use super::distance::{UNREACHED, distances_from, distances_to};
use super::limits::{binding_limits, can_alternate, required_goal};
use super::no_path::NoPath;
use super::reach::start_reaches_goal;
use super::ready::{Gate, Prune, Pruned};
use crate::control::memory::Memory;
use crate::graph::{GOAL, Graph, Grid, OPEN, PASSAGES, REQUIRED};
use crate::{Error, Move};

impl Prune for Grid {
    const FINDS_GATES: bool = true;

    fn obstacle(&self, memory: Memory) -> Result<Option<NoPath>, Error> {
        // A bit for each cell, and a queue that begins with the goals.
        memory.with((self.cells.len() / 8 + 16 * self.goals.len()) as f64)?;
        Ok((!start_reaches_goal(self)).then_some(NoPath::GoalWalledOff))
    }

    fn prune(&self, memory: Memory) -> Result<Pruned<Grid>, Error> {
        if self.has_rules() { narrow(self, memory) } else { without_dead_ends(self, memory).map(Ok) }
    }
}

impl Undirected for Grid {
    type Rest = u8;

    fn all_neighbours(&self, cell: usize) -> u8 {
        self.cells[cell]
    }

    #[inline]
    fn next_neighbour(&self, cell: usize, rest: &mut u8) -> Option<(usize, u8)> {
        let step = Move::first_of(*rest)?;
        *rest &= !step.bit();
        let next = self.neighbour(cell, step);
        Some((next, self.cells[next] & !step.reverse().bit()))
    }

    fn gate(&self, cell: usize, is_onward: impl Fn(usize) -> bool) -> Option<Gate> {
        Some(Gate { cell, onward: self.passages_to(cell, is_onward) })
    }
}

/// The part of `maze` that lies on some path, and its gates in path order.
fn without_dead_ends(maze: &Grid, memory: Memory) -> Result<(Grid, Vec<Gate>), Error> {
    let (kept, mut gates) = on_paths(maze, memory)?;
    let pruned = restrict(maze, &kept);
    for gate in &mut gates {
        gate.onward &= pruned.cells[gate.cell];
    }
    Ok((pruned, gates))
}

/// `maze` with only the `kept` cells, without passages between goals or the goals that this cuts off.
fn restrict(maze: &Grid, kept: &[u32]) -> Grid {
    let mut cells = vec![0; maze.cells.len()];
    for &cell in kept {
        cells[cell as usize] = maze.cells[cell as usize] & (OPEN | GOAL | REQUIRED);
    }
    for &cell in kept {
        let own = cells[cell as usize];
        let passages = maze.passages_to(cell as usize, |next| cells[next] != 0 && cells[next] & own & GOAL == 0);
        cells[cell as usize] = if passages == 0 { 0 } else { own | passages };
    }
    let goals = maze.goals.iter().copied().filter(|&goal| cells[goal] != 0).collect();
    Grid { height: maze.height, width: maze.width, cells, start: maze.start, goals, demands: maze.demands }
}

/// Drops the passages that the rules put out of reach, prunes, and drops the length limits that cannot bind.
/// `maze` has a path if its rules are set aside, and its start is no goal.
fn narrow(maze: &Grid, memory: Memory) -> Result<Pruned<Grid>, Error> {
    let memory = memory.with(maze.bytes())?;
    // The distances from the start, and those to a goal.
    memory.with((2 * maze.cells.len() * size_of::<u32>()) as f64)?;
    let (within, shortest) = match in_reach(maze) {
        Ok(found) => found,
        Err(reason) => return Ok(Err(reason)),
    };
    let (kept, gates) = without_dead_ends(&within, memory)?;
    Ok(with_binding_limits(maze, kept, shortest).map(|kept| (kept, gates)))
}

/// `maze` without the passages that are out of reach, and the fewest moves to a goal.
fn in_reach(maze: &Grid) -> Result<(Cow<'_, Grid>, usize), NoPath> {
    let mut within = Cow::Borrowed(maze);
    if let Some(goal) = required_goal(maze).map_err(|other| NoPath::CellOutOfReach(maze.cell_at(other)))? {
        keep_one_goal(within.to_mut(), goal);
    }

    let (demands, to_goal) = (maze.demands, distances_to(&*within, &within.goals));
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
fn with_binding_limits(maze: &Grid, mut kept: Grid, shortest: usize) -> Result<Grid, NoPath> {
    if let Some(cell) = (0..maze.cells.len()).find(|&cell| maze.is_required(cell) && !kept.is_required(cell)) {
        return Err(NoPath::CellOutOfReach(maze.cell_at(cell)));
    }

    let (cells, colour) = (kept.open_cells(), |cell| kept.colour(cell) != kept.colour(kept.start));
    if maze.demands.required == cells {
        let others = (0..kept.cells.len()).filter(|&cell| kept.cells[cell] & OPEN != 0 && colour(cell)).count();
        if !can_alternate(cells, others, colour(kept.goals[0])) {
            return Err(NoPath::Colours);
        }
    }
    kept.demands = binding_limits(&kept, shortest, kept.length_step())?;
    Ok(kept)
}

/// A path that must visit `goal` ends there, so the other goals are as good as walls.
fn keep_one_goal(maze: &mut Grid, goal: usize) {
    for other in std::mem::replace(&mut maze.goals, vec![goal]).into_iter().filter(|&other| other != goal) {
        Move::each_of(maze.cells[other]).for_each(|step| maze.close(other, step));
        maze.cells[other] &= !GOAL;
    }
}

/// Closes each passage that no walk of allowed moves and allowed length can use.
fn keep_in_reach(maze: &mut Grid, to_goal: &[u32]) {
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
