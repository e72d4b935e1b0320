//! The plan that a checkpoint holds: joins of tables that are made already.

use super::Top;
use super::cost::{Method, Piece};
use super::tree::{Id, Node, Tree};
use crate::engine::frontier::boundary::Boundary;

/// What the schedule must know of a table that it does not make.
#[derive(Clone, Copy, Default)]
pub struct Made {
    /// The growth that it has room for in place.
    pub room_bits: u64,
    /// Whether it holds a part of its join, which only the method of blocks can go on with.
    pub is_half_joined: bool,
}

#[derive(Default)]
pub struct Forest {
    pub tree: Tree,
    /// For each node that no join has taken, the exits of its stage.
    untaken: Vec<Option<u32>>,
}

impl Forest {
    pub fn add_table(&mut self, boundary: &Boundary, [exits, stage_exits]: [u32; 2], bits: u64, made: Made) {
        let bits = bits.saturating_sub(boundary.len() as u64) as f32;
        let piece = Piece { bits, ..Piece::link(boundary, exits, stage_exits) };
        self.tree.made.insert(self.tree.mark(), made);
        self.tree.nodes.push(Node { piece, ..Node::default() });
        self.untaken.push(Some(stage_exits));
    }

    /// `None` if the two cannot be joined.
    pub fn add_join(&mut self, inputs: [Id; 2]) -> Option<()> {
        let [stage_exits, other] = inputs.map(|id| self.untaken.get_mut(id as usize).and_then(Option::take));
        self.tree.stage_exits = stage_exits.filter(|_| stage_exits == other)?;
        let id = self.tree.join(inputs[0], inputs[1])?;
        if self.tree.is_half_joined(id) {
            self.tree.nodes[id as usize].method = Method::Blocks;
        }
        self.untaken.push(stage_exits);
        Some(())
    }

    pub fn tops(&self) -> Vec<Top> {
        self.untaken.iter().zip(0..).filter_map(|(&exits, id)| Some(Top { id, stage_exits: exits? })).collect()
    }
}
