//! Finding paths from end to end: settle the trivial cases, prune if it pays, search.

mod counter;
mod extremes;

use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::{fmt, iter};

use crate::engine::search;
use crate::prune::{Prepared, Ready, prepare, wall_at_an_end};
use crate::{Error, Maze, Options, Path, UBig};
use counter::counter;
pub use extremes::{longest, shortest};

/// Past this many cells, pruning beforehand would hold up the first path.
const MAX_PRUNED_CELLS: usize = 1 << 18;

/// The first path in order, in linear time if there are no rules. If there is none,
/// [`why_no_path`](crate::why_no_path) gives the reason.
pub fn first(maze: &Maze, options: &Options) -> Result<Option<Path>, Error> {
    options.monitor.check()?;
    if maze.has_rules() {
        return paths(maze, options).next().transpose();
    }
    settled(maze).map_or_else(|| search::first(&Ready::unpruned(maze, options.memory())?, options), Ok)
}

/// Every path in order, each found when it is asked for, on the calling thread.
///
/// ```
/// use ratmaze::{Maze, Options};
///
/// let maze = Maze::from_fn(100, 100, |_| true)?;
/// let second = ratmaze::paths(&maze, &Options::default()).nth(1).transpose()?;
/// assert!(second.is_some_and(|path| path.len() > 198));
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn paths(maze: &Maze, options: &Options) -> Paths {
    let prepared = || match settled(maze) {
        // The search finds the dead ends itself.
        None if is_slow_to_prune(maze, options) => Ready::unpruned(maze, options.memory()).map(Prepared::Ready),
        _ => prepare(maze, options.prune, options.memory()),
    };
    Paths(match options.monitor.check().and_then(|()| prepared()) {
        Err(error) => Box::new(iter::once(Err(error))),
        Ok(Prepared::NoPath(_)) => Box::new(iter::empty()),
        Ok(Prepared::EmptyPath) => Box::new(iter::once(Ok(Path::default()))),
        Ok(Prepared::Ready(ready)) => search::paths(&ready, options, &|memory| counter(options, memory)),
    })
}

/// The iterator that [`paths`] returns. It ends after an error.
pub struct Paths(search::BoxedPaths);

impl Iterator for Paths {
    type Item = Result<Path, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl FusedIterator for Paths {}

impl fmt::Debug for Paths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paths").finish_non_exhaustive()
    }
}

/// Calls `visitor` with the letters of every path, on all threads and in any order, until it breaks.
/// Calls that are under way on other threads then still finish. Nothing is allocated for each path.
pub fn visit(maze: &Maze, options: &Options, visitor: impl Fn(&str) -> ControlFlow<()> + Sync) -> Result<(), Error> {
    options.monitor.check()?;
    match prepare(maze, options.prune, options.memory())? {
        Prepared::NoPath(_) => {}
        Prepared::EmptyPath => _ = visitor(""),
        Prepared::Ready(ready) => search::visit(&ready, options, &|memory| counter(options, memory), &visitor)?,
    }
    Ok(())
}

/// A stretch of the paths in order. By default, all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// How many paths come before it. They are counted, not walked, so the number may have any size.
    pub skip: UBig,
    /// The most paths that it has.
    pub limit: Option<u64>,
}

/// Gives `sink` the paths of `span` in order, until it breaks. Each path is a line that ends
/// in `\n`, and each call has one or more whole lines. The search runs on all threads, in bounded memory.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let span = ratmaze::Span { skip: 1u8.into(), limit: Some(2) };
/// let mut text = Vec::new();
/// ratmaze::list(&"111\n111".parse()?, &Default::default(), &span, |lines| {
///     text.extend_from_slice(lines);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(text, b"DRURD\nRDR\n");
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn list(
    maze: &Maze,
    options: &Options,
    span: &Span,
    mut sink: impl FnMut(&[u8]) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    options.monitor.check()?;
    let Span { ref skip, limit } = *span;
    if limit == Some(0) {
        return Ok(());
    }
    // The bytes at the front of the listing that the sink has had already.
    let mut sent = 0;
    if skip.is_zero() && is_slow_to_prune(maze, options) {
        let Some(path) = first(maze, options)? else { return Ok(()) };
        if sink(format!("{path}\n").as_bytes()).is_break() || path.is_empty() || limit == Some(1) {
            return Ok(());
        }
        sent = path.len() + 1;
    }
    match prepare(maze, options.prune, options.memory())? {
        Prepared::EmptyPath if skip.is_zero() => _ = sink(b"\n"),
        Prepared::EmptyPath | Prepared::NoPath(_) => {}
        Prepared::Ready(ready) => {
            let mut unsent = |lines: &[u8]| match &lines[std::mem::take(&mut sent)..] {
                [] => ControlFlow::Continue(()),
                lines => sink(lines),
            };
            search::list(&ready, options, &|memory| counter(options, memory), skip, limit, &mut unsent)?;
        }
    }
    Ok(())
}

/// If the ends alone decide the matter, with the rules set aside: no path, or only the empty one.
fn settled(maze: &Maze) -> Option<Option<Path>> {
    match wall_at_an_end(maze) {
        Some(_) => Some(None),
        None => maze.is_goal(maze.start).then(|| Some(Path::default())),
    }
}

fn is_slow_to_prune(maze: &Maze, options: &Options) -> bool {
    options.prune
        && !maze.has_rules()
        && maze.cells.len() > options.tuning().list_pruned_cells.unwrap_or(MAX_PRUNED_CELLS)
}
