//! Shares of counts that are too large for a float.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// `part` is at most `whole`, which is not zero.
pub(crate) fn ratio(part: &UBig, whole: &UBig) -> f64 {
    let dropped = whole.bit_len().saturating_sub(f64::MAX_EXP as usize - 1);
    (part >> dropped).to_f64().value() / (whole >> dropped).to_f64().value()
}
