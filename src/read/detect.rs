//! Chooses the reader for a file, and runs it.

use super::graph::{self, GraphFile};
use super::header::Header;
use super::layout::Layout;
use super::legend::Kind;
use super::lines::{self, Line};
use super::literal::{self, Literal};
use super::sheet::Sheet;
use super::{
    Format, ReadOptions, blank_map, body, drawing, heading, micromouse, moving_ai, rows, symbols, unsupported,
};
use crate::Error;

pub(super) enum Parsed {
    Grid(Layout),
    Graph(GraphFile),
}

pub(super) fn parse(bytes: &[u8], options: &ReadOptions) -> Result<(Format, Parsed), Error> {
    #[cfg(feature = "pictures")]
    if let Some((format, layout)) = super::picture::read(bytes, options)? {
        return Ok((format, Parsed::Grid(layout)));
    }
    if options.format.is_some_and(Format::is_picture) || bytes.starts_with(b"\x89PNG") {
        return Err(Error::input("a picture is read only with ratmaze's feature \"pictures\", and in its own format"));
    } else if is_format(options, Format::Maz, &|| micromouse::is_maz(bytes)) {
        return Ok((Format::Maz, Parsed::Grid(micromouse::read_maz(bytes, options)?)));
    }
    unsupported::check_bytes(bytes)?;
    let text = lines::decode(bytes)?;
    if let Some((format, file)) = graph::read(&text, options)? {
        return Ok((format, Parsed::Graph(file)));
    }
    unsupported::check(&text)?;
    parse_grid(body::without_closing_fence(&text), options).map(|(format, layout)| (format, Parsed::Grid(layout)))
}

fn is_format(options: &ReadOptions, format: Format, looks_so: &dyn Fn() -> bool) -> bool {
    options.format.map_or_else(looks_so, |given| given == format)
}

fn parse_grid(text: &str, options: &ReadOptions) -> Result<(Format, Layout), Error> {
    let is = |format, looks_so: &dyn Fn() -> bool| is_format(options, format, looks_so);
    if is(Format::Literal, &|| literal::is_in(text)) {
        let (kind, sheet) = read_literal(text, options)?;
        return Ok((Format::Literal, Layout::of_sheet(sheet, kind, options)?));
    }
    let body::Body { mut lines, neighbours } = body::find(text, options)?;
    if is(Format::Num, &|| micromouse::is_num(lines.clone(), options)) {
        return Ok((Format::Num, micromouse::read_num(lines, options)?));
    }
    let header = Header::take(&mut lines, options)?;
    // Where any number may be a cell, the first of a row is no size.
    let header = if options.has_numbers() { header } else { header.or_else(|| Header::take_inline(&mut lines)) };
    let check_size = |sheet: &mut Sheet| header.as_ref().map_or(Ok(()), |header| header.apply(sheet, options));
    if is(Format::MovingAi, &|| lines.peek().is_some_and(|line| moving_ai::is_first_line(line.text))) {
        let mut sheet = moving_ai::read(lines)?;
        check_size(&mut sheet)?;
        return Ok((Format::MovingAi, Layout::of_sheet(sheet, Kind::Terrain, options)?));
    } else if is(Format::Drawing, &|| drawing::is_in(lines.clone(), options)) {
        let mut drawing = drawing::read(lines)?;
        check_size(&mut drawing.sheet)?;
        return Ok((Format::Drawing, drawing.lay_out(options)?));
    }
    let is_numeric = is(Format::Matrix, &|| options.has_numbers() || symbols::is_numeric(lines.rest));
    let mut sheet = read_rows(lines.clone(), lines.rest.len(), neighbours, is_numeric, options)?;
    check_size(&mut sheet)?;
    if !options.walls.is_empty() && options.format.is_none() && !options.has_numbers() {
        heading::check(&sheet, options)?;
    }
    let format = if is_numeric { Format::Matrix } else { Format::Characters };
    Ok((format, Layout::of_sheet(sheet, Kind::of_cells(is_numeric), options)?))
}

fn read_literal(text: &str, options: &ReadOptions) -> Result<(Kind, Sheet), Error> {
    match literal::read(text, options)? {
        Literal::Cells(sheet) => {
            let symbols: Vec<String> = sheet.symbols().map(|(symbol, ..)| symbol).collect();
            Ok((Kind::of_cells(options.has_numbers() || symbols::is_numeric(&symbols.join(" "))), sheet))
        }
        Literal::Strings(rows) => {
            let is_numeric = options.has_numbers() || rows.iter().any(|row| symbols::is_numeric(row.text));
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
