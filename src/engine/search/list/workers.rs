//! The threads of a listing, and how they take turns.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::lines::Lines;
use super::queue::Queue;
use super::sizes::Sizes;
use super::writer::BranchWriter;
use crate::control::lock::lock;
use crate::engine::search::board::{Board, Searchable};
use crate::engine::search::guide::Guide;
use crate::{Error, Monitor};

pub(super) type Visitor<'a> = &'a (dyn Fn(&str) -> ControlFlow<()> + Sync);
pub(super) type Sink<'a> = &'a mut (dyn FnMut(&Lines) -> ControlFlow<()> + Send);

/// Where the paths go.
pub(super) enum Outlet<'a> {
    AnyOrder(Visitor<'a>),
    InOrder(Sink<'a>),
}

struct Shared<'a, G: Searchable> {
    queue: Queue<G>,
    /// Gone while a worker is delivering, so that only one does.
    sink: Option<Sink<'a>>,
    sleepers: usize,
}

pub(super) struct Workers<'a, G: Searchable> {
    shared: Mutex<Shared<'a, G>>,
    changed: Condvar,
    stopped: AtomicBool,
    visitor: Option<Visitor<'a>>,
    monitor: &'a Monitor,
    sizes: Sizes,
}

impl<'a, G: Searchable> Workers<'a, G> {
    pub fn new(queue: Queue<G>, outlet: Outlet<'a>, monitor: &'a Monitor, sizes: Sizes) -> Self {
        let (visitor, sink) = match outlet {
            Outlet::AnyOrder(visitor) => (Some(visitor), None),
            Outlet::InOrder(sink) => (None, Some(sink)),
        };
        let shared = Mutex::new(Shared { queue, sink, sleepers: 0 });
        Workers { shared, changed: Condvar::new(), stopped: AtomicBool::new(false), visitor, monitor, sizes }
    }

    /// Works until the listing ends. A worker waits only for others that have begun, so any number may run.
    pub fn work<B: Board<Maze = G>>(&self, board: &B, guide: &Guide<G>) -> Result<(), Error> {
        let _stop_on_exit = StopOnDrop(self);
        let (mut writer, mut prefix, mut lines) = (None, Vec::new(), Lines::default());
        let mut shared = self.lock();
        while !self.is_stopped() && !shared.queue.is_empty() {
            let Some(ticket) = shared.queue.take(&mut prefix) else {
                shared.sleepers += 1;
                shared = self.changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
                shared.sleepers -= 1;
                continue;
            };
            self.release(shared);
            let writer = writer.get_or_insert_with(|| BranchWriter::new(board.clone(), guide.clone(), self.sizes));
            let remainder = writer.write(&prefix, &mut lines, || self.is_stopped())?;
            if let Some(visitor) = self.visitor {
                self.visit(visitor, &lines);
                lines.clear();
            }
            shared = self.lock();
            shared.queue.hand_in(ticket, &mut lines, remainder);
            shared = self.deliver(shared);
        }
        drop(shared);
        self.monitor.check()
    }

    fn visit(&self, visitor: Visitor, lines: &Lines) {
        let text = str::from_utf8(lines.text()).expect("paths are text");
        if text.split_terminator('\n').any(|path| self.is_stopped() || visitor(path).is_break()) {
            self.stopped.store(true, Relaxed);
        }
    }

    /// Gives the sink all that is due, unless another worker is doing so.
    fn deliver<'s>(&'s self, mut shared: MutexGuard<'s, Shared<'a, G>>) -> MutexGuard<'s, Shared<'a, G>> {
        let Some(sink) = shared.sink.take() else { return shared };
        while !self.is_stopped()
            && let Some(lines) = shared.queue.pop_due()
        {
            self.release(shared);
            if sink(&lines).is_break() {
                self.stopped.store(true, Relaxed);
            }
            shared = self.lock();
            shared.queue.recycle(lines);
        }
        shared.sink = Some(sink);
        shared
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed) || self.monitor.check().is_err()
    }

    fn lock(&self) -> MutexGuard<'_, Shared<'a, G>> {
        lock(&self.shared)
    }

    /// Unlocks, and wakes those who wait for a change. Waking nobody would still cost a system call.
    fn release(&self, shared: MutexGuard<Shared<G>>) {
        let sleepers = shared.sleepers;
        drop(shared);
        if sleepers > 0 {
            self.changed.notify_all();
        }
    }
}

/// When one worker ends, even by a panic in the caller's code, the others must not wait for it.
struct StopOnDrop<'c, 'a, G: Searchable>(&'c Workers<'a, G>);

impl<G: Searchable> Drop for StopOnDrop<'_, '_, G> {
    fn drop(&mut self) {
        self.0.stopped.store(true, Relaxed);
        self.0.release(self.0.lock());
    }
}
