//! A row to a line: number matrices and character maps whose cells are packed or parted by separators.

use super::ReadOptions;
use super::header::{SEVERAL_MAZES, is_plain_header};
use super::legend::{Kind, Legend};
use super::lines::{Line, all_bytes};
use super::sheet::Sheet;
use super::symbols::{self, SEPARATORS, unquote};
use crate::Error;

pub(super) const BLANK_LINE: &str =
    "a blank line parts the rows; remove it, or if there are several mazes, give one at a time";

/// How a row is cut into cells. The first row decides for all.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Packed,
    /// Each character but blanks.
    Characters,
    Blanks,
    At(char),
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    text_length: usize,
    is_numeric: bool,
    options: &ReadOptions,
) -> Result<Sheet, Error> {
    let separators: Vec<char> = SEPARATORS.into_iter().filter(|&separator| !options.names(separator)).collect();
    let (mut sheet, mut cut, mut first_indent) = (Sheet::for_words(options), None, None);
    for line in lines {
        let text = line.text.trim_end_matches(|symbol: char| symbol.is_whitespace() || separators.contains(&symbol));
        let text = text
            .trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '|' && separators.contains(&symbol));
        if text.is_empty() {
            return Err(line.error(BLANK_LINE));
        }
        // A spreadsheet writes an empty cell as nothing but its tab, which must not pass for an indent.
        let indent = line.text.bytes().take_while(|&byte| byte == b'\t').count();
        if *first_indent.get_or_insert(indent) != indent && line.text[indent..].contains('\t') {
            return Err(line.error("a cell at the start of this row or the first is empty"));
        }
        let cut = *cut.get_or_insert_with(|| Cut::choose(text, &separators, is_numeric, options));
        push_row(Line { text, ..line }, cut, is_numeric, &mut sheet)?;
        if let Err(wrong_width) = sheet.end_row(line.number) {
            if is_plain_header(&line) && !options.has_numbers() {
                return Err(line.error(SEVERAL_MAZES));
            }
            // A typo in the first row sets a wrong width, and is the better thing to report.
            if sheet.height == 2 {
                Legend::new(&sheet, Kind::of_cells(is_numeric), options)?;
            }
            return Err(wrong_width);
        }
        if sheet.height == 1 {
            let rows_to_come = text_length / (line.text.len() + 1);
            sheet.codes.reserve_exact(rows_to_come * sheet.width);
        }
    }
    Ok(sheet)
}

impl Cut {
    fn choose(text: &str, separators: &[char], is_numeric: bool, options: &ReadOptions) -> Cut {
        if let Some(&separator) = separators.iter().find(|&&separator| text.contains(separator)) {
            return Cut::At(separator);
        }
        let is_long_symbol = |symbol: &str| symbol.chars().filter(|&part| part != EMOJI_STYLE).count() > 1;
        let has_words = is_numeric || options.symbols().any(is_long_symbol) || text.starts_with('"');
        let is_one_cell = symbols::value(unquote(text)).is_some()
            || is_long_symbol(text) && options.symbols().any(|symbol| symbol == text);
        match (has_words, text.contains(char::is_whitespace) || is_one_cell) {
            (false, _) => Cut::Characters,
            (true, true) => Cut::Blanks,
            (true, false) => Cut::Packed,
        }
    }
}

/// Follows an emoji to choose its look, and is no cell.
const EMOJI_STYLE: char = '\u{fe0f}';

fn push_row(line: Line, cut: Cut, is_numeric: bool, sheet: &mut Sheet) -> Result<(), Error> {
    let Line { text, number } = line;
    if is_numeric && push_plain_row(text.as_bytes(), cut, &mut sheet.codes) {
        return Ok(());
    }
    match cut {
        Cut::Packed if text.contains(char::is_whitespace) => {
            Err(line.error("the cells are spaced, but those of the first row are packed"))
        }
        Cut::Blanks | Cut::Characters if text.contains("\t\t") => Err(line.error("a cell is empty")),
        Cut::Packed | Cut::Characters => (unquote(text).chars())
            .filter(|&symbol| !symbol.is_whitespace() && symbol != EMOJI_STYLE)
            .try_for_each(|symbol| sheet.push_char(symbol, number)),
        Cut::Blanks => text.split_whitespace().try_for_each(|field| sheet.push(unquote(field), number)),
        Cut::At(separator) => text.split(separator).try_for_each(|field| {
            let symbol = unquote(field.trim());
            if symbol.len() > 1 && symbol.contains(|part: char| part.is_whitespace() || SEPARATORS.contains(&part)) {
                return Err(line.error(format!("the row has other separators besides {separator:?}")));
            }
            sheet.push(symbol, number)
        }),
    }
}

/// The fast way for 0s and 1s that are packed or one byte apart. Whether the row was such.
fn push_plain_row(text: &[u8], cut: Cut, codes: &mut Vec<u8>) -> bool {
    let is_bit = |symbol: u8| symbol | 1 == b'1';
    let separator = match cut {
        Cut::Packed | Cut::Characters => {
            return all_bytes(text, is_bit).then(|| codes.extend_from_slice(text)).is_some();
        }
        Cut::Blanks if text.get(1) == Some(&b'\t') => b'\t',
        Cut::Blanks => b' ',
        Cut::At(separator) => separator as u8,
    };
    let (pairs, &[last]) = text.as_chunks::<2>() else { return false };
    let is_plain = pairs.iter().fold(is_bit(last), |all, &[cell, gap]| all & is_bit(cell) & (gap == separator));
    if is_plain {
        codes.extend(pairs.iter().map(|&pair| u16::from_le_bytes(pair) as u8));
        codes.push(last);
    }
    is_plain
}
