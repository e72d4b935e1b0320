//! Past the oracle's reach: what cannot change a count must not.

use ratmaze::{Engine, Options, UBig};

use crate::configurations::with_engine;
use crate::grids::{Dice, to_maze};
use crate::oracle::{Grid, Place};

/// `grid` with each cell carried to `to(cell)`, in a grid of `height` and `width`.
fn carried(grid: &Grid, height: usize, width: usize, to: impl Fn(Place) -> Place) -> Grid {
    let mut open = vec![vec![false; width]; height];
    for (row, cells) in grid.open.iter().enumerate() {
        for (col, &is_open) in cells.iter().enumerate() {
            let (row, col) = to((row, col));
            open[row][col] = is_open;
        }
    }
    let walls = grid.walls.iter().map(|&(one, other)| (to(one), to(other))).collect();
    Grid { open, walls, start: to(grid.start), goals: grid.goals.iter().map(|&goal| to(goal)).collect() }
}

fn images(grid: &Grid) -> Vec<(&'static str, Grid)> {
    let (height, width) = (grid.height(), grid.width());
    let mut images = vec![
        ("transposed", carried(grid, width, height, |(row, col)| (col, row))),
        ("mirrored", carried(grid, height, width, |(row, col)| (row, width - 1 - col))),
        ("upside down", carried(grid, height, width, |(row, col)| (height - 1 - row, col))),
    ];
    if let [goal] = grid.goals[..] {
        images.push(("with its ends swapped", Grid { start: goal, goals: vec![grid.start], ..grid.clone() }));
    }
    images
}

fn count(grid: &Grid, options: &Options) -> UBig {
    ratmaze::count(&to_maze(grid), options).unwrap()
}

#[test]
fn symmetries_keep_the_count() {
    // Least side, and percentages of walls on cells and between them: from open ground to barely connected.
    let kinds = [(8, 0, 0), (9, 5, 0), (12, 10, 10), (18, 25, 0), (24, 0, 35), (40, 33, 0)];
    let mut past_64_bits = 0;
    for (seed, (side, on_cells, between)) in (0..36).zip(kinds.into_iter().cycle()) {
        let mut dice = Dice::new(seed);
        let (height, width) = (side + dice.below(4), side + dice.below(12));
        let grid = dice.grid(height, width, on_cells, between);
        let expected = count(&grid, &Options::default());
        past_64_bits += usize::from(expected > UBig::from(u64::MAX));
        for (name, image) in images(&grid) {
            assert_eq!(count(&image, &Options::default()), expected, "seed {seed}, {name}");
        }
    }
    assert!(past_64_bits >= 12, "only {past_64_bits} counts were large");
}

#[test]
fn the_engines_agree_with_each_other() {
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let (height, width) = (6 + dice.below(3), 7 + dice.below(3));
        let grid = dice.grid(height, width, 12, 8);
        assert_eq!(
            count(&grid, &with_engine(Engine::Frontier)),
            count(&grid, &with_engine(Engine::Dfs)),
            "seed {seed}"
        );
    }
}
