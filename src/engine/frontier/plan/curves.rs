//! The shortest curves from one face to all others, and the nested pieces that they enclose.
//!
//! The curves form a spanning tree of faces and junctions. The angles that it leaves out form a
//! spanning tree of the atoms, and each of its subtrees is a disc whose rim is two shortest curves
//! (H. Tamaki, "A linear time heuristic for the branch-decomposition of planar graphs", 2003).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::region::{Corner, NONE, Region};
use crate::Move;
use crate::engine::frontier::network::Junction;
use crate::numbers::random::Random;

/// How the length of a curve is measured. Plainly, it is the logarithm of the states that it carries.
#[derive(Clone, Copy, Default)]
pub struct Metric {
    /// The favoured way, as rows and columns, of length 1.
    pub heading: [f32; 2],
    /// The penalty for going any other way: everywhere, and on leaving the source or the rim.
    pub bias: f32,
    pub rim_bias: f32,
    pub noise: f32,
    /// A column in which there is no penalty.
    pub spine: Option<u32>,
}

impl Metric {
    /// The length of a curve that passes a junction between the angles after two of its links.
    fn crossing(&self, junction: &Junction, degree: u8, from: u8, to: u8, bias: f32) -> f32 {
        let (from, to, turn) =
            if (to + degree - from) % degree * 2 <= degree { (from, to, 1.0) } else { (to, from, -1.0) };
        let crossed = (to + degree - from) % degree;
        let heading = |offset: u8| junction.headings[usize::from((from + offset) % degree)];
        let terminal = junction.headings[usize::from(degree - 1)].is_none();
        let length = match crossed {
            // The imaginary link has no heading to be biased by.
            1 if heading(1).is_none() => return std::f32::consts::LN_2,
            _ if crossed == 1 || terminal => 1.1,
            _ => 1.39,
        };
        if bias == 0.0 || self.spine == Some(junction.column) {
            return length;
        }
        let [rows, columns] = (1..=crossed).filter_map(heading).fold([0.0f32; 2], |[rows, columns], step| match step {
            Move::Down => [rows, columns - turn],
            Move::Left => [rows - turn, columns],
            Move::Up => [rows, columns + turn],
            Move::Right => [rows + turn, columns],
        });
        let along = (rows * self.heading[0] + columns * self.heading[1]) / rows.hypot(columns).max(1.0);
        length * (1.0 + bias * (1.0 - along).max(0.0))
    }
}

pub struct Curves {
    pub distances: Vec<f32>,
    /// The angle by which the tree reaches each face, and each junction.
    face_entries: Vec<u32>,
    junction_entries: Vec<u32>,
}

/// An atom in the tree of nested pieces, which lists parents first.
#[derive(Clone, Copy)]
pub struct Branch {
    pub atom: u32,
    /// The angle that it shares with its parent.
    pub angle: u32,
    /// Where its subtree ends in the list.
    pub end: u32,
}

impl Curves {
    /// Dijkstra's algorithm, but for one rule: a junction serves only the curves that enter it by one angle.
    pub fn new(region: &Region, junctions: &[Junction], source: u32, metric: &Metric, random: &mut Random) -> Curves {
        let faces = region.faces.len();
        let mut curves = Curves {
            distances: vec![f32::INFINITY; faces],
            face_entries: vec![NONE; faces],
            junction_entries: vec![NONE; region.corners.len()],
        };
        let mut heap = BinaryHeap::new();
        let mut offer = |curves: &mut Curves, heap: &mut BinaryHeap<_>, entry: u32, always: bool| {
            let from = region.angles[entry as usize];
            let Corner { junction, degree, angles } = region.corners[from.junction as usize];
            let on_rim = from.face == source || region.faces[from.face as usize].on_rim;
            let bias = metric.bias + if on_rim { metric.rim_bias } else { 0.0 };
            for exit in angles.into_iter().filter(|&exit| exit != NONE) {
                let to = region.angles[exit as usize];
                if to.face == source || curves.face_entries[to.face as usize] != NONE {
                    continue;
                }
                let noise = if metric.noise > 0.0 { metric.noise * random.fraction() as f32 } else { 0.0 };
                let length = metric.crossing(&junctions[junction as usize], degree, from.link, to.link, bias);
                let distance = curves.distances[from.face as usize] + length + noise;
                let best = &mut curves.distances[to.face as usize];
                if always || distance <= *best {
                    *best = best.min(distance);
                    // Ties go to the lower link, so that neighbouring curves do not compete for junctions.
                    heap.push(Reverse((
                        u64::from(distance.to_bits()) << 32 | u64::from(to.link) << 29 | u64::from(exit),
                        entry,
                    )));
                }
            }
        };

        curves.distances[source as usize] = 0.0;
        let mut reached = Some(source);
        while let Some(face) = reached.take() {
            for &angle in &region.face_angles[region.faces[face as usize].angles.clone()] {
                if curves.junction_entries[region.angles[angle as usize].junction as usize] == NONE {
                    offer(&mut curves, &mut heap, angle, false);
                }
            }
            while let Some(Reverse((key, entry))) = heap.pop() {
                let exit = key as u32 & ((1 << 29) - 1);
                let to = region.angles[exit as usize];
                let claim = curves.junction_entries[to.junction as usize];
                if curves.face_entries[to.face as usize] != NONE || (claim != NONE && claim != entry) {
                    continue;
                }
                curves.face_entries[to.face as usize] = exit;
                curves.distances[to.face as usize] = f32::from_bits((key >> 32) as u32);
                if claim == NONE {
                    curves.junction_entries[to.junction as usize] = entry;
                    // Better offers through this junction have just lapsed.
                    offer(&mut curves, &mut heap, entry, true);
                }
                reached = Some(to.face);
                break;
            }
        }
        for (entry, corner) in
            curves.junction_entries.iter_mut().zip(&region.corners).filter(|(entry, _)| **entry == NONE)
        {
            let distance = |&angle: &u32| curves.distances[region.angles[angle as usize].face as usize].to_bits();
            *entry = corner.angles.into_iter().filter(|&angle| angle != NONE).min_by_key(distance).unwrap_or(NONE);
        }
        curves
    }

    /// The tree of nested pieces. Its first branch is the outside.
    pub fn branches(&self, region: &Region) -> Vec<Branch> {
        // For each atom, a linked list of its sides of the angles that no curve uses.
        let (mut heads, mut nexts) = (vec![NONE; region.atoms.len() + 1], vec![NONE; 2 * region.angles.len()]);
        for (angle, index) in region.angles.iter().zip(0..) {
            if self.face_entries[angle.face as usize] != index
                && self.junction_entries[angle.junction as usize] != index
            {
                for (side, atom) in (2 * index..).zip(angle.atoms) {
                    nexts[side as usize] = std::mem::replace(&mut heads[atom as usize], side);
                }
            }
        }
        let mut branches = Vec::with_capacity(heads.len());
        branches.push(Branch { atom: region.atoms.len() as u32, angle: NONE, end: 0 });
        let mut path = vec![0];
        while let Some(&top) = path.last() {
            let Branch { atom, angle: towards_parent, .. } = branches[top];
            let side = heads[atom as usize];
            if side == NONE {
                branches[top].end = branches.len() as u32;
                path.pop();
                continue;
            }
            heads[atom as usize] = nexts[side as usize];
            if side / 2 != towards_parent {
                path.push(branches.len());
                let atom = region.angles[side as usize / 2].atoms[1 - side as usize % 2];
                branches.push(Branch { atom, angle: side / 2, end: 0 });
            }
        }
        branches
    }

    /// The length of the closed curve that an unused angle makes with the tree.
    pub fn loop_length(&self, region: &Region, angle: u32) -> f32 {
        let before = |angle: u32| {
            let entry = self.junction_entries[region.angles[angle as usize].junction as usize];
            region.angles[entry as usize].face as usize
        };
        let ends = [before(angle), region.angles[angle as usize].face as usize];
        let [mut one, mut other] = ends;
        while one != other {
            let farther = if self.distances[one] > self.distances[other] { &mut one } else { &mut other };
            *farther = before(self.face_entries[*farther]);
        }
        self.distances[ends[0]] + self.distances[ends[1]] - 2.0 * self.distances[one] + 1.2
    }
}
