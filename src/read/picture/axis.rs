//! Where the lines of a lattice lie along one axis of a picture.

use std::ops::Range;

use foldhash::HashMap;

use super::mask::{Area, Mask};
use crate::read::scale::common_divisor;

/// The pixels by which rounding and smoothing may move the middle of a line, or the edge of a block.
pub const MIDDLE_TOLERANCE: f64 = 1.3;

/// The stretches of wall along one axis, each with the number of rows or columns that have it.
pub type Runs = Vec<(Range<usize>, usize)>;

/// Those down the columns of `area`, and those along its rows.
pub fn runs(mask: &Mask, [rows, columns]: &Area) -> [Runs; 2] {
    let mut found: [HashMap<Range<usize>, usize>; 2] = Default::default();
    let (mut tops, blank) = (vec![0; columns.len()], vec![false; columns.len()]);
    let mut above = &blank[..];
    for row in rows.start..=rows.end {
        let own = if row < rows.end { &mask.row(row)[columns.clone()] } else { &blank };
        for col in (0..own.len()).filter(|&col| own[col] != above[col]) {
            if own[col] { tops[col] = row } else { *found[0].entry(tops[col]..row).or_default() += 1 }
        }
        let mut left = columns.start;
        for run in own.chunk_by(bool::eq) {
            if run[0] {
                *found[1].entry(left..left + run.len()).or_default() += 1;
            }
            left += run.len();
        }
        above = own;
    }
    found.map(|runs| runs.into_iter().collect())
}

/// The value with the greatest weight, and of those the least.
fn commonest(values: impl Iterator<Item = (usize, usize)>) -> Option<usize> {
    let mut weights = HashMap::<usize, usize>::default();
    values.for_each(|(value, weight)| *weights.entry(value).or_default() += weight);
    weights.into_iter().max_by_key(|&(value, weight)| (weight, std::cmp::Reverse(value))).map(|(value, _)| value)
}

/// A place where the picture shows a line, how far off it may be, and how many pixels say so.
pub struct Sign {
    pub place: f64,
    pub tolerance: f64,
    pub weight: usize,
}

/// Evenly spaced lines.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub first: f64,
    pub pitch: f64,
    pub cells: usize,
}

impl Spacing {
    pub fn line(self, index: usize) -> f64 {
        self.first + index as f64 * self.pitch
    }

    /// The coarsest spacing from `first` to `last` that all `signs` lie on, but for so much weight. At least half its
    /// lines must show, and not only every second, or some fine spacing would fit any signs by chance.
    pub fn fit([first, last]: [f64; 2], least_pitch: f64, signs: &[Sign], stray: usize) -> Option<Spacing> {
        let spacings = (2..=((last - first) / least_pitch) as usize).map(|cells| Spacing {
            first,
            pitch: (last - first) / cells as f64,
            cells,
        });
        spacings.into_iter().find(|spacing| {
            let (mut shown, mut left) = (Vec::new(), stray);
            for sign in signs {
                let index = ((sign.place - first) / spacing.pitch).round().max(0.0) as usize;
                if (sign.place - spacing.line(index)).abs()
                    <= sign.tolerance.min(spacing.pitch * sign.tolerance / (sign.tolerance + 3.0))
                {
                    let is_more_than_a_dot =
                        sign.tolerance > MIDDLE_TOLERANCE || sign.weight as f64 >= spacing.pitch / 2.0;
                    shown.extend(((1..spacing.cells).contains(&index) && is_more_than_a_dot).then_some(index));
                } else if let Some(less) = left.checked_sub(sign.weight) {
                    left = less;
                } else {
                    return false;
                }
            }
            shown.sort_unstable();
            shown.dedup();
            2 * shown.len() >= spacing.cells - 1 && common_divisor(spacing.cells, shown.into_iter()) == 1
        })
    }
}

/// The lines across one axis.
pub struct Axis {
    pub spacing: Spacing,
    pub thickness: f64,
    /// The pixels in which each line must lie. Those of the cells are between them.
    pub lines: Vec<Range<usize>>,
}

impl Axis {
    /// `extent` is from the outside of one border to that of the other. `is_flat` if the picture has no noise.
    /// `None` if the walls are on no lattice, or are as thick as the corridors, which makes them cells.
    pub fn fit(runs: &Runs, extent: &Range<usize>, is_flat: bool) -> Option<Axis> {
        let (is_first, is_last) =
            (|run: &Range<usize>| run.start <= extent.start + 1, |run: &Range<usize>| run.end + 1 >= extent.end);
        let inner = || runs.iter().filter(|(run, _)| !is_first(run) && !is_last(run));
        let usual = commonest(inner().map(|(run, weight)| (run.len(), *weight)))?;
        let is_crossing = |run: &Range<usize>| run.len().abs_diff(usual) <= 1;
        let crossings = inner().filter(|(run, _)| is_crossing(run));
        let (lengths, count) =
            crossings.fold((0, 0), |(sum, count), (run, weight)| (sum + run.len() * weight, count + weight));
        let (thickness, half) = (lengths as f64 / count as f64, lengths as f64 / count as f64 / 2.0);
        let inside = commonest(runs.iter().filter(|(run, _)| is_first(run)).map(|(run, weight)| (run.end, *weight)))?
            ..commonest(runs.iter().filter(|(run, _)| is_last(run)).map(|(run, weight)| (run.start, *weight)))?;

        // A run across a wall shows its middle. A run along one shows its ends, which may or may not cover their posts.
        let mut weights = HashMap::<(u64, bool), usize>::default();
        for (run, weight) in runs {
            let [start, end] = [run.start as f64, run.end as f64];
            let places = if is_crossing(run) {
                [Some((start + end) / 2.0), None]
            } else {
                [Some(start + half), Some(end - half)]
            };
            for place in places.into_iter().flatten().filter(|&it| it > inside.start as f64 && it < inside.end as f64) {
                *weights.entry((place.to_bits(), is_crossing(run))).or_default() += weight;
            }
        }
        let sign = |((place, is_middle), weight)| Sign {
            place: f64::from_bits(place),
            tolerance: MIDDLE_TOLERANCE + if is_middle { 0.0 } else { half },
            weight,
        };
        let signs: Vec<Sign> = weights.into_iter().map(sign).filter(|sign| is_flat || sign.weight > 2).collect();

        // A border that is thicker than the other walls may have grown outward, or to both sides.
        let middles = [(extent.start + inside.start) as f64 / 2.0, (inside.end + extent.end) as f64 / 2.0];
        let borders = [[inside.start as f64 - half, inside.end as f64 + half], middles];
        // A near fit is worth having, as the check against the pixels then says where it fails.
        let strays = [0, signs.iter().map(|sign| sign.weight).sum::<usize>() / 10];
        let mut tries = strays.into_iter().flat_map(|stray| borders.map(|border| (border, stray)));
        let spacing = tries.find_map(|(border, stray)| Spacing::fit(border, thickness + 1.75, &signs, stray))?;
        let corridor = spacing.pitch - thickness;
        let blur: f64 = if is_flat { 0.6 } else { 1.5 };
        if (corridor - thickness).abs() <= blur.clamp(spacing.pitch / 12.0, spacing.pitch / 4.0) {
            return None;
        }

        let is_exact = is_flat && spacing.pitch.fract() == 0.0 && thickness.fract() == 0.0 && borders[0] == borders[1];
        let slack = if is_exact { 0.25 } else { (corridor / 4.0 - 0.25).min(1.5 + half / 2.0) };
        let line = |index| {
            (spacing.line(index) - half - slack).round() as usize..(spacing.line(index) + half + slack).round() as usize
        };
        let mut lines: Vec<Range<usize>> = (0..=spacing.cells).map(line).collect();
        lines[0] = extent.start..lines[0].end.max(inside.start + slack as usize);
        lines[spacing.cells] = lines[spacing.cells].start.min(inside.end.checked_sub(slack as usize)?)..extent.end;
        lines.array_windows().all(|[one, next]| one.end < next.start).then_some(Axis { spacing, thickness, lines })
    }

    /// The pixels of a cell that no wall reaches.
    pub fn cell(&self, index: usize) -> Range<usize> {
        self.lines[index].end..self.lines[index + 1].start
    }

    /// The nearest cell to a pixel, unless that is far outside.
    pub fn cell_at(&self, pixel: usize) -> Option<usize> {
        let Spacing { first, pitch, cells } = self.spacing;
        let place = (pixel as f64 + 0.5 - first) / pitch;
        (-1.5..cells as f64 + 1.5).contains(&place).then(|| (place as usize).min(cells - 1))
    }
}
