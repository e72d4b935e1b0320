//! Memory, size, depth, progress and cancellation.

use std::ops::ControlFlow::{Break, Continue};
use std::thread;
use std::time::Duration;

use ratmaze::{Cell, Checkpoints, Effort, Engine, Error, Maze, MazeKind, Options, Rules, Span, Tuning, UBig};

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
fn every_question_refuses_a_maze_that_it_has_no_room_to_prune_or_search() {
    let (mut maze, options) = (open_maze(1500, 1500), Options { memory: Some(25_000_000), ..Options::default() });
    for via in [vec![], vec![Cell::new(700, 3), Cell::new(3, 700)]] {
        maze.set_rules(&Rules { via, ..Rules::default() }).unwrap();
        let errors = [
            ratmaze::count(&maze, &options).err(),
            ratmaze::count_shard(&maze, &options, 1, 2).err(),
            ratmaze::info(&maze, &options).err(),
            ratmaze::first(&maze, &options).err(),
            ratmaze::paths(&maze, &options).next().unwrap().err(),
            ratmaze::list(&maze, &options, &Span::default(), |_| Break(())).err(),
            ratmaze::visit(&maze, &options, |_| Break(())).err(),
            ratmaze::heat(&maze, &options).err(),
            ratmaze::estimate(&maze, &options, Effort::Samples(1), 0).err(),
        ];
        assert!(errors.iter().all(|it| matches!(it, Some(Error::Memory { limit: 25_000_000, .. }))), "{errors:?}");
    }
    assert!(matches!(ratmaze::shortest(&maze, &options), Err(Error::Memory { .. })));
}

#[test]
fn a_count_whose_numbers_outgrow_their_forecast_begins_again_by_residues() {
    let (maze, directory) = (open_maze(14, 40), tempfile::tempdir().unwrap());
    let tuning = Tuning { whole_table_bytes: Some(8_000_000), ..Tuning::default() };
    let options = Options { tuning, ..Options::default() };
    assert_eq!(ratmaze::info(&maze, &options).unwrap().forecast.unwrap().residue_bits, None);
    assert_eq!(ratmaze::count(&maze, &options), ratmaze::count(&maze, &Options::default()));
    assert!(options.monitor.progress() > 0.99);

    // Only residues leave a prime in a checkpoint, so this shows that the whole numbers were given up.
    let checkpoints = Checkpoints { every: Duration::ZERO, ..Checkpoints::new(directory.path()) };
    let tuning = Tuning { whole_table_bytes: Some(0), cancels_at_save: true, ..Tuning::default() };
    let stopping = Options { checkpoints: Some(checkpoints), tuning, ..Options::default() };
    assert_eq!(ratmaze::count(&maze, &stopping), Err(Error::Cancelled));
    let saved = std::fs::read(directory.path().join("count-frontier.checkpoint")).unwrap();
    assert!(saved.windows(8).any(|bytes| bytes == (u64::MAX - 58).to_le_bytes()));
}

#[test]
fn no_answer_depends_on_the_memory_or_the_threads() {
    let mut maze = open_maze(9, 9);
    for max_length in [18, 24, 28, 34] {
        maze.set_rules(&Rules { max_length: Some(max_length), ..Rules::default() }).unwrap();
        let answers = [(20e6, 1), (30e6, 3), (60e6, 2), (4e9, 1), (4e9, 4)].map(|(bytes, threads)| {
            let options =
                Options { memory: Some(bytes as u64), threads: threads.try_into().ok(), ..Options::default() };
            let mut drawn = None;
            ratmaze::sample(&maze, &options, 1, 1, |path| {
                drawn = Some(path);
                Continue(())
            })?;
            Ok((drawn, ratmaze::longest(&maze, &options)?, ratmaze::heat(&maze, &options)?))
        });
        let is_refused = |answer: &Result<_, Error>| matches!(answer, Err(Error::Memory { .. }));
        assert!(answers[4].is_ok() && answers.iter().all(|it| is_refused(it) || *it == answers[4]), "{max_length}");
    }
}

#[test]
fn a_count_under_a_least_length_is_refused_before_either_half_begins() {
    let (mut maze, options) = (open_maze(100, 100), Options::default());
    maze.set_rules(&Rules { min_length: 204, ..Rules::default() }).unwrap();
    assert!(matches!(ratmaze::count(&maze, &options), Err(Error::Memory { .. })));
    assert_eq!(options.monitor.progress(), 0.0);
}

#[test]
fn a_plan_that_is_cut_short_says_so() {
    let forecast = |maze, planning_seconds| {
        let options = Options { tuning: Tuning { planning_seconds, ..Tuning::default() }, ..Options::default() };
        ratmaze::info(maze, &options).unwrap().forecast.unwrap()
    };
    let maze = ratmaze::generate(MazeKind::Looped { openings: Some(900) }, 199, 199, 1).unwrap();
    let (hurried, full) = (forecast(&maze, Some(0.0)), forecast(&maze, None));
    assert!(hurried.provisional && !full.provisional, "{hurried:?} {full:?}");
}

#[test]
fn a_walled_maze_whose_residues_would_take_years_is_refused() {
    let maze = ratmaze::generate(MazeKind::Scatter { wall_percent: 38.0, connected: true }, 1000, 1000, 0).unwrap();
    let options = Options { memory: Some(20 << 30), threads: 2.try_into().ok(), ..Options::default() };
    assert!(matches!(ratmaze::count(&maze, &options), Err(Error::Memory { lower_bound: true, .. })));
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
fn progress_ends_at_the_whole_and_not_before() {
    let mut long_paths = open_maze(9, 9);
    long_paths.set_rules(&Rules { min_length: 40, ..Rules::default() }).unwrap();
    for (engine, maze) in
        [(Engine::Dfs, open_maze(6, 6)), (Engine::Frontier, open_maze(12, 12)), (Engine::Frontier, long_paths)]
    {
        let options = with_engine(engine);
        ratmaze::count(&maze, &options).unwrap();
        assert!((options.monitor.progress() - 1.0).abs() < 0.01, "{engine}: {}", options.monitor.progress());
        assert_eq!(options.monitor.forecast_seconds().is_some(), engine == Engine::Frontier);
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
