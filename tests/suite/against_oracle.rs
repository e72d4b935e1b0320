//! Seeded random mazes, on which every configuration must agree with the oracle.

use std::collections::BTreeSet;

use ratmaze::{Engine, NoPath, Options, UBig};

use crate::configurations::{self, with_engine};
use crate::grids::{Dice, choose_filter, small_grid, symmetric_grid, to_maze, to_ruled_maze};
use crate::oracle::{Filter, Grid};

fn hold_to_oracle(mazes: u64, configurations: impl Fn(u64) -> Vec<Options>) {
    hold_grids_to_oracle(mazes, small_grid, configurations);
}

fn hold_grids_to_oracle(mazes: u64, grid: fn(u64) -> Grid, configurations: impl Fn(u64) -> Vec<Options>) {
    let mut with_several_paths = 0;
    for seed in 0..mazes {
        let grid = grid(seed);
        let (maze, expected) = (to_maze(&grid), grid.count());
        with_several_paths += u64::from(expected > 1);
        for options in configurations(seed) {
            assert_eq!(ratmaze::count(&maze, &options), Ok(UBig::from(expected)), "seed {seed}\n{grid:?}\n{options:?}");
        }
    }
    assert!(with_several_paths > mazes / 3, "only {with_several_paths} mazes had several paths");
}

#[test]
fn the_oracle_lists_paths_in_order_and_stops_at_the_first_goal() {
    let mut grid = Grid::open(2, 3);
    assert_eq!(grid.paths(), ["DRR", "DRURD", "RDR", "RRD"]);
    grid.goals.push((0, 1));
    assert_eq!(grid.paths(), ["DRR", "DRU", "R"]);
    grid.walls.insert(((1, 1), (0, 1)));
    assert_eq!(grid.paths(), ["DRR", "R"]);
}

#[test]
fn dfs_agrees() {
    hold_to_oracle(400, |_| configurations::dfs());
}

#[test]
fn frontier_agrees() {
    hold_to_oracle(300, configurations::frontier);
}

#[test]
fn frontier_agrees_where_pieces_are_congruent() {
    hold_grids_to_oracle(150, symmetric_grid, configurations::frontier);
}

#[test]
fn a_cell_that_must_be_visited_tells_congruent_pieces_apart() {
    for seed in 0..150 {
        let (grid, mut dice) = (symmetric_grid(seed), Dice::new(!seed));
        let drawn = choose_filter(&grid, |bound| dice.below(bound));
        let filter = Filter { min_length: 0, max_length: None, moves: "DLRU".into(), cover: seed % 5 == 0, ..drawn };
        let (maze, expected) = (to_ruled_maze(&grid, &filter), grid.paths_under(&filter).len());
        for options in configurations::frontier(seed).into_iter().step_by(3) {
            assert_eq!(ratmaze::count(&maze, &options), Ok(expected.into()), "seed {seed}\n{grid:?}\n{options:?}");
        }
    }
}

#[test]
fn auto_agrees() {
    hold_to_oracle(400, |_| configurations::auto());
}

#[test]
fn dfs_agrees_across_word_boundaries() {
    for width in [21, 22, 31, 32, 33, 63, 64, 65, 127, 128, 129, 341, 342] {
        // A corridor of three rows' height that opens into a few rooms.
        let mut dice = Dice::new(width as u64);
        let mut grid = Grid::open(3, width);
        let rooms = [0, dice.below(width - 2), 62.min(width - 3), width - 3];
        for (row, col) in (0..width).flat_map(|col| [(0, col), (2, col)]) {
            grid.open[row][col] = rooms.iter().any(|room| (*room..room + 3).contains(&col));
        }
        assert_eq!(ratmaze::count(&to_maze(&grid), &with_engine(Engine::Dfs)), Ok(grid.count().into()), "{grid:?}");
    }
}

#[test]
fn pruning_keeps_exactly_the_cells_on_some_path_and_says_why_there_are_none() {
    for seed in 0..2000 {
        let grid = small_grid(seed);
        let mut on_paths = BTreeSet::new();
        grid.for_each_path(|path| {
            let mut here = grid.start;
            on_paths.insert(here);
            for letter in path.chars() {
                here = grid.step(here, letter).unwrap();
                on_paths.insert(here);
            }
        });
        let is_wall = |&(row, col): &(usize, usize)| !grid.open[row][col];
        let no_path = match on_paths.len() {
            0 if is_wall(&grid.start) => Some(NoPath::StartIsWall),
            0 if grid.goals.iter().all(is_wall) => Some(NoPath::GoalIsWall),
            0 => Some(NoPath::GoalWalledOff),
            _ => None,
        };
        let info = ratmaze::info(&to_maze(&grid), &with_engine(Engine::Dfs)).unwrap();
        assert_eq!((info.kept_cells, info.no_path), (on_paths.len(), no_path), "seed {seed}\n{grid:?}");
    }
}
