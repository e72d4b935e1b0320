//! From the links that a path uses to its moves.

use super::network::Network;
use crate::maze::PASSAGES;
use crate::{Maze, Move, Path};

/// The path through the pruned `maze` for each set of links.
pub fn paths<'a>(maze: &Maze, network: &Network, link_sets: impl Iterator<Item = &'a [u32]>) -> Vec<Path> {
    // For each cell where there is a choice, the passages that the path takes.
    let mut taken = vec![0u8; maze.cells.len()];
    network.forced.iter().for_each(|&(cell, step)| taken[cell as usize] |= step.bit());
    let path = |links: &[u32]| {
        let ends = || links.iter().flat_map(|&link| network.links[link as usize].ends);
        ends().for_each(|(cell, step)| taken[cell as usize] |= step.bit());
        let (mut moves, mut cell, mut back) = (Vec::new(), maze.start, 0);
        while !maze.is_goal(cell) {
            let onward = maze.cells[cell] & PASSAGES & !back;
            let onward = if onward.is_power_of_two() { onward } else { onward & taken[cell] };
            let step = Move::first_of(onward).expect("the links form a path");
            moves.push(step);
            (cell, back) = (maze.neighbour(cell, step), step.reverse().bit());
        }
        ends().for_each(|(cell, step)| taken[cell as usize] &= !step.bit());
        Path(moves)
    };
    link_sets.map(path).collect()
}
