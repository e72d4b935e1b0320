//! The lines that hold the maze, without the titles, comments and blank lines around them.

use super::lines::{Line, Lines};
use super::symbols::{self, fields, is_blank_or_separator, is_mark, is_wall_or_dot};
use super::{ReadOptions, drawing, moving_ai};
use crate::Error;

/// What Markdown puts above and below a block of code.
const FENCE: &str = "```";

pub(super) fn without_closing_fence(text: &str) -> &str {
    text.trim_end().strip_suffix(FENCE).filter(|inside| inside.contains(FENCE)).unwrap_or(text)
}

pub(super) struct Body<'a> {
    /// At least one.
    pub lines: Lines<'a>,
    /// The lines just above and below, which may be rows if blanks are cells.
    pub neighbours: [Option<Line<'a>>; 2],
}

pub(super) fn find<'a>(text: &'a str, options: &ReadOptions) -> Result<Body<'a>, Error> {
    // A line of bars is no empty row, but the cells of a drawing.
    let is_filler = |symbol| is_blank_or_separator(symbol) && symbol != '|' && !options.names(symbol);
    let content = text.trim_end_matches(is_filler);
    if content.is_empty() {
        return Err(Error::input("the input is empty"));
    }
    let end = text[content.len()..].find(['\n', '\r']).map_or(text.len(), |rest| content.len() + rest);
    let last_row = LastRow::new(content.rsplit(['\n', '\r']).next().unwrap_or(content), options);
    let mut lines = Lines::new(&text[..end]);
    let mut follows_title = false;
    let above = lines.pass_over(|line| {
        let text = line.text.trim_matches(is_filler);
        let is_underline = follows_title && last_row.is_underline(text);
        follows_title = !moving_ai::is_first_line(text) && last_row.is_title(text);
        text.is_empty() || follows_title || is_underline
    });
    if lines.rest.is_empty() {
        return Err(Error::input("there is text, but no maze"));
    }
    // In a drawing with no upright wall, an empty line is a row of cells.
    if lines.rest.contains('|') || !lines.peek().is_some_and(|line| drawing::has_posts(line.text)) {
        lines.drop_double_spacing();
    }
    Ok(Body { lines, neighbours: [above, Lines::new(&text[end..]).nth(1)] })
}

/// No title comes last, so the last row shows what a row looks like.
struct LastRow {
    /// Its characters and those that options name, sorted.
    alphabet: Vec<char>,
    length: usize,
    fields: usize,
    is_numeric: bool,
    /// Whether cells are letters, so that a row may look like a word.
    is_lettered: bool,
}

impl LastRow {
    fn new(text: &str, options: &ReadOptions) -> LastRow {
        const SAMPLE: usize = 1000;
        let text = text.trim();
        let sample = &text[..text.floor_char_boundary(SAMPLE)];
        let digits = if options.has_numbers() { "0123456789#." } else { "" };
        let mut alphabet: Vec<char> = options.symbols().chain([sample, digits]).flat_map(str::chars).collect();
        alphabet.sort_unstable();
        alphabet.dedup();
        let is_numeric = symbols::is_numeric(text);
        let is_posts = options.walls.is_empty() && drawing::has_posts(text);
        let is_lettered =
            !is_numeric && !is_posts && alphabet.iter().any(|&symbol| symbol.is_alphabetic() && !is_mark(symbol));
        LastRow { alphabet, length: text.chars().count(), fields: fields(text).count(), is_numeric, is_lettered }
    }

    fn has(&self, symbol: char) -> bool {
        self.alphabet.binary_search(&symbol).is_ok()
    }

    /// A title has words, and less than half a row of cells. Anything closer to a row is read as one.
    fn is_title(&self, text: &str) -> bool {
        let has_word = text.split(|symbol: char| !symbol.is_alphabetic()).any(|letters| self.is_word(letters));
        let is_comment =
            text.starts_with("//") || self.is_numeric && (text.starts_with("# ") || text.starts_with("% "));
        if is_comment && has_word || text.starts_with(FENCE) {
            return true;
        }
        (is_comment || has_word) && !self.has_shape_of(text) && !self.is_half_filled_by(text)
    }

    /// Whether `text` may be a row of other symbols, such as the `#N/A` of a spreadsheet.
    fn has_shape_of(&self, text: &str) -> bool {
        let has_as_many_fields = self.fields > 1 && fields(text).count() == self.fields;
        if self.is_lettered {
            return has_as_many_fields || text.chars().count() == self.length;
        }
        let repeats = || fields(text).zip(fields(text).skip(1)).any(|(one, next)| one == next);
        has_as_many_fields && (fields(text).any(|field| self.is_only_cells(field)) || repeats())
    }

    fn is_half_filled_by(&self, text: &str) -> bool {
        let whole_cells = fields(text).filter(|field| self.is_only_cells(field));
        if self.is_numeric && self.fields > 1 {
            return 2 * whole_cells.count() >= self.fields;
        }
        // After a leading word, the digits of a size or a date are no cells.
        let cells = if fields(text).next().is_some_and(|first| first.chars().all(char::is_alphabetic)) {
            whole_cells.flat_map(str::chars).count()
        } else {
            text.chars().filter(|&symbol| self.is_cell(symbol)).count()
        };
        2 * cells >= if self.fields > 1 { self.length.div_ceil(2) } else { self.length }
    }

    fn is_only_cells(&self, field: &str) -> bool {
        symbols::canonical(field).chars().all(|symbol| self.is_cell(symbol))
    }

    fn is_word(&self, letters: &str) -> bool {
        letters.len() >= 3
            && symbols::value(letters).is_none()
            && !letters.chars().all(|letter| matches!(letter, 'l' | 'I' | 'O' | 'o'))
            && letters.chars().any(|letter| !letters.starts_with(letter))
            && letters.chars().any(|letter| !is_mark(letter) && !self.has(letter))
    }

    fn is_cell(&self, symbol: char) -> bool {
        let is_usual = if self.is_numeric { matches!(symbol, '0' | '1') } else { is_wall_or_dot(symbol) };
        is_usual || self.has(symbol) && !is_blank_or_separator(symbol) && !symbol.is_alphabetic()
    }

    fn is_underline(&self, text: &str) -> bool {
        ['-', '='].into_iter().any(|rule| !self.has(rule) && text.chars().all(|symbol| symbol == rule))
    }
}
