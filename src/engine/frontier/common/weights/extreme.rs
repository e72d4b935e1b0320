//! The most or the fewest moves of any way to cross a piece: sums are maxima, and products are sums.

use fearless_simd::Simd;

use super::{LinkWeights, Traceable, Weights, trimmed};
use crate::numbers::random::Random;

/// No moves. A maze has too few cells to take a weight from here to zero, or past the top.
const LEVEL: u32 = 1 << 31;

/// A weight is one lane: [`LEVEL`] and the gain of each move, or zero if there is no way.
pub struct Extreme {
    gain: i32,
}

impl Extreme {
    pub const LONGEST: Extreme = Extreme { gain: 1 };
    pub const SHORTEST: Extreme = Extreme { gain: -1 };
}

impl Weights for Extreme {
    type Lane = u32;

    fn one(&self) -> u32 {
        LEVEL
    }

    fn link(&self, _index: usize, moves: u32) -> Option<LinkWeights<u32>> {
        Some(([vec![LEVEL], vec![LEVEL.strict_add_signed(self.gain * moves as i32)]], 0))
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
