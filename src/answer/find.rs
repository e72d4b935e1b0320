//! Finding paths from end to end: settle the trivial cases, prune if it pays, search.

use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::{fmt, iter};

use super::by_cost::each_by_cost;
use super::choose::Answerable;
use super::pose::pose;
use super::side_count::counter;
use crate::control::memory::Memory;
use crate::engine::search::{self, BoxedPaths};
use crate::problem::{self, with_graph};
use crate::prune::{Prepared, Ready, prepare, settled};
use crate::{Error, Maze, Options, Path, UBig};

/// Past this many cells, pruning beforehand would hold up the first path.
const MAX_PRUNED_CELLS: usize = 1 << 18;

type Sink<'a> = &'a mut (dyn FnMut(&[u8]) -> ControlFlow<()> + Send);

/// The first path in order, in linear time if there are no rules. If there is none,
/// [`why_no_path`](crate::why_no_path) gives the reason.
pub fn first(maze: &Maze, options: &Options) -> Result<Option<Path>, Error> {
    let (problem, memory) = pose(maze, options)?;
    with_graph!(problem, graph => first_in(graph, options, memory))
}

fn first_in(maze: &impl Answerable, options: &Options, memory: Memory) -> Result<Option<Path>, Error> {
    if maze.has_rules() {
        return paths_in(maze, options, memory)?.next().transpose();
    }
    settled(maze).map_or_else(|| search::first(&Ready::unpruned(maze, memory)?, options), Ok)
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
    let paths = pose(maze, options)
        .and_then(|(problem, memory)| with_graph!(problem, graph => paths_in(graph, options, memory)));
    Paths(paths.unwrap_or_else(|error| Box::new(iter::once(Err(error)))))
}

fn paths_in(maze: &impl Answerable, options: &Options, memory: Memory) -> Result<BoxedPaths, Error> {
    let prepared = match settled(maze) {
        // The search finds the dead ends itself.
        None if is_slow_to_prune(maze, options) => Prepared::Ready(Ready::unpruned(maze, memory)?),
        _ => prepare(maze, options.prune, memory)?,
    };
    Ok(match prepared {
        Prepared::NoPath(_) => Box::new(iter::empty()),
        Prepared::EmptyPath => Box::new(iter::once(Ok(Path::default()))),
        Prepared::Ready(ready) => search::paths(&ready, options, &|memory| counter(options, memory))?,
    })
}

/// The iterator that [`paths`] returns. It ends after an error.
pub struct Paths(BoxedPaths);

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

/// Calls `visitor` with the [text](Maze::path_text) of every path, on all threads and in any order, until it breaks.
/// Calls that are under way on other threads then still finish. Nothing is allocated for each path.
pub fn visit(maze: &Maze, options: &Options, visitor: impl Fn(&str) -> ControlFlow<()> + Sync) -> Result<(), Error> {
    visit_dyn(maze, options, &visitor)
}

/// Not generic, so that a caller's crate does not compile the engines again. The same goes for the others so named.
fn visit_dyn(maze: &Maze, options: &Options, visitor: &(dyn Fn(&str) -> ControlFlow<()> + Sync)) -> Result<(), Error> {
    let (problem, memory) = pose(maze, options)?;
    with_graph!(problem, graph => match prepare(graph, options.prune, memory)? {
        Prepared::NoPath(_) => {}
        Prepared::EmptyPath => _ = visitor(&maze.path_text(&Path::default())),
        Prepared::Ready(ready) => search::visit(&ready, options, &|memory| counter(options, memory), visitor)?,
    });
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
    list_dyn(maze, options, span, &mut sink)
}

fn list_dyn(maze: &Maze, options: &Options, span: &Span, sink: Sink) -> Result<(), Error> {
    let (problem, memory) = pose(maze, options)?;
    with_graph!(problem, graph => list_in(graph, options, memory, span, &|path| line(maze, path), sink))
}

fn line(maze: &Maze, path: &Path) -> String {
    maze.path_text(path) + "\n"
}

fn list_in(
    maze: &impl Answerable,
    options: &Options,
    memory: Memory,
    span: &Span,
    line_of: &dyn Fn(&Path) -> String,
    sink: Sink,
) -> Result<(), Error> {
    let Span { ref skip, limit } = *span;
    if limit == Some(0) {
        return Ok(());
    }
    // The bytes at the front of the listing that the sink has had already.
    let mut sent = 0;
    if skip.is_zero() && is_slow_to_prune(maze, options) {
        let Some(path) = first_in(maze, options, memory)? else { return Ok(()) };
        let line = line_of(&path);
        if sink(line.as_bytes()).is_break() || path.is_empty() || limit == Some(1) {
            return Ok(());
        }
        sent = line.len();
    }
    match prepare(maze, options.prune, memory)? {
        Prepared::EmptyPath if skip.is_zero() => _ = sink(line_of(&Path::default()).as_bytes()),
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

/// As [`list`], but by [cost](Maze::cost), and only then in the usual order. It runs on the calling thread, and finds
/// the paths that it skips too.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut text = Vec::new();
/// ratmaze::list_shortest_first(&"111\n111".parse()?, &Default::default(), &Default::default(), |lines| {
///     text.extend_from_slice(lines);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(text, b"DRR\nRDR\nRRD\nDRURD\n");
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn list_shortest_first(
    maze: &Maze,
    options: &Options,
    span: &Span,
    mut sink: impl FnMut(&[u8]) -> ControlFlow<()> + Send,
) -> Result<(), Error> {
    list_shortest_first_dyn(maze, options, span, &mut sink)
}

fn list_shortest_first_dyn(maze: &Maze, options: &Options, span: &Span, sink: Sink) -> Result<(), Error> {
    if maze.only_shortest || span.limit == Some(0) {
        return list_dyn(maze, options, span, sink);
    }
    options.monitor.check()?;
    let (mut skip, mut left) = (span.skip.clone(), span.limit);
    let mut give = |path: Path| {
        if !skip.is_zero() {
            skip -= UBig::ONE;
            return ControlFlow::Continue(());
        }
        sink(line(maze, &path).as_bytes())?;
        left = left.map(|left| left - 1);
        if left == Some(0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let (graph, memory) = problem::digraph(maze, options.memory())?;
    match prepare(&graph, true, memory)? {
        Prepared::NoPath(_) => {}
        Prepared::EmptyPath => _ = give(Path::default()),
        Prepared::Ready(ready) => each_by_cost(&ready, options, &mut give)?,
    }
    Ok(())
}

fn is_slow_to_prune(maze: &impl Answerable, options: &Options) -> bool {
    options.prune
        && !maze.has_rules()
        && maze.vertices() > options.tuning().list_pruned_cells.unwrap_or(MAX_PRUNED_CELLS)
}
