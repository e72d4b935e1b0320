//! Prunes a digraph. With one-way edges no fast method is exact, so some of what is kept may lie on no path.

use fixedbitset::FixedBitSet;

use super::block::{Undirected, on_paths};
use super::distance::{Costs, UNREACHED, distances_from, distances_to};
use super::limits::{binding_limits, can_alternate, required_goal};
use super::no_path::NoPath;
use super::ready::{Gate, Prune, Pruned};
use crate::Error;
use crate::control::memory::Memory;
use crate::graph::digraph::Edge;
use crate::graph::{Digraph, Graph};

impl Prune for Digraph {
    const FINDS_GATES: bool = false;

    fn obstacle(&self, memory: Memory) -> Result<Option<NoPath>, Error> {
        memory.with((2 * self.vertices() * size_of::<u32>()) as f64)?;
        Ok((distances_to(self, &self.goals)[self.start] == UNREACHED).then_some(NoPath::Moves))
    }

    fn prune(&self, memory: Memory) -> Result<Pruned<Digraph>, Error> {
        let memory = self.hold_subgraph(memory)?;
        memory.with(
            (3 * self.vertices() * size_of::<u32>()) as f64 + self.max_cost.map_or(0.0, |_| 2.0 * Costs::bytes(self)),
        )?;
        let (within, shortest) = match in_reach(self)? {
            Ok(found) => found,
            Err(reason) => return Ok(Err(reason)),
        };
        // An edge may have been within one limit only by way of edges that the other has dropped.
        if within.obstacle(memory)?.is_some() {
            return Ok(Err(NoPath::Rules));
        }
        let mut is_kept = FixedBitSet::with_capacity(within.vertices());
        is_kept.extend(on_paths(&within, memory)?.0.into_iter().map(|vertex| vertex as usize));
        let mut kept = if is_kept.is_full() {
            within
        } else {
            within.hold_subgraph(memory)?;
            within.subgraph(within.start, |edge| is_kept[edge.from as usize] && is_kept[edge.to as usize])
        };
        kept.was_two_way = self.max_cost.is_none() && (self.was_two_way || is_two_way(self));
        Ok(with_binding_limits(self, kept, shortest).map(|kept| (kept, Vec::new())))
    }
}

impl Undirected for Digraph {
    /// How many of its outgoing edges, and then of its incoming ones, have been gone through.
    type Rest = u32;

    fn all_neighbours(&self, _vertex: usize) -> u32 {
        0
    }

    #[inline]
    fn next_neighbour(&self, vertex: usize, done: &mut u32) -> Option<(usize, u32)> {
        let outgoing = self.outgoing(vertex);
        let next = match (*done as usize).checked_sub(outgoing.len()) {
            None => self.edge(outgoing.start + *done).to,
            Some(index) => self.edge(*self.incoming(vertex).get(index)?).from,
        };
        *done += 1;
        Some((next as usize, 0))
    }

    fn gate(&self, _vertex: usize, _is_onward: impl Fn(usize) -> bool) -> Option<Gate> {
        None
    }
}

/// Whether each edge has its reverse, but for those into the start or out of a goal.
fn is_two_way(maze: &Digraph) -> bool {
    let is_inner = |&vertex: &usize| vertex != maze.start && !maze.is_goal(vertex);
    let mut successors = Vec::new();
    (0..maze.vertices()).filter(is_inner).all(|vertex| {
        successors.clear();
        successors.extend(maze.successors(vertex).filter(is_inner));
        successors.sort_unstable();
        // Incoming edges are in the order of the vertices that they leave.
        maze.predecessors(vertex).filter(is_inner).eq(successors.iter().copied())
    })
}

/// The edges that some walk within the limits uses, and the fewest moves to a goal.
fn in_reach(maze: &Digraph) -> Result<Result<(Digraph, usize), NoPath>, Error> {
    let out_of_reach = |vertex| Ok(Err(NoPath::CellOutOfReach(maze.place(vertex))));
    let goals = match required_goal(maze) {
        Ok(goal) => goal.map_or_else(|| maze.goals.clone(), |goal| vec![goal]),
        Err(other) => return out_of_reach(other),
    };
    let (from_start, to_goal) = (distances_from(maze, maze.start), distances_to(maze, &goals));
    let shortest = to_goal[maze.start] as usize;
    if shortest == UNREACHED as usize {
        return out_of_reach(goals[0]);
    } else if shortest > maze.demands.max_length {
        return Ok(Err(NoPath::TooFar { shortest }));
    }
    let most_moves = maze.demands.max_length.min(UNREACHED as usize - 1) as u64;
    let is_near = |edge: &Edge| {
        u64::from(from_start[edge.from as usize]) + 1 + u64::from(to_goal[edge.to as usize]) <= most_moves
    };
    let Some(max_cost) = maze.max_cost else { return Ok(Ok((maze.subgraph(maze.start, is_near), shortest))) };

    let cost_to_goal = Costs::to(maze, &goals)?;
    if cost_to_goal.at(maze, maze.start, maze.heading) > max_cost {
        return Ok(Err(NoPath::Rules));
    }
    let cost_from_start = Costs::from_start(maze)?;
    let is_cheap = |edge: &Edge| {
        let heading = maze.costs.heading(edge.direction);
        let before = cost_from_start.at(maze, edge.from as usize, heading).saturating_add(maze.entry_ticks(*edge));
        before.saturating_add(cost_to_goal.at(maze, edge.to as usize, heading)) <= max_cost
    };
    Ok(Ok((maze.subgraph(maze.start, |edge| is_near(edge) && is_cheap(edge)), shortest)))
}

/// `kept`, which pruning left of `maze`, with only those length limits that rule out some path.
fn with_binding_limits(maze: &Digraph, mut kept: Digraph, shortest: usize) -> Result<Digraph, NoPath> {
    let is_lost = |&vertex: &usize| maze.is_required(vertex) && kept.cells.binary_search(&maze.cells[vertex]).is_err();
    if let Some(vertex) = (0..maze.vertices()).find(is_lost) {
        return Err(NoPath::CellOutOfReach(maze.place(vertex)));
    }
    if maze.demands.required == kept.vertices()
        && let Some(is_other) = two_colours(&kept)
        && !can_alternate(kept.vertices(), is_other.count_ones(..), is_other[kept.goals[0]])
    {
        return Err(NoPath::Colours);
    }
    kept.demands = binding_limits(&kept, shortest, 1)?;
    Ok(kept)
}

/// If every edge can join two colours, as a knight's moves do: the vertices that do not have the colour of the start.
fn two_colours(maze: &Digraph) -> Option<FixedBitSet> {
    let distances = distances_from(maze, maze.start);
    let is_odd = |vertex: u32| distances[vertex as usize] % 2 == 1;
    let mut is_other = FixedBitSet::with_capacity(maze.vertices());
    is_other.extend((0..maze.vertices()).filter(|&vertex| is_odd(vertex as u32)));
    maze.edges.iter().all(|edge| is_odd(edge.from) != is_odd(edge.to)).then_some(is_other)
}
