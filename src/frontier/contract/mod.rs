//! Carries out a schedule: makes the tables, and joins them until one weight is left.

mod join;
mod layout;
mod origin;
mod storage;
mod sweep;
mod table;
mod trace;

use std::sync::atomic::{AtomicU32, Ordering::AcqRel};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::{Level, dispatch};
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
use table::Table;
pub use trace::Tracer;

/// One contraction, and all that its workers share.
pub struct Run<'a, W: Weights> {
    weights: &'a W,
    settings: &'a Settings,
    level: Level,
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

/// The links, and a factor for some of them that applies whether or not they are used.
pub struct Leaves<'a, Lane> {
    pub links: &'a [Link],
    pub factors: &'a [(Vec<Lane>, u64)],
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a, W: Weights> Run<'a, W> {
    pub fn new(weights: &'a W, settings: &'a Settings, memory: u64, monitor: &'a Monitor, keeps_origins: bool) -> Self {
        let workers = (0..=rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        let (level, budget) = (settings.level, Budget::new(memory));
        Run {
            weights,
            settings,
            level,
            monitor,
            keeps_origins,
            budget,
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
    pub fn contract(&self, schedule: &Schedule, leaves: &Leaves<W::Lane>) -> Result<Table<'_, W>, Error> {
        let tasks = &schedule.tasks;
        let results: Vec<Mutex<Option<Box<Table<W>>>>> = tasks.iter().map(|_| Mutex::default()).collect();
        let perform = |index: usize| {
            let table = self.perform(schedule, index, leaves, |task| lock(&results[task]).take())?;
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
        leaves: &Leaves<W::Lane>,
        result_of: impl Fn(usize) -> Option<Box<Table<'r, W>>>,
    ) -> Result<Table<'r, W>, Error> {
        self.monitor.check()?;
        let task = &schedule.tasks[task];
        let (mut stack, mut spare) = (Vec::new(), None);
        let pop = |stack: &mut Vec<Table<'r, W>>| stack.pop().expect("an op's tables are on the stack");
        let share = |cost: f64| cost / schedule.cost.max(1.0);
        for &op in &schedule.ops[task.ops.clone()] {
            let table = match op {
                Op::Link { index, stage_exits } => self.leaf(leaves, index as usize, stage_exits),
                Op::Task(other) => *result_of(other as usize).expect("a task runs after its inputs"),
                Op::SmallJoin => join::join(self, pop(&mut stack), pop(&mut stack), true, 0.0)?,
                Op::Join { cost } => join::join(self, pop(&mut stack), pop(&mut stack), false, share(cost.into()))?,
                Op::Pass(index) => {
                    let pass = &schedule.passes[index as usize];
                    let links = stack.split_off(stack.len() - pass.links);
                    sweep::sweep(self, pop(&mut stack), links, pass, &mut spare, share(pass.cost))?
                }
                Op::Multiply => self.multiply(pop(&mut stack), pop(&mut stack))?,
            };
            stack.push(table);
        }
        self.monitor.advance(share(task.quiet_cost));
        Ok(pop(&mut stack))
    }

    /// A link has at most two states: unused, and used.
    fn leaf(&self, leaves: &Leaves<W::Lane>, index: usize, stage_exits: u32) -> Table<'_, W> {
        let Link { role, boundary, moves, .. } = &leaves.links[index];
        let exits = u32::from(*role == Role::Exit);
        let far_end = FarEnd::of(exits, stage_exits);
        let may_idle = far_end != FarEnd::Inside && boundary.iter().all(|slot| slot.kind() != Kind::Fixed);
        let states = usize::from(may_idle) + usize::from(*role != Role::Stub);
        let one = [self.weights.one()];
        let (factor, bits) = leaves.factors.get(index).map_or((&one[..], 0), |(factor, bits)| (factor, *bits));
        let corridor = self.weights.corridor(*moves).filter(|_| *role != Role::Stub);
        let (last, bits) = corridor.as_ref().map_or((factor, bits), |(weight, bits)| (weight, *bits));
        let bits = bits + u64::from(states == 2);
        let stride = self.weights.stride(bits);
        let mut lanes = vec![W::Lane::default(); states * stride];
        for (weight, value) in lanes.chunks_exact_mut(stride).rev().zip([last, factor]) {
            weight[..value.len()].copy_from_slice(value);
        }
        let (boundary, lanes) = (boundary.as_slice().into(), Storage::Heap(lanes));
        let origin = self.origin(Making::Link(index as u32), []);
        Table {
            boundary,
            seating: None,
            exits,
            stage_exits,
            far_end,
            states,
            bits,
            stride,
            spacing: stride,
            lanes,
            origin,
        }
    }

    /// The table of a whole stage has one state.
    fn multiply<'r>(&'r self, mut a: Table<'r, W>, mut b: Table<'r, W>) -> Result<Table<'r, W>, Error> {
        a.tighten(self.weights);
        b.tighten(self.weights);
        let bits = a.bits + b.bits;
        let stride = self.weights.stride(bits);
        let mut lanes = self.budget.zeros(stride)?;
        dispatch!(self.level, simd => self.weights.add_product(simd, &mut lanes, a.weight(0, 0), b.weight(0, 0)));
        let Table { exits, stage_exits, far_end, states, .. } = a;
        let (boundary, origin) = (Boundary::new(), self.origin(Making::Product, [a, b]));
        Ok(Table {
            boundary,
            seating: None,
            exits,
            stage_exits,
            far_end,
            states,
            bits,
            stride,
            spacing: stride,
            lanes,
            origin,
        })
    }
}
