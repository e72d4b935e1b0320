//! The questions that no search answers. They always prune.

use std::ops::ControlFlow;

use dashu_int::UBig;

use crate::answer::count::{count_in, difference};
use crate::answer::{choose, shares};
use crate::control::memory::Memory;
use crate::engine::solver::{Question, Solver};
use crate::prune::{Prepared, Ready, prepare};
use crate::{Engine, Error, Maze, Options, Path};

/// Each length that some path has, ascending, with the number of such paths.
///
/// ```
/// let lengths = ratmaze::lengths(&"111\n111".parse()?, &Default::default())?;
/// assert_eq!(lengths, [(3, 3u8.into()), (5, 1u8.into())]);
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn lengths(maze: &Maze, options: &Options) -> Result<Vec<(usize, UBig)>, Error> {
    ask(maze, options, options.memory(), Question::Lengths, || vec![(0, UBig::ONE)], |_, solver| solver.lengths())
}

pub(crate) fn extreme(maze: &Maze, options: &Options, question: Question) -> Result<Option<Path>, Error> {
    ask(maze, options, options.memory(), question, || Some(Path::default()), |_, solver| solver.extreme())
}

/// Gives `sink` `count` paths, until it breaks, or none if the maze has none. Each is drawn independently, and every
/// path is exactly as likely. One `seed` gives the same paths, whatever the threads and the memory.
pub fn sample(
    maze: &Maze,
    options: &Options,
    count: u64,
    seed: u64,
    mut sink: impl FnMut(Path) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    if count == 0 {
        return Ok(());
    }
    // If most paths are long enough, the others can be drawn and passed over.
    let counting = Options {
        engine: Engine::Auto,
        checkpoints: None,
        monitor: options.monitor.quiet(),
        prune: true,
        ..options.clone()
    };
    if options.tuning().unfolds.is_none()
        && let Some(([all, short], memory)) = difference(maze, options.memory())?
        && let too_short = count_in(&short, &counting, memory)?
        && count_in(&all, &counting, memory)? > too_short << 1
    {
        let mut left = count;
        let mut keep_long = |path: Path| {
            if path.len() >= maze.demands.min_length {
                sink(path)?;
                left -= 1;
            }
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        return draw(&all, options, memory, u64::MAX, seed, &mut keep_long);
    }
    draw(maze, options, options.memory(), count, seed, &mut sink)
}

fn draw(
    maze: &Maze,
    options: &Options,
    memory: Memory,
    count: u64,
    seed: u64,
    sink: &mut (dyn FnMut(Path) -> ControlFlow<()> + Send),
) -> Result<(), Error> {
    let mut is_empty_path = false;
    ask(
        maze,
        options,
        memory,
        Question::Sample,
        || is_empty_path = true,
        |_, solver| solver.sample(count, seed, sink),
    )?;
    if is_empty_path {
        let _ = (0..count).try_for_each(|_| sink(Path::default()));
    }
    Ok(())
}

/// For each cell in reading order, the share of all paths that visit it, from 0 to 1. `None` if there is no path.
///
/// A share is exactly 0 if no path visits the cell, and exactly 1 if all do.
///
/// ```
/// let heat = ratmaze::heat(&"11\n11".parse()?, &Default::default())?;
/// assert_eq!(heat, Some(vec![1.0, 0.5, 0.5, 1.0]));
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn heat(maze: &Maze, options: &Options) -> Result<Option<Vec<f64>>, Error> {
    let only_start = || Some((0..maze.cells.len()).map(|cell| f64::from(cell == maze.start)).collect());
    let memory = options.memory();
    memory.with(maze.bytes() + (maze.cells.len() * size_of::<f64>()) as f64)?;
    ask(maze, options, memory, Question::Heat, only_start, shares::of_all_paths)
}

/// With no path the answer is the default one.
fn ask<T: Default + Send>(
    maze: &Maze,
    options: &Options,
    memory: Memory,
    question: Question,
    of_empty_path: impl FnOnce() -> T,
    answer: impl FnOnce(&Ready, &dyn Solver) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    options.monitor.check()?;
    match prepare(maze, true, memory)? {
        Prepared::NoPath(_) => Ok(T::default()),
        Prepared::EmptyPath => Ok(of_empty_path()),
        Prepared::Ready(ready) => options.in_pool(|| answer(&ready, &*choose::announced(&ready, question, options)?)),
    }
}
