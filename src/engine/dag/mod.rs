//! Unfolds a maze into an acyclic graph of states, whose walks from start to end are the paths that obey the rules.
//!
//! `lines` makes the graph for a subset of the moves, and `measured` adds lengths to it. `levels` makes the graph
//! for a length limit, from `keys` and `bounds`. `answers` puts the questions to any `graph`.

mod answers;
mod bounds;
mod graph;
mod keys;
mod levels;
mod lines;
mod measured;

use crate::engine::solver::{Question, Solver};
use crate::{Error, Maze, Options};
use answers::{Answers, Spent, Task};
use graph::{Graph, Progress};
use levels::Levels;
use lines::Lines;
use measured::Measured;

/// The share of the progress that making the levels stands for, once no other engine can take over.
const LEVELS_SHARE: f64 = 0.8;

/// A solver for a narrowed maze that forbids a move or has a greatest length.
///
/// With all four moves it is `None` if the graph, or the answer from it, would take more than the memory or than
/// `effort`, which is counted work in about nanoseconds. With infinite effort it is never `None`, and the answers
/// are refused instead.
pub(crate) fn unfold<'a>(
    maze: &'a Maze,
    question: Question,
    effort: f64,
    options: &'a Options,
) -> Result<Option<Box<dyn Solver + 'a>>, Error> {
    let progress = Progress { monitor: &options.monitor, share: 1.0 };
    let task = Task { maze, question, memory: options.memory_limit(), progress };
    if let Some(lines) = Lines::new(maze) {
        return by_lines(task, lines).map(Some);
    }
    let share = if effort >= f64::MAX { LEVELS_SHARE } else { 0.0 };
    let (levels, spent) = Levels::new(Task { progress: progress.part(share), ..task }, effort)?;
    let answers = match levels {
        Some(levels) => Answers::new(Task { progress: progress.part(1.0 - share), ..task }, levels, spent),
        None => Answers::refusing(task, spent),
    };
    let is_within = answers.fits() && answers.forecast().seconds * 1e9 - spent.nanoseconds <= effort;
    Ok((is_within || effort.is_infinite()).then(|| Box::new(answers) as _))
}

/// Lengths multiply the states, so they are told apart only if the answer depends on them.
fn by_lines<'a>(task: Task<'a>, lines: Lines<'a>) -> Result<Box<dyn Solver + 'a>, Error> {
    let (demands, quietly) = (task.maze.demands, task.progress.part(0.0));
    let may_matter = task.question == Question::Lengths || demands.has_min_length() || demands.has_max_length();
    let Some(start) = lines.start().filter(|_| may_matter) else {
        return Ok(Box::new(Answers::new(task, lines, Spent::default())));
    };
    let bytes = lines.states_before(lines.layers()) as f64 * measured::BYTES_PER_STATE as f64;
    let spent = Spent { bytes, ..Spent::default() };
    if bytes > task.memory as f64 {
        return Ok(Box::new(Answers::<Lines>::refusing(task, spent)));
    }
    let left = measured::moves_left(&lines, quietly)?;
    let lengths = left[lines.id(start)];
    let is_allowed = |length: u32| demands.lengths().contains(&(length as usize));
    let matters = match task.question {
        Question::Lengths => true,
        Question::Shortest => !is_allowed(lengths.least),
        Question::Longest => !is_allowed(lengths.most),
        Question::Count | Question::Sample | Question::Heat => !is_allowed(lengths.least) || !is_allowed(lengths.most),
    };
    Ok(if matters {
        Box::new(Answers::new(task, Measured::new(lines, &left, demands, quietly)?, spent))
    } else {
        Box::new(Answers::new(task, lines, Spent::default()))
    })
}

#[cfg(test)]
mod tests;
