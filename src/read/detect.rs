//! Chooses the reader for a file, and runs it.

use super::drawing::{self, ThinWalls};
use super::header::Header;
use super::legend::Kind;
use super::lines::{self, Line};
use super::literal::{self, Literal};
use super::sheet::Sheet;
use super::{Format, ReadOptions, blank_map, body, moving_ai, picture, rows, symbols};
use crate::Error;

/// A file as its reader found it.
pub(super) struct Parsed {
    pub format: Format,
    pub kind: Kind,
    pub sheet: Sheet,
    pub thin_walls: Option<ThinWalls>,
}

pub(super) fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Parsed, Error> {
    let is = |format, looks_so: &dyn Fn() -> bool| options.format.map_or_else(looks_so, |given| given == format);
    let parsed = |format, kind, sheet| Ok(Parsed { format, kind, sheet, thin_walls: None });
    if is(Format::Png, &|| picture::is_png(bytes)) {
        return parsed(Format::Png, Kind::Pixels, picture::read(bytes)?);
    }
    let text = lines::decode(bytes)?;
    let text = body::without_closing_fence(&text);
    if is(Format::Literal, &|| literal::is_in(text)) {
        let (kind, sheet) = read_literal(text, options)?;
        return parsed(Format::Literal, kind, sheet);
    }
    let body::Body { mut lines, neighbours } = body::find(text, options)?;
    let header = Header::take(&mut lines, options)?.or_else(|| Header::take_inline(&mut lines));
    let first = lines.peek().map_or("", |line| line.text);
    // Naming a stroke as a wall makes a cell of each character.
    let is_drawing =
        || drawing::is_first_line(first) && !options.names('-') && (options.walls.is_empty() || first.contains('-'));
    let mut parsed = if is(Format::MovingAi, &|| moving_ai::is_first_line(first)) {
        parsed(Format::MovingAi, Kind::Terrain, moving_ai::read(lines)?)?
    } else if is(Format::Drawing, &is_drawing) {
        let (sheet, walls) = drawing::read(lines)?;
        Parsed { format: Format::Drawing, kind: Kind::Drawing, sheet, thin_walls: Some(walls) }
    } else {
        let is_numeric = is(Format::Matrix, &|| symbols::is_numeric(lines.rest));
        let sheet = read_rows(lines.clone(), lines.rest.len(), neighbours, is_numeric, options)?;
        parsed(if is_numeric { Format::Matrix } else { Format::Characters }, Kind::of_cells(is_numeric), sheet)?
    };
    header.map_or(Ok(()), |header| header.apply(&mut parsed.sheet))?;
    Ok(parsed)
}

fn read_literal(text: &str, options: &ReadOptions) -> Result<(Kind, Sheet), Error> {
    match literal::read(text)? {
        Literal::Cells(sheet) => {
            let symbols: Vec<String> = sheet.symbols().map(|(symbol, ..)| symbol).collect();
            Ok((Kind::of_cells(symbols::is_numeric(&symbols.join(" "))), sheet))
        }
        Literal::Strings(rows) => {
            let is_numeric = rows.iter().any(|row| symbols::is_numeric(row.text));
            Ok((
                Kind::of_cells(is_numeric),
                read_rows(rows.iter().copied(), text.len(), [None; 2], is_numeric, options)?,
            ))
        }
    }
}

fn read_rows<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    text_length: usize,
    neighbours: [Option<Line>; 2],
    is_numeric: bool,
    options: &ReadOptions,
) -> Result<Sheet, Error> {
    if !is_numeric && blank_map::has_blank_cells(lines.clone(), options) {
        blank_map::read(lines, neighbours, options)
    } else {
        rows::read(lines, text_length, is_numeric, options)
    }
}
