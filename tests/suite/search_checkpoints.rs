//! A count by search that is cancelled and resumed, against the oracle.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ratmaze::{Checkpoints, Engine, Error, Monitor, Options, UBig};
use xxhash_rust::xxh3::xxh3_128;

use crate::configurations::{self, with_engine};
use crate::grids::{Dice, open_maze, to_maze, to_ruled_maze};
use crate::oracle::{Filter, Grid};

const FILE: &str = "count-dfs.checkpoint";
const STORED: &[u8] = include_bytes!("../stored/open-5x5-dfs.checkpoint");
/// Where the body of a checkpoint begins.
const BODY: usize = 48;

fn empty_directory(name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("search-{name}"));
    let _ = fs::remove_dir_all(&directory);
    fs::create_dir_all(&directory).unwrap();
    directory
}

fn saving(options: &Options, directory: &Path, every: Duration) -> Options {
    let checkpoints = Some(Checkpoints { directory: directory.to_owned(), every });
    Options { checkpoints, monitor: Monitor::default(), ..options.clone() }
}

/// Cancels `call` once its progress has passed `share`.
fn cancelled_past<T>(share: f64, options: &Options, call: impl FnOnce(&Options) -> T) -> T {
    let is_over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while options.monitor.progress() <= share && !is_over.load(Relaxed) {
                std::thread::yield_now();
            }
            options.monitor.cancel();
        });
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| call(options)));
        is_over.store(true, Relaxed);
        result.unwrap()
    })
}

/// Cancels at seeded shares of the work, and resumes under other options each time. Adds to the `cancels`.
fn interrupted<T>(
    dice: &mut Dice,
    directory: &Path,
    cancels: &mut usize,
    call: impl Fn(&Options) -> Result<T, Error>,
) -> T {
    let machines = configurations::dfs();
    let mut share = 0.0;
    loop {
        let options = saving(&machines[dice.below(machines.len())], directory, Duration::ZERO);
        match cancelled_past(share, &options, &call) {
            Err(Error::Cancelled) => *cancels += 1,
            result => return result.unwrap(),
        }
        share += dice.below(40) as f64 / 100.0;
    }
}

#[test]
fn a_cancelled_search_resumes_under_any_options() {
    let mut cancels = 0;
    for seed in 0..16 {
        let (mut dice, directory) = (Dice::new(seed), empty_directory("cancelled"));
        let grid = Grid { start: (0, 0), goals: vec![(4, 4)], ..dice.grid(5, 5, 0, 3) };
        let (min_length, max_length) = (dice.below(14), Some(18 + dice.below(8)));
        let filter =
            Filter { min_length, max_length, cover: false, via: vec![(2, dice.below(5))], moves: "DLRU".into() };
        let (maze, expected) = match seed % 2 {
            0 => (to_maze(&grid), grid.count()),
            _ => (to_ruled_maze(&grid, &filter), grid.paths_under(&filter).len() as u64),
        };
        let count = interrupted(&mut dice, &directory, &mut cancels, |options| ratmaze::count(&maze, options));
        assert_eq!(count, expected.into(), "seed {seed}");
    }
    assert!(cancels >= 8, "{cancels}");
}

#[test]
fn shards_resume_in_one_directory() {
    let (maze, mut dice, directory) = (open_maze(5, 5), Dice::new(1), empty_directory("shards"));
    let mut shard =
        |index| interrupted(&mut dice, &directory, &mut 0, |options| ratmaze::count_shard(&maze, options, index, 3));
    assert_eq!(ratmaze::merge(&[1, 2, 3].map(|index| ("", shard(index)))), Ok(8512u32.into()));
}

#[test]
fn the_cache_outlives_the_pauses() {
    // Far too many paths to visit.
    let (maze, directory) = (open_maze(3, 40), empty_directory("cache"));
    let options = saving(&with_engine(Engine::Dfs), &directory, Duration::ZERO);
    assert_eq!(ratmaze::count(&maze, &options), ratmaze::count(&maze, &with_engine(Engine::Frontier)));
}

/// The count of the open 5 x 5 from a file with these bytes.
fn resumed(name: &str, bytes: &[u8]) -> Result<UBig, Error> {
    let directory = empty_directory(name);
    fs::write(directory.join(FILE), bytes).unwrap();
    ratmaze::count(&open_maze(5, 5), &saving(&with_engine(Engine::Dfs), &directory, Duration::MAX))
}

#[test]
fn a_checkpoint_of_format_1_still_resumes() {
    assert_eq!(STORED[BODY - 8], 1, "it holds progress, and not the count");
    assert_eq!(resumed("stored", STORED), Ok(8512u32.into()));
}

#[test]
fn the_body_means_what_the_format_says() {
    let file = |remainders: &[&[u8]]| {
        let number = |number: usize| (number as u64).to_le_bytes();
        let mut bytes = [&STORED[..BODY], &number(1), &[7], &number(0), &number(remainders.len())].concat();
        remainders.iter().for_each(|cells| bytes.extend([&number(cells.len()), *cells].concat()));
        bytes.extend(xxh3_128(&bytes).to_le_bytes());
        bytes
    };
    let paths = Grid::open(5, 5).paths();
    let left = paths.iter().filter(|path| ["D", "RRD", "RRR"].iter().any(|prefix| path.starts_with(prefix))).count();
    assert_eq!(resumed("body", &file(&[&[0x21, 0x20, 0x05]])), Ok((7 + left).into()));
    // Off the maze, back on itself, and through the goal.
    let astray: [&[u8]; 3] = [&[0x30, 0x0f], &[0x20, 0x10, 0x0f], &[0, 0, 0, 0, 0x20, 0x20, 0x20, 0x20, 0x0f]];
    assert_eq!(resumed("body", &file(&astray)), Ok(7u8.into()));
    assert!(matches!(resumed("body", &file(&[&[]])), Err(Error::Checkpoint { .. })));
}
