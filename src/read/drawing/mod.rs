//! Walls drawn between cells. `strokes` turns every style into this one, and `lattice` finds its lines.
//!
//! ```text
//! +---+---+
//! | S | G |
//! +   +   +
//! |       |
//! +---+---+
//! ```

mod lattice;
mod strokes;

use std::ops::Range;

use super::ends::Defaults;
use super::layout::Layout;
use super::legend::Kind;
use super::lines::Lines;
use super::sheet::Sheet;
use super::thin_walls::ThinWalls;
use super::{ReadOptions, micromouse};
use crate::Error;
use lattice::Lattice;
pub(super) use strokes::has_posts;
use strokes::{ACROSS, POST, Strokes, Style, UPRIGHT};

pub(super) struct Drawing {
    pub sheet: Sheet,
    /// `None` for a frame round cells that are walls or not.
    walls: Option<ThinWalls>,
}

pub(super) fn is_in(lines: Lines, options: &ReadOptions) -> bool {
    let first = lines.peek().map_or("", |line| line.text);
    // Naming a stroke as a wall makes a cell of each character.
    let names_a_stroke = first.chars().any(|symbol| strokes::is_across(symbol) && options.names(symbol));
    let has_a_stroke = options.walls.is_empty() || first.contains(strokes::is_across);
    Style::of(lines).is_some() && has_a_stroke && !names_a_stroke && !options.names('-')
}

pub(super) fn read(lines: Lines) -> Result<Drawing, Error> {
    let style = Style::of(lines.clone()).unwrap_or(Style::Posts);
    let lines = strokes::translate(lines, style)?;
    let lattice = Lattice::find(&lines, style)?;
    let mut sheet = Sheet::with_capacity(0);
    let (&[top, .., bottom], &[left, .., right]) = (&lattice.rows[..], &lattice.columns[..]) else {
        return Err(Error::input("a wall drawing needs lines on both sides of a cell"));
    };
    if style == Style::Boxes && lattice.rows.len() == 2 && lattice.columns.len() == 2 {
        // With no wall inside, nothing else shows the size of a cell, so it is the one that `draw` writes.
        for line in &lines[top + 1..bottom] {
            for column in (left + 1..right).step_by(2) {
                if column + 1 == right || line.at(column + 1) != if line.at(column) == b'#' { b'#' } else { b' ' } {
                    return Err(line.error(
                        "inside a bare frame, a cell is two wall characters, or a blank or a mark and then a blank; \
                         for one character to a cell, take the frame away and write open cells as dots",
                    ));
                }
                sheet.push_char(read_cell(std::slice::from_ref(line), column..column + 2)?, line.number)?;
            }
            sheet.end_row(line.number)?;
        }
        return Ok(Drawing { sheet, walls: None });
    }

    let mut walls = ThinWalls::default();
    let stretches = || lattice.columns.array_windows().map(|&[left, right]| left + 1..right);
    for (index, &row) in lattice.rows.iter().enumerate() {
        for columns in stretches() {
            walls.floors.push(read_floor(&lines[row], columns, style)?);
        }
        let Some(&next) = lattice.rows.get(index + 1) else { break };
        // An underscore is the floor of a cell on its own line.
        let inside = &lines[row + 1..next + usize::from(style == Style::Underscores)];
        for &column in &lattice.columns {
            walls.sides.push(read_side(inside, column, style)?);
        }
        stretches().try_for_each(|columns| sheet.push_char(read_cell(inside, columns)?, inside[0].number))?;
        sheet.end_row(inside[0].number)?;
    }
    Ok(Drawing { sheet, walls: Some(walls) })
}

impl Drawing {
    pub fn lay_out(self, options: &ReadOptions) -> Result<Layout, Error> {
        let mut layout = Layout::of_sheet(self.sheet, Kind::Drawing, options)?;
        let sides = [layout.maze.height, layout.maze.width];
        let is_contest_size = sides == [micromouse::SIDE; 2] || sides == [Defaults::HALF_SIZE; 2];
        layout.defaults = match self.walls.map(|walls| walls.add_to(&mut layout.maze)) {
            Some(openings) if openings.is_closed() && is_contest_size => Defaults::Micromouse,
            openings => openings.and_then(|it| it.entrances()).unwrap_or(Defaults::OpenCorners),
        };
        Ok(layout)
    }
}

/// Whether a stretch between two posts is a wall.
fn read_floor(line: &Strokes, columns: Range<usize>, style: Style) -> Result<bool, Error> {
    let is_mark = |column: &usize| style == Style::Underscores && !matches!(line.at(*column), b' ' | b'_' | UPRIGHT);
    let mut shown = columns.clone().filter(|column| !is_mark(column));
    let Some(first) = shown.next() else {
        return Err(
            line.unexpected(columns.start, "_ or a blank, as a mark would hide the floor; name its cell instead")
        );
    };
    if !matches!(line.at(first), ACROSS | b'_' | b' ') {
        return Err(line.unexpected(first, "a wall or a blank"));
    }
    match shown.find(|&column| line.at(column) != line.at(first)) {
        Some(column) => Err(line.unexpected(column, "a whole wall or a whole gap between posts")),
        None => Ok(line.at(first) != b' '),
    }
}

/// Whether the lines of a row of cells have a wall in a column.
fn read_side(lines: &[Strokes], column: usize, style: Style) -> Result<bool, Error> {
    let is_wall = |line: &Strokes| match line.at(column) {
        UPRIGHT => Ok(true),
        b' ' => Ok(false),
        b'_' | b'.' if style == Style::Underscores => Ok(false),
        _ => Err(line.unexpected(column, "| or a blank")),
    };
    let first = is_wall(&lines[0])?;
    for line in &lines[1..] {
        if is_wall(line)? != first {
            return Err(line.unexpected(column, "the same as in the line above, which is in the same cell"));
        }
    }
    Ok(first)
}

/// The one symbol in a cell, or a blank.
fn read_cell(lines: &[Strokes], columns: Range<usize>) -> Result<char, Error> {
    let mut found = b' ';
    for (line, column) in lines.iter().flat_map(|line| columns.clone().map(move |column| (line, column))) {
        match line.at(column) {
            b' ' | b'_' => {}
            UPRIGHT | ACROSS | POST => return Err(line.unexpected(column, "a blank or a mark inside a cell")),
            symbol if found == b' ' || found == symbol => found = symbol,
            _ => return Err(line.unexpected(column, "one mark to a cell")),
        }
    }
    Ok(found.into())
}
