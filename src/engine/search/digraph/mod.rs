//! The search on a digraph, whose boards assume nothing about its edges.

mod bounded;
mod masks;
mod probe;

use std::sync::Arc;

use super::board::{Branches, Searchable, Task};
use super::large_board::LargeBoard;
use crate::graph::digraph::{Edge, EdgeRange};
use crate::graph::names::Names;
use crate::graph::path::letter;
use crate::graph::{Digraph, Graph};
use crate::{Error, Options, Step};
pub(crate) use bounded::least_cost;
use bounded::{BoundedBoard, bounds_bytes};
use masks::MaskBoard;

/// The most that one walk takes for each vertex, which may all be on its path.
const WALK_BYTES: f64 = 40.0;
/// Nanoseconds for each partial path, and for each vertex in the test of whether it has cut off the goal.
const NODE_COST: f64 = 15.0;
const TEST_COST: f64 = 0.5;
/// The copies of a path's text that a walk and its listing may hold at once.
const TEXT_COPIES: f64 = 6.0;
/// A longer list of edges is not looked through for the way back.
const MOST_SCANNED: usize = 16;

impl Searchable for Digraph {
    fn run_on_board<T: Task<Digraph>>(&self, options: &Options, task: T) -> Result<T::Output, Error> {
        let (maze, prune) = (Arc::new(self.clone()), options.prune);
        match maze.vertices().div_ceil(64).max(options.tuning().dfs_min_words) {
            words if words <= 2 && maze.has_rules() => task.run(BoundedBoard::new(MaskBoard::<2>::new(maze, true))?),
            _ if maze.has_rules() => task.run(BoundedBoard::new(LargeBoard::new(maze, true))?),
            words if words <= 1 => task.run(MaskBoard::<1>::new(maze, prune)),
            words if words <= 4 => task.run(MaskBoard::<4>::new(maze, prune)),
            _ => task.run(LargeBoard::new(maze, prune)),
        }
    }

    fn walk_bytes(&self) -> f64 {
        // Under rules: what its path leaves, and the two graphs that pruning makes of that.
        let for_rules = if self.has_rules() { 3.0 * self.bytes() + bounds_bytes(self) } else { 0.0 };
        let for_names = TEXT_COPIES * self.names.as_ref().map_or(0, |names| names.text_bytes()) as f64;
        self.bytes() + WALK_BYTES * self.vertices() as f64 + for_rules + for_names
    }

    fn forks(&self) -> usize {
        (0..self.vertices()).filter(|&vertex| self.outgoing(vertex).len() > 1).count()
    }

    fn loops(&self) -> usize {
        let has_edge =
            |from: u32, to: u32| self.successors(from as usize).take(MOST_SCANNED).any(|it| it == to as usize);
        let pairs = self.edges.iter().filter(|edge| edge.from < edge.to || !has_edge(edge.to, edge.from)).count();
        (pairs + 1).saturating_sub(self.vertices())
    }

    fn search_nanoseconds(&self) -> f64 {
        let testing = if self.demands.has_max_length() { 0.0 } else { TEST_COST * self.vertices() as f64 };
        (NODE_COST + testing) * probe::nodes(self) + self.edges.len() as f64
    }

    /// A path is settled by the edge that it takes from each vertex.
    fn most_count_bits(&self) -> usize {
        1 + (0..self.vertices())
            .map(|vertex| self.outgoing(vertex).len().next_power_of_two().ilog2() as usize)
            .sum::<usize>()
    }

    fn residual(&self, prefix: &[u32]) -> Digraph {
        let (mut is_visited, mut demands) = (vec![false; self.vertices()], self.demands);
        for from in prefix.iter().map(|&edge| self.edge(edge).from as usize) {
            is_visited[from] = true;
            demands.required -= usize::from(self.is_required(from));
        }
        let start = prefix.last().map_or(self.start, |&edge| self.edge(edge).to as usize);
        let mut rest = self.subgraph(start, |edge| !is_visited[edge.from as usize] && !is_visited[edge.to as usize]);
        let (cost, heading) = self.after_all(prefix);
        (rest.demands, rest.heading) = (demands.after(prefix.len()), heading);
        rest.max_cost = self.max_cost.map(|most| most - cost);
        rest
    }

    const HAS_ONLY_LETTERS: bool = false;

    /// As [`Maze::path_text`](crate::Maze::path_text) does, but several times as fast.
    #[inline]
    fn push_text(&self, edges: &[u32], text: &mut Vec<u8>) {
        if let Some(names) = &self.names {
            return edges.iter().for_each(|&edge| push_names(self, names, self.edge(edge), text));
        }
        for &edge in edges {
            match self.step(edge) {
                Step::Move(step) => text.push(letter(step)),
                Step::To(cell) => {
                    for (before, number) in [(b'[', cell.row), (b',', cell.col)] {
                        text.push(before);
                        itoa::Buffer::new().format(number as u32).bytes().for_each(|digit| text.push(digit));
                    }
                    text.push(b']');
                }
            }
        }
    }

    fn save_vertex(&self, untried: EdgeRange, next: Option<u32>, bytes: &mut Vec<u8>) {
        let edges = [untried.indices().next(), untried.indices().next_back(), next];
        edges.into_iter().for_each(|edge| bytes.extend(edge.map_or(0, |edge| step_number(self, edge)).to_le_bytes()));
    }

    fn load_remainder(&self, bytes: &[u8]) -> Option<Branches<Digraph>> {
        let (numbers, []) = bytes.as_chunks::<4>() else { return None };
        let (vertices @ [_, ..], []) = numbers.as_chunks::<3>() else { return None };
        let (mut path, mut untried, mut vertex) = (Vec::new(), Vec::new(), self.start);
        for [first, last, next] in vertices.iter().map(|numbers| numbers.map(u32::from_le_bytes)) {
            untried.push(EdgeRange::around(self.outgoing(vertex), |edge| {
                (first..=last).contains(&step_number(self, edge))
            }));
            // If this release prunes the edge, no path lies beyond it.
            let Some(edge) = self.outgoing(vertex).find(|&edge| step_number(self, edge) == next) else { break };
            path.push(edge);
            vertex = self.head(vertex, edge);
        }
        Some((path, untried))
    }

    fn save_edge(&self, edge: u32, bytes: &mut Vec<u8>) {
        bytes.extend(step_number(self, edge).to_le_bytes());
    }
}

/// The name of the vertex that `edge` leads to. Only a path's first edge leaves the start, so that brings its name too.
#[inline]
fn push_names(maze: &Digraph, names: &Names, edge: Edge, text: &mut Vec<u8>) {
    let push = |vertex: u32, text: &mut Vec<u8>| {
        names.with_name(maze.cell(vertex as usize), |name| text.extend_from_slice(name.as_bytes()))
    };
    if edge.from as usize == maze.start {
        push(edge.from, text);
    }
    text.push(b' ');
    push(edge.to, text);
}

/// From 1, in path order: the four letters, and then the cells.
fn step_number(maze: &Digraph, edge: u32) -> u32 {
    let edge = maze.edge(edge);
    edge.letter.map_or(5 + maze.cells[edge.to as usize], |letter| 1 + letter as u32)
}
