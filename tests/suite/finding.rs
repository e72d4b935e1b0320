//! Listing and finding paths: against the oracle, at scale, and when told to stop.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ratmaze::{Cell, Error, Maze, Move, Options, Path, Span};

use crate::configurations;
use crate::grids::{Dice, open_maze, small_grid, to_maze};
use crate::oracle::Grid;

pub fn listed(maze: &Maze, options: &Options, limit: Option<u64>) -> Vec<String> {
    spanned(maze, options, &Span { limit, ..Span::default() })
}

pub fn spanned(maze: &Maze, options: &Options, span: &Span) -> Vec<String> {
    let mut paths = Vec::new();
    let outcome = ratmaze::list(maze, options, span, |lines| {
        assert_eq!(lines.last(), Some(&b'\n'));
        paths.extend(str::from_utf8(lines).unwrap().lines().map(str::to_owned));
        Continue(())
    });
    assert_eq!(outcome, Ok(()));
    paths
}

pub fn visited(maze: &Maze, options: &Options) -> Vec<String> {
    let paths = Mutex::new(Vec::new());
    let outcome = ratmaze::visit(maze, options, |path| {
        paths.lock().unwrap().push(path.to_owned());
        Continue(())
    });
    assert_eq!(outcome, Ok(()));
    let mut paths = paths.into_inner().unwrap();
    paths.sort();
    paths
}

pub fn iterated(maze: &Maze, options: &Options) -> impl Iterator<Item = String> {
    ratmaze::paths(maze, options).map(|path| path.unwrap().to_string())
}

fn hold_to_oracle(grid: &Grid, limit: usize) -> usize {
    let (maze, expected) = (to_maze(grid), grid.paths());
    let head = &expected[..limit.min(expected.len())];
    for options in configurations::listing() {
        assert_eq!(listed(&maze, &options, None), expected, "{grid:?}\n{options:?}");
        assert_eq!(listed(&maze, &options, Some(limit as u64)), head, "{grid:?}\n{options:?}");
        assert_eq!(visited(&maze, &options), expected, "{grid:?}\n{options:?}");
        assert_eq!(iterated(&maze, &options).collect::<Vec<_>>(), expected, "{grid:?}\n{options:?}");
    }
    expected.len()
}

#[test]
fn every_listing_agrees_with_the_oracle() {
    let with_several_paths = (0..250).filter(|&seed| hold_to_oracle(&small_grid(seed), seed as usize % 9) > 1).count();
    assert!(with_several_paths > 80, "only {with_several_paths} mazes had several paths");
    assert_eq!(hold_to_oracle(&Grid::open(5, 5), 5000), 8512);
}

#[test]
fn prefixes_and_endings_of_any_length_are_copied_whole() {
    for width in (28..40).chain(250..264) {
        // A room at each end of a corridor.
        let mut grid = Grid::open(2, width);
        grid.open[1][3..width - 3].fill(false);
        assert_eq!(hold_to_oracle(&grid, 3), 16);
    }
}

#[test]
fn first_and_shortest_agree_with_the_oracle() {
    for seed in 0..3000 {
        let grid = small_grid(seed);
        let (maze, expected) = (to_maze(&grid), grid.paths());
        let options = Options { prune: seed % 2 == 0, ..Options::default() };
        let first = ratmaze::first(&maze, &options).unwrap().map(|path| path.to_string());
        assert_eq!(first.as_ref(), expected.first(), "{grid:?}");
        let shortest = ratmaze::shortest(&maze, &options).unwrap();
        assert_eq!(shortest.as_ref().map(Path::len), expected.iter().map(String::len).min(), "{grid:?}");
        if let Some(path) = shortest {
            assert!(expected.contains(&path.to_string()), "{grid:?}");
            assert!(path.cells(maze.start()).last().is_some_and(|end| grid.goals.contains(&(end.row, end.col))));
        }
    }
}

fn distance_by_breadth_first_search(grid: &Grid) -> Option<usize> {
    let mut distances = HashMap::from([(grid.start, 0)]);
    let mut queue = VecDeque::from_iter(grid.open[grid.start.0][grid.start.1].then_some(grid.start));
    while let Some(here) = queue.pop_front() {
        let distance = distances[&here];
        if grid.goals.contains(&here) {
            return Some(distance);
        }
        for next in "DLRU".chars().filter_map(|letter| grid.step(here, letter)) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance + 1
            });
        }
    }
    None
}

#[test]
fn mazes_past_the_oracle_agree_across_boards_and_with_breadth_first_search() {
    for seed in 0..150 {
        let grid = Dice::new(seed).grid(30, 32, 10 + seed as usize % 25, 5);
        let maze = to_maze(&grid);
        let shortest = ratmaze::shortest(&maze, &Options::default()).unwrap();
        assert_eq!(shortest.map(|path| path.len()), distance_by_breadth_first_search(&grid), "seed {seed}");
        let expected: Vec<_> = iterated(&maze, &Options::default()).take(100).collect();
        for options in configurations::listing().iter().filter(|options| options.prune) {
            assert_eq!(listed(&maze, options, Some(100)), expected, "seed {seed}\n{options:?}");
        }
    }
}

#[test]
fn a_huge_dead_end_or_a_sealed_goal_does_not_stall_the_search() {
    // The first move leads into a room of a million cells with no other door.
    let mut maze = Maze::from_fn(1000, 1000, |cell| cell.row != 1 || cell.col == 0).unwrap();
    maze.set_goals([Cell::new(0, 999)]).unwrap();
    let options = Options::default();
    assert_eq!(listed(&maze, &options, None), ["R".repeat(999)]);
    assert_eq!(ratmaze::first(&maze, &options).unwrap().unwrap().moves(), [Move::Right; 999]);
    maze.add_wall(Cell::new(0, 999), Move::Left).unwrap();
    assert_eq!(listed(&maze, &options, None), [""; 0]);
    assert_eq!((ratmaze::first(&maze, &options), ratmaze::shortest(&maze, &options)), (Ok(None), Ok(None)));
}

#[test]
fn an_endless_listing_ends_when_its_consumer_breaks() {
    let (maze, options) = (open_maze(40, 40), Options { threads: 3.try_into().ok(), ..Options::default() });
    let calls = AtomicUsize::new(0);
    let break_from_fifth = || if calls.fetch_add(1, Relaxed) < 4 { Continue(()) } else { Break(()) };
    assert_eq!(ratmaze::list(&maze, &options, &Span::default(), |_| break_from_fifth()), Ok(()));
    assert_eq!(calls.swap(0, Relaxed), 5);
    assert_eq!(ratmaze::visit(&maze, &options, |_| break_from_fifth()), Ok(()));
    assert!((5..=7).contains(&calls.into_inner()));
}

#[test]
fn every_search_can_be_cancelled() {
    let maze = open_maze(20, 20);
    let cancel = |options: &Options| {
        options.monitor.cancel();
        Continue(())
    };
    let [listing, visiting, iterating] = std::array::from_fn(|_| Options::default());
    assert_eq!(ratmaze::list(&maze, &listing, &Span::default(), |_| cancel(&listing)), Err(Error::Cancelled));
    assert_eq!(ratmaze::visit(&maze, &visiting, |_| cancel(&visiting)), Err(Error::Cancelled));
    let mut paths = ratmaze::paths(&maze, &iterating);
    assert!(matches!(paths.next(), Some(Ok(_))));
    iterating.monitor.cancel();
    assert_eq!((paths.next(), paths.next()), (Some(Err(Error::Cancelled)), None));
    assert_eq!(ratmaze::first(&maze, &iterating), Err(Error::Cancelled));
    assert_eq!(ratmaze::shortest(&maze, &iterating), Err(Error::Cancelled));
}

#[test]
fn a_panic_in_the_sink_reaches_the_caller_and_leaves_no_worker_waiting() {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let options = Options { threads: 3.try_into().ok(), ..Options::default() };
        // By the later calls the other workers have filled the backlog, and wait.
        for fatal_call in [0, 1, 30] {
            let mut calls = 0..;
            let sink =
                |_: &[u8]| if calls.next() == Some(fatal_call) { panic!("the sink fails") } else { Continue(()) };
            let list =
                std::panic::AssertUnwindSafe(|| ratmaze::list(&open_maze(9, 9), &options, &Span::default(), sink));
            sender.send(std::panic::catch_unwind(list)).unwrap();
        }
    });
    for _ in 0..3 {
        let outcome = receiver.recv_timeout(std::time::Duration::from_secs(600)).expect("a worker waits for ever");
        assert_eq!(outcome.unwrap_err().downcast_ref::<&str>(), Some(&"the sink fails"));
    }
}
