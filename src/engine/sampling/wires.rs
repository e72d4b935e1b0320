//! The frontier as a row of wires, and what a cell does to its two.
//!
//! A cell takes the passages from the left and from above on two neighbouring wires, and leaves on the same two those
//! down and to the right. A wire holds a symbol of two bits: nothing, or the end of a fragment.

use crate::engine::brackets::{CLOSING, EMPTY, FAR, Meeting, OPENING, Symbol, meet};

/// The neighbouring wires that one factor of a guess looks at.
pub const WINDOW: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Free,
    Required,
    /// The start, or the only goal.
    Terminal,
    /// One of several goals.
    Exit {
        is_last: bool,
    },
}

#[derive(Clone, Copy)]
pub struct CellWiring {
    /// The first of its two wires.
    pub wire: usize,
    /// Whether it has a passage on each wire: before, and after.
    pub inputs: [bool; 2],
    pub outputs: [bool; 2],
    pub role: Role,
    /// Whether no later cell has to be visited.
    pub may_complete: bool,
}

/// What follows from two symbols.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The first `count` are the ways to go on, each as two symbols.
    pub ways: [u32; 3],
    pub count: usize,
    /// If ends meet in the cell.
    pub meeting: Option<Meeting>,
}

impl CellWiring {
    pub fn outcome(&self, pair: u32) -> Outcome {
        let mut outcome = Outcome::default();
        let mut allow = |first: Symbol, second: Symbol| {
            if (first == EMPTY || self.outputs[0]) && (second == EMPTY || self.outputs[1]) {
                outcome.ways[outcome.count] = first | second << 2;
                outcome.count += 1;
            }
        };
        let is_end = matches!(self.role, Role::Terminal | Role::Exit { .. });
        match [pair & 3, pair >> 2] {
            [EMPTY, EMPTY] => {
                if matches!(self.role, Role::Free | Role::Exit { .. }) {
                    allow(EMPTY, EMPTY);
                }
                if is_end {
                    allow(FAR, EMPTY);
                    allow(EMPTY, FAR);
                } else {
                    allow(OPENING, CLOSING);
                }
            }
            [end, EMPTY] | [EMPTY, end] if !is_end => {
                allow(end, EMPTY);
                allow(EMPTY, end);
            }
            [first, second] if is_end && first != EMPTY && second != EMPTY => {}
            symbols => {
                // A terminal is as good as a far end on the empty wire.
                let [first, second] = symbols.map(|symbol| if symbol == EMPTY { FAR } else { symbol });
                let meeting = meet(first, second);
                if meeting != Meeting::Loop {
                    allow(EMPTY, EMPTY);
                }
                outcome.meeting = Some(meeting);
            }
        }
        outcome
    }
}
