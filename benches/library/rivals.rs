//! What a Rust programmer would use without ratmaze. Each takes a maze with walls on cells, from corner to corner.

use std::hint::black_box;

use pathfinding::prelude::{astar, bfs};
use petgraph::algo::all_simple_paths;
use petgraph::graph::{NodeIndex, UnGraph};
use ratmaze::{Cell, Maze};

/// Open flags inside a border of walls, so that a rival's moves need no tests for the edge.
pub struct Board {
    open: Vec<bool>,
    stride: u32,
    start: u32,
    goal: u32,
}

impl Board {
    pub fn new(maze: &Maze) -> Board {
        let stride = maze.width() + 2;
        let is_open = |at: usize| maze.is_open(Cell::new((at / stride).wrapping_sub(1), (at % stride).wrapping_sub(1)));
        Board {
            open: (0..(maze.height() + 2) * stride).map(is_open).collect(),
            stride: stride as u32,
            start: stride as u32 + 1,
            goal: (maze.height() * stride + maze.width()) as u32,
        }
    }

    /// In `D`, `L`, `R`, `U` order.
    fn around(&self, cell: u32) -> [u32; 4] {
        [cell + self.stride, cell - 1, cell + 1, cell - self.stride]
    }

    fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + use<'_> {
        self.around(cell).into_iter().filter(|&next| self.open[next as usize])
    }

    /// Plain recursion that allocates nothing on the way.
    pub fn textbook_count(&self) -> u64 {
        fn count_from(board: &Board, cell: u32, free: &mut [bool]) -> u64 {
            if cell == board.goal {
                return 1;
            }
            free[cell as usize] = false;
            let mut paths = 0;
            for next in board.around(cell) {
                if free[next as usize] {
                    paths += count_from(board, next, free);
                }
            }
            free[cell as usize] = true;
            paths
        }
        count_from(self, self.start, &mut self.open.clone())
    }

    /// The moves of the first path, by a depth-first search that enters no cell twice.
    pub fn textbook_first(&self) -> Option<String> {
        let mut free = self.open.clone();
        let mut trail = vec![(self.start, ' ')];
        while let Some(&(cell, _)) = trail.last() {
            if cell == self.goal {
                return Some(trail[1..].iter().map(|&(_, letter)| letter).collect());
            }
            free[cell as usize] = false;
            match self.around(cell).into_iter().zip("DLRU".chars()).find(|&(next, _)| free[next as usize]) {
                Some(step) => trail.push(step),
                None => _ = trail.pop(),
            }
        }
        None
    }

    /// Builds every path, and returns how many there were.
    pub fn petgraph_list(&self) -> u64 {
        let cells = (0..self.open.len() as u32).filter(|&cell| self.open[cell as usize]);
        let edges =
            cells.flat_map(|cell| self.neighbours(cell).filter(move |&next| next > cell).map(move |next| (cell, next)));
        let graph = UnGraph::<(), ()>::from_edges(edges);
        let (start, goal) = (NodeIndex::from(self.start), NodeIndex::from(self.goal));
        let paths = all_simple_paths::<Vec<_>, _, foldhash::fast::RandomState>(&graph, start, goal, 0, None);
        paths.map(black_box).fold(0, |count, _| count + 1)
    }

    /// The moves in a shortest path.
    pub fn pathfinding_bfs(&self) -> Option<usize> {
        bfs(&self.start, |&cell| self.neighbours(cell), |&cell| cell == self.goal).map(|cells| cells.len() - 1)
    }

    /// The moves in a shortest path, guided by the Manhattan distance.
    pub fn pathfinding_astar(&self) -> Option<usize> {
        let diagonal = |cell: u32| cell / self.stride + cell % self.stride;
        let goal_diagonal = diagonal(self.goal);
        let successors = |&cell: &u32| self.neighbours(cell).map(|next| (next, 1));
        astar(&self.start, successors, |&cell| goal_diagonal - diagonal(cell), |&cell| cell == self.goal)
            .map(|(cells, _)| cells.len() - 1)
    }
}
