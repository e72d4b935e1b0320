//! What one more fragment does to a state.

use std::array::from_fn;

use super::state::{END, FULL, HEAD, MATE, TERMINAL};
use crate::engine::frontier::sparse::plan::MOST_SLOTS;

/// What may become of a state while fragments are laid into it.
pub const COMPLETE: u8 = FULL;
const INVALID: u8 = 1;

#[derive(Clone, Copy)]
pub struct Fragment {
    /// Only the second may be the [`TERMINAL`].
    pub ends: [u8; 2],
    /// Whether a path must leave it at that end.
    pub heads: [bool; 2],
}

/// Lays a fragment into each of some states of `size` bytes: the far ends of whatever it touches become mates. The
/// slots that it fills are left as they were.
#[inline(always)]
pub fn lay<const IS_DIRECTED: bool>(fragment: &Fragment, states: &mut [u8], size: usize, outcomes: &mut [u8]) {
    for (index, outcome) in outcomes.iter_mut().enumerate() {
        let state: &mut [u8; MOST_SLOTS + 1] = states[index * size..].first_chunk_mut().expect("the batch is padded");
        let at = |slot: u8| usize::from(slot & MATE);
        let bytes = fragment.ends.map(|end| state[at(end)]);
        let far: [u8; 2] = from_fn(|i| if bytes[i] & END != 0 { bytes[i] & MATE } else { fragment.ends[i] });
        let closes_a_loop = (far[0] == fragment.ends[1]) & (far[0] != TERMINAL);
        let mut heads = [false; 2];
        if IS_DIRECTED {
            let is_head = |i: usize| bytes[i] & HEAD != 0;
            let is_tail = |i: usize| {
                bytes[i] & END != 0 && if far[i] == TERMINAL { !is_head(i) } else { state[at(far[i])] & HEAD != 0 }
            };
            heads = [0, 1].map(|i| fragment.heads[i] | is_tail(i) | is_head(1 - i));
        }
        *outcome |= if closes_a_loop | heads[0] & heads[1] { INVALID } else { 0 };
        *outcome |= if far == [TERMINAL; 2] { COMPLETE } else { 0 };
        for i in 0..2 {
            state[at(far[i])] = END | far[1 - i] | if heads[i] { HEAD } else { 0 };
        }
        state[at(TERMINAL)] = 0;
    }
}
