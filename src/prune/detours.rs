//! Lower bounds on what it takes to finish a path by way of a few required vertices, called stops.
//!
//! They hold for any walk, even one that visits a vertex twice. Every engine that bounds a path gets them from here.

use std::sync::Arc;

use crate::graph::Graph;

/// The required vertices but for the start and a goal, which every path visits anyway. The first `spread` of them are
/// from all over the maze, as those bound more than a cluster does.
pub(crate) fn stops(maze: &impl Graph, spread: usize) -> Vec<usize> {
    let is_stop = |&vertex: &usize| maze.is_required(vertex) && vertex != maze.start() && !maze.is_goal(vertex);
    let mut stops: Vec<usize> = (0..maze.vertices()).filter(is_stop).collect();
    let (all, spread) = (stops.len(), spread.min(stops.len()));
    (0..spread).for_each(|stop| stops.swap(stop, stop * all / spread));
    stops
}

/// A set of stops, one bit each.
pub(crate) type Stops = usize;

/// A number of moves or a cost. The greatest stands for no way at all.
pub(crate) trait Distance: Copy + Ord + Default {
    fn plus(self, other: Self) -> Self;
}

impl Distance for u32 {
    fn plus(self, other: u32) -> u32 {
        self.saturating_add(other)
    }
}

impl Distance for u64 {
    fn plus(self, other: u64) -> u64 {
        self.saturating_add(other)
    }
}

#[derive(Clone)]
pub(crate) struct Detours<D> {
    /// A row for each place: the distance to a goal, and then that to each stop.
    distances: Vec<D>,
    stops: usize,
    /// For each set of stops and each stop outside it, the distance from that one through the set to a goal.
    tours: Arc<[D]>,
}

impl<D: Distance> Detours<D> {
    /// `distances_to` gives the distance from each place to the nearest of some vertices. A place is a vertex, or a
    /// vertex with a heading; `place_of` gives the one of a vertex from which all is nearest.
    pub fn new<E>(
        goals: &[usize],
        stops: &[usize],
        place_of: impl Fn(usize) -> usize,
        distances_to: impl Fn(&[usize]) -> Result<Vec<D>, E>,
    ) -> Result<Detours<D>, E> {
        let (mut distances, width) = (distances_to(goals)?, 1 + stops.len());
        if !stops.is_empty() {
            distances = distances.into_iter().flat_map(|to_goal| std::iter::repeat_n(to_goal, width)).collect();
        }
        for (stop, column) in stops.iter().zip(1..) {
            distances.chunks_exact_mut(width).zip(distances_to(&[*stop])?).for_each(|(row, it)| row[column] = it);
        }
        let mut tours = Vec::with_capacity(stops.len() << stops.len());
        for (set, &stop) in (0..1 << stops.len()).flat_map(|set| stops.iter().map(move |stop| (set, stop))) {
            tours.push(to_finish(&distances[place_of(stop) * width..][..width], &tours, set));
        }
        Ok(Detours { distances, stops: stops.len(), tours: tours.into() })
    }

    /// The distance from `place` to a goal, and then that to each stop.
    #[inline]
    pub fn row(&self, place: usize) -> &[D] {
        &self.distances[place * (1 + self.stops)..][..1 + self.stops]
    }

    /// One distance of a row, for a search that has learnt a better bound.
    #[inline]
    pub fn at(&mut self, place: usize, column: usize) -> &mut D {
        &mut self.distances[place * (1 + self.stops) + column]
    }

    /// From `place` through the stops of `set` to a goal.
    #[inline]
    pub fn to_finish(&self, place: usize, set: Stops) -> D {
        to_finish(self.row(place), &self.tours, set)
    }

    /// For each stop of `set` as the next after `place`: it, the others, the distance to it and that from it on.
    #[inline]
    pub fn legs(&self, place: usize, set: Stops) -> impl Iterator<Item = (usize, Stops, D, D)> {
        legs(self.row(place), &self.tours, set)
    }
}

#[inline]
fn legs<D: Distance>(row: &[D], tours: &[D], set: Stops) -> impl Iterator<Item = (usize, Stops, D, D)> {
    let stops = row.len() - 1;
    (0..stops).filter(move |stop| set >> stop & 1 != 0).map(move |stop| {
        let others = set & !(1 << stop);
        (stop, others, row[1 + stop], tours[others * stops + stop])
    })
}

#[inline]
fn to_finish<D: Distance>(row: &[D], tours: &[D], set: Stops) -> D {
    if set == 0 {
        return row[0];
    }
    let best = legs(row, tours, set).map(|(.., leg, onward)| leg.plus(onward)).min();
    best.unwrap_or_default().max(row[0])
}

impl Detours<u32> {
    /// In moves.
    pub fn in_moves(maze: &impl Graph, stops: &[usize]) -> Detours<u32> {
        let distances_to =
            |targets: &[usize]| Ok::<_, std::convert::Infallible>(super::distance::distances_to(maze, targets));
        let Ok(detours) = Detours::new(maze.goals(), stops, |vertex| vertex, distances_to);
        detours
    }
}
