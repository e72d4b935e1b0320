//! Turns the trees of joins into tasks, each a short program for a stack of tables, and forecasts their memory.

mod builder;
mod passes;

use std::ops::Range;

use smallvec::SmallVec;

use super::plan::Congruence;
pub use passes::{Pass, ROOMY_STATES};

#[derive(Clone, Copy)]
pub enum Op {
    /// Pushes the table of a link of the network, given the exits of its stage.
    Link {
        index: u32,
        stage_exits: u32,
    },
    /// Pushes the table that another task made.
    Task(u32),
    /// The same, as the table of a congruent piece.
    Twin {
        task: u32,
        congruence: u32,
    },
    /// Joins the top two tables by a recipe.
    SmallJoin,
    Join {
        cost: f32,
    },
    /// Sweeps links from the top of the stack into the table below them.
    Pass(u32),
    /// Multiplies the totals of two stages.
    Multiply,
}

pub struct Task {
    pub ops: Range<usize>,
    /// The tasks that take its result, each as often as it does.
    pub users: SmallVec<[u32; 2]>,
    /// Whether it, or any task that it waits for, needs so much memory that it runs alone.
    pub heavy: bool,
    /// The cost of its ops that do not report their own progress.
    pub quiet_cost: f64,
    peak_bytes: f64,
    result_bytes: f64,
}

#[derive(Default)]
pub struct Schedule {
    pub ops: Vec<Op>,
    pub passes: Vec<Pass>,
    pub congruences: Vec<Congruence>,
    /// Each comes after those that it waits for.
    pub tasks: Vec<Task>,
    pub cost: f64,
    pub width: usize,
    /// Whether its windows take more memory for fewer passes.
    pub is_roomy: bool,
    pub widest_states: f64,
    /// The largest scratch table of a worker, and the most patterns that a block has.
    pub scratch_bytes: f64,
    pub patterns: f64,
    /// The largest scratch table for a join.
    pub join_bytes: f64,
    /// The most groups in a pass, and the blocks of all passes.
    pub groups: f64,
    pub blocks: f64,
    /// The bytes of all tables together.
    pub kept_bytes: f64,
}

impl Schedule {
    /// The links that go into the last table. Those of a shared table count once for each use.
    pub fn links_taken(&self) -> usize {
        let mut links = Vec::new();
        for task in &self.tasks {
            let taken = |op: &Op| match *op {
                Op::Link { .. } => 1,
                Op::Task(task) | Op::Twin { task, .. } => links[task as usize],
                _ => 0,
            };
            links.push(self.ops[task.ops.clone()].iter().map(taken).sum());
        }
        links.pop().unwrap_or(0)
    }

    /// The most bytes that tables take at once, with so many workers.
    pub fn peak_bytes(&self, threads: usize) -> f64 {
        let mut inputs = vec![0.0; self.tasks.len()];
        let (mut held, mut peak) = (0.0, 0.0f64);
        for heavy in [false, true] {
            for (index, task) in self.tasks.iter().enumerate().filter(|(_, task)| task.heavy == heavy) {
                held -= inputs[index];
                peak = peak.max(held + task.peak_bytes);
                held += task.result_bytes;
                let last_user =
                    task.users.iter().map(|&user| user as usize).max_by_key(|&it| (self.tasks[it].heavy, it));
                last_user.into_iter().for_each(|user| inputs[user] += task.result_bytes);
            }
            if !heavy {
                // Each other worker is in a task too, and the longer a task takes, the likelier it is that one.
                let light = || self.tasks.iter().filter(|task| !task.heavy);
                let mean = light().map(|task| task.peak_bytes.powi(2)).sum::<f64>()
                    / light().map(|task| task.peak_bytes).sum::<f64>().max(1.0);
                peak += mean * (threads.min(light().count()).max(1) - 1) as f64;
            }
        }
        peak
    }
}
