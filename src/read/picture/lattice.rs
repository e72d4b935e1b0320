//! A maze of thin lines on a lattice. It is accepted only if its cells and walls, drawn again, explain the pixels.

use std::collections::BTreeMap;
use std::ops::Range;

use super::axis::{self, Axis};
use super::mask::{FINE, Mask};
use super::pixels::{Hue, Pixels, Shade};
use crate::Cell;
use crate::graph::Grid;
use crate::read::ReadOptions;
use crate::read::ends::{Defaults, Marks};
use crate::read::layout::Layout;
use crate::read::thin_walls::ThinWalls;

/// No cell is longer than so many times its width.
const MOST_OBLONG: f64 = 4.0;

struct Lattice<'a> {
    pixels: &'a Pixels,
    wall: Shade,
    mask: Mask,
    /// Of the rows, and of the columns.
    axes: [Axis; 2],
}

/// `None` if the walls lie on no lattice. The error says what the lattice leaves unexplained.
pub fn read(pixels: &Pixels, wall: Option<Shade>, options: &ReadOptions) -> Option<Result<Layout, String>> {
    let shades = [Shade::Dark, Shade::Light].into_iter().filter(|&shade| wall.is_none_or(|wall| wall == shade));
    let readings = shades.filter_map(|shade| Lattice::find(pixels, shade)).map(|it| (it.lay_out(options), it));
    let readings = readings.filter(|(outcome, lattice)| wall.is_some() || !lattice.may_be_a_floor(outcome));
    let rank = |(outcome, it): &(_, Lattice)| (!has_entrances(outcome), it.fills_picture(), it.wall_share().to_bits());
    let (outcome, lattice) = readings.min_by_key(rank)?;
    let [height, width] = lattice.sides();
    Some(
        outcome.map_err(|flaw| format!("its lines are nearly those of a maze of {height} x {width} cells, but {flaw}")),
    )
}

fn has_entrances(outcome: &Result<Layout, String>) -> bool {
    matches!(outcome, Ok(Layout { defaults: Defaults::Entrances(_), .. }))
}

impl<'a> Lattice<'a> {
    fn find(pixels: &'a Pixels, wall: Shade) -> Option<Lattice<'a>> {
        let mask = Mask::new(pixels, wall, pixels.tones.threshold_for_lines(wall)?);
        let area = (mask.fineness(false) < FINE).then(|| mask.frame(1))??;
        let [down, along] = axis::runs(&mask, &area);
        let is_flat = pixels.tones.is_flat;
        let axes = [Axis::fit(&down, &area[0], is_flat)?, Axis::fit(&along, &area[1], is_flat)?];
        let shape = axes[0].spacing.pitch / axes[1].spacing.pitch;
        (shape.max(1.0 / shape) <= MOST_OBLONG).then_some(Lattice { pixels, wall, mask, axes })
    }

    fn sides(&self) -> [usize; 2] {
        self.axes.each_ref().map(|axis| axis.spacing.cells)
    }

    /// The thickness of a wall, as a share of the pitch.
    fn wall_share(&self) -> f64 {
        self.axes[0].thickness / self.axes[0].spacing.pitch
    }

    /// The floor of a maze is a maze too, whose cells are the posts. Its walls are mostly the thicker, and its border is
    /// the margin, which has no entrances.
    fn may_be_a_floor(&self, outcome: &Result<Layout, String>) -> bool {
        let has_thick_border = self.axes.iter().any(|axis| axis.lines[0].len() as f64 > axis.spacing.pitch);
        let may_be_a_margin = !has_entrances(outcome) && self.fills_picture();
        self.wall_share() > 0.7 || (may_be_a_margin && (self.wall_share() > 0.5 || has_thick_border))
    }

    fn fills_picture(&self) -> bool {
        let extents = self.axes.each_ref().map(|axis| axis.lines[0].start..axis.lines[axis.spacing.cells].end);
        extents == self.mask.whole()
    }

    fn lay_out(&self, options: &ReadOptions) -> Result<Layout, String> {
        let ([height, width], [rows, columns]) = (self.sides(), &self.axes);
        let walls = ThinWalls::from_fn(height, width, |cell| self.has_wall(cell, 0), |cell| self.has_wall(cell, 1))?;
        let mut maze = Grid::from_fn(height, width, |_| true).map_err(|error| error.to_string())?;
        let openings = walls.add_to(&mut maze);

        let [starts, goals] = [self.marked(Hue::Green)?, self.marked(Hue::Red)?];
        for cell in (0..height * width).map(|index| maze.cell_at(index)) {
            let inside = [rows.cell(cell.row), columns.cell(cell.col)];
            // Noise makes specks, and a stray line at least crosses the cell.
            let specks = if self.pixels.tones.is_flat { 0 } else { inside[0].len().min(inside[1].len()) / 3 };
            // A mark may have an outline or a letter.
            if self.mask.count(inside) > specks && !starts.contains(&cell) && !goals.contains(&cell) {
                return Err(format!("something is drawn inside the cell {cell}"));
            }
        }
        let (marks, defaults) =
            (Marks::without_symbols(starts, goals, options), openings.entrances().unwrap_or(Defaults::None));
        Ok(Layout {
            maze,
            walls: vec![self.wall.name().to_owned()],
            marks,
            defaults,
            open_either_way: None,
            extras: None,
        })
    }

    /// On the line above `cell` if `axis` is 0, and else on the one to its left. It may be one past the maze.
    fn has_wall(&self, cell: Cell, axis: usize) -> Result<bool, String> {
        let place = [cell.row, cell.col];
        let (across, along) = (self.axes[axis].lines[place[axis]].clone(), self.axes[1 - axis].cell(place[1 - axis]));
        let is_inked = |at: &usize| match axis {
            0 => across.clone().any(|row| self.mask.row(row)[*at]),
            _ => self.mask.row(*at)[across.clone()].contains(&true),
        };
        let (inked, post) =
            (along.clone().filter(is_inked).count(), self.axes[1 - axis].lines[place[1 - axis]].clone());
        // Where it goes on from another wall, the post between them has no hole either.
        let has_hole = place[1 - axis] > 0
            && is_inked(&(post.start - 1))
            && self.pixels.tones.is_flat
            && !post.clone().all(|at| is_inked(&at));
        let specks = if self.pixels.tones.is_flat { 0 } else { along.len() / 6 };
        if (inked == along.len() && !has_hole) || inked <= specks {
            return Ok(inked > specks);
        }
        let [height, width] = self.sides();
        let nearest = Cell::new(cell.row.min(height - 1), cell.col.min(width - 1));
        let side = [["above", "below"], ["left of", "right of"]][axis][usize::from(nearest != cell)];
        Err(format!("there is only a part of a wall {side} the cell {nearest}"))
    }

    /// The cells with a mark of this hue. A line of it through many cells is a solution, and no mark.
    fn marked(&self, hue: Hue) -> Result<Vec<Cell>, String> {
        const LONGEST_MARK: usize = 4;
        let mut counts = BTreeMap::<Cell, usize>::new();
        for [row, col] in self.pixels.places_of(hue) {
            if let (Some(row), Some(col)) = (self.axes[0].cell_at(row), self.axes[1].cell_at(col)) {
                *counts.entry(Cell::new(row, col)).or_default() += 1;
            }
        }
        let most = counts.values().copied().max().unwrap_or(0);
        let cells: Vec<Cell> =
            counts.into_iter().filter(|&(_, count)| 3 * count >= most).map(|(cell, _)| cell).collect();
        let middle = |range: &Range<usize>| range.start.midpoint(range.end);
        let [rows, columns] = &self.axes;
        // The mark would hide a wall there.
        let spills = |&&Cell { row, col }: &&Cell| {
            let inner = |axis: &Axis, at: usize| {
                [at, at + 1].map(|line| (1..axis.spacing.cells).contains(&line).then(|| middle(&axis.lines[line])))
            };
            inner(rows, row).into_iter().flatten().any(|y| self.pixels.hue(y, middle(&columns.cell(col))) == hue)
                || inner(columns, col).into_iter().flatten().any(|x| self.pixels.hue(middle(&rows.cell(row)), x) == hue)
        };
        match cells.iter().find(spills) {
            None => Ok(cells),
            Some(_) if cells.len() > LONGEST_MARK => Ok(Vec::new()),
            Some(cell) => Err(format!("the mark in the cell {cell} covers a line beside it")),
        }
    }
}
