//! Adds the number of moves made to the states of a graph, for the sake of lengths and their limits.

use super::graph::{ProgressShare, StateGraph, tabulate};
use crate::graph::demands::Demands;
use crate::{Error, Step};

/// What a state of the plain graph costs here.
pub(super) const BYTES_PER_STATE: usize = 2 * size_of::<MoveRange>() + size_of::<usize>();

/// The least and the greatest of some numbers of moves.
#[derive(Clone, Copy)]
pub(super) struct MoveRange {
    pub least: u32,
    pub most: u32,
}

/// Of no numbers.
impl Default for MoveRange {
    fn default() -> MoveRange {
        MoveRange { least: u32::MAX, most: 0 }
    }
}

impl MoveRange {
    const ZERO: MoveRange = MoveRange { least: 0, most: 0 };

    fn is_empty(self) -> bool {
        self.least > self.most
    }

    /// Widened to hold each number of `other`, plus one.
    fn with_one_past(self, other: MoveRange) -> MoveRange {
        if other.is_empty() {
            return self;
        }
        MoveRange { least: self.least.min(other.least + 1), most: self.most.max(other.most + 1) }
    }

    /// Of these moves made, those that some of the moves `left` bring within the limits.
    fn trimmed(self, left: MoveRange, demands: Demands, step: usize) -> MoveRange {
        let Some(high) = demands.max_length.checked_sub(left.least as usize) else { return MoveRange::default() };
        let low = demands.min_length.saturating_sub(left.most as usize);
        let (least, most) = (self.least as usize, self.most as usize);
        if left.is_empty() || least.max(low) > most.min(high) {
            return MoveRange::default();
        }
        let raised = least + low.saturating_sub(least).next_multiple_of(step);
        let lowered = most - most.saturating_sub(high).next_multiple_of(step);
        MoveRange { least: raised as u32, most: lowered as u32 }
    }

    /// How many numbers it holds, if they are `step` apart.
    fn len(self, step: u32) -> usize {
        if self.is_empty() { 0 } else { ((self.most - self.least) / step) as usize + 1 }
    }
}

/// For each state, the moves from it to an end.
pub(super) fn moves_left<G: StateGraph>(graph: &G, progress: ProgressShare) -> Result<Vec<MoveRange>, Error> {
    tabulate(graph, progress, |state, left| match graph.ending(state) {
        Some(_) => MoveRange::ZERO,
        None => {
            graph.edges(state).fold(MoveRange::default(), |span, (_, next)| span.with_one_past(left[graph.id(next)]))
        }
    })
}

pub(super) struct Measured<G> {
    plain: G,
    /// For each plain state, the moves that a path within the limits may have made to it.
    made: Vec<MoveRange>,
    /// For each plain state and one more, how many states the earlier ones become.
    before: Vec<usize>,
}

impl<G: StateGraph> Measured<G> {
    /// `left` is from [`moves_left`].
    pub fn new(plain: G, left: &[MoveRange], demands: Demands, progress: ProgressShare) -> Result<Measured<G>, Error> {
        let mut made = vec![MoveRange::default(); left.len()];
        plain.start().into_iter().for_each(|start| made[plain.id(start)] = MoveRange::ZERO);
        for layer in 0..plain.layers() {
            progress.monitor.check()?;
            for state in plain.states(layer) {
                let id = plain.id(state);
                made[id] = made[id].trimmed(left[id], demands, G::LENGTH_STEP as usize);
                for next in plain.edges(state).map(|(_, next)| plain.id(next)) {
                    made[next] = made[next].with_one_past(made[id]);
                }
            }
        }
        let mut before = Vec::with_capacity(made.len() + 1);
        before.push(0);
        made.iter().enumerate().for_each(|(id, span)| before.push(before[id] + span.len(G::LENGTH_STEP)));
        Ok(Measured { plain, made, before })
    }

    fn after(&self, state: G::State, moves: u32) -> Option<(G::State, u32)> {
        let span = self.made[self.plain.id(state)];
        (span.least..=span.most).contains(&moves).then_some((state, moves))
    }
}

impl<G: StateGraph> StateGraph for Measured<G> {
    type State = (G::State, u32);
    type Edge = G::Edge;

    const LENGTH_STEP: u32 = G::LENGTH_STEP;

    fn step(&self, edge: G::Edge) -> Step {
        self.plain.step(edge)
    }

    fn cost(&self, (state, _): Self::State, edge: G::Edge) -> Option<u64> {
        self.plain.cost(state, edge)
    }

    fn most_in_flow(&self) -> usize {
        let most_each = self.made.iter().map(|span| span.len(G::LENGTH_STEP)).max().unwrap_or(0);
        self.live_states().min(2 * self.widest()).min(self.plain.most_in_flow().saturating_mul(most_each))
    }

    fn layers(&self) -> usize {
        self.plain.layers()
    }

    fn states_before(&self, layer: usize) -> usize {
        self.before[self.plain.states_before(layer)]
    }

    fn states(&self, layer: usize) -> impl DoubleEndedIterator<Item = Self::State> {
        self.plain.states(layer).flat_map(|state| {
            let span = self.made[self.plain.id(state)];
            (0..span.len(G::LENGTH_STEP) as u32).map(move |index| (state, span.least + G::LENGTH_STEP * index))
        })
    }

    fn place(&self, (state, moves): Self::State) -> (usize, usize) {
        let (layer, id) = (self.plain.place(state).0, self.plain.id(state));
        (layer, self.before[id] - self.states_before(layer) + ((moves - self.made[id].least) / G::LENGTH_STEP) as usize)
    }

    fn start(&self) -> Option<Self::State> {
        self.after(self.plain.start()?, 0)
    }

    fn edges(&self, (state, moves): Self::State) -> impl Iterator<Item = (G::Edge, Self::State)> {
        self.plain.edges(state).filter_map(move |(step, next)| Some((step, self.after(next, moves + 1)?)))
    }

    fn ending(&self, (state, moves): Self::State) -> Option<usize> {
        self.plain.ending(state).map(|_| moves as usize)
    }

    fn cell(&self, (state, _): Self::State) -> usize {
        self.plain.cell(state)
    }

    fn bits(&self) -> f64 {
        self.plain.bits()
    }
}
