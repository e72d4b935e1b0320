//! The board for a maze with rules, of any size.
//!
//! It offers a move into a goal exactly when the path then obeys the rules, and any other move unless the `free`
//! cells that are left, the `fewest` moves to come or the `most` rule it out.

mod fewest;
mod free;
mod most;
mod split;
mod totals;

use std::sync::Arc;

use crate::Move;
use crate::engine::search::bits::Bits;
use crate::engine::search::board::Board;
use crate::graph::{Graph, Grid};
use fewest::Fewest;
pub(super) use fewest::most_stops;
use free::FreeCells;
use most::Most;

/// The maze has at most 64 cells to a word. With no words it may have any size, and there are no regions.
#[derive(Clone)]
pub(super) struct RuledBoard<const WORDS: usize> {
    maze: Arc<Grid>,
    cells: FreeCells,
    fewest: Option<Fewest>,
    most: Option<Arc<Most>>,
    /// The colour of the goals, if they have only one.
    goal_colour: Option<usize>,
    /// The required cells that are no goal and not yet visited.
    missing: usize,
}

impl<const WORDS: usize> RuledBoard<WORDS> {
    /// `maze` is narrowed by its rules, so a required goal is the only goal.
    pub fn new(maze: Arc<Grid>) -> Self {
        let demands = maze.demands;
        let cells = FreeCells::new(&maze, WORDS > 0);
        RuledBoard {
            fewest: (demands.has_max_length() || demands.forbids_a_move()).then(|| Fewest::new(&maze)),
            most: (demands.forbids_a_move() && (demands.has_min_length() || demands.required > 0))
                .then(|| Arc::new(Most::new(&maze))),
            goal_colour: (maze.length_step() == 2).then(|| maze.colour(maze.goals[0])),
            missing: cells.totals().required as usize,
            cells,
            maze,
        }
    }

    /// Whether the free cells are enough for `needed` more moves from `head`, by alternating colours.
    fn has_cells_for(&self, head: usize, needed: usize) -> bool {
        let (totals, colour) = (self.cells.totals(), self.maze.colour(head));
        let mut moves = (2 * totals.colours[1 - colour]).min(2 * totals.colours[colour] + 1) as usize + 1;
        if let Some(goal_colour) = self.goal_colour {
            moves -= (moves + colour + goal_colour) % 2;
        }
        moves >= needed
    }
}

/// No path that obeys the rules of `maze`, which is narrowed by them, is shorter.
pub(crate) fn least_length(maze: &Grid) -> usize {
    let by_distance = Fewest::new(maze).moves_from(maze.start, |_| true).unwrap_or(0);
    by_distance.max(maze.demands.min_length).max(maze.demands.required.saturating_sub(1))
}

impl<const WORDS: usize> Board for RuledBoard<WORDS> {
    type Maze = Grid;
    /// The free cells, and the moves made as far as they matter.
    type Region = (Bits<WORDS>, u32);

    const HAS_REGIONS: bool = WORDS > 0;
    const HAS_RULES: bool = true;

    fn maze(&self) -> &Grid {
        &self.maze
    }

    fn admits(&self, _step: Move, cell: usize) -> bool {
        let is_near_enough = |fewest: &Fewest| {
            let moves = fewest.moves_from(cell, |stop| self.cells.is_free(stop));
            moves.is_some_and(|moves| self.cells.visited() + moves <= self.maze.demands.max_length)
        };
        self.cells.is_free(cell) && self.fewest.as_ref().is_none_or(is_near_enough)
    }

    fn enter(&mut self, _by: Option<Move>, cell: usize) -> u8 {
        let (maze, made) = (&*self.maze, self.cells.visited());
        self.missing -= usize::from(maze.is_required(cell));
        let needed = maze.demands.min_length.saturating_sub(made).max(self.missing + 1);
        let has_a_way = self.cells.enter(maze, cell, self.missing as u32);
        if !has_a_way || needed > maze.demands.max_length.saturating_sub(made) || !self.has_cells_for(cell, needed) {
            return 0;
        }
        let is_offered = |step: &Move| match maze.neighbour(cell, *step) {
            next if maze.is_goal(next) => needed == 1,
            next => {
                self.admits(*step, next) && self.most.as_ref().is_none_or(|most| most.moves_by(next, *step) >= needed)
            }
        };
        Move::each_of(maze.cells[cell] & maze.demands.moves).filter(is_offered).fold(0, |bits, step| bits | step.bit())
    }

    fn leave(&mut self, cell: usize) {
        self.missing += usize::from(self.maze.is_required(cell));
        self.cells.leave(|freed, free| {
            if let Some(fewest) = &mut self.fewest {
                fewest.release(&self.maze, freed, free);
            }
        });
    }

    fn region(&self) -> Option<Self::Region> {
        let moves = self.maze.demands.moves_that_matter(self.cells.visited() - 1);
        Self::HAS_REGIONS.then(|| (Bits::from_blocks(self.cells.free().as_slice()), moves as u32))
    }

    fn work(&self) -> u64 {
        self.cells.work() + self.fewest.as_ref().map_or(0, Fewest::work)
    }
}
