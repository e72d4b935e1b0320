//! Lower bounds on the moves that finish a path, by way of its required cells.
//!
//! Distances begin as those of the empty maze and learn by hindsight, as in Peng and others' barrier search for
//! paths of bounded length. A cell that comes free is one further off than its nearest free neighbour, and no free
//! cell is ever more than one further off than a neighbour. So no distance is too great.

use std::collections::VecDeque;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use crate::prune::{self, Tours, UNREACHED, distances_to};
use crate::{Maze, Move};

/// The most required cells that are reckoned with, and the most distances to them.
const MAX_STOPS: usize = 6;
const MAX_STOP_DISTANCES: usize = 1 << 24;

pub(in crate::engine::search) fn most_stops(maze: &Maze) -> usize {
    MAX_STOPS.min(MAX_STOP_DISTANCES / maze.cells.len())
}

#[derive(Clone)]
pub(super) struct Fewest {
    to_goal: Vec<u32>,
    /// Some required cells, each with the distances to it.
    stops: Vec<(usize, Vec<u32>)>,
    tours: Arc<Tours>,
    /// Scratch space for `release`.
    lowered: VecDeque<u32>,
    work: u64,
}

impl Fewest {
    pub fn new(maze: &Maze) -> Fewest {
        let most = most_stops(maze);
        let cells: Vec<usize> = prune::stops(maze, most).into_iter().take(most).collect();
        let stops: Vec<_> = cells.iter().map(|&stop| (stop, distances_to(maze, &[stop]))).collect();
        let to_goal = distances_to(maze, &maze.goals);
        let tours = Tours::new(&cells, |cell| to_goal[cell], |cell, stop| stops[stop].1[cell]);
        Fewest { to_goal, stops, tours: tours.into(), lowered: VecDeque::new(), work: 0 }
    }

    /// The bound for the free `cell`. `None` if no number of moves will do.
    pub fn moves_from(&self, cell: usize, is_unvisited: impl Fn(usize) -> bool) -> Option<usize> {
        let (mut set, mut moves) = (0, self.to_goal[cell]);
        for (index, (stop, to_stop)) in self.stops.iter().enumerate().filter(|(_, (stop, _))| is_unvisited(*stop)) {
            set |= 1 << index;
            moves = moves.max(to_stop[cell].saturating_add(self.to_goal[*stop]));
        }
        moves = moves.max(self.tours.by_way_of(set, |stop| self.stops[stop].1[cell]));
        (moves != UNREACHED).then_some(moves as usize)
    }

    /// `cell` has just come `free`. The distances to a stop rest while it is not free, as they are not read.
    pub fn release(&mut self, maze: &Maze, cell: usize, free: &FixedBitSet) {
        let stops = self.stops.iter_mut().filter(|(stop, _)| *stop != cell && free.contains(*stop));
        for distances in stops.map(|(_, distances)| distances).chain([&mut self.to_goal]) {
            let onward = Move::each_of(maze.cells[cell] & maze.demands.moves).map(|step| maze.neighbour(cell, step));
            let usable = onward.filter(|&next| free.contains(next) || maze.is_goal(next));
            distances[cell] = usable.map(|next| distances[next]).min().unwrap_or(UNREACHED).saturating_add(1);
            self.lowered.push_back(cell as u32);
            while let Some(cell) = self.lowered.pop_front().map(|cell| cell as usize) {
                self.work += 1;
                let further = distances[cell].saturating_add(1);
                for step in Move::each_of(maze.cells[cell]) {
                    let next = maze.neighbour(cell, step);
                    if distances[next] > further
                        && maze.demands.moves & step.reverse().bit() != 0
                        && free.contains(next)
                    {
                        distances[next] = further;
                        self.lowered.push_back(next as u32);
                    }
                }
            }
        }
    }

    pub fn work(&self) -> u64 {
        self.work
    }
}
