//! A lower bound on the moves that are still needed to finish a state.
//!
//! The links outside a piece must string its fragments into one path. Count the start and the goal as the ends of one
//! more fragment, and that is a round trip through all of them, which is bounded as Held and Karp bound a salesman's:
//! by discs round the ends, and then by moats round ever larger groups of fragments. Each disc is crossed once and each
//! moat twice.

use bytemuck::cast_slice;
use fearless_simd::{i32x16, prelude::*};

use super::state::{END, MATE, TERMINAL};
use crate::engine::frontier::sparse::network::Network;
use crate::engine::frontier::sparse::plan::Slot;

/// A point is a slot, or the start or the goal if that is outside. Each has a lane of a vector.
const LANES: usize = 16;
const MOST_VECTORS: usize = 5;
/// Distances are shifted left by so many bits, so that half of one is whole and still has room for the point's number.
const SHIFT: u32 = 8;
const POINT_BITS: i32 = (1 << (SHIFT - 1)) - 1;
/// No distance is taken to be greater, so that sums cannot overflow.
const FURTHEST: u32 = 1 << 15;
/// Between two points that no path may link.
const APART: i32 = 1 << 29;

type Row = [[i32; LANES]; MOST_VECTORS];

pub struct Remainder {
    /// For each point, the fewest moves outside the piece to each other.
    distances: Vec<Row>,
    /// For each point, [`APART`] in its own lane and 0 in the others.
    only: Vec<Row>,
    numbers: Row,
    slots: usize,
}

fn row(entry: impl Fn(usize) -> i32) -> Row {
    std::array::from_fn(|vector| std::array::from_fn(|lane| entry(vector * LANES + lane)))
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
        let from = |source: usize| {
            let distances = points[source].map(|it| network.distances(it, limit.min(FURTHEST) + 1, is_outside));
            row(|point| match (&distances, points.get(point)) {
                (Some(distances), Some(&Some(junction))) if point != source => {
                    (distances[junction as usize] << SHIFT) as i32
                }
                _ => APART,
            })
        };
        Remainder {
            distances: (0..points.len()).map(from).collect(),
            only: (0..points.len()).map(|own| row(|point| if point == own { APART } else { 0 })).collect(),
            numbers: row(|point| point as i32),
            slots: slots.len(),
        }
    }

    /// Any number over `enough` may stand for a greater one.
    #[inline(always)]
    pub fn least_moves<S: Simd>(&self, simd: S, state: &[u64], enough: u32) -> u32 {
        let bytes = cast_slice::<_, u8>(state);
        if bytes[0] != 0 {
            return 0;
        }
        // The ends of each fragment. Those that lead to the terminals come first.
        let (mut fragments, mut far, mut len) = ([[0u8; 2]; LANES * MOST_VECTORS / 2], [0u8; 4], 1);
        let mut found = self.distances.len() - self.slots;
        (far[0], far[1]) = (self.slots as u8, self.slots as u8 + 1);
        for (slot, &byte) in (0..self.slots as u8).zip(bytes) {
            far[found % 4] = slot;
            found += usize::from(byte & (END | MATE) == END | TERMINAL);
            fragments[len] = [slot, byte & MATE];
            len += usize::from((byte & END != 0) & (byte & MATE > slot));
        }
        fragments[0] = [far[0], far[1]];
        let enough = (enough.min(FURTHEST) << SHIFT) as i32;
        let moves = match self.distances.len().div_ceil(LANES) {
            _ if len == 1 => self.distances[usize::from(far[0])].as_flattened()[usize::from(far[1])],
            1 => self.round_trip::<S, 1>(simd, &fragments[..len], enough),
            2 => self.round_trip::<S, 2>(simd, &fragments[..len], enough),
            _ => self.round_trip::<S, MOST_VECTORS>(simd, &fragments[..len], enough),
        };
        (moves as u32).div_ceil(1 << SHIFT)
    }

    /// On `V` vectors to a row. Its loops take no closures, which might be compiled without the vector instructions.
    #[allow(clippy::needless_range_loop)]
    #[inline(always)]
    fn round_trip<S: Simd, const V: usize>(&self, simd: S, fragments: &[[u8; 2]], enough: i32) -> i32 {
        let (zero, apart) = (i32x16::splat(simd, 0), i32x16::splat(simd, APART));
        macro_rules! load {
            ($row:expr, $vector:expr) => {
                i32x16::load_array_ref(simd, &$row[$vector])
            };
        }
        let ends =
            || fragments.iter().flat_map(|&[one, other]| [[one, other], [other, one]]).map(|it| it.map(usize::from));
        // A disc reaches halfway to the nearest end of another fragment. Each point that is no end is closed off.
        let (mut radii, mut closed, mut mates) = ([apart; V], [apart; V], [0u8; LANES * MOST_VECTORS]);
        for [end, mate] in ends() {
            mates[end] = mate as u8;
            for v in 0..V {
                radii[v] = radii[v].min(load!(self.distances[end], v).max(load!(self.only[mate], v)));
                closed[v] -= load!(self.only[end], v);
            }
        }
        for v in 0..V {
            radii[v] = closed[v].simd_eq(zero).select(radii[v] >> 1, zero);
        }
        // The terminals may lie far from all else, so their discs grow until they touch another.
        for [end, mate] in ends().take(2) {
            let mut gaps = apart;
            for v in 0..V {
                gaps =
                    gaps.min((load!(self.distances[end], v) - radii[v]).max(closed[v]).max(load!(self.only[mate], v)));
            }
            let radius = i32x16::splat(simd, gaps.reduce_min());
            for v in 0..V {
                radii[v] = radii[v].max(radius.min(load!(self.only[end], v)));
            }
        }
        let (mut sums, mut radius_of) = (zero, [[0; LANES]; V]);
        for v in 0..V {
            sums += radii[v];
            radii[v].store_array(&mut radius_of[v]);
        }
        // By Prim's method. The moats add up to a spanning tree, and its longest edge once more.
        let mut total = sums.reduce_sum();
        let (mut nearest, mut latest, mut longest) = ([apart; V], fragments[0], 0);
        for _ in 1..fragments.len() {
            if total > enough {
                break;
            }
            let mut gaps = apart;
            for v in 0..V {
                for end in latest.map(usize::from) {
                    nearest[v] = nearest[v].min(load!(self.distances[end], v) - radius_of.as_flattened()[end]);
                    closed[v] += load!(self.only[end], v);
                }
                gaps = gaps.min((nearest[v] - radii[v] + load!(self.numbers, v)).max(closed[v]));
            }
            let (gap, end) = (gaps.reduce_min() & !POINT_BITS, gaps.reduce_min() & POINT_BITS);
            (total, longest, latest) = (total + gap, longest.max(gap), [end as u8, mates[end as usize]]);
        }
        total + longest
    }
}
