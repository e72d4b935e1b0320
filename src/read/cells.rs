//! The arrows and numbers in the cells of a sheet.

use std::sync::Arc;

use super::sheet::{LONG_NUMBER, Sheet};
use super::symbols::ARROWS;
use super::{Cells, ReadOptions};
use crate::graph::cost::CellCosts;
use crate::maze::steps::CellValues;
use crate::{Cell, Error};

/// Costs are held as whole numbers of the last decimal place that any of them uses.
const MOST_DECIMALS: u32 = 6;

/// What the symbols of a file say besides its walls and its ends.
pub(super) struct Extras {
    pub values: CellValues,
    pub portals: Vec<[Cell; 2]>,
}

pub(super) fn values(sheet: &Sheet, walls: &[String], options: &ReadOptions) -> Result<CellValues, Error> {
    Ok(match options.cells {
        None => CellValues::None,
        Some(Cells::Arrows) => {
            let mut arrows = [None; 256];
            ARROWS.iter().for_each(|&(symbol, way)| {
                sheet.code(symbol).into_iter().for_each(|code| arrows[usize::from(code)] = Some(way))
            });
            CellValues::Arrows(sheet.codes.iter().map(|&code| arrows[usize::from(code)]).collect())
        }
        Some(Cells::Jumps) => CellValues::Jumps(whole_numbers(sheet, walls, 1).map_err(|(cell, number)| {
            Error::input(format!("the cell {cell} holds {number}, but a jump is a whole number from 0 to {}", u32::MAX))
        })?),
        Some(Cells::Costs) => {
            let needs = |number: f64| {
                (0..MOST_DECIMALS).take_while(|&places| scaled(number, 10u32.pow(places)).is_none()).count()
            };
            let decimals = numbers(sheet, walls).filter(|number| number.fract() > 0.0).map(needs).max().unwrap_or(0);
            let denominator = 10u32.pow(decimals as u32);
            let numerators = whole_numbers(sheet, walls, denominator).map_err(|(cell, number)| {
                let cause = match number {
                    ..0.0 => "a cost cannot be negative; if it is a wall, name it as one".to_owned(),
                    _ => format!(
                        "costs may have {MOST_DECIMALS} decimals, and must stay below 2^32 in units of the last; round them"
                    ),
                };
                Error::input(format!("the cell {cell} holds {number}, but {cause}"))
            })?;
            CellValues::Costs(CellCosts { numerators, denominator })
        }
    })
}

/// For each cell, its number. That of a wall, a mark or plain floor is 1.
fn numbers(sheet: &Sheet, walls: &[String]) -> impl Iterator<Item = f64> {
    let mut by_code = [1.0; 256];
    // A reader may add 0s without naming them.
    for (symbol, code) in sheet.symbols().map(|(symbol, code, _)| (symbol, code)).chain([("0".to_owned(), b'0')]) {
        let number = symbol.parse().ok().filter(|number: &f64| number.is_finite() && !walls.contains(&symbol));
        by_code[usize::from(code)] = number.unwrap_or(1.0);
    }
    let mut long_numbers = sheet.long_numbers.iter().copied();
    sheet.codes.iter().map_while(move |&code| {
        if code == LONG_NUMBER { long_numbers.next() } else { Some(by_code[usize::from(code)]) }
    })
}

/// Each of the [`numbers`] times `factor`. `Err` has the first that is then no `u32`, and its cell.
fn whole_numbers(sheet: &Sheet, walls: &[String], factor: u32) -> Result<Arc<[u32]>, (Cell, f64)> {
    let whole = |(index, number)| {
        scaled(number, factor).ok_or_else(|| (Cell::new(index / sheet.width, index % sheet.width), number))
    };
    numbers(sheet, walls).enumerate().map(whole).collect()
}

fn scaled(number: f64, factor: u32) -> Option<u32> {
    let whole = (number * f64::from(factor) + 0.5) as u32;
    (f64::from(whole) / f64::from(factor) == number).then_some(whole)
}
