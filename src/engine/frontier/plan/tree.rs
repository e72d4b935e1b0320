//! Trees of joins whose pieces are discs.

use super::cost::Piece;
use crate::engine::frontier::common::tree;
pub use crate::engine::frontier::common::tree::{Id, Made};

pub type Node = tree::Node<Piece>;
pub type Tree = tree::Tree<Piece>;

impl Node {
    /// The forecast for the join, in nanoseconds on one core.
    pub fn time(&self) -> f64 {
        self.cost / self.piece.crowding()
    }
}

/// The last node of a stage.
#[derive(Clone, Copy)]
pub struct Top {
    pub id: Id,
    pub stage_exits: u32,
}
