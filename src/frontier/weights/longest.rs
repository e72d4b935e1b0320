//! The most moves of any way to cross a piece: sums are maxima, and products are sums.

use fearless_simd::Simd;

use super::{Traceable, Weights, trimmed};
use crate::random::Random;

/// A weight is one lane: the moves plus one, or zero if there is no way.
pub struct Longest;

impl Weights for Longest {
    type Lane = u32;

    fn one(&self) -> u32 {
        1
    }

    fn corridor(&self, moves: u32) -> Option<(Vec<u32>, u64)> {
        Some((vec![moves + 1], 0))
    }

    fn stride(&self, _bits: u64) -> usize {
        1
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _simd: S, sum: &mut [u32], run: &[u32]) {
        sum.iter_mut().zip(run).for_each(|(sum, &other)| *sum = other.max(*sum));
    }

    #[inline(always)]
    fn add_each<S: Simd>(&self, simd: S, sum: &mut [u32], source: &[u32], pairs: &[[u32; 2]], len: usize) {
        for &[from, to] in pairs {
            self.add(simd, &mut sum[to as usize * len..][..len], &source[from as usize * len..][..len]);
        }
    }

    #[inline(always)]
    fn add_product<S: Simd>(&self, _simd: S, sum: &mut [u32], run: &[u32], factor: &[u32]) {
        if let &[factor] = trimmed(factor) {
            let longer = |other: u32| if other == 0 { 0 } else { other + (factor - 1) };
            sum.iter_mut().zip(run).for_each(|(sum, &other)| *sum = longer(other).max(*sum));
        }
    }

    fn measure<'a>(&self, _values: impl Iterator<Item = &'a [u32]> + Clone, _bits: u64) -> u64 {
        0
    }
}

impl Traceable for Longest {
    fn threshold(&self, total: &[u32], _random: &mut Random, threshold: &mut Vec<u32>) {
        threshold.push(total[0] - 1);
    }

    fn passes(&self, sum: &[u32], threshold: &[u32]) -> bool {
        sum[0] > threshold[0]
    }
}
