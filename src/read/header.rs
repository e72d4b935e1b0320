//! The sizes that judges put above a maze, which the rows must bear out.

use super::ReadOptions;
use super::lines::{Line, Lines};
use super::sheet::Sheet;
use super::symbols::{fields, is_blank_or_separator, is_numeric};
use crate::Error;
use crate::graph::Grid;

pub(super) const SEVERAL_MAZES: &str = "the file seems to hold several mazes; give one at a time";

pub(super) struct Header {
    line: usize,
    sides: [usize; 2],
    /// Whether the sides are on two lines, as a number of mazes and the size of the first would be.
    is_split: bool,
}

/// The one or two positive numbers of a line such as `4`, `4 5` or `4x5`.
fn sides(text: &str) -> Option<(usize, Option<usize>)> {
    const LONGEST: usize = 100;
    let text = Some(text.trim_matches(is_blank_or_separator)).filter(|text| text.len() <= LONGEST)?;
    let side = |field: &str| field.parse().ok().filter(|_| !field.starts_with(['0', '+']));
    let spaced = if text.starts_with(['x', 'X']) || text.ends_with(['x', 'X']) {
        text
    } else {
        &text.replace(['x', 'X', '×'], " ")
    };
    match fields(spaced).collect::<Vec<_>>()[..] {
        [only] => Some((side(only)?, None)),
        [one, other] => Some((side(one)?, Some(side(other)?))),
        _ => None,
    }
}

/// Whether the line has the form of a header, and is no row of 0s and 1s.
pub(super) fn is_plain_header(line: &Line) -> bool {
    sides(line.text).is_some() && line.text.contains(|digit| matches!(digit, '2'..='9'))
}

impl Header {
    /// Takes the header off `lines`, if they begin with one.
    pub fn take(lines: &mut Lines, options: &ReadOptions) -> Result<Option<Header>, Error> {
        let Some((line, first)) = take_line(lines, options)? else { return Ok(None) };
        let second = if first.1.is_none() { take_line(lines, options)? } else { None };
        let both = |(one, other): (usize, Option<usize>)| [one, other.unwrap_or(one)];
        let header = match second {
            None => Header { line, sides: both(first), is_split: false },
            Some((line, second)) if first.0 == 1 => Header { line, sides: both(second), is_split: false },
            Some((_, (second, None))) => Header { line, sides: [first.0, second], is_split: true },
            Some(_) => return Err(Error::at_line(line, SEVERAL_MAZES)),
        };
        Grid::area_of(header.sides[0], header.sides[1])?;
        Ok(Some(header))
    }

    /// Takes `N` off a lone line on which N x N cells follow it.
    pub fn take_inline(lines: &mut Lines) -> Option<Header> {
        let line = lines.peek().filter(|line| line.text.len() == lines.rest.len())?;
        let (first, cells) = line.text.trim_start().split_once(char::is_whitespace)?;
        let side = sides(first).filter(|&(side, other)| side > 1 && other.is_none())?.0;
        (side.checked_mul(side) == Some(fields(cells).count())).then(|| {
            lines.rest = cells;
            Header { line: line.number, sides: [side; 2], is_split: false }
        })
    }

    /// Checks the size of `sheet`, after folding a square that was written on one line.
    pub fn apply(&self, sheet: &mut Sheet, options: &ReadOptions) -> Result<(), Error> {
        let [one, other] = self.sides;
        if one == other && !self.is_split && (sheet.height, sheet.width) == (1, one * other) {
            (sheet.height, sheet.width) = (one, other);
        }
        let Sheet { height, width, .. } = *sheet;
        if [[height, width], [width, height]].contains(&self.sides) {
            return Ok(());
        }
        let cause = format!("the header says {one} x {other}, but the rows make {height} x {width}");
        if options.has_numbers() {
            return Err(Error::at_line(
                self.line,
                format!("{cause}; if it is no header but a row, the rows differ in width"),
            ));
        }
        let is_several = self.is_split || one == other && height == one && width > height || height > one + other;
        Err(Error::at_line(
            self.line,
            if is_several { format!("{cause}; if there are several mazes, give one at a time") } else { cause },
        ))
    }
}

type NumberedSides = (usize, (usize, Option<usize>));

/// Takes a line of sizes, unless it may as well be the first row.
fn take_line(lines: &mut Lines, options: &ReadOptions) -> Result<Option<NumberedSides>, Error> {
    let mut below = lines.clone();
    let Some((line, sides)) = below.next().and_then(|line| Some((line, sides(line.text)?))) else { return Ok(None) };
    below.pass_over(|line| fields(line.text).next().is_none());
    let Some(next) = below.peek() else { return Ok(None) };
    let has_next_shape = shape(line.text) == shape(next.text);
    let names_symbols = options.names_any();
    let is_header = if !is_plain_header(&line) {
        // Only 0s and 1s: a row, perhaps a ragged one, unless what follows bears it out as a size.
        let is_side = |length| sides.0 == length || sides.1 == Some(length);
        let (_, width) = shape(next.text);
        let is_count_of_mazes = sides == (1, None) && (is_plain_header(&next) && !names_symbols || !has_next_shape);
        let is_folded = sides.0.checked_mul(sides.1.unwrap_or(sides.0)) == Some(width);
        is_count_of_mazes || !has_next_shape && (is_side(width) || is_folded || is_side(below.clone().count()))
    } else if has_next_shape && names_symbols && (options.has_numbers() || is_numeric(next.text)) {
        // Options can make any number a cell, so only the count of the rows tells.
        let rows = below.clone().count();
        // Two rows of two numbers are far likelier a maze than a size and a single row.
        let is_square_of_numbers = rows == 1 && options.has_numbers();
        if [(rows, Some(2)), (2, Some(rows))].contains(&sides) && !is_square_of_numbers {
            let cause = "this may be the size or the first row; if it is the size, remove it, and if not, write the \
                         maze as a list of rows in brackets";
            return Err(line.error(cause));
        }
        false
    } else {
        // No header has three lines, so those are rows of numbers, for which the symbols give the better message.
        below.clone().take(2).filter(|row| is_plain_header(row) && shape(row.text) == shape(line.text)).count() < 2
    };
    if !is_header {
        return Ok(None);
    }
    *lines = below;
    Ok(Some((line.number, sides)))
}

/// Whether a row is packed, and its number of cells.
fn shape(text: &str) -> (bool, usize) {
    match fields(text).count() {
        1 => (true, fields(text).flat_map(str::chars).count()),
        cells => (false, cells),
    }
}
