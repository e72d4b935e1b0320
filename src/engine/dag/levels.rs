//! The states of a path under a length limit, made level by level in the number of moves.

use super::answers::{Query, Spent};
use super::bounds::Bounds;
use super::graph::StateGraph;
use super::keys::{Keys, Stepper};
use crate::graph::{Graph, Grid};
use crate::{Error, Move, Step};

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
/// A level's states are numbered by `u32`s.
const MOST_STATES: usize = 1 << 31;
const NO_EDGE: u32 = u32::MAX;

struct Node {
    cell: u32,
    /// For each move, an index in the next level.
    next: [u32; 4],
}

pub(super) struct Levels<'a> {
    maze: &'a Grid,
    levels: Vec<Box<[Node]>>,
    /// For each level and one more, the states in the earlier ones.
    before: Vec<usize>,
    bits: f64,
}

impl<'a> Levels<'a> {
    /// The graph and its cost. Or, once it is set to exceed `most` or the memory, or has taken all the nanoseconds of
    /// `preparation`, `None` and the cost foreseen.
    pub fn new(query: Query<'a, Grid>, most: Spent, preparation: f64) -> Result<(Option<Levels<'a>>, Spent), Error> {
        let (maze, progress) = (query.maze, query.progress);
        let is_too_much = |spent: Spent| !spent.is_within(most) || spent.bytes > query.memory.left();
        let bytes = Bounds::bytes(maze) as f64;
        let mut spent = Spent { nanoseconds: BOUNDS_BYTE_COST * bytes, bytes };
        if is_too_much(spent) {
            return Ok((None, spent));
        }
        let mut stepper = Stepper::new(maze);
        let (slack, limit) = (stepper.slack(), maze.demands.max_length);
        let (mut keys, mut next_keys, mut key) = (Keys::default(), Keys::default(), stepper.first_key());
        keys.number(&key);
        let mut graph = Levels { maze, levels: Vec::new(), before: vec![0], bits: 0.0 };
        let mut foreseen = spent;
        while keys.len() > 0 {
            let (made, earlier) = (graph.levels.len(), spent);
            spent.bytes += (keys.len() * size_of::<Node>() + 4 * size_of::<Box<[Node]>>()) as f64;
            let (mut nodes, mut most_edges) = (Vec::new(), 1);
            for index in 0..keys.len() {
                if index % STRIDE == 0 {
                    progress.monitor.check()?;
                    let peak = Spent { bytes: spent.bytes + (keys.bytes() + next_keys.bytes()) as f64, ..spent };
                    if is_too_much(peak) || spent.nanoseconds > preparation {
                        return Ok((None, Spent { nanoseconds: peak.nanoseconds.max(foreseen.nanoseconds), ..peak }));
                    } else if next_keys.len() > MOST_STATES {
                        return Ok((None, Spent { bytes: peak.bytes.max(2.0 * query.memory.left()), ..peak }));
                    }
                    nodes.reserve_exact(keys.len() - index);
                }
                let from = keys.get(index);
                let (cell, mut next, mut edges) = (from[0], [NO_EDGE; 4], 0);
                for step in Move::each_of(if maze.is_goal(cell as usize) { 0 } else { maze.cells[cell as usize] }) {
                    if stepper.step(from, step, made + 1, &mut key) {
                        (next[step as usize], edges) = (next_keys.number(&key), edges + 1);
                    }
                }
                nodes.push(Node { cell, next });
                most_edges = most_edges.max(edges);
                spent.nanoseconds +=
                    EDGE_COST * f64::from(edges) + BOUND_COST * std::mem::take(&mut stepper.work) as f64;
            }
            graph.bits += f64::from(most_edges).log2();
            graph.before.push(graph.before[made] + nodes.len());
            graph.levels.push(nodes.into());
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
        let growth = (width as f64 / earlier.len() as f64).sqrt();
        if growth < 1.0 {
            return 0.0;
        }
        // Keys forget little until the path is about as long as the slack, and growth fades as that draws near.
        let made = self.levels.len();
        let growing = ((slack + GROWTH_PAST_SLACK).saturating_sub(made) as f64 / 2.0).min(MOST_GROWING);
        growth.powf(growing) * self.maze.demands.max_length.saturating_sub(made) as f64 * TAPER
    }
}

impl StateGraph for Levels<'_> {
    type State = (usize, usize);
    type Edge = Move;

    const LENGTH_STEP: u32 = 2;

    fn step(&self, step: Move) -> Step {
        Step::Move(step)
    }

    fn layers(&self) -> usize {
        self.levels.len()
    }

    fn states_before(&self, layer: usize) -> usize {
        self.before[layer]
    }

    fn states(&self, layer: usize) -> impl DoubleEndedIterator<Item = Self::State> {
        (0..self.levels[layer].len()).map(move |index| (layer, index))
    }

    fn place(&self, state: Self::State) -> (usize, usize) {
        state
    }

    fn start(&self) -> Option<Self::State> {
        Some((0, 0))
    }

    fn edges(&self, (level, index): Self::State) -> impl Iterator<Item = (Move, Self::State)> {
        let edges = Move::ALL.into_iter().zip(self.levels[level][index].next).filter(|&(_, next)| next != NO_EDGE);
        edges.map(move |(step, next)| (step, (level + 1, next as usize)))
    }

    fn ending(&self, state: Self::State) -> Option<usize> {
        self.maze.is_goal(self.cell(state)).then_some(state.0)
    }

    fn cell(&self, (level, index): Self::State) -> usize {
        self.levels[level][index].cell as usize
    }

    fn bits(&self) -> f64 {
        self.bits
    }
}
