//! A plan from a tree of nested pieces: follow its trunk, and sweep the thin branches in link by link.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::curves::Branch;
use super::tree::{Id, Tree};
use crate::engine::frontier::network::Junction;

/// A branch with more atoms than this that is too wide for a table ends the attempt.
const HOPELESS_BRANCH: usize = 500;
/// How many of the pieces that could come next are compared.
const LOOKAHEAD: usize = 12;

/// A branch's piece, and the junction where its sweep stopped.
#[derive(Clone, Copy)]
struct Grown {
    node: Id,
    cursor: u32,
}

struct Builder<'a> {
    tree: &'a mut Tree,
    junctions: &'a [Junction],
    atoms: &'a [Id],
    branches: &'a [Branch],
    /// `None` where a branch is too wide to be made alone.
    grown: Vec<Option<Grown>>,
    pending: VecDeque<Id>,
}

/// `None` if the plan is too wide, or would cost over `bound`.
pub fn plan(tree: &mut Tree, junctions: &[Junction], atoms: &[Id], branches: &[Branch], bound: f64) -> Option<Id> {
    let mut builder =
        Builder { tree, junctions, atoms, branches, grown: vec![None; branches.len()], pending: VecDeque::new() };
    for at in (0..branches.len()).rev() {
        builder.grown[at] = builder.build(at, bound);
        if builder.grown[at].is_none() && branches[at].end as usize - at > HOPELESS_BRANCH {
            return None;
        }
    }
    builder.grown[0].map(|grown| grown.node)
}

impl Builder<'_> {
    fn build(&mut self, at: usize, mut bound: f64) -> Option<Grown> {
        let own = self.atoms.get(self.branches[at].atom as usize).copied();
        let end = self.branches[at].end as usize;
        let children =
            std::iter::successors(Some(at + 1), |&child| self.branches.get(child).map(|branch| branch.end as usize));
        let mut children: SmallVec<[usize; 4]> = children.take_while(|&child| child < end).collect();
        if children.is_empty() {
            return own.map(|node| Grown { node, cursor: self.tree[node].piece.boundary[0].junction });
        }
        let size = |child: usize| self.branches[child].end as usize - child;
        children.sort_by_key(|&child| std::cmp::Reverse(size(child)));

        let mut best = None;
        for (rank, &trunk) in children.iter().enumerate() {
            // To sweep a long branch into a twig would take time by the square of its length.
            let is_twig = size(children[0]) > HOPELESS_BRANCH + 4 * size(trunk);
            let Some(base) = self.grown[trunk].filter(|_| !is_twig) else { continue };
            let mut whole_branches = None;
            for dissolve in [false, true] {
                if self.tree[base.node].total >= bound || (!dissolve && rank > 0) {
                    continue;
                }
                // Anything cheaper than a few steps of a sweep is not worth a second try.
                if best.is_some() && bound - self.tree[base.node].total < 1e4 {
                    break;
                }
                self.pending.clear();
                self.pending.extend(own);
                children
                    .iter()
                    .filter(|&&child| child != trunk)
                    .for_each(|&child| self.list(child, base.node, dissolve));
                if whole_branches.replace(self.pending.len()) == Some(self.pending.len()) {
                    break;
                }
                let mark = self.tree.mark();
                match self.grow(base, bound) {
                    Some(grown) => (best, bound) = (Some(grown), self.tree[grown.node].total),
                    None => self.tree.undo(mark),
                }
            }
            // Where the next branch is not much smaller, the cost may all come from having taken the wrong one for the
            // trunk.
            let has_rival = children.get(rank + 1).is_some_and(|&next| 4 * size(next) >= size(trunk));
            if best.is_some() && bound < 2.0 * self.tree[base.node].total && !has_rival {
                break;
            }
        }
        best
    }

    /// Queues a branch for `base` to take in: whole, or with `dissolve` in whatever parts look cheapest.
    fn list(&mut self, top: usize, base: Id, dissolve: bool) {
        let base = &self.tree[base].piece;
        let mut at = top;
        while at < self.branches[top].end as usize {
            let end = self.branches[at].end as usize;
            let whole = self.grown[at].map(|grown| grown.node).filter(|&node| {
                let (node, steps) = (&self.tree[node], (end - at) as f64 / 2.0);
                let product = 8.0 + self.tree.pricing.prices.product(base, &node.piece);
                !dissolve || node.total + base.states * node.piece.states.sqrt() * product < steps * base.step_cost()
            });
            self.pending.push_back(whole.unwrap_or(self.atoms[self.branches[at].atom as usize]));
            at = if whole.is_some() { end } else { at + 1 };
        }
    }

    /// Joins all pending pieces to `base`, nearly in order, each time one that widens it least.
    fn grow(&mut self, Grown { mut node, mut cursor }: Grown, bound: f64) -> Option<Grown> {
        let junction_of = |tree: &Tree, id: Id| tree[id].piece.boundary[0].junction;
        let sweeps = self.pending.len() > 3;
        if sweeps {
            // Going back and forth lets one pass finish a row and begin the next.
            let distance = |id: Id| {
                let (from, to) =
                    (&self.junctions[cursor as usize], &self.junctions[junction_of(self.tree, id) as usize]);
                from.row.abs_diff(to.row) + from.column.abs_diff(to.column)
            };
            if distance(self.pending[self.pending.len() - 1]) < distance(self.pending[0]) {
                self.pending.make_contiguous().reverse();
            }
        }
        let mut owed: f64 = self.pending.iter().map(|&id| self.tree[id].total).sum();
        while !self.pending.is_empty() {
            let index = if self.pending.len() == 1 { 0 } else { self.narrowest(node)? };
            let next = self.pending.remove(index)?;
            owed -= self.tree[next].total;
            node = self.tree.join(node, next)?;
            if self.tree[node].total + owed.max(0.0) >= bound {
                return None;
            }
            if sweeps {
                cursor = junction_of(self.tree, next);
            }
        }
        Some(Grown { node, cursor })
    }

    fn narrowest(&mut self, node: Id) -> Option<usize> {
        let (states, mut best, mut compared) = (self.tree[node].piece.states, None, 0);
        for (index, &id) in self.pending.iter().enumerate() {
            let Some((union, ..)) = self.tree.try_join(node, id) else { continue };
            if best.is_none_or(|(_, least)| union.states < least) {
                best = Some((index, union.states));
            }
            compared += 1;
            if union.states <= states || compared == LOOKAHEAD {
                break;
            }
        }
        best.map(|(index, _)| index)
    }
}
