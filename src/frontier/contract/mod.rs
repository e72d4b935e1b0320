//! Carries out a schedule: makes the tables, and joins them until one weight is left.

mod join;
mod layout;
mod origin;
mod outside;
mod storage;
mod sweep;
mod table;
mod trace;

use std::sync::atomic::{AtomicU32, Ordering::AcqRel};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::boundary::{Boundary, FarEnd, Kind};
use super::network::{Link, Role};
use super::pattern::Maps;
use super::schedule::{Op, Schedule};
use super::settings::Settings;
use super::weights::Weights;
use crate::{Error, Monitor};
use origin::{Making, Origin};
use storage::{Budget, Storage};
pub use table::Table;
pub use trace::Tracer;

/// One contraction, and all that its workers share.
pub struct Run<'a, W: Weights> {
    pub weights: &'a W,
    settings: &'a Settings,
    monitor: &'a Monitor,
    /// Whether each table keeps those that it was made from.
    keeps_origins: bool,
    budget: Budget,
    maps: Maps,
    splits: join::Splits,
    workers: Vec<Mutex<Worker<W::Lane>>>,
}

/// What a thread keeps between jobs. Aligned, so that two threads' locks never share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker<Lane> {
    recipes: join::Recipes,
    scratch: sweep::Scratch<Lane>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a, W: Weights> Run<'a, W> {
    pub fn new(weights: &'a W, settings: &'a Settings, memory: u64, monitor: &'a Monitor, keeps_origins: bool) -> Self {
        let workers = (0..=rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Run {
            weights,
            settings,
            monitor,
            keeps_origins,
            budget: Budget::new(memory),
            maps: Maps::default(),
            splits: Default::default(),
            workers,
        }
    }

    /// Must not be held across a parallel call, in which this thread could take up another job.
    fn worker(&self) -> MutexGuard<'_, Worker<W::Lane>> {
        lock(&self.workers[rayon::current_thread_index().map_or(0, |index| index + 1) % self.workers.len()])
    }

    fn origin<'r>(&self, making: Making, inputs: impl IntoIterator<Item = Table<'r, W>>) -> Option<Box<Origin<'r, W>>> {
        self.keeps_origins.then(|| Box::new(Origin { making, inputs: inputs.into_iter().collect() }))
    }

    /// The last table, whose one weight is that of all paths.
    pub fn contract(&self, schedule: &Schedule, links: &[Link]) -> Result<Table<'_, W>, Error> {
        let tasks = &schedule.tasks;
        let results: Vec<Mutex<Option<Box<Table<W>>>>> = tasks.iter().map(|_| Mutex::default()).collect();
        let perform = |index: usize| {
            let table = self.perform(schedule, index, links, |task| lock(&results[task]).take())?;
            *lock(&results[index]) = Some(Box::new(table));
            Ok::<(), Error>(())
        };

        let mut waiting: Vec<AtomicU32> = tasks.iter().map(|_| AtomicU32::new(0)).collect();
        tasks.iter().filter_map(|task| task.parent).for_each(|parent| *waiting[parent as usize].get_mut() += 1);
        let ready: Vec<usize> =
            (0..tasks.len()).filter(|&index| !tasks[index].heavy && *waiting[index].get_mut() == 0).collect();
        // Whoever finishes the last input of a task goes on with it.
        ready.into_par_iter().with_max_len(1).try_for_each(|mut index| {
            loop {
                perform(index)?;
                match tasks[index].parent.map(|parent| parent as usize) {
                    Some(parent) if !tasks[parent].heavy && waiting[parent].fetch_sub(1, AcqRel) == 1 => index = parent,
                    _ => return Ok::<(), Error>(()),
                }
            }
        })?;
        (0..tasks.len()).filter(|&index| tasks[index].heavy).try_for_each(perform)?;
        let last = results.last().and_then(|result| lock(result).take()).expect("the last task has run");
        Ok(*last)
    }

    fn perform<'r>(
        &'r self,
        schedule: &Schedule,
        task: usize,
        links: &[Link],
        result_of: impl Fn(usize) -> Option<Box<Table<'r, W>>>,
    ) -> Result<Table<'r, W>, Error> {
        self.monitor.check()?;
        let task = &schedule.tasks[task];
        let (mut stack, mut spare) = (Vec::new(), None);
        let pop = |stack: &mut Vec<Table<'r, W>>| stack.pop().expect("an op's tables are on the stack");
        let share = |cost: f64| cost / schedule.cost.max(1.0);
        for &op in &schedule.ops[task.ops.clone()] {
            let table = match op {
                Op::Link { index, stage_exits } => self.leaf(&links[index as usize], index, stage_exits),
                Op::Task(other) => *result_of(other as usize).expect("a task runs after its inputs"),
                Op::SmallJoin => join::join(self, pop(&mut stack), pop(&mut stack), true, 0.0)?,
                Op::Join { cost } => join::join(self, pop(&mut stack), pop(&mut stack), false, share(cost.into()))?,
                Op::Pass(index) => {
                    let pass = &schedule.passes[index as usize];
                    let taken = stack.split_off(stack.len() - pass.links);
                    sweep::sweep(self, pop(&mut stack), taken, pass, &mut spare, share(pass.cost))?
                }
                Op::Multiply => self.multiply(pop(&mut stack), pop(&mut stack))?,
            };
            stack.push(table);
        }
        self.monitor.advance(share(task.quiet_cost));
        Ok(pop(&mut stack))
    }

    /// A link has at most two states: unused, and used.
    fn leaf(&self, link: &Link, index: u32, stage_exits: u32) -> Table<'_, W> {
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
    fn multiply<'r>(&'r self, mut a: Table<'r, W>, mut b: Table<'r, W>) -> Result<Table<'r, W>, Error> {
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
