//! Keeps only the cells and passages that lie on some path.

/// A cell that every path visits. The paths between two gates are independent of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub cell: usize,
    /// The passages by which a path can leave the cell; the others can only bring it there.
    pub onward: u8,
}
