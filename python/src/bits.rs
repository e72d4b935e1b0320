//! The fast way from an array of 0s and 1s to text for the library's reader.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// The items in `data` as packed rows of `0` and `1`, if each is all zero bytes or the bytes of `one`.
#[pyfunction]
pub fn spell_bits<'py>(py: Python<'py>, data: &[u8], one: &[u8], width: usize) -> Option<Bound<'py, PyBytes>> {
    let text = match one.len() {
        1 => spell(data, one, width, u8::from_ne_bytes),
        2 => spell(data, one, width, u16::from_ne_bytes),
        4 => spell(data, one, width, u32::from_ne_bytes),
        8 => spell(data, one, width, u64::from_ne_bytes),
        _ => None,
    };
    Some(PyBytes::new(py, &text?))
}

fn spell<const N: usize, T: Default + Eq>(
    data: &[u8],
    one: &[u8],
    width: usize,
    word: impl Fn([u8; N]) -> T,
) -> Option<Vec<u8>> {
    let (items, one) = (data.as_chunks::<N>().0, word(one.try_into().ok()?));
    let mut text = vec![b'\n'; items.len() + items.len().checked_div(width)?];
    for (row, line) in items.chunks_exact(width).zip(text.chunks_exact_mut(width + 1)) {
        let mut is_plain = true;
        for (item, digit) in row.iter().zip(line) {
            let item = word(*item);
            is_plain &= (item == one) | (item == T::default());
            *digit = b'0' + u8::from(item == one);
        }
        if !is_plain {
            return None;
        }
    }
    Some(text)
}
