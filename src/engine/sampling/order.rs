//! The order in which a sweep takes the cells.

use super::wires::{CellWiring, Role, WINDOW};
use crate::Move;
use crate::graph::Grid;
use crate::graph::{Graph, OPEN};

/// The front falls one row in so many columns. A level front would meet a level wall all at once, where too few
/// samples could finish; a steep one is longer.
const SLANT: usize = 2;

pub struct CellOrder {
    pub steps: Vec<CellWiring>,
    /// With empty ones at both sides, so that every window on a step's wires exists.
    pub wires: usize,
}

/// One of the eight ways to lay a maze down: whether to transpose it, and to flip its own rows and its columns.
pub type Turn = (bool, [bool; 2]);

/// Those with the shortest fronts first.
pub fn turns(maze: &Grid) -> [Turn; 8] {
    let mut turns = std::array::from_fn(|bits| (bits & 1 != 0, [bits & 2 != 0, bits & 4 != 0]));
    turns.sort_by_cached_key(|&turn| strain(&sweep(maze, turn)));
    turns
}

fn strain(sweep: &CellOrder) -> u128 {
    let passages = |wires: [bool; 2]| wires.into_iter().filter(|&is_there| is_there).count() as u128;
    let fronts = sweep.steps.iter().scan(0, |front, step| {
        *front = *front + passages(step.outputs) - passages(step.inputs);
        Some(*front)
    });
    fronts.map(|front| front.pow(3)).sum()
}

/// `maze` is pruned.
pub fn sweep(maze: &Grid, (transposes, flips): Turn) -> CellOrder {
    let axes = if transposes { [1, 0] } else { [0, 1] };
    let sides = [maze.height, maze.width];
    let [down, right] =
        axes.map(|axis| [[Move::Down, Move::Up], [Move::Right, Move::Left]][axis][usize::from(flips[axis])]);
    let place = |cell: usize| {
        let place = [cell / maze.width, cell % maze.width];
        let [row, column] = axes.map(|axis| if flips[axis] { sides[axis] - 1 - place[axis] } else { place[axis] });
        (SLANT * row + column, WINDOW + column + sides[axes[0]] - 1 - row, cell)
    };
    let mut places: Vec<_> = (0..maze.cells.len()).filter(|&cell| maze.cells[cell] & OPEN != 0).map(place).collect();
    places.sort_unstable();
    let last_goal = places.iter().map(|place| place.2).rfind(|&cell| maze.is_goal(cell));
    let last_required = places.iter().rposition(|place| maze.is_required(place.2));
    let step = |(index, (_, wire, cell)): (usize, (usize, usize, usize))| {
        let has = |step: Move| maze.cells[cell] & step.bit() != 0;
        let role = match () {
            () if cell == maze.start || maze.goals == [cell] => Role::Terminal,
            () if maze.is_goal(cell) => Role::Exit { is_last: Some(cell) == last_goal },
            () if maze.is_required(cell) => Role::Required,
            () => Role::Free,
        };
        CellWiring {
            wire,
            inputs: [right.reverse(), down.reverse()].map(has),
            outputs: [down, right].map(has),
            role,
            may_complete: Some(index) >= last_required,
        }
    };
    CellOrder {
        steps: places.into_iter().enumerate().map(step).collect(),
        wires: maze.height + maze.width + 2 * WINDOW,
    }
}
