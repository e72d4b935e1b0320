//! The states of a path under a length limit, made level by level in the number of moves.

use super::answers::{Query, Spent};
use super::bounds::Bounds;
use super::edges::NumberedEdges;
use super::graph::StateGraph;
use super::keys::{Keys, Stepper};
use crate::{Error, Step};

/// Nanoseconds for each byte of the bounds, each bound that is worked out, and each edge.
const BOUNDS_BYTE_COST: f64 = 1.0;
const BOUND_COST: f64 = 10.0;
const EDGE_COST: f64 = 60.0;
/// Growth is extrapolated only after this share of the effort, or so many nanoseconds. The first levels say little.
const TRIAL_SHARE: f64 = 1.0 / 16.0;
const TRIAL_COST: f64 = 2e8;
/// The levels to come are taken to be this wide on average, beside the widest.
const TAPER: f64 = 0.25;
/// For so many levels after the path is as long as the slack, an open maze still grows fast.
const GROWTH_PAST_SLACK: usize = 6;
/// Growth is projected over no more levels, as a narrow maze has bursts of it.
const MOST_GROWING: f64 = 16.0;
/// The limits are looked at after so many states.
const STRIDE: usize = 1024;
/// A level's edges, and so the next one's states, are numbered by `u32`s.
const MOST_EDGES: usize = 1 << 31;

struct Level {
    /// For each state, its cell and where its edges end.
    nodes: Box<[[u32; 2]]>,
    /// The number of an edge of the maze, and the index of a state in the next level.
    edges: Box<[[u32; 2]]>,
}

pub(super) struct Levels<'a, G> {
    maze: &'a G,
    levels: Vec<Level>,
    /// For each level and one more, the states in the earlier ones.
    before: Vec<usize>,
    bits: f64,
}

impl<'a, G: NumberedEdges> Levels<'a, G> {
    /// The graph and its cost. Or, once it is set to exceed `most` or the memory, or has taken all the nanoseconds of
    /// `preparation`, `None` and the cost foreseen.
    pub fn new(query: Query<'a, G>, most: Spent, preparation: f64) -> Result<(Option<Self>, Spent), Error> {
        let (maze, progress) = (query.maze, query.progress);
        let is_too_much = |spent: Spent| !spent.is_within(most) || spent.bytes > query.memory.left();
        let bytes = Bounds::bytes(maze) as f64;
        let mut spent = Spent { nanoseconds: BOUNDS_BYTE_COST * bytes, bytes };
        if is_too_much(spent) {
            return Ok((None, spent));
        }
        let mut stepper = Stepper::new(maze);
        let (slack, limit) = (stepper.slack(), maze.demands().max_length);
        let (mut keys, mut next_keys, mut key) = (Keys::default(), Keys::default(), stepper.first_key());
        keys.number(&key);
        let mut graph = Levels { maze, levels: Vec::new(), before: vec![0], bits: 0.0 };
        let mut foreseen = spent;
        while keys.len() > 0 {
            let (made, earlier) = (graph.levels.len(), spent);
            spent.bytes += (keys.len() * size_of::<[u32; 2]>() + 4 * size_of::<Level>()) as f64;
            let (mut nodes, mut all_edges, mut most_edges) = (Vec::new(), Vec::new(), 1);
            for index in 0..keys.len() {
                if index % STRIDE == 0 {
                    progress.monitor.check()?;
                    let growing = keys.bytes() + next_keys.bytes() + 2 * size_of_val(&all_edges[..]);
                    let peak = Spent { bytes: spent.bytes + growing as f64, ..spent };
                    if is_too_much(peak) || spent.nanoseconds > preparation {
                        return Ok((None, Spent { nanoseconds: peak.nanoseconds.max(foreseen.nanoseconds), ..peak }));
                    } else if all_edges.len() > MOST_EDGES {
                        return Ok((None, Spent { bytes: peak.bytes.max(2.0 * query.memory.left()), ..peak }));
                    }
                    nodes.reserve_exact(keys.len() - index);
                }
                let from = keys.get(index);
                let (cell, earlier_edges) = (from[0] as usize, all_edges.len());
                for edge in maze.edges_out(cell).filter(|_| !maze.is_goal(cell)) {
                    if stepper.step(from, edge, made + 1, &mut key) {
                        all_edges.push([edge, next_keys.number(&key)]);
                    }
                }
                nodes.push([cell as u32, all_edges.len() as u32]);
                let edges = (all_edges.len() - earlier_edges) as u32;
                spent.bytes += f64::from(edges) * size_of::<[u32; 2]>() as f64;
                most_edges = most_edges.max(edges);
                spent.nanoseconds +=
                    EDGE_COST * f64::from(edges) + BOUND_COST * std::mem::take(&mut stepper.work) as f64;
            }
            graph.bits += f64::from(most_edges).log2();
            graph.before.push(graph.before[made] + nodes.len());
            graph.levels.push(Level { nodes: nodes.into(), edges: all_edges.into() });
            std::mem::swap(&mut keys, &mut next_keys);
            next_keys.clear();
            progress.step(limit + 1);

            if spent.nanoseconds > TRIAL_COST.min(TRIAL_SHARE * most.nanoseconds) {
                let levels = graph.levels_to_come(keys.len(), slack);
                foreseen = Spent {
                    nanoseconds: spent.nanoseconds + levels * (spent.nanoseconds - earlier.nanoseconds),
                    bytes: spent.bytes + levels * (spent.bytes - earlier.bytes),
                };
                if is_too_much(foreseen) {
                    return Ok((None, foreseen));
                }
            }
        }
        Ok((Some(graph), spent))
    }

    /// A low guess at the rest of the graph, as a multiple of the last level. `width` is that of the next.
    fn levels_to_come(&self, width: usize, slack: usize) -> f64 {
        let [.., earlier, _] = &self.levels[..] else { return 0.0 };
        // Over two levels, as odd and even ones differ.
        let growth = (width as f64 / earlier.nodes.len() as f64).sqrt();
        if growth < 1.0 {
            return 0.0;
        }
        // Keys forget little until the path is about as long as the slack, and growth fades as that draws near.
        let made = self.levels.len();
        let growing = ((slack + GROWTH_PAST_SLACK).saturating_sub(made) as f64 / 2.0).min(MOST_GROWING);
        growth.powf(growing) * self.maze.demands().max_length.saturating_sub(made) as f64 * TAPER
    }
}

impl<G: NumberedEdges> StateGraph for Levels<'_, G> {
    type State = (usize, usize);
    type Edge = u32;

    const LENGTH_STEP: u32 = 1;

    fn step(&self, edge: u32) -> Step {
        self.maze.step_of(edge)
    }

    fn layers(&self) -> usize {
        self.levels.len()
    }

    fn states_before(&self, layer: usize) -> usize {
        self.before[layer]
    }

    fn states(&self, layer: usize) -> impl DoubleEndedIterator<Item = Self::State> {
        (0..self.levels[layer].nodes.len()).map(move |index| (layer, index))
    }

    fn place(&self, state: Self::State) -> (usize, usize) {
        state
    }

    fn start(&self) -> Option<Self::State> {
        Some((0, 0))
    }

    fn edges(&self, (level, index): Self::State) -> impl Iterator<Item = (u32, Self::State)> {
        let Level { nodes, edges } = &self.levels[level];
        let edges =
            &edges[index.checked_sub(1).map_or(0, |earlier| nodes[earlier][1]) as usize..nodes[index][1] as usize];
        edges.iter().map(move |&[edge, next]| (edge, (level + 1, next as usize)))
    }

    fn cost(&self, _state: Self::State, edge: u32) -> Option<u64> {
        self.maze.cost_of(edge)
    }

    fn ending(&self, state: Self::State) -> Option<usize> {
        self.maze.is_goal(self.levels[state.0].nodes[state.1][0] as usize).then_some(state.0)
    }

    fn cell(&self, (level, index): Self::State) -> usize {
        self.maze.cell(self.levels[level].nodes[index][0] as usize)
    }

    fn bits(&self) -> f64 {
        self.bits
    }
}
