//! Character maps whose open cells are blanks. Editors add and strip blanks, so only a border shows where such a map ends.

use super::ReadOptions;
use super::border::Border;
use super::lines::Line;
use super::rows::BLANK_LINE;
use super::sheet::{Sheet, wrong_width};
use super::symbols::{DOTS, SEPARATORS, WALLS, is_mark};
use crate::{Cell, Error};

/// Whether the blanks in a character map are cells, rather than what parts them.
pub(super) fn has_blank_cells<'a>(lines: impl Iterator<Item = Line<'a>> + Clone, options: &ReadOptions) -> bool {
    let mut symbols = lines.clone().flat_map(|line| line.text.chars());
    // Dots are the floor, unless the rows under a solid wall are uneven without their blanks. Then they are marks, such
    // as Pacman's food.
    let filled = |line: Line| line.text.chars().filter(|symbol| !symbol.is_whitespace()).count();
    let is_solid =
        |line: &Line| line.text.trim().chars().all(|symbol| options.names(symbol) && !DOTS.contains(&symbol));
    let top = lines.clone().next().filter(|line| !options.walls.is_empty() && is_solid(line));
    let dots_are_floor = top.is_none_or(|top| lines.clone().all(|line| filled(line) == filled(top)));
    let rules_out = |symbol| {
        dots_are_floor && DOTS.contains(&symbol)
            || (SEPARATORS.contains(&symbol) || symbol == '"') && !options.names(symbol)
    };
    if symbols.clone().any(rules_out)
        || !symbols.clone().any(is_blank)
        || options.symbols().any(|symbol| symbol.chars().count() > 1)
    {
        return false;
    }
    let has_other_floor = symbols
        .any(|symbol| !(symbol.is_whitespace() || WALLS.contains(&symbol) || is_mark(symbol) || options.names(symbol)));
    let is_spaced = |line: Line| line.text.split_whitespace().all(|field| field.chars().count() == 1);
    !(has_other_floor && lines.clone().all(is_spaced))
}

/// Web pages keep a map's blanks from collapsing with no-break spaces.
fn is_blank(symbol: char) -> bool {
    matches!(symbol, ' ' | '\u{a0}')
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    neighbours: [Option<Line>; 2],
    options: &ReadOptions,
) -> Result<Sheet, Error> {
    let length = |text: &str| text.chars().count();
    let drawn = lines.clone().filter(|line| !line.text.trim().is_empty());
    let left = drawn
        .clone()
        .map(|line| line.text.chars().take_while(|symbol| symbol.is_whitespace()).count())
        .min()
        .unwrap_or(0);
    let right = drawn.map(|line| length(line.text.trim_end())).max().unwrap_or(0);
    let is_short = |line: &Line| length(line.text) < right;
    let (height, short_rows) = (lines.clone().count(), lines.clone().filter(is_short).count());
    let short_row_error = lines
        .clone()
        .find(is_short)
        .map(|line| wrong_width(line.number, length(line.text).saturating_sub(left), right - left));
    // This also keeps the padded rows within twice the size of the text.
    if let Some(error) = short_row_error.clone().filter(|_| 2 * short_rows > height) {
        return Err(error);
    }

    let mut sheet = Sheet::with_capacity(height * (right - left));
    for line in lines.clone() {
        if line.text.is_empty() {
            return Err(line.error(BLANK_LINE));
        }
        for symbol in line.text.trim_end().chars().chain(std::iter::repeat(' ')).take(right).skip(left) {
            sheet.push_char(if is_blank(symbol) { ' ' } else { symbol }, line.number)?;
        }
        sheet.end_row(line.number)?;
    }
    if options.scale.is_none() {
        drop_spacing(&mut sheet);
    }

    let border = border(&sheet, 1);
    // A row may have lost its last blanks only where they were one of two entrances.
    if let Some(error) = short_row_error.filter(|_| !border.is_walled() || border.gaps != 2) {
        return Err(error);
    }
    let has_margin = left > 0
        || lines.clone().all(|line| length(line.text) > right)
        || neighbours.iter().flatten().any(|line| line.text.chars().all(is_blank) && length(line.text) >= right)
        || right == 0;
    match lines.clone().next() {
        Some(first) if has_margin && !border.is_walled() => {
            Err(first.error("the blanks around this map may be cells or a margin; write its open cells as dots"))
        }
        _ => Ok(sheet),
    }
}

/// The border of the map made of every `step`th column.
fn border(sheet: &Sheet, step: usize) -> Border {
    Border::survey(sheet.height, sheet.width.div_ceil(step), |Cell { row, col }| {
        let symbol = char::from(sheet.codes[row * sheet.width + col * step]);
        symbol == ' ' || is_mark(symbol)
    })
}

/// Drops every second column if those are all blank and the others make a walled map, as in `# # # #`.
fn drop_spacing(sheet: &mut Sheet) {
    let rows = sheet.codes.chunks(sheet.width.max(1));
    if rows.clone().all(|row| row.iter().skip(1).step_by(2).all(|&code| code == b' ')) && border(sheet, 2).is_walled() {
        sheet.codes = rows.flat_map(|row| row.iter().step_by(2).copied()).collect();
        sheet.width = sheet.width.div_ceil(2);
    }
}
