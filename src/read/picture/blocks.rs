//! A picture in which each cell is a pixel, or a block of pixels, and is either a wall or open.

use std::ops::Range;

use super::axis::{self, MIDDLE_TOLERANCE, Runs, Sign, Spacing};
use super::mask::{Area, FINE, Mask};
use super::pixels::{Hue, Pixels, Shade, UNMAPPED};
use crate::graph::Grid;
use crate::graph::OPEN;
use crate::read::ends::{Defaults, Marks, Openings};
use crate::read::layout::Layout;
use crate::read::{ReadOptions, Scale, inverse};
use crate::{Cell, Error};

pub fn read(mut pixels: Pixels, wall: Option<Shade>, options: &ReadOptions) -> Result<Layout, Error> {
    let spots = Hue::MARKS.map(|hue| spot(&pixels, hue));
    let unmarked = Hue::MARKS.into_iter().zip(spots).filter(|(_, spot)| spot.is_none()).map(|(hue, _)| hue);
    unmarked.chain([Hue::DrawnStart, Hue::DrawnGoal]).for_each(|hue| pixels.forget(hue));
    let shade = wall.unwrap_or(Shade::Dark);
    let threshold = if pixels.tones.has_unmapped() && shade == Shade::Dark { UNMAPPED + 1 } else { 128 };
    let mask = Mask::new(&pixels, shade, threshold);
    let is_as_it_is = options.scale == Some(Scale::ONE) || (options.scale.is_none() && pixels.tones.is_robot_map());
    let area = if is_as_it_is { mask.whole() } else { without_margin(&mask) };
    let spacings = match options.scale {
        Some(scale) => spacings_at(scale, &mask, &area)?,
        None => each_pixel(&area),
    };
    let maze = shrink(&mask, spacings).map_err(|cell| {
        let scale = options.scale.unwrap_or(Scale::ONE);
        Error::input(format!(
            "at the scale {scale}, the cell {cell} is part wall and part open; a maze of thin lines needs no scale"
        ))
    })?;

    let cell_of = |spot: Option<[usize; 2]>| {
        let [row, col] = [0, 1].map(|axis| {
            spot.map(|it| {
                (((it[axis] as f64 + 0.5 - spacings[axis].first) / spacings[axis].pitch) as usize)
                    .min(spacings[axis].cells - 1)
            })
        });
        Vec::from_iter(row.zip(col).map(|(row, col)| Cell::new(row, col)))
    };
    let [starts, goals] = spots.map(cell_of);
    let mut marked = [&starts[..], &goals[..]].concat();
    marked.sort_unstable();
    if wall.is_none()
        && (inverse::is_plainly_inverted(&maze, &marked)
            || (!is_as_it_is && has_light_walls_in_a_margin(&pixels, &maze)))
    {
        return Err(Error::LightWalls);
    } else if options.scale.is_none() && !is_as_it_is {
        check_each_pixel_is_a_cell(&pixels, &mask, &area, &maze, options)?;
    }
    let openings = Openings::of(&maze);
    // With light walls, the cells are the same only if neither reading cuts off a margin.
    let can_be_inverted = wall.is_none() && (is_as_it_is || (area == mask.whole() && !openings.is_closed()));
    let defaults = openings.entrances().unwrap_or(Defaults::OpenCorners);
    let (marks, open_either_way) = (Marks::without_symbols(starts, goals, options), can_be_inverted.then_some(marked));
    Ok(Layout { maze, walls: vec![shade.name().to_owned()], marks, defaults, open_either_way, extras: None })
}

/// The middle of the pixels that have `hue`, if they make one small spot.
fn spot(pixels: &Pixels, hue: Hue) -> Option<[usize; 2]> {
    let places = pixels.places_of(hue);
    let span =
        |axis: usize| Some(places.clone().map(|it| it[axis]).min()?..places.clone().map(|it| it[axis]).max()? + 1);
    let [rows, columns] = [span(0)?, span(1)?];
    let is_small = rows.len() <= pixels.height.div_ceil(4) && columns.len() <= pixels.width.div_ceil(4);
    let is_round = 3 * places.count() >= rows.len().max(columns.len()).pow(2);
    (is_small && is_round).then(|| [rows, columns].map(|span| span.start.midpoint(span.end - 1)))
}

/// The inside of a closed border that has nothing round it, or else the whole picture.
fn without_margin(mask: &Mask) -> Area {
    let has_a_margin = |area: &Area| {
        let (inside, size) = (mask.count(area.clone()), area[0].len() * area[1].len());
        inside == mask.count(mask.whole()) && 5 * inside <= 4 * size && area[0].len().min(area[1].len()) >= 5
    };
    let is_edge_blank = |line: Area| mask.count(line) == 0;
    let (height, width) = (mask.height, mask.width);
    let edges = [[0..1, 0..width], [height - 1..height, 0..width], [0..height, 0..1], [0..height, width - 1..width]];
    edges
        .into_iter()
        .any(is_edge_blank)
        .then(|| mask.frame(0))
        .flatten()
        .filter(has_a_margin)
        .unwrap_or_else(|| mask.whole())
}

fn has_light_walls_in_a_margin(pixels: &Pixels, maze: &Grid) -> bool {
    if !Openings::of(maze).is_closed() {
        return false;
    }
    let mask = Mask::new(pixels, Shade::Light, 128);
    let inverse = shrink(&mask, each_pixel(&without_margin(&mask))).ok().and_then(|it| inverse::invert(&it, &[]).ok());
    inverse.is_some_and(|inverse| inverse::is_plainly_inverted(&inverse, &[]))
}

fn each_pixel(area: &Area) -> [Spacing; 2] {
    area.each_ref().map(|span| Spacing { first: span.start as f64, pitch: 1.0, cells: span.len() })
}

/// The scale may be the nearest whole numbers to those of a picture that was resized.
fn spacings_at(scale: Scale, mask: &Mask, area: &Area) -> Result<[Spacing; 2], Error> {
    let (sides, [height, width]) = ([scale.height, scale.width], area.each_ref().map(Range::len));
    let exact = [0, 1].map(|axis| Spacing {
        first: area[axis].start as f64,
        pitch: sides[axis] as f64,
        cells: area[axis].len() / sides[axis],
    });
    let is_whole = height.is_multiple_of(scale.height) && width.is_multiple_of(scale.width);
    if scale == Scale::ONE || (is_whole && shrink(mask, exact).is_ok()) {
        return Ok(exact);
    }
    let resized = fit(mask, area).filter(|&found| nearest_scale(found) == Some(scale));
    resized.or(is_whole.then_some(exact)).ok_or_else(|| {
        Error::input(format!("a size of {height} x {width} is no whole number of cells at the scale {scale}; a maze of thin lines needs no scale"))
    })
}

fn nearest_scale([rows, columns]: [Spacing; 2]) -> Option<Scale> {
    Scale::new(rows.pitch.round() as usize, columns.pitch.round() as usize)
}

/// The largest blocks, of three pixels or more, on whose edges all walls begin and end.
fn fit(mask: &Mask, area: &Area) -> Option<[Spacing; 2]> {
    let along = |runs: &Runs, span: &Range<usize>| {
        let mut weights = vec![0; span.end + 1];
        runs.iter().for_each(|(run, weight)| [run.start, run.end].into_iter().for_each(|edge| weights[edge] += weight));
        let edges = weights.iter().enumerate().filter(|(_, weight)| **weight > 0);
        let signs: Vec<Sign> =
            edges.map(|(edge, &weight)| Sign { place: edge as f64, tolerance: MIDDLE_TOLERANCE, weight }).collect();
        Spacing::fit([span.start as f64, span.end as f64], 2.5, &signs, weights.iter().sum::<usize>() / 500)
    };
    let [down, across] = axis::runs(mask, area);
    Some([along(&down, &area[0])?, along(&across, &area[1])?])
}

/// Takes each cell from its middle pixel, and checks all pixels against the result. One near an edge may match the
/// cell beyond it instead. The error is a cell that does not match.
fn shrink(mask: &Mask, spacings: [Spacing; 2]) -> Result<Grid, Cell> {
    let [rows, columns] = spacings;
    let middle = |spacing: Spacing, index: usize| (spacing.line(index) + spacing.pitch / 2.0) as usize;
    let mut flags = Vec::with_capacity(rows.cells * columns.cells);
    for row in (0..rows.cells).map(|row| &mask.row(middle(rows, row))[columns.first as usize..]) {
        let flag = |&is_wall: &bool| if is_wall { 0 } else { OPEN };
        if columns.pitch == 1.0 {
            flags.extend(row[..columns.cells].iter().map(flag));
        } else {
            flags.extend((0..columns.cells).map(|col| flag(&row[middle(columns, col) - columns.first as usize])));
        }
    }
    // For each pixel, the cells just before and just after it.
    let near = |spacing: Spacing| {
        let reach = if spacing.pitch.fract() == 0.0 && spacing.pitch < 8.0 {
            0.0
        } else {
            MIDDLE_TOLERANCE.min(spacing.pitch / 2.5)
        };
        let cell = move |place: f64| (((place - spacing.first) / spacing.pitch) as usize).min(spacing.cells - 1);
        let pixels = spacing.first as usize..spacing.line(spacing.cells).round() as usize;
        pixels.map(move |pixel| (pixel, [-reach, reach].map(|offset| cell(pixel as f64 + 0.5 + offset))))
    };
    if rows.pitch > 1.0 || columns.pitch > 1.0 {
        let across: Vec<_> = near(columns).collect();
        for (y, cell_rows) in near(rows) {
            for &(x, cols) in &across {
                let matches =
                    |row: usize| cols.iter().any(|col| (flags[row * columns.cells + col] == 0) == mask.row(y)[x]);
                if !cell_rows.into_iter().any(matches) {
                    return Err(Cell::new(cell_rows[0], cols[0]));
                }
            }
        }
    }
    Grid::from_open_flags(rows.cells, columns.cells, flags).map_err(|_| Cell::new(0, 0))
}

/// Refuses a picture that no scale was given for, unless it plainly has a cell to a pixel, as in `maze`.
fn check_each_pixel_is_a_cell(
    pixels: &Pixels,
    mask: &Mask,
    area: &Area,
    maze: &Grid,
    options: &ReadOptions,
) -> Result<(), Error> {
    let is_fine = mask.fineness(true) >= FINE || pixels.is_blank();
    let is_a_maze = |blocks: Grid| {
        let walls = blocks.cells.iter().map(|flags| flags & OPEN == 0).collect();
        // Where nearly all is wall, the corridors are more likely the lines of a maze with light walls.
        let panel = mask.frame(0).unwrap_or_else(|| area.clone());
        let has_floor = 4 * panel[0].len() * panel[1].len() >= 5 * mask.count(panel);
        blocks.cells.len() <= 32 * 32
            || (has_floor && Mask { height: blocks.height, width: blocks.width, walls }.fineness(true) >= FINE)
    };
    let open: Vec<u8> = if is_fine { Vec::new() } else { maze.cells.iter().map(|flags| flags & OPEN).collect() };
    let exact = (!is_fine).then(|| Scale::detect(&open, maze.width)).flatten();
    let resized = || fit(mask, area).filter(|found| found.iter().all(|it| it.cells >= 3)).and_then(nearest_scale);
    let explains =
        |&scale: &Scale| spacings_at(scale, mask, area).is_ok_and(|it| shrink(mask, it).is_ok_and(is_a_maze));
    if !is_fine && let Some(scale) = exact.filter(explains).or_else(|| resized().filter(explains)) {
        return Err(Error::Enlarged { scale });
    }
    // Whoever names both ends in a cave or a landscape must mean pixels. Among straight walls, they may mean cells.
    let means_pixels = || options.start.is_some() && !options.goals.is_empty() && mask.is_ragged();
    let cause = if pixels.tones.has_blurred_unmapped() {
        "it looks like a robot's map whose unmapped grey was blurred in saving, as it is not in the PGM"
    } else if !pixels.tones.is_clear() {
        "it has many shades, as a photograph does, and no lattice of lines inside a closed border"
    } else if is_fine || pixels.is_within(64) {
        return Ok(());
    } else if mask.count(mask.whole()) == 0 {
        "what is drawn in it is too faint to be a wall"
    } else if !means_pixels() {
        "its corridors are many pixels wide, but its walls lie on no square lattice inside a closed border"
    } else {
        return Ok(());
    };
    Err(Error::UnclearPicture { cause: cause.to_owned() })
}
