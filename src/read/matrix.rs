//! Rows of `0` and `1`, packed or with blanks between them.

use super::ends::Ends;
use super::lines::Line;
use crate::maze::OPEN;
use crate::{Error, Maze};

pub(super) fn read(lines: &[Line]) -> Result<(Maze, Ends), Error> {
    let is_spaced = lines[0].text.split_ascii_whitespace().nth(1).is_some();
    let push_row = if is_spaced { push_spaced } else { push_packed };
    let symbols: usize = lines.iter().map(|line| line.text.len()).sum();
    let mut cells = Vec::with_capacity(if is_spaced { (symbols + lines.len()) / 2 } else { symbols });
    push_row(&lines[0], &mut cells)?;
    let width = cells.len();
    for line in &lines[1..] {
        let before = cells.len();
        push_row(line, &mut cells)?;
        line.check_width(cells.len() - before, width)?;
    }
    Ok((Maze::from_open_flags(lines.len(), width, cells)?, Ends::Corners))
}

fn is_digit(symbol: u8) -> bool {
    matches!(symbol, b'0' | b'1')
}

fn flag(digit: u8) -> u8 {
    if digit == b'1' { OPEN } else { 0 }
}

fn push_packed(line: &Line, cells: &mut Vec<u8>) -> Result<(), Error> {
    let digits = line.text.trim_ascii_start();
    line.check_symbols(line.text.len() - digits.len(), is_digit, "0 or 1")?;
    cells.extend(digits.bytes().map(flag));
    Ok(())
}

fn push_spaced(line: &Line, cells: &mut Vec<u8>) -> Result<(), Error> {
    let mut follows_digit = false;
    for (offset, symbol) in line.text.bytes().enumerate() {
        match symbol {
            b' ' | b'\t' => {}
            _ if follows_digit => return Err(line.unexpected(offset, "a blank between cells")),
            _ if is_digit(symbol) => cells.push(flag(symbol)),
            _ => return Err(line.unexpected(offset, "0 or 1")),
        }
        follows_digit = is_digit(symbol);
    }
    Ok(())
}
