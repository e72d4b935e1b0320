//! The shape that every unfolding has, and the two passes over it.

use crate::{Error, Monitor, Step};

/// States in layers. An edge leads to the next layer, or to a later state of its own. The walks from the start to
/// an end are the paths, one for one. Some states may lie on no such walk.
pub(super) trait StateGraph: Send + Sync {
    type State: Copy + Sync;
    type Edge: Copy;

    /// The least difference between the lengths of two walks to one state. On a chessboard it is 2.
    const LENGTH_STEP: u32;

    fn layers(&self) -> usize;

    /// How many states the earlier layers have. `layer` may be one past the last.
    fn states_before(&self, layer: usize) -> usize;

    /// In the order of their indices. It may skip states that no edge leads to.
    fn states(&self, layer: usize) -> impl DoubleEndedIterator<Item = Self::State>;

    /// The layer, and the index in it.
    fn place(&self, state: Self::State) -> (usize, usize);

    fn start(&self) -> Option<Self::State>;

    /// In path order. An end has none.
    fn edges(&self, state: Self::State) -> impl Iterator<Item = (Self::Edge, Self::State)>;

    fn step(&self, edge: Self::Edge) -> Step;

    /// What it costs to leave `state` by `edge`. `None`, for all edges alike, if a path's cost is its length.
    fn cost(&self, _state: Self::State, _edge: Self::Edge) -> Option<u64> {
        None
    }

    /// If `state` is an end, the length of the paths that end there, or 0 if the states do not tell lengths apart.
    fn ending(&self, state: Self::State) -> Option<usize>;

    fn cell(&self, state: Self::State) -> usize;

    /// At least as many states as [`StateGraph::states`] gives in all.
    fn live_states(&self) -> usize {
        self.states_before(self.layers())
    }

    /// At least the base-2 logarithm of the number of walks between any two states.
    fn bits(&self) -> f64;

    fn id(&self, state: Self::State) -> usize {
        let (layer, index) = self.place(state);
        self.states_before(layer) + index
    }

    /// At least as many states as have a value at any one time in a [`flow`].
    fn most_in_flow(&self) -> usize {
        self.live_states().min(2 * self.widest())
    }

    fn widest(&self) -> usize {
        (0..self.layers()).map(|layer| self.states_before(layer + 1) - self.states_before(layer)).max().unwrap_or(0)
    }
}

/// The share of a call's progress that some work stands for.
#[derive(Clone, Copy)]
pub(super) struct ProgressShare<'a> {
    pub monitor: &'a Monitor,
    pub share: f64,
}

impl ProgressShare<'_> {
    pub fn part(self, part: f64) -> Self {
        ProgressShare { share: self.share * part, ..self }
    }

    /// One of so many equal steps is done.
    pub fn step(self, steps: usize) {
        self.monitor.advance(self.share / steps as f64);
    }
}

/// The values of the states of two neighbouring layers.
pub(super) struct TwoLayers<'a, G, V> {
    graph: &'a G,
    layers: [Vec<V>; 2],
}

impl<G: StateGraph, V> TwoLayers<'_, G, V> {
    pub fn at(&mut self, state: G::State) -> &mut V {
        let (layer, index) = self.graph.place(state);
        &mut self.layers[layer % 2][index]
    }
}

/// From the start on, which has the value `first`, lets `hand_on` add each state's value to those of its successors.
pub(super) fn flow<G: StateGraph, V: Clone + Default>(
    graph: &G,
    progress: ProgressShare,
    first: V,
    mut hand_on: impl FnMut(G::State, V, &mut TwoLayers<G, V>),
) -> Result<(), Error> {
    let Some(start) = graph.start() else { return Ok(()) };
    let widest = graph.widest();
    let mut layers = TwoLayers {
        graph,
        layers: [0, 1].map(|layer| vec![V::default(); if layer < graph.layers() { widest } else { 0 }]),
    };
    *layers.at(start) = first;
    for layer in 0..graph.layers() {
        graph.states(layer).try_for_each(|state| {
            hand_on(state, std::mem::take(layers.at(state)), &mut layers);
            progress.monitor.check()
        })?;
        progress.step(graph.layers());
    }
    Ok(())
}

/// A value for each state, by [`StateGraph::id`], which `value_of` makes from those of the state's successors.
pub(super) fn tabulate<G: StateGraph, V: Clone + Default>(
    graph: &G,
    progress: ProgressShare,
    value_of: impl Fn(G::State, &[V]) -> V,
) -> Result<Vec<V>, Error> {
    let mut values = vec![V::default(); graph.states_before(graph.layers())];
    for layer in (0..graph.layers()).rev() {
        graph.states(layer).rev().try_for_each(|state| {
            values[graph.id(state)] = value_of(state, &values);
            progress.monitor.check()
        })?;
        progress.step(graph.layers());
    }
    Ok(values)
}
