//! Counts of the frontier engine that are stopped and resumed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ratmaze::{Checkpoints, Engine, Error, Maze, Moves, Options, Rules, Tuning, UBig};

use crate::grids::{Dice, open_maze, small_case, symmetric_grid, to_maze, to_ruled_maze};
use crate::stepped_cases::Case;
use crate::steps::{with_moves, with_rules};

fn fresh_directory(name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("frontier-{name}"));
    let _ = fs::remove_dir_all(&directory);
    directory
}

/// Saves after every step, under a plan, threads and residues that are drawn anew.
fn restless(directory: &Path, dice: &mut Dice) -> Options {
    let residue_bits = [None, None, Some(16), Some(32), Some(64)][dice.below(5)];
    let frontier_seed = dice.below(4).min(1) as u64 * dice.below(1 << 30) as u64;
    let sparse = [None, Some(true)][dice.below(2)];
    Options {
        engine: Engine::Frontier,
        threads: (1 + dice.below(3)).try_into().ok(),
        memory: Some(1 << 30),
        checkpoints: Some(Checkpoints { every: Duration::ZERO, ..Checkpoints::new(directory) }),
        tuning: Tuning { frontier_seed, residue_bits, sparse, unfolds: Some(false), ..Tuning::default() },
        ..Options::default()
    }
}

/// Counts as far as the first save. `None` if that comes before the end.
fn count_a_little(maze: &Maze, options: &Options) -> Option<UBig> {
    let tuning = Tuning { cancels_at_save: true, ..options.tuning.clone() };
    match ratmaze::count(maze, &Options { tuning, ..options.clone() }) {
        Err(Error::Cancelled) => None,
        count => Some(count.unwrap()),
    }
}

/// The count, and the stops on the way.
fn count_in_steps(maze: &Maze, directory: &Path, seed: u64) -> (UBig, usize) {
    let mut dice = Dice::new(seed);
    let finish = |stops| Some((count_a_little(maze, &restless(directory, &mut dice))?, stops));
    (0..5000).find_map(finish).expect("each run gets further")
}

#[test]
fn a_count_resumes_from_every_step_under_any_plan() {
    let mut stops = 0;
    for seed in 0..60 {
        let (grid, filter) = small_case(seed);
        let (maze, paths) = match seed % 2 {
            0 => (to_ruled_maze(&grid, &filter), grid.paths_under(&filter).len()),
            _ => (to_maze(&grid), grid.paths().len()),
        };
        let (count, steps) = count_in_steps(&maze, &fresh_directory("steps"), seed);
        assert_eq!(count, paths.into(), "{seed}");
        stops += steps;
    }
    assert!(stops > 200, "{stops}");
}

#[test]
fn a_count_whose_pieces_share_tables_resumes_from_every_step() {
    for seed in 0..40 {
        let grid = symmetric_grid(seed);
        assert_eq!(count_in_steps(&to_maze(&grid), &fresh_directory("twins"), seed).0, grid.count().into(), "{seed}");
    }
}

#[test]
fn a_count_with_other_steps_resumes_from_every_step() {
    let mut stops = 0;
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let case = Case::choose(seed, |bound| dice.below(bound));
        if !case.only_shortest {
            let (count, steps) = count_in_steps(&case.maze(), &fresh_directory("sparse"), seed);
            assert_eq!(count, case.routes.len().into(), "{seed}");
            stops += steps;
        }
    }
    assert!(stops > 100, "{stops}");
}

#[test]
fn wider_mazes_resume_too() {
    for seed in 0..3 {
        let mut maze = to_maze(&Dice::new(seed).grid(8, 9, 3, 3));
        maze.set_rules(&Rules { max_length: (seed == 2).then_some(40), ..Rules::default() }).unwrap();
        let (count, stops) = count_in_steps(&maze, &fresh_directory("wider"), seed);
        assert_eq!(Ok(count), ratmaze::count(&maze, &Options::default()), "{seed}");
        assert!(stops > 10, "{seed}");
    }
}

#[test]
fn every_damaged_byte_is_refused_and_left_alone() {
    let (maze, directory) = (open_maze(3, 4), fresh_directory("damaged"));
    let options = || restless(&directory, &mut Dice::new(0));
    assert_eq!(count_a_little(&maze, &options()), None);
    let file = directory.join("count-frontier.checkpoint");
    let saved = fs::read(&file).unwrap();
    let is_refused = |maze: &Maze| matches!(ratmaze::count(maze, &options()), Err(Error::Checkpoint { file: named, .. }) if named == file);
    assert!(is_refused(&open_maze(4, 3)));
    for index in 0..saved.len() {
        let mut damaged = saved.clone();
        if index % 8 == 3 {
            damaged.truncate(index)
        } else {
            damaged[index] ^= 1 << (index % 7)
        }
        fs::write(&file, &damaged).unwrap();
        assert!(is_refused(&maze), "{index}");
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
}

/// The files in `tests/stored` must open in every later release. This one is of format 2.
#[test]
fn a_stored_checkpoint_with_twins_resumes() {
    // The one table that stands for both halves has had its weights doubled.
    assert_eq!(
        resume_stored("twins", &open_maze(12, 12)),
        Ok((4 * 182_413_291_514_248_049_241_470_885_236u128).into())
    );
}

fn resume_stored(name: &str, maze: &Maze) -> Result<UBig, Error> {
    let directory = fresh_directory(&format!("stored-{name}"));
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/frontier-{name}.checkpoint"));
    fs::create_dir_all(&directory).unwrap();
    fs::copy(stored, directory.join("count-frontier.checkpoint")).unwrap();
    let checkpoints = Some(Checkpoints::new(&directory));
    ratmaze::count(maze, &Options { checkpoints, ..restless(&directory, &mut Dice::new(0)) })
}

/// These are of format 3.
#[test]
fn stored_sparse_tables_resume() {
    for (name, max_length) in [("sparse", None), ("sparse-lengths", Some(9))] {
        let maze = with_rules(with_moves(open_maze(5, 5), Moves::King), Rules { max_length, ..Rules::default() });
        let paths = ratmaze::count(&maze, &Options::default()).unwrap();
        // One table in each has had its weights doubled.
        assert_eq!(resume_stored(name, &maze), Ok(paths * 2u8), "{name}");
    }
}

/// These are of format 1.
#[test]
fn stored_checkpoints_resume() {
    for (name, max_length, paths) in
        [("whole", None, 1_262_816u32), ("residue", None, 1_262_816), ("lengths", Some(14), 5_356)]
    {
        let mut maze = open_maze(6, 6);
        maze.set_rules(&Rules { max_length, ..Rules::default() }).unwrap();
        // One table in each has had its weights doubled, so a count that began anew would not give this.
        assert_eq!(resume_stored(name, &maze), Ok((2 * paths).into()), "{name}");
    }
}
