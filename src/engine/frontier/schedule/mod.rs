//! Turns the trees of joins into tasks, each a short program for a stack of tables, and forecasts their memory.

mod builder;
mod passes;

use super::common::tasks::Task;
use super::plan::Congruence;
pub use passes::{LARGE_STATES, Pass};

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
    pub has_wide_windows: bool,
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
}
