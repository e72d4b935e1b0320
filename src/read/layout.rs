//! What a reader finds in a file, before the ends are settled.

use super::border::Border;
use super::cells::{self, Extras};
use super::ends::{Defaults, Marks, Openings};
use super::legend::{self, Kind, Legend};
use super::sheet::Sheet;
use super::{ReadOptions, Scale, inverse};
use crate::graph::Grid;
use crate::{Cell, Error};

pub(super) struct Layout {
    pub maze: Grid,
    pub walls: Vec<String>,
    pub marks: Marks,
    pub defaults: Defaults,
    /// As in a [`Reading`](super::Reading).
    pub open_either_way: Option<Vec<Cell>>,
    /// `None` in a format without symbols.
    pub extras: Option<Extras>,
}

impl Layout {
    /// Of a sheet with a symbol, or a block of them, for each cell.
    pub fn of_sheet(sheet: Sheet, kind: Kind, options: &ReadOptions) -> Result<Layout, Error> {
        let (height, width) = (sheet.height, sheet.width);
        Grid::area_of(height, width)?;
        let legend = Legend::new(&sheet, kind, options)?;
        let marks = Marks { start: legend.start(), goals: legend.goals() };
        let extras = Extras { values: cells::values(&sheet, &legend.walls, options)?, portals: legend.portals()? };
        let has_only_bits = kind == Kind::Numbers && options.cells.is_none();
        let mut open_either_way = (has_only_bits && options.walls.is_empty()).then(|| legend.marked_cells());
        open_either_way.iter_mut().for_each(|cells| cells.sort_unstable());
        let walls = legend.walls;

        let flags = legend::open_flags(sheet, &walls);
        let (flags, height, width) = choose_scale(&flags, width, kind, options)?.shrink(flags, height, width)?;
        let maze = Grid::from_open_flags(height, width, flags)?;
        if open_either_way.as_ref().is_some_and(|cells| inverse::is_plainly_inverted(&maze, cells)) {
            return Err(Error::AmbiguousWall);
        }
        let defaults = match kind {
            Kind::Numbers => Defaults::Corners,
            Kind::Terrain => Defaults::OpenCorners,
            Kind::Characters | Kind::Drawing => Openings::of(&maze).entrances().unwrap_or(Defaults::OpenCorners),
        };
        Ok(Layout { maze, walls, marks, defaults, open_either_way, extras: Some(extras) })
    }
}

/// The scale that the options give. Without one, a map that is plainly enlarged is refused.
fn choose_scale(flags: &[u8], width: usize, kind: Kind, options: &ReadOptions) -> Result<Scale, Error> {
    let is_walled =
        || Border::survey(flags.len() / width, width, |cell| flags[cell.row * width + cell.col] != 0).is_walled();
    match options.scale {
        Some(scale) if kind == Kind::Drawing && scale != Scale::ONE => {
            Err(Error::input("walls between cells take no scale, as they give the size of a cell"))
        }
        Some(scale) if options.cells.is_some() && scale != Scale::ONE => {
            Err(Error::unsupported("arrows and numbers need one symbol to a cell, so they take no scale"))
        }
        Some(scale) => Ok(scale),
        None if kind == Kind::Characters && options.cells.is_none() && is_walled() => {
            Scale::detect(flags, width).map_or(Ok(Scale::ONE), |scale| Err(Error::Enlarged { scale }))
        }
        None => Ok(Scale::ONE),
    }
}
