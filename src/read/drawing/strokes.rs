//! The characters of each style of drawing, as the same few strokes.

use crate::Error;
use crate::read::lines::{Line, Lines};
use crate::read::symbols::WALLS;

pub const POST: u8 = b'+';
pub const ACROSS: u8 = b'-';
pub const UPRIGHT: u8 = b'|';

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// `+--+` or `o--o`, and `|`.
    Posts,
    /// Unicode's box-drawing characters, with no post where no wall meets another.
    Boxes,
    /// `|_ _|`, where a line holds both cells and the walls below them.
    Underscores,
}

impl Style {
    /// By the first lines.
    pub fn of(mut lines: Lines) -> Option<Style> {
        let first = lines.next()?.text.trim();
        if has_posts(first) {
            Some(Style::Posts)
        } else if first.starts_with(is_box) {
            Some(Style::Boxes)
        } else {
            let is_roof = first.contains('_') && first.chars().all(|symbol| matches!(symbol, '_' | ' ' | '.'));
            (is_roof && lines.next()?.text.contains('|')).then_some(Style::Underscores)
        }
    }
}

/// Whether `text` begins as a line of posts does.
pub fn has_posts(text: &str) -> bool {
    matches!(text.trim_start().as_bytes(), [b'o' | POST, ACROSS | b' ', ..])
}

fn is_box(symbol: char) -> bool {
    ('─'..='╿').contains(&symbol)
}

pub fn is_across(symbol: char) -> bool {
    "-_─━═┄┅┈┉╌╍".contains(symbol)
}

/// A line with a byte for each character. It goes on with blanks for ever.
pub struct Strokes<'a> {
    pub number: usize,
    text: &'a str,
    pub bytes: Vec<u8>,
}

impl Strokes<'_> {
    pub fn at(&self, column: usize) -> u8 {
        self.bytes.get(column).copied().unwrap_or(b' ')
    }

    pub fn columns_of(&self, stroke: u8) -> impl Iterator<Item = usize> + Clone {
        memchr::memchr_iter(stroke, &self.bytes)
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::at_line(self.number, cause)
    }

    pub fn unexpected(&self, column: usize, expected: &str) -> Error {
        self.error(match self.text.chars().nth(column) {
            Some(found) => format!("found {found:?} in column {}, expected {expected}", column + 1),
            None => format!("the line ends before column {}, expected {expected}", column + 1),
        })
    }
}

pub fn translate(lines: Lines, style: Style) -> Result<Vec<Strokes>, Error> {
    // `draw` shows a path in double lines, inside a frame of single ones.
    let has_double_walls = lines.peek().is_some_and(|line| line.text.contains(|symbol| ('═'..='╬').contains(&symbol)));
    let translate_line = |Line { number, text }| {
        let mut line = Strokes { number, text, bytes: Vec::with_capacity(text.len()) };
        let has_posts = has_posts(text) && !text.contains('|');
        for (column, symbol) in text.chars().enumerate() {
            line.bytes.push(match symbol {
                'o' if has_posts => POST,
                '_' if style != Style::Underscores => Err(line.unexpected(column, "no underscore among lines"))?,
                _ if symbol.is_ascii() => symbol as u8,
                '\u{a0}' => b' ',
                _ if WALLS.contains(&symbol) => b'#',
                '═'..='╬' if !has_double_walls => Err(line.unexpected(column, "a maze with no path drawn on it"))?,
                '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => UPRIGHT,
                _ if is_across(symbol) => ACROSS,
                _ if is_box(symbol) => POST,
                _ => Err(line.unexpected(column, "only ASCII and box-drawing characters in a wall drawing"))?,
            });
        }
        Ok(line)
    };
    lines.map(Line::trim_end).map(translate_line).collect()
}
