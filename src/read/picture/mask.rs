//! A picture as walls and floor, and where the maze lies in it.

use std::ops::Range;

use super::pixels::{Hue, Pixels, Shade};
use crate::Cell;
use crate::read::border::Border;

/// The rows and the columns of a rectangle.
pub type Area = [Range<usize>; 2];

pub struct Mask {
    pub height: usize,
    pub width: usize,
    pub walls: Vec<bool>,
}

impl Mask {
    /// Dark is below the `threshold`, and light is the rest. A mark is neither.
    pub fn new(pixels: &Pixels, wall: Shade, threshold: u8) -> Mask {
        let mut walls: Vec<bool> =
            pixels.lumas.iter().map(|&luma| (luma < threshold) == (wall == Shade::Dark)).collect();
        walls.iter_mut().zip(&pixels.hues).for_each(|(wall, &hue)| *wall &= hue == Hue::None);
        Mask { height: pixels.height, width: pixels.width, walls }
    }

    pub fn whole(&self) -> Area {
        [0..self.height, 0..self.width]
    }

    pub fn row(&self, row: usize) -> &[bool] {
        &self.walls[row * self.width..][..self.width]
    }

    pub fn count(&self, [rows, columns]: Area) -> usize {
        rows.map(|row| self.row(row)[columns.clone()].iter().map(|&wall| u32::from(wall)).sum::<u32>() as usize).sum()
    }

    /// The rectangle whose sides are the outermost long walls, if they nearly close it and nothing outside touches it.
    /// A caption or an arrow may lie outside. So many of the outermost pixels of its sides may be `frayed`.
    pub fn frame(&self, frayed: usize) -> Option<Area> {
        let (mut in_rows, mut in_columns) = (Vec::new(), vec![0u32; self.width]);
        for row in self.walls.chunks_exact(self.width) {
            in_rows.push(row.iter().map(|&wall| u32::from(wall)).sum());
            in_columns.iter_mut().zip(row).for_each(|(count, &wall)| *count += u32::from(wall));
        }
        let outermost = |counts: &[u32]| {
            let most = counts.iter().copied().max().filter(|&most| most > 0)?;
            Some(counts.iter().position(|&it| 2 * it >= most)?..counts.iter().rposition(|&it| 2 * it >= most)? + 1)
        };
        let [rows, columns] = [outermost(&in_rows)?, outermost(&in_columns)?];
        let is_open = |cell: Cell| {
            let inward = |at: usize, span: &Range<usize>, depth| span.start + at.max(depth).min(span.len() - 1 - depth);
            (0..=frayed).all(|depth| !self.row(inward(cell.row, &rows, depth))[inward(cell.col, &columns, depth)])
        };
        // Smoothing and the ends of lines may reach a little way out.
        let within = |reach: usize| {
            let grown =
                |range: &Range<usize>, most: usize| range.start.saturating_sub(reach)..most.min(range.end + reach);
            [grown(&rows, self.height), grown(&columns, self.width)]
        };
        let inked = |[rows, columns]: Area| {
            let sides =
                |row| [columns.start, columns.end - 1].into_iter().filter(move |&col| self.row(row)[col]).count();
            let ends = [rows.start, rows.end - 1].map(|row| self.count([row..row + 1, columns.clone()]));
            rows.map(sides).sum::<usize>() + ends[0] + ends[1]
        };
        let has_room = rows.start >= 3
            && columns.start >= 3
            && within(3) == [rows.start - 3..rows.end + 3, columns.start - 3..columns.end + 3];
        let (all, inside) = (in_rows.iter().sum::<u32>() as usize, in_rows[rows.clone()].iter().sum::<u32>() as usize);
        let is_apart = (!has_room || inked(within(3)) <= 2) && 4 * inside >= 3 * all;
        (is_apart && Border::survey(rows.len(), columns.len(), is_open).is_walled()).then_some([rows, columns])
    }

    /// Whether the outlines of its walls turn every few pixels, as those of a line-drawn maze do not.
    pub fn is_ragged(&self) -> bool {
        let (mut turns, mut outline) = (0, 0);
        for row in 1..self.height {
            for (above, own) in self.row(row - 1).array_windows::<2>().zip(self.row(row).array_windows::<2>()) {
                let walls = above.iter().chain(own).filter(|&&wall| wall).count();
                turns += walls % 2;
                outline += usize::from(walls % 4 != 0);
            }
        }
        4 * turns > outline
    }

    /// The share of the gaps between walls, along some rows, that are one pixel wide. With `specks`, walls of one lone
    /// pixel count as such gaps too. Only a picture with a cell to a pixel has many.
    pub fn fineness(&self, specks: bool) -> f64 {
        const SAMPLED_ROWS: usize = 64;
        let (mut fine, mut all) = (0, 0);
        for row in (1..self.height.saturating_sub(1)).step_by((self.height / SAMPLED_ROWS) | 1) {
            let [above, own, below] = [row - 1, row, row + 1].map(|row| self.row(row));
            for (col, &[left, middle, right]) in own.array_windows().enumerate() {
                let is_lone = || !above[col..col + 3].contains(&true) && !below[col..col + 3].contains(&true);
                all += usize::from(left != middle && middle);
                fine += usize::from(left == right && left != middle && (left || (specks && is_lone())));
            }
        }
        fine as f64 / all.max(1) as f64
    }
}

/// A picture with a [`Mask::fineness`] of this or more has a cell to a pixel.
pub const FINE: f64 = 0.03;
