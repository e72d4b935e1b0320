//! A piece's patterns, read as instructions for the piece that it is joined to.
//!
//! Seen from the other piece, a pattern first connects some of the shared ends to each other, then
//! carries the rest through, and last adds fragments of its own. Patterns with the same connections
//! share that work, which is only additions. This takes a join across `s` slots from 5 to the `s`
//! products down to about 3 to the `s`.

use smallvec::SmallVec;

use crate::engine::brackets::{FAR, Meeting, Symbol, meet};
use crate::engine::frontier::pattern::{self, Brackets, Change};

pub type Changes = SmallVec<[Change; 8]>;

pub enum Instruction {
    /// Applies a `Cap` or `Stop` to the block that has had `depth` changes. Its position counts from the last end.
    Connect { depth: usize, change: Change },
    /// One pattern is complete after `depth` changes, but for `additions`, placed among its own `outer` ends.
    Emit { depth: usize, outer: usize, pattern: usize, additions: Changes },
}

/// The instructions for all patterns on `shared` ends followed by at most `most_outer` others.
/// `odd` picks those with or without the path's far end.
pub fn instructions(shared: usize, most_outer: usize, odd: bool) -> Vec<Instruction> {
    let mut patterns = Vec::new();
    for outer in (0..=most_outer).filter(|outer| ((shared + outer) % 2 == 1) == odd) {
        for pattern in 0..pattern::count(shared + outer) {
            let symbols = Brackets::of(shared + outer, pattern).0;
            let (inner_symbols, outer_symbols) = symbols.split_at(shared);
            let mut additions = pairs(outer_symbols, Change::Cup, Change::Spring);
            additions.reverse();
            patterns.push((pairs(inner_symbols, Change::Cap, Change::Stop), outer, pattern, additions));
        }
    }
    patterns.sort_unstable();

    let (mut instructions, mut applied) = (Vec::new(), Changes::new());
    for (connections, outer, pattern, additions) in patterns {
        let common = applied.iter().zip(&connections).take_while(|(old, new)| old == new).count();
        instructions.extend(
            (common..connections.len()).map(|depth| Instruction::Connect { depth, change: connections[depth] }),
        );
        instructions.push(Instruction::Emit { depth: connections.len(), outer, pattern, additions });
        applied = connections;
    }
    instructions
}

/// Removes the far end and then each fragment that has both ends in `symbols`, and lists where each was.
fn pairs(symbols: &[Symbol], pair: fn(u8) -> Change, far_end: fn(u8) -> Change) -> Changes {
    let mut changes: Changes =
        symbols.iter().position(|&symbol| symbol == FAR).map(|at| far_end(at as u8)).into_iter().collect();
    let mut open = SmallVec::<[Symbol; 32]>::new();
    for &symbol in symbols.iter().filter(|&&symbol| symbol != FAR) {
        if open.last().is_some_and(|&last| meet(last, symbol) == Meeting::Loop) {
            open.pop();
            changes.push(pair(open.len() as u8));
        } else {
            open.push(symbol);
        }
    }
    changes
}
