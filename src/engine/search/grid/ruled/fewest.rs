//! Lower bounds on the moves that finish a path, by way of its required cells.
//!
//! Distances begin as those of the empty maze and learn by hindsight, as in Peng and others' barrier search for
//! paths of bounded length. A cell that comes free is one further off than its nearest free neighbour, and no free
//! cell is ever more than one further off than a neighbour. So no distance is too great.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::graph::{Graph, Grid};
use crate::prune::{self, Detours, UNREACHED};

/// The most required cells that are reckoned with, and the most distances to them.
const MAX_STOPS: usize = 6;
const MAX_STOP_DISTANCES: usize = 1 << 24;

pub(in crate::engine::search) fn most_stops(maze: &Grid) -> usize {
    MAX_STOPS.min(MAX_STOP_DISTANCES / maze.cells.len())
}

#[derive(Clone)]
pub(super) struct Fewest {
    /// Some required cells.
    stops: Vec<usize>,
    detours: Detours<u32>,
    /// Scratch space for `release`.
    lowered: VecDeque<u32>,
    work: u64,
}

impl Fewest {
    pub fn new(maze: &Grid) -> Fewest {
        let most = most_stops(maze);
        let stops: Vec<usize> = prune::stops(maze, most).into_iter().take(most).collect();
        Fewest { detours: Detours::in_moves(maze, &stops), stops, lowered: VecDeque::new(), work: 0 }
    }

    /// The bound for the free `cell`. `None` if no number of moves will do.
    pub fn moves_from(&self, cell: usize, is_unvisited: impl Fn(usize) -> bool) -> Option<usize> {
        let (mut set, mut moves) = (0, 0);
        for (index, &stop) in self.stops.iter().enumerate().filter(|(_, stop)| is_unvisited(**stop)) {
            set |= 1 << index;
            // The tours are those of the empty maze, but this distance from the stop has learnt since.
            moves = moves.max(self.detours.row(cell)[1 + index].saturating_add(self.detours.row(stop)[0]));
        }
        moves = moves.max(self.detours.to_finish(cell, set));
        (moves != UNREACHED).then_some(moves as usize)
    }

    /// `cell` has just come `free`. The distances to a stop rest while it is not free, as they are not read.
    pub fn release(&mut self, maze: &Grid, cell: usize, free: &FixedBitSet) {
        let stops = self.stops.iter().zip(1..).filter(|&(&stop, _)| stop != cell && free.contains(stop));
        for column in stops.map(|(_, column)| column).chain([0]) {
            let usable = maze.successors(cell).filter(|&next| free.contains(next) || maze.is_goal(next));
            let nearest = usable.map(|next| self.detours.row(next)[column]).min();
            *self.detours.at(cell, column) = nearest.unwrap_or(UNREACHED).saturating_add(1);
            self.lowered.push_back(cell as u32);
            while let Some(cell) = self.lowered.pop_front().map(|cell| cell as usize) {
                self.work += 1;
                let further = self.detours.at(cell, column).saturating_add(1);
                for next in maze.predecessors(cell) {
                    let distance = self.detours.at(next, column);
                    if *distance > further && free.contains(next) {
                        *distance = further;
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
