//! What tells one count from another in checkpoints and shards. `docs/checkpoint-format.md` defines it.

use xxhash_rust::xxh3::Xxh3;

use super::steps::CellValues;
use crate::{Maze, Moves, Wrap};

/// Of the walls, the ends, the steps and the rules.
pub(crate) fn fingerprint(maze: &Maze) -> u128 {
    let (grid, mut hash) = (&maze.grid, Xxh3::new());
    let add = |hash: &mut Xxh3, numbers: &[u64]| numbers.iter().for_each(|number| hash.update(&number.to_le_bytes()));
    let demands = grid.demands;
    let max_length = if demands.has_max_length() { demands.max_length as u64 } else { u64::MAX };
    add(
        &mut hash,
        &[grid.height, grid.width, grid.start, demands.moves.into(), demands.min_length].map(|it| it as u64),
    );
    add(&mut hash, &[max_length]);
    hash.update(&grid.cells);
    if maze.has_plain_steps() && !maze.only_shortest {
        return hash.digest128();
    }

    let moves = match maze.steps.moves {
        Moves::Straight => 0,
        Moves::King => 1,
        Moves::Octile => 2,
        Moves::Knight => 3,
    };
    let wrap = match maze.steps.wrap {
        Wrap::None => 0,
        Wrap::Rows => 1,
        Wrap::Columns => 2,
        Wrap::Both => 3,
    };
    add(&mut hash, &[moves, wrap, maze.only_shortest.into(), maze.steps.turn_cost.into(), maze.portals.len() as u64]);
    maze.portals.iter().for_each(|ends| add(&mut hash, &ends.map(|cell| cell as u64)));
    let mut add_cells = |kind: u64, denominator: u32, value: &dyn Fn(usize) -> u32| {
        add(&mut hash, &[kind, denominator.into()]);
        maze.open().for_each(|cell| hash.update(&value(cell).to_le_bytes()));
    };
    match &maze.values {
        CellValues::None => {}
        CellValues::Arrows(arrows) => add_cells(1, 1, &|cell| arrows[cell].map_or(0, |arrow| arrow.bit().into())),
        CellValues::Jumps(jumps) => add_cells(2, 1, &|cell| jumps[cell]),
        CellValues::Costs(costs) => add_cells(3, costs.denominator, &|cell| costs.numerators[cell]),
    }
    if let Some(graph) = &maze.graph {
        add(&mut hash, &[4, graph.arcs.denominator]);
        graph.arcs.iter().for_each(|(from, to, numerator)| add(&mut hash, &[from as u64, to as u64, numerator]));
    }
    hash.digest128()
}
