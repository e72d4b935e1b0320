//! A maze as lists of one-way edges, which can hold any kind of step.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use super::cell::Cell;
use super::cost::{CostModel, Heading};
use super::demands::Demands;
use super::names::Names;
use super::path::{Move, Step};
use super::{EdgeSet, GOAL, Graph};
use crate::Error;
use crate::control::memory::Memory;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    /// The move that it prints as, if it leads to an adjacent cell.
    pub letter: Option<Move>,
    /// As the [`CostModel`] knows it.
    pub direction: u8,
}

/// No edge leaves a goal or enters the start, and no two have the same ends.
#[derive(Clone)]
pub(crate) struct Digraph {
    pub height: usize,
    pub width: usize,
    /// For each vertex, its cell in reading order. Ascending.
    pub cells: Vec<u32>,
    /// By cell, if a path prints as the names of its vertices.
    pub names: Option<Arc<Names>>,
    pub flags: Vec<u8>,
    pub start: usize,
    pub goals: Vec<usize>,
    /// By the vertex that they leave, and then in path order.
    pub edges: Vec<Edge>,
    /// For each vertex and one more, where its edges begin.
    first_out: Vec<u32>,
    /// The indices of the edges, by the vertex that they enter, and where each vertex's begin.
    incoming: Vec<u32>,
    first_in: Vec<u32>,
    pub demands: Demands,
    pub costs: CostModel,
    /// With which a path leaves the start.
    pub heading: Heading,
    /// In ticks. `None` for no limit.
    pub max_cost: Option<u64>,
    /// Whether every edge had its reverse before pruning, which drops some that no path within the limits uses.
    pub was_two_way: bool,
}

impl Digraph {
    pub const BYTES_PER_VERTEX: usize = 13;
    pub const BYTES_PER_EDGE: usize = size_of::<Edge>() + size_of::<u32>();

    /// It has no rules, and each step costs 1. The arguments are as the fields of those names.
    pub fn new(
        [height, width]: [usize; 2],
        cells: Vec<u32>,
        flags: Vec<u8>,
        start: usize,
        edges: Vec<Edge>,
    ) -> Digraph {
        let ends_of_runs = |end: fn(&Edge) -> u32| {
            let mut ends = vec![0u32; cells.len() + 1];
            edges.iter().for_each(|edge| ends[end(edge) as usize + 1] += 1);
            (0..cells.len()).for_each(|vertex| ends[vertex + 1] += ends[vertex]);
            ends
        };
        let (first_out, first_in) = (ends_of_runs(|edge| edge.from), ends_of_runs(|edge| edge.to));
        let (mut incoming, mut next) = (vec![0; edges.len()], first_in.clone());
        for (edge, index) in edges.iter().zip(0..) {
            incoming[next[edge.to as usize] as usize] = index;
            next[edge.to as usize] += 1;
        }
        let goals = (0..flags.len()).filter(|&vertex| flags[vertex] & GOAL != 0).collect();
        let (demands, costs, heading, max_cost) = (Demands::NONE, CostModel::UNIT, 0, None);
        Digraph {
            height,
            width,
            cells,
            names: None,
            flags,
            start,
            goals,
            edges,
            first_out,
            incoming,
            first_in,
            demands,
            costs,
            heading,
            max_cost,
            was_two_way: false,
        }
    }

    /// The graph from `start`, with the edges that `keeps` accepts and the vertices that those touch.
    pub fn subgraph(&self, start: usize, keeps: impl Fn(&Edge) -> bool) -> Digraph {
        let mut edges: Vec<Edge> =
            self.edges.iter().copied().filter(|it| it.to as usize != start && keeps(it)).collect();
        edges.shrink_to_fit();
        let mut numbers = vec![0; self.vertices()];
        numbers[start] = 1;
        edges.iter().flat_map(|edge| [edge.from, edge.to]).for_each(|vertex| numbers[vertex as usize] = 1);
        let (mut cells, mut flags) = (Vec::new(), Vec::new());
        for (vertex, number) in numbers.iter_mut().enumerate().filter(|(_, is_kept)| **is_kept != 0) {
            *number = cells.len() as u32;
            cells.push(self.cells[vertex]);
            flags.push(self.flags[vertex]);
        }
        edges
            .iter_mut()
            .for_each(|edge| (edge.from, edge.to) = (numbers[edge.from as usize], numbers[edge.to as usize]));
        let graph = Digraph::new([self.height, self.width], cells, flags, numbers[start] as usize, edges);
        Digraph {
            names: self.names.clone(),
            demands: self.demands,
            costs: self.costs.clone(),
            heading: self.heading,
            max_cost: self.max_cost,
            ..graph
        }
    }

    /// `memory` with a subgraph held, and what it takes to make one.
    pub fn hold_subgraph(&self, memory: Memory) -> Result<Memory, Error> {
        memory.with(2.0 * self.bytes())?;
        memory.with(self.bytes())
    }

    /// The indices of the edges that leave `vertex`.
    #[inline]
    pub fn outgoing(&self, vertex: usize) -> Range<u32> {
        self.first_out[vertex]..self.first_out[vertex + 1]
    }

    /// The indices of the edges that enter `vertex`.
    #[inline]
    pub fn incoming(&self, vertex: usize) -> &[u32] {
        &self.incoming[self.first_in[vertex] as usize..self.first_in[vertex + 1] as usize]
    }

    #[inline]
    pub fn edge(&self, index: u32) -> Edge {
        self.edges[index as usize]
    }

    #[inline]
    pub fn place(&self, vertex: usize) -> Cell {
        let (cell, width) = (self.cells[vertex], self.width as u32);
        Cell::new((cell / width) as usize, (cell % width) as usize)
    }

    #[inline]
    fn cells_of(&self, edge: Edge) -> [usize; 2] {
        [self.cell(edge.from as usize), self.cell(edge.to as usize)]
    }

    /// The cost of `edge`, turns aside.
    #[inline]
    pub fn entry_ticks(&self, edge: Edge) -> u64 {
        self.costs.entry_ticks(edge.direction, self.cells_of(edge))
    }

    /// The cost and the heading of a path that had these, once it has taken `edge`.
    #[inline]
    pub fn after(&self, (cost, heading): (u64, Heading), edge: Edge) -> (u64, Heading) {
        let more = self.costs.step_ticks(heading, edge.direction, self.cells_of(edge));
        (cost + more, self.costs.heading(edge.direction))
    }

    /// The cost and the heading of a path from the start.
    pub fn after_all(&self, edges: &[u32]) -> (u64, Heading) {
        edges.iter().fold((0, self.heading), |so_far, &edge| self.after(so_far, self.edge(edge)))
    }
}

impl Graph for Digraph {
    type Edge = u32;
    type Edges = EdgeRange;

    const STEP_BYTES: f64 = 60.0;
    const IS_GRID: bool = false;

    #[inline]
    fn flags(&self) -> &[u8] {
        &self.flags
    }

    fn start(&self) -> usize {
        self.start
    }

    fn goals(&self) -> &[usize] {
        &self.goals
    }

    fn demands(&self) -> Demands {
        self.demands
    }

    fn area(&self) -> usize {
        self.height * self.width
    }

    fn columns(&self) -> usize {
        self.width
    }

    fn is_two_way(&self) -> bool {
        self.was_two_way
    }

    #[inline]
    fn cell(&self, vertex: usize) -> usize {
        self.cells[vertex] as usize
    }

    #[inline]
    fn edges_to(&self, vertex: usize, mut accept: impl FnMut(usize) -> bool) -> EdgeRange {
        let Range { start, end } = self.outgoing(vertex);
        // Every edge is tested, so that no branch depends on an answer.
        let (mut first, mut last) = (end, start);
        for (edge, index) in self.edges[start as usize..end as usize].iter().zip(start..) {
            let is_taken = accept(edge.to as usize);
            first = first.min(select_unpredictable(is_taken, index, end));
            last = select_unpredictable(is_taken, index + 1, last);
        }
        EdgeRange { first, len: last.saturating_sub(first), is_marked: false }
    }

    #[inline]
    fn head(&self, _tail: usize, edge: u32) -> usize {
        self.edge(edge).to as usize
    }

    #[inline]
    fn tail(&self, _head: usize, edge: u32) -> usize {
        self.edge(edge).from as usize
    }

    #[inline]
    fn successors(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.outgoing(vertex).map(|edge| self.edge(edge).to as usize)
    }

    #[inline]
    fn predecessors(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.incoming(vertex).iter().map(|&edge| self.edge(edge).from as usize)
    }

    #[inline]
    fn step(&self, edge: u32) -> Step {
        let Edge { to, letter, .. } = self.edge(edge);
        letter.map_or_else(|| Step::To(self.place(to as usize)), Step::Move)
    }

    fn ticks(&self, path: &[u32]) -> u64 {
        self.after_all(path).0
    }

    fn bytes(&self) -> f64 {
        (self.vertices() * Digraph::BYTES_PER_VERTEX + self.edges.len() * Digraph::BYTES_PER_EDGE) as f64
    }

    fn has_rules(&self) -> bool {
        self.demands != Demands::NONE || self.max_cost.is_some()
    }
}

/// Consecutive edges of one vertex. Unlike a mask, a range can hold any number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct EdgeRange {
    first: u32,
    len: u32,
    is_marked: bool,
}

impl EdgeRange {
    /// From the first of `edges` that `accept` takes to the last.
    #[inline]
    pub fn around(mut edges: Range<u32>, mut accept: impl FnMut(u32) -> bool) -> EdgeRange {
        let Some(first) = edges.find(|&edge| accept(edge)) else { return EdgeRange::default() };
        EdgeRange { first, len: edges.rfind(|&edge| accept(edge)).unwrap_or(first) + 1 - first, is_marked: false }
    }

    pub fn indices(self) -> Range<u32> {
        self.first..self.first + self.len
    }
}

impl EdgeSet<u32> for EdgeRange {
    fn only(edge: u32) -> EdgeRange {
        EdgeRange { first: edge, len: 1, is_marked: false }
    }

    #[inline]
    fn first(self) -> Option<u32> {
        self.indices().next()
    }

    #[inline]
    fn without_first(self) -> EdgeRange {
        EdgeRange { first: self.first + 1, len: self.len - 1, ..self }
    }

    fn with_first(self, edge: u32) -> EdgeRange {
        EdgeRange { first: edge, len: if self.len == 0 { 1 } else { self.indices().end - edge }, ..self }
    }

    fn then(self, later: EdgeRange) -> Option<EdgeRange> {
        match (self.len, later.len) {
            (0, _) => Some(later),
            (_, 0) => Some(self),
            _ => (self.indices().end == later.first).then_some(EdgeRange { len: self.len + later.len, ..self }),
        }
    }

    fn contains(self, edge: u32) -> bool {
        self.indices().contains(&edge)
    }

    #[inline]
    fn len(self) -> usize {
        self.len as usize
    }

    fn is_marked(self) -> bool {
        self.is_marked
    }

    #[inline]
    fn marked(self, is_marked: bool) -> EdgeRange {
        EdgeRange { is_marked, ..self }
    }
}
