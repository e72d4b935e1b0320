//! Walks the trees of joins, and writes their ops and tasks.

use foldhash::HashMap;

use super::{Op, Schedule, Task, passes};
use crate::engine::frontier::boundary::FarEnd;
use crate::engine::frontier::pattern;
use crate::engine::frontier::plan::cost::{self, MAX_RECIPE, Method};
use crate::engine::frontier::plan::{Id, Outline, Tree, Twin, Twins};
use crate::engine::frontier::settings::Settings;
use crate::engine::solver::Question;
use crate::numbers::random::Random;

/// Tasks that need more memory run one at a time, each on all workers.
const LIGHT_BYTES: f64 = 32e6;

/// The keys of a window when paths are to be traced back through it, as the ways into a state multiply with its links.
const TRACED_KEYS: f64 = 30.0;
/// And when a pass is to be transposed, which keeps every register.
const TRANSPOSED_KEYS: f64 = 100.0;

/// A table on the stack, while its ops are not yet in a task.
#[derive(Clone, Copy, Default)]
struct Open {
    first_op: usize,
    cost: f64,
    quiet_cost: f64,
    peak_bytes: f64,
    bytes: f64,
}

enum Todo {
    Visit(Id),
    /// Makes a piece's table even though it has twins.
    Make(Id),
    /// Ends the task of a piece that has twins, and takes its table off the stack.
    Keep(Id),
    /// Pushes the table of a piece from that of its original.
    Reuse(Id),
    /// An op that takes so many tables, what it adds to them, and whether a task may end after it.
    Apply(Op, usize, Open, bool),
}

struct Builder<'a> {
    tree: &'a Tree,
    twins: &'a Twins,
    /// The task that makes each original.
    originals: HashMap<Id, u32>,
    settings: &'a Settings,
    question: Question,
    random: Option<Random>,
    schedule: Schedule,
    ops: Vec<Op>,
    stack: Vec<Open>,
    todo: Vec<Todo>,
}

impl Schedule {
    pub fn new(
        tree: &Tree,
        Outline { tops, twins }: &Outline,
        settings: &Settings,
        question: Question,
        has_wide_windows: bool,
    ) -> Schedule {
        let random = (settings.tuning().frontier_seed != 0).then(|| Random::new(settings.tuning().frontier_seed));
        let mut builder = Builder {
            tree,
            twins,
            originals: HashMap::default(),
            settings,
            question,
            random,
            schedule: Schedule { has_wide_windows, ..Schedule::default() },
            ops: Vec::new(),
            stack: Vec::new(),
            todo: Vec::new(),
        };
        for (index, top) in tops.iter().enumerate() {
            builder.add_stage(top.id, top.stage_exits);
            // Like the carries of a binary counter, this multiplies the stages as a balanced tree.
            let products =
                if index + 1 == tops.len() { builder.stack.len() - 1 } else { index.trailing_ones() as usize };
            (0..products).for_each(|_| builder.apply(Op::Multiply, 2, Open::default(), true));
        }
        builder.close_task();
        builder.schedule
    }

    fn note(&mut self, states: f64, bytes: f64) {
        self.widest_states = self.widest_states.max(states);
        self.kept_bytes += bytes;
    }
}

impl Builder<'_> {
    fn add_stage(&mut self, top: Id, stage_exits: u32) {
        self.todo.push(Todo::Visit(top));
        while let Some(todo) = self.todo.pop() {
            match todo {
                Todo::Visit(id) => match self.twins.get(&id) {
                    None => self.visit(id, stage_exits),
                    Some(twin) if self.originals.contains_key(&twin.original) => self.reuse(id),
                    Some(&Twin { original, .. }) => {
                        self.todo.extend([Todo::Reuse(id), Todo::Keep(original), Todo::Make(original)]);
                    }
                },
                Todo::Make(id) => self.visit(id, stage_exits),
                Todo::Keep(id) => {
                    self.close_task();
                    self.originals.insert(id, self.schedule.tasks.len() as u32 - 1);
                    self.stack.pop();
                    self.ops.pop();
                }
                Todo::Reuse(id) => self.reuse(id),
                Todo::Apply(op, tables, added, may_end) => self.apply(op, tables, added, may_end),
            }
        }
    }

    fn reuse(&mut self, id: Id) {
        let Twin { original, congruence } = &self.twins[&id];
        let (task, congruences) = (self.originals[original], &mut self.schedule.congruences);
        let is_shared = |op: &Op| matches!(*op, Op::Twin { task: other, congruence } if other == task && !congruences[congruence as usize].is_mirrored);
        let bytes = self.schedule.tasks[task as usize].result_bytes;
        let [peak_bytes, bytes] = match congruence.is_mirrored {
            true => [2.0 * bytes, bytes],
            // The table below it on the stack has the very same memory.
            false if self.ops.last().is_some_and(is_shared) => [0.0; 2],
            false => [bytes; 2],
        };
        let op = Op::Twin { task, congruence: congruences.len() as u32 };
        congruences.push(congruence.clone());
        self.apply(op, 0, Open { peak_bytes, bytes, ..Open::default() }, false);
    }

    /// A join's method, and its children with the larger table first.
    fn method(&mut self, id: Id) -> Option<(Method, [Id; 2])> {
        let (tree, node) = (self.tree, &self.tree[id]);
        let [a, b] = node.children?;
        let [large, small] = if tree[a].piece.states >= tree[b].piece.states { [a, b] } else { [b, a] };
        self.schedule.width = self.schedule.width.max(node.piece.boundary.len());
        let slots = node.piece.boundary.len().min(pattern::MAX_ENDS);
        let ends = if node.piece.exits == 0 { slots & !1 } else { slots.saturating_sub(1) | 1 };
        self.schedule.patterns = self.schedule.patterns.max(pattern::count(ends) as f64);
        let method = match self.random.as_mut().map(|random| random.below(8)) {
            Some(_) if tree.is_half_joined(id) => node.method,
            Some(0) if node.piece.products(&tree[a].piece, &tree[b].piece) <= MAX_RECIPE => Method::Recipe,
            Some(2..) if tree[small].piece.is_link() => Method::Sweep,
            Some(1..5) => Method::Blocks,
            _ => node.method,
        };
        Some((method, [large, small]))
    }

    fn visit(&mut self, id: Id, stage_exits: u32) {
        let (tree, node) = (self.tree, &self.tree[id]);
        let Some((method, [a, b])) = self.method(id) else {
            return self.apply(Op::Link { index: id, stage_exits }, 0, Open::default(), false);
        };
        if method == Method::Sweep {
            return self.visit_sweep(id, [a, b], FarEnd::of(node.piece.exits, stage_exits));
        }
        // A table that closes on its own twin has only half the meetings to go through.
        let original = |id| self.twins.get(&id).filter(|twin| !twin.congruence.is_mirrored).map(|twin| twin.original);
        let is_symmetric = node.piece.states == 1.0 && original(a).is_some() && original(a) == original(b);
        let time = node.time() / if is_symmetric { 2.0 } else { 1.0 };
        let (op, quiet_cost) = if method == Method::Recipe {
            (Op::SmallJoin, time)
        } else {
            self.schedule.join_bytes =
                self.schedule.join_bytes.max(node.piece.join_bytes(&tree[a].piece, &tree[b].piece));
            (Op::Join { cost: time as f32 }, 0.0)
        };
        let bytes = cost::bytes(node.piece.states, tree[a].piece.total_bits() + tree[b].piece.total_bits());
        let added = Open { cost: time, quiet_cost, peak_bytes: bytes, bytes, ..Open::default() };
        self.schedule.note(node.piece.states, bytes);
        // The costlier side goes first, while no other table is held.
        let [first, second] = if tree[a].total >= tree[b].total { [a, b] } else { [b, a] };
        self.todo.extend([Todo::Apply(op, 2, added, true), Todo::Visit(second), Todo::Visit(first)]);
    }

    fn visit_sweep(&mut self, top: Id, [mut base, link]: [Id; 2], far_end: FarEnd) {
        let mut steps = vec![(top, link)];
        while !self.twins.contains_key(&base)
            && let Some((Method::Sweep, [below, link])) = self.method(base)
        {
            steps.push((base, link));
            base = below;
        }
        steps.reverse();
        let forced_keys = self.random.as_mut().map(|random| random.scale(4.0, 200.0));
        let most_keys = if self.question == Question::Heat { TRANSPOSED_KEYS } else { TRACED_KEYS };
        let keeps_origins = self.question.goes_back();
        let forced_keys =
            if keeps_origins { Some(forced_keys.unwrap_or(f64::MAX).min(most_keys)) } else { forced_keys };
        let mut sweep = passes::arrange(self.tree, base, &steps, far_end, forced_keys, self.schedule.has_wide_windows);
        self.schedule.scratch_bytes = self.schedule.scratch_bytes.max(sweep.scratch_bytes);
        self.schedule.groups = self.schedule.groups.max(sweep.groups);
        self.schedule.blocks += sweep.blocks;
        for (pass, &(states, bytes)) in sweep.passes.iter_mut().zip(&sweep.sizes) {
            self.schedule.note(states, bytes);
            if keeps_origins {
                (pass.in_place, pass.spare_bits, pass.expected_bits, pass.reserve) = (false, 0, 0, None);
            }
        }
        let mut links = sweep.links.iter().rev();
        for pass in sweep.passes.into_iter().rev() {
            let (peak_bytes, bytes) = if pass.last { (sweep.peak_bytes, sweep.final_bytes) } else { (0.0, 0.0) };
            let added = Open { cost: pass.cost, peak_bytes, bytes, ..Open::default() };
            self.todo.push(Todo::Apply(Op::Pass(self.schedule.passes.len() as u32), pass.links + 1, added, pass.last));
            self.todo.extend(links.by_ref().take(pass.links).map(|&link| Todo::Visit(link)));
            self.schedule.passes.push(pass);
        }
        self.todo.push(Todo::Visit(base));
    }

    fn apply(&mut self, op: Op, tables: usize, added: Open, may_end: bool) {
        let mut open = Open { first_op: self.ops.len(), ..added };
        let (mut held, mut earlier_peak) = (0.0, 0.0f64);
        for operand in self.stack.drain(self.stack.len() - tables..) {
            open.first_op = open.first_op.min(operand.first_op);
            open.cost += operand.cost;
            open.quiet_cost += operand.quiet_cost;
            earlier_peak = earlier_peak.max(held + operand.peak_bytes);
            held += operand.bytes;
        }
        open.peak_bytes = earlier_peak.max(held + added.peak_bytes);
        self.schedule.cost += added.cost;
        self.ops.push(op);
        self.stack.push(open);
        if may_end && open.cost >= self.settings.task_cost {
            self.close_task();
        }
    }

    /// Moves the ops of the top table into a task of their own.
    fn close_task(&mut self) {
        let (Some(open), Schedule { ops, tasks, .. }) = (self.stack.last_mut(), &mut self.schedule) else { return };
        let (first, index) = (ops.len(), tasks.len() as u32);
        ops.extend(self.ops.drain(open.first_op..));
        let mut heavy = open.peak_bytes > LIGHT_BYTES;
        for op in &ops[first..] {
            if let &(Op::Task(child) | Op::Twin { task: child, .. }) = op {
                tasks[child as usize].users.push(index);
                heavy |= tasks[child as usize].heavy;
            }
        }
        let Open { quiet_cost, peak_bytes, bytes, .. } = *open;
        let users = Default::default();
        tasks.push(Task { ops: first..ops.len(), users, heavy, quiet_cost, peak_bytes, result_bytes: bytes });
        *open = Open { first_op: open.first_op, peak_bytes: bytes, bytes, ..Open::default() };
        self.ops.push(Op::Task(index));
    }
}
