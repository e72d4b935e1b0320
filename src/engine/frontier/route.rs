//! From links back to the cells and moves of the maze.

use foldhash::HashMap;

use super::network::Network;
use crate::maze::PASSAGES;
use crate::{Maze, Move, Path};

/// A share that is so near to 1 may well be 1.
const ROUNDING: f64 = 1e-9;

/// The path through the pruned `maze` for each set of links.
pub fn paths<'a>(maze: &Maze, network: &Network, link_sets: impl Iterator<Item = &'a [u32]>) -> Vec<Path> {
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
        Path(moves)
    };
    link_sets.map(path).collect()
}

/// For each cell of the pruned `maze` the share of the paths that visit it, from the share that uses each link.
pub fn heat(maze: &Maze, network: &Network, usage: &[(u32, f64)]) -> Vec<f64> {
    let mut shares = vec![0.0; network.links.len()];
    usage.iter().for_each(|&(link, share)| shares[link as usize] = share);
    let links = network.links.iter().zip(shares).map(|(link, share)| (link.ends[0], link.moves, share));
    let mut heat = vec![0.0; maze.cells.len()];
    // A path that visits a cell makes two moves there, but only one at its ends.
    for ((cell, step), moves, share) in links.chain(network.forced.iter().map(|&forced| (forced, 1, 1.0))) {
        let mut from = cell as usize;
        for (_, to) in corridor(maze, from, step).take(moves as usize) {
            heat[from] += share / 2.0;
            heat[to] += share / 2.0;
            from = to;
        }
    }
    maze.goals.iter().chain([&maze.start]).for_each(|&end| heat[end] *= 2.0);
    heat.iter_mut().filter(|share| **share > 1.0 - ROUNDING).for_each(|share| *share = 1.0);
    heat
}

/// The moves as far as the next choice or goal, and its cell.
fn follow(maze: &Maze, cell: usize, step: Move) -> (Vec<Move>, usize) {
    let mut end = cell;
    (corridor(maze, cell, step).inspect(|&(_, cell)| end = cell).map(|(step, _)| step).collect(), end)
}

/// Each move as far as the next choice or goal, and the cell that it leads to.
fn corridor(maze: &Maze, cell: usize, step: Move) -> impl Iterator<Item = (Move, usize)> {
    std::iter::successors(Some((step, maze.neighbour(cell, step))), |&(step, cell)| {
        let onward = maze.cells[cell] & PASSAGES & !step.reverse().bit();
        let next = Move::first_of(onward).filter(|_| onward.is_power_of_two() && !maze.is_goal(cell))?;
        Some((next, maze.neighbour(cell, next)))
    })
}
