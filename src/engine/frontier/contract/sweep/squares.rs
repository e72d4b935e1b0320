//! Gathers and scatters weights of one lane as squares: a vector from each of as many blocks as it has lanes.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{prelude::*, u16x32, u32x16, u64x8};

use crate::engine::frontier::common::vectors::{VECTOR_BYTES, request, transposed};

/// Calls `$squares::<_, VECTOR, LANES, _>` for the vector that `$lane` fills. `false` if the blocks are shorter than it.
macro_rules! by_lane {
    ($lane:ty, $simd:ty, $len:expr, $squares:ident($($argument:expr),*)) => {
        match size_of::<$lane>() {
            2 if $len >= 32 => $squares::<_, u16x32<$simd>, 32, _>($($argument),*),
            4 if $len >= 16 => $squares::<_, u32x16<$simd>, 16, _>($($argument),*),
            8 if $len >= 8 => $squares::<_, u64x8<$simd>, 8, _>($($argument),*),
            _ => false,
        }
    };
}

/// As [`gather`](super::interleave::gather), and it clears the padding. `false` if it has done nothing.
#[inline(always)]
pub fn gather<'a, S: Simd, Lane: Pod>(
    simd: S,
    register: &mut [Lane],
    [len, entry]: [usize; 2],
    count: usize,
    block: &impl Fn(usize) -> &'a [Lane],
) -> bool {
    by_lane!(Lane, S, len, gather_squares(simd, register, [len, entry], count, block))
}

/// As [`scatter`](super::interleave::scatter). `false` if it has done nothing.
#[inline(always)]
pub fn scatter<'a, S: Simd, Lane: Pod>(
    simd: S,
    register: &[Lane],
    [len, entry]: [usize; 2],
    count: usize,
    block: &impl Fn(usize) -> &'a mut [Lane],
) -> bool {
    by_lane!(Lane, S, len, scatter_squares(simd, register, [len, entry], count, block))
}

/// The first state of each square. The last overlaps the one before it.
#[inline(always)]
fn corners(len: usize, side: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(side)).map(move |square| (square * side).min(len - side))
}

#[inline(always)]
fn gather_squares<'a, S: Simd, V: SimdBase<S, Element: Pod + Default>, const SIDE: usize, Lane: Pod>(
    simd: S,
    register: &mut [Lane],
    [len, entry]: [usize; 2],
    count: usize,
    block: &impl Fn(usize) -> &'a [Lane],
) -> bool {
    let register: &mut [V::Element] = cast_slice_mut(register);
    for first in (0..count).step_by(SIDE) {
        let mut blocks: [&[V::Element]; SIDE] = [&[]; SIDE];
        (first..count).zip(&mut blocks).for_each(|(index, lanes)| *lanes = cast_slice(block(index)));
        for state in corners(len, SIDE) {
            let mut square = [V::splat(simd, Default::default()); SIDE];
            for row in 0..SIDE {
                if let Some(lanes) = blocks[row].get(state..state + SIDE) {
                    square[row] = V::from_slice(simd, lanes);
                    // The processor cannot follow so many blocks at once.
                    request(lanes.as_ptr().addr() + 3 * VECTOR_BYTES);
                }
            }
            let (square, entries) = (transposed(square), &mut register[state * entry..][..SIDE * entry]);
            for row in 0..SIDE {
                square[row].store_slice(&mut entries[row * entry + first..][..SIDE]);
            }
        }
    }
    true
}

#[inline(always)]
fn scatter_squares<'a, S: Simd, V: SimdBase<S, Element: Pod + Default>, const SIDE: usize, Lane: Pod>(
    simd: S,
    register: &[Lane],
    [len, entry]: [usize; 2],
    count: usize,
    block: &impl Fn(usize) -> &'a mut [Lane],
) -> bool {
    let register: &[V::Element] = cast_slice(register);
    for first in (0..count).step_by(SIDE) {
        let mut blocks: [&mut [V::Element]; SIDE] = std::array::from_fn(|_| Default::default());
        (first..count).zip(&mut blocks).for_each(|(index, lanes)| *lanes = cast_slice_mut(block(index)));
        for state in corners(len, SIDE) {
            let (mut square, entries) =
                ([V::splat(simd, Default::default()); SIDE], &register[state * entry..][..SIDE * entry]);
            for row in 0..SIDE {
                square[row] = V::from_slice(simd, &entries[row * entry + first..][..SIDE]);
            }
            let square = transposed(square);
            for row in 0..SIDE {
                if let Some(lanes) = blocks[row].get_mut(state..state + SIDE) {
                    square[row].store_slice(lanes);
                }
            }
        }
    }
    true
}
