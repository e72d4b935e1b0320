//! A lower bound on the moves that are still needed to finish a state.
//!
//! The links outside a piece must string its fragments into one path. Count the start and the goal as the ends of one
//! more fragment, and that is a round trip through all of them, which is bounded as Held and Karp bound a salesman's:
//! by discs round the ends, and then by moats round ever larger groups of fragments. Each disc is crossed once and each
//! moat twice.

use bytemuck::cast_slice;

use super::state::{END, MATE, TERMINAL};
use crate::engine::frontier::sparse::network::Network;
use crate::engine::frontier::sparse::plan::{MOST_SLOTS, Slot};

/// The slots, and the start and the goal if they are outside.
const POINTS: usize = MOST_SLOTS + 3;
/// No distance is taken to be greater, so that sums cannot overflow.
const FURTHEST: u32 = 1 << 20;

pub struct Remainder {
    /// Twice the fewest moves outside the piece, between each two points.
    distances: Vec<[i32; POINTS]>,
    slots: usize,
}

impl Remainder {
    pub fn new(
        network: &Network,
        slots: &[Option<Slot>],
        limit: u32,
        is_outside: impl Fn(u32) -> bool + Copy,
    ) -> Remainder {
        let terminals = network.terminals().into_iter().filter(|it| is_outside(it.0)).map(|it| Some(it.1));
        let points: Vec<Option<u32>> = slots.iter().map(|slot| slot.map(|it| it.junction)).chain(terminals).collect();
        let row = |source: &Option<u32>| {
            let mut row = [0; POINTS];
            if let Some(distances) = source.map(|it| network.distances(it, limit.min(FURTHEST) + 1, is_outside)) {
                let distance =
                    |point: &Option<u32>| point.map_or(0, |junction| 2 * distances[junction as usize] as i32);
                row.iter_mut().zip(&points).for_each(|(entry, point)| *entry = distance(point));
            }
            row
        };
        Remainder { distances: points.iter().map(row).collect(), slots: slots.len() }
    }

    /// Any number over `enough` may stand for a greater one.
    pub fn least_moves(&self, state: &[u64], enough: u32) -> u32 {
        let bytes = cast_slice::<_, u8>(state);
        if bytes[0] != 0 {
            return 0;
        }
        // The two ends of each fragment lie side by side, and those that lead to the terminals come first.
        let (mut ends, mut far, mut len) = ([0u8; POINTS + 3], 0, 2);
        for point in self.slots..self.distances.len() {
            (ends[far], far) = (point as u8, far + 1);
        }
        for (slot, &byte) in (0..self.slots as u8).zip(bytes) {
            if byte & (END | MATE) == END | TERMINAL {
                (ends[far], far) = (slot, far + 1);
            }
            (ends[len], ends[len + 1]) = (slot, byte & MATE);
            len += 2 * usize::from(byte & END != 0 && byte & MATE > slot);
        }
        if len == 2 {
            return self.distances[usize::from(ends[0])][usize::from(ends[1])] as u32 / 2;
        }
        let doubled = match len {
            ..=8 => self.round_trip::<8>(&ends[..len], enough),
            9..=16 => self.round_trip::<16>(&ends[..len], enough),
            _ => self.round_trip::<{ POINTS.next_multiple_of(8) }>(&ends[..len], enough),
        };
        (doubled as u32).div_ceil(2)
    }

    /// Twice a bound, from at most `N` ends. Rows of a fixed length are worked on as vectors.
    #[inline(always)]
    fn round_trip<const N: usize>(&self, ends: &[u8], enough: u32) -> i32 {
        const APART: i32 = i32::MAX / 4;
        let (mut rows, mut radii) = ([[APART; N]; N], [0; N]);
        let least = |row: [i32; N]| row.into_iter().fold(APART, i32::min);
        for (index, &end) in ends.iter().enumerate() {
            let distances = &self.distances[usize::from(end)];
            rows[index].iter_mut().zip(ends).for_each(|(entry, &other)| *entry = distances[usize::from(other)]);
            (rows[index][index], rows[index][index ^ 1]) = (APART, APART);
        }
        (0..ends.len()).for_each(|index| radii[index] = least(rows[index]) / 2);
        let gaps = |index: usize, radii: &[i32; N]| std::array::from_fn(|other| rows[index][other] - radii[other]);
        (0..ends.len()).for_each(|index| radii[index] = least(gaps(index, &radii)));
        let mut total: i32 = radii.iter().sum();
        // By Prim's method. The moats add up to a spanning tree and its longest edge once more.
        let (mut nearest, mut is_joined, mut latest, mut longest) = ([APART; N], [0; N], 0, 0);
        for _ in 1..ends.len() / 2 {
            if i64::from(total) > 2 * i64::from(enough) {
                break;
            }
            for index in [latest, latest ^ 1] {
                let gaps: [i32; N] = gaps(index, &radii);
                (0..N).for_each(|other| nearest[other] = nearest[other].min(gaps[other] - radii[index]));
                is_joined[index] = APART;
            }
            let open: [i32; N] = std::array::from_fn(|other| nearest[other].max(is_joined[other]));
            let gap = least(open);
            latest = open.iter().position(|&other| other == gap).unwrap_or(0);
            (total, longest) = (total + gap, longest.max(gap));
        }
        total + longest
    }
}
