//! Trees of joins, kept in one arena so that rival trees over the same pieces can be tried and dropped.

/// A part of a maze, as far as a plan must know it.
pub trait Piece: Clone + Default {
    /// What the cost of a join depends on, besides its two pieces.
    type Pricing: Copy + Default;
    /// How a join is to be made.
    type Method: Copy + Default;

    /// The junctions that it shares with the rest of the maze.
    fn width(&self) -> usize;

    /// How many links it holds.
    fn links(&self) -> u32;

    /// The forecast size of its table.
    fn states(&self) -> f64;

    /// Takes over from `same`, which is this piece as a union of other parts, whatever depends on those parts.
    fn remade_as(&mut self, _same: &Self) {}

    /// Becomes the union of `a` and `b`, and gives the cost of making it. `None` if they cannot be joined.
    fn unite(&mut self, a: &Self, b: &Self, pricing: Self::Pricing) -> Option<(f64, Self::Method)>;

    /// A copy that holds no spare memory.
    fn compact(&self) -> Self;
}

pub type Id = u32;

#[derive(Clone, Default)]
pub struct Node<P: Piece> {
    pub piece: P,
    /// `None` for a link, whose id is its index in the network.
    pub children: Option<[Id; 2]>,
    pub method: P::Method,
    pub cost: f64,
    /// The cost of the node and all below it.
    pub total: f64,
}

/// What the schedule must know of a table that it does not make.
#[derive(Clone, Copy, Default)]
pub struct Made {
    /// The growth that it has room for in place.
    pub spare_bits: u64,
    /// Whether it holds a part of its join, which only the method of blocks can go on with.
    pub is_half_joined: bool,
}

#[derive(Clone, Default)]
pub struct Tree<P: Piece> {
    pub nodes: Vec<Node<P>>,
    /// The leaves that are no links, but tables from a checkpoint.
    pub made: foldhash::HashMap<Id, Made>,
    pub pricing: P::Pricing,
    /// Planning effort so far. It is counted, so that plans repeat, in units of about a nanosecond.
    pub work: f64,
    /// Space for trying a join without keeping it.
    pub trial: P,
}

impl<P: Piece> std::ops::Index<Id> for Tree<P> {
    type Output = Node<P>;

    fn index(&self, id: Id) -> &Node<P> {
        &self.nodes[id as usize]
    }
}

impl<P: Piece> Tree<P> {
    /// The id that the next node will get.
    pub fn mark(&self) -> Id {
        self.nodes.len() as Id
    }

    /// Drops the nodes made since `mark`.
    pub fn undo(&mut self, mark: Id) {
        self.nodes.truncate(mark as usize);
    }

    /// The union of two nodes and its cost, valid until the next trial.
    pub fn try_join(&mut self, a: Id, b: Id) -> Option<(&P, f64, P::Method)> {
        let (a, b) = (&self.nodes[a as usize].piece, &self.nodes[b as usize].piece);
        self.work += 10.0 + (a.width() * b.width()) as f64;
        let (cost, method) = self.trial.unite(a, b, self.pricing)?;
        self.work += 60.0;
        Some((&self.trial, cost, method))
    }

    pub fn join(&mut self, a: Id, b: Id) -> Option<Id> {
        let (piece, cost, method) = self.try_join(a, b)?;
        let piece = piece.compact();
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
        self.split(top, |id| id < mark).0.into_iter().map(|id| self[id].piece.width()).max().unwrap_or(0)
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

    /// Copies of `joins` for another arena. `ids` pairs each of their children with its id there.
    pub fn renumbered(&self, joins: &[Id], ids: impl Iterator<Item = (Id, Id)>) -> Vec<Node<P>> {
        let ids: foldhash::HashMap<Id, Id> = ids.collect();
        let copy =
            |&id: &Id| Node { children: self[id].children.map(|pair| pair.map(|it| ids[&it])), ..self[id].clone() };
        joins.iter().map(copy).collect()
    }
}
