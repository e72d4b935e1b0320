//! The greatest gain of any way to cross a piece: sums are maxima, and products are sums.

use fearless_simd::Simd;

use super::{LinkWeights, Traceable, Weights, trimmed};
use crate::numbers::random::Random;

/// No gain. All gains together are too small to take a weight from here to zero, or past the top.
const LEVEL: u32 = 1 << 31;

/// A weight is one lane: [`LEVEL`] and the gain of each link, or zero if there is no way.
pub struct Extreme {
    /// For each link. Their sum fits an `i32` too.
    pub gains: Vec<i32>,
}

impl Weights for Extreme {
    type Lane = u32;

    fn one(&self) -> u32 {
        LEVEL
    }

    fn link(&self, index: usize, _moves: u32) -> Option<LinkWeights<u32>> {
        Some(([vec![LEVEL], vec![LEVEL.strict_add_signed(self.gains[index])]], 0))
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _simd: S, sum: &mut [u32], run: &[u32]) {
        sum.iter_mut().zip(run).for_each(|(sum, &other)| *sum = other.max(*sum));
    }

    #[inline(always)]
    fn add_product<S: Simd>(&self, _simd: S, sum: &mut [u32], run: &[u32], factor: &[u32]) {
        if let &[factor] = trimmed(factor) {
            let gain = factor.wrapping_sub(LEVEL) as i32;
            let longer = |other: u32| if other == 0 { 0 } else { other.wrapping_add_signed(gain) };
            sum.iter_mut().zip(run).for_each(|(sum, &other)| *sum = longer(other).max(*sum));
        }
    }
}

impl Traceable for Extreme {
    fn threshold(&self, total: &[u32], _random: &mut Random, threshold: &mut Vec<u32>) {
        threshold.push(total[0] - 1);
    }

    fn passes(&self, sum: &[u32], threshold: &[u32]) -> bool {
        sum[0] > threshold[0]
    }
}
