//! What a walk needs to know of the cells that it has not visited.

use std::hash::Hash;

use crate::Maze;

/// The visited cells of one walk, which enters and leaves them as a stack.
pub(super) trait Board: Clone + Send + Sync {
    /// A set of cells that is small enough to be the key of a cache.
    type Region: Copy + Eq + Hash + Send;

    /// Whether [`Board::region`] ever gives one.
    const HAS_REGIONS: bool;

    /// Whether it obeys rules, so that a walk may long find nothing.
    const HAS_RULES: bool = false;

    fn maze(&self) -> &Maze;

    /// Whether `cell`, to which [`Board::enter`] offered a passage, is still worth entering.
    fn admits(&self, cell: usize) -> bool;

    /// Visits `cell`, which is no goal, and returns the passages to try from it. One into a goal completes a path.
    fn enter(&mut self, cell: usize) -> u8;

    /// Undoes the latest [`Board::enter`], which was of `cell`.
    fn leave(&mut self, cell: usize);

    /// The cells that the path may still use. With its last cell, they decide all the ways to finish it.
    fn region(&self) -> Option<Self::Region>;

    /// Roughly how many cells it has looked at, if it has rules.
    fn work(&self) -> u64 {
        0
    }
}
