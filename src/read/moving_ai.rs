//! Maps of the Moving AI benchmarks: `type`, `height`, `width` and `map` lines, then rows of terrain.

use super::lines::{Line, Lines, all_bytes};
use super::sheet::Sheet;
use crate::Error;
use crate::error::excerpt;
use crate::graph::Grid;

/// Out of bounds, trees and water.
pub(super) const WALLS: [char; 4] = ['@', 'O', 'T', 'W'];
/// Ground and swamp.
pub(super) const GROUND: [char; 3] = ['.', 'G', 'S'];

pub(super) fn is_first_line(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next() == Some("type") && words.count() == 1
}

pub(super) fn read(lines: Lines) -> Result<Sheet, Error> {
    let text_length = lines.rest.len();
    let mut lines = lines.map(|line| Line { text: line.text.trim(), ..line });
    let header: Vec<Line> = lines.by_ref().take(4).collect();
    let [type_line, height_line, width_line, map_line] = header[..] else {
        let cause = "the header ends early, expected type, height, width and map lines".to_owned();
        return Err(Error::Input { line: header.last().map(|line| line.number), cause });
    };
    if let Some(kind) = type_line.text.split_whitespace().nth(1).filter(|&kind| kind != "octile") {
        return Err(
            type_line.error(format!("the type is {:?}, and only \"octile\" is a grid of squares", excerpt(kind)))
        );
    }
    let (height, width) = (side(&height_line, "height")?, side(&width_line, "width")?);
    if map_line.text != "map" {
        return Err(map_line.error("expected \"map\""));
    }
    // The header is not trusted with more memory than the text bears out.
    let mut sheet = Sheet::with_capacity(Grid::area_of(height, width)?.min(text_length));
    for row in lines {
        if all_bytes(row.text.as_bytes(), is_terrain) {
            sheet.codes.extend_from_slice(row.text.as_bytes());
        } else {
            row.text.chars().try_for_each(|symbol| sheet.push_char(symbol, row.number))?;
        }
        sheet.end_row(row.number)?;
        if sheet.width != width {
            return Err(super::sheet::wrong_width(row.number, sheet.width, width));
        }
    }
    if sheet.height != height {
        return Err(height_line.error(format!("the height is {height}, but the rows number {}", sheet.height)));
    }
    Ok(sheet)
}

fn side(line: &Line, name: &str) -> Result<usize, Error> {
    (line.text.strip_prefix(name).and_then(|value| value.trim_start().parse().ok()))
        .filter(|&side| side > 0)
        .ok_or_else(|| line.error(format!("expected \"{name}\" and a positive number")))
}

fn is_terrain(symbol: u8) -> bool {
    let is_among = |terrains: &[char]| terrains.iter().fold(false, |any, &terrain| any | (symbol == terrain as u8));
    is_among(&WALLS) | is_among(&GROUND)
}
