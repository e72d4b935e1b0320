//! The whole listing that is still to be delivered, as stretches in path order.
//!
//! A worker always takes the earliest branch, and hands back a chunk of lines and the rest of the branch. So the
//! search splits as finely as it needs to, and the workers stay close to what is due next.

use std::collections::VecDeque;

use super::lines::Lines;
use super::sizes::Sizes;
use crate::engine::search::remainder::Remainder;
use crate::graph::Graph;

/// Every search of the queue is linear, so no worker runs ahead while it has this many stretches.
const MAX_STRETCHES: usize = 1024;

/// Names a branch that a worker has taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ticket(u64);

enum Stretch<G: Graph> {
    /// Every path.
    Whole,
    Waiting(Remainder<G>),
    Taken(Ticket),
    Written(Lines),
}

impl<G: Graph> Stretch<G> {
    fn bytes(&self) -> usize {
        match self {
            Stretch::Whole | Stretch::Taken(_) => 0,
            Stretch::Waiting(remainder) => remainder.bytes(),
            Stretch::Written(lines) => lines.footprint(),
        }
    }
}

pub(super) struct Queue<G: Graph> {
    stretches: VecDeque<Stretch<G>>,
    /// Delivered chunks, for their memory.
    spare: Vec<Lines>,
    tickets: u64,
    sizes: Sizes,
}

impl<G: Graph> Queue<G> {
    /// For the paths of `part`, or else all.
    pub fn new(part: Option<Remainder<G>>, sizes: Sizes) -> Self {
        Queue {
            stretches: [part.map_or(Stretch::Whole, Stretch::Waiting)].into(),
            spare: Vec::new(),
            tickets: 0,
            sizes,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stretches.is_empty()
    }

    /// Puts the earliest waiting branch in `prefix`, unless it would only add to a full backlog.
    pub fn take(&mut self, prefix: &mut Vec<G::Edge>) -> Option<Ticket> {
        let index = self.stretches.iter().position(|next| matches!(next, Stretch::Whole | Stretch::Waiting(_)))?;
        if index > 0 && self.is_backlogged() {
            return None;
        }
        self.tickets += 1;
        let ticket = Ticket(self.tickets);
        prefix.clear();
        if let Stretch::Waiting(mut first) = std::mem::replace(&mut self.stretches[index], Stretch::Taken(ticket)) {
            // Remainders would otherwise pile up, each with its own copy of one long path.
            while matches!(self.stretches.get(index + 1), Some(Stretch::Waiting(next)) if first.absorb(next)) {
                self.stretches.remove(index + 1);
            }
            if let Some(others) = first.split_first(prefix) {
                self.stretches.insert(index + 1, Stretch::Waiting(others));
            }
        }
        Some(ticket)
    }

    /// Puts `lines` and then `remainder` in the place of a branch. `lines` is left empty.
    pub fn hand_in(&mut self, ticket: Ticket, lines: &mut Lines, remainder: Option<Remainder<G>>) {
        let index = self.stretches.iter().position(|next| matches!(next, Stretch::Taken(held) if *held == ticket));
        let index = index.expect("a ticket is handed in once");
        if let Some(remainder) = remainder {
            self.stretches.insert(index + 1, Stretch::Waiting(remainder));
        }
        if lines.count() == 0 {
            self.stretches.remove(index);
        } else if self.is_worth_reuse(lines.text().len()) {
            self.stretches[index] = Stretch::Written(std::mem::replace(lines, self.spare.pop().unwrap_or_default()));
        } else {
            self.stretches[index] = Stretch::Written(lines.compact());
        }
        lines.clear();
    }

    /// The lines that are due next, if they are written.
    pub fn pop_due(&mut self) -> Option<Lines> {
        match self.stretches.pop_front_if(|next| matches!(next, Stretch::Written(_)))? {
            Stretch::Written(lines) => Some(lines),
            _ => None,
        }
    }

    pub fn recycle(&mut self, lines: Lines) {
        if self.is_worth_reuse(lines.text().len()) {
            self.spare.push(lines);
        }
    }

    /// Less text than this is copied, so that it does not tie up a whole chunk.
    fn is_worth_reuse(&self, bytes: usize) -> bool {
        bytes >= self.sizes.chunk_bytes / 16
    }

    fn is_backlogged(&self) -> bool {
        self.stretches.len() >= MAX_STRETCHES
            || self.stretches.iter().map(Stretch::bytes).sum::<usize>() >= self.sizes.backlog_bytes
    }
}
