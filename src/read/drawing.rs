//! Walls drawn between cells, as in micromouse files. Lines of posts alternate with lines of cells.
//!
//! ```text
//! o---o---o
//! | S | G |
//! o   o   o
//! |       |
//! o---o---o
//! ```

use super::ends::{Ends, Openings};
use super::lines::Line;
use crate::{Cell, Error, Maze, Move};

pub(super) fn is_post(symbol: u8) -> bool {
    matches!(symbol, b'o' | b'+')
}

pub(super) fn read(lines: &[Line]) -> Result<(Maze, Ends), Error> {
    let top = &lines[0];
    let Some(between_posts) = top.text.bytes().skip(1).position(is_post) else {
        return Err(top.error("a wall drawing needs at least two posts in a line"));
    };
    if lines.len() < 3 || lines.len().is_multiple_of(2) {
        return Err(lines[lines.len() - 1].error("the drawing ends without its bottom line of posts"));
    }
    let pitch = between_posts + 1;
    let width = (top.text.len() - 1) / pitch;
    // Lines of posts are as long as the maze is wide, so the text bounds the memory taken below.
    for line in lines.iter().step_by(2) {
        check_posts(line, pitch, width)?;
    }
    let maze = Maze::from_fn(lines.len() / 2, width, |_| true)?;
    let mut drawing = Drawing { maze, pitch, start: None, goals: Vec::new(), openings: Openings::default() };
    for (index, line) in lines.iter().enumerate() {
        if line.text.len() > width * pitch + 1 {
            return Err(line.error("the line runs past the drawing's right edge"));
        }
        if index.is_multiple_of(2) { drawing.read_floors(line, index / 2) } else { drawing.read_row(line, index / 2) }?;
    }
    Ok((drawing.maze, Ends::choose(drawing.start, drawing.goals, drawing.openings)))
}

/// Trailing blanks were trimmed, so a line goes on with blanks for ever.
fn symbol_at(line: &Line, offset: usize) -> u8 {
    line.text.as_bytes().get(offset).copied().unwrap_or(b' ')
}

/// Checks a line of posts, between which each stretch is all wall or all gap.
fn check_posts(line: &Line, pitch: usize, width: usize) -> Result<(), Error> {
    for offset in 0..=width * pitch {
        let symbol = symbol_at(line, offset);
        let (is_valid, expected) = match offset % pitch {
            0 => (is_post(symbol), "a post, o or +"),
            1 => (matches!(symbol, b'-' | b' '), "- or a blank"),
            _ => (symbol == symbol_at(line, offset - 1), "a whole wall or a whole gap between posts"),
        };
        if !is_valid {
            return Err(line.unexpected(offset, expected));
        }
    }
    Ok(())
}

struct Drawing {
    maze: Maze,
    /// Columns of text from one post to the next.
    pitch: usize,
    start: Option<Cell>,
    goals: Vec<Cell>,
    openings: Openings,
}

impl Drawing {
    /// Reads the walls above `row`, which is one past the last row for the bottom line.
    fn read_floors(&mut self, line: &Line, row: usize) -> Result<(), Error> {
        for col in 0..self.maze.width {
            match (symbol_at(line, col * self.pitch + 1) == b'-', row) {
                (false, 0) => self.openings.top.push(Cell::new(0, col)),
                (false, _) if row == self.maze.height => self.openings.bottom.push(Cell::new(row - 1, col)),
                (true, 1..) => self.maze.add_wall(Cell::new(row - 1, col), Move::Down)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Reads the marks in `row`, and the walls beside its cells.
    fn read_row(&mut self, line: &Line, row: usize) -> Result<(), Error> {
        let width = self.maze.width;
        for col in 0..width {
            let (cell, side) = (Cell::new(row, col), col * self.pitch);
            if has_wall(line, side)? {
                self.maze.add_wall(cell, Move::Left)?;
            } else if col == 0 {
                self.openings.sides.push(cell);
            }
            (side + 1..side + self.pitch).try_for_each(|offset| self.read_mark(line, offset, cell))?;
        }
        if !has_wall(line, width * self.pitch)? {
            self.openings.sides.push(Cell::new(row, width - 1));
        }
        Ok(())
    }

    fn read_mark(&mut self, line: &Line, offset: usize, cell: Cell) -> Result<(), Error> {
        match symbol_at(line, offset).to_ascii_uppercase() {
            b' ' => {}
            b'S' | b'A' => {
                if let Some(first) = self.start.replace(cell) {
                    return Err(line.error(format!("a second start is marked at {cell}; the first is at {first}")));
                }
            }
            b'E' | b'G' | b'B' => self.goals.push(cell),
            _ => return Err(line.unexpected(offset, "a blank, a start (S, A) or a goal (E, G, B)")),
        }
        Ok(())
    }
}

fn has_wall(line: &Line, offset: usize) -> Result<bool, Error> {
    match symbol_at(line, offset) {
        b'|' => Ok(true),
        b' ' => Ok(false),
        _ => Err(line.unexpected(offset, "| or a blank")),
    }
}
