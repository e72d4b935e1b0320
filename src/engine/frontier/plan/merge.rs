//! Joins narrow pieces in linear time. With two slots these are the joins in series and in parallel,
//! which never widen a plan.

use smallvec::SmallVec;

use super::tree::{Id, Tree};
use crate::engine::frontier::boundary::{Gluing, Slot};

/// The piece that has each link of each junction on its boundary. Only the ends of a slot's run are kept current.
pub struct Owners(Vec<[Id; 5]>);

const NOBODY: Id = Id::MAX;

impl Owners {
    pub fn new(junctions: usize) -> Owners {
        Owners(vec![[NOBODY; 5]; junctions])
    }

    fn claim(&mut self, tree: &Tree, id: Id) {
        for slot in &tree[id].piece.boundary {
            let links = &mut self.0[slot.junction as usize];
            links[usize::from(slot.first)] = id;
            links[usize::from(slot.last_link())] = id;
        }
    }

    fn release(&mut self, tree: &Tree, id: Id) {
        let slot = tree[id].piece.boundary[0];
        self.0[slot.junction as usize][usize::from(slot.first)] = NOBODY;
    }

    /// Whether the piece is not yet part of a larger one.
    fn is_current(&self, tree: &Tree, id: Id) -> bool {
        let slot = tree[id].piece.boundary[0];
        self.0[slot.junction as usize][usize::from(slot.first)] == id
    }

    fn beside(&self, slot: Slot) -> [Id; 2] {
        [slot.next_link(), slot.previous_link()].map(|link| self.0[slot.junction as usize][usize::from(link)])
    }
}

/// Makes every join whose union has at most `most_slots` slots, and returns the pieces that are left.
pub fn merge(tree: &mut Tree, owners: &mut Owners, mut pieces: Vec<Id>, most_slots: usize) -> Vec<Id> {
    pieces.iter().for_each(|&id| owners.claim(tree, id));
    // First in, first out, so that a long chain is multiplied as a balanced tree.
    let mut next = 0;
    while let Some(&id) = pieces.get(next) {
        next += 1;
        if !owners.is_current(tree, id) {
            continue;
        }
        let boundary = &tree[id].piece.boundary;
        let beside = boundary.iter().flat_map(|&slot| owners.beside(slot)).filter(|&other| other != NOBODY);
        let beside: SmallVec<[Id; 8]> = beside.collect();
        // A neighbour that touches at one angle only adds to the boundary. A stub or exit that does not gets its own turn.
        let repeats = |(i, other): &(usize, &Id)| beside[..*i].contains(other);
        let neighbours =
            beside.iter().enumerate().filter(|it| repeats(it) || boundary.len() < most_slots).map(|it| *it.1);
        let narrow = neighbours.filter_map(|other| {
            let theirs = &tree[other].piece;
            // A much larger piece that is still queued will have its own turn.
            if other > id && theirs.links > 2 * tree[id].piece.links {
                return None;
            }
            let slots = Gluing::of(boundary, &theirs.boundary)?.united_len(boundary.len(), theirs.boundary.len());
            (slots <= most_slots).then_some((slots, theirs.links, other))
        });
        if let Some((.., other)) = narrow.min()
            && let Some(union) = tree.join(id, other)
        {
            owners.release(tree, id);
            owners.release(tree, other);
            owners.claim(tree, union);
            pieces.push(union);
        }
    }
    pieces.retain(|&id| owners.is_current(tree, id));
    pieces
}
