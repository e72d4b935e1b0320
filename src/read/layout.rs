//! What a reader finds in a file, before the ends are settled.

use super::border::Border;
use super::ends::{Defaults, Marks, Openings};
use super::legend::{self, Kind, Legend};
use super::sheet::Sheet;
use super::{ReadOptions, Scale, inverse};
use crate::{Cell, Error, Maze};

pub(super) struct Layout {
    pub maze: Maze,
    pub walls: Vec<String>,
    pub marks: Marks,
    pub defaults: Defaults,
    /// As in a [`Reading`](super::Reading).
    pub open_either_way: Option<Vec<Cell>>,
}

impl Layout {
    /// Of a sheet with a symbol, or a block of them, for each cell.
    pub fn of_sheet(sheet: Sheet, kind: Kind, options: &ReadOptions) -> Result<Layout, Error> {
        let (height, width) = (sheet.height, sheet.width);
        Maze::area(height, width)?;
        let legend = Legend::new(&sheet, kind, options)?;
        let marks = Marks { start: legend.start(), goals: legend.goals() };
        let mut open_either_way = (kind == Kind::Numbers && options.walls.is_empty()).then(|| legend.marked_cells());
        open_either_way.iter_mut().for_each(|cells| cells.sort_unstable());
        let walls = legend.walls;

        let flags = legend::open_flags(sheet, &walls);
        let (flags, height, width) = choose_scale(&flags, width, kind, options)?.shrink(flags, height, width)?;
        let maze = Maze::from_open_flags(height, width, flags)?;
        if open_either_way.as_ref().is_some_and(|cells| inverse::is_plainly_inverted(&maze, cells)) {
            return Err(Error::AmbiguousWall);
        }
        let defaults = match kind {
            Kind::Numbers => Defaults::Corners,
            Kind::Terrain => Defaults::OpenCorners,
            Kind::Characters | Kind::Drawing => Openings::of(&maze).entrances().unwrap_or(Defaults::OpenCorners),
        };
        Ok(Layout { maze, walls, marks, defaults, open_either_way })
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
        Some(scale) => Ok(scale),
        None if kind == Kind::Characters && is_walled() => {
            Scale::detect(flags, width).map_or(Ok(Scale::ONE), |scale| Err(Error::Enlarged { scale }))
        }
        None => Ok(Scale::ONE),
    }
}
