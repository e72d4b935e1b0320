//! Counts by length: a polynomial, packed as its value at a power of two so large that coefficients never overlap.

use dashu_int::UBig;
use fearless_simd::Simd;

use super::{Bounded, Exact, LinkWeights, Spacing, Traceable, Weights, trimmed};
use crate::numbers::random::Random;

static LIMBS: Exact = Exact::COUNT;

#[derive(Clone, Copy)]
pub struct Polynomial {
    pub limbs_per_move: usize,
    /// The least difference between two degrees of one value. A coefficient has the limbs of so many moves.
    step: usize,
    /// Products are cut off here.
    kept_limbs: usize,
}

impl Polynomial {
    /// For coefficients of at most 2 to the `bits`, which are right up to `degree`.
    pub fn new(bits: usize, step: usize, degree: usize) -> Polynomial {
        let limbs_per_move = (bits + 1).div_ceil(64 * step);
        Polynomial { limbs_per_move, step, kept_limbs: (degree + step) * limbs_per_move }
    }

    /// All that the meaning of a value depends on.
    pub fn packing(&self) -> [usize; 3] {
        [self.step, self.limbs_per_move, self.kept_limbs]
    }

    /// The sum of the powers with these degrees, which ascend.
    pub fn powers(&self, degrees: impl IntoIterator<Item = usize>) -> Vec<u64> {
        degrees.into_iter().fold(Vec::new(), |mut limbs, degree| {
            limbs.resize(degree * self.limbs_per_move, 0);
            limbs.push(1);
            limbs
        })
    }

    /// One coefficient. With a step of 2, `degree` has the parity of the value's degrees.
    pub fn number(&self, value: &[u64], degree: usize) -> UBig {
        Exact::number(self.coefficient(value, degree as u32))
    }

    /// Adds the limbs of a product that lie below `kept_limbs`.
    #[inline(always)]
    fn add_below<S: Simd>(simd: S, sum: &mut [u64], factors: [&[u64]; 2], kept_limbs: usize) {
        let zeros = factors.map(|limbs| limbs.iter().take_while(|&&limb| limb == 0).count());
        let Some(room) = kept_limbs.checked_sub(zeros[0] + zeros[1]) else { return };
        let [one, other] =
            [0, 1].map(|i| &factors[i][zeros[i]..]).map(|limbs| trimmed(&limbs[..limbs.len().min(room)]));
        if one.is_empty() || other.is_empty() {
            return;
        }
        let sum = &mut sum[zeros[0] + zeros[1]..];
        if other == [1] {
            LIMBS.add(simd, sum, one);
        } else if one.len() + other.len() <= room {
            LIMBS.add_product(simd, sum, one, other);
        } else {
            let mut product = vec![0; one.len() + other.len()];
            LIMBS.add_product(simd, &mut product, one, other);
            LIMBS.add(simd, sum, trimmed(&product[..room]));
        }
    }
}

impl Weights for Polynomial {
    type Lane = u64;

    fn one(&self) -> u64 {
        1
    }

    fn link(&self, _index: usize, moves: u32) -> Option<LinkWeights<u64>> {
        let shift = self.limbs_per_move * moves as usize;
        let is_kept = shift < self.kept_limbs;
        Some(([vec![1], self.powers(is_kept.then_some(moves as usize))], if is_kept { 64 * shift as u64 } else { 0 }))
    }

    /// With a step of 2 the cut may halve a coefficient. What is left of it is below its true value, so it needs
    /// only the rest of its limbs for its carries.
    fn stride(&self, bits: u64) -> usize {
        LIMBS.stride(bits).min(self.kept_limbs + (self.step - 1) * self.limbs_per_move)
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, sum: &mut [u64], run: &[u64]) {
        LIMBS.add(simd, sum, run);
    }

    #[inline(always)]
    fn add_each<S: Simd>(&self, simd: S, sum: &mut [u64], source: &[u64], pairs: &[[u32; 2]], len: usize) {
        LIMBS.add_each(simd, sum, source, pairs, len);
    }

    #[inline(always)]
    fn add_product<S: Simd>(&self, simd: S, sum: &mut [u64], value: &[u64], factor: &[u64]) {
        Polynomial::add_below(simd, sum, [value, factor], self.kept_limbs);
    }

    #[inline(always)]
    fn add_products<S: Simd>(&self, simd: S, sum: &mut [u64], run: &[u64], spacing: Spacing, factor: &[u64]) {
        if spacing.stride < self.longest_stride() {
            return Polynomial::add_below(simd, sum, [run, factor], usize::MAX);
        }
        let sums = sum.chunks_exact_mut(spacing.entry).flat_map(|entry| entry.chunks_exact_mut(spacing.stride));
        for (sum, value) in sums.zip(spacing.values(run)) {
            self.add_product(simd, sum, value, factor);
        }
    }

    fn measure<'a>(&self, values: impl Iterator<Item = &'a [u64]> + Clone, bits: u64) -> u64 {
        LIMBS.measure(values, bits.min(64 * (self.longest_stride() as u64 + 1)))
    }
}

/// Only with a step of 1, as a value does not tell the parity of its degrees.
impl Traceable for Polynomial {
    fn threshold(&self, total: &[u64], random: &mut Random, threshold: &mut Vec<u64>) {
        LIMBS.threshold(total, random, threshold);
    }

    fn passes(&self, sum: &[u64], threshold: &[u64]) -> bool {
        LIMBS.passes(sum, threshold)
    }

    fn coefficient<'v>(&self, value: &'v [u64], degree: u32) -> &'v [u64] {
        let from = value.get(degree as usize * self.limbs_per_move..).unwrap_or_default();
        &from[..from.len().min(self.step * self.limbs_per_move)]
    }

    fn splits<'v>(&self, factors: [&'v [u64]; 2], degree: u32) -> impl Iterator<Item = (u32, [&'v [u64]; 2])> {
        let [highest, other_highest] = factors.map(|value| (value.len() / self.limbs_per_move) as u32);
        (degree.saturating_sub(other_highest)..=degree.min(highest))
            .map(move |part| (part, [self.coefficient(factors[0], part), self.coefficient(factors[1], degree - part)]))
            .filter(|(_, coefficients)| coefficients.iter().all(|limbs| !trimmed(limbs).is_empty()))
    }
}

impl Bounded for Polynomial {
    #[inline(always)]
    fn add_dot<S: Simd>(&self, simd: S, sums: &mut [u64], [ones, others]: [&[u64]; 2], stride: usize) {
        let spacing = Spacing { stride, entry: sums.len() };
        for (one, other) in spacing.values(ones).zip(spacing.values(others)) {
            self.add_product(simd, &mut sums[..stride], one, other);
        }
    }
}
