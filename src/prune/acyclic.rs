//! The proof that a walk through a digraph cannot come back to a vertex, so that its walks are its paths.

use super::distance::Costs;
use super::ready::Ready;
use crate::Error;
use crate::graph::{Digraph, Graph};

/// A digraph in which no walk from the start to a goal, within the limit on cost, visits a vertex twice.
#[derive(Clone, Copy)]
pub(crate) struct Acyclic<'a>(&'a Ready<'a, Digraph>);

impl<'a> Acyclic<'a> {
    /// It holds if the edges form no cycle. It also holds if only the cheapest walks are allowed and no step is free,
    /// since to cut a loop out of a walk would then make it cheaper still.
    pub fn prove(ready: &'a Ready<'a, Digraph>) -> Result<Option<Acyclic<'a>>, Error> {
        let maze = &*ready.maze;
        ready.memory.with((2 * maze.vertices() * size_of::<u32>()) as f64)?;
        let mut holds = !has_cycle(maze);
        if !holds && maze.max_cost.is_some() && maze.edges.iter().all(|&edge| maze.entry_ticks(edge) > 0) {
            ready.memory.with(Costs::bytes(maze))?;
            holds = maze.max_cost == Some(Costs::to(maze, &maze.goals)?.at(maze, maze.start, maze.heading));
        }
        Ok(holds.then_some(Acyclic(ready)))
    }

    pub fn ready(self) -> &'a Ready<'a, Digraph> {
        self.0
    }
}

/// By Kahn's method: it takes away vertices that nothing enters, and a cycle is what stays.
fn has_cycle(maze: &Digraph) -> bool {
    let mut entering: Vec<u32> = (0..maze.vertices()).map(|vertex| maze.incoming(vertex).len() as u32).collect();
    let mut sources: Vec<u32> = (0..maze.vertices() as u32).filter(|&vertex| entering[vertex as usize] == 0).collect();
    while let Some(vertex) = sources.pop() {
        for next in maze.successors(vertex as usize) {
            entering[next] -= 1;
            sources.extend((entering[next] == 0).then_some(next as u32));
        }
    }
    entering.iter().any(|&edges| edges > 0)
}
