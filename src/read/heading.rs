//! Column names and titles that have the shape of a row. Once the walls are named, any symbol is a cell,
//! so nothing else would stop them.

use super::ReadOptions;
use super::sheet::Sheet;
use super::symbols::{canonical, is_number};
use crate::Error;

/// Fewer symbols than this may well be two marks.
const LEAST_SYMBOLS: usize = 3;

/// Refuses a first row that numbers the columns, is words above numbers, or is a word unlike the other rows.
pub(super) fn check(sheet: &Sheet, options: &ReadOptions) -> Result<(), Error> {
    let (first, rest) = sheet.codes.split_at(sheet.width);
    let mut is_below = [false; 256];
    rest.iter().for_each(|&code| is_below[usize::from(code)] = true);
    let is_named = |symbol: &str| options.symbols().any(|named| canonical(named) == symbol);
    let own: Vec<_> =
        sheet.symbols().filter(|(symbol, code, _)| !is_below[usize::from(*code)] && !is_named(symbol)).collect();
    let Some((_, _, lines)) = own.first().filter(|_| !rest.is_empty()) else { return Ok(()) };

    let counts_from =
        |from: usize| (from..).zip(first).all(|(index, &code)| sheet.code(&index.to_string()) == Some(code));
    let is_index = first.len() >= LEAST_SYMBOLS && (counts_from(0) || counts_from(1));
    let is_text =
        first.iter().any(u8::is_ascii_lowercase) && !is_below[usize::from(b'a')..=usize::from(b'z')].contains(&true);
    let is_foreign =
        is_text && own.len() >= LEAST_SYMBOLS && first.iter().all(|&code| own.iter().any(|own| own.1 == code));
    let has_word = own.iter().any(|(symbol, ..)| symbol.chars().count() > 1 && !is_number(symbol));
    let is_above_numbers = sheet.symbols().all(|(symbol, code, _)| !is_below[usize::from(code)] || is_number(&symbol));
    if is_index || is_foreign || has_word && is_above_numbers {
        return Err(Error::Heading { line: *lines.start() });
    }
    Ok(())
}
