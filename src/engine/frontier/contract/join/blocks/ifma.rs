//! The form for whole numbers, and residues of 64 bits, on processors that multiply 52 bits in each lane of a
//! vector (AVX-512 IFMA).
//!
//! An entry is a vector for each 52-bit digit, lowest first, with a lane for each member. Every sum is carried
//! through at once, so no digit ever overflows.

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::{kernel, prelude::*, u64x8, x86::Avx512};

use super::form::{A, B, C, Form, Source};
use crate::engine::frontier::common::vectors::{VECTOR_BYTES, copy_entries, transposed};
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::contract::table::Table;
use crate::engine::frontier::pattern::PatternMap;
use crate::engine::frontier::plan::cost::least_part;

pub const MEMBERS: usize = 8;
/// In the shorter factor. Beyond it, the faster algorithms of `dashu` win.
pub const MOST_LIMBS: usize = 3000;
/// Entries ahead. A block is read in an order that the processor cannot foresee.
const PREFETCHED: usize = 6;
const DIGIT_BITS: i64 = 52;
const MASK: i64 = (1 << DIGIT_BITS) - 1;

type Vector = __m512i;

pub struct Ifma<'a, W> {
    simd: Avx512,
    weights: &'a W,
    /// The limbs that it takes of each weight of `a` and of `b`.
    limbs: [Range<usize>; 2],
    digits: [usize; 3],
}

/// The forms that together make a job with so many `entries`, for two tables.
/// Each takes some limbs of `a`, so that the job stays in cache.
pub fn parts<'a, W: Weights>(
    simd: Avx512,
    weights: &'a W,
    tables: [&Table<W>; 2],
    entries: [usize; 3],
    cache_bytes: usize,
) -> impl Iterator<Item = Ifma<'a, W>> + use<'a, W> {
    let [a_limbs, b_limbs] = tables.map(|table| table.tight_stride(weights));
    let (bits, a_states) = (tables.map(|table| weights.number_bits(table.bits, table.states)), tables[A].states);
    let fitting = 2 * cache_bytes / VECTOR_BYTES / (entries[A] + entries[C]).max(1);
    let step = a_limbs.div_ceil(a_limbs.div_ceil(fitting.max(least_part(b_limbs))));
    (0..a_limbs).step_by(step).map(move |start| {
        let end = a_limbs.min(start + step);
        let part_bits = (bits[A] - 64 * start as u64).min(64 * step as u64 + u64::from(a_states.max(1).ilog2()) + 1);
        let [a, b] = [part_bits, bits[B]].map(|bits| (bits / DIGIT_BITS as u64) as usize + 1);
        Ifma { simd, weights, limbs: [start..end, 0..b_limbs], digits: [a, b, a + b] }
    })
}

/// The weights [are numbers](Weights::ARE_NUMBERS).
impl<Lane: Pod, W: Weights<Lane = Lane>> Form<Lane> for Ifma<'_, W> {
    fn entries(&self) -> [usize; 3] {
        self.digits.map(|digits| digits * MEMBERS)
    }

    fn gather(&self, table: usize, block: &mut [Lane], sources: &[Source<Lane>]) -> bool {
        gather(self.simd, cast_slice_mut(block), self.digits[table], sources, self.limbs[table].clone())
    }

    fn connect(&self, target: &mut [Lane], source: &[Lane], moves: &PatternMap) {
        connect(self.simd, cast_slice_mut(target), cast_slice(source), moves, self.digits[A]);
    }

    fn multiply(&self, sums: &mut [Lane], block: &[Lane], map: &[u32], factor: &[Lane]) {
        debug_assert_eq!(factor.len(), self.digits[B] * MEMBERS);
        multiply(self.simd, cast_slice_mut(sums), cast_slice(block), map, cast_slice(factor), self.digits);
    }

    fn scatter(&self, sums: &mut [Lane], blocks: &mut [&mut [Lane]], stride: usize) {
        let skipped = self.limbs[A].start;
        for (index, entry) in cast_slice_mut::<_, Vector>(sums).chunks_exact_mut(self.digits[C]).enumerate() {
            let limbs: &[[u64; MEMBERS]] = cast_slice(into_limbs(self.simd, entry));
            for member in 0..MEMBERS {
                // The blocks are a power of two.
                let block: &mut [u64] = cast_slice_mut(blocks[member & (blocks.len() - 1)]);
                let sum = &mut block[index * stride..][skipped..stride];
                self.weights.add_number(sum, limbs.iter().map(|limbs| limbs[member]));
            }
        }
    }
}

kernel!(
    #[inline(always)]
    fn is_zero(simd: Avx512, vector: Vector) -> bool {
        _mm512_test_epi64_mask(vector, vector) == 0
    }
);

kernel!(
    /// Up to eight limbs, and then zeros.
    #[inline(always)]
    fn load(simd: Avx512, limbs: &[u64]) -> Vector {
        let present = ((1u32 << limbs.len().min(MEMBERS)) - 1) as u8;
        // SAFETY: the mask keeps it from reading past the slice.
        #[allow(unsafe_code)]
        unsafe {
            _mm512_maskz_loadu_epi64(present, limbs.as_ptr().cast())
        }
    }
);

kernel!(
    /// Fills an entry from so many limbs, which `limb` gives in order. Gives the bits of all its digits together.
    #[inline(always)]
    fn fill(simd: Avx512, entry: &mut [Vector], limbs: usize, limb: &mut impl FnMut(usize) -> Vector) -> Vector {
        // The bits that have been read and not yet written, and how many they are.
        let (mut rest, mut held, mut next) = (_mm512_setzero_si512(), 0, 0);
        let mut any = rest;
        for digit in entry {
            let low;
            if held >= DIGIT_BITS || next == limbs {
                (low, rest, held) = (rest, _mm512_srli_epi64::<52>(rest), held - DIGIT_BITS);
            } else {
                let limb = limb(next);
                low = _mm512_or_si512(rest, _mm512_sllv_epi64(limb, _mm512_set1_epi64(held)));
                rest = _mm512_srlv_epi64(limb, _mm512_set1_epi64(DIGIT_BITS - held));
                (held, next) = (held + 64 - DIGIT_BITS, next + 1);
            }
            *digit = _mm512_and_si512(low, _mm512_set1_epi64(MASK));
            any = _mm512_or_si512(any, low);
        }
        any
    }
);

kernel!(
    fn gather(
        simd: Avx512,
        block: &mut [Vector],
        digits: usize,
        sources: &[Source<impl Pod>],
        limbs: Range<usize>,
    ) -> bool {
        let (entries, mut any) = (block.chunks_exact_mut(digits).enumerate(), _mm512_setzero_si512());
        if let [source @ Source { members: (0, MEMBERS), .. }] = sources {
            for (index, entry) in entries {
                let weight: &[i64] = cast_slice(source.weight(index, limbs.clone()));
                any = _mm512_or_si512(any, fill(simd, entry, weight.len(), &mut |at| _mm512_set1_epi64(weight[at])));
            }
            return !is_zero(simd, any);
        }
        let mut of_member = [None; MEMBERS];
        sources.iter().for_each(|source| of_member[source.members.0..source.members.1].fill(Some(source)));
        let mut square = [u64x8::splat(simd, 0); MEMBERS];
        for (index, entry) in entries {
            let mut limb = |at: usize| {
                if at.is_multiple_of(MEMBERS) {
                    let mut rows = [u64x8::splat(simd, 0); MEMBERS];
                    for member in 0..MEMBERS {
                        if let Some(source) = of_member[member] {
                            let weight = source.weight(index, limbs.start + at..limbs.end);
                            source.prefetch(index + PREFETCHED, limbs.start + at);
                            rows[member] = load(simd, cast_slice(weight)).simd_into(simd);
                        }
                    }
                    square = transposed(rows);
                }
                square[at % MEMBERS].into()
            };
            any = _mm512_or_si512(any, fill(simd, entry, limbs.len(), &mut limb));
        }
        !is_zero(simd, any)
    }
);

kernel!(
    /// Regroups an entry in place, and leaves out the top limbs that are zero for all members.
    fn into_limbs(simd: Avx512, entry: &mut [Vector]) -> &[Vector] {
        let (mut limb, mut held, mut len) = (_mm512_setzero_si512(), 0, 0);
        for index in 0..entry.len() {
            let digit = entry[index];
            limb = _mm512_or_si512(limb, _mm512_sllv_epi64(digit, _mm512_set1_epi64(held)));
            held += DIGIT_BITS;
            if held >= 64 {
                (entry[len], len, held) = (limb, len + 1, held - 64);
                limb = _mm512_srlv_epi64(digit, _mm512_set1_epi64(DIGIT_BITS - held));
            }
        }
        entry[len] = limb;
        trimmed(simd, &entry[..=len])
    }
);

kernel!(
    #[inline(always)]
    fn trimmed(simd: Avx512, entry: &[Vector]) -> &[Vector] {
        &entry[..entry.iter().rposition(|&top| !is_zero(simd, top)).map_or(0, |top| top + 1)]
    }
);

kernel!(
    /// Adds to `digit`, and gives the carry out of it.
    #[inline(always)]
    fn settle(simd: Avx512, digit: &mut Vector, added: Vector, carry: Vector) -> Vector {
        let sum = _mm512_add_epi64(_mm512_add_epi64(*digit, added), carry);
        *digit = _mm512_and_si512(sum, _mm512_set1_epi64(MASK));
        _mm512_srli_epi64::<52>(sum)
    }
);

kernel!(
    fn connect(simd: Avx512, target: &mut [Vector], source: &[Vector], moves: &PatternMap, digits: usize) {
        let (copied, added) = moves.pairs.split_at(moves.firsts);
        copy_entries(target, source, copied, digits);
        let mut lost = _mm512_setzero_si512();
        for &[from, to] in added {
            let mut carry = _mm512_setzero_si512();
            let sums = target[to as usize * digits..][..digits].iter_mut();
            for (digit, &added) in sums.zip(&source[from as usize * digits..][..digits]) {
                carry = settle(simd, digit, added, carry);
            }
            lost = _mm512_or_si512(lost, carry);
        }
        assert!(is_zero(simd, lost), "the table's bound holds for sums of its weights");
    }
);

kernel!(
    fn multiply(
        simd: Avx512,
        sums: &mut [Vector],
        block: &[Vector],
        map: &[u32],
        factor: &[Vector],
        digits: [usize; 3],
    ) {
        let factor = trimmed(simd, factor);
        if factor.is_empty() {
            return;
        }
        for (value, &to) in block.chunks_exact(digits[A]).zip(map) {
            let mut sum = &mut sums[to as usize * digits[C]..][..digits[C]];
            let (value, mut factor) = if value.len() >= factor.len() { (value, factor) } else { (factor, value) };
            while let Some((rows, rest)) = factor.split_first_chunk::<6>() {
                add_rows(simd, sum, value, rows);
                (sum, factor) = (&mut sum[rows.len()..], rest);
            }
            match *factor {
                [] => {}
                [a] => add_rows(simd, sum, value, &[a]),
                [a, b] => add_rows(simd, sum, value, &[a, b]),
                [a, b, c] => add_rows(simd, sum, value, &[a, b, c]),
                [a, b, c, d] => add_rows(simd, sum, value, &[a, b, c, d]),
                [a, b, c, d, e, ..] => add_rows(simd, sum, value, &[a, b, c, d, e]),
            }
        }
    }
);

kernel!(
    /// Adds `value` times a few digits to `sum`. The columns that are not yet complete stay in registers.
    #[inline(always)]
    fn add_rows<const ROWS: usize>(simd: Avx512, sum: &mut [Vector], value: &[Vector], factor: &[Vector; ROWS]) {
        let zero = _mm512_setzero_si512();
        let (mut columns, mut carry) = ([zero; ROWS], zero);
        let (low, high) = sum.split_at_mut(value.len());
        for (digit, &value) in low.iter_mut().zip(value) {
            carry = settle(simd, digit, _mm512_madd52lo_epu64(columns[0], value, factor[0]), carry);
            for row in 1..ROWS {
                let column = _mm512_madd52lo_epu64(columns[row], value, factor[row]);
                columns[row - 1] = _mm512_madd52hi_epu64(column, value, factor[row - 1]);
            }
            columns[ROWS - 1] = _mm512_madd52hi_epu64(zero, value, factor[ROWS - 1]);
        }
        for (digit, column) in high[..ROWS].iter_mut().zip(columns) {
            carry = settle(simd, digit, column, carry);
        }
        // Indexing makes a carry past the last digit a panic. The tables' bounds rule it out.
        let mut index = ROWS;
        while !is_zero(simd, carry) {
            (carry, index) = (settle(simd, &mut high[index], zero, carry), index + 1);
        }
    }
);
