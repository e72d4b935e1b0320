//! A finished plan, and its cost under other weights than whole counts.

use super::congruence::Twins;
use super::cost::Piece;
use super::tree::{Id, Top, Tree};

/// One way through a [`Tree`] to the count.
#[derive(Default)]
pub struct Outline {
    /// For each stage.
    pub tops: Vec<Top>,
    pub twins: Twins,
}

impl Tree {
    /// Gives the trees other weights than counts. `bits` gives their length, from a piece and the sum of `moves` over
    /// its leaves.
    pub fn reweigh(&mut self, tops: &[Top], moves: impl Fn(Id) -> f32, bits: impl Fn(&Piece, f32) -> f32) {
        let mut sums = vec![0.0; self.nodes.len()];
        for top in tops {
            let (joins, leaves) = self.split(top.id, |_| false);
            for id in leaves.into_iter().chain(joins.into_iter().rev()) {
                let node = &mut self.nodes[id as usize];
                sums[id as usize] =
                    node.children.map_or_else(|| moves(id), |[a, b]| sums[a as usize] + sums[b as usize]);
                let (time, limbs) = (node.time(), node.piece.limbs());
                node.piece.bits = bits(&node.piece, sums[id as usize]);
                node.cost = time * node.piece.limbs() / limbs * node.piece.crowding();
            }
        }
    }

    /// Gives the trees weights of one limb.
    pub fn narrow(&mut self, Outline { tops, twins }: &Outline) {
        // In a checkpoint's plan, no join leads to an original.
        let originals = twins.values().map(|twin| twin.original).filter(|original| !twins.contains_key(original));
        let originals: std::collections::BTreeSet<Id> = originals.collect();
        for top in originals.into_iter().chain(tops.iter().map(|top| top.id)) {
            let (joins, leaves) = self.split(top, |_| false);
            for id in leaves.into_iter().chain(joins.into_iter().rev()) {
                // Zero bits would say that all its weights are one.
                self.nodes[id as usize].piece.bits = self[id].piece.bits.min(1.0);
                let Some([a, b]) = self[id].children.filter(|_| !self.is_half_joined(id)) else { continue };
                let priced = self[id].piece.price(&self[a].piece, &self[b].piece, self.pricing.prices);
                let node = &mut self.nodes[id as usize];
                (node.cost, node.method) = priced.unwrap_or((node.cost, node.method));
            }
        }
    }
}
