//! What a table holds for each state, and its arithmetic.

mod exact;
mod longest;

use bytemuck::Pod;
use fearless_simd::Simd;

use crate::random::Random;
pub use exact::Exact;
pub use longest::Longest;

/// A semiring whose values are runs of lanes. Lanes of zero bits are its zero, and pad a value.
///
/// Tables are sized so that no value outgrows its lanes. So values laid end to end can be
/// added as one long run, and the kernels never need to know where one stops.
pub trait Weights: Sync {
    type Lane: Pod + Default + PartialEq + Send + Sync;

    /// The lane that, padded, is the semiring's one.
    fn one(&self) -> Self::Lane;

    /// The weight of using a corridor of so many moves and a bound on it in bits, unless it is one.
    fn corridor(&self, moves: u32) -> Option<(Vec<Self::Lane>, u64)>;

    /// The lanes that a value needs, if the values of its table add up to at most 2 to the `bits`.
    fn stride(&self, bits: u64) -> usize;

    /// Adds a run of values to another that is at least as long.
    fn add<S: Simd>(&self, simd: S, sum: &mut [Self::Lane], run: &[Self::Lane]);

    /// For each pair of numbers, adds that entry of `source` to that entry of `sum`. An entry is `len` lanes of
    /// values, and whole vectors.
    fn add_each<S: Simd>(&self, simd: S, sum: &mut [Self::Lane], source: &[Self::Lane], pairs: &[[u32; 2]], len: usize);

    /// Adds a run of values, each times the one value `factor`.
    fn add_product<S: Simd>(&self, simd: S, sum: &mut [Self::Lane], run: &[Self::Lane], factor: &[Self::Lane]);

    /// A bound in bits on the sum of `values`, no higher than the known bound `bits`.
    fn measure<'a>(&self, values: impl Iterator<Item = &'a [Self::Lane]> + Clone, bits: u64) -> u64;
}

/// Weights by which one term of a sum can be picked: the first at which the running sum passes a threshold.
pub trait Traceable: Weights {
    /// Appends the threshold for a sum that is not zero.
    fn threshold(&self, total: &[Self::Lane], random: &mut Random, threshold: &mut Vec<Self::Lane>);

    /// `sum` has as many lanes as the total had.
    fn passes(&self, sum: &[Self::Lane], threshold: &[Self::Lane]) -> bool;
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
