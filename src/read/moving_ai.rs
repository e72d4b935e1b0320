//! Maps of the Moving AI benchmarks: `type`, `height`, `width` and `map` lines, then rows of terrain.

use super::ends::Ends;
use super::lines::Line;
use crate::maze::OPEN;
use crate::{Error, Maze};

pub(super) fn read(lines: &[Line]) -> Result<(Maze, Ends), Error> {
    let [_type, height_line, width_line, map_line, rows @ ..] = lines else {
        return Err(lines[lines.len() - 1].error("the header ends early, expected type, height, width and map lines"));
    };
    let (height, width) = (side(height_line, "height")?, side(width_line, "width")?);
    if map_line.text != "map" {
        return Err(map_line.error("expected \"map\""));
    }
    let area = Maze::area(height, width)?;
    if rows.len() != height {
        return Err(height_line.error(format!("the height is {height}, but the rows number {}", rows.len())));
    }
    // The header is not trusted with memory until the rows bear it out.
    for row in rows {
        row.check_symbols(0, |terrain| is_open(terrain) | is_wall(terrain), "one of . G S @ O T W")?;
        row.check_width(row.text.len(), width)?;
    }
    let mut cells = Vec::with_capacity(area);
    for row in rows {
        cells.extend(row.text.bytes().map(|terrain| if is_open(terrain) { OPEN } else { 0 }));
    }
    Ok((Maze::from_open_flags(height, width, cells)?, Ends::OpenCorners))
}

fn side(line: &Line, name: &str) -> Result<usize, Error> {
    (line.text.strip_prefix(name).and_then(|value| value.trim_start().parse().ok()))
        .filter(|&side| side > 0)
        .ok_or_else(|| line.error(format!("expected \"{name}\" and a positive number")))
}

/// Ground or swamp.
fn is_open(terrain: u8) -> bool {
    (terrain == b'.') | (terrain == b'G') | (terrain == b'S')
}

/// Out of bounds, trees or water.
fn is_wall(terrain: u8) -> bool {
    (terrain == b'@') | (terrain == b'O') | (terrain == b'T') | (terrain == b'W')
}
