//! Counts of any size, rounded up to eleven digits, in 64 bits. An `f64` overflows in a modest maze.

use std::ops::{Add, BitAnd, BitOr, Mul, Shl, Shr, Sub};

use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// The bits of the fraction. The 27 above them hold the exponent.
const FRACTION: u32 = 37;
const UNIT: u64 = 1 << FRACTION;
/// The bits of an `f64`'s fraction, and those that are lost here.
const FLOAT_FRACTION: u32 = f64::MANTISSA_DIGITS - 1;
const DROPPED: u32 = FLOAT_FRACTION - FRACTION;

/// Stands for any share that is smaller still, so that only nothing is 0.
pub(crate) const LEAST_SHARE: f64 = 1e-300;

/// The binary exponent plus one, above the fraction, or zero. So larger numbers have larger bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rough<B = u64>(pub B);

/// One `u64`, or a vector of them.
pub(crate) trait Bits:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn constant(self, value: u64) -> Self;
    /// The lesser and the greater.
    fn sorted(self, other: Self) -> [Self; 2];
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// Both are the bits of floats.
    fn float_sum(self, other: Self) -> Self;
    fn float_product(self, other: Self) -> Self;
}

impl Bits for u64 {
    fn constant(self, value: u64) -> u64 {
        value
    }

    fn sorted(self, other: u64) -> [u64; 2] {
        [self.min(other), self.max(other)]
    }

    fn if_zero(self, then: u64, otherwise: u64) -> u64 {
        if self == 0 { then } else { otherwise }
    }

    fn float_sum(self, other: u64) -> u64 {
        (f64::from_bits(self) + f64::from_bits(other)).to_bits()
    }

    fn float_product(self, other: u64) -> u64 {
        (f64::from_bits(self) * f64::from_bits(other)).to_bits()
    }
}

/// The bits of a float from 1 up to 2.
#[inline(always)]
fn mantissa<B: Bits>(bits: B) -> B {
    bits.constant(1f64.to_bits()) | (bits & bits.constant(UNIT - 1)) << DROPPED
}

/// `mantissa`, from 1 up to 4, with the exponent of `bits`.
#[inline(always)]
fn rescaled<B: Bits>(bits: B, mantissa: B) -> B {
    (bits & bits.constant(!(UNIT - 1))) + ((mantissa - bits.constant(1f64.to_bits() - ((1 << DROPPED) - 1))) >> DROPPED)
}

impl<B: Bits> Add for Rough<B> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let [low, high] = self.0.sorted(other.0);
        let [halvings, _] = ((high >> FRACTION) - (low >> FRACTION)).sorted(low.constant(u64::from(FRACTION) + 8));
        let sum = mantissa(high).float_sum(mantissa(low) - (halvings << FLOAT_FRACTION));
        Rough(low.if_zero(high, rescaled(high, sum)))
    }
}

impl<B: Bits> Mul for Rough<B> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let [low, high] = self.0.sorted(other.0);
        let exponents = (low & low.constant(!(UNIT - 1))) + high.sorted(low.constant(UNIT))[1] - low.constant(UNIT);
        Rough(low.if_zero(low, rescaled(exponents, mantissa(low).float_product(mantissa(high)))))
    }
}

impl Rough {
    pub const ONE: Rough = Rough(UNIT);
    /// The most bits that a count may have.
    pub const MAX_BITS: usize = (1 << (64 - FRACTION)) - 2;

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// The number that it stands for is below 2 to this power. Before a result is rounded up, the float that it was
    /// worked out in may have rounded down, which the margin covers many times over.
    pub fn bits(self) -> usize {
        ((self * Rough(UNIT + UNIT / 1024)).0 >> FRACTION) as usize
    }

    /// From 0 to 1, and 0 only for nothing. `whole` is not zero, and no smaller but for rounding.
    pub fn share_of(self, whole: Rough) -> f64 {
        let exponent = (self.0 >> FRACTION) as f64 - (whole.0 >> FRACTION) as f64;
        let share = f64::from_bits(mantissa(self.0)) / f64::from_bits(mantissa(whole.0)) * exponent.exp2();
        if self.is_zero() { 0.0 } else { share.clamp(LEAST_SHARE, 1.0) }
    }
}

impl From<UBig> for Rough {
    fn from(number: UBig) -> Rough {
        let dropped = number.bit_len().saturating_sub(FRACTION as usize + 1);
        let (top, has_rest) = ((&number >> dropped).to_f64().value(), number.trailing_zeros() < Some(dropped));
        let bits = (top + f64::from(has_rest)).to_bits().saturating_sub(0.5f64.to_bits()) >> DROPPED;
        Rough(if number.is_zero() { 0 } else { bits + dropped as u64 * UNIT })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_are_exact_and_large_ones_round_up() {
        let number = |value: u32| Rough::from(UBig::from(value));
        assert!(number(300) * number(7) + Rough::ONE == number(2101));
        assert!((number(0) * number(9) + number(0) * number(0)).is_zero());
        let power = (0..5000).fold(Rough::ONE, |power, _| power * number(3));
        let share = Rough::from(UBig::from(3u8).pow(5000)).share_of(power);
        assert!(share < 1.0 && share > 1.0 - 1e-7, "{share}");
        assert!((power + Rough::ONE).0 > power.0);
    }
}
