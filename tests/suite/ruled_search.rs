//! The search under rules, and skipping: against the oracle, and on mazes that plain backtracking cannot finish.

use ratmaze::{Error, Maze, Options, Span, UBig};

use crate::configurations;
use crate::finding::{iterated, listed, spanned, visited};
use crate::grids::{Dice, open_maze, small_case, small_grid, to_maze, to_ruled_maze};
use crate::oracle::{Filter, Grid};

fn no_rules() -> Filter {
    Filter { min_length: 0, max_length: None, cover: false, via: Vec::new(), moves: "DLRU".into() }
}

/// An impatient search counts at nearly every step, so it gets only the mazes with few paths.
fn affordable(paths: usize) -> impl Iterator<Item = Options> {
    configurations::guided().into_iter().filter(move |options| paths <= 30 || options.tuning.search_patience.is_none())
}

fn after(maze: &Maze, options: &Options, skip: impl Into<UBig>, limit: Option<u64>) -> Vec<String> {
    spanned(maze, options, &Span { skip: skip.into(), limit })
}

#[test]
fn every_search_obeys_the_rules() {
    let mut with_several_paths = 0;
    for seed in 0..600 {
        let (grid, filter) = small_case(seed);
        let (maze, expected) = (to_ruled_maze(&grid, &filter), grid.paths_under(&filter));
        with_several_paths += usize::from(expected.len() > 1);
        for options in affordable(expected.len()) {
            let case = format!("seed {seed}\n{options:?}");
            assert_eq!(listed(&maze, &options, None), expected, "{case}");
            assert_eq!(visited(&maze, &options), expected, "{case}");
            assert_eq!(iterated(&maze, &options).collect::<Vec<_>>(), expected, "{case}");
            let first = ratmaze::first(&maze, &options).unwrap().map(|path| path.to_string());
            assert_eq!(first.as_ref(), expected.first(), "{case}");
            let shortest = match ratmaze::shortest(&maze, &options) {
                Err(Error::Memory { .. }) if options.memory == Some(1) => continue,
                shortest => shortest.unwrap().map(|path| path.to_string()),
            };
            assert_eq!(shortest.as_ref().map(String::len), expected.iter().map(String::len).min(), "{case}");
            assert!(shortest.is_none_or(|path| expected.contains(&path)), "{case}");
        }
    }
    assert!(with_several_paths > 100, "only {with_several_paths} mazes had several paths");
}

#[test]
fn a_count_by_search_obeys_the_rules() {
    let configurations = configurations::dfs();
    for seed in 0..3000 {
        let (grid, filter) = small_case(seed);
        let (maze, expected) = (to_ruled_maze(&grid, &filter), UBig::from(grid.paths_under(&filter).len()));
        for options in configurations.iter().skip(seed as usize % 11).step_by(11) {
            assert_eq!(ratmaze::count(&maze, options).as_ref(), Ok(&expected), "seed {seed}\n{options:?}");
        }
    }
}

#[test]
fn a_skip_lands_on_the_path_of_that_rank() {
    for seed in 0..400 {
        let (grid, filter) = if seed % 3 == 0 { (small_grid(seed), no_rules()) } else { small_case(seed) };
        let (maze, expected) = (to_ruled_maze(&grid, &filter), grid.paths_under(&filter));
        let mut dice = Dice::new(seed);
        for options in affordable(expected.len()) {
            for skip in [dice.below(expected.len() + 2), expected.len()] {
                let rest = &expected[skip.min(expected.len())..];
                assert_eq!(after(&maze, &options, skip, None), rest, "seed {seed}, skip {skip}\n{options:?}");
            }
        }
    }
}

#[test]
fn a_skip_may_be_too_long_to_walk_or_in_a_maze_too_wide_to_count() {
    let (maze, options) = (open_maze(9, 9), Options::default());
    let last = ratmaze::count(&maze, &options).unwrap() - UBig::ONE;
    assert!(last > UBig::from(u32::MAX));
    let paths = after(&maze, &options, last.clone(), None);
    assert!(paths.len() == 1 && paths[0].starts_with("RRRRRRRRDL"), "{paths:?}");
    assert_eq!(after(&maze, &options, last + UBig::ONE, None), [""; 0]);
    assert_eq!(after(&maze, &options, UBig::ONE << 1000, None), [""; 0]);

    let wide = open_maze(40, 40);
    assert_eq!(after(&wide, &options, 20_000u32, Some(3)), listed(&wide, &options, Some(20_003))[20_000..]);
}

#[test]
fn a_listing_does_not_wander_among_paths_that_break_the_rules() {
    let cases = [
        (11, Filter { cover: true, ..no_rules() }),
        (100, Filter { via: vec![(50, 50), (3, 70)], ..no_rules() }),
        (100, Filter { via: vec![(20, 80), (60, 30)], max_length: Some(290), ..no_rules() }),
        (100, Filter { min_length: 9000, ..no_rules() }),
        (100, Filter { min_length: 5000, moves: "DLR".into(), ..no_rules() }),
    ];
    for (side, filter) in cases {
        let grid = Grid::open(side, side);
        let paths = listed(&to_ruled_maze(&grid, &filter), &Options::default(), Some(3));
        assert!(paths.len() == 3 && paths.is_sorted_by(|one, next| one < next), "{filter:?}");
        for path in paths {
            let trail = grid.trail(&path);
            assert!((filter.min_length..=filter.max_length.unwrap_or(usize::MAX)).contains(&path.len()));
            assert!(filter.via.iter().all(|place| trail.contains(place)));
            assert!(!filter.cover || trail.len() == side * side);
        }
    }
}

#[test]
fn a_shortest_path_by_way_of_a_cell_needs_no_count() {
    let grid = Grid { start: (50, 50), goals: vec![(50, 90)], ..Grid::open(100, 100) };
    let options = Options { memory: Some(1), ..Options::default() };
    let length = |maze: Maze| ratmaze::shortest(&maze, &options).unwrap().map(|path| path.len());
    assert_eq!(length(to_maze(&grid)), Some(40));
    // There and back along one row would cross itself, so one way goes round.
    assert_eq!(length(to_ruled_maze(&grid, &Filter { via: vec![(50, 10)], ..no_rules() })), Some(122));
}

#[test]
fn a_shortest_path_by_way_of_any_one_cell_agrees_with_the_oracle() {
    let options = Options { memory: Some(1), ..Options::default() };
    for seed in 0..400 {
        let grid = small_grid(seed);
        let mut paths = grid.paths();
        paths.sort_by_key(String::len);
        for via in (0..grid.height()).flat_map(|row| (0..grid.width()).map(move |col| (row, col))) {
            let expected = paths.iter().find(|path| grid.trail(path).contains(&via));
            let maze = to_ruled_maze(&grid, &Filter { via: vec![via], ..no_rules() });
            let found = ratmaze::shortest(&maze, &options).unwrap().map(|path| path.to_string());
            assert_eq!(found.as_ref().map(String::len), expected.map(String::len), "seed {seed}, via {via:?}");
            assert!(found.is_none_or(|path| paths.contains(&path) && grid.trail(&path).contains(&via)));
        }
    }
}
