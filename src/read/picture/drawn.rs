//! A picture that ratmaze has drawn: square cells in a frame, with a badge on each end. A maze may have few walls
//! or none, so only the start's mark, or the bar that stands in for it, shows the size of a cell for certain.

use super::mask::Mask;
use super::pixels::{Hue, Pixels, Shade};
use crate::graph::Grid;
use crate::read::ReadOptions;
use crate::read::ends::{Defaults, Marks};
use crate::read::layout::Layout;
use crate::{Cell, Error, Move};

/// A cell is at most so many pixels wider than its badge.
const MOST_INSET: usize = 8;

/// `None` if it is no such picture.
pub fn read(pixels: &Pixels, options: &ReadOptions) -> Option<Result<Layout, Error>> {
    pixels.places_of(Hue::DrawnStart).next()?;
    let mask = Mask::new(pixels, Shade::Dark, 128);
    let unreadable =
        || Error::input("ratmaze reads its own picture back only if it shows the bare maze, with no path and no heat");
    let layout = bare_maze(pixels, &mask, options);
    // The start's colour alone may be chance.
    (layout.is_some() || pixels.places_of(Hue::DrawnGoal).next().is_some()).then(|| layout.ok_or_else(unreadable))
}

fn bare_maze(pixels: &Pixels, mask: &Mask, options: &ReadOptions) -> Option<Layout> {
    let [rows, columns] = mask.frame(0)?;
    let mut badge = pixels.places_of(Hue::DrawnStart).filter(|[row, col]| rows.contains(row) && columns.contains(col));
    let corner = badge.next();
    // A cell that is too small for a letter has ticks in the margin, which are a fifth of their length wider each way.
    // The bar of a maze without ends is such a tick, and too short to be wider.
    let ticked =
        pixels.places_of(Hue::DrawnStart).next().filter(|[row, _]| *row < rows.start).and_then(|[row, col]| {
            let length = (row..rows.start).take_while(|&row| pixels.hue(row, col) == Hue::DrawnStart).count();
            let width = (col..pixels.width).take_while(|&col| pixels.hue(row, col) == Hue::DrawnStart).count();
            width.checked_sub(2 * length / 5)
        });
    let badge_side = match corner {
        Some(corner) => badge.last().map_or(1, |[row, _]| row + 1 - corner[0]),
        None => ticked.map(|side| side - (4 * (side / 12)).max(usize::from(side > 1))).filter(|&side| side > 0)?,
    };
    let is_possible =
        |&side: &usize| ticked.map_or(side == badge_side + 4 * (side / 12) && side > badge_side, |it| it == side);
    let sides = (badge_side..=badge_side + MOST_INSET).rev().filter(is_possible);
    sides.map(|side| (side, (side / 8).max(1), (side - badge_side) / 2)).find_map(|(side, frame, inset)| {
        let [top, left] = [rows.start + frame, columns.start + frame];
        let cells =
            |pixels: usize| pixels.checked_sub(2 * frame).filter(|it| it.is_multiple_of(side)).map(|it| it / side);
        let is_in_a_cell = |pixel: usize, first: usize| pixel.checked_sub(first).is_some_and(|it| it % side == inset);
        if corner.is_some_and(|[row, col]| !is_in_a_cell(row, top) || !is_in_a_cell(col, left)) {
            return None;
        }
        let corner_of = |cell: Cell| (top + cell.row * side + inset, left + cell.col * side + inset);
        let is_wall = |(row, col): (usize, usize)| mask.row(row)[col];
        let mut maze =
            Grid::from_fn(cells(rows.len())?, cells(columns.len())?, |cell| !is_wall(corner_of(cell))).ok()?;
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        for index in 0..maze.cells.len() {
            let cell = maze.cell_at(index);
            let (row, col) = corner_of(cell);
            let inside = [row..row + badge_side, col..col + badge_side];
            match pixels.hue(row, col) {
                Hue::DrawnStart => starts.push(cell),
                Hue::DrawnGoal => goals.push(cell),
                _ => {
                    let luma = pixels.lumas[row * pixels.width + col];
                    let is_even =
                        |row: usize| pixels.lumas[row * pixels.width..][inside[1].clone()].iter().all(|&it| it == luma);
                    if (32..255).contains(&luma) || !inside[0].clone().all(is_even) {
                        return None;
                    }
                }
            }
            // A wall between cells covers the last pixel of the one before it.
            let walls = [(is_wall((row - inset - 1, col)), Move::Up), (is_wall((row, col - inset - 1)), Move::Left)];
            walls.into_iter().filter(|&(is_there, _)| is_there).for_each(|(_, side)| maze.close(index, side));
        }
        let marks = Marks::without_symbols(starts, goals, options);
        Some(Layout {
            maze,
            walls: vec![Shade::Dark.name().to_owned()],
            marks,
            defaults: Defaults::None,
            open_either_way: None,
            extras: None,
        })
    })
}
