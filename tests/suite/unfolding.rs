//! The graph of states, which serves subsets of the moves and tight length limits.

use ratmaze::{Engine, Error, Maze, Options, Tuning, UBig};

use crate::grids::{Dice, small_case, to_ruled_maze};
use crate::oracle::{Filter, Grid};
use crate::questions::{assert_answers, samples};

fn unfolding() -> Options {
    let tuning = Tuning { unfolds: Some(true), ..Tuning::default() };
    Options { engine: Engine::Frontier, memory: Some(1 << 30), tuning, ..Options::default() }
}

fn filter(moves: &str, max_length: Option<usize>) -> Filter {
    Filter { min_length: 0, max_length, cover: false, via: Vec::new(), moves: moves.to_owned() }
}

fn open(side: usize, filter: &Filter) -> Maze {
    to_ruled_maze(&Grid::open(side, side), filter)
}

fn binomial(all: usize, chosen: usize) -> UBig {
    (0..chosen).fold(UBig::ONE, |ways, taken| ways * (all - taken) / (taken + 1))
}

/// Whether the graph of states answered, and there was a path.
fn check(grid: &Grid, filter: &Filter, seed: u64) -> bool {
    let (maze, options) = (to_ruled_maze(grid, filter), unfolding());
    let is_unfolded = ratmaze::info(&maze, &options).unwrap().forecast.map(|forecast| forecast.width == 0);
    let paths = grid.paths_under(filter);
    assert_answers(grid, &maze, &paths, &options, seed);
    is_unfolded == Some(true) && !paths.is_empty()
}

#[test]
fn small_cases_match_the_oracle() {
    let unfolded = (0..2000).filter(|&seed| {
        let (grid, filter) = small_case(seed);
        check(&grid, &filter, seed)
    });
    assert!(unfolded.count() > 330);
}

/// Past 10 the required cells are not all ordered, and past 32 they take a second word.
#[test]
fn many_required_cells_match_the_oracle() {
    let unfolded = (0..150).filter(|&seed| {
        let mut dice = Dice::new(seed);
        let grid = if seed % 3 == 0 { Grid::open(2, 36) } else { dice.grid(5, 5, 3, 3) };
        let grid = if seed % 3 == 0 {
            Grid { walls: (6..32).map(|col| ((0, col), (1, col))).collect(), ..grid }
        } else {
            grid
        };
        let paths = grid.paths();
        let Some(model) = paths.get(dice.below(paths.len().max(1))) else { return false };
        let mut via = grid.trail(model);
        via.retain(|_| dice.below(12) < [11, 9, 3][seed as usize % 3]);
        check(&grid, &Filter { via, ..filter("DLRU", Some(model.len() + dice.below(3))) }, seed)
    });
    assert!(unfolded.count() > 60);
}

#[test]
fn a_limit_cuts_off_the_lengths_of_the_whole_maze() {
    let mut compared = 0;
    for seed in 0..12 {
        let grid = Dice::new(seed).grid(11, 13, 8, 8);
        let all = ratmaze::lengths(&to_ruled_maze(&grid, &filter("DLRU", None)), &Options::default()).unwrap();
        let short = &all[..all.len().min(6)];
        let Some(&(limit, _)) = short.last().filter(|_| all.len() > 6) else { continue };
        assert_eq!(ratmaze::lengths(&to_ruled_maze(&grid, &filter("DLRU", Some(limit))), &unfolding()).unwrap(), short);
        compared += 1;
    }
    assert!(compared > 5);
}

#[test]
fn wide_mazes_match_formulas() {
    let count = |side, filter: &Filter| ratmaze::count(&open(side, filter), &Options::default()).unwrap();
    assert_eq!(count(200, &filter("DR", None)), binomial(398, 199));
    assert_eq!(count(60, &filter("DLRU", Some(118))), binomial(118, 59));
    assert_eq!(count(60, &filter("DRU", None)), UBig::from(60u8).pow(59));
    let through = Filter { via: vec![(20, 30)], ..filter("DLRU", Some(118)) };
    assert_eq!(count(60, &through), binomial(50, 20) * binomial(68, 29));
    // With two moves to spare, a path goes left once, or up once, or neither.
    let sideways = count(60, &filter("DLR", Some(120)));
    assert_eq!(count(60, &filter("DLRU", Some(120))), sideways * 2u8 - binomial(118, 59));
}

#[test]
fn heat_is_accurate_past_the_range_of_floats() {
    const SIDE: usize = 600;
    let heat = ratmaze::heat(&open(SIDE, &filter("DR", None)), &unfolding()).unwrap().unwrap();
    let ways = |rows, cols| binomial(rows + cols, rows);
    for (row, col) in [(0, 0), (1, 0), (300, 300), (290, 320), (598, 597), (599, 599)] {
        let through = ways(row, col) * ways(SIDE - 1 - row, SIDE - 1 - col);
        let share = ((through << 64) / ways(SIDE - 1, SIDE - 1)).to_f64().value() / 2f64.powi(64);
        assert!((heat[row * SIDE + col] - share).abs() < 1e-8, "{row},{col}");
    }
}

#[test]
fn samples_are_uniform_on_any_threads() {
    const EACH: usize = 30;
    let grid = Grid::open(4, 5);
    for filter in [filter("DLR", None), filter("DLRU", Some(11)), Filter { min_length: 9, ..filter("DRU", Some(13)) }] {
        let (maze, paths) = (to_ruled_maze(&grid, &filter), grid.paths_under(&filter));
        let drawn = samples(&maze, &unfolding(), (EACH * paths.len()) as u64, 1);
        assert_eq!(samples(&maze, &Options { threads: 3.try_into().ok(), ..unfolding() }, 50, 1), drawn[..50]);
        let mut seen = vec![0.0; paths.len()];
        drawn.iter().for_each(|path| seen[paths.binary_search(path).unwrap()] += 1.0);
        let chi_squared: f64 = seen.iter().map(|seen| (seen - EACH as f64).powi(2) / EACH as f64).sum();
        let freedom = paths.len() as f64 - 1.0;
        assert!((chi_squared - freedom).abs() < 4.5 * (2.0 * freedom).sqrt(), "{chi_squared} on {freedom}");
    }
}

#[test]
fn what_would_not_fit_is_refused() {
    let is_refused = |maze, options| matches!(ratmaze::count(&maze, &options), Err(Error::Memory { .. }));
    assert!(is_refused(open(50, &filter("DLRU", Some(1000))), unfolding()));
    assert!(is_refused(open(50, &filter("DLRU", Some(1000))), Options::default()));
    let (maze, small) = (open(900, &filter("DLR", None)), Options { memory: Some(40 << 20), ..unfolding() });
    assert!(ratmaze::count(&maze, &small).is_ok());
    assert!(matches!(ratmaze::heat(&maze, &small), Err(Error::Memory { .. })));
    assert!(matches!(ratmaze::lengths(&maze, &small), Err(Error::Memory { .. })));
}

#[test]
fn progress_comes_to_the_whole() {
    for filter in [filter("DR", None), filter("DLR", Some(42)), filter("DLRU", Some(42))] {
        let options = unfolding();
        ratmaze::count(&open(20, &filter), &options).unwrap();
        assert!(options.monitor.progress() > 0.999, "{filter:?}");
    }
}
