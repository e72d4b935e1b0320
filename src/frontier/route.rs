//! From the links that a path uses to its moves.

use foldhash::HashMap;

use super::network::Network;
use crate::maze::PASSAGES;
use crate::{Maze, Move, Path};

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

/// The moves as far as the next choice or goal, and its cell.
fn follow(maze: &Maze, mut cell: usize, mut step: Move) -> (Vec<Move>, usize) {
    let mut moves = Vec::new();
    loop {
        moves.push(step);
        cell = maze.neighbour(cell, step);
        let onward = maze.cells[cell] & PASSAGES & !step.reverse().bit();
        match Move::first_of(onward) {
            Some(next) if onward.is_power_of_two() && !maze.is_goal(cell) => step = next,
            _ => return (moves, cell),
        }
    }
}
