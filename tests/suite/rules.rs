//! The questions under rules, against the oracle's paths that obey them.

use ratmaze::{Cell, Maze, NoPath, Options, Rules, Tuning};

use crate::configurations;
use crate::grids::{Dice, open_maze, small_case, to_maze, to_ruled_maze};
use crate::oracle::{Filter, Grid};
use crate::questions::{assert_answers, assert_uniform};

fn ruled(mut maze: Maze, rules: Rules) -> Maze {
    maze.set_rules(&rules).unwrap();
    maze
}

#[test]
fn small_mazes_match_the_oracle() {
    let mut with_paths = 0;
    for seed in 0..1200 {
        let (grid, filter) = small_case(seed);
        let (maze, paths) = (to_ruled_maze(&grid, &filter), grid.paths_under(&filter));
        with_paths += usize::from(!paths.is_empty());
        assert!(ratmaze::why_no_path(&maze).is_none() || paths.is_empty(), "{seed}");
        for (options, turn) in configurations::frontier(seed).iter().skip(seed as usize % 11).step_by(11).zip(0..) {
            let tuning = Tuning { unfolds: Some(turn == 3), ..options.tuning.clone() };
            assert_answers(&grid, &maze, &paths, &Options { tuning, ..options.clone() }, seed);
        }
    }
    assert!(with_paths > 300, "{with_paths}");
}

#[test]
fn samples_are_uniform_under_rules() {
    let grid = Grid::open(4, 5);
    let filter = Filter { min_length: 10, max_length: Some(13), cover: false, via: vec![(1, 3)], moves: "DLRU".into() };
    for options in configurations::frontier(3).into_iter().step_by(9) {
        let options = Options { tuning: Tuning { unfolds: Some(false), ..options.tuning }, ..options };
        assert_uniform(&to_ruled_maze(&grid, &filter), &grid.paths_under(&filter), &options, 3);
    }
}

#[test]
fn samples_that_pass_over_short_paths_are_uniform() {
    let filter = Filter { min_length: 9, max_length: None, cover: false, via: Vec::new(), moves: "DLRU".into() };
    let grid = Grid::open(4, 4);
    assert_uniform(&to_ruled_maze(&grid, &filter), &grid.paths_under(&filter), &Options::default(), 1);
}

#[test]
fn a_picture_refuses_a_path_that_breaks_the_rules() {
    let maze = ruled(open_maze(2, 2), Rules { via: vec![Cell::new(0, 1)], ..Rules::default() });
    let is_drawn = |moves: &str| ratmaze::Picture::new(&maze).with_path(&moves.parse().unwrap()).is_ok();
    assert_eq!([is_drawn("RD"), is_drawn("DR")], [true, false]);
}

#[test]
fn covers_match_oeis() {
    // A000532.
    for (side, paths) in [(7, 88_418u128), (16, 182_653_259_988_707_123_426_135_593_460_533_473)] {
        let mut maze = ruled(open_maze(side, side), Rules { cover: true, ..Rules::default() });
        maze.set_goals([Cell::new(side - 1, 0)]).unwrap();
        assert_eq!(ratmaze::count(&maze, &Options::default()), Ok(paths.into()));
    }
    let even = ruled(open_maze(60, 60), Rules { cover: true, ..Rules::default() });
    assert_eq!(ratmaze::why_no_path(&even), Some(NoPath::Colours));
}

#[test]
fn heat_and_limits_agree_with_counts_past_the_oracle() {
    let options = Options::default();
    for (seed, (height, width)) in [(11, 12), (11, 12), (11, 12), (4, 1500), (9, 30)].into_iter().enumerate() {
        let mut dice = Dice::new(seed as u64);
        let walls = if width < 100 { 4 } else { 0 };
        let maze = to_maze(&Grid { start: (0, 0), ..dice.grid(height, width, walls, walls) });
        let count = |rules| ratmaze::count(&ruled(maze.clone(), rules), &options).unwrap();
        let (all, Some(heat)) = (count(Rules::default()), ratmaze::heat(&maze, &options).unwrap()) else { continue };
        for _ in 0..3 {
            let cell = Cell::new(dice.below(height), dice.below(width));
            let share = ((count(Rules { via: vec![cell], ..Rules::default() }) << 60) / &all).to_f64().value();
            assert!((heat[cell.row * width + cell.col] - share / 2f64.powi(60)).abs() < 1e-7, "{seed} {cell}");
        }
        if width < 100 {
            let short = count(Rules { max_length: Some(60), ..Rules::default() });
            assert_eq!(short + count(Rules { min_length: 61, ..Rules::default() }), all, "{seed}");
        }
    }
}

#[test]
fn bad_rules_are_refused_and_change_nothing() {
    let mut maze = open_maze(3, 3);
    assert!(maze.set_rules(&Rules { via: vec![Cell::new(3, 0)], ..Rules::default() }).is_err());
    assert!(maze.set_rules(&Rules { min_length: 5, max_length: Some(4), cover: true, ..Rules::default() }).is_err());
    assert_eq!(ruled(ruled(maze.clone(), Rules { cover: true, ..Rules::default() }), Rules::default()), maze);
    assert_eq!(maze, open_maze(3, 3));
}
