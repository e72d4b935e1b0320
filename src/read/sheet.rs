//! A rectangle of symbols, a byte each. Every reader fills one, and says nothing of what they mean.

use std::ops::RangeInclusive;

use super::ReadOptions;
use super::symbols::canonical;
use crate::{Cell, Error};

/// An ASCII symbol is its own code. Any other gets the next code from this one on.
const FIRST_NAMED: u8 = 128;
/// Where any number may be a cell, there can be more of them than codes. So those of several characters share this one,
/// which is a control character and so no symbol.
pub(super) const LONG_NUMBER: u8 = 127;

pub(super) struct Sheet {
    pub height: usize,
    pub width: usize,
    /// In reading order.
    pub codes: Vec<u8>,
    names: Vec<String>,
    /// For each code, the first and the last line on which it was pushed.
    lines: Vec<Option<RangeInclusive<usize>>>,
    /// The value of each [`LONG_NUMBER`], in reading order.
    pub long_numbers: Vec<f64>,
    /// The symbols that keep a code of their own. `None` if all do.
    coded_numbers: Option<Vec<String>>,
}

impl Sheet {
    pub fn with_capacity(cells: usize) -> Sheet {
        let (codes, names, long_numbers) = (Vec::with_capacity(cells), Vec::new(), Vec::new());
        Sheet { height: 0, width: 0, codes, names, lines: vec![None; 256], long_numbers, coded_numbers: None }
    }

    /// For a format in which a symbol may have several characters.
    pub fn for_words(options: &ReadOptions) -> Sheet {
        let named = || options.symbols().map(|symbol| canonical(symbol).into_owned()).collect();
        Sheet { coded_numbers: options.has_numbers().then(named), ..Sheet::with_capacity(0) }
    }

    /// Adds a cell. A reader may instead extend `codes` with symbols that its format always allows.
    pub fn push(&mut self, symbol: &str, line: usize) -> Result<(), Error> {
        let symbol = canonical(symbol);
        if symbol.len() > 1
            && self.coded_numbers.as_ref().is_some_and(|named| !named.iter().any(|named| *named == symbol))
            && let Some(number) = symbol.parse().ok().filter(|number: &f64| number.is_finite())
        {
            self.codes.push(LONG_NUMBER);
            self.long_numbers.push(number);
            return Ok(());
        }
        let code = self.enrol(&symbol, line)?;
        self.codes.push(code);
        let lines = &mut self.lines[usize::from(code)];
        *lines = Some(lines.as_ref().map_or(line, |lines| *lines.start())..=line);
        Ok(())
    }

    pub fn push_char(&mut self, symbol: char, line: usize) -> Result<(), Error> {
        self.push(symbol.encode_utf8(&mut [0; 4]), line)
    }

    /// The code of `symbol`, which gets one if it has none.
    pub fn enrol(&mut self, symbol: &str, line: usize) -> Result<u8, Error> {
        if let Some(code) = self.code(symbol) {
            return Ok(code);
        }
        let refuse = |cause: &str| Error::at_line(line, cause);
        match symbol {
            "" => return Err(refuse("a cell is empty")),
            "..." | "…" => {
                return Err(refuse("cells are left out at \"...\"; save the whole array with numpy.savetxt"));
            }
            _ => {}
        }
        if let Some(control) = symbol.chars().find(|symbol| symbol.is_control()) {
            return Err(refuse(&format!("found the control character {control:?} among the cells")));
        }
        let code = u8::try_from(usize::from(FIRST_NAMED) + self.names.len());
        self.names.push(symbol.to_owned());
        code.map_err(|_| refuse("there are too many different symbols for a maze"))
    }

    /// Ends a row, which must be as wide as the first.
    pub fn end_row(&mut self, line: usize) -> Result<(), Error> {
        let cells = self.codes.len() - self.height * self.width;
        if cells == 0 {
            return Err(Error::at_line(line, "the row has no cells"));
        } else if self.height == 0 {
            self.width = cells;
        }
        self.height += 1;
        match self.height {
            _ if cells == self.width => Ok(()),
            // Either of the two may be at fault.
            2 => Err(Error::at_line(
                line,
                format!("the row's width is {cells}, expected {} as in the row above", self.width),
            )),
            _ => Err(wrong_width(line, cells, self.width)),
        }
    }

    pub fn code(&self, symbol: &str) -> Option<u8> {
        match symbol.as_bytes() {
            &[code @ b' '..=b'~'] => Some(code),
            _ => self.names.iter().position(|name| name == symbol).map(|index| FIRST_NAMED + index as u8),
        }
    }

    /// Each symbol that was pushed, with its code and the lines from its first to its last.
    pub fn symbols(&self) -> impl Iterator<Item = (String, u8, RangeInclusive<usize>)> {
        (0..=u8::MAX).zip(&self.lines).filter_map(|(code, lines)| {
            let lines = lines.clone()?;
            let named = code.checked_sub(FIRST_NAMED).map(|index| self.names[usize::from(index)].clone());
            Some((named.unwrap_or_else(|| char::from(code).into()), code, lines))
        })
    }

    pub fn cells_of(&self, code: u8) -> impl Iterator<Item = Cell> {
        memchr::memchr_iter(code, &self.codes).map(|index| Cell::new(index / self.width, index % self.width))
    }
}

pub(super) fn wrong_width(line: usize, cells: usize, width: usize) -> Error {
    Error::at_line(line, format!("the row's width is {cells}, expected {width}"))
}
