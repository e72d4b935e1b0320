//! The plane map of some pieces that together form a disc: which touch which, and the faces between them.

use foldhash::HashMap;

use super::tree::{Id, Tree};

pub const NONE: u32 = u32::MAX;

/// The gap between two neighbouring links of a junction that belong to different atoms.
/// A curve that divides the region runs from face to junction to face, through angles.
#[derive(Clone, Copy)]
pub struct Angle {
    /// By its index in the region.
    pub junction: u32,
    /// The link that the angle follows, clockwise.
    pub link: u8,
    /// The atoms before and after it. The number of atoms stands for the outside.
    pub atoms: [u32; 2],
    pub face: u32,
    /// The next angle round the face, or [`NONE`] where the face runs out of the region.
    next: u32,
}

pub struct Corner {
    /// The junction's index in the network.
    pub junction: u32,
    pub degree: u8,
    /// The angle after each link, or [`NONE`].
    pub angles: [u32; 5],
}

pub struct Face {
    /// Its part of [`Region::face_angles`].
    pub angles: std::ops::Range<usize>,
    pub on_rim: bool,
}

pub struct Region<'a> {
    pub atoms: &'a [Id],
    pub corners: Vec<Corner>,
    pub angles: Vec<Angle>,
    pub faces: Vec<Face>,
    pub face_angles: Vec<u32>,
}

impl<'a> Region<'a> {
    pub fn new(tree: &mut Tree, atoms: &'a [Id]) -> Region<'a> {
        let outside = atoms.len() as u32;
        let (mut corners, mut angles) = (Vec::new(), Vec::<Angle>::with_capacity(2 * atoms.len()));
        let mut indices = HashMap::with_capacity_and_hasher(atoms.len(), Default::default());
        for (&id, atom) in atoms.iter().zip(0..) {
            let (mut first_before, mut last_after) = (NONE, NONE);
            for slot in &tree[id].piece.boundary {
                let junction = *indices.entry(slot.junction).or_insert_with(|| {
                    corners.push(Corner { junction: slot.junction, degree: slot.degree, angles: [NONE; 5] });
                    corners.len() as u32 - 1
                });
                let [before, after] = [(slot.previous_link(), 1), (slot.last_link(), 0)].map(|(link, side)| {
                    let angle = &mut corners[junction as usize].angles[usize::from(link)];
                    if *angle == NONE {
                        *angle = angles.len() as u32;
                        angles.push(Angle { junction, link, atoms: [outside; 2], face: NONE, next: NONE });
                    }
                    angles[*angle as usize].atoms[side] = atom;
                    *angle
                });
                match last_after {
                    NONE => first_before = before,
                    _ => angles[last_after as usize].next = before,
                }
                last_after = after;
            }
            angles[last_after as usize].next = first_before;
        }

        let (mut faces, mut face_angles) = (Vec::new(), Vec::with_capacity(angles.len()));
        for on_rim in [true, false] {
            for first in 0..angles.len() {
                // A face on the rim is followed from where it enters the region.
                if angles[first].face != NONE || (on_rim && angles[first].atoms[1] != outside) {
                    continue;
                }
                let (start, mut angle) = (face_angles.len(), first as u32);
                while angle != NONE && angles[angle as usize].face == NONE {
                    angles[angle as usize].face = faces.len() as u32;
                    face_angles.push(angle);
                    angle = angles[angle as usize].next;
                }
                faces.push(Face { angles: start..face_angles.len(), on_rim });
            }
        }
        tree.work += 30.0 * angles.len() as f64;
        Region { atoms, corners, angles, faces, face_angles }
    }

    pub fn largest_face(&self) -> u32 {
        (0..self.faces.len()).max_by_key(|&face| self.faces[face].angles.len()).unwrap_or(0) as u32
    }
}
