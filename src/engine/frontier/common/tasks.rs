//! Tasks that wait for each other's tables: their memory, and their run on every core.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::AcqRel};

use rayon::Scope;
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::Error;
use crate::control::lock::lock;

/// A stretch of a schedule that makes one table. In a list of them, each comes after those that it waits for.
pub struct Task {
    pub ops: Range<usize>,
    /// The tasks that take its result, each as often as it does.
    pub users: SmallVec<[u32; 2]>,
    /// Whether it, or any task that it waits for, needs so much memory that it runs alone.
    pub heavy: bool,
    /// The cost of its ops that do not report their own progress.
    pub quiet_cost: f64,
    pub peak_bytes: f64,
    pub result_bytes: f64,
}

/// The most bytes that tables take at once, with so many workers.
pub fn peak_bytes(tasks: &[Task], threads: usize) -> f64 {
    let mut inputs = vec![0.0; tasks.len()];
    let (mut held, mut peak) = (0.0, 0.0f64);
    for heavy in [false, true] {
        for (index, task) in tasks.iter().enumerate().filter(|(_, task)| task.heavy == heavy) {
            held -= inputs[index];
            peak = peak.max(held + task.peak_bytes);
            held += task.result_bytes;
            let last_user = task.users.iter().map(|&user| user as usize).max_by_key(|&it| (tasks[it].heavy, it));
            last_user.into_iter().for_each(|user| inputs[user] += task.result_bytes);
        }
        if !heavy {
            // Each other worker is in a task too, and the longer a task takes, the likelier it is that one.
            let light = || tasks.iter().filter(|task| !task.heavy);
            let mean = light().map(|task| task.peak_bytes.powi(2)).sum::<f64>()
                / light().map(|task| task.peak_bytes).sum::<f64>().max(1.0);
            peak += mean * (threads.min(light().count()).max(1) - 1) as f64;
        }
    }
    peak
}

/// Performs the tasks that are `left`: the light ones in parallel, each once its inputs are made, and then the heavy
/// ones in order. `perform` gives `false` if it has paused, and must then do so for every later task.
pub fn run(
    tasks: &[Task],
    left: Vec<usize>,
    perform: &(dyn Fn(usize) -> Result<bool, Error> + Sync),
) -> Result<(), Error> {
    let mut waiting: Vec<AtomicU32> = tasks.iter().map(|_| AtomicU32::new(0)).collect();
    left.iter().flat_map(|&index| &tasks[index].users).for_each(|&user| *waiting[user as usize].get_mut() += 1);
    let (heavy, mut light): (Vec<usize>, Vec<usize>) = left.into_iter().partition(|&index| tasks[index].heavy);
    light.retain(|&index| *waiting[index].get_mut() == 0);
    let runner = &Runner { tasks, waiting, perform, failure: Mutex::new(None) };
    rayon::scope(|scope| light.into_par_iter().with_max_len(1).for_each(|index| runner.go_on(index, scope)));
    lock(&runner.failure).take().map_or(Ok(()), Err)?;
    heavy.into_iter().try_for_each(|index| perform(index).map(drop))
}

struct Runner<'a> {
    tasks: &'a [Task],
    /// For each task, its inputs that are not yet made.
    waiting: Vec<AtomicU32>,
    perform: &'a (dyn Fn(usize) -> Result<bool, Error> + Sync),
    failure: Mutex<Option<Error>>,
}

impl Runner<'_> {
    /// Performs a task, and then each light one of which it has made the last input.
    fn go_on<'scope>(&'scope self, mut index: usize, scope: &Scope<'scope>) {
        loop {
            match (self.perform)(index) {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => {
                    lock(&self.failure).get_or_insert(error);
                    return;
                }
            }
            let users = self.tasks[index].users.iter().map(|&user| user as usize);
            let is_ready = |&user: &usize| !self.tasks[user].heavy && self.waiting[user].fetch_sub(1, AcqRel) == 1;
            let mut ready = users.filter(is_ready);
            let Some(next) = ready.next() else { return };
            ready.for_each(|other| scope.spawn(move |scope| self.go_on(other, scope)));
            index = next;
        }
    }
}
