//! Whole numbers of any size, as 64-bit limbs with the lowest first.

use dashu_int::UBig;
use fearless_simd::{prelude::*, u64x8};

use super::{Weights, trimmed};

/// From this many limbs in both factors, `dashu`'s subquadratic product repays its allocations.
const LONG_FACTOR: usize = 40;

pub struct Exact;

impl Exact {
    pub fn number(limbs: &[u64]) -> UBig {
        UBig::from_words(limbs)
    }
}

impl Weights for Exact {
    type Lane = u64;

    fn one(&self) -> u64 {
        1
    }

    fn stride(&self, bits: u64) -> usize {
        bits as usize / 64 + 1
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, sum: &mut [u64], run: &[u64]) {
        let (sum, above) = sum.split_at_mut(run.len());
        let ((sum_vectors, sum_rest), (vectors, rest)) = (sum.as_chunks_mut(), run.as_chunks());
        let (zero, all_ones) = (u64x8::splat(simd, 0), u64x8::splat(simd, u64::MAX));
        // Carries are held as minus one, in the lanes that they come out of.
        let mut carries = zero;
        let sum_vectors = &mut sum_vectors[..vectors.len()];
        for index in 0..vectors.len() {
            let (target, vector) = (&mut sum_vectors[index], &vectors[index]);
            let addend = u64x8::load_array_ref(simd, vector);
            let raw = u64x8::load_array_ref(simd, target) + addend;
            let below = std::mem::replace(&mut carries, raw.simd_lt(addend).select(all_ones, zero));
            let mut carried = raw - below.slide::<7>(carries);
            // Only a limb of all ones passes a carry on, which is rare.
            let mut passed = carried.simd_lt(raw);
            while passed.any_true() {
                std::hint::cold_path();
                let more = passed.select(all_ones, zero);
                carries |= more;
                let again = carried - zero.slide::<7>(more);
                (passed, carried) = (again.simd_lt(carried), again);
            }
            carried.store_array(target);
        }
        if rest.is_empty() && above.is_empty() {
            return debug_assert_eq!(carries[7], 0);
        }
        let carry = add_limbs(sum_rest, rest, carries.simd_ne(zero).to_bitmask() >> 7 != 0);
        carry_into(above, carry.into());
    }

    #[inline(always)]
    fn add_product(&self, sum: &mut [u64], run: &[u64], factor: &[u64]) {
        let (run, factor) = (trimmed(run), trimmed(factor));
        let (long, short) = if run.len() >= factor.len() { (run, factor) } else { (factor, run) };
        if short.len() >= LONG_FACTOR {
            return add_long_product(sum, long, short);
        }
        for (shift, &limb) in short.iter().enumerate() {
            let (low, high) = sum[shift..].split_at_mut(long.len());
            let mut carry = 0;
            for (target, &other) in low.iter_mut().zip(long) {
                (*target, carry) = other.carrying_mul_add(limb, *target, carry);
            }
            carry_into(high, carry);
        }
    }

    fn measure<'a>(&self, values: impl Iterator<Item = &'a [u64]> + Clone, mut bits: u64) -> u64 {
        loop {
            // The top two limbs are summed exactly, and all below them counted as one more.
            let low = (bits as usize / 64).saturating_sub(1);
            let limb = |value: &[u64], index: usize| u128::from(value.get(index).copied().unwrap_or(0));
            let top = |value: &[u64]| (limb(value, low + 1) << 64 | limb(value, low)) + u128::from(low > 0);
            let total = values.clone().fold(0u128, |total, value| total.saturating_add(top(value)));
            let measured = 64 * low as u64 + u64::from(128 - total.saturating_sub(1).leading_zeros());
            if low == 0 || total >> 40 != 0 {
                return measured.min(bits);
            }
            bits = measured;
        }
    }
}

#[inline(always)]
fn add_limbs(sum: &mut [u64], run: &[u64], mut carry: bool) -> bool {
    for (target, &limb) in sum.iter_mut().zip(run) {
        (*target, carry) = target.carrying_add(limb, carry);
    }
    carry
}

/// Indexing makes a carry past the last limb a panic, never a wrapped count. The tables' bounds rule it out.
#[inline(always)]
fn carry_into(limbs: &mut [u64], mut carry: u64) {
    let mut index = 0;
    while carry != 0 {
        let (limb, overflowed) = limbs[index].overflowing_add(carry);
        (limbs[index], carry) = (limb, overflowed.into());
        index += 1;
    }
}

#[inline(never)]
fn add_long_product(sum: &mut [u64], long: &[u64], short: &[u64]) {
    let product = Exact::number(long) * Exact::number(short);
    let (low, high) = sum.split_at_mut(product.as_words().len());
    carry_into(high, add_limbs(low, product.as_words(), false).into());
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_carry_ripples_across_vectors() {
        for len in 1..30 {
            for from in 0..len {
                let (mut sum, mut run) = (vec![u64::MAX; len], vec![0; len]);
                sum.push(0);
                run[from] = 1;
                let expected = Exact::number(&sum) + Exact::number(&run);
                dispatch!(Level::new(), simd => Exact.add(simd, &mut sum, &run));
                assert_eq!(Exact::number(&sum), expected);
            }
        }
    }

    #[test]
    fn measure_is_a_tight_upper_bound() {
        let values = [[u64::MAX, u64::MAX, 3, 0, 0, 0], [2, 0, 0, 0, 0, 0]];
        assert_eq!(Exact.measure(values.iter().map(|value| &value[..]), 380), 131);
    }
}
