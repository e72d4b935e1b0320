//! Cuts a tree into chains. A chain begins with one table and joins others to it, each smaller than it has become.

use std::ops::Range;

use smallvec::SmallVec;

use super::plan::Tree;
use crate::engine::frontier::common::tasks::Task;
use crate::engine::frontier::common::tree::Id;

/// A chain whose tables take more bytes runs alone, on every core.
const HEAVY_BYTES: f64 = 4e6;
/// While a table is sorted into new parts, it takes so many times its size.
pub const REGROUPING: f64 = 1.25;
/// Tables are many blocks of all sizes, and the allocator keeps some that were freed. This allows for that, as measured.
pub const ALLOCATOR_SLACK: f64 = 1.8;

/// One join of a chain.
pub struct Step {
    pub node: Id,
    /// The table that the chain has made so far, and the one that is joined to it.
    pub inputs: [Id; 2],
}

pub struct Schedule {
    pub steps: Vec<Step>,
    /// One for each chain. Its ops are steps.
    pub tasks: Vec<Task>,
    pub cost: f64,
    pub width: usize,
    /// What all the tables and terms take, if they are kept.
    pub kept_bytes: f64,
}

impl Schedule {
    /// For the joins from `top` down to the links, and to the nodes whose tables are made already.
    pub fn new(tree: &Tree, top: Id, is_made: impl Fn(Id) -> bool) -> Schedule {
        let inputs = |id: Id| {
            let [a, b] = tree[id].children.filter(|_| !is_made(id))?;
            Some(if tree[a].piece.states >= tree[b].piece.states { [a, b] } else { [b, a] })
        };
        let mut schedule = Schedule { steps: Vec::new(), tasks: Vec::new(), cost: 0.0, width: 0, kept_bytes: 0.0 };
        // Each chain is listed before those that it waits for, and the list is turned round at the end.
        let mut todo = Vec::from_iter(inputs(top).map(|_| (top, SmallVec::new())));
        while let Some((last, users)) = todo.pop() {
            let (first, index) = (schedule.steps.len(), schedule.tasks.len() as u32);
            let (mut node, mut peak_bytes) = (last, 0.0f64);
            while let Some([main, side]) = inputs(node) {
                schedule.steps.push(Step { node, inputs: [main, side] });
                todo.extend(inputs(side).map(|_| (side, SmallVec::from_slice(&[index]))));
                let largest = table_bytes(tree, node).max(table_bytes(tree, main));
                peak_bytes = peak_bytes.max(REGROUPING * largest + 3.0 * table_bytes(tree, side));
                schedule.cost += tree[node].cost;
                schedule.width = schedule.width.max(tree[node].piece.boundary.len());
                schedule.kept_bytes += table_bytes(tree, node) + size_of::<[u32; 2]>() as f64 * tree[node].method;
                node = main;
            }
            schedule.steps[first..].reverse();
            let (ops, heavy, result_bytes) =
                (first..schedule.steps.len(), peak_bytes > HEAVY_BYTES, table_bytes(tree, last));
            schedule.tasks.push(Task { ops, users, heavy, quiet_cost: 0.0, peak_bytes, result_bytes });
        }
        schedule.tasks.reverse();
        let tasks = &mut schedule.tasks;
        for index in 0..tasks.len() {
            if let Some(&user) = tasks[index].users.first() {
                let user = tasks.len() - 1 - user as usize;
                tasks[index].users[0] = user as u32;
                tasks[user].heavy |= tasks[index].heavy;
            }
        }
        schedule
    }
}

fn table_bytes(tree: &Tree, id: Id) -> f64 {
    let (piece, pricing) = (&tree[id].piece, tree.pricing);
    let key = (piece.boundary.len() + 3).next_multiple_of(8).max(16) as f64;
    let span = if pricing.more_lengths > 0.0 { 12.0 } else { 0.0 };
    ALLOCATOR_SLACK * piece.states * (key + span + 8.0 * pricing.limbs(piece).ceil() * pricing.lengths(piece))
}

/// An order of the links in which those of each node lie together.
pub struct Order {
    /// For each node, the place of its first link.
    firsts: Vec<u32>,
}

impl Order {
    pub fn new(tree: &Tree, top: Id) -> Order {
        let mut firsts = vec![0; tree.nodes.len()];
        for id in tree.split(top, |_| false).0 {
            if let Some([a, b]) = tree[id].children {
                firsts[a as usize] = firsts[id as usize];
                firsts[b as usize] = firsts[id as usize] + tree[a].piece.links;
            }
        }
        Order { firsts }
    }

    /// Says of each link whether it lies outside `node`.
    pub fn outside(&self, tree: &Tree, node: Id) -> impl Fn(u32) -> bool + Copy + use<'_> {
        let Range { start, end } = self.firsts[node as usize]..self.firsts[node as usize] + tree[node].piece.links;
        move |link| !(start..end).contains(&self.firsts[link as usize])
    }
}
