//! The questions about all paths at once, besides their count.

use std::ops::ControlFlow;

use dashu_int::UBig;

use super::choose::Answerable;
use super::count::{count_in, difference};
use super::pose::pose;
use super::shares;
use super::solve::solve;
use crate::control::memory::Memory;
use crate::engine::solver::Question;
use crate::graph::Graph;
use crate::problem::{Problem, with_graph};
use crate::{Engine, Error, Maze, Options, Path};

type Sink<'a> = &'a mut (dyn FnMut(Path) -> ControlFlow<()> + Send);

/// Each length that some path has, ascending, with the number of such paths.
///
/// ```
/// let lengths = ratmaze::lengths(&"111\n111".parse()?, &Default::default())?;
/// assert_eq!(lengths, [(3, 3u8.into()), (5, 1u8.into())]);
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn lengths(maze: &Maze, options: &Options) -> Result<Vec<(usize, UBig)>, Error> {
    let (problem, memory) = pose(maze, options)?;
    with_graph!(problem, graph => {
        solve(graph, options, memory, Question::Lengths, || vec![(0, UBig::ONE)], |_, solver| solver.lengths())
    })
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
    sample_dyn(maze, options, count, seed, &mut sink)
}

/// Not generic, so that a caller's crate does not compile the engines again.
fn sample_dyn(maze: &Maze, options: &Options, count: u64, seed: u64, sink: Sink) -> Result<(), Error> {
    if count == 0 {
        return Ok(());
    }
    let (problem, memory) = pose(maze, options)?;
    // If most paths are long enough, the others can be drawn and passed over.
    let counting = Options {
        engine: Engine::Auto,
        checkpoints: None,
        monitor: options.monitor.quiet(),
        prune: true,
        ..options.clone()
    };
    if options.tuning().unfolds.is_none()
        && let Problem::Grid(grid) = &problem
        && let Some(([all, short], memory)) = difference(grid, memory)?
        && let too_short = count_in(&short, &counting, memory)?
        && count_in(&all, &counting, memory)? > too_short << 1
    {
        let mut left = count;
        let mut keep_long = |path: Path| {
            if path.len() >= grid.demands.min_length {
                sink(path)?;
                left -= 1;
            }
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        return draw(&all, options, memory, u64::MAX, seed, &mut keep_long);
    }
    with_graph!(problem, graph => draw(graph, options, memory, count, seed, sink))
}

fn draw(
    maze: &impl Answerable,
    options: &Options,
    memory: Memory,
    count: u64,
    seed: u64,
    sink: Sink,
) -> Result<(), Error> {
    let mut is_empty_path = false;
    solve(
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
    let ((problem, memory), grid) = (pose(maze, options)?, &maze.grid);
    let only_start = || Some((0..grid.area()).map(|cell| f64::from(cell == grid.start)).collect());
    memory.with(grid.bytes() + (grid.area() * size_of::<f64>()) as f64)?;
    with_graph!(problem, graph => solve(graph, options, memory, Question::Heat, only_start, shares::of_all_paths))
}
