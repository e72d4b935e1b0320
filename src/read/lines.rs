//! Numbered lines of text, and the errors that point into them.

use crate::Error;

/// A line without its ending and its trailing blanks.
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines from the first that is not blank to the last. There is at least one.
pub(super) fn split(bytes: &[u8]) -> Result<Vec<Line<'_>>, Error> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let lines_before = bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        Error::at_line(lines_before + 1, "this is not UTF-8 text")
    })?;
    let lines: Vec<Line> = (text.trim_ascii_end().lines().zip(1..))
        .map(|(text, number)| Line { number, text: text.trim_ascii_end() })
        .skip_while(|line| line.text.is_empty())
        .collect();
    if lines.is_empty() { Err(Error::input("the input is empty")) } else { Ok(lines) }
}

impl Line<'_> {
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::at_line(self.number, cause)
    }

    /// The error for the symbol at byte `offset`. All before it is ASCII, so that is also its column.
    pub fn unexpected(&self, offset: usize, expected: &str) -> Error {
        let column = offset + 1;
        match self.text.get(offset..).and_then(|rest| rest.chars().next()) {
            Some(found) => self.error(format!("found {found:?} in column {column}, expected {expected}")),
            None => self.error(format!("the line ends before column {column}, expected {expected}")),
        }
    }

    /// Checks that `accept` takes every byte from `from` on.
    pub fn check_symbols(&self, from: usize, accept: impl Fn(u8) -> bool, expected: &str) -> Result<(), Error> {
        let symbols = &self.text.as_bytes()[from..];
        // A fold has no early exit, so it vectorises.
        if symbols.iter().fold(true, |all, &symbol| all & accept(symbol)) {
            return Ok(());
        }
        Err(self.unexpected(from + symbols.iter().take_while(|&&symbol| accept(symbol)).count(), expected))
    }

    pub fn check_width(&self, cells: usize, width: usize) -> Result<(), Error> {
        if cells == width { Ok(()) } else { Err(self.error(format!("the row's width is {cells}, expected {width}"))) }
    }
}
