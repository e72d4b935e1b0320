//! Finds pieces of the same shape, which have the same table.
//!
//! A few sums that no translation, rotation or reflection changes suggest a pair. A walk through both pieces, junction
//! by junction, then proves it. Both see a slot with one link inside, and one with one link outside, as a link that
//! the boundary cuts in two, since the table is the same whichever side has that link.

use foldhash::HashMap;

use super::cost::Piece;
use super::tree::{Id, Top, Tree};
use crate::engine::frontier::boundary::{Boundary, Duty, Kind, Slot};
use crate::engine::frontier::network::{Junction, Link, Network, Role};

/// How the boundary of a piece lies on that of its twin.
#[derive(Clone)]
pub struct Congruence {
    /// Each slot, and its image.
    pub slots: Vec<[Slot; 2]>,
    pub is_mirrored: bool,
}

impl Congruence {
    /// The twin's boundary, from the piece's as it is listed in a table. A mirror image runs the other way.
    pub fn image(&self, boundary: &[Slot]) -> Option<Boundary> {
        let image = |slot: &Slot| {
            let image = self.slots.iter().find(|pair| pair[0] == *slot)?[1];
            (image.kind().digits() == slot.kind().digits()).then_some(image)
        };
        if self.is_mirrored { boundary.iter().rev().map(image).collect() } else { boundary.iter().map(image).collect() }
    }
}

pub struct Twin {
    pub original: Id,
    pub congruence: Congruence,
}

/// The pieces whose table is an original's. An original that a join takes is listed as its own twin.
pub type Twins = HashMap<Id, Twin>;

/// Equal for congruent pieces, and seldom for others.
pub type Signature = [u32; 4];

/// A junction's part of [`Piece::moments`].
pub fn moments(&Junction { row, column, .. }: &Junction) -> [u32; 3] {
    [row, column, row.wrapping_mul(row).wrapping_add(column.wrapping_mul(column))]
}

/// Whether a slot is only the far end of a link that the boundary cuts.
fn is_port(slot: Slot) -> bool {
    slot.kind() == Kind::Single && slot.duty != Duty::Terminal
}

pub fn signature(piece: &Piece, junctions: &[Junction]) -> Signature {
    let (mut ends, mut sums) = (2 * piece.links, piece.moments);
    for &slot in &piece.boundary {
        let more = if is_port(slot) { u32::MAX } else { u32::from(slot.kind() == Kind::Folded) };
        ends = ends.wrapping_add(more);
        for (sum, moment) in sums.iter_mut().zip(moments(&junctions[slot.junction as usize])) {
            *sum = sum.wrapping_add(moment.wrapping_mul(more));
        }
    }
    let [rows, columns, squares] = sums;
    let inertia = squares.wrapping_mul(ends).wrapping_sub(rows.wrapping_pow(2)).wrapping_sub(columns.wrapping_pow(2));
    [ends, inertia, piece.boundary.len() as u32, piece.exits]
}

/// Whether it is better to keep a piece's table than to make it again. Keeping it breaks a sweep in two.
pub fn is_worth_sharing(tree: &Tree, id: Id) -> bool {
    tree[id].total >= 40.0 * tree[id].piece.step_cost()
}

/// The twins below `tops`, among the pieces that `is_wanted`. Nothing below a twin is looked at.
pub fn twins(tree: &Tree, tops: &[Top], network: &Network, is_wanted: impl Fn(Id) -> bool) -> Twins {
    let (mut twins, mut made, mut prover) = (Twins::default(), HashMap::default(), None);
    for &Top { id, stage_exits } in tops {
        // A piece comes a second time, with its signature, when all below it is done. Only then can it be an original.
        let mut stack = vec![(id, None)];
        while let Some((id, done)) = stack.pop() {
            if let Some(signature) = done {
                made.insert(signature, id);
                continue;
            }
            let Some(mut children) = tree[id].children.filter(|_| is_wanted(id)) else { continue };
            let (piece, signature) = (&tree[id].piece, (signature(&tree[id].piece, &network.junctions), stage_exits));
            if let Some(&original) = made.get(&signature)
                && let boundary = &tree[original].piece.boundary
                && let Some(congruence) =
                    prover.get_or_insert_with(|| Prover::new(network)).prove([boundary, &piece.boundary])
            {
                let itself = Congruence { slots: boundary.iter().map(|&slot| [slot; 2]).collect(), is_mirrored: false };
                twins.insert(original, Twin { original, congruence: itself });
                twins.insert(id, Twin { original, congruence });
            } else {
                // The cheaper side goes first, so that its pieces become the originals.
                children.sort_by(|&one, &other| tree[other].total.total_cmp(&tree[one].total));
                stack.extend([(id, Some(signature)), (children[0], None), (children[1], None)]);
            }
        }
    }
    twins
}

/// What a link of a junction leads to.
enum Beyond {
    /// The boundary at this position, which cuts the link.
    Port(usize),
    /// The link is outside, and its junction is at this position.
    Outside(usize),
    End(Role),
    /// The link's slot there.
    Junction(Slot),
}

struct Prover<'a> {
    links: &'a [Link],
    /// For each junction and number, the link.
    around: Vec<[u32; 5]>,
    /// For each junction that the walk has come to: its image, and the number that its link 0 has there.
    images: Vec<Option<(u32, u8)>>,
    /// The links, by their slots, that the walk has paired.
    pairs: Vec<[Slot; 2]>,
}

impl<'a> Prover<'a> {
    fn new(network: &'a Network) -> Self {
        let mut around = vec![[0; 5]; network.junctions.len()];
        for (link, index) in network.links.iter().zip(0..) {
            link.boundary.iter().for_each(|slot| around[slot.junction as usize][usize::from(slot.first)] = index);
        }
        Prover { links: &network.links, images: vec![None; around.len()], around, pairs: Vec::new() }
    }

    /// The boundaries are as long. A congruence that is no mirror image is preferred, as it needs no copy.
    fn prove(&mut self, boundaries: [&[Slot]; 2]) -> Option<Congruence> {
        let len = boundaries[0].len();
        let mut guesses =
            [false, true].into_iter().flat_map(|is_mirrored| (0..len).map(move |turn| (is_mirrored, turn)));
        guesses.find_map(|(is_mirrored, turn)| {
            let image = |position: usize| (if is_mirrored { turn + len - position } else { turn + position }) % len;
            let slots = (0..len).map(|position| [boundaries[0][position], boundaries[1][image(position)]]).collect();
            let congruence = Congruence { slots, is_mirrored };
            congruence.image(boundaries[0])?;
            let is_proved = self.walk(boundaries, is_mirrored, image).is_some();
            self.pairs.drain(..).for_each(|pair| self.images[pair[0].junction as usize] = None);
            is_proved.then_some(congruence)
        })
    }

    /// `None` unless the pieces match everywhere. A piece is connected, so the walk comes to all of it; and as each
    /// slot has an image of its own, so has each junction.
    fn walk(&mut self, boundaries: [&[Slot]; 2], is_mirrored: bool, image: impl Fn(usize) -> usize) -> Option<()> {
        self.pairs.push([self.way_out(boundaries[0][0], false)?, self.way_out(boundaries[1][image(0)], is_mirrored)?]);
        let turned = |slot: Slot, by: u8| (slot.first + if is_mirrored { slot.degree - by } else { by }) % slot.degree;
        self.pair_junctions(self.pairs[0], turned)?;
        let mut next = 0;
        while let Some(&[ours, theirs]) = self.pairs.get(next) {
            next += 1;
            for offset in 0..ours.degree {
                let (one, is_required) = self.beyond(boundaries[0], ours.junction, (ours.first + offset) % ours.degree);
                let (other, is_also) = self.beyond(boundaries[1], theirs.junction, turned(theirs, offset));
                let matches = match (one, other) {
                    (Beyond::Port(one), Beyond::Port(other)) => image(one) == other,
                    (Beyond::Outside(one), Beyond::Outside(other)) => image(one) == other,
                    (Beyond::End(one), Beyond::End(other)) => one == other,
                    (Beyond::Junction(one), Beyond::Junction(other)) => {
                        if self.pair_junctions([one, other], turned)? {
                            self.pairs.push([one, other]);
                        }
                        true
                    }
                    _ => false,
                };
                (matches && is_required == is_also).then_some(())?;
            }
        }
        Some(())
    }

    /// Whether the pair is new. `None` if the junctions differ, or the first has another image.
    fn pair_junctions(&mut self, [ours, theirs]: [Slot; 2], turned: impl Fn(Slot, u8) -> u8) -> Option<bool> {
        ((ours.degree, ours.duty) == (theirs.degree, theirs.duty)).then_some(())?;
        let image = (theirs.junction, turned(theirs, ours.degree - ours.first));
        match self.images[ours.junction as usize].replace(image) {
            None => Some(true),
            Some(known) => (known == image).then_some(false),
        }
    }

    fn link(&self, junction: u32, number: u8) -> &'a Link {
        &self.links[self.around[junction as usize][usize::from(number)] as usize]
    }

    /// A junction of the piece, with the first link by which one leaves it at a slot.
    fn way_out(&self, slot: Slot, is_mirrored: bool) -> Option<Slot> {
        if is_port(slot) {
            return self
                .link(slot.junction, slot.first)
                .boundary
                .iter()
                .copied()
                .find(|it| it.junction != slot.junction);
        }
        Some(Slot { first: if is_mirrored { slot.previous_link() } else { slot.next_link() }, ..slot })
    }

    /// And whether the piece demands that the link be used.
    fn beyond(&self, boundary: &[Slot], junction: u32, number: u8) -> (Beyond, bool) {
        let position = |junction: u32| boundary.iter().position(|slot| slot.junction == junction);
        if let Some(at) = position(junction)
            && let slot = boundary[at]
            && (number + slot.degree - slot.first) % slot.degree >= slot.inside
        {
            return (if slot.kind() == Kind::Folded { Beyond::Port(at) } else { Beyond::Outside(at) }, false);
        }
        let link = self.link(junction, number);
        let beyond = match link.boundary.iter().find(|slot| slot.junction != junction) {
            None => Beyond::End(link.role),
            Some(&end) => {
                position(end.junction).filter(|&at| is_port(boundary[at])).map_or(Beyond::Junction(end), Beyond::Port)
            }
        };
        (beyond, link.required)
    }
}
