//! Arithmetic that knows nothing of mazes.

pub(crate) mod random;
pub(crate) mod residue;
pub(crate) mod rough;
