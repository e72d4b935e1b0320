//! The states of a path through a digraph in which no walk can come back to a vertex.
//!
//! Such a path need not remember where it has been. A state is its vertex, and what the rules ask about: how many
//! required vertices it has visited, what it has cost, and its heading. With no rules there is one state a vertex.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::answers::Spent;
use super::graph::StateGraph;
use crate::control::memory::Memory;
use crate::graph::cost::Heading;
use crate::graph::{Digraph, Graph};
use crate::prune::{Acyclic, Costs};
use crate::{Error, Monitor, Step};

/// Nanoseconds to make an edge.
const EDGE_COST: f64 = 30.0;
/// For each state while the graph is made: its place in a hash table that may be growing, and in the lists that
/// put the states in order.
const MAKING_BYTES: f64 = 36.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    vertex: u32,
    required: u32,
    /// 0 if there is no limit on it.
    cost: u64,
    heading: Heading,
}

/// All states are in one layer. Each has a number, by when it was found, and a rank, by which all edges lead onward.
pub(super) struct Unfolded<'a> {
    maze: &'a Digraph,
    keys: Vec<Key>,
    /// For each state and one more, where its edges begin.
    first_edges: Vec<u32>,
    /// The digraph's edge, and the state that it leads to.
    edges: Vec<[u32; 2]>,
    /// The number of the state with each rank, and the other way round.
    order: Vec<u32>,
    ranks: Vec<u32>,
    most_in_flow: usize,
    bits: f64,
}

impl<'a> Unfolded<'a> {
    /// The graph, and what it has cost.
    pub fn new(proof: Acyclic<'a>, monitor: &Monitor) -> Result<(Unfolded<'a>, Spent), Error> {
        let (maze, memory) = (&*proof.ready().maze, proof.ready().memory);
        let (keys, first_edges, edges, order, ranks) = Default::default();
        let mut graph = Unfolded { maze, keys, first_edges, edges, order, ranks, most_in_flow: 0, bits: 0.0 };
        graph.find_states(memory, monitor)?;
        graph.rank_states();
        let lists = [&graph.first_edges, &graph.order, &graph.ranks].map(|list| size_of_val(&list[..]));
        let bytes = size_of_val(&graph.keys[..]) + size_of_val(&graph.edges[..]) + lists.iter().sum::<usize>();
        let spent = Spent { nanoseconds: EDGE_COST * graph.edges.len() as f64, bytes: bytes as f64 };
        Ok((graph, spent))
    }

    fn find_states(&mut self, memory: Memory, monitor: &Monitor) -> Result<(), Error> {
        let Unfolded { maze, keys, first_edges, edges, .. } = self;
        let mut memory = memory.with(maze.max_cost.map_or(0.0, |_| Costs::bytes(maze)))?;
        let limit =
            maze.max_cost.map(|most| Costs::to(maze, &maze.goals).map(|to_goal| (most, to_goal))).transpose()?;
        let (hash, mut numbers) = (|key: Key| FixedState::default().hash_one(key), HashTable::<u32>::new());
        let required = maze.is_required(maze.start).into();
        keys.push(Key { vertex: maze.start as u32, required, cost: 0, heading: maze.heading });
        while let Some(&key) = keys.get(first_edges.len()) {
            monitor.check()?;
            memory = memory.with(MAKING_BYTES)?;
            memory.push(first_edges, edges.len() as u32)?;
            for index in maze.outgoing(key.vertex as usize) {
                let (edge, to) = (maze.edge(index), maze.edge(index).to as usize);
                let (cost, heading) = maze.after((key.cost, key.heading), edge);
                let cost = match &limit {
                    Some((most, to_goal)) if cost.saturating_add(to_goal.at(maze, to, heading)) > *most => continue,
                    Some(_) => cost,
                    None => 0,
                };
                let next =
                    Key { vertex: edge.to, required: key.required + u32::from(maze.is_required(to)), cost, heading };
                let known = numbers.entry(hash(next), |&it| keys[it as usize] == next, |&it| hash(keys[it as usize]));
                let number = *known.or_insert(keys.len() as u32).get();
                if number as usize == keys.len() {
                    memory.push(keys, next)?;
                }
                memory.push(edges, [index, number])?;
            }
            // Each state but the first is the end of an edge, so their numbers fit too.
            u32::try_from(edges.len() + 1)
                .map_err(|_| Error::unsupported("the graph of states has over 2^32 edges"))?;
        }
        first_edges.push(edges.len() as u32);
        keys.shrink_to_fit();
        edges.shrink_to_fit();
        Ok(())
    }

    /// By Kahn's method, breadth first, so that few states are under way at once. It also bounds the walks.
    fn rank_states(&mut self) {
        let mut entering = vec![0u32; self.keys.len()];
        self.edges.iter().for_each(|&[_, next]| entering[next as usize] += 1);
        // The base-2 logarithm of the walks to each state that has been reached.
        let mut bits = vec![f64::NEG_INFINITY; self.keys.len()];
        let (mut order, mut reached) = (Vec::with_capacity(self.keys.len()), 1);
        (self.ranks, bits[0]) = (vec![0; self.keys.len()], 0.0);
        order.push(0);
        for rank in 0..self.keys.len() {
            let (state, mut most_bits) = (order[rank], self.bits);
            for (_, next) in self.edges(state) {
                let (own, sum) = (bits[state as usize], &mut bits[next as usize]);
                reached += usize::from(sum.is_infinite());
                *sum = sum.max(own) + (1.0 + (-(*sum - own).abs()).exp2()).log2();
                most_bits = most_bits.max(*sum);
                entering[next as usize] -= 1;
                order.extend((entering[next as usize] == 0).then_some(next));
            }
            self.ranks[state as usize] = rank as u32;
            (self.most_in_flow, self.bits) = (self.most_in_flow.max(reached - rank), most_bits);
        }
        self.order = order;
    }
}

impl StateGraph for Unfolded<'_> {
    type State = u32;
    type Edge = u32;

    const LENGTH_STEP: u32 = 1;

    fn layers(&self) -> usize {
        1
    }

    fn states_before(&self, layer: usize) -> usize {
        layer * self.keys.len()
    }

    fn states(&self, _layer: usize) -> impl DoubleEndedIterator<Item = u32> {
        self.order.iter().copied()
    }

    fn place(&self, state: u32) -> (usize, usize) {
        (0, self.ranks[state as usize] as usize)
    }

    fn start(&self) -> Option<u32> {
        Some(0)
    }

    fn edges(&self, state: u32) -> impl Iterator<Item = (u32, u32)> {
        let [first, end] = [state, state + 1].map(|state| self.first_edges[state as usize] as usize);
        self.edges[first..end].iter().map(|&[edge, next]| (edge, next))
    }

    fn step(&self, edge: u32) -> Step {
        self.maze.step(edge)
    }

    fn cost(&self, state: u32, edge: u32) -> Option<u64> {
        let cost = || self.maze.after((0, self.keys[state as usize].heading), self.maze.edge(edge)).0;
        (!self.maze.costs.is_unit()).then(cost)
    }

    fn ending(&self, state: u32) -> Option<usize> {
        let Key { vertex, required, .. } = self.keys[state as usize];
        (self.maze.is_goal(vertex as usize) && required as usize == self.maze.demands.required).then_some(0)
    }

    fn cell(&self, state: u32) -> usize {
        self.maze.cell(self.keys[state as usize].vertex as usize)
    }

    fn most_in_flow(&self) -> usize {
        self.most_in_flow
    }

    /// With one to spare for rounding.
    fn bits(&self) -> f64 {
        self.bits + 1.0
    }
}
