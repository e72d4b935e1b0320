//! Counts that are rounded up, in one lane each.

use fearless_simd::{f64x8, prelude::*, u64x8};

use super::{Bounded, Weights};
use crate::numbers::rough::{Bits, Rough};

pub struct Rounded;

impl<S: Simd> Bits for u64x8<S> {
    #[inline(always)]
    fn constant(self, value: u64) -> Self {
        u64x8::splat(self.simd, value)
    }

    #[inline(always)]
    fn sorted(self, other: Self) -> [Self; 2] {
        [self.min(other), self.max(other)]
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        self.simd_eq(0).select(then, otherwise)
    }

    #[inline(always)]
    fn float_sum(self, other: Self) -> Self {
        (self.bitcast::<f64x8<S>>() + other.bitcast::<f64x8<S>>()).bitcast()
    }

    #[inline(always)]
    fn float_product(self, other: Self) -> Self {
        (self.bitcast::<f64x8<S>>() * other.bitcast::<f64x8<S>>()).bitcast()
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &[u64; 8]) -> Rough<u64x8<S>> {
    Rough(u64x8::load_array_ref(simd, lanes))
}

impl Weights for Rounded {
    type Lane = u64;
    const ARE_ROUNDED: bool = true;

    fn one(&self) -> u64 {
        Rough::ONE.0
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, sum: &mut [u64], run: &[u64]) {
        let ((sum_vectors, sum_rest), (vectors, rest)) = (sum[..run.len()].as_chunks_mut(), run.as_chunks());
        for (sum, vector) in sum_vectors.iter_mut().zip(vectors) {
            (load(simd, sum) + load(simd, vector)).0.store_array(sum);
        }
        sum_rest.iter_mut().zip(rest).for_each(|(sum, &lane)| *sum = (Rough(*sum) + Rough(lane)).0);
    }

    #[inline(always)]
    fn add_product<S: Simd>(&self, simd: S, sum: &mut [u64], run: &[u64], factor: &[u64]) {
        let factor = factor.first().copied().unwrap_or(0);
        let ((sum_vectors, sum_rest), (vectors, rest)) = (sum[..run.len()].as_chunks_mut(), run.as_chunks());
        for (sum, vector) in sum_vectors.iter_mut().zip(vectors) {
            (load(simd, sum) + load(simd, vector) * load(simd, &[factor; 8])).0.store_array(sum);
        }
        sum_rest.iter_mut().zip(rest).for_each(|(sum, &lane)| *sum = (Rough(*sum) + Rough(lane) * Rough(factor)).0);
    }

    #[inline(always)]
    fn add_pairwise<S: Simd>(&self, simd: S, sums: &mut [u64], ones: &[u64], others: &[u64]) {
        self.add_dot(simd, sums, [ones, others], 1);
    }
}

impl Bounded for Rounded {
    #[inline(always)]
    fn add_dot<S: Simd>(&self, simd: S, sums: &mut [u64], [ones, others]: [&[u64]; 2], _stride: usize) {
        let (sums, ones, others) = (sums.as_chunks_mut().0, ones.as_chunks().0, others.as_chunks().0);
        for (ones, others) in ones.chunks_exact(sums.len()).zip(others.chunks_exact(sums.len())) {
            for (sum, (one, other)) in sums.iter_mut().zip(ones.iter().zip(others)) {
                (load(simd, sum) + load(simd, one) * load(simd, other)).0.store_array(sum);
            }
        }
    }
}
