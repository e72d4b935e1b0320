//! The files of micromouse simulators, which give the four walls of each cell. `y` counts upward.

use std::collections::BTreeSet;

use super::ends::{Defaults, Marks};
use super::layout::Layout;
use super::lines::{Line, Lines};
use super::thin_walls::ThinWalls;
use super::{ReadOptions, Scale};
use crate::graph::Grid;
use crate::{Cell, Error};

/// The side of a classic maze.
pub(super) const SIDE: usize = 16;
/// A cell's walls are bits, as in a `.maz` file. Some programs keep notes in the higher ones.
const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;

/// It has control bytes, as no text does, and either no higher bits or whole borders in the south and the west.
pub(super) fn is_maz(bytes: &[u8]) -> bool {
    let has_border = || (0..SIDE).all(|at| bytes[at] & WEST != 0 && bytes[at * SIDE] & SOUTH != 0);
    let has_control = || bytes.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    bytes.len() == SIDE * SIDE && has_control() && (bytes.iter().all(|&byte| byte < 16) || has_border())
}

/// A byte for each cell, column by column.
pub(super) fn read_maz(bytes: &[u8], options: &ReadOptions) -> Result<Layout, Error> {
    if bytes.len() != SIDE * SIDE {
        return Err(Error::input(format!("a .maz file has {} bytes, and this has {}", SIDE * SIDE, bytes.len())));
    }
    lay_out(SIDE, SIDE, bytes, options)
}

/// `x`, `y` and the walls of a line `x y N E S W`.
fn parse(line: &Line) -> Option<(usize, usize, u8)> {
    let mut numbers = line.text.split_whitespace().map(|field| field.parse::<usize>().ok());
    let (x, y) = (numbers.next()??, numbers.next()??);
    let mut wall = |bit: u8| numbers.next()?.filter(|&flag| flag < 2).map(|flag| flag as u8 * bit);
    let walls = wall(NORTH)? | wall(EAST)? | wall(SOUTH)? | wall(WEST)?;
    numbers.next().is_none().then_some((x, y, walls))
}

/// Its first lines have that form, name different cells, and have a coordinate that no matrix of 0s and 1s has.
pub(super) fn is_num(lines: Lines, options: &ReadOptions) -> bool {
    const SAMPLE: usize = 5;
    let cells: Option<BTreeSet<_>> = lines.take(SAMPLE).map(|line| parse(&line).map(|(x, y, _)| (x, y))).collect();
    !options.names_any() && cells.is_some_and(|cells| cells.len() == SAMPLE && cells.iter().any(|&(x, y)| x.max(y) > 1))
}

pub(super) fn read_num(lines: Lines, options: &ReadOptions) -> Result<Layout, Error> {
    let cell = |line: Line| parse(&line).ok_or_else(|| line.error("expected x y N E S W, with 0 or 1 for each wall"));
    let mut cells = lines.map(cell).collect::<Result<Vec<_>, Error>>()?;
    cells.sort_unstable();
    let height = cells.iter().map(|cell| cell.1.saturating_add(1)).max().unwrap_or(1);
    let places =
        (0..cells.len().next_multiple_of(height.min(cells.len() + 1))).map(|at| (at, at / height, at % height));
    if let Some((_, x, y)) =
        places.into_iter().find(|&(at, x, y)| cells.get(at).is_none_or(|it| (it.0, it.1) != (x, y)))
    {
        return Err(Error::input(format!(
            "a .num file has one line for each cell, but x {x}, y {y} is missing or an earlier cell repeats"
        )));
    }
    lay_out(height, cells.len() / height, &cells.iter().map(|cell| cell.2).collect::<Vec<_>>(), options)
}

/// `cells` run up each column in turn.
fn lay_out(height: usize, width: usize, cells: &[u8], options: &ReadOptions) -> Result<Layout, Error> {
    if !options.walls.is_empty() || options.scale.is_some_and(|scale| scale != Scale::ONE) {
        return Err(Error::input(
            "a micromouse file gives the walls of each cell, so it takes no wall symbol and no scale",
        ));
    }
    let mut maze = Grid::from_fn(height, width, |_| true)?;
    // Each wall is told by the cell on either side of it, where there is one.
    let wall = |(before, its_side): (Option<Cell>, u8), (after, own_side): (Cell, u8)| {
        let has = |cell: Cell, side: u8| {
            maze.is_open(cell).then(|| cells[cell.col * height + height - 1 - cell.row] & side != 0)
        };
        match (before.and_then(|cell| has(cell, its_side)), has(after, own_side), before) {
            (Some(one), Some(other), Some(before)) if one != other => {
                Err(Error::input(format!("the cells {before} and {after} disagree on the wall between them")))
            }
            (one, other, _) => Ok(one.or(other) == Some(true)),
        }
    };
    let floor = |cell: Cell| wall((cell.row.checked_sub(1).map(|row| Cell { row, ..cell }), SOUTH), (cell, NORTH));
    let side = |cell: Cell| wall((cell.col.checked_sub(1).map(|col| Cell { col, ..cell }), EAST), (cell, WEST));
    ThinWalls::from_fn(height, width, floor, side)?.add_to(&mut maze);
    let marks = Marks::without_symbols(Vec::new(), Vec::new(), options);
    Ok(Layout { maze, walls: Vec::new(), marks, defaults: Defaults::Micromouse, open_either_way: None, extras: None })
}
