//! Carries out the tasks of a schedule, and can pause between any two ops.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::run::Run;
use super::table::Table;
use super::{join, sweep};
use crate::Error;
use crate::control::lock::lock;
use crate::engine::frontier::common::storage::Storage;
use crate::engine::frontier::common::tasks;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::network::Link;
use crate::engine::frontier::schedule::{Op, Schedule};

/// Where the tables of [`Op::Link`] come from.
pub enum Leaves<'r, W: Weights> {
    Links(&'r [Link]),
    /// Each is taken once.
    Saved(Vec<Mutex<Option<Table<'r, W>>>>),
}

/// How far a task has come. Once it is done, its stack holds its result until that is taken.
pub struct TaskState<'r, W: Weights> {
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
    pub tasks: Vec<Mutex<TaskState<'r, W>>>,
    /// The share of the call's progress that each nanosecond of the schedule stands for.
    rate: f64,
    is_pausing: AtomicBool,
}

impl<'r, 's, W: Weights> Contraction<'r, 's, W> {
    /// It reports `share` of the call's progress.
    pub fn new(run: &'r Run<W>, schedule: &'s Schedule, leaves: Leaves<'r, W>, share: f64) -> Self {
        let fresh = |_| Mutex::new(TaskState { done_ops: 0, stack: Vec::new(), spare: None, uses: 0 });
        let (tasks, rate) = (schedule.tasks.iter().map(fresh).collect(), share / schedule.cost.max(1.0));
        Contraction { run, schedule, leaves, tasks, rate, is_pausing: AtomicBool::new(false) }
    }

    /// Goes on to the last table, whose one weight is that of all paths. `None` if a checkpoint is due before that.
    pub fn advance(&self) -> Result<Option<Table<'r, W>>, Error> {
        let tasks = &self.schedule.tasks;
        self.is_pausing.store(false, Relaxed);
        let left: Vec<usize> =
            (0..tasks.len()).filter(|&index| lock(&self.tasks[index]).done_ops < tasks[index].ops.len()).collect();
        let perform = |index| self.perform(index).inspect_err(|_| self.is_pausing.store(true, Relaxed));
        tasks::run(tasks, left, &perform)?;
        let mut last = lock(&self.tasks[tasks.len() - 1]);
        Ok(if last.done_ops == tasks[tasks.len() - 1].ops.len() { last.stack.pop() } else { None })
    }

    /// The table of a task that is done. It stays with the task for as long as others will want it.
    fn result(&self, index: usize) -> Table<'r, W> {
        let TaskState { stack, uses, .. } = &mut *lock(&self.tasks[index]);
        *uses += 1;
        if *uses < self.schedule.tasks[index].users.len() { stack[0].share() } else { std::mem::take(stack).remove(0) }
    }

    /// Whether the task is done. Otherwise the contraction is pausing.
    fn perform(&self, index: usize) -> Result<bool, Error> {
        let (run, task) = (self.run, &self.schedule.tasks[index]);
        run.check()?;
        let TaskState { done_ops, stack, spare, .. } = &mut *lock(&self.tasks[index]);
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
