//! Walls drawn between cells, as in micromouse files. Lines of posts alternate with lines of cells.
//!
//! ```text
//! o---o---o
//! | S | G |
//! o   o   o
//! |       |
//! o---o---o
//! ```

use super::ends::Openings;
use super::lines::{Line, Lines};
use super::sheet::Sheet;
use crate::{Cell, Error, Maze, Move};

/// What a drawing holds besides the symbols in its cells.
#[derive(Default)]
pub(super) struct ThinWalls {
    /// For each cell, the bits of the moves left and up that a wall blocks.
    blocked: Vec<u8>,
    pub openings: Openings,
}

impl ThinWalls {
    pub fn add_to(&self, maze: &mut Maze) -> Result<(), Error> {
        for (index, &blocked) in self.blocked.iter().enumerate() {
            Move::each_of(blocked).try_for_each(|side| maze.add_wall(maze.cell_at(index), side))?;
        }
        Ok(())
    }
}

pub(super) fn is_first_line(text: &str) -> bool {
    matches!(text.trim_start().as_bytes(), [post, b'-' | b' ', ..] if is_post(*post))
}

fn is_post(symbol: u8) -> bool {
    matches!(symbol, b'o' | b'+')
}

pub(super) fn read(lines: Lines) -> Result<(Sheet, ThinWalls), Error> {
    let mut lines = lines.map(Line::trim_end);
    let top = lines.next().ok_or_else(|| Error::input("the input is empty"))?;
    let posts: Vec<usize> = (0..top.text.len()).filter(|&offset| is_post(top.text.as_bytes()[offset])).collect();
    if posts.len() < 2 {
        return Err(top.error("a wall drawing needs at least two posts in a line"));
    }
    let mut drawing = Drawing { posts, sheet: Sheet::with_capacity(0), walls: ThinWalls::default() };
    let mut floors = drawing.read_floors(&top)?;
    drawing.walls.openings.top = gaps(&floors, 0);
    let unfinished = |line: Line| line.error("the drawing ends without its bottom line of posts");
    while let Some(row) = lines.next() {
        drawing.read_row(&row, &floors)?;
        floors = drawing.read_floors(&lines.next().ok_or_else(|| unfinished(row))?)?;
    }
    let last_row = drawing.sheet.height.checked_sub(1).ok_or_else(|| unfinished(top))?;
    drawing.walls.openings.bottom = gaps(&floors, last_row);
    Ok((drawing.sheet, drawing.walls))
}

fn gaps(floors: &[bool], row: usize) -> Vec<Cell> {
    (0..floors.len()).filter(|&col| !floors[col]).map(|col| Cell::new(row, col)).collect()
}

/// Trailing blanks were trimmed, so a line goes on with blanks for ever.
fn symbol_at(line: &Line, offset: usize) -> u8 {
    line.text.as_bytes().get(offset).copied().unwrap_or(b' ')
}

struct Drawing {
    /// The offsets of the posts in the top line, which all lines follow.
    posts: Vec<usize>,
    sheet: Sheet,
    walls: ThinWalls,
}

impl Drawing {
    /// Whether each stretch between posts is a wall.
    fn read_floors(&self, line: &Line) -> Result<Vec<bool>, Error> {
        self.check_extent(line)?;
        let expect =
            |offset, is_valid: bool, expected| if is_valid { Ok(()) } else { Err(line.unexpected(offset, expected)) };
        let expect_post = |offset| expect(offset, is_post(symbol_at(line, offset)), "a post, o or +");
        expect_post(self.posts[0])?;
        let read_stretch = |&[left, right]: &[usize; 2]| {
            let first = symbol_at(line, left + 1);
            expect(left + 1, matches!(first, b'-' | b' '), "- or a blank")?;
            for offset in left + 2..right {
                expect(offset, symbol_at(line, offset) == first, "a whole wall or a whole gap between posts")?;
            }
            expect_post(right).map(|()| first == b'-')
        };
        self.posts.array_windows().map(read_stretch).collect()
    }

    /// Reads the symbols in a row's cells, and the walls beside them.
    fn read_row(&mut self, line: &Line, floors_above: &[bool]) -> Result<(), Error> {
        self.check_extent(line)?;
        let (row, width) = (self.sheet.height, floors_above.len());
        for (col, &[left, right]) in self.posts.array_windows().enumerate() {
            let bit = |is_wall: bool, side: Move| if is_wall { side.bit() } else { 0 };
            self.walls.blocked.push(bit(has_wall(line, left)?, Move::Left) | bit(floors_above[col], Move::Up));
            self.sheet.push_char(read_symbol(line, left + 1..right)?, line.number)?;
        }
        for (post, col) in [(0, 0), (width, width - 1)] {
            if !has_wall(line, self.posts[post])? {
                self.walls.openings.sides.push(Cell::new(row, col));
            }
        }
        self.sheet.end_row(line.number)
    }

    fn check_extent(&self, line: &Line) -> Result<(), Error> {
        if let Some(offset) = line.text.bytes().position(|symbol| !symbol.is_ascii()) {
            return Err(line.unexpected(offset, "only ASCII in a wall drawing"));
        }
        if !line.text.is_empty() && line.indent() < self.posts[0] {
            return Err(line.unexpected(line.indent(), "a blank left of the first post"));
        }
        if line.text.len() > self.posts[self.posts.len() - 1] + 1 {
            return Err(line.error("the line runs past the drawing's right edge"));
        }
        Ok(())
    }
}

/// The one symbol in a cell, or a blank.
fn read_symbol(line: &Line, offsets: std::ops::Range<usize>) -> Result<char, Error> {
    let mut found = b' ';
    for offset in offsets {
        match symbol_at(line, offset) {
            b' ' => {}
            b'|' | b'-' | b'+' => return Err(line.unexpected(offset, "a blank or a mark inside a cell")),
            symbol if found == b' ' || found == symbol => found = symbol,
            _ => return Err(line.unexpected(offset, "one mark to a cell")),
        }
    }
    Ok(found.into())
}

fn has_wall(line: &Line, offset: usize) -> Result<bool, Error> {
    match symbol_at(line, offset) {
        b'|' => Ok(true),
        b' ' => Ok(false),
        _ => Err(line.unexpected(offset, "| or a blank")),
    }
}
