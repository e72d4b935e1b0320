//! What an interrupted walk leaves for others.

use crate::graph::{EdgeSet, Graph};

/// The branches that leave one partial path. The deepest is the first in path order.
pub(super) struct Remainder<G: Graph> {
    moves: Vec<G::Edge>,
    /// The edges still to try from each cell that `moves` passes. The last cell has some.
    untried: Vec<G::Edges>,
}

impl<G: Graph> Remainder<G> {
    /// `None` if no edge is untried.
    pub fn new(moves: Vec<G::Edge>, untried: Vec<G::Edges>) -> Option<Self> {
        Remainder { moves, untried }.trimmed()
    }

    /// The paths through `maze` that begin with `prefix`.
    pub fn of_prefix(maze: &G, mut prefix: Vec<G::Edge>) -> Option<Self> {
        let last = prefix.pop().map_or_else(|| maze.edges_to(maze.start(), |_| true), EdgeSet::only);
        let mut untried = vec![G::Edges::default(); prefix.len()];
        untried.push(last);
        Remainder::new(prefix, untried)
    }

    pub fn branches(&self) -> usize {
        self.untried.iter().map(|edges| edges.len()).sum()
    }

    /// For each cell of the partial path, its untried edges and the move to the next.
    pub fn cells(&self) -> impl Iterator<Item = (G::Edges, Option<G::Edge>)> {
        self.untried.iter().enumerate().map(|(depth, &untried)| (untried, self.moves.get(depth).copied()))
    }

    pub fn bytes(&self) -> usize {
        self.moves.capacity() * size_of::<G::Edge>() + self.untried.capacity() * size_of::<G::Edges>()
    }

    /// Puts the first branch in `prefix`, and returns the others.
    pub fn split_first(mut self, prefix: &mut Vec<G::Edge>) -> Option<Self> {
        let untried = self.untried.last_mut()?;
        prefix.clone_from(&self.moves);
        prefix.extend(untried.first());
        *untried = untried.without_first();
        self.trimmed()
    }

    /// Takes in the branches of `next`, which directly follow in path order, if they leave the same path and their
    /// edges can be held together.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let unions = || self.untried.iter().zip(&next.untried).map(|(own, &more)| own.then(more));
        let can = self.moves.starts_with(&next.moves) && unions().all(|union| union.is_some());
        if can {
            self.untried.iter_mut().zip(&next.untried).for_each(|(own, &more)| *own = own.then(more).unwrap_or(*own));
        }
        can
    }

    fn trimmed(mut self) -> Option<Self> {
        let depth = self.untried.iter().rposition(|edges| !edges.is_empty())?;
        self.moves.truncate(depth);
        self.untried.truncate(depth + 1);
        Some(self)
    }
}
