//! From links back to the cells and moves of the maze.

use foldhash::HashMap;

use super::network::{Link, Network};
use crate::graph::Grid;
use crate::graph::{Graph, PASSAGES};
use crate::{Move, Path};

/// The path through the pruned `maze` for each set of links.
pub fn paths<'a>(maze: &Grid, network: &Network, link_sets: impl Iterator<Item = &'a [u32]>) -> Vec<Path> {
    // For each cell where there is a choice, the passages that the path takes.
    let mut taken = vec![0u8; maze.cells.len()];
    network.forced.iter().for_each(|&(cell, step)| taken[cell as usize] |= step.bit());
    let (mut corridors, mut longest) = (HashMap::default(), 0);
    let path = |links: &[u32]| {
        let ends = || links.iter().flat_map(|&link| network.links[link as usize].ends);
        ends().for_each(|(cell, step)| taken[cell as usize] |= step.bit());
        let (mut moves, mut cell) = (Vec::<Move>::with_capacity(longest), maze.start);
        while !maze.is_goal(cell) {
            let back = moves.last().map_or(0, |last| last.reverse().bit());
            let step = Move::first_of(taken[cell] & !back).expect("the links form a path");
            let (corridor, end) = corridors.entry((cell, step)).or_insert_with(|| follow(maze, cell, step));
            moves.extend_from_slice(corridor);
            cell = *end;
        }
        ends().for_each(|(cell, step)| taken[cell as usize] &= !step.bit());
        longest = longest.max(moves.len());
        Path::of_moves(moves)
    };
    link_sets.map(path).collect()
}

/// For each cell of the pruned `maze`, twice the paths that visit it, from those that use each link and from `all`.
pub fn moves_at_cells<T: Copy + Default>(
    maze: &Grid,
    network: &Network,
    usage: &[(u32, T)],
    all: T,
    sum: impl Fn(T, T) -> T,
) -> Vec<T> {
    // In the order of the links, so that rounding repeats.
    let mut users = vec![T::default(); network.links.len()];
    usage.iter().for_each(|&(link, paths)| users[link as usize] = paths);
    let links = network.links.iter().zip(users).map(|(link, paths)| (link.ends[0], link.moves, paths));
    let mut at_cells = vec![T::default(); maze.cells.len()];
    for ((cell, step), moves, paths) in links.chain(network.forced.iter().map(|&forced| (forced, 1, all))) {
        let mut from = cell as usize;
        for (_, to) in corridor(maze, from, step).take(moves as usize) {
            [from, to].into_iter().for_each(|cell| at_cells[cell] = sum(at_cells[cell], paths));
            from = to;
        }
    }
    // A path that visits a cell makes two moves there, but only one at its ends.
    maze.goals.iter().chain([&maze.start]).for_each(|&end| at_cells[end] = sum(at_cells[end], at_cells[end]));
    at_cells
}

/// Twice what `link` adds to the cost of a path, if the start is counted once too. A table does not know which way a
/// link is walked, so each move pays for both of its cells. A goal has only one move, which pays for it twice.
pub fn double_cost(maze: &Grid, link: &Link, cell_costs: &[u32]) -> u32 {
    let (from, step) = (link.ends[0].0 as usize, link.ends[0].1);
    let share = |cell: usize| cell_costs[cell] * (1 + u32::from(maze.is_goal(cell)));
    let moves = corridor(maze, from, step).take(link.moves as usize);
    moves.map(|(step, to)| share(maze.neighbour(to, step.reverse())) + share(to)).sum()
}

/// The moves as far as the next choice or goal, and its cell.
fn follow(maze: &Grid, cell: usize, step: Move) -> (Vec<Move>, usize) {
    let mut end = cell;
    (corridor(maze, cell, step).inspect(|&(_, cell)| end = cell).map(|(step, _)| step).collect(), end)
}

/// Each move as far as the next choice or goal, and the cell that it leads to.
fn corridor(maze: &Grid, cell: usize, step: Move) -> impl Iterator<Item = (Move, usize)> {
    std::iter::successors(Some((step, maze.neighbour(cell, step))), |&(step, cell)| {
        let onward = maze.cells[cell] & PASSAGES & !step.reverse().bit();
        let next = Move::first_of(onward).filter(|_| onward.is_power_of_two() && !maze.is_goal(cell))?;
        Some((next, maze.neighbour(cell, next)))
    })
}
