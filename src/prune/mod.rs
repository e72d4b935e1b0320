//! Keeps only the cells and passages that lie on some path.
//!
//! `reach` asks whether there is a path at all, by a search back from the goals. `block` then drops
//! the dead ends, which can reach a goal but lie on no path.

mod block;
mod reach;

pub(crate) use block::prune;
pub(crate) use reach::wall_at_an_end;
pub use reach::{NoPath, why_no_path};

/// A cell that every path visits. The paths between two gates are independent of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub cell: usize,
    /// The passages by which a path can leave the cell; the others can only bring it there.
    pub onward: u8,
}

#[cfg(test)]
mod tests;
