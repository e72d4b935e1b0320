//! The questions that only the frontier engine answers. They always prune, and use no other engine.

use std::ops::ControlFlow;

use dashu_int::UBig;

use crate::frontier::{Plan, Question};
use crate::prune::prune;
use crate::{Error, Maze, Options, Path, why_no_path};

/// Each length that some path has, ascending, with the number of such paths.
///
/// ```
/// let lengths = ratmaze::lengths(&"111\n111".parse()?, &Default::default())?;
/// assert_eq!(lengths, [(3, 3u8.into()), (5, 1u8.into())]);
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn lengths(maze: &Maze, options: &Options) -> Result<Vec<(usize, UBig)>, Error> {
    let answer = ask(maze, options, Question::Lengths, |plan, maze| plan.lengths(maze, &options.monitor))?;
    Ok(match answer {
        Answer::NoPath => Vec::new(),
        Answer::EmptyPath => vec![(0, UBig::ONE)],
        Answer::Found(lengths) => lengths,
    })
}

/// A path with the most moves, the same on every run. If there is none, [`why_no_path`] gives the reason.
pub fn longest(maze: &Maze, options: &Options) -> Result<Option<Path>, Error> {
    Ok(match ask(maze, options, Question::Longest, |plan, maze| plan.longest(maze, &options.monitor))? {
        Answer::NoPath => None,
        Answer::EmptyPath => Some(Path::default()),
        Answer::Found(path) => Some(path),
    })
}

/// Gives `sink` `count` paths, until it breaks, or none if the maze has none. Each is drawn independently, and every
/// path is exactly as likely. One `seed` gives the same paths on any number of threads.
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
    let draw = |plan: &Plan, maze: &Maze| plan.sample(maze, count, seed, &options.monitor, &mut sink);
    if let Answer::EmptyPath = ask(maze, options, Question::Sample, draw)? {
        let _ = (0..count).try_for_each(|_| sink(Path::default()));
    }
    Ok(())
}

enum Answer<T> {
    NoPath,
    EmptyPath,
    Found(T),
}

fn ask<T: Send>(
    maze: &Maze,
    options: &Options,
    question: Question,
    answer: impl FnOnce(&Plan, &Maze) -> Result<T, Error> + Send,
) -> Result<Answer<T>, Error> {
    options.monitor.check()?;
    if why_no_path(maze).is_some() {
        return Ok(Answer::NoPath);
    } else if maze.is_goal(maze.start) {
        return Ok(Answer::EmptyPath);
    }
    let (maze, gates) = prune(maze);
    let plan = Plan::new(&maze, Some(&gates), question, options.memory_limit(), &options.tuning, &options.monitor)?;
    options.in_pool(|| answer(&plan, &maze)).map(Answer::Found)
}
