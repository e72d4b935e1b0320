//! Lists the steps of a maze as the edges of a digraph.

use std::convert::Infallible;

use crate::control::memory::Memory;
use crate::graph::demands::Demands;
use crate::graph::digraph::Edge;
use crate::graph::{Digraph, GOAL, Graph, OPEN, PASSAGES, REQUIRED};
use crate::maze::steps::Landing;
use crate::{Error, Maze};

/// The open cells that `keeps_cell` accepts, and the steps between them that `keeps_step` does. The ends and the
/// required cells are vertices in any case, even if they are walls.
pub(super) fn digraph(
    maze: &Maze,
    keeps_cell: impl Fn(usize) -> bool,
    keeps_step: impl Fn(usize, Landing) -> bool,
    memory: Memory,
) -> Result<Digraph, Error> {
    let (grid, stepper) = (&maze.grid, maze.stepper());
    let is_kept = |cell: usize| grid.cells[cell] & OPEN != 0 && keeps_cell(cell);
    let is_vertex = |&cell: &usize| is_kept(cell) || cell == grid.start || grid.cells[cell] & (GOAL | REQUIRED) != 0;
    let mut memory = memory.with((grid.cells.len() * size_of::<u32>()) as f64)?;
    let (mut cells, mut numbers) = (Vec::new(), vec![0u32; grid.cells.len()]);
    for cell in (0..grid.cells.len()).filter(is_vertex) {
        numbers[cell] = cells.len() as u32;
        memory.push(&mut cells, cell as u32)?;
    }
    let memory = memory.with((cells.len() * Digraph::BYTES_PER_VERTEX) as f64)?;

    let tails = || cells.iter().map(|&cell| cell as usize).filter(|&cell| is_kept(cell) && !grid.is_goal(cell));
    let each_edge = |from: usize, visit: &mut dyn FnMut(Edge)| {
        stepper.each_step(from, |landing @ Landing { cell, letter, direction, .. }| {
            if cell != grid.start && keeps_cell(cell) && keeps_step(from, landing) {
                visit(Edge { from: numbers[from], to: numbers[cell], letter, direction });
            }
            Ok::<(), Infallible>(())
        })
    };
    // They are counted first: long jumps can make very many, and a list that doubles would waste half its memory.
    let mut count = 0;
    for from in tails() {
        let Ok(()) = each_edge(from, &mut |_| count += 1);
        memory.with((count * Digraph::BYTES_PER_EDGE) as f64)?;
        u32::try_from(count).map_err(|_| Error::unsupported("the maze has more than 2^32 steps"))?;
    }
    let mut edges = Vec::with_capacity(count);
    for from in tails() {
        let Ok(()) = each_edge(from, &mut |edge| edges.push(edge));
    }

    let flags = cells.iter().map(|&cell| grid.cells[cell as usize] & !PASSAGES).collect();
    let mut graph = Digraph::new([grid.height, grid.width], cells, flags, numbers[grid.start] as usize, edges);
    // The edges have taken the place of the rule on moves.
    graph.demands = Demands { moves: PASSAGES, ..grid.demands };
    (graph.costs, graph.heading) = (maze.costs.clone(), maze.costs.no_heading());
    graph.names = maze.graph.as_ref().map(|listed| listed.names.clone());
    Ok(graph)
}
