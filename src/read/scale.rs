//! Mazes that are drawn enlarged.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Anything smaller is a shape rather than a maze.
const SMALLEST_SIDE: usize = 3;

/// The pixels or characters to a cell, written `N` or `HxW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub(super) height: usize,
    pub(super) width: usize,
}

impl Scale {
    /// A maze as it is.
    pub const ONE: Scale = Scale { height: 1, width: 1 };

    /// A cell of `height` rows and `width` columns, unless one is 0.
    pub fn new(height: usize, width: usize) -> Option<Scale> {
        (height > 0 && width > 0).then_some(Scale { height, width })
    }

    /// The largest scale at which every cell of `flags` is all wall or all open, if a maze is left at it.
    pub(super) fn detect(flags: &[u8], width: usize) -> Option<Scale> {
        let rows = flags.chunks_exact(width);
        let height = rows.len();
        let row_changes = rows.clone().zip(rows.clone().skip(1)).zip(1..).filter(|((above, row), _)| above != row);
        let col_changes = rows.flat_map(|row| (1..width).filter(|&col| row[col - 1] != row[col]));
        let scale = Scale {
            height: common_divisor(height, row_changes.map(|(_, row)| row)),
            width: common_divisor(width, col_changes),
        };
        (scale != Scale::ONE && (height / scale.height).min(width / scale.width) >= SMALLEST_SIDE).then_some(scale)
    }

    /// One flag for each cell, with the height and the width in cells.
    pub(super) fn shrink(self, flags: Vec<u8>, height: usize, width: usize) -> Result<(Vec<u8>, usize, usize), Error> {
        if self == Scale::ONE {
            return Ok((flags, height, width));
        }
        if !height.is_multiple_of(self.height) || !width.is_multiple_of(self.width) {
            return Err(Error::input(format!(
                "a size of {height} x {width} is no whole number of cells at the scale {self}"
            )));
        }
        let mut cells = Vec::with_capacity(flags.len() / self.height / self.width);
        for (row, band) in flags.chunks_exact(width * self.height).enumerate() {
            let first = cells.len();
            cells.extend(band[..width].iter().step_by(self.width));
            for line in band.chunks_exact(width) {
                let is_mixed = |(part, cell): (&[u8], &u8)| part.iter().any(|flag| flag != cell);
                if let Some(col) = line.chunks_exact(self.width).zip(&cells[first..]).position(is_mixed) {
                    return Err(Error::input(format!(
                        "at the scale {self}, the cell {row},{col} is part wall and part open"
                    )));
                }
            }
        }
        Ok((cells, height / self.height, width / self.width))
    }
}

/// The greatest number that divides `divisor` and all the `numbers`.
pub(super) fn common_divisor(mut divisor: usize, mut numbers: impl Iterator<Item = usize>) -> usize {
    while divisor != 1
        && let Some(mut number) = numbers.next()
    {
        while number > 0 {
            (divisor, number) = (number, divisor % number);
        }
    }
    divisor
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.height == self.width { self.height.fmt(f) } else { write!(f, "{}x{}", self.height, self.width) }
    }
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Scale, Error> {
        let (height, width) = text.split_once(['x', 'X']).unwrap_or((text, text));
        (height.parse().ok().zip(width.parse().ok()).and_then(|(height, width)| Scale::new(height, width)))
            .ok_or_else(|| Error::input("a scale is N or HxW, each at least 1"))
    }
}
