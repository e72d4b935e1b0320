//! Where everything lies in a PNG or an SVG. Lengths are in pixels.

use std::ops::Range;

use super::canvas::{Canvas, Label, Rect};
use super::ink::Ink;
use super::{Picture, font, legend};
use crate::graph::grid::is_thin_wall;
use crate::{Cell, Move};

/// Cells shrink to keep the maze's longer side within this, for as long as they can.
const FITTED_SIDE: usize = 2048;
const LARGEST_CELL: usize = 32;
/// The smallest cell that holds a letter. The marks on smaller ones get a ring or ticks instead.
const LETTERED_CELL: usize = 14;
/// A path through cells up to this size would be lost among dark walls.
const FADED_CELL: usize = 6;
/// The rings of more goals than this would hide the maze.
const MOST_RINGS: usize = 16;

pub struct Scene<'a> {
    pub width: usize,
    pub height: usize,
    picture: &'a Picture<'a>,
    /// The side of a cell.
    cell: usize,
    /// The side of a dot of the legend's font, which sizes all that is not sized by the cell.
    dot: usize,
    /// What the cells cover.
    grid: Rect,
    wall: Ink,
}

impl<'a> Scene<'a> {
    pub fn new(picture: &'a Picture<'a>) -> Scene<'a> {
        let maze = picture.maze;
        let smallest = 1 + usize::from(picture.has_thin_walls);
        let cell = (FITTED_SIDE / maze.height.max(maze.width)).clamp(smallest, LARGEST_CELL);
        let (grid_width, grid_height) = (maze.width * cell, maze.height * cell);
        let dot = (grid_width.min(2 * grid_height) / 512).clamp(2, 16);
        let margin = 8 * dot;
        let (legend_width, legend_height) =
            if picture.heat.is_some() { (legend::WIDTH * dot, legend::HEIGHT * dot + margin) } else { (0, 0) };
        let (width, height) = (grid_width.max(legend_width) + 2 * margin, grid_height + legend_height + 2 * margin);
        let grid = Rect { x: (width - grid_width) / 2, y: margin, width: grid_width, height: grid_height };
        let fades = cell <= FADED_CELL && picture.trail.is_some() && picture.heat.is_none();
        Scene { width, height, picture, cell, dot, grid, wall: if fades { Ink::FADED_WALL } else { Ink::WALL } }
    }

    /// Draws at least all that touches these `lines` of pixels, on a canvas that starts as [`Ink::PAPER`].
    pub fn draw(&self, canvas: &mut impl Canvas, lines: Range<usize>) {
        // Walls and the path reach into the next row.
        let row_at = |y: usize| y.saturating_sub(self.grid.y) / self.cell;
        let end = (row_at(lines.end) + 2).min(self.picture.maze.height);
        let rows = row_at(lines.start).saturating_sub(1).min(end)..end;
        self.draw_cells(canvas, rows.clone());
        self.draw_thin_walls(canvas, rows.clone());
        self.draw_path(canvas, rows.clone());
        if self.picture.shows_ends {
            self.draw_marks(canvas, rows);
        } else {
            // A bar as wide as a cell, by which the picture can be read back.
            canvas.fill(Rect { y: self.grid.y - 5 * self.dot, width: self.cell, height: 2, ..self.grid }, Ink::START);
        }
        if self.picture.heat.is_some() {
            let left = (self.width - legend::WIDTH * self.dot) / 2;
            legend::draw(canvas, left, 2 * self.grid.y + self.grid.height, self.dot);
        }
    }

    fn draw_cells(&self, canvas: &mut impl Canvas, rows: Range<usize>) {
        let width = self.picture.maze.width;
        let mut fills = Vec::with_capacity(width);
        for row in rows {
            fills.clear();
            fills.extend((row * width..(row + 1) * width).map(|cell| self.picture.fill(cell, self.wall)));
            let mut col = 0;
            for run in fills.chunk_by(Ink::eq) {
                if run[0] != Ink::PAPER {
                    canvas.fill(Rect { width: run.len() * self.cell, ..self.square(Cell::new(row, col)) }, run[0]);
                }
                col += run.len();
            }
        }
    }

    fn draw_thin_walls(&self, canvas: &mut impl Canvas, rows: Range<usize>) {
        let (maze, thickness) = (self.picture.maze, (self.cell / 8).max(1));
        canvas.surround(self.grid, thickness, self.wall);
        if !self.picture.has_thin_walls {
            return;
        }
        for (side, along) in [(Move::Down, Move::Right), (Move::Right, Move::Down)] {
            let is_walled = |Cell { row, col }| {
                let near = row * maze.width + col;
                let is_inner = if side == Move::Down { row + 1 < maze.height } else { col + 1 < maze.width };
                is_inner && is_thin_wall(maze.cells[near], maze.cells[maze.neighbour(near, side)], side)
            };
            self.runs(rows.clone(), along, is_walled, |mut line| {
                if side == Move::Down {
                    line.y += self.cell
                } else {
                    line.x += self.cell
                }
                canvas.fill(stroke(line, thickness.div_ceil(2), thickness), self.wall);
            });
        }
    }

    fn draw_path(&self, canvas: &mut impl Canvas, rows: Range<usize>) {
        let Some(trail) = &self.picture.trail else { return };
        let room = self.cell - usize::from(self.picture.has_thin_walls);
        let casing = if room >= 4 && self.picture.heat.is_some() { (room / 15).max(1) } else { 0 };
        // A quarter of a large cell, but most of a small one, or it would not be seen.
        let core = (self.cell / 4).max(room.saturating_sub(1 + casing).clamp(1, 5));
        let inset = (self.cell - core) / 2;
        let layers = [(Ink::CASING, casing), (Ink::PATH, 0)];
        for (ink, extra) in layers.into_iter().skip(usize::from(casing == 0)) {
            for along in [Move::Right, Move::Down] {
                let is_linked = |Cell { row, col }| trail.links[row * self.picture.maze.width + col] & along.bit() != 0;
                self.runs(rows.clone(), along, is_linked, |line| {
                    let line = Rect { x: line.x + inset, y: line.y + inset, ..line };
                    canvas.fill(stroke(line, 0, core).grown(extra), ink);
                });
            }
            let pen_at = |cell: Cell| {
                let Rect { x, y, .. } = self.square(cell);
                Rect { x: x + inset, y: y + inset, width: core, height: core }
            };
            let is_in_rows =
                |[from, to]: &&[Cell; 2]| from.row.min(to.row) < rows.end && from.row.max(to.row) >= rows.start;
            for &[from, to] in trail.hops.iter().filter(is_in_rows) {
                // A diagonal is a solid line. A longer step passes over cells that it does not visit, so it is dotted.
                let is_diagonal = from.row.abs_diff(to.row) == 1 && from.col.abs_diff(to.col) == 1;
                let (shrinking, spacing) =
                    if is_diagonal { (core / 8, (core / 8).max(1)) } else { (core / 4, core + 1) };
                dots(pen_at(from).shrunk(shrinking), pen_at(to).shrunk(shrinking), spacing)
                    .for_each(|dot| canvas.fill(dot.grown(extra), ink));
                if !is_diagonal {
                    [from, to].into_iter().for_each(|cell| canvas.fill(pen_at(cell).grown(core / 4 + extra), ink));
                }
            }
            canvas.fill(pen_at(self.picture.maze.cell_at(trail.end)).grown(core / 2 + extra), ink);
        }
    }

    fn draw_marks(&self, canvas: &mut impl Canvas, rows: Range<usize>) {
        let maze = self.picture.maze;
        let is_lettered = self.cell >= LETTERED_CELL;
        let rings_goals = maze.goals.len() <= MOST_RINGS;
        let first_from = |row| maze.goals.partition_point(|&goal| goal < row * maze.width);
        let goals = if rings_goals { &maze.goals } else { &maze.goals[first_from(rows.start)..first_from(rows.end)] };
        let marks = goals.iter().filter(|&&goal| goal != maze.start).map(|&goal| (goal, Ink::GOAL, "G"));
        let marks = marks.chain([(maze.start, Ink::START, "S")]);
        let marks = marks.map(|(cell, ink, text)| (self.square(maze.cell_at(cell)), ink, text));
        let is_singled_out = |ink| rings_goals || ink == Ink::START;
        // A ring hides cells, so the bare maze, which can be read back, gets ticks in its margin instead.
        let is_bare = self.picture.trail.is_none() && self.picture.heat.is_none();
        let has_ring = |ink| is_singled_out(ink) && !is_bare;
        let (gap, dot) = (self.cell / 12, self.dot);

        for (square, ink, _) in marks.clone() {
            if is_lettered {
                canvas.fill(square.shrunk(gap), Ink::HALO);
            } else if has_ring(ink) {
                canvas.surround(square.grown(3 * dot), 4 * dot, Ink::HALO);
            }
        }
        for (square, ink, text) in marks {
            if is_lettered {
                let badge = square.shrunk(2 * gap);
                canvas.fill(badge, ink);
                let (x, y) = (square.x + self.cell / 2, square.y + self.cell / 2);
                canvas.write(Label { text, x, y, dot: badge.height / (font::HEIGHT + 2) }, Ink::HALO);
                continue;
            }
            let room = self.cell - usize::from(self.picture.has_thin_walls);
            canvas.fill(Rect { width: room, height: room, ..square }, ink);
            if has_ring(ink) {
                canvas.surround(square.grown(4 * dot), 2 * dot, ink);
            } else if is_singled_out(ink) {
                let (Rect { x, y, width, height }, wide) = (self.grid, square.grown(dot));
                for x in [x - 7 * dot, x + width + 2 * dot] {
                    canvas.fill(Rect { x, width: 5 * dot, ..wide }, ink);
                }
                for y in [y - 7 * dot, y + height + 2 * dot] {
                    canvas.fill(Rect { y, height: 5 * dot, ..wide }, ink);
                }
            }
        }
    }

    /// Finds the longest runs, rightwards or downwards within `rows`, of cells that `is_in` accepts. Gives `found` each
    /// as a line with no thickness along its top or left edge.
    fn runs(&self, rows: Range<usize>, along: Move, is_in: impl Fn(Cell) -> bool, mut found: impl FnMut(Rect)) {
        let width = self.picture.maze.width;
        for row in rows.clone() {
            for first in (0..width).map(|col| Cell::new(row, col)).filter(|&cell| is_in(cell)) {
                let (col, corner) = (first.col, Rect { width: 0, height: 0, ..self.square(first) });
                if along == Move::Down && (row == rows.start || !is_in(Cell::new(row - 1, col))) {
                    let cells = (row..rows.end).take_while(|&row| is_in(Cell::new(row, col))).count();
                    found(Rect { height: cells * self.cell, ..corner });
                } else if along == Move::Right && (col == 0 || !is_in(Cell::new(row, col - 1))) {
                    let cells = (col..width).take_while(|&col| is_in(Cell::new(row, col))).count();
                    found(Rect { width: cells * self.cell, ..corner });
                }
            }
        }
    }

    fn square(&self, Cell { row, col }: Cell) -> Rect {
        Rect { x: self.grid.x + col * self.cell, y: self.grid.y + row * self.cell, width: self.cell, height: self.cell }
    }
}

/// Copies of `first` along the line to `last`, about so many pixels apart.
fn dots(first: Rect, last: Rect, spacing: usize) -> impl Iterator<Item = Rect> {
    let gaps = first.x.abs_diff(last.x).max(first.y.abs_diff(last.y)).div_ceil(spacing).max(1);
    let between = move |from: usize, to: usize, index: usize| (from * (gaps - index) + to * index) / gaps;
    (0..=gaps).map(move |index| Rect {
        x: between(first.x, last.x, index),
        y: between(first.y, last.y, index),
        ..first
    })
}

/// What a square pen covers along `line`, if its corner is `back` above and to the left of the line.
fn stroke(line: Rect, back: usize, pen: usize) -> Rect {
    Rect { x: line.x - back, y: line.y - back, width: line.width + pen, height: line.height + pen }
}
