//! What a table holds for each state, and its arithmetic.

mod exact;
mod extreme;
mod modular;
mod polynomial;
mod rounded;

use bytemuck::Pod;
use fearless_simd::Simd;

use crate::numbers::random::Random;
pub use exact::Exact;
pub use extreme::Extreme;
pub use modular::{Modular, Residues};
pub use polynomial::Polynomial;
pub use rounded::Rounded;

/// The weights of a link when it is unused and when it is used, and a bound on each in bits.
pub type LinkWeights<Lane> = ([Vec<Lane>; 2], u64);

/// How values lie in a run: so many lanes to a value, and to an entry of values and padding.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub stride: usize,
    pub entry: usize,
}

impl Spacing {
    /// Each value of `run`.
    #[inline(always)]
    fn values<Lane>(self, run: &[Lane]) -> impl Iterator<Item = &[Lane]> {
        run.chunks_exact(self.entry).flat_map(move |entry| entry.chunks_exact(self.stride))
    }
}

/// A semiring whose values are runs of lanes. Lanes of zero bits are its zero, and pad a value.
///
/// Tables are sized so that no value outgrows its lanes. So values laid end to end can be
/// added as one long run, and the kernels never need to know where one stops.
pub trait Weights: Sync {
    type Lane: Pod + Default + PartialEq + Send + Sync;
    /// Whether values are limbs that can be added and multiplied as whole numbers, for [`Weights::add_number`].
    const ARE_NUMBERS: bool = false;
    /// Whether a sum depends on the order of its terms.
    const ARE_ROUNDED: bool = false;

    /// The lane that, padded, is the semiring's one.
    fn one(&self) -> Self::Lane;

    /// For the link with this index and so many moves. `None` if both weights are one.
    fn link(&self, _index: usize, _moves: u32) -> Option<LinkWeights<Self::Lane>> {
        None
    }

    /// The lanes that a value needs, if the values of its table add up to at most 2 to the `bits`.
    fn stride(&self, _bits: u64) -> usize {
        1
    }

    /// Adds a run of values to another that is at least as long.
    fn add<S: Simd>(&self, simd: S, sum: &mut [Self::Lane], run: &[Self::Lane]);

    /// For each pair of numbers, adds that entry of `source` to that entry of `sum`. An entry is `len` lanes of
    /// values, and whole vectors.
    #[inline(always)]
    fn add_each<S: Simd>(
        &self,
        simd: S,
        sum: &mut [Self::Lane],
        source: &[Self::Lane],
        pairs: &[[u32; 2]],
        len: usize,
    ) {
        add_one_by_one(self, simd, sum, source, pairs, len);
    }

    /// The same for single values of `stride` lanes.
    #[inline(always)]
    fn add_values<S: Simd>(
        &self,
        simd: S,
        sum: &mut [Self::Lane],
        source: &[Self::Lane],
        pairs: &[[u32; 2]],
        stride: usize,
    ) {
        add_one_by_one(self, simd, sum, source, pairs, stride);
    }

    /// Adds the product of two values.
    fn add_product<S: Simd>(&self, simd: S, sum: &mut [Self::Lane], value: &[Self::Lane], factor: &[Self::Lane]);

    /// Adds a run of values, each times the one value `factor`. Most weights can take the run for one value.
    #[inline(always)]
    fn add_products<S: Simd>(
        &self,
        simd: S,
        sum: &mut [Self::Lane],
        run: &[Self::Lane],
        _spacing: Spacing,
        factor: &[Self::Lane],
    ) {
        self.add_product(simd, sum, run, factor);
    }

    /// Adds to each value of `sums` the product of the two at its place. Each run is a vector of one-lane values.
    #[inline(always)]
    fn add_pairwise<S: Simd>(&self, simd: S, sums: &mut [Self::Lane], ones: &[Self::Lane], others: &[Self::Lane]) {
        for ((sum, &one), &other) in sums.iter_mut().zip(ones).zip(others) {
            self.add_product(simd, std::slice::from_mut(sum), &[one], &[other]);
        }
    }

    /// A bound on the sum of a table's values as whole numbers, from its own bound and its states.
    fn number_bits(&self, bits: u64, _states: usize) -> u64 {
        bits
    }

    /// Adds a sum of products that were made as whole numbers.
    #[inline(always)]
    fn add_number(&self, _sum: &mut [u64], _limbs: impl ExactSizeIterator<Item = u64>) {
        unreachable!("only weights that are numbers are multiplied as numbers");
    }

    /// A bound in bits on the sum of `values`, no higher than the known bound `bits`.
    fn measure<'a>(&self, _values: impl Iterator<Item = &'a [Self::Lane]> + Clone, _bits: u64) -> u64 {
        0
    }
}

/// Weights by which one term of a sum can be picked: the first at which the running sum passes a threshold.
/// A value has a coefficient for each degree, and most have only degree 0.
pub trait Traceable: Weights {
    /// Appends the threshold for a coefficient that is not zero.
    fn threshold(&self, total: &[Self::Lane], random: &mut Random, threshold: &mut Vec<Self::Lane>);

    /// `sum` has as many lanes as the total had.
    fn passes(&self, sum: &[Self::Lane], threshold: &[Self::Lane]) -> bool;

    fn coefficient<'v>(&self, value: &'v [Self::Lane], _degree: u32) -> &'v [Self::Lane] {
        value
    }

    /// The terms of one coefficient of a product: the degree that the first factor gives, and two coefficients.
    fn splits<'v>(
        &self,
        factors: [&'v [Self::Lane]; 2],
        _degree: u32,
    ) -> impl Iterator<Item = (u32, [&'v [Self::Lane]; 2])> {
        std::iter::once((0, factors))
    }
}

/// Weights with a longest stride, which the ways to finish a state have too.
pub trait Bounded: Weights {
    fn longest_stride(&self) -> usize {
        self.stride(u64::MAX)
    }

    /// Adds to each value of `sums`, which is one entry, the products of its place in two runs.
    fn add_dot<S: Simd>(&self, simd: S, sums: &mut [Self::Lane], runs: [&[Self::Lane]; 2], stride: usize);
}

#[inline(always)]
fn add_one_by_one<W: Weights + ?Sized, S: Simd>(
    weights: &W,
    simd: S,
    sum: &mut [W::Lane],
    source: &[W::Lane],
    pairs: &[[u32; 2]],
    len: usize,
) {
    for &[from, to] in pairs {
        weights.add(simd, &mut sum[to as usize * len..][..len], &source[from as usize * len..][..len]);
    }
}

/// The least `bits` for which 2 to the `bits` is at least the sum of 2 to each exponent.
pub fn sum_of_powers(exponents: &[u64]) -> u64 {
    let unit = exponents.iter().max().map_or(0, |top| top.saturating_sub(32));
    let sum: u128 = exponents.iter().map(|exponent| 1 << exponent.saturating_sub(unit)).sum();
    unit + u64::from(sum.next_power_of_two().ilog2())
}

/// `value` without its padding.
#[inline(always)]
pub fn trimmed<Lane: Default + PartialEq>(mut value: &[Lane]) -> &[Lane] {
    while let [rest @ .., top] = value
        && *top == Lane::default()
    {
        value = rest;
    }
    value
}
