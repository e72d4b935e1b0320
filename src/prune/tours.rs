//! The best order in which to visit a few required cells.

use super::UNREACHED;
use crate::Maze;

/// The required cells but for the start and a goal, which every path visits anyway. The first `spread` of them are
/// from all over the maze, as those bound more than a cluster does.
pub(crate) fn stops(maze: &Maze, spread: usize) -> Vec<usize> {
    let is_stop = |&cell: &usize| maze.is_required(cell) && cell != maze.start && !maze.is_goal(cell);
    let mut stops: Vec<usize> = (0..maze.cells.len()).filter(is_stop).collect();
    let (all, spread) = (stops.len(), spread.min(stops.len()));
    (0..spread).for_each(|stop| stops.swap(stop, stop * all / spread));
    stops
}

/// For each set of stops, one bit each, and each stop outside it: the fewest moves from that one through the set to
/// a goal, by a walk that may visit a cell twice.
#[derive(Default)]
pub(crate) struct Tours {
    stops: usize,
    moves: Vec<u32>,
}

impl Tours {
    /// `to_goal` gives the distance from a cell, and `to_stop` that from a cell to a stop, by its index.
    pub fn new(stops: &[usize], to_goal: impl Fn(usize) -> u32, to_stop: impl Fn(usize, usize) -> u32) -> Tours {
        let mut tours = Tours { stops: stops.len(), moves: Vec::with_capacity(stops.len() << stops.len()) };
        for (set, &cell) in (0..1 << stops.len()).flat_map(|set| stops.iter().map(move |cell| (set, cell))) {
            tours.moves.push(tours.by_way_of(set, |stop| to_stop(cell, stop)).max(to_goal(cell)));
        }
        tours
    }

    /// For each stop of `set` as the next: it, the others, and the moves from it on.
    pub fn firsts(&self, set: usize) -> impl Iterator<Item = (usize, usize, u32)> {
        (0..self.stops).filter(move |stop| set >> stop & 1 != 0).map(move |stop| {
            let others = set & !(1 << stop);
            (stop, others, self.moves[others * self.stops + stop])
        })
    }

    /// The fewest moves through `set` to a goal from a cell that is so far from each stop. 0 for the empty set.
    pub fn by_way_of(&self, set: usize, to_stop: impl Fn(usize) -> u32) -> u32 {
        let tours = self.firsts(set).map(|(stop, _, onward)| to_stop(stop).saturating_add(onward));
        tours.fold(if set == 0 { 0 } else { UNREACHED }, u32::min)
    }
}
