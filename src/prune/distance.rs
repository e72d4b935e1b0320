//! The fewest moves and the least costs between vertices, by the steps that the rules allow and through no goal.

use std::collections::VecDeque;

use crate::Error;
use crate::control::memory::Memory;
use crate::graph::cost::Heading;
use crate::graph::digraph::Edge;
use crate::graph::dijkstra::{Dijkstra, INFINITE};
use crate::graph::{Digraph, Graph};

/// The distance of a vertex that cannot be reached. Sums of a few do not overflow a `u64`.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// For each vertex, the fewest moves from `source`.
pub(crate) fn distances_from(maze: &impl Graph, source: usize) -> Vec<u32> {
    spread(maze, &[source], |vertex| maze.successors(vertex), true)
}

/// For each vertex, the fewest moves to one of `targets`.
pub(crate) fn distances_to(maze: &impl Graph, targets: &[usize]) -> Vec<u32> {
    spread(maze, targets, |vertex| maze.predecessors(vertex), false)
}

fn spread<I: Iterator<Item = usize>>(
    maze: &impl Graph,
    sources: &[usize],
    neighbours: impl Fn(usize) -> I,
    enters_goals: bool,
) -> Vec<u32> {
    let mut distances = vec![UNREACHED; maze.vertices()];
    sources.iter().for_each(|&source| distances[source] = 0);
    let mut queue: VecDeque<u32> = sources.iter().map(|&source| source as u32).collect();
    while let Some(vertex) = queue.pop_front().map(|vertex| vertex as usize) {
        for next in neighbours(vertex) {
            if distances[next] == UNREACHED && (enters_goals || !maze.is_goal(next)) {
                distances[next] = distances[vertex] + 1;
                if !maze.is_goal(next) {
                    queue.push_back(next as u32);
                }
            }
        }
    }
    distances
}

/// A cost in ticks for each vertex and heading, or [`INFINITE`].
pub(crate) struct Costs {
    /// By [`Costs::index`].
    pub ticks: Vec<u64>,
}

impl Costs {
    /// What it takes for `graph`, with the search that makes it.
    pub fn bytes(graph: &Digraph) -> f64 {
        (48 * graph.vertices() * graph.costs.headings()) as f64
    }

    /// The least cost to one of `targets`, for a path that has come to the vertex with the heading.
    pub fn to(graph: &Digraph, targets: &[usize]) -> Result<Costs, Error> {
        Costs::spread(graph, targets, |vertex| graph.incoming(vertex).iter().copied(), |edge| edge.from)
    }

    /// The least cost from the start, for a path that is to leave the vertex with the heading. The first turn is free.
    pub fn from_start(graph: &Digraph) -> Result<Costs, Error> {
        Costs::spread(graph, &[graph.start], |vertex| graph.outgoing(vertex), |edge| edge.to)
    }

    #[inline]
    pub fn index(graph: &Digraph, vertex: usize, heading: Heading) -> usize {
        vertex * graph.costs.headings() + usize::from(heading)
    }

    pub fn at(&self, graph: &Digraph, vertex: usize, heading: Heading) -> u64 {
        self.ticks[Costs::index(graph, vertex, heading)]
    }

    /// A path goes straight on for nothing. To turn it first drops its heading, and pays when it takes the next.
    fn spread<I: Iterator<Item = u32>>(
        graph: &Digraph,
        sources: &[usize],
        edges: impl Fn(usize) -> I,
        far_end: impl Fn(Edge) -> u32,
    ) -> Result<Costs, Error> {
        let (costs, headings) = (&graph.costs, graph.costs.headings());
        // Callers hold its bytes beforehand.
        let mut search = Dijkstra::new(graph.vertices() * headings, Memory::UNLIMITED)?;
        for state in sources.iter().flat_map(|&source| source * headings..(source + 1) * headings) {
            search.reach(state, 0, state, || 0)?;
        }
        while let Some((state, cost)) = search.settle(INFINITE)? {
            let (vertex, heading) = (state / headings, (state % headings) as Heading);
            let mut reach =
                |vertex, heading, cost| search.reach(Costs::index(graph, vertex, heading), cost, state, || 0);
            if heading == costs.no_heading() {
                (0..heading).try_for_each(|other| reach(vertex, other, cost + costs.turn_ticks()))?;
            } else {
                reach(vertex, costs.no_heading(), cost)?;
            }
            for edge in edges(vertex).map(|edge| graph.edge(edge)).filter(|it| costs.heading(it.direction) == heading) {
                reach(far_end(edge) as usize, heading, cost + graph.entry_ticks(edge))?;
            }
        }
        Ok(Costs { ticks: (0..graph.vertices() * headings).map(|state| search.cost(state)).collect() })
    }
}
