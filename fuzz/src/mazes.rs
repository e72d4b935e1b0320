//! Mazes in the oracle's model, made from bytes.

use crate::Choices;
use crate::grids::{Dice, symmetrize};
use crate::oracle::{Grid, Place};

/// Random walls, then single ones flipped by all the bytes that are left, so choose the maze last.
/// The seed lets a short input be any kind of maze, and the flips let the fuzzer refine one.
pub fn choose(choices: &mut Choices, height: usize, width: usize) -> Grid {
    let on_cells = choices.pick(&[0, 0, 4, 10, 20, 30]);
    let between = choices.pick(&[0, 0, 4, 10, 20, 35]);
    let mut grid = Dice::new(choices.seed()).grid(height, width, on_cells, between);
    // Ends that share a face take another route through the frontier engine, and are rare by chance.
    if choices.below(4) == 0 {
        (grid.start, grid.goals) = ((0, 0), vec![(height - 1, width - 1)]);
        (grid.open[0][0], grid.open[height - 1][width - 1]) = (true, true);
    }
    // So do congruent halves.
    if let Some(mirrored) = choices.pick(&[None, None, None, None, Some(false), Some(true)]) {
        symmetrize(&mut grid, mirrored);
    }
    while !choices.is_spent() {
        edit(choices, &mut grid);
    }
    grid
}

fn edit(choices: &mut Choices, grid: &mut Grid) {
    let place @ (row, col) = (choices.below(grid.height()), choices.below(grid.width()));
    match choices.below(9) {
        0 | 1 => grid.open[row][col] ^= true,
        2 | 3 => flip_wall(grid, place, (row + 1, col)),
        4 | 5 => flip_wall(grid, place, (row, col + 1)),
        6 => grid.start = place,
        7 => grid.goals = vec![place],
        _ => grid.goals.push(place),
    }
}

fn flip_wall(grid: &mut Grid, near: Place, far: Place) {
    if far.0 < grid.height() && far.1 < grid.width() && !grid.walls.remove(&(near, far)) {
        grid.walls.insert((near, far));
    }
}

/// Every cell, in reading order.
pub fn places(grid: &Grid) -> impl Iterator<Item = Place> + use<> {
    let width = grid.width();
    (0..grid.height()).flat_map(move |row| (0..width).map(move |col| (row, col)))
}

/// Passages that each close a loop, and leave none when walled. With `n` of them, at most 2 to the `n`
/// walks lead from the start to any cell, which bounds the work of a search.
pub fn loop_closers(grid: &Grid) -> Vec<(Place, Place)> {
    let index = |(row, col): Place| row * grid.width() + col;
    let mut parents: Vec<usize> = (0..grid.height() * grid.width()).collect();
    let mut closers = Vec::new();
    for near in places(grid).filter(|&(row, col)| grid.open[row][col]) {
        for far in ['D', 'R'].into_iter().filter_map(|letter| grid.step(near, letter)) {
            let (near_root, far_root) = (root(&parents, index(near)), root(&parents, index(far)));
            if near_root == far_root {
                closers.push((near, far));
            }
            parents[near_root.max(far_root)] = near_root.min(far_root);
        }
    }
    closers
}

fn root(parents: &[usize], mut cell: usize) -> usize {
    while parents[cell] != cell {
        cell = parents[cell];
    }
    cell
}
