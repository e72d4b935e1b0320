//! Memory, size, depth, progress and cancellation.

use std::thread;

use ratmaze::{Cell, Engine, Error, Maze, Options, UBig};

use crate::configurations::with_engine;
use crate::grids::open_maze;

#[test]
fn a_count_past_the_memory_limit_is_refused_as_forecast() {
    let (maze, options) = (open_maze(30, 30), Options { memory: Some(1 << 20), ..Options::default() });
    let forecast = ratmaze::info(&maze, &options).unwrap().forecast.unwrap();
    assert!(forecast.bytes > 1e9, "{forecast:?}");
    let refusal = ratmaze::count(&maze, &options);
    assert!(matches!(refusal, Err(Error::Memory { need, limit: 0x10_0000, .. }) if need > 1e9), "{refusal:?}");
}

#[test]
fn a_wide_mesh_is_refused_without_a_plan() {
    let pillars = Maze::from_fn(601, 601, |cell| cell.row % 2 == 0 || cell.col % 2 == 0).unwrap();
    let refusal = ratmaze::count(&pillars, &Options::default());
    assert!(matches!(refusal, Err(Error::Memory { need, lower_bound: true, .. }) if need > 1e14), "{refusal:?}");
}

#[test]
fn the_memory_of_planning_counts_too() {
    let refusal = ratmaze::count(&open_maze(2, 50_000), &Options { memory: Some(1 << 20), ..Options::default() });
    assert!(matches!(refusal, Err(Error::Memory { .. })), "{refusal:?}");
}

#[test]
fn open_ground_out_of_reach_is_no_reason_to_refuse() {
    let mut maze = open_maze(300, 300);
    maze.set_goals([Cell::new(0, 1), Cell::new(1, 0)]).unwrap();
    assert_eq!(ratmaze::count(&maze, &Options { prune: false, ..with_engine(Engine::Frontier) }), Ok(UBig::from(2u8)));
}

#[test]
fn dfs_shrinks_its_cache_to_the_memory_limit() {
    let options = Options { memory: Some(0), ..with_engine(Engine::Dfs) };
    assert_eq!(ratmaze::count(&open_maze(5, 5), &options), Ok(UBig::from(8512u16)));
}

#[test]
fn impossible_sizes_are_errors() {
    assert!(matches!(Maze::from_fn(0, 5, |_| true), Err(Error::Input { .. })));
    assert_eq!(Maze::from_fn(usize::MAX, 2, |_| true), Err(Error::TooLarge { height: usize::MAX, width: 2 }));
}

#[test]
fn a_long_corridor_does_not_overflow_the_stack() {
    for engine in [Engine::Dfs, Engine::Frontier] {
        for (maze, prune) in [(open_maze(1, 300_000), true), (open_maze(300_000, 1), false)] {
            assert_eq!(ratmaze::count(&maze, &Options { prune, ..with_engine(engine) }), Ok(UBig::ONE));
        }
    }
}

#[test]
fn progress_ends_at_the_whole() {
    for (engine, side) in [(Engine::Dfs, 6), (Engine::Frontier, 12)] {
        let options = with_engine(engine);
        ratmaze::count(&open_maze(side, side), &options).unwrap();
        assert!(options.monitor.progress() > 0.99, "{engine}: {}", options.monitor.progress());
    }
}

#[test]
fn an_endless_search_can_be_cancelled() {
    // Its own pool, so that it cannot starve the other tests.
    let options = Options { threads: 1.try_into().ok(), memory: Some(0), ..with_engine(Engine::Dfs) };
    // The first branch, down from the start, is at a goal at once; the rest would take for ever.
    let mut maze = open_maze(20, 20);
    maze.set_goals([Cell::new(1, 0), Cell::new(19, 19)]).unwrap();
    thread::scope(|scope| {
        let search = scope.spawn(|| ratmaze::count(&maze, &options));
        while options.monitor.progress() == 0.0 && !search.is_finished() {
            thread::yield_now();
        }
        options.monitor.cancel();
        assert_eq!(search.join().unwrap(), Err(Error::Cancelled));
    });
}

#[test]
fn dfs_counts_a_long_strip_whose_paths_leave_pockets_behind() {
    let strip = open_maze(3, 40);
    let expected = ratmaze::count(&strip, &with_engine(Engine::Frontier)).unwrap();
    assert_eq!(ratmaze::count(&strip, &with_engine(Engine::Dfs)), Ok(expected));
}
