//! Foresees the size of a search by following a few random walks together: stochastic enumeration, after Knuth.

use fixedbitset::FixedBitSet;

use super::bounded::some_stops;
use crate::graph::{Digraph, Graph};
use crate::numbers::random::Random;
use crate::prune::Detours;

const WALKS: usize = 48;
/// Beyond so many nodes a search is hopeless, and it does not matter by how much.
const HOPELESS_NODES: f64 = 1e18;

/// About how many partial paths can still reach the stops and a goal in time, if visited vertices did not stand in their way.
pub fn nodes(maze: &Digraph) -> f64 {
    let (stops, mut random) = (some_stops(maze), Random::new(0));
    let detours = Detours::in_moves(maze, &stops);
    let mut walks = vec![(maze.start, FixedBitSet::with_capacity(maze.vertices()))];
    // Each walk stands for so many partial paths.
    let (mut worth, mut nodes) = (1.0, 0.0);
    for left in (0..maze.demands.max_length).rev() {
        let mut steps = Vec::new();
        for (index, (vertex, visited)) in walks.iter_mut().enumerate() {
            visited.insert(*vertex);
            let missing = stops.iter().rev().fold(0, |set, &stop| set << 1 | usize::from(!visited[stop]));
            let is_near = |next: usize| {
                detours.to_finish(next, missing) as usize <= left.min(maze.vertices() * (1 + stops.len()))
            };
            let onward = maze.successors(*vertex).filter(|&next| !visited[next] && is_near(next));
            steps.extend(onward.map(|next| (index, next)));
        }
        nodes += worth * steps.len() as f64;
        if steps.is_empty() || nodes > HOPELESS_NODES {
            break;
        }
        let kept = steps.len().min(WALKS);
        worth *= steps.len() as f64 / kept as f64;
        for index in 0..kept {
            let other = index + random.below(steps.len() - index);
            steps.swap(index, other);
        }
        steps.truncate(kept);
        steps.sort_unstable();
        // The last step of a walk takes its set, so a corridor costs no copies.
        let mut step = |(place, &(index, next)): (usize, &(usize, usize))| {
            let is_last = steps.get(place + 1).is_none_or(|later| later.0 != index);
            (next, if is_last { std::mem::take(&mut walks[index].1) } else { walks[index].1.clone() })
        };
        walks = steps.iter().enumerate().map(&mut step).collect();
    }
    nodes
}
