//! The window of a pass: the slots that its links touch. The other slots are passive.

use super::boundary::{Boundary, Census, Gluing, Slot, wrap};

/// A boundary that takes in links without turning, so that the passive slots keep their order.
#[derive(Clone)]
pub struct Window {
    pub boundary: Boundary,
    /// The positions in the window, as bits.
    pub touched: u64,
}

/// What taking in a link did to a boundary.
pub struct Absorption {
    pub gluing: Gluing,
    /// The positions, before, of the junctions that the link shares: one, or two neighbours.
    pub old: [Option<usize>; 2],
    /// The link's two junctions afterwards, in boundary order: their slots and positions, unless they closed.
    pub new: [Option<(Slot, usize)>; 2],
    /// Whether a path that has not come to each junction must use the link.
    pub last_chances: [bool; 2],
}

impl Absorption {
    /// Moves fields of `bits` bits, one for each position, to where the slots now are.
    /// The fields of the link's junctions become `fields`.
    pub fn rearrange(&self, packed: u64, bits: usize, fields: [u64; 2]) -> u64 {
        splice(packed, bits, self.old, self.new_positions(), fields)
    }

    /// The reverse of [`Absorption::rearrange`].
    pub fn restore(&self, packed: u64, bits: usize, fields: [u64; 2]) -> u64 {
        splice(packed, bits, self.new_positions(), self.old, fields)
    }

    /// Where the link began on the boundary beforehand.
    pub fn position(&self) -> usize {
        self.gluing.a_start
    }

    fn new_positions(&self) -> [Option<usize>; 2] {
        self.new.map(|new| new.map(|(_, position)| position))
    }
}

fn splice(
    mut packed: u64,
    bits: usize,
    [one, other]: [Option<usize>; 2],
    added: [Option<usize>; 2],
    fields: [u64; 2],
) -> u64 {
    let below = |position: usize| (1u64 << (position * bits)) - 1;
    for position in [one.max(other), one.min(other)].into_iter().flatten() {
        packed = packed & below(position) | packed >> bits & !below(position);
    }
    for i in if added[0] <= added[1] { [0, 1] } else { [1, 0] } {
        if let Some(position) = added[i] {
            packed = packed & below(position) | fields[i] << (position * bits) | (packed & !below(position)) << bits;
        }
    }
    packed
}

impl Window {
    pub fn new(boundary: &[Slot]) -> Window {
        Window { boundary: boundary.into(), touched: 0 }
    }

    /// Takes in a piece with two slots. `None`, and no change, if it does not glue.
    pub fn absorb(&mut self, link: &[Slot]) -> Option<Absorption> {
        let gluing = Gluing::of(&self.boundary, link)?;
        let at = gluing.a_start;
        let (old, slots) = if gluing.shared == 2 {
            ([Some(at), Some(wrap(at + 1, self.boundary.len()))], [gluing.first, gluing.last])
        } else if gluing.last.is_some() {
            ([None, Some(at)], [Some(link[1 - gluing.b_start]), gluing.last])
        } else {
            ([Some(at), None], [gluing.first, Some(link[1 - gluing.b_start])])
        };
        let is_last_chance =
            |slot: Slot| link.iter().any(|&end| end.junction == slot.junction && slot.is_last_chance(end));
        let last_chances = old.map(|position| position.is_some_and(|position| is_last_chance(self.boundary[position])));
        let kept = slots.map(|slot| usize::from(slot.is_some()));
        let positions = match old {
            // The link spans the two ends of the list.
            [Some(_), Some(0)] => [self.boundary.len() - 2 + kept[1], 0],
            _ => [at, at + kept[0]],
        };
        let new = [0, 1].map(|i| slots[i].map(|slot| (slot, positions[i])));
        for position in [old[0].max(old[1]), old[0].min(old[1])].into_iter().flatten() {
            self.boundary.remove(position);
        }
        let order = if positions[0] <= positions[1] { [0, 1] } else { [1, 0] };
        for (slot, position) in order.into_iter().filter_map(|i| new[i]) {
            self.boundary.insert(position, slot);
        }
        let absorption = Absorption { gluing, old, new, last_chances };
        self.touched = absorption.rearrange(self.touched, 1, [1, 1]);
        Some(absorption)
    }

    pub fn holds(&self, position: usize) -> bool {
        self.touched >> position & 1 == 1
    }

    /// The positions inside the window, or those outside.
    pub fn positions(&self, inside: bool) -> impl Iterator<Item = usize> {
        (0..self.boundary.len()).filter(move |&position| self.holds(position) == inside)
    }

    /// The census of the slots inside the window, or of those outside.
    pub fn census(&self, inside: bool) -> Census {
        Census::of(self.positions(inside).map(|position| &self.boundary[position]))
    }
}
