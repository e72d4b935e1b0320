//! A dot font with just the characters that pictures use.

use super::canvas::{Label, Rect};

const WIDTH: usize = 5;
/// The dots from the top of a capital to the baseline.
pub const HEIGHT: usize = 7;
const ADVANCE: usize = WIDTH + 1;

/// Gives `paint` each dot of `label`.
pub fn dots(Label { text, x, y, dot }: Label, mut paint: impl FnMut(Rect)) {
    let (left, top) = (x - (text.len() * ADVANCE - 1) * dot / 2, y - HEIGHT * dot / 2);
    for (place, symbol) in text.chars().enumerate() {
        for (row, bits) in glyph(symbol).iter().enumerate() {
            for col in (0..WIDTH).filter(|col| bits >> (WIDTH - 1 - col) & 1 != 0) {
                paint(Rect { x: left + (place * ADVANCE + col) * dot, y: top + row * dot, width: dot, height: dot });
            }
        }
    }
}

/// The rows of dots, from the top.
fn glyph(symbol: char) -> &'static [u8] {
    match symbol {
        '0' => &[0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
        '1' => &[0b00100, 0b01100, 0b00100, 0b00100, 0b00100, 0b00100, 0b01110],
        '2' => &[0b01110, 0b10001, 0b00001, 0b00010, 0b00100, 0b01000, 0b11111],
        '5' => &[0b11111, 0b10000, 0b11110, 0b00001, 0b00001, 0b10001, 0b01110],
        '7' => &[0b11111, 0b00001, 0b00010, 0b00100, 0b00100, 0b01000, 0b01000],
        '%' => &[0b11001, 0b11001, 0b00010, 0b00100, 0b01000, 0b10011, 0b10011],
        '>' => &[0b00000, 0b01000, 0b00100, 0b00010, 0b00100, 0b01000, 0b00000],
        'G' => &[0b01110, 0b10001, 0b10000, 0b10111, 0b10001, 0b10001, 0b01110],
        'S' => &[0b01110, 0b10001, 0b10000, 0b01110, 0b00001, 0b10001, 0b01110],
        'a' => &[0b00000, 0b00000, 0b01110, 0b00001, 0b01111, 0b10001, 0b01111],
        'e' => &[0b00000, 0b00000, 0b01110, 0b10001, 0b11111, 0b10000, 0b01110],
        'f' => &[0b00110, 0b01000, 0b11110, 0b01000, 0b01000, 0b01000, 0b01000],
        'h' => &[0b10000, 0b10000, 0b11110, 0b10001, 0b10001, 0b10001, 0b10001],
        'l' => &[0b01100, 0b00100, 0b00100, 0b00100, 0b00100, 0b00100, 0b01110],
        'n' => &[0b00000, 0b00000, 0b11110, 0b10001, 0b10001, 0b10001, 0b10001],
        'o' => &[0b00000, 0b00000, 0b01110, 0b10001, 0b10001, 0b10001, 0b01110],
        'p' => &[0b00000, 0b00000, 0b11110, 0b10001, 0b10001, 0b10001, 0b11110, 0b10000, 0b10000],
        'r' => &[0b00000, 0b00000, 0b10110, 0b11001, 0b10000, 0b10000, 0b10000],
        's' => &[0b00000, 0b00000, 0b01111, 0b10000, 0b01110, 0b00001, 0b11110],
        't' => &[0b01000, 0b01000, 0b11110, 0b01000, 0b01000, 0b01001, 0b00110],
        _ => &[],
    }
}
