//! What a caller can say about a file.

use std::fmt;
use std::str::FromStr;

use super::Scale;
use super::symbols::ARROWS;
use crate::{Cell, Error};

/// A way of writing a maze down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `1` (open) and `0` (wall), packed or with separators.
    Matrix,
    /// A list of rows in brackets, as JSON, source code or numpy writes it.
    Literal,
    /// Rows of `#` or blocks (walls) and dots or blanks (open).
    Characters,
    /// Walls drawn between cells with posts and strokes, box-drawing characters or underscores.
    Drawing,
    /// A `.map` file of the Moving AI benchmarks.
    MovingAi,
    /// A micromouse maze of 256 bytes.
    Maz,
    /// A micromouse maze with a line `x y N E S W` for each cell.
    Num,
    /// A PNG picture. Like the other pictures, it needs the feature `pictures`.
    Png,
    /// A JPEG picture.
    Jpeg,
    /// A GIF picture.
    Gif,
    /// A BMP picture.
    Bmp,
    /// A WebP picture.
    WebP,
    /// A PBM, PGM, PPM or PAM picture.
    Pnm,
    /// A graph with the lines `p edge N M` and `e U V`, and perhaps `t S G` for the ends and `l N` for the greatest
    /// length.
    Dimacs,
    /// A graph with two names and perhaps a cost on each line. It is never detected.
    Edges,
    /// The same, but each step leads only from the first name to the second. A DIMACS file with the lines `p sp N M`
    /// and `a U V COST` is detected, and read as this.
    Arcs,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[
        Format::Matrix,
        Format::Literal,
        Format::Characters,
        Format::Drawing,
        Format::MovingAi,
        Format::Maz,
        Format::Num,
        Format::Png,
        Format::Jpeg,
        Format::Gif,
        Format::Bmp,
        Format::WebP,
        Format::Pnm,
        Format::Dimacs,
        Format::Edges,
        Format::Arcs,
    ];

    /// The name that it is printed as and parsed from.
    pub fn name(self) -> &'static str {
        match self {
            Format::Matrix => "matrix",
            Format::Literal => "literal",
            Format::Characters => "characters",
            Format::Drawing => "drawing",
            Format::MovingAi => "movingai",
            Format::Maz => "maz",
            Format::Num => "num",
            Format::Png => "png",
            Format::Jpeg => "jpeg",
            Format::Gif => "gif",
            Format::Bmp => "bmp",
            Format::WebP => "webp",
            Format::Pnm => "pnm",
            Format::Dimacs => "dimacs",
            Format::Edges => "edges",
            Format::Arcs => "arcs",
        }
    }

    /// Whether it has vertices and edges, and no cells.
    pub fn is_graph(self) -> bool {
        matches!(self, Format::Dimacs | Format::Edges | Format::Arcs)
    }

    /// Whether it has pixels, whose wall is `dark` or `light`.
    pub fn is_picture(self) -> bool {
        matches!(self, Format::Png | Format::Jpeg | Format::Gif | Format::Bmp | Format::WebP | Format::Pnm)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format, Error> {
        (Format::ALL.iter().copied().find(|format| format.name() == name))
            .ok_or_else(|| Error::input(format!("no format is named {name:?}")))
    }
}

/// A start or a goal, written `ROW,COL` or as a symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// This cell.
    Cell(Cell),
    /// Wherever the file has this symbol, or the vertex of a graph that has this name.
    Symbol(String),
}

impl From<Cell> for End {
    fn from(cell: Cell) -> End {
        End::Cell(cell)
    }
}

impl FromStr for End {
    type Err = Error;

    fn from_str(text: &str) -> Result<End, Error> {
        if text.contains(',') { text.parse().map(End::Cell) } else { Ok(End::Symbol(text.to_owned())) }
    }
}

/// What the symbols of a file say, besides wall and floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cells {
    /// A cell marked `^`, `v`, `<` or `>` can be left only that way.
    Arrows,
    /// A number is the longest jump from its cell. 0 is a wall.
    Jumps,
    /// A number is the cost of entering its cell. `#` is a wall, and 0 is not.
    Costs,
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Cells::Arrows => "arrows",
            Cells::Jumps => "jumps",
            Cells::Costs => "costs",
        })
    }
}

impl FromStr for Cells {
    type Err = Error;

    fn from_str(name: &str) -> Result<Cells, Error> {
        let kind = [Cells::Arrows, Cells::Jumps, Cells::Costs].into_iter().find(|kind| kind.to_string() == name);
        kind.ok_or_else(|| Error::input("cells are arrows, jumps or costs"))
    }
}

/// What overrides the defaults of a file.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, in place of the detected one.
    pub format: Option<Format>,
    /// The symbols that are walls, unless this is empty. Every other symbol is then open, unless cells are numbers.
    pub walls: Vec<String>,
    /// The size of a cell, for a maze that is drawn enlarged.
    pub scale: Option<Scale>,
    /// The start, in place of the marked or default one.
    pub start: Option<End>,
    /// The goals, in place of the marked or default ones, unless this is empty.
    pub goals: Vec<End>,
    /// What the symbols say besides wall and floor.
    pub cells: Option<Cells>,
    /// Symbols that each mark the two ends of a portal.
    pub portals: Vec<String>,
}

impl ReadOptions {
    /// The symbols that are named as a wall, an end, a portal or an arrow.
    pub(super) fn symbols(&self) -> impl Iterator<Item = &str> {
        let ends = self.start.iter().chain(&self.goals).filter_map(|end| match end {
            End::Symbol(symbol) => Some(symbol),
            End::Cell(_) => None,
        });
        let arrows = ARROWS.iter().map(|arrow| arrow.0).filter(|_| self.cells == Some(Cells::Arrows));
        self.walls.iter().chain(ends).chain(&self.portals).map(String::as_str).chain(arrows)
    }

    /// Whether any number may be a cell.
    pub(super) fn has_numbers(&self) -> bool {
        matches!(self.cells, Some(Cells::Jumps | Cells::Costs))
    }

    /// Whether they give a meaning to any symbol beyond the usual ones.
    pub(super) fn names_any(&self) -> bool {
        self.has_numbers() || self.symbols().next().is_some()
    }

    pub(super) fn names(&self, symbol: char) -> bool {
        self.symbols().any(|named| named.parse() == Ok(symbol))
    }
}
