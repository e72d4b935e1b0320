//! Estimates, against counts that are known.

use std::time::Duration;

use ratmaze::{Effort, Error, Estimate, Maze, MazeKind, Move, Options, Rules, Tuning, UBig};

use crate::grids::{Dice, open_maze, small_case, to_maze, to_ruled_maze};
use crate::oracle::{Filter, Grid};

fn sampling() -> Options {
    Options { memory: Some(1 << 30), tuning: Tuning { never_counts: true, ..Tuning::default() }, ..Options::default() }
}

fn holds(estimate: &Estimate, count: &UBig) -> bool {
    let digits = count.to_string();
    let log10 = format!("0.{digits}").parse::<f64>().unwrap().log10() + digits.len() as f64;
    (estimate.log10_low - 1e-9..=estimate.log10_high + 1e-9).contains(&log10)
}

#[test]
fn small_mazes_are_estimated_without_bias() {
    let (mut sampled, mut held, mut ratios) = (0, 0, 0.0);
    for seed in 0..400 {
        let (grid, filter) = small_case(seed);
        let filter = Filter { min_length: 0, max_length: None, moves: "DLRU".into(), ..filter };
        let paths = grid.paths_under(&filter).len();
        match ratmaze::estimate(&to_ruled_maze(&grid, &filter), &sampling(), Effort::Samples(8000), seed) {
            Ok(Estimate { exact: Some(count), .. }) => assert_eq!(count, paths.into(), "{seed}"),
            Ok(estimate) => {
                assert!((estimate.log10 - (paths as f64).log10()).abs() < 0.2, "{seed}: {estimate} for {paths}");
                ratios += 10f64.powf(estimate.log10) / paths as f64;
                (sampled, held) = (sampled + 1, held + usize::from(holds(&estimate, &paths.into())));
            }
            Err(error) => assert!(matches!(error, Error::Unreliable { .. }), "{seed}"),
        }
    }
    assert!(sampled > 150 && 10 * held >= 9 * sampled, "{held} of {sampled}");
    assert!((ratios / sampled as f64 - 1.0).abs() < 0.005, "{ratios} for {sampled}");
}

/// Open ground, scattered walls, thin walls, corridors and rooms, with any ends.
fn varied_maze(seed: u64) -> Maze {
    let mut dice = Dice::new(seed);
    let (height, width) = (9 + dice.below(4), 12 + dice.below(20));
    match seed % 5 {
        0 => to_maze(&dice.grid(height, width, 0, 0)),
        1 => to_maze(&dice.grid(height + 6, width, 18, 0)),
        2 => to_maze(&dice.grid(height + 3, width, 3, 15)),
        3 => ratmaze::generate(MazeKind::Looped { openings: Some(60) }, 31, 41, seed).unwrap(),
        _ => {
            let mut grid = Grid { open: vec![vec![true; 24]; 24], ..dice.grid(24, 24, 0, 0) };
            for (line, room) in [5, 11, 17].into_iter().flat_map(|line| (0..4).map(move |room| (line, room))) {
                let doors = [dice.below(7), dice.below(7)];
                for along in 6 * room..6 * room + 6 {
                    grid.walls.extend((along % 6 != doors[0]).then_some(((line, along), (line + 1, along))));
                    grid.walls.extend((along % 6 != doors[1]).then_some(((along, line), (along, line + 1))));
                }
            }
            to_maze(&grid)
        }
    }
}

#[test]
fn nine_intervals_in_ten_hold_the_count() {
    let (mut given, mut held, mut refused) = (0, 0, 0);
    for seed in 0..250 {
        let maze = varied_maze(seed);
        match ratmaze::estimate(&maze, &sampling(), Effort::Samples(3200), seed) {
            Ok(estimate) if estimate.exact.is_some() => {}
            Ok(estimate) => {
                given += 1;
                held += usize::from(holds(&estimate, &ratmaze::count(&maze, &Options::default()).unwrap()));
            }
            Err(Error::Unreliable { .. }) => refused += 1,
            Err(error) => panic!("{seed}: {error}"),
        }
    }
    println!("{held} of {given} intervals hold the count, and {refused} were refused");
    assert!(given >= 200 && 10 * held >= 9 * given);
}

#[test]
fn the_record_square_repeats_on_any_threads() {
    let on = |threads: usize, seed| {
        let options = Options { threads: threads.try_into().ok(), ..Options::default() };
        ratmaze::estimate(&open_maze(27, 27), &options, Effort::Samples(16_000), seed).unwrap()
    };
    let estimate = on(1, 5);
    // OEIS A007764.
    assert!((estimate.log10 - 163.2398).abs() < 0.03 && estimate.log10_high - estimate.log10_low < 0.06, "{estimate}");
    assert!(estimate.to_string().starts_with("about 1.") && estimate.to_string().contains("e163 (95%: 1."));
    assert_eq!(on(3, 5), estimate);
    assert_ne!(on(2, 6), estimate);
}

#[test]
fn cheap_parts_are_counted() {
    let estimate = |maze: &Maze| ratmaze::estimate(maze, &Options::default(), Effort::Samples(16_000), 1).unwrap();
    assert_eq!(estimate(&open_maze(6, 6)).to_string(), "exactly 1262816");
    // A square of side 27, then a corridor of one cell, then one of side 6.
    let is_open = |cell: ratmaze::Cell| {
        if cell.col < 27 { cell.row < 27 } else { cell.row == 26 || (cell.col > 27 && cell.row > 26) }
    };
    let (both, large) = (estimate(&Maze::from_fn(32, 34, is_open).unwrap()), estimate(&open_maze(27, 27)));
    assert!((both.log10_high - large.log10_high - 1_262_816f64.log10()).abs() < 1e-9, "{both} {large}");
}

/// Four rooms in a ring, so that every long path leaves one out, and a goal that is next to the start.
#[test]
fn a_few_short_paths_do_not_pass_for_all() {
    let is_open = |ratmaze::Cell { row, col }| match (row, col) {
        (0, _) => col < 6,
        (1, _) => col == 0,
        (15, _) => col == 6 || col == 20,
        (_, 13) => row == 8 || row == 22,
        _ => true,
    };
    let mut maze = Maze::from_fn(29, 27, is_open).unwrap();
    maze.set_goals([ratmaze::Cell::new(0, 5), ratmaze::Cell::new(28, 26)]).unwrap();
    match ratmaze::estimate(&maze, &sampling(), Effort::Samples(2000), 1) {
        Ok(estimate) => assert!(estimate.log10 > 100.0, "{estimate}"),
        Err(error) => assert!(matches!(error, Error::Unreliable { .. })),
    }
}

#[test]
fn what_cannot_be_estimated_is_refused() {
    let under = |rules: Rules, effort| {
        let mut maze = open_maze(40, 40);
        maze.set_rules(&rules).unwrap();
        ratmaze::estimate(&maze, &Options::default(), effort, 1)
    };
    let few = Effort::Samples(1000);
    assert!(under(Rules { moves: vec![Move::Down, Move::Right], ..Rules::default() }, few).unwrap().exact.is_some());
    assert!(matches!(under(Rules { min_length: 900, ..Rules::default() }, few), Err(Error::Unsupported { .. })));
    assert!(matches!(under(Rules::default(), Effort::Samples(16)), Err(Error::Unreliable { .. })));
    assert!(matches!(under(Rules::default(), Effort::Time(Duration::ZERO)), Err(Error::Unreliable { runs: 0, .. })));
}

#[test]
fn an_estimate_gives_up_on_a_count_when_its_time_is_over() {
    // Making the graph of states of these paths takes gigabytes.
    let mut maze = Maze::from_fn(100, 100, |_| true).unwrap();
    maze.set_rules(&Rules { max_length: Some(210), ..Rules::default() }).unwrap();
    let refusal = ratmaze::estimate(&maze, &Options::default(), Effort::Time(std::time::Duration::from_millis(50)), 1);
    assert!(matches!(refusal, Err(Error::Unsupported { .. })), "{refusal:?}");
}

#[test]
fn a_fixed_number_of_samples_gives_one_result_in_any_memory() {
    let maze =
        ratmaze::generate(ratmaze::MazeKind::Scatter { wall_percent: 12.0, connected: true }, 45, 45, 3).unwrap();
    let estimates = [23e6, 30e6, 4e9].map(|bytes| {
        ratmaze::estimate(
            &maze,
            &Options { memory: Some(bytes as u64), ..Options::default() },
            Effort::Samples(60_000),
            1,
        )
    });
    assert!(estimates[2].is_ok() && estimates[1] == estimates[2], "{estimates:?}");
    assert!(matches!(estimates[0], Err(Error::Memory { .. })) || estimates[0] == estimates[2], "{estimates:?}");
}
