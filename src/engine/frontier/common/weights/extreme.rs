//! The greatest gain of any way to cross a piece: sums are maxima, and products are sums.

use fearless_simd::Simd;

use super::{LinkWeights, Traceable, Weights, trimmed};
use crate::numbers::random::Random;

/// A weight is one lane: its top bit, which stands for no gain, plus the gain of each link. It is zero if there is no
/// way.
pub struct Extreme<Gain> {
    /// For each link. The sum of those of any path fits the type too.
    pub gains: Vec<Gain>,
}

macro_rules! extreme {
    ($gain:ty, $lane:ty) => {
        impl Weights for Extreme<$gain> {
            type Lane = $lane;

            fn one(&self) -> $lane {
                1 << (<$lane>::BITS - 1)
            }

            fn link(&self, index: usize, _moves: u32) -> Option<LinkWeights<$lane>> {
                Some(([vec![self.one()], vec![self.one().strict_add_signed(self.gains[index])]], 0))
            }

            #[inline(always)]
            fn add<S: Simd>(&self, _simd: S, sum: &mut [$lane], run: &[$lane]) {
                sum.iter_mut().zip(run).for_each(|(sum, &other)| *sum = other.max(*sum));
            }

            #[inline(always)]
            fn add_product<S: Simd>(&self, _simd: S, sum: &mut [$lane], run: &[$lane], factor: &[$lane]) {
                if let &[factor] = trimmed(factor) {
                    let gain = factor.wrapping_sub(self.one()) as $gain;
                    let longer = |other: $lane| if other == 0 { 0 } else { other.wrapping_add_signed(gain) };
                    sum.iter_mut().zip(run).for_each(|(sum, &other)| *sum = longer(other).max(*sum));
                }
            }
        }

        impl Traceable for Extreme<$gain> {
            fn threshold(&self, total: &[$lane], _random: &mut Random, threshold: &mut Vec<$lane>) {
                threshold.push(total[0] - 1);
            }

            fn passes(&self, sum: &[$lane], threshold: &[$lane]) -> bool {
                sum[0] > threshold[0]
            }
        }
    };
}

extreme!(i32, u32);
extreme!(i64, u64);
