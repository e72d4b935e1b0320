//! Goes through the chains of a tree, and can pause between any two passes.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashMap;

use super::bins::Workers;
use super::pass::Pass;
use super::record::{History, Records};
use super::run::Run;
use super::table::Table;
use super::values::Lengths;
use crate::Error;
use crate::control::checkpoint::Checkpoint;
use crate::control::lock::lock;
use crate::engine::frontier::common::tasks;
use crate::engine::frontier::common::tree::Id;
use crate::engine::frontier::common::weights::{Weights, trimmed};
use crate::engine::frontier::sparse::plan::Tree;
use crate::engine::frontier::sparse::schedule::{Order, Schedule, Step};

/// A state of a big join's result takes about as long as so many of its terms.
const TERMS_PER_STATE: f64 = 4.0;

pub struct Contraction<'b, 't, W: Weights> {
    pub(super) run: Run<'b>,
    weights: &'t W,
    pub(super) tree: &'t Tree,
    pub(super) top: Id,
    order: Order,
    /// Those that are made, and that no join has taken yet.
    pub(super) tables: Mutex<HashMap<Id, Table<'b, W::Lane>>>,
    records: Mutex<History<'b, W::Lane>>,
    workers: Workers<'b, W::Lane>,
    /// The share of the call's progress that each nanosecond of the tree stands for.
    pub(super) rate: f64,
    is_pausing: AtomicBool,
}

impl<'b, 't, W: Weights> Contraction<'b, 't, W> {
    /// It reports `share` of the call's progress.
    pub fn new(run: Run<'b>, weights: &'t W, tree: &'t Tree, top: Id, share: f64) -> Self {
        let (tables, records, workers, is_pausing) = Default::default();
        let (order, rate) = (Order::new(tree, top), share / tree[top].total);
        Contraction { run, weights, tree, top, order, tables, records, workers, rate, is_pausing }
    }

    /// Whether it has come to the last table. Otherwise a checkpoint is due.
    pub fn advance(&self) -> Result<bool, Error> {
        let schedule = {
            let tables = lock(&self.tables);
            Schedule::new(self.tree, self.top, |id| tables.contains_key(&id))
        };
        self.is_pausing.store(false, Relaxed);
        let perform = |index: usize| {
            let steps = &schedule.steps[schedule.tasks[index].ops.clone()];
            self.perform(steps).inspect_err(|_| self.is_pausing.store(true, Relaxed))
        };
        tasks::run(&schedule.tasks, (0..schedule.tasks.len()).collect(), &perform)?;
        Ok(lock(&self.tables).contains_key(&self.top))
    }

    /// Once it has come to the last table. The paths with fewer moves than `min_length` are left out.
    pub fn finish(self, min_length: u32) -> Records<'b, 't, W> {
        let Contraction { run, weights, top, .. } = self;
        let (last, mut totals) = (lock(&self.tables).remove(&top).expect("the contraction is done"), Vec::new());
        let lengths = run.lengths.unwrap_or(Lengths { limit: 0, shift: 0 });
        // Both terminals are inside and no end is left, so each state is the complete one.
        let states = last.parts.iter().flat_map(|held| (0..held.part.len(last.shape)).map(|state| (&held.part, state)));
        for ((part, state), number) in states.zip(0..) {
            for (value, index) in part.values[part.lanes(last.shape, state)].chunks_exact(last.shape.stride).zip(0..) {
                totals.push((number, lengths.of(part.span(state), index), value.to_vec()));
            }
        }
        totals.retain(|total| total.1 >= min_length && !trimmed(&total.2).is_empty() && !run.network.is_impossible);
        let records = std::mem::take(&mut *lock(&self.records));
        Records { run, weights, records, top, totals }
    }

    fn take(&self, id: Id) -> Result<Table<'b, W::Lane>, Error> {
        let made = self.tree[id].children.and_then(|_| lock(&self.tables).remove(&id));
        made.map_or_else(|| self.run.leaf(self.weights, id), Ok)
    }

    /// Whether the chain is done. Otherwise the contraction is pausing.
    fn perform(&self, mut steps: &[Step]) -> Result<bool, Error> {
        while let [first, ..] = steps {
            if self.is_pausing.load(Relaxed) {
                return Ok(false);
            }
            let (tree, mut last, mut cost) = (self.tree, first, 0.0);
            let mut pass = Pass::new(self.run, self.weights, self.take(first.inputs[0])?);
            while let [step, later @ ..] = steps
                && let states = tree[step.node].piece.states.max(tree[step.node].method / TERMS_PER_STATE)
                && let growth = states / tree[first.inputs[0]].piece.states
                && pass.has_room(&tree[step.inputs[1]].piece.boundary, growth)
            {
                pass.add(self.take(step.inputs[1])?, growth)?;
                (last, steps, cost) = (step, later, cost + tree[step.node].cost);
            }
            let (table, kept) = pass.finish(cost * self.rate, self.order.outside(tree, last.node), &self.workers)?;
            lock(&self.tables).insert(last.node, table);
            if let Some(kept) = kept {
                lock(&self.records).insert(last.node, (last.inputs, kept));
            }
            if self.run.checkpoint.is_some_and(Checkpoint::is_due) {
                self.is_pausing.store(true, Relaxed);
            }
        }
        Ok(true)
    }
}
