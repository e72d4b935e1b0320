//! What the workers of a contraction share, and the tables that need no join.

use std::sync::{Mutex, MutexGuard};

use super::products::enumeration::Splits;
use super::products::recipe::Recipes;
use super::scratch::Scratch;
use super::table::{Making, Origin, Table};
use crate::control::checkpoint::Checkpoint;
use crate::control::lock::lock;
use crate::engine::frontier::boundary::{Boundary, FarEnd, Kind};
use crate::engine::frontier::common::storage::{Budget, Storage};
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::network::{Link, Role};
use crate::engine::frontier::pattern::Maps;
use crate::engine::frontier::settings::Settings;
use crate::{Error, Monitor};

/// One contraction, and all that its workers share.
pub struct Run<'a, W: Weights> {
    pub weights: &'a W,
    pub(super) settings: &'a Settings,
    pub(super) monitor: &'a Monitor,
    /// Whether each table keeps those that it was made from.
    pub(super) keeps_origins: bool,
    pub(super) checkpoint: Option<&'a Checkpoint>,
    pub(super) budget: Budget,
    pub(super) maps: &'a Maps,
    pub(super) caches: &'a Caches,
}

/// What is worked out once, and serves every round of a count.
pub struct Caches {
    pub(super) maps: Maps,
    pub(super) splits: Splits,
    workers: Vec<Mutex<Worker>>,
}

impl Caches {
    pub fn new() -> Caches {
        let workers = (0..=rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Caches { maps: Maps::default(), splits: Default::default(), workers }
    }
}

/// What a thread keeps between jobs. Aligned, so that two threads' locks never share a cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Worker {
    pub(super) recipes: Recipes,
    pub(super) scratch: Scratch,
}

impl<'a, W: Weights> Run<'a, W> {
    pub fn new(
        weights: &'a W,
        settings: &'a Settings,
        budget: Budget,
        caches: &'a Caches,
        monitor: &'a Monitor,
        keeps_origins: bool,
        checkpoint: Option<&'a Checkpoint>,
    ) -> Self {
        Run { weights, settings, monitor, keeps_origins, checkpoint, budget, maps: &caches.maps, caches }
    }

    /// Must not be held across a parallel call, in which this thread could take up another job.
    pub(super) fn worker(&self) -> MutexGuard<'_, Worker> {
        let workers = &self.caches.workers;
        lock(&workers[rayon::current_thread_index().map_or(0, |index| index + 1) % workers.len()])
    }

    pub(super) fn origin<'r>(
        &self,
        making: Making,
        inputs: impl IntoIterator<Item = Table<'r, W>>,
    ) -> Option<Box<Origin<'r, W>>> {
        self.keeps_origins.then(|| Box::new(Origin { making, inputs: inputs.into_iter().collect() }))
    }

    /// With a checkpoint, a cancelled run goes on until it can pause, as an op cut short leaves its tables spoilt.
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.checkpoint.is_some() { Ok(()) } else { self.monitor.check() }
    }

    pub(super) fn is_due(&self) -> bool {
        self.checkpoint.is_some_and(Checkpoint::is_due)
    }

    /// A link has at most two states: unused, and used.
    pub(super) fn leaf(&self, link: &Link, index: u32, stage_exits: u32) -> Table<'_, W> {
        let exits = u32::from(link.role == Role::Exit);
        let is_bound = link.boundary.iter().any(|slot| slot.kind() == Kind::Fixed);
        let has_states = [FarEnd::of(exits, stage_exits) != FarEnd::Inside && !is_bound, link.role != Role::Stub];
        let (one, own) = ([self.weights.one()], self.weights.link(index as usize, link.moves));
        let ([unused, used], bits) =
            own.as_ref().map_or(([&one[..]; 2], 0), |([unused, used], bits)| ([unused, used], *bits));
        let values = [if link.required { &[] } else { unused }, used];
        let bits = bits + u64::from(has_states == [true; 2]);
        let stride = self.weights.stride(bits);
        let mut lanes = Vec::with_capacity(2 * stride);
        for (value, _) in values.into_iter().zip(has_states).filter(|&(_, has_state)| has_state) {
            lanes.extend(value.iter().copied().chain(std::iter::repeat(W::Lane::default())).take(stride));
        }
        let origin = self.origin(Making::Link(index), []);
        Table::plain(link.boundary.as_slice().into(), [exits, stage_exits], bits, stride, Storage::Heap(lanes), origin)
    }

    /// The table of a whole stage has one state.
    pub(super) fn multiply<'r>(&'r self, mut a: Table<'r, W>, mut b: Table<'r, W>) -> Result<Table<'r, W>, Error> {
        a.tighten(self.weights);
        b.tighten(self.weights);
        let bits = a.bits + b.bits;
        let stride = self.weights.stride(bits);
        let mut lanes = self.budget.zeros(stride)?;
        dispatch!(self.settings.level, simd => self.weights.add_product(simd, &mut lanes, a.weight(0, 0), b.weight(0, 0)));
        Ok(Table::plain(Boundary::new(), [0, 0], bits, stride, lanes, self.origin(Making::Product, [a, b])))
    }

    pub fn product(&self, one: &[W::Lane], other: &[W::Lane]) -> Vec<W::Lane> {
        let mut product = vec![W::Lane::default(); self.weights.stride(64 * (one.len() + other.len()) as u64)];
        dispatch!(self.settings.level, simd => self.weights.add_product(simd, &mut product, one, other));
        product
    }
}
