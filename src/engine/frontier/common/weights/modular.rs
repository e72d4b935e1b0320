//! Counts modulo a prime that fills one lane of 16, 32 or 64 bits.
//!
//! A weight is its count times 2 to the lane's bits, after Montgomery, so that a product needs no division.

use bytemuck::Pod;
use fearless_simd::{prelude::*, u16x32, u32x16, u64x8};

use super::{Bounded, Weights};

pub struct Modular<Lane> {
    prime: Lane,
    /// That of the prime, modulo 2 to the lane's bits.
    inverse: Lane,
    /// The first powers of 2 to the lane's bits, modulo the prime: the worth of each limb of a sum of products.
    powers: [Lane; 4],
}

pub trait Residues: Weights<Lane: Pod> + Sized {
    fn new(prime: u64) -> Self;

    /// The count that a weight stands for, modulo the prime.
    fn residue(&self, weight: &[Self::Lane]) -> u64;
}

macro_rules! modular {
    ($lane:ty, $double:ty, $vector:ident) => {
        impl Modular<$lane> {
            #[inline(always)]
            fn sum(&self, one: $lane, other: $lane) -> $lane {
                let (difference, borrows) = one.overflowing_sub(self.prime - other);
                if borrows { one.wrapping_add(other) } else { difference }
            }

            #[inline(always)]
            fn product(&self, one: $lane, other: $lane) -> $lane {
                let high = |one: $lane, other: $lane| {
                    ((<$double>::from(one) * <$double>::from(other)) >> <$lane>::BITS) as $lane
                };
                let multiple = one.wrapping_mul(other.wrapping_mul(self.inverse));
                let (difference, borrows) = high(one, other).overflowing_sub(high(multiple, self.prime));
                if borrows { difference.wrapping_add(self.prime) } else { difference }
            }
        }

        impl Residues for Modular<$lane> {
            fn new(prime: u64) -> Self {
                let prime = <$lane>::try_from(prime).expect("the prime was chosen for the lane");
                // Each of Newton's steps doubles the bits that are right.
                let step =
                    |inverse: $lane, _| inverse.wrapping_mul((2 as $lane).wrapping_sub(prime.wrapping_mul(inverse)));
                let mut powers = [1; 4];
                for index in 1..powers.len() {
                    powers[index] =
                        ((<$double>::from(powers[index - 1]) << <$lane>::BITS) % <$double>::from(prime)) as $lane;
                }
                Modular { prime, inverse: (0..6).fold(1, step), powers }
            }

            fn residue(&self, weight: &[$lane]) -> u64 {
                self.product(weight[0], 1).into()
            }
        }

        impl Weights for Modular<$lane> {
            type Lane = $lane;
            const ARE_NUMBERS: bool = <$lane>::BITS == 64;

            fn one(&self) -> $lane {
                self.powers[1]
            }

            #[inline(always)]
            fn add<S: Simd>(&self, simd: S, sum: &mut [$lane], run: &[$lane]) {
                let ((sum_vectors, sum_rest), (vectors, rest)) = (sum[..run.len()].as_chunks_mut(), run.as_chunks());
                for (sum, vector) in sum_vectors.iter_mut().zip(vectors) {
                    let (one, other) = ($vector::load_array_ref(simd, sum), $vector::load_array_ref(simd, vector));
                    let lack = $vector::splat(simd, self.prime) - other;
                    one.simd_lt(lack).select(one + other, one - lack).store_array(sum);
                }
                sum_rest.iter_mut().zip(rest).for_each(|(sum, &lane)| *sum = self.sum(*sum, lane));
            }

            #[inline(always)]
            fn add_product<S: Simd>(&self, _simd: S, sum: &mut [$lane], run: &[$lane], factor: &[$lane]) {
                let factor = factor.first().copied().unwrap_or(0);
                sum.iter_mut().zip(run).for_each(|(sum, &lane)| *sum = self.sum(*sum, self.product(lane, factor)));
            }

            fn number_bits(&self, _bits: u64, states: usize) -> u64 {
                u64::from(<$lane>::BITS + states.next_power_of_two().ilog2())
            }

            #[inline(always)]
            fn add_number(&self, sum: &mut [u64], limbs: impl ExactSizeIterator<Item = u64>) {
                let terms = limbs.enumerate().map(|(index, limb)| self.product(limb as $lane, self.powers[index]));
                sum[0] = terms.fold(sum[0] as $lane, |sum, term| self.sum(sum, term)).into();
            }
        }
    };
}

modular!(u16, u32, u16x32);
modular!(u32, u64, u32x16);
modular!(u64, u128, u64x8);

impl Bounded for Modular<u64> {
    #[inline(always)]
    fn add_dot<S: Simd>(&self, _simd: S, sums: &mut [u64], [ones, others]: [&[u64]; 2], _stride: usize) {
        sums[0] = ones.iter().zip(others).fold(sums[0], |sum, (&one, &other)| self.sum(sum, self.product(one, other)));
    }
}
