//! Adds the rules to a board for a digraph.
//!
//! It completes a path exactly when that obeys the rules. Other edges it rules out by distances in the empty maze,
//! which the path itself may have made longer. The [guide](crate::engine::search::guide) notices when it has.

use std::sync::Arc;

use crate::Error;
use crate::engine::search::board::Board;
use crate::graph::cost::Heading;
use crate::graph::digraph::EdgeRange;
use crate::graph::{Digraph, Graph};
use crate::prune::{self, Costs, Detours, Stops};

/// The most required vertices that the bounds reckon with.
const MAX_STOPS: usize = 6;
/// The [work](Board::work) of entering a vertex, beside the guide's of pruning one.
const ENTRY_WORK: u64 = 1;

/// Lower bounds on what it takes to finish a path, each only if the rules limit it.
struct Bounds {
    stops: Vec<usize>,
    moves: Option<Detours<u32>>,
    ticks: Option<Detours<u64>>,
}

pub(super) fn some_stops(maze: &Digraph) -> Vec<usize> {
    prune::stops(maze, MAX_STOPS).into_iter().take(MAX_STOPS).collect()
}

fn cost_bounds(maze: &Digraph, stops: &[usize]) -> Result<Detours<u64>, Error> {
    let place_of = |vertex| Costs::index(maze, vertex, maze.costs.no_heading());
    Detours::new(&maze.goals, stops, place_of, |targets| Costs::to(maze, targets).map(|costs| costs.ticks))
}

/// The most that the bounds take, while they are made and while the guide prunes.
pub(super) fn bounds_bytes(maze: &Digraph) -> f64 {
    let distances = ((3 + maze.demands.required.min(MAX_STOPS)) * maze.vertices() * size_of::<u32>()) as f64;
    distances + maze.max_cost.map_or(0.0, |_| 2.0 * (distances * maze.costs.headings() as f64 + Costs::bytes(maze)))
}

/// No path through the pruned `maze` costs fewer ticks. It takes the memory of a walk under a limit on cost.
pub(crate) fn least_cost(maze: &Digraph) -> Result<u64, Error> {
    let (stops, start) = (some_stops(maze), Costs::index(maze, maze.start, maze.heading));
    let fewest_moves = maze.demands.min_length.max(maze.demands.required.saturating_sub(1)) as u64;
    let by_length = fewest_moves * maze.edges.iter().map(|&edge| maze.entry_ticks(edge)).min().unwrap_or(0);
    Ok(cost_bounds(maze, &stops)?.to_finish(start, (1 << stops.len()) - 1).max(by_length))
}

/// What the rules need to know of a path.
#[derive(Clone, Copy)]
struct Status {
    cost: u64,
    heading: Heading,
    /// The required vertices that are no goal and not yet visited, and the stops among them.
    missing: usize,
    stops: Stops,
}

#[derive(Clone)]
pub(super) struct BoundedBoard<B> {
    board: B,
    bounds: Arc<Bounds>,
    now: Status,
    /// What `now` was before each vertex of the path.
    history: Vec<Status>,
    work: u64,
}

impl<B: Board<Maze = Digraph>> BoundedBoard<B> {
    /// The maze is pruned, so a required goal is the only goal.
    pub fn new(board: B) -> Result<Self, Error> {
        let (maze, stops) = (board.maze(), some_stops(board.maze()));
        let moves = maze.demands.has_max_length().then(|| Detours::in_moves(maze, &stops));
        let ticks = maze.max_cost.map(|_| cost_bounds(maze, &stops)).transpose()?;
        let missing = maze.demands.required - usize::from(maze.is_required(maze.goals[0]));
        let now = Status { cost: 0, heading: maze.heading, missing, stops: (1 << stops.len()) - 1 };
        Ok(BoundedBoard { bounds: Arc::new(Bounds { stops, moves, ticks }), board, now, history: Vec::new(), work: 0 })
    }

    /// The moves of the path once it has taken another edge.
    fn next_length(&self) -> usize {
        self.history.len()
    }

    /// Whether the path can take `edge` to `vertex` and still end within the limits.
    fn is_within_limits(&self, edge: u32, vertex: usize) -> bool {
        let (maze, Status { cost, heading, stops, .. }) = (self.maze(), self.now);
        let is_near = |moves: &Detours<u32>| {
            self.next_length() + moves.to_finish(vertex, stops) as usize <= maze.demands.max_length
        };
        let is_cheap = |ticks: &Detours<u64>| {
            let (cost, heading) = maze.after((cost, heading), maze.edge(edge));
            Some(cost.saturating_add(ticks.to_finish(Costs::index(maze, vertex, heading), stops))) <= maze.max_cost
        };
        self.bounds.moves.as_ref().is_none_or(is_near) && self.bounds.ticks.as_ref().is_none_or(is_cheap)
    }
}

impl<B: Board<Maze = Digraph>> Board for BoundedBoard<B> {
    type Maze = Digraph;
    /// The free vertices, how many required ones are missing, and the moves, cost and heading as far as they matter.
    type Region = (B::Region, u32, u32, u64, Heading);

    const HAS_REGIONS: bool = B::HAS_REGIONS;
    const HAS_RULES: bool = true;

    fn maze(&self) -> &Digraph {
        self.board.maze()
    }

    fn admits(&self, edge: u32, vertex: usize) -> bool {
        self.board.admits(edge, vertex) && self.is_within_limits(edge, vertex)
    }

    fn completes(&self, edge: u32) -> bool {
        let maze = self.maze();
        self.now.missing == 0
            && self.next_length() >= maze.demands.min_length
            && self.is_within_limits(edge, maze.edge(edge).to as usize)
    }

    fn enter(&mut self, by: Option<u32>, vertex: usize) -> EdgeRange {
        self.history.push(self.now);
        self.work += ENTRY_WORK;
        let offered = self.board.enter(by, vertex);
        let (maze, now) = (self.board.maze(), &mut self.now);
        if let Some(edge) = by.filter(|_| maze.max_cost.is_some()) {
            (now.cost, now.heading) = maze.after((now.cost, now.heading), maze.edge(edge));
        }
        if maze.is_required(vertex) {
            now.missing -= 1;
            now.stops &= !self.bounds.stops.iter().position(|&stop| stop == vertex).map_or(0, |index| 1 << index);
        }
        // The vertices still to visit before a goal.
        let needed = self.now.missing.max(maze.demands.min_length.saturating_sub(self.next_length()));
        let is_lost = |(index, &stop): (usize, &usize)| {
            self.now.stops >> index & 1 != 0 && maze.incoming(stop).iter().all(|&edge| !self.board.admits(edge, stop))
        };
        if self.board.free_vertices().is_some_and(|free| free < needed)
            || self.next_length() + needed > maze.demands.max_length
            || self.bounds.stops.iter().enumerate().any(is_lost)
        {
            return EdgeRange::default();
        }
        EdgeRange::around(offered.indices(), |edge| match maze.head(vertex, edge) {
            next if maze.is_goal(next) => self.completes(edge),
            next => self.admits(edge, next),
        })
    }

    fn leave(&mut self, vertex: usize) {
        self.board.leave(vertex);
        self.now = self.history.pop().expect("a vertex is entered before it is left");
    }

    fn region(&self) -> Option<Self::Region> {
        let (demands, Status { cost, heading, missing, .. }) = (self.maze().demands, self.now);
        let moves = demands.moves_that_matter(self.next_length() - 1);
        Some((self.board.region()?, missing as u32, moves as u32, cost, heading))
    }

    fn work(&self) -> u64 {
        self.work
    }
}
