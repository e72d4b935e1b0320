//! Counts of any size, to the precision of a float.

use std::ops::Add;

/// 2 to the 256.
const UNIT: f64 = f64::from_bits((1023 + 256) << 52);

/// `value` times [`UNIT`] to the power `scale`. `value` is from 1 up to `UNIT`, or both are 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Scaled {
    value: f64,
    scale: u32,
}

impl Scaled {
    pub const ONE: Scaled = Scaled { value: 1.0, scale: 0 };

    pub fn is_zero(self) -> bool {
        self.value == 0.0
    }

    /// `whole` is no smaller, and not 0.
    pub fn share_of(self, whole: Scaled) -> f64 {
        self.value_at(whole.scale) / whole.value
    }

    /// On a scale that is no smaller. Two scales down, a number is lost in the rounding.
    fn value_at(self, scale: u32) -> f64 {
        match scale - self.scale {
            0 => self.value,
            1 => self.value / UNIT,
            _ => 0.0,
        }
    }
}

impl Add for Scaled {
    type Output = Scaled;

    fn add(self, other: Scaled) -> Scaled {
        let scale = self.scale.max(other.scale);
        let value = self.value_at(scale) + other.value_at(scale);
        if value < UNIT { Scaled { value, scale } } else { Scaled { value: value / UNIT, scale: scale + 1 } }
    }
}
