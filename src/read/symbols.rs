//! What the symbols in a file are, and what they mean by default.

use std::borrow::Cow;

use crate::Move;

pub(super) const WALLS: [char; 8] = ['#', '█', '▉', '▇', '▓', '▒', '■', '⬛'];
pub(super) const DOTS: [char; 3] = ['.', '·', '⬜'];
pub(super) const STARTS: [char; 4] = ['S', 's', 'A', 'a'];
pub(super) const GOALS: [char; 6] = ['E', 'e', 'G', 'g', 'B', 'b'];
pub(super) const ARROWS: [(&str, Move); 9] = [
    ("v", Move::Down),
    ("V", Move::Down),
    ("↓", Move::Down),
    ("<", Move::Left),
    ("←", Move::Left),
    (">", Move::Right),
    ("→", Move::Right),
    ("^", Move::Up),
    ("↑", Move::Up),
];
/// What may part cells, besides blanks. Of those in a row, the first in this order does.
pub(super) const SEPARATORS: [char; 3] = [';', ',', '|'];

pub(super) fn is_mark(symbol: char) -> bool {
    STARTS.contains(&symbol) || GOALS.contains(&symbol)
}

pub(super) fn is_wall_or_dot(symbol: char) -> bool {
    WALLS.contains(&symbol) || DOTS.contains(&symbol)
}

pub(super) fn is_blank_or_separator(symbol: char) -> bool {
    symbol.is_whitespace() || SEPARATORS.contains(&symbol)
}

/// The cells of a row with separators of any kind. Enough to tell what a line is, though not to read it.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank_or_separator).filter(|field| !field.is_empty()).map(unquote)
}

pub(super) fn unquote(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

/// One spelling for each value: `1.0`, `1e+00` and `True` are all `1`.
pub(super) fn canonical(symbol: &str) -> Cow<'_, str> {
    if symbol.len() == 1 {
        return symbol.into();
    }
    match value(symbol) {
        Some(0.0) => "0".into(),
        Some(1.0) => "1".into(),
        Some(other) => other.to_string().into(),
        None => symbol.into(),
    }
}

/// The value of a truth value or a decimal fraction. Bare digits have none, as `01` may be two packed cells.
pub(super) fn value(symbol: &str) -> Option<f64> {
    let truth = ["false", "true"].iter().position(|name| symbol.eq_ignore_ascii_case(name));
    let is_fraction = symbol.contains('.') || symbol.contains(['e', 'E']) && symbol.contains(['+', '-']);
    truth.map(|truth| truth as f64).or_else(|| symbol.parse().ok().filter(|_| is_fraction))
}

pub(super) fn is_number(symbol: &str) -> bool {
    value(symbol).is_some() || symbol.parse::<i64>().is_ok()
}

/// Whether `text` is written in numbers rather than in walls and dots.
pub(super) fn is_numeric(text: &str) -> bool {
    const SAMPLE: usize = 1000;
    let (mut numbers, mut others) = (0, 0);
    for field in fields(&text[..text.floor_char_boundary(SAMPLE)]) {
        if value(field).is_some() || field == "..." && numbers > 0 {
            numbers += 1;
        } else {
            numbers += field.chars().filter(char::is_ascii_digit).count();
            others += field.chars().filter(|&symbol| is_wall_or_dot(symbol)).count();
        }
    }
    numbers > others
}
