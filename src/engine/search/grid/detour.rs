//! A shortest path by way of one cell, in linear time.
//!
//! It is a cheapest pair of ways out of that cell that share no other, one to the start and one to a goal. As in
//! Suurballe's method, the first is any shortest way, and the second may take over parts of it by walking it backwards.

use std::collections::VecDeque;

use crate::graph::{Graph, Grid};
use crate::prune::{Ready, UNREACHED, distances_from};
use crate::{Error, Move, Path};

/// How the second way came to leave a cell.
#[derive(Clone, Copy)]
struct Hop {
    from: u32,
    /// The move that it made, unless it only went back along the first way.
    step: Option<Move>,
}

/// For each cell: its distance, cost, hop and move inward, and its places in the queue and the path.
const BYTES_PER_CELL: f64 = 22.0;

/// The maze allows every move, and its other rules are set aside. `via` is neither its start nor a goal.
pub(crate) fn shortest_via(ready: &Ready, via: usize) -> Result<Option<Path>, Error> {
    ready.memory.with(BYTES_PER_CELL * ready.maze.cells.len() as f64)?;
    Ok(both_ways(&ready.maze, via))
}

fn both_ways(maze: &Grid, via: usize) -> Option<Path> {
    let distances = distances_from(maze, via);
    // For each cell of either way, the move that leads back towards `via`.
    let mut inward = vec![None; maze.cells.len()];
    let mut cell = maze.start;
    while cell != via {
        let is_nearer = |next: usize| distances[next] < distances[cell] && !maze.is_goal(next);
        let step = Move::first_of(maze.passages_to(cell, is_nearer))?;
        inward[cell] = Some(step);
        cell = maze.neighbour(cell, step);
    }
    let (goal, hops) = second_way(maze, via, &distances, &inward)?;
    cell = goal;
    while cell != via {
        let Hop { from, step } = hops[cell];
        cell = from as usize;
        if let Some(step) = step {
            inward[maze.neighbour(cell, step)] = Some(step.reverse());
        }
    }
    let to_via = |mut cell: usize| {
        let inward = &inward;
        std::iter::from_fn(move || inward[cell].inspect(|&step| cell = maze.neighbour(cell, step)))
    };
    let from_goal: Vec<Move> = to_via(goal).collect();
    Some(Path::of_moves(to_via(maze.start).chain(from_goal.iter().rev().map(|step| step.reverse())).collect()))
}

/// The best goal, and the hops that lead there. A hop costs what it adds beyond the `distances`, which is 0 or 2.
fn second_way(maze: &Grid, via: usize, distances: &[u32], inward: &[Option<Move>]) -> Option<(usize, Vec<Hop>)> {
    let mut costs = vec![UNREACHED; maze.cells.len()];
    let mut hops = vec![Hop { from: 0, step: None }; maze.cells.len()];
    let mut queue = VecDeque::from([via as u32]);
    costs[via] = 0;
    while let Some(from) = queue.pop_front() {
        let cell = from as usize;
        let back = inward[cell].map(|step| (maze.neighbour(cell, step), 0, None));
        let onward = Move::each_of(maze.cells[cell]).map(|step| {
            let next = maze.neighbour(cell, step);
            // To enter the first way is to take over its outer part, so the cell before is then the loose end.
            let loose_end = inward[next].map_or(next, |step| maze.neighbour(next, step));
            (loose_end, distances[cell] + 1 - distances[next], Some(step))
        });
        for (next, rise, step) in back.into_iter().chain(onward) {
            if costs[cell] + rise < costs[next] {
                (costs[next], hops[next]) = (costs[cell] + rise, Hop { from, step });
                match rise {
                    _ if maze.is_goal(next) => {}
                    0 => queue.push_front(next as u32),
                    _ => queue.push_back(next as u32),
                }
            }
        }
    }
    let reached = maze.goals.iter().copied().filter(|&goal| costs[goal] != UNREACHED);
    Some((reached.min_by_key(|&goal| costs[goal] + distances[goal])?, hops))
}
