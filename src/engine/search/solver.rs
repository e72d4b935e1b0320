//! Each question, answered by search. Only a count skips what it has met before; the others go through every path.

use std::ops::ControlFlow;

use dashu_int::UBig;

use super::board::Searchable;
use super::count::count_from;
use super::paths::each_path;
use super::shards::branches;
use super::threads::hold_workers;
use crate::control::checkpoint::Checkpoint;
use crate::control::parallel;
use crate::engine::solver::{Forecast, Method, Question, Sink, Solver, VISITS_PRIME, draw_in_batches};
use crate::numbers::random::Random;
use crate::prune::Ready;
use crate::{Error, Options, Path};

/// Branches differ in size, so each thread needs several parts. Each part holds a total of its own.
const PARTS_PER_THREAD: usize = 8;

pub(crate) struct Search<'a, G: Searchable> {
    pub ready: &'a Ready<'a, G>,
    pub question: Question,
    pub options: &'a Options,
}

impl<G: Searchable> Search<'_, G> {
    /// Lets `add` take each path into the total of its part of the search, on every core. `merge` then gets those
    /// totals in path order.
    fn fold<T: Clone + Send + Sync>(
        &self,
        nothing: T,
        add: impl Fn(&mut T, &[G::Edge]) + Sync,
        merge: impl Fn(T, T) -> T,
    ) -> Result<T, Error> {
        let (maze, monitor) = (&*self.ready.maze, &self.options.monitor);
        let (workers, _) = hold_workers(self.ready.memory, rayon::current_num_threads(), maze.walk_bytes())?;
        let branches = branches(self.ready, 1)?;
        // If memory is short, there are only as many parts as it has room for walks.
        let parts = if workers < rayon::current_num_threads() { workers } else { PARTS_PER_THREAD * workers };
        let parts: Vec<_> = branches.chunks(branches.len().div_ceil(parts).max(1)).collect();
        let total = |part: usize| {
            let mut total = nothing.clone();
            for prefix in parts[part] {
                each_path(maze, self.options, None, prefix, &mut |path| {
                    add(&mut total, path);
                    ControlFlow::Continue(())
                })?;
                monitor.advance(1.0 / branches.len() as f64);
            }
            Ok(total)
        };
        Ok(parallel::map(parts.len(), total)?.into_iter().fold(nothing, merge))
    }

    /// Sums with so many places. No search lasts long enough to overflow one.
    fn sums(&self, places: usize, add: impl Fn(&mut Vec<u64>, &[G::Edge]) + Sync) -> Result<Vec<u64>, Error> {
        self.fold(vec![0; places], add, |some, others| {
            some.iter().zip(others).map(|(one, other)| one + other).collect()
        })
    }

    /// For each vertex, the number of paths that visit it.
    fn vertex_visits(&self) -> Result<Vec<u64>, Error> {
        let maze = &*self.ready.maze;
        self.sums(maze.vertices(), |visits, path| {
            let mut vertex = maze.start();
            visits[vertex] += 1;
            for &edge in path {
                vertex = maze.head(vertex, edge);
                visits[vertex] += 1;
            }
        })
    }

    fn by_cell<T: Clone + Default>(&self, by_vertex: impl Iterator<Item = T>) -> Vec<T> {
        let mut cells = vec![T::default(); self.ready.maze.area()];
        by_vertex.enumerate().for_each(|(vertex, value)| cells[self.ready.maze.cell(vertex)] = value);
        cells
    }
}

impl<G: Searchable> Solver for Search<'_, G> {
    fn method(&self) -> Method {
        Method::Dfs
    }

    /// It is a rough guess, and only serves to choose whether a count on the side is worth making.
    fn forecast(&self) -> Forecast {
        Forecast::new(0, self.ready.maze.search_nanoseconds() * 1e-9, self.ready.memory.peak_with(0.0), false)
    }

    fn count(&self, checkpoint: Option<&Checkpoint>) -> Result<UBig, Error> {
        count_from(self.ready, self.options, vec![Vec::new()], checkpoint)
    }

    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error> {
        let counts = self.sums(self.ready.maze.vertices(), |counts, path| counts[path.len()] += 1)?;
        Ok(counts
            .into_iter()
            .enumerate()
            .filter(|&(_, paths)| paths > 0)
            .map(|(length, paths)| (length, paths.into()))
            .collect())
    }

    fn extreme(&self) -> Result<Option<Path>, Error> {
        let maze = &*self.ready.maze;
        let score =
            |path: &[G::Edge]| if self.question == Question::Longest { maze.ticks(path) } else { !maze.ticks(path) };
        let beats = |score: u64, best: &Option<(u64, Vec<G::Edge>)>| best.as_ref().is_none_or(|best| score > best.0);
        let best = self.fold(
            None,
            |best, path| {
                if beats(score(path), best) {
                    *best = Some((score(path), path.to_vec()));
                }
            },
            |earlier, later| later.filter(|later| beats(later.0, &earlier)).or(earlier),
        )?;
        Ok(best.map(|(_, edges)| maze.path(&edges)))
    }

    fn sample(&self, count: u64, seed: u64, sink: Sink) -> Result<(), Error> {
        let (maze, all) = (&*self.ready.maze, self.count(None)?);
        if all.is_zero() {
            return Ok(());
        }
        draw_in_batches(maze, self.ready.memory.with(maze.walk_bytes())?.left(), count, sink, |indices| {
            // Each is the path of a random rank in path order, and one search passes them all.
            let mut ranks: Vec<_> = indices.map(|index| Random::stream(seed, index).big_below(&all)).zip(0..).collect();
            ranks.sort_unstable_by(|one, other| other.cmp(one));
            let (mut paths, mut rank) = (vec![Path::default(); ranks.len()], UBig::ZERO);
            each_path(maze, self.options, None, &[], &mut |path| {
                while let Some((_, place)) = ranks.pop_if(|(wanted, _): &mut (UBig, usize)| *wanted == rank) {
                    paths[place] = maze.path(path);
                }
                rank += UBig::ONE;
                if ranks.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            Ok(paths)
        })
    }

    fn heat(&self) -> Result<Option<Vec<f64>>, Error> {
        let visits = self.vertex_visits()?;
        let all = visits[self.ready.maze.start()];
        Ok((all > 0).then(|| self.by_cell(visits.iter().map(|&paths| paths as f64 / all as f64))))
    }

    fn visits(&self) -> Result<Vec<u64>, Error> {
        let options = &Options { monitor: self.options.monitor.quiet(), ..self.options.clone() };
        let visits = Search { options, ..*self }.vertex_visits()?;
        Ok(self.by_cell(visits.into_iter().map(|paths| paths % VISITS_PRIME)))
    }
}
