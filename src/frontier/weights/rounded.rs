//! Counts rounded up to eleven digits, in one lane. A count outgrows the exponent of an `f64` in a modest maze,
//! and the states of one table can differ by as much.

use fearless_simd::Simd;

use super::{Bounded, Weights};

/// The bits of the fraction. The 27 above them allow for the loops of any maze whose plan fits in memory.
const FRACTION: u32 = 37;
const ONE: u64 = 1 << FRACTION;
/// The bits of an `f64`'s fraction that a lane lacks.
const DROPPED: u32 = f64::MANTISSA_DIGITS - 1 - FRACTION;

/// A weight is the binary exponent plus one, above the fraction. So larger weights are larger lanes.
pub struct Rounded;

impl Rounded {
    /// The most bits that a count may have.
    pub const MAX_BITS: usize = (1 << (64 - FRACTION)) - 2;

    /// `whole` is not zero.
    pub fn ratio(part: u64, whole: u64) -> f64 {
        let exponent = (part >> FRACTION) as f64 - (whole >> FRACTION) as f64;
        if part == 0 { 0.0 } else { mantissa(part, 0) / mantissa(whole, 0) * exponent.exp2() }
    }
}

/// From 1 up to 2, and then halved so many times.
#[inline(always)]
fn mantissa(lane: u64, halvings: u64) -> f64 {
    f64::from_bits((1f64.to_bits() - (halvings << 52)) | (lane & (ONE - 1)) << DROPPED)
}

/// `mantissa`, from 1 up to 4, with the exponent of `lane`.
#[inline(always)]
fn rescaled(lane: u64, mantissa: f64) -> u64 {
    (lane & !(ONE - 1)).wrapping_add((mantissa.to_bits() - 1f64.to_bits() + ((1 << DROPPED) - 1)) >> DROPPED)
}

#[inline(always)]
fn sum(one: u64, other: u64) -> u64 {
    let (low, high) = (one.min(other), one.max(other));
    let halvings = ((high >> FRACTION) - (low >> FRACTION)).min(u64::from(FRACTION) + 8);
    let sum = rescaled(high, mantissa(high, 0) + mantissa(low, halvings));
    if low == 0 { high } else { sum }
}

#[inline(always)]
fn product(one: u64, other: u64) -> u64 {
    let exponents = (one & !(ONE - 1)).wrapping_add(other).wrapping_sub(ONE);
    let product = rescaled(exponents, mantissa(one, 0) * mantissa(other, 0));
    if one.min(other) == 0 { 0 } else { product }
}

/// Calls `update` on the lanes of `sums` and their places in two runs. Whole vectors come first, since the
/// compiler's own loop takes several at a time and an entry is often just one.
#[inline(always)]
fn update(sums: &mut [u64], [ones, others]: [&[u64]; 2], update: impl Fn(u64, u64, u64) -> u64) {
    let len = sums.len().min(ones.len()).min(others.len());
    let (vectors, rest) = sums[..len].as_chunks_mut::<8>();
    let ((ones, one_rest), (others, other_rest)) = (ones[..len].as_chunks::<8>(), others[..len].as_chunks::<8>());
    for index in 0..vectors.len() {
        let (mut sums, ones, others) = (vectors[index], ones[index], others[index]);
        for lane in 0..8 {
            sums[lane] = update(sums[lane], ones[lane], others[lane]);
        }
        vectors[index] = sums;
    }
    for lane in 0..rest.len() {
        rest[lane] = update(rest[lane], one_rest[lane], other_rest[lane]);
    }
}

impl Weights for Rounded {
    type Lane = u64;

    fn one(&self) -> u64 {
        ONE
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _simd: S, sums: &mut [u64], run: &[u64]) {
        update(
            sums,
            [run, run],
            #[inline(always)]
            |total, term, _| sum(total, term),
        );
    }

    #[inline(always)]
    fn add_product<S: Simd>(&self, _simd: S, sums: &mut [u64], run: &[u64], factor: &[u64]) {
        let factor = factor.first().copied().unwrap_or(0);
        update(
            sums,
            [run, run],
            #[inline(always)]
            |total, term, _| sum(total, product(term, factor)),
        );
    }
}

impl Bounded for Rounded {
    #[inline(always)]
    fn add_dot<S: Simd>(&self, _simd: S, sums: &mut [u64], [ones, others]: [&[u64]; 2], _stride: usize) {
        for runs in ones.chunks_exact(sums.len()).zip(others.chunks_exact(sums.len())) {
            update(
                sums,
                runs.into(),
                #[inline(always)]
                |total, one, other| sum(total, product(one, other)),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_are_exact_and_large_ones_round_up() {
        let number = |value: u32| (0..value).fold(0, |total, _| sum(total, ONE));
        assert_eq!(Rounded::ratio(product(number(300), number(7)), ONE), 2100.0);
        assert_eq!((product(0, number(9)), sum(0, 0)), (0, 0));
        let power = |base: u64, exponent: u32| (0..exponent).fold(ONE, |total, _| product(total, base));
        let ratio =
            Rounded::ratio(power(number(3), 5000), power(number(2), 7925)) / (5000.0 * 3f64.log2() - 7925.0).exp2();
        assert!(ratio > 1.0 && ratio < 1.0 + 1e-7, "{ratio}");
        assert!(sum(power(number(2), 100), ONE) > power(number(2), 100));
    }
}
