//! Each question, put to any graph of states.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use dashu_int::UBig;
use num_modular::ModularCoreOps;

use super::graph::{ProgressShare, StateGraph, flow, tabulate};
use crate::control::checkpoint::Checkpoint;
use crate::control::memory::Memory;
use crate::control::parallel;
use crate::engine::solver::{Forecast, Method, Question, Sink, Solver, VISITS_PRIME, draw_in_batches, drawn_bytes};
use crate::graph::Graph;
use crate::numbers::random::Random;
use crate::numbers::rough::{LEAST_SHARE, Rough};
use crate::prune::Ready;
use crate::{Error, Monitor, Path};

/// Nanoseconds of a pass for each state, and for each byte of its number.
const STATE_COST: f64 = 30.0;
const BYTE_COST: f64 = 0.1;

/// What is asked, and within what.
#[derive(Clone)]
pub(super) struct Query<'a, M> {
    pub maze: &'a M,
    pub question: Question,
    pub memory: Memory,
    pub progress: ProgressShare<'a>,
}

impl<'a, M: Graph> Query<'a, M> {
    /// For work that is the whole call.
    pub fn new(ready: &'a Ready<M>, question: Question, monitor: &'a Monitor) -> Self {
        Query { maze: &ready.maze, question, memory: ready.memory, progress: ProgressShare { monitor, share: 1.0 } }
    }
}

/// Counted work, and memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    pub nanoseconds: f64,
    pub bytes: f64,
}

impl Spent {
    pub(super) fn is_within(self, most: Spent) -> bool {
        self.nanoseconds <= most.nanoseconds && self.bytes <= most.bytes
    }
}

pub(super) struct Answers<'a, M, G> {
    query: Query<'a, M>,
    forecast: Forecast,
    /// The time of the answer alone, and its memory with the graph's.
    cost: Spent,
    /// `None` if it was too large to make.
    graph: Option<G>,
}

impl<'a, M: Graph, G: StateGraph> Answers<'a, M, G> {
    pub fn new(query: Query<'a, M>, graph: G, spent: Spent) -> Self {
        let (slots, live) = (graph.states_before(graph.layers()) as f64, graph.live_states() as f64);
        let (layers, digits) = (2.0 * graph.widest() as f64, graph.bits() / 8.0);
        let (number, float) = (size_of::<UBig>() as f64, size_of::<f64>() as f64);
        // A short number lies in its slot, and a long one is given room to grow.
        let heap = if digits <= 16.0 { 0.0 } else { 1.125 * digits + 32.0 };
        let (bytes, cost) = match query.question {
            Question::Count | Question::Lengths => {
                (layers * number + graph.most_in_flow() as f64 * heap, STATE_COST + BYTE_COST * digits)
            }
            Question::Sample => {
                (slots * number + live * heap + drawn_bytes(query.maze), 2.0 * (STATE_COST + BYTE_COST * digits))
            }
            Question::Shortest | Question::Longest => (slots * size_of::<Option<NonZeroU64>>() as f64, STATE_COST),
            Question::Heat => {
                let shares = (layers + 2.0 * query.maze.area() as f64) * float;
                (slots * size_of::<Rough>() as f64 + shares, 2.0 * STATE_COST)
            }
        };
        let cost = Spent { nanoseconds: live * cost, bytes: spent.bytes + bytes };
        let seconds = (spent.nanoseconds + cost.nanoseconds) * 1e-9;
        let forecast = Forecast::new(0, seconds, query.memory.peak_with(cost.bytes), false);
        Answers { query, forecast, cost, graph: Some(graph) }
    }

    /// Refuses every question, as the graph alone would take more than the memory or the time for preparing.
    pub fn refusing(query: Query<'a, M>, Spent { nanoseconds, bytes }: Spent) -> Self {
        let forecast = Forecast::new(0, nanoseconds * 1e-9, query.memory.peak_with(bytes), true);
        Answers { query, forecast, cost: Spent::default(), graph: None }
    }

    pub fn cost(&self) -> Spent {
        self.cost
    }

    fn graph(&self) -> Result<&G, Error> {
        let memory = self.query.memory;
        self.graph.as_ref().filter(|_| self.forecast.fits(memory)).ok_or(self.forecast.refusal(memory))
    }
}

/// From `state` on, follows the first edge that `takes` accepts, until there is none.
fn walk<G: StateGraph>(
    graph: &G,
    mut state: G::State,
    mut takes: impl FnMut(G::State, G::Edge, G::State) -> bool,
) -> Path {
    let next_step = || {
        let (edge, next) = graph.edges(state).find(|&(edge, next)| takes(state, edge, next))?;
        state = next;
        Some(graph.step(edge))
    };
    std::iter::from_fn(next_step).collect()
}

impl<M: Graph, G: StateGraph> Solver for Answers<'_, M, G> {
    fn method(&self) -> Method {
        Method::Dag
    }

    fn forecast(&self) -> Forecast {
        self.forecast
    }

    fn count(&self, _: Option<&Checkpoint>) -> Result<UBig, Error> {
        Ok(self.lengths()?.into_iter().map(|(_, paths)| paths).sum())
    }

    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error> {
        let (graph, mut lengths) = (self.graph()?, BTreeMap::<usize, UBig>::new());
        flow(graph, self.query.progress, UBig::ONE, |state, walks, layers| {
            if walks.is_zero() {
                return;
            } else if let Some(length) = graph.ending(state) {
                return *lengths.entry(length).or_default() += walks;
            }
            // One successor that has no number yet is given this one, which saves a copy.
            let mut first_empty = None;
            for (_, next) in graph.edges(state) {
                match layers.at(next) {
                    sum if first_empty.is_none() && sum.is_zero() => first_empty = Some(next),
                    sum => *sum += &walks,
                }
            }
            if let Some(first_empty) = first_empty {
                *layers.at(first_empty) = walks;
            }
        })?;
        Ok(lengths.into_iter().collect())
    }

    fn extreme(&self) -> Result<Option<Path>, Error> {
        let graph = self.graph()?;
        let better = if self.query.question == Question::Shortest { NonZeroU64::min } else { NonZeroU64::max };
        // For each state, one more than the best cost from it to an end. That way `None` takes no memory.
        let by_way_of = |left: &[Option<NonZeroU64>], state, edge, next| {
            left[graph.id(next)].map(|cost| cost.saturating_add(graph.cost(state, edge).unwrap_or(1)))
        };
        let left = tabulate(graph, self.query.progress, |state, left| {
            let onward = graph.edges(state).filter_map(|(edge, next)| by_way_of(left, state, edge, next));
            onward.reduce(better).or(graph.ending(state).map(|_| NonZeroU64::MIN))
        })?;
        let start = graph.start().filter(|&start| left[graph.id(start)].is_some());
        let is_best = |state, edge, next| by_way_of(&left, state, edge, next) == left[graph.id(state)];
        Ok(start.map(|start| walk(graph, start, is_best)))
    }

    fn sample(&self, count: u64, seed: u64, sink: Sink) -> Result<(), Error> {
        let graph = self.graph()?;
        let walks = tabulate(graph, self.query.progress, |state, walks: &[UBig]| {
            let own = UBig::from(graph.ending(state).is_some());
            graph.edges(state).fold(own, |sum, (_, next)| sum + &walks[graph.id(next)])
        })?;
        let Some(start) = graph.start().filter(|&start| !walks[graph.id(start)].is_zero()) else { return Ok(()) };
        // The path of a random rank in path order, which is the same whatever states the graph has merged.
        let draw = |index| {
            let mut rank = Random::stream(seed, index).big_below(&walks[graph.id(start)]);
            walk(graph, start, |_, _, next| {
                let to = graph.id(next);
                let is_within = rank < walks[to];
                if !is_within {
                    rank -= &walks[to];
                }
                is_within
            })
        };
        draw_in_batches(self.query.maze, self.query.memory.left_after(self.forecast.bytes), count, sink, |indices| {
            parallel::map(indices.clone().count(), |offset| {
                self.query.progress.monitor.check().map(|()| draw(indices.start + offset as u64))
            })
        })
    }

    fn heat(&self) -> Result<Option<Vec<f64>>, Error> {
        let (graph, half) = (self.graph()?, self.query.progress.part(0.5));
        let walks = tabulate(graph, half, |state, walks: &[Rough]| {
            let own = graph.ending(state).map_or_else(Rough::default, |_| Rough::ONE);
            graph.edges(state).fold(own, |sum, (_, next)| sum + walks[graph.id(next)])
        })?;
        if graph.start().is_none_or(|start| walks[graph.id(start)].is_zero()) {
            return Ok(None);
        }
        let mut heat = vec![0.0; self.query.maze.area()];
        flow(graph, half, 1.0, |state, share: f64, layers| {
            if share > 0.0 {
                heat[graph.cell(state)] += share;
                for (_, next) in graph.edges(state).filter(|&(_, next)| !walks[graph.id(next)].is_zero()) {
                    let onward = share * walks[graph.id(next)].share_of(walks[graph.id(state)]);
                    *layers.at(next) += onward.max(LEAST_SHARE);
                }
            }
        })?;
        Ok(Some(heat))
    }

    fn visits(&self) -> Result<Vec<u64>, Error> {
        let (graph, quietly) = (self.graph()?, self.query.progress.part(0.0));
        let add = |sum: &mut u64, more: u64| *sum = (*sum + more) % VISITS_PRIME;
        let onward = tabulate(graph, quietly, |state, onward: &[u64]| {
            let mut walks = graph.ending(state).is_some().into();
            graph.edges(state).for_each(|(_, next)| add(&mut walks, onward[graph.id(next)]));
            walks
        })?;
        let mut visits = vec![0; self.query.maze.area()];
        flow(graph, quietly, 1, |state, walks: u64, layers| {
            add(&mut visits[graph.cell(state)], walks.mulm(onward[graph.id(state)], &VISITS_PRIME));
            graph.edges(state).for_each(|(_, next)| add(layers.at(next), walks));
        })?;
        Ok(visits)
    }
}
