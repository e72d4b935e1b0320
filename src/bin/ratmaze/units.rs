//! Sizes and times in words.

use bytesize::ByteSize;

/// A number of bytes, which may be astronomical.
pub fn size(bytes: f64) -> String {
    if bytes < u64::MAX as f64 { ByteSize(bytes as u64).to_string() } else { format!("{bytes:.1e} bytes") }
}

/// A rough length of time, which may be astronomical.
pub fn time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
    let (length, unit) = UNITS.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((0.001, "ms"));
    let number = (seconds / length).round().max(1.0);
    if number < 1e6 { format!("{number} {unit}") } else { format!("{number:.1e} {unit}") }
}
