//! What a Rust programmer would use without ratmaze. Each takes a maze with walls on cells, from corner to corner.

use std::hint::black_box;

use pathfinding::prelude::{astar, bfs, dijkstra};
use petgraph::algo::all_simple_paths;
use petgraph::graph::{NodeIndex, UnGraph};
use ratmaze::{Cell, Maze};

/// A straight octile move and a diagonal one, as whole numbers that are exact enough.
pub const OCTILE_UNIT: u32 = 408;
const OCTILE_DIAGONAL: u32 = 577;

/// Open flags inside a border of walls, so that a rival's moves need no tests for the edge.
pub struct Board {
    open: Vec<bool>,
    /// Of entering each cell, if they have been given.
    costs: Vec<u8>,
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
            costs: Vec::new(),
            stride: stride as u32,
            start: stride as u32 + 1,
            goal: (maze.height() * stride + maze.width()) as u32,
        }
    }

    pub fn with_costs(self, cost: impl Fn(Cell) -> u32) -> Board {
        let stride = self.stride as usize;
        let cost = |at: usize| if self.open[at] { cost(Cell::new(at / stride - 1, at % stride - 1)) as u8 } else { 0 };
        Board { costs: (0..self.open.len()).map(cost).collect(), ..self }
    }

    /// In `D`, `L`, `R`, `U` order.
    fn around(&self, cell: u32) -> [u32; 4] {
        [cell + self.stride, cell - 1, cell + 1, cell - self.stride]
    }

    fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + use<'_> {
        self.around(cell).into_iter().filter(|&next| self.open[next as usize])
    }

    /// Each diagonal neighbour, with the two cells beside the way to it.
    fn diagonals(&self, cell: u32) -> impl Iterator<Item = [u32; 3]> + use<> {
        let [down, left, right, up] = self.around(cell);
        [[down - 1, down, left], [down + 1, down, right], [up - 1, up, left], [up + 1, up, right]].into_iter()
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
        self.petgraph_paths(|cell| self.neighbours(cell).collect(), usize::MAX)
    }

    /// The same with king's moves, for the first `limit` paths.
    pub fn petgraph_kings_list(&self, limit: usize) -> u64 {
        let diagonals = |cell| self.diagonals(cell).map(|[next, ..]| next).filter(|&next| self.open[next as usize]);
        self.petgraph_paths(|cell| self.neighbours(cell).chain(diagonals(cell)).collect(), limit)
    }

    fn petgraph_paths(&self, neighbours: impl Fn(u32) -> Vec<u32>, limit: usize) -> u64 {
        let cells = (0..self.open.len() as u32).filter(|&cell| self.open[cell as usize]);
        let edges = cells.flat_map(|cell| neighbours(cell).into_iter().map(move |next| (cell, next)));
        let edges = edges.filter(|(cell, next)| next > cell);
        let graph = UnGraph::<(), ()>::from_edges(edges);
        let (start, goal) = (NodeIndex::from(self.start), NodeIndex::from(self.goal));
        let paths = all_simple_paths::<Vec<_>, _, foldhash::fast::RandomState>(&graph, start, goal, 0, None);
        paths.take(limit).map(black_box).fold(0, |count, _| count + 1)
    }

    /// The moves in a shortest path.
    pub fn pathfinding_bfs(&self) -> Option<usize> {
        bfs(&self.start, |&cell| self.neighbours(cell), |&cell| cell == self.goal).map(|cells| cells.len() - 1)
    }

    /// The least cost by straight moves, with A* if it `is_guided` and otherwise with Dijkstra's search.
    pub fn pathfinding_costs(&self, is_guided: bool) -> Option<u32> {
        let successors = |&cell: &u32| self.neighbours(cell).map(|next| (next, self.costs[next as usize].into()));
        self.pathfinding_cheapest(successors, is_guided.then_some(|rows, columns| rows + columns))
    }

    /// The same by octile moves, in [`OCTILE_UNIT`]s.
    pub fn pathfinding_octile(&self, is_guided: bool) -> Option<u32> {
        let successors = |&cell: &u32| {
            let diagonals = self.diagonals(cell).filter(|cells| cells.iter().all(|&cell| self.open[cell as usize]));
            self.neighbours(cell)
                .map(|next| (next, OCTILE_UNIT))
                .chain(diagonals.map(|[next, ..]| (next, OCTILE_DIAGONAL)))
        };
        let estimate =
            |rows: u32, columns: u32| rows.abs_diff(columns) * OCTILE_UNIT + rows.min(columns) * OCTILE_DIAGONAL;
        self.pathfinding_cheapest(successors, is_guided.then_some(estimate))
    }

    /// `estimate` takes the rows and the columns to the goal.
    fn pathfinding_cheapest<I: Iterator<Item = (u32, u32)>>(
        &self,
        successors: impl Fn(&u32) -> I,
        estimate: Option<impl Fn(u32, u32) -> u32>,
    ) -> Option<u32> {
        let (is_goal, row, column) =
            (|&cell: &u32| cell == self.goal, self.goal / self.stride, self.goal % self.stride);
        let found = match estimate {
            Some(estimate) => astar(
                &self.start,
                successors,
                |cell| estimate(row - cell / self.stride, column - cell % self.stride),
                is_goal,
            ),
            None => dijkstra(&self.start, successors, is_goal),
        };
        found.map(|(_, cost)| cost)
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
