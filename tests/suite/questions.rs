//! Lengths, the longest path and samples.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use ratmaze::{Cell, Engine, Error, Maze, Move, Options, Rules, UBig};

use crate::configurations;
use crate::grids::{Dice, open_maze, small_grid, to_maze};
use crate::oracle::Grid;

pub fn samples(maze: &Maze, options: &Options, count: u64, seed: u64) -> Vec<String> {
    let mut paths = Vec::new();
    let keep = |path: ratmaze::Path| {
        paths.push(path.to_string());
        ControlFlow::Continue(())
    };
    ratmaze::sample(maze, options, count, seed, keep).unwrap();
    paths
}

/// Holds every question to `paths`, which are the oracle's for `maze`.
pub fn assert_answers(grid: &Grid, maze: &Maze, paths: &[String], options: &Options, seed: u64) {
    let (mut lengths, case) = (BTreeMap::new(), format!("{seed} {options:?}"));
    paths.iter().for_each(|path| *lengths.entry(path.len()).or_insert(UBig::ZERO) += UBig::ONE);
    assert_eq!(ratmaze::count(maze, options), Ok(paths.len().into()), "{case}");
    let longest = ratmaze::longest(maze, options).unwrap().map(|path| path.to_string());
    assert_eq!(longest.as_ref().map(String::len), lengths.keys().last().copied(), "{case}");
    assert_eq!(ratmaze::lengths(maze, options), Ok(lengths.into_iter().collect()), "{case}");
    let drawn = samples(maze, options, 5, seed);
    assert_eq!(drawn.len(), if paths.is_empty() { 0 } else { 5 }, "{case}");
    assert!(drawn.iter().chain(&longest).all(|path| paths.contains(path)), "{case}");
    let heat = ratmaze::heat(maze, options).unwrap();
    assert_eq!(heat.is_none(), paths.is_empty(), "{case}");
    let is_near = |(one, other): (&f64, f64)| (one - other).abs() <= 1e-9 * other;
    assert!(heat.iter().flatten().zip(grid.shares(paths)).all(is_near), "{case}");
    assert!(
        heat.iter().flatten().zip(grid.shares(paths)).all(|(&one, other)| (one == 1.0) == (other == 1.0)),
        "{case}"
    );
}

#[test]
fn small_mazes_match_the_oracle() {
    for seed in 0..400 {
        let grid = small_grid(seed);
        let (maze, paths) = (to_maze(&grid), grid.paths());
        for options in configurations::frontier(seed).iter().skip(seed as usize % 7).step_by(7) {
            assert_answers(&grid, &maze, &paths, options, seed);
        }
    }
}

/// By chi-squared. `paths` are all that the maze has, in order.
pub fn assert_uniform(maze: &Maze, paths: &[String], options: &Options, seed: u64) {
    const EACH: usize = 30;
    let mut seen = vec![0.0; paths.len()];
    for path in samples(maze, options, (EACH * paths.len()) as u64, seed) {
        seen[paths.binary_search(&path).unwrap()] += 1.0;
    }
    let chi_squared: f64 = seen.iter().map(|seen| (seen - EACH as f64).powi(2) / EACH as f64).sum();
    let freedom = paths.len() as f64 - 1.0;
    assert!((chi_squared - freedom).abs() < 4.5 * (2.0 * freedom).sqrt(), "{chi_squared} on {freedom}: {options:?}");
}

#[test]
fn samples_are_uniform() {
    let two_goals = Grid { start: (1, 1), goals: vec![(3, 3), (0, 4)], ..Grid::open(4, 5) };
    for (grid, seed) in [Grid::open(4, 4), two_goals].iter().zip(0..) {
        for options in configurations::frontier(seed).iter().step_by(5) {
            assert_uniform(&to_maze(grid), &grid.paths(), options, seed);
        }
    }
}

#[test]
fn a_seed_gives_the_same_samples_on_any_threads() {
    let on = |threads: usize| Options { threads: threads.try_into().ok(), ..Options::default() };
    let maze = open_maze(11, 11);
    let drawn = samples(&maze, &on(1), 300, 7);
    assert_eq!(samples(&maze, &on(3), 300, 7), drawn);
    assert_eq!(samples(&maze, &on(2), 10, 7), drawn[..10]);
    assert_ne!(samples(&maze, &on(2), 10, 8), drawn[..10]);
}

#[test]
fn the_answers_agree_past_the_oracle() {
    let options = Options::default();
    for seed in 0..8 {
        let maze = to_maze(&Dice::new(seed).grid(10, 16, 4, 4));
        let lengths = ratmaze::lengths(&maze, &options).unwrap();
        let total: UBig = lengths.iter().map(|(_, paths)| paths).sum();
        assert_eq!(Ok(&total), ratmaze::count(&maze, &options).as_ref(), "{seed}");
        let length = |path: Result<Option<ratmaze::Path>, Error>| path.unwrap().map(|path| path.len());
        assert_eq!(length(ratmaze::shortest(&maze, &options)), lengths.first().map(|first| first.0), "{seed}");
        assert_eq!(length(ratmaze::longest(&maze, &options)), lengths.last().map(|last| last.0), "{seed}");
        if total.is_zero() {
            continue;
        }
        let share = |paths: &UBig| paths.to_f64().value() / total.to_f64().value();
        let moment =
            |power| lengths.iter().map(|(length, paths)| (*length as f64).powi(power) * share(paths)).sum::<f64>();
        let mean = samples(&maze, &options, 1000, seed).iter().map(String::len).sum::<usize>() as f64 / 1000.0;
        assert!((mean - moment(1)).abs() <= 4.5 * ((moment(2) - moment(1).powi(2)) / 1000.0).sqrt() + 1e-6, "{seed}");
    }
}

#[test]
fn each_question_forecasts_its_own_memory() {
    let (maze, options) = (open_maze(14, 14), Options { memory: Some(40 << 20), ..Options::default() });
    assert!(ratmaze::count(&maze, &options).is_ok());
    let is_forecast = |error| matches!(error, Some(Error::Memory { lower_bound: false, .. }));
    assert!(is_forecast(ratmaze::lengths(&maze, &options).err()));
    assert!(is_forecast(ratmaze::longest(&maze, &options).err()));
    assert!(is_forecast(ratmaze::sample(&maze, &options, 1, 0, |_| ControlFlow::Continue(())).err()));
}

#[test]
fn a_long_strip_does_not_overflow_the_stack() {
    assert_eq!(ratmaze::longest(&open_maze(3, 20_001), &Options::default()).unwrap().unwrap().len(), 60_002);
}

#[test]
fn heat_is_one_or_zero_only_for_all_paths_or_none() {
    // Nearly every path takes the room, with its 10 to the 19 ways, and one takes the corridor round it.
    let mut maze = Maze::from_fn(12, 13, |cell| {
        cell.col != 1 && cell.row != 10 || [(0, 1), (10, 0), (10, 11), (11, 1)].contains(&(cell.row, cell.col))
    })
    .unwrap();
    maze.set_goals([Cell::new(11, 12)]).unwrap();
    let at = |row: usize, col: usize| row * 13 + col;
    let certain = |maze: &Maze| {
        let heat = ratmaze::heat(maze, &Options::default()).unwrap().unwrap();
        (0..heat.len()).filter(|&cell| heat[cell] == 1.0).collect::<Vec<_>>()
    };
    assert_eq!(certain(&maze), [at(0, 0), at(11, 11), at(11, 12)]);
    // A cell in the room rules the corridor out, and so does a least length.
    let doors = [at(0, 0), at(0, 1), at(0, 2), at(9, 11), at(10, 11), at(11, 11), at(11, 12)];
    for rules in [
        Rules { via: vec![Cell::new(0, 1)], ..Rules::default() },
        Rules { min_length: 24, max_length: Some(27), ..Rules::default() },
    ] {
        maze.set_rules(&rules).unwrap();
        assert_eq!(certain(&maze), doors, "{rules:?}");
    }

    let mut wide = open_maze(700, 700);
    wide.set_rules(&Rules { moves: vec![Move::Down, Move::Right], ..Rules::default() }).unwrap();
    assert!(ratmaze::heat(&wide, &Options::default()).unwrap().unwrap().iter().all(|&share| share > 0.0));
}

#[test]
fn a_sample_under_a_least_length_ignores_the_engine() {
    let mut maze = open_maze(12, 12);
    maze.set_rules(&Rules { min_length: 26, ..Rules::default() }).unwrap();
    let drawn = [Engine::Auto, Engine::Dfs].map(|engine| {
        let mut paths = Vec::new();
        let keep = |path| {
            paths.push(path);
            ControlFlow::Continue(())
        };
        ratmaze::sample(&maze, &Options { engine, ..Options::default() }, 2, 1, keep).unwrap();
        paths
    });
    assert!(drawn[0].len() == 2 && drawn[0] == drawn[1]);
}
