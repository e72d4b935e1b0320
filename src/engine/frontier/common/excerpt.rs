//! A part of a tree, which is planned afresh in a copy, so that many tries can run at once.

use fixedbitset::FixedBitSet;

use super::tree::{Id, Node, Piece, Tree};
use crate::numbers::random::Random;

pub struct Excerpt<'a, P: Piece> {
    tree: &'a Tree<P>,
    /// Parents first.
    joins: Vec<Id>,
    /// The nodes below the joins, which stay as they are.
    atoms: Vec<Id>,
}

/// A cheaper tree over the same atoms.
pub struct Improvement<P: Piece> {
    pub gain: f64,
    /// The joins that it replaces, parents first, and what becomes of each.
    pub joins: Vec<Id>,
    pub nodes: Vec<Node<P>>,
}

/// Makes the best of some improvements that do not overlap, and gives their labels. The totals are then out of date.
pub fn apply<P: Piece, T>(tree: &mut Tree<P>, mut improvements: Vec<(T, Improvement<P>)>) -> Vec<T> {
    improvements.sort_by(|(_, one), (_, other)| other.gain.total_cmp(&one.gain));
    let (mut replaced, mut labels) = (FixedBitSet::with_capacity(tree.nodes.len()), Vec::new());
    for (label, Improvement { joins, nodes, .. }) in improvements {
        if joins.iter().all(|&id| !replaced.contains(id as usize)) {
            replaced.extend(joins.iter().map(|&id| id as usize));
            joins.into_iter().zip(nodes).for_each(|(id, node)| tree.nodes[id as usize] = node);
            labels.push(label);
        }
    }
    labels
}

impl<'a, P: Piece> Excerpt<'a, P> {
    /// All the joins from `root` down that were made since `first_join`.
    pub fn whole(tree: &'a Tree<P>, root: Id, first_join: Id) -> Self {
        let (joins, atoms) = tree.split(root, |id| id < first_join);
        Excerpt { tree, joins, atoms }
    }

    /// Some of those: from a bottleneck above a costly join down to bottlenecks below it.
    pub fn round_a_costly_join(tree: &'a Tree<P>, root: Id, first_join: Id, random: &mut Random) -> Self {
        let mut path = vec![root];
        while let Some(&id) = path.last()
            && let Some([a, b]) = tree[id].children
        {
            let weight = |child: Id| if child < first_join { 0.0 } else { tree[child].total };
            let draw = random.fraction() * (weight(a) + weight(b) + tree[id].cost);
            if draw >= weight(a) + weight(b) {
                break;
            }
            path.push(if draw < weight(a) { a } else { b });
        }
        let costly = path[path.len() - 1];
        let slots = |id: Id| tree[id].piece.width();
        let peak = tree[costly].children.iter().flatten().map(|&child| slots(child)).fold(slots(costly), usize::max);
        let mut narrow = || 2 + random.below(peak.max(2) - 1);
        let (above, below) = (narrow(), narrow());
        let top = path.iter().rev().skip(1).copied().find(|&id| slots(id) <= above).unwrap_or(root);
        let on_path: foldhash::HashSet<Id> = path.into_iter().collect();
        let least_links = random.scale(0.1, 2.0);
        let is_bottleneck =
            |id: Id| slots(id) <= below && f64::from(tree[id].piece.links()) >= least_links * slots(id).pow(2) as f64;
        let (joins, atoms) = tree.split(top, |id| id < first_join || (is_bottleneck(id) && !on_path.contains(&id)));
        Excerpt { tree, joins, atoms }
    }

    pub fn cost(&self) -> f64 {
        self.joins.iter().map(|&id| self.tree[id].cost).sum()
    }

    /// A new tree that has only the atoms, as leaves.
    pub fn atoms(&self) -> Tree<P> {
        let mut copy = Tree { pricing: self.tree.pricing, work: 60.0 * self.atoms.len() as f64, ..Tree::default() };
        copy.nodes.reserve(2 * self.atoms.len());
        copy.nodes.extend(self.atoms.iter().map(|&id| Node { piece: self.tree[id].piece.clone(), ..Node::default() }));
        copy
    }

    /// Adds the joins as they are to a `copy` that has only the atoms, and gives the top one.
    pub fn add_joins(&self, copy: &mut Tree<P>) -> Id {
        let top = copy.mark();
        copy.nodes.extend(self.tree.renumbered(&self.joins, self.atoms.iter().chain(&self.joins).copied().zip(0..)));
        copy.retotal(&Vec::from_iter(top..copy.mark()));
        top
    }

    /// With the joins of `copy` from `top` down in place of its own.
    pub fn replaced_by(self, copy: &Tree<P>, top: Id) -> Improvement<P> {
        let mark = self.atoms.len() as Id;
        let (joins, _) = copy.split(top, |id| id < mark);
        let ids = (0..mark).chain(joins.iter().copied()).zip(self.atoms.iter().chain(&self.joins).copied());
        Improvement { gain: self.cost() - copy[top].total, nodes: copy.renumbered(&joins, ids), joins: self.joins }
    }
}
