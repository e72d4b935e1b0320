//! A picture as lines for a terminal, whose characters are about twice as tall as they are wide.
//!
//! A cell is two characters: the path or a mark, then the heat. Thin walls need lines and columns of their own, which
//! makes a cell four characters by two.

use super::ink::Ink;
use super::{Picture, legend};
use crate::graph::Graph;
use crate::{Cell, Move};

/// By the [`Move::bit`] of each side that is joined.
const WALL_JOINTS: [char; 16] = [' ', '╷', '╴', '┐', '╶', '┌', '─', '┬', '╵', '│', '┘', '┤', '└', '├', '┴', '┼'];
const PATH_JOINTS: [char; 13] = [' ', 'o', 'o', '╗', 'o', '╔', '═', ' ', 'o', '║', '╝', ' ', '╚'];
const DIGITS: &[u8; 11] = b"0123456789*";
const DIGIT_KEY: &str = "0 under 10%, 1 from 10%, ... 9 from 90%, * 100%, blank none";
/// Below this percentage the scale is dark enough for a white path.
const DARK_PERCENT: u8 = 35;

pub fn render(picture: &Picture, colour: bool) -> String {
    let escapes = |layer| {
        let escape = |[red, green, blue]: [u8; 3]| format!("\x1b[{layer};2;{red};{green};{blue}m");
        Ink::all().map(Ink::rgb).map(escape).collect()
    };
    let escapes = colour.then(|| [escapes(38), escapes(48)]);
    let mut page = Page { picture, text: String::new(), escapes, inks: [None; 2] };
    for row in 0..picture.maze.height {
        if row == 0 || picture.has_thin_walls {
            page.put_line_above(row);
        }
        page.put_row(row);
    }
    page.put_line_above(picture.maze.height);
    if picture.heat.is_some() {
        page.put_legend();
    }
    page.text
}

struct Page<'a> {
    picture: &'a Picture<'a>,
    text: String,
    /// In colour, what selects each ink as the foreground and as the background.
    escapes: Option<[Vec<String>; 2]>,
    /// The foreground and the background in force.
    inks: [Option<Ink>; 2],
}

impl Page<'_> {
    fn put_row(&mut self, row: usize) {
        let Picture { maze, has_thin_walls, .. } = *self.picture;
        self.put_gap('│');
        for col in 0..maze.width {
            self.put_cell(row * maze.width + col);
            if has_thin_walls || col + 1 == maze.width {
                let gap = self.link(row * maze.width + col, Move::Right, '═');
                self.put_gap(if self.has_line_left(row, col + 1) { '│' } else { gap });
            }
        }
        self.end_line();
    }

    fn put_cell(&mut self, cell: usize) {
        let (maze, fill) = (self.picture.maze, self.picture.fill(cell, Ink::WALL));
        let pen = match fill.percent() {
            Some(percent) if percent < DARK_PERCENT => Ink::CASING,
            Some(_) => Ink::WALL,
            None if fill == Ink::WALL => Ink::WALL,
            None => Ink::PATH,
        };
        let [left, middle, right] = if fill == Ink::WALL {
            ['█'; 3]
        } else if let Some(number) = self.number(cell) {
            let digit = |digit: u8| char::from(b'0' + digit);
            [' ', if number < 10 { ' ' } else { digit(number / 10) }, digit(number % 10)]
        } else {
            let digit =
                fill.percent().filter(|_| self.escapes.is_none()).map(|percent| DIGITS[usize::from(percent / 10)]);
            let right = digit.map_or(self.link(cell, Move::Right, '═'), char::from);
            [self.link(cell, Move::Left, '═'), PATH_JOINTS[usize::from(self.links(cell))], right]
        };
        if self.picture.has_thin_walls {
            self.put(left, pen, fill);
        }
        if self.picture.shows_ends && cell == maze.start {
            self.put('S', Ink::HALO, Ink::START);
        } else if self.picture.shows_ends && maze.is_goal(cell) {
            self.put('G', Ink::HALO, Ink::GOAL);
        } else {
            self.put(middle, pen, fill);
        }
        self.put(right, pen, fill);
        if self.is_padded() {
            self.put(if fill == Ink::WALL { '█' } else { ' ' }, pen, fill);
        }
    }

    /// Whether a cell has a third character, which keeps numbers apart where no thin walls do.
    fn is_padded(&self) -> bool {
        !self.picture.has_thin_walls && self.picture.trail.as_ref().is_some_and(|trail| !trail.hops.is_empty())
    }

    fn put_line_above(&mut self, row: usize) {
        let Picture { maze, has_thin_walls, .. } = *self.picture;
        for col in 0..maze.width {
            if col == 0 || has_thin_walls {
                self.put_corner(row, col);
            }
            let symbols = if self.has_line_above(row, col) {
                ['─'; 3]
            } else {
                [' ', self.link(row * maze.width + col, Move::Up, '║'), ' ']
            };
            let is_narrow = !has_thin_walls && !self.is_padded();
            symbols.into_iter().skip(usize::from(is_narrow)).for_each(|symbol| self.put_gap(symbol));
        }
        self.put_corner(row, maze.width);
        self.end_line();
    }

    /// The top left corner of a cell, which may lie just past the maze.
    fn put_corner(&mut self, row: usize, col: usize) {
        let maze = self.picture.maze;
        let arms = [
            (Move::Down, row < maze.height && self.has_line_left(row, col)),
            (Move::Left, col > 0 && self.has_line_above(row, col - 1)),
            (Move::Right, col < maze.width && self.has_line_above(row, col)),
            (Move::Up, row > 0 && self.has_line_left(row - 1, col)),
        ];
        let joined: u8 = arms.into_iter().filter_map(|(side, joined)| joined.then_some(side.bit())).sum();
        self.put_gap(WALL_JOINTS[usize::from(joined)]);
    }

    fn has_line_above(&self, row: usize, col: usize) -> bool {
        !self.picture.maze.can_move(Cell::new(row, col), Move::Up)
    }

    fn has_line_left(&self, row: usize, col: usize) -> bool {
        !self.picture.maze.can_move(Cell::new(row, col), Move::Left)
    }

    /// No line of characters can show a hop, so a path that has one numbers its cells instead. The goal keeps its mark.
    fn number(&self, cell: usize) -> Option<u8> {
        self.picture.trail.as_ref()?.numbers.get(cell).copied()?.filter(|_| !self.picture.maze.is_goal(cell))
    }

    fn links(&self, cell: usize) -> u8 {
        self.picture.trail.as_ref().filter(|trail| trail.hops.is_empty()).map_or(0, |trail| trail.links[cell])
    }

    /// `symbol` if the path crosses that `side` of `cell`, else a blank.
    fn link(&self, cell: usize, side: Move, symbol: char) -> char {
        if self.links(cell) & side.bit() != 0 { symbol } else { ' ' }
    }

    fn put_legend(&mut self) {
        self.text += legend::TITLE;
        if self.escapes.is_none() {
            self.text += &format!(": {DIGIT_KEY}\n");
            return;
        }
        self.text += "\n";
        (0..4).for_each(|_| self.put(' ', Ink::WALL, Ink::UNCROSSED));
        self.reset();
        self.text += "  ";
        (0..=40).for_each(|step| self.put(' ', Ink::WALL, Ink::of_share((f64::from(step) / 40.0).max(f64::EPSILON))));
        self.end_line();
        let numbers: String = legend::TICKS.iter().map(|(_, number)| format!("{number:10}")).collect();
        self.text += &format!("none  {}\n", numbers.trim_end());
    }

    /// A character between cells: a wall, the path or a blank.
    fn put_gap(&mut self, symbol: char) {
        // Beside solid walls, a light frame would look like a corridor.
        let fill = if self.picture.has_thin_walls { Ink::PAPER } else { Ink::WALL };
        self.put(symbol, if matches!(symbol, '═' | '║') { Ink::PATH } else { Ink::WALL }, fill);
    }

    fn put(&mut self, symbol: char, pen: Ink, fill: Ink) {
        if let Some(escapes) = &self.escapes {
            // A blank needs no foreground.
            for (layer, ink) in [pen, fill].into_iter().enumerate().skip(usize::from(symbol == ' ')) {
                if self.inks[layer].replace(ink) != Some(ink) {
                    self.text += &escapes[layer][usize::from(ink.0)];
                }
            }
        }
        self.text.push(symbol);
    }

    fn reset(&mut self) {
        if std::mem::take(&mut self.inks) != [None; 2] {
            self.text += "\x1b[0m";
        }
    }

    fn end_line(&mut self) {
        self.reset();
        self.text.push('\n');
    }
}
