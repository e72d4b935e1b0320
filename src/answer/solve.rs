//! Puts a question to the engine that is chosen for it. The maze is always pruned.

use super::choose::{Answerable, choose};
use crate::control::memory::Memory;
use crate::engine::solver::{Question, Solver};
use crate::prune::{Prepared, Ready, prepare};
use crate::{Error, Options, Path};

/// With no path the answer is the default one.
pub(super) fn solve<G: Answerable, T: Default + Send>(
    maze: &G,
    options: &Options,
    memory: Memory,
    question: Question,
    of_empty_path: impl FnOnce() -> T,
    answer: impl FnOnce(&Ready<G>, &dyn Solver) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    options.monitor.check()?;
    match prepare(maze, true, memory)? {
        Prepared::NoPath(_) => Ok(T::default()),
        Prepared::EmptyPath => Ok(of_empty_path()),
        Prepared::Ready(ready) => options.in_pool(|| {
            answer(&ready, &*choose(&ready, question.into(), options)?.announced(&ready, question, options)?)
        }),
    }
}

/// A shortest or a longest path, whichever is the question.
pub(super) fn extreme<G: Answerable>(
    ready: &Ready<G>,
    options: &Options,
    question: Question,
) -> Result<Option<Path>, Error> {
    options.in_pool(|| choose(ready, question.into(), options)?.announced(ready, question, options)?.extreme())
}

/// The path that `find` finds in the pruned maze, unless pruning settles the matter.
pub(super) fn one_path<'a, G: Answerable>(
    maze: &'a G,
    memory: Memory,
    find: impl FnOnce(Ready<'a, G>) -> Result<Option<Path>, Error>,
) -> Result<Option<Path>, Error> {
    match prepare(maze, true, memory)? {
        Prepared::NoPath(_) => Ok(None),
        Prepared::EmptyPath => Ok(Some(Path::default())),
        Prepared::Ready(ready) => find(ready),
    }
}
