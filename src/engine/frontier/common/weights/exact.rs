//! Whole numbers of any size, as 64-bit limbs with the lowest first.

use std::borrow::Borrow;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use fearless_simd::{prelude::*, u64x8};

use super::{LinkWeights, Traceable, Weights, add_one_by_one, trimmed};
use crate::numbers::random::Random;

/// From so many limbs in the shorter factor, and limb products, `dashu`'s faster loops repay its allocations.
const LONG_FACTOR: usize = 6;
const LONG_PRODUCT: usize = 300;

pub struct Exact {
    /// Factors for the first links, used or not, which give a tiny maze long numbers and long carries.
    factors: Vec<UBig>,
}

impl Exact {
    pub const COUNT: Exact = Exact { factors: Vec::new() };

    /// With one short factor drawn from `test_seed` on so many links, unless it is 0 or they are many.
    pub fn evenly_inflated(test_seed: u64, links: usize) -> Exact {
        let factor = Exact::inflated(test_seed, 12).factors.into_iter().filter(|it| it.bit_len() <= 128).max();
        Exact { factors: factor.filter(|_| links <= 100).map_or(Vec::new(), |factor| vec![factor; links]) }
    }

    /// With factors drawn from `test_seed`, unless it is 0.
    pub fn inflated(test_seed: u64, links: usize) -> Exact {
        let mut random = Random::new(test_seed);
        let factor = |_| {
            let limbs = [1, 1, 2, 7, 70][random.below(5)];
            match random.below(12) {
                0 => (UBig::ONE << (64 * limbs)) - 1u8,
                1 => UBig::from_words(&(0..limbs).map(|_| random.word() | 1).collect::<Vec<_>>()),
                // Three of these sum to just over a power of two, so a carry ripples through every limb.
                2 => (UBig::ONE << (64 * limbs)) / 3u8 + 1u8,
                _ => UBig::ONE,
            }
        };
        Exact { factors: (0..if test_seed == 0 { 0 } else { links.min(64) }).map(factor).collect() }
    }

    /// The number of paths that have this weight together, if so many links go into the last table.
    pub fn deflated(&self, weight: UBig, links: usize) -> UBig {
        let (paths, remainder) = weight.div_rem(self.factors.iter().take(links).product::<UBig>());
        assert!(remainder.is_zero(), "every path carries every factor");
        paths
    }

    pub fn number(limbs: &[u64]) -> UBig {
        UBig::from_words(limbs)
    }
}

impl Weights for Exact {
    type Lane = u64;
    const ARE_NUMBERS: bool = true;

    fn one(&self) -> u64 {
        1
    }

    fn link(&self, index: usize, _moves: u32) -> Option<LinkWeights<u64>> {
        self.factors.get(index).map(|factor| ([(); 2].map(|()| factor.as_words().to_vec()), factor.bit_len() as u64))
    }

    fn stride(&self, bits: u64) -> usize {
        bits as usize / 64 + 1
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, sum: &mut [u64], run: &[u64]) {
        let (sum, above) = sum.split_at_mut(run.len());
        let ((sum_vectors, sum_rest), (vectors, rest)) = (sum.as_chunks_mut(), run.as_chunks());
        let mut carry = false;
        if !vectors.is_empty() {
            let mut losses = u64x8::splat(simd, 0);
            carry = top_bits(add_hastily(simd, sum_vectors, vectors, &mut losses)) >> 7 != 0;
            if top_bits(losses) != 0 {
                undo(sum_vectors, vectors);
                carry = add_limbs(sum_vectors.as_flattened_mut(), vectors.as_flattened(), false);
            }
        }
        carry_into(above, add_limbs(sum_rest, rest, carry).into());
    }

    #[inline(always)]
    fn add_each<S: Simd>(&self, simd: S, sum: &mut [u64], source: &[u64], pairs: &[[u32; 2]], len: usize) {
        let (sum, source) = (sum.as_chunks_mut().0, source.as_chunks().0);
        let entry = |index: u32| index as usize * (len / 8)..(index as usize + 1) * (len / 8);
        let mut losses = u64x8::splat(simd, 0);
        let last_lane = u64x8::load_array(simd, [0, 0, 0, 0, 0, 0, 0, u64::MAX]);
        for &[from, to] in pairs {
            let carries = add_hastily(simd, &mut sum[entry(to)], &source[entry(from)], &mut losses);
            losses |= carries & last_lane;
        }
        if top_bits(losses) != 0 {
            pairs.iter().rev().for_each(|&[from, to]| undo(&mut sum[entry(to)], &source[entry(from)]));
            for &[from, to] in pairs {
                let carry = add_limbs(sum[entry(to)].as_flattened_mut(), source[entry(from)].as_flattened(), false);
                carry_into(&mut [], carry.into());
            }
        }
    }

    #[inline(always)]
    fn add_values<S: Simd>(&self, simd: S, sum: &mut [u64], source: &[u64], pairs: &[[u32; 2]], stride: usize) {
        match stride {
            1 => add_short::<1>(sum, source, pairs),
            2 => add_short::<2>(sum, source, pairs),
            3 => add_short::<3>(sum, source, pairs),
            4 => add_short::<4>(sum, source, pairs),
            _ => add_one_by_one(self, simd, sum, source, pairs, stride),
        }
    }

    #[inline(always)]
    fn add_product<S: Simd>(&self, _simd: S, sum: &mut [u64], run: &[u64], factor: &[u64]) {
        let (run, factor) = (trimmed(run), trimmed(factor));
        let (long, short) = if run.len() >= factor.len() { (run, factor) } else { (factor, run) };
        if short.len() >= LONG_FACTOR && short.len() * long.len() >= LONG_PRODUCT {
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

    #[inline(always)]
    fn add_number(&self, sum: &mut [u64], limbs: impl ExactSizeIterator<Item = u64>) {
        let (low, high) = sum.split_at_mut(limbs.len());
        carry_into(high, add_limbs(low, limbs, false).into());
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

impl Traceable for Exact {
    /// Uniform below `total`: drawn with as many bits, and drawn again while it is too large.
    fn threshold(&self, total: &[u64], random: &mut Random, threshold: &mut Vec<u64>) {
        let value = trimmed(total);
        threshold.resize(total.len(), 0);
        loop {
            threshold[..value.len()].fill_with(|| random.word());
            threshold[value.len() - 1] >>= value[value.len() - 1].leading_zeros();
            if self.passes(total, threshold) {
                return;
            }
        }
    }

    fn passes(&self, sum: &[u64], threshold: &[u64]) -> bool {
        sum.iter().rev().gt(threshold.iter().rev())
    }
}

/// Adds with each carry moving one limb only, which needs no branch and no comparison. It is wrong where a
/// carry meets a limb of all ones; that is rare, and sets a top bit of `losses`. The last limb's carry
/// is the top bit of the result's last lane.
#[inline(always)]
fn add_hastily<S: Simd>(simd: S, sum: &mut [[u64; 8]], run: &[[u64; 8]], losses: &mut u64x8<S>) -> u64x8<S> {
    let (sum, mut carries) = (&mut sum[..run.len()], u64x8::splat(simd, 0));
    for index in 0..run.len() {
        let (one, other) = (u64x8::load_array_ref(simd, &sum[index]), u64x8::load_array_ref(simd, &run[index]));
        let raw = one + other;
        let below = std::mem::replace(&mut carries, one & other | (one | other) & !raw);
        let carried = raw + (below.slide::<7>(carries) >> 63);
        *losses |= raw & !carried;
        carried.store_array(&mut sum[index]);
    }
    carries
}

/// As [`Weights::add_values`], with loops short enough to unroll.
fn add_short<const LIMBS: usize>(sum: &mut [u64], source: &[u64], pairs: &[[u32; 2]]) {
    let (sum, source, mut has_carried) = (sum.as_chunks_mut::<LIMBS>().0, source.as_chunks::<LIMBS>().0, false);
    for &[from, to] in pairs {
        has_carried |= add_limbs(&mut sum[to as usize], source[from as usize], false);
    }
    carry_into(&mut [], has_carried.into());
}

#[inline(always)]
fn top_bits<S: Simd>(lanes: u64x8<S>) -> u64 {
    lanes.simd_ge(1 << 63).to_bitmask()
}

/// Reverses [`add_hastily`], whether or not it lost a carry.
#[cold]
fn undo(sum: &mut [[u64; 8]], run: &[[u64; 8]]) {
    let mut carry = false;
    for (target, &limb) in sum.as_flattened_mut().iter_mut().zip(run.as_flattened()) {
        (*target, carry) = target.wrapping_sub(carry.into()).overflowing_sub(limb);
    }
}

#[inline(always)]
fn add_limbs(sum: &mut [u64], run: impl IntoIterator<Item: Borrow<u64>>, mut carry: bool) -> bool {
    for (target, limb) in sum.iter_mut().zip(run) {
        (*target, carry) = target.carrying_add(*limb.borrow(), carry);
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
                dispatch!(Level::new(), simd => Exact::COUNT.add(simd, &mut sum, &run));
                assert_eq!(Exact::number(&sum), expected);
            }
        }
    }

    #[test]
    fn entries_added_to_one_another_keep_their_carries() {
        let entry = |low: &[u64]| [low, &[0; 16][low.len()..]].concat();
        let source = [entry(&[u64::MAX; 9]), entry(&[1]), entry(&[u64::MAX, 5])].concat();
        let mut sum = vec![0; 32];
        dispatch!(Level::new(), simd => Exact::COUNT.add_each(simd, &mut sum, &source, &[[0, 1], [2, 0], [1, 1], [2, 1]], 16));
        assert_eq!(sum, [entry(&[u64::MAX, 5]), entry(&[u64::MAX, 5, 0, 0, 0, 0, 0, 0, 0, 1])].concat());
    }

    #[test]
    fn products_of_every_length_are_exact() {
        for (long, short) in [(1, 1), (9, 3), (4, 4), (30, 7), (130, 127), (140, 128)] {
            let (one, other, mut sum) = (vec![u64::MAX; long], vec![u64::MAX; short], vec![u64::MAX; long + short]);
            sum.push(0);
            let expected = Exact::number(&sum) + Exact::number(&one) * Exact::number(&other);
            dispatch!(Level::new(), simd => Exact::COUNT.add_product(simd, &mut sum, &one, &other));
            assert_eq!(Exact::number(&sum), expected);
        }
    }

    #[test]
    fn measure_is_a_tight_upper_bound() {
        let values = [[u64::MAX, u64::MAX, 3, 0, 0, 0], [2, 0, 0, 0, 0, 0]];
        assert_eq!(Exact::COUNT.measure(values.iter().map(|value| &value[..]), 380), 131);
    }
}
