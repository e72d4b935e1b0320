//! The plan that a checkpoint holds: joins of tables that are made already.

use super::congruence::{Congruence, Twin, Twins};
use super::cost::{Method, Piece};
use super::outline::Outline;
use super::tree::{Id, Made, Node, Top, Tree};
use crate::engine::frontier::boundary::Boundary;

#[derive(Default)]
pub struct Forest {
    pub tree: Tree,
    twins: Twins,
    /// For each node, the exits of its stage, and whether a join or a twin has taken it.
    nodes: Vec<(u32, bool)>,
}

impl Forest {
    pub fn add_table(&mut self, boundary: &Boundary, [exits, stage_exits]: [u32; 2], bits: u64, made: Made) {
        let bits = bits.saturating_sub(boundary.len() as u64) as f32;
        let piece = Piece { bits, ..Piece::link(boundary, exits, stage_exits) };
        self.tree.made.insert(self.tree.mark(), made);
        self.tree.nodes.push(Node { piece, ..Node::default() });
        self.nodes.push((stage_exits, false));
    }

    /// `None` if the two cannot be joined.
    pub fn add_join(&mut self, inputs: [Id; 2]) -> Option<()> {
        let [stage_exits, other] = inputs.map(|id| self.take(id).filter(|it| !it.1).map(|it| it.0));
        self.tree.pricing.stage_exits = stage_exits.filter(|_| stage_exits == other)?;
        let id = self.tree.join(inputs[0], inputs[1])?;
        if self.tree.is_half_joined(id) {
            self.tree.nodes[id as usize].method = Method::Blocks;
        }
        self.nodes.push((self.tree.pricing.stage_exits, false));
        Some(())
    }

    /// `None` if the congruence is not one of that piece.
    pub fn add_twin(&mut self, original: Id, congruence: Congruence) -> Option<()> {
        let (stage_exits, _) = self.take(original)?;
        let piece = &self.tree[original].piece;
        let piece = Piece { boundary: congruence.image(&piece.boundary)?, ..*piece };
        self.twins.insert(self.tree.mark(), Twin { original, congruence });
        self.tree.nodes.push(Node { piece, ..Node::default() });
        self.nodes.push((stage_exits, false));
        Some(())
    }

    /// Gives the node's entry as it was.
    fn take(&mut self, id: Id) -> Option<(u32, bool)> {
        self.nodes.get_mut(id as usize).map(|node| std::mem::replace(node, (node.0, true)))
    }

    pub fn finish(self) -> (Tree, Outline) {
        let untaken = self.nodes.iter().zip(0..).filter(|(node, _)| !node.1);
        let tops = untaken.map(|(&(stage_exits, _), id)| Top { id, stage_exits }).collect();
        (self.tree, Outline { tops, twins: self.twins })
    }
}
