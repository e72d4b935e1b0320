//! Carries out the tasks of a schedule, and can pause between any two ops.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::AcqRel, Ordering::Relaxed};

use rayon::Scope;
use rayon::prelude::*;

use super::storage::Storage;
use super::table::Table;
use super::{Run, join, lock, sweep};
use crate::Error;
use crate::engine::frontier::network::Link;
use crate::engine::frontier::schedule::{Op, Schedule};
use crate::engine::frontier::weights::Weights;

/// Where the tables of [`Op::Link`] come from.
pub enum Leaves<'r, W: Weights> {
    Links(&'r [Link]),
    /// Each is taken once.
    Saved(Vec<Mutex<Option<Table<'r, W>>>>),
}

/// How far a task has come. Once it is done, its stack holds its result until that is taken.
pub struct Progress<'r, W: Weights> {
    pub done_ops: usize,
    pub stack: Vec<Table<'r, W>>,
    /// Memory that one pass of a sweep leaves for a later one.
    spare: Option<Storage<'r, W::Lane>>,
    /// How often its result has been taken.
    uses: usize,
}

pub struct Contraction<'r, 's, W: Weights> {
    pub run: &'r Run<'r, W>,
    pub schedule: &'s Schedule,
    pub leaves: Leaves<'r, W>,
    pub tasks: Vec<Mutex<Progress<'r, W>>>,
    /// The share of the call's progress that each nanosecond of the schedule stands for.
    rate: f64,
    is_pausing: AtomicBool,
    failure: Mutex<Option<Error>>,
}

impl<'r, 's, W: Weights> Contraction<'r, 's, W> {
    /// It reports `share` of the call's progress.
    pub fn new(run: &'r Run<W>, schedule: &'s Schedule, leaves: Leaves<'r, W>, share: f64) -> Self {
        let fresh = |_| Mutex::new(Progress { done_ops: 0, stack: Vec::new(), spare: None, uses: 0 });
        let (tasks, rate) = (schedule.tasks.iter().map(fresh).collect(), share / schedule.cost.max(1.0));
        Contraction {
            run,
            schedule,
            leaves,
            tasks,
            rate,
            is_pausing: AtomicBool::new(false),
            failure: Mutex::new(None),
        }
    }

    /// Goes on to the last table, whose one weight is that of all paths. `None` if a checkpoint is due before that.
    pub fn advance(&self) -> Result<Option<Table<'r, W>>, Error> {
        let tasks = &self.schedule.tasks;
        self.is_pausing.store(false, Relaxed);
        let left: Vec<usize> =
            (0..tasks.len()).filter(|&index| lock(&self.tasks[index]).done_ops < tasks[index].ops.len()).collect();
        let mut waiting: Vec<AtomicU32> = tasks.iter().map(|_| AtomicU32::new(0)).collect();
        left.iter().flat_map(|&index| &tasks[index].users).for_each(|&user| *waiting[user as usize].get_mut() += 1);
        let (heavy, mut light): (Vec<usize>, Vec<usize>) = left.into_iter().partition(|&index| tasks[index].heavy);
        light.retain(|&index| *waiting[index].get_mut() == 0);
        let waiting = &waiting;
        rayon::scope(|scope| light.into_par_iter().with_max_len(1).for_each(|index| self.go_on(index, waiting, scope)));
        lock(&self.failure).take().map_or(Ok(()), Err)?;
        heavy.into_iter().try_for_each(|index| self.perform(index).map(drop))?;
        let mut last = lock(&self.tasks[tasks.len() - 1]);
        Ok(if last.done_ops == tasks[tasks.len() - 1].ops.len() { last.stack.pop() } else { None })
    }

    /// Performs a task, and then each light one of which it has made the last input.
    fn go_on<'scope>(&'scope self, mut index: usize, waiting: &'scope [AtomicU32], scope: &Scope<'scope>) {
        let tasks = &self.schedule.tasks;
        loop {
            match self.perform(index) {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => {
                    lock(&self.failure).get_or_insert(error);
                    return self.is_pausing.store(true, Relaxed);
                }
            }
            let users = tasks[index].users.iter().map(|&user| user as usize);
            let mut ready = users.filter(|&user| !tasks[user].heavy && waiting[user].fetch_sub(1, AcqRel) == 1);
            let Some(next) = ready.next() else { return };
            ready.for_each(|other| scope.spawn(move |scope| self.go_on(other, waiting, scope)));
            index = next;
        }
    }

    /// The table of a task that is done. It stays with the task for as long as others will want it.
    fn result(&self, index: usize) -> Table<'r, W> {
        let Progress { stack, uses, .. } = &mut *lock(&self.tasks[index]);
        *uses += 1;
        if *uses < self.schedule.tasks[index].users.len() { stack[0].share() } else { std::mem::take(stack).remove(0) }
    }

    /// Whether the task is done. Otherwise the contraction is pausing.
    fn perform(&self, index: usize) -> Result<bool, Error> {
        let (run, task) = (self.run, &self.schedule.tasks[index]);
        run.check()?;
        let Progress { done_ops, stack, spare, .. } = &mut *lock(&self.tasks[index]);
        let pop = |stack: &mut Vec<Table<'r, W>>| stack.pop().expect("an op's tables are on the stack");
        for &op in &self.schedule.ops[task.ops.clone()][*done_ops..] {
            if self.is_pausing.load(Relaxed) {
                return Ok(false);
            }
            let table = match op {
                Op::Link { index, stage_exits } => match &self.leaves {
                    Leaves::Links(links) => run.leaf(&links[index as usize], index, stage_exits),
                    Leaves::Saved(tables) => lock(&tables[index as usize]).take().expect("a leaf is used once"),
                },
                Op::Task(other) => self.result(other as usize),
                Op::Twin { task, congruence } => {
                    run.twin(self.result(task as usize), &self.schedule.congruences[congruence as usize])?
                }
                Op::SmallJoin => join::by_recipe(run, [pop(stack), pop(stack)])?,
                Op::Join { cost } => match join::by_blocks(run, [pop(stack), pop(stack)], cost.into(), self.rate)? {
                    join::Outcome::Done(table) => table,
                    join::Outcome::Paused(tables) => {
                        stack.extend(tables);
                        self.is_pausing.store(true, Relaxed);
                        return Ok(false);
                    }
                },
                Op::Pass(index) => {
                    let pass = &self.schedule.passes[index as usize];
                    let taken = stack.split_off(stack.len() - pass.links);
                    sweep::sweep(run, pop(stack), taken, pass, spare, pass.cost * self.rate)?
                }
                Op::Multiply => run.multiply(pop(stack), pop(stack))?,
            };
            stack.push(table);
            *done_ops += 1;
            // Only real work counts, so that a count always gets further between two saves.
            if !matches!(op, Op::Link { .. } | Op::Task(_) | Op::Twin { .. }) && run.is_due() {
                self.is_pausing.store(true, Relaxed);
            }
        }
        stack.shrink_to_fit();
        run.monitor.advance(task.quiet_cost * self.rate);
        Ok(true)
    }
}
