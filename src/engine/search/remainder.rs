//! What an interrupted walk leaves for others.

use crate::Move;
use crate::maze::PASSAGES;

/// The branches that leave one partial path. The deepest is the first in path order.
pub(super) struct Remainder {
    moves: Vec<Move>,
    /// The passages still to try from each cell that `moves` passes. The last cell has some.
    untried: Vec<u8>,
}

impl Remainder {
    /// `None` if no passage is untried.
    pub fn new(moves: Vec<Move>, untried: Vec<u8>) -> Option<Remainder> {
        Remainder { moves, untried }.trimmed()
    }

    /// The paths that begin with `prefix`.
    pub fn of_prefix(mut prefix: Vec<Move>) -> Option<Remainder> {
        let last = prefix.pop().map_or(PASSAGES, Move::bit);
        let mut untried = vec![0; prefix.len()];
        untried.push(last);
        Remainder::new(prefix, untried)
    }

    pub fn branches(&self) -> usize {
        self.untried.iter().map(|passages| passages.count_ones() as usize).sum()
    }

    /// For each cell of the partial path, its untried passages and the move to the next.
    pub fn cells(&self) -> impl Iterator<Item = (u8, Option<Move>)> {
        self.untried.iter().enumerate().map(|(depth, &untried)| (untried, self.moves.get(depth).copied()))
    }

    pub fn bytes(&self) -> usize {
        self.moves.capacity() + self.untried.capacity()
    }

    /// Puts the first branch in `prefix`, and returns the others.
    pub fn split_first(mut self, prefix: &mut Vec<Move>) -> Option<Remainder> {
        let untried = self.untried.last_mut()?;
        prefix.clone_from(&self.moves);
        prefix.extend(Move::first_of(*untried));
        *untried &= *untried - 1;
        self.trimmed()
    }

    /// Takes in the branches of `next`, which directly follow in path order, if they leave the same path.
    pub fn absorb(&mut self, next: &Remainder) -> bool {
        let is_on_path = self.moves.starts_with(&next.moves);
        if is_on_path {
            self.untried.iter_mut().zip(&next.untried).for_each(|(own, more)| *own |= more);
        }
        is_on_path
    }

    fn trimmed(mut self) -> Option<Remainder> {
        let depth = self.untried.iter().rposition(|&passages| passages != 0)?;
        self.moves.truncate(depth);
        self.untried.truncate(depth + 1);
        Some(self)
    }
}
