//! Numbered lines of text, and the errors that point into them.

use std::borrow::Cow;

use crate::Error;

/// UTF-8, or UTF-16 where a byte-order mark says so.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let line = Lines::new(&text).find(|line| line.text.contains(char::REPLACEMENT_CHARACTER));
        let cause = "this is not UTF-8 text, UTF-16 with a byte-order mark, or a picture that can be read".to_owned();
        return Err(Error::Input { line: line.map(|line| line.number), cause });
    }
    Ok(text)
}

/// The length of the line ending that `bytes` begins with, if it does.
pub(super) fn ending(bytes: &[u8]) -> Option<usize> {
    match bytes {
        // Python's csv module writes this on Windows.
        [b'\r', b'\r', b'\n', ..] => Some(3),
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// A line without its ending.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

/// Lines are cut as they are needed, since a list of them could outweigh a narrow maze.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub rest: &'a str,
    pub next_number: usize,
    /// Whether an empty line follows every other, and is passed over.
    is_double_spaced: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Lines<'a> {
        Lines { rest: text, next_number: 1, is_double_spaced: false }
    }

    /// Passes over every second line from now on, if all those are empty, as in a paste from a web page.
    pub fn drop_double_spacing(&mut self) {
        let mut lines = self.clone().zip([false, true].into_iter().cycle());
        self.is_double_spaced = lines.all(|(line, is_second)| line.text.is_empty() == is_second);
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// Passes over the leading lines that `skip` takes, and gives the last of them.
    pub fn pass_over(&mut self, mut skip: impl FnMut(&Line) -> bool) -> Option<Line<'a>> {
        let (mut ahead, mut last) = (self.clone(), None);
        while let Some(line) = ahead.next().filter(&mut skip) {
            (*self, last) = (ahead.clone(), Some(line));
        }
        last
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let length = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(length);
        self.rest = &rest[ending(rest.as_bytes()).unwrap_or(0)..];
        let number = self.next_number;
        self.next_number += 1;
        if self.is_double_spaced {
            self.rest = &self.rest[ending(self.rest.as_bytes()).unwrap_or(0)..];
            self.next_number += 1;
        }
        Some(Line { number, text })
    }
}

impl Line<'_> {
    pub fn trim_end(self) -> Self {
        Line { text: self.text.trim_end(), ..self }
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::at_line(self.number, cause)
    }
}

/// Like `all`, but with no early exit, so that it vectorises.
pub(super) fn all_bytes(bytes: &[u8], accept: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(true, |all, &byte| all & accept(byte))
}
