//! Trees of joins, kept in one arena so that rival trees over the same pieces can be tried and dropped.

use super::congruence::Twins;
use super::cost::{Method, Piece, Prices};
use super::forest::Made;

pub type Id = u32;

#[derive(Clone, Default)]
pub struct Node {
    pub piece: Piece,
    /// `None` for a link, whose id is its index in the network.
    pub children: Option<[Id; 2]>,
    pub method: Method,
    pub cost: f64,
    /// The cost of the node and all below it.
    pub total: f64,
}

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

/// One way through a [`Tree`] to the count.
#[derive(Default)]
pub struct Outline {
    /// For each stage.
    pub tops: Vec<Top>,
    pub twins: Twins,
}

#[derive(Clone, Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The leaves that are no links, but tables from a checkpoint.
    pub made: foldhash::HashMap<Id, Made>,
    /// The exits of the stage that is being planned.
    pub stage_exits: u32,
    pub prices: Prices,
    /// What the tables of a plain count may take, in whole numbers.
    pub most_bytes: Option<f64>,
    /// Planning effort so far. It is counted, so that plans repeat, in units of about a nanosecond.
    pub work: f64,
    /// Space for trying a join without keeping it.
    pub trial: Piece,
}

impl std::ops::Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }
}

impl Tree {
    /// The id that the next node will get.
    pub fn mark(&self) -> Id {
        self.nodes.len() as Id
    }

    /// Drops the nodes made since `mark`.
    pub fn undo(&mut self, mark: Id) {
        self.nodes.truncate(mark as usize);
    }

    /// The union of two nodes and its cost, valid until the next trial.
    pub fn try_join(&mut self, a: Id, b: Id) -> Option<(&Piece, f64, Method)> {
        let (a, b) = (&self.nodes[a as usize].piece, &self.nodes[b as usize].piece);
        self.work += 10.0 + (a.boundary.len() * b.boundary.len()) as f64;
        let (cost, method) =
            self.trial.unite(a, b, self.stage_exits, self.prices, self.most_bytes.unwrap_or(f64::INFINITY))?;
        self.work += 60.0;
        Some((&self.trial, cost, method))
    }

    pub fn join(&mut self, a: Id, b: Id) -> Option<Id> {
        let (piece, cost, method) = self.try_join(a, b)?;
        let piece = Piece { boundary: piece.boundary.as_slice().into(), ..*piece };
        self.nodes.push(Node {
            piece,
            children: Some([a, b]),
            method,
            cost,
            total: cost + self[a].total + self[b].total,
        });
        self.work += 40.0;
        Some(self.mark() - 1)
    }

    /// The joins from `top` down to the nodes that `is_atom` picks, parents first; and those atoms.
    pub fn split(&self, top: Id, mut is_atom: impl FnMut(Id) -> bool) -> (Vec<Id>, Vec<Id>) {
        let (mut joins, mut atoms, mut stack) = (Vec::new(), Vec::new(), vec![top]);
        while let Some(id) = stack.pop() {
            match self[id].children {
                Some(children) if !is_atom(id) => {
                    joins.push(id);
                    stack.extend(children);
                }
                _ => atoms.push(id),
            }
        }
        (joins, atoms)
    }

    /// The most slots of a join from `top` down, among those made since `mark`.
    pub fn width(&self, top: Id, mark: Id) -> usize {
        self.split(top, |id| id < mark).0.into_iter().map(|id| self[id].piece.boundary.len()).max().unwrap_or(0)
    }

    /// Brings the totals of `joins`, which lists parents first, up to date.
    pub fn retotal(&mut self, joins: &[Id]) {
        for &id in joins.iter().rev() {
            let below: f64 = self[id].children.iter().flatten().map(|&child| self[child].total).sum();
            self.nodes[id as usize].total = self[id].cost + below;
        }
    }

    pub fn is_half_joined(&self, id: Id) -> bool {
        self[id].children.iter().flatten().any(|child| self.made.get(child).is_some_and(|made| made.is_half_joined))
    }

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
                let priced = self[id].piece.price(&self[a].piece, &self[b].piece, self.prices);
                let node = &mut self.nodes[id as usize];
                (node.cost, node.method) = priced.unwrap_or((node.cost, node.method));
            }
        }
    }

    /// Copies of `joins` for another arena. `ids` pairs each of their children with its id there.
    pub fn renumbered(&self, joins: &[Id], ids: impl Iterator<Item = (Id, Id)>) -> Vec<Node> {
        let ids: foldhash::HashMap<Id, Id> = ids.collect();
        let copy =
            |&id: &Id| Node { children: self[id].children.map(|pair| pair.map(|it| ids[&it])), ..self[id].clone() };
        joins.iter().map(copy).collect()
    }
}
