//! PNG pictures. Each pixel is dark or light, as it would show on white paper.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Info, Transformations};

use super::sheet::Sheet;
use super::symbols::{DARK, LIGHT};
use crate::{Error, Maze};

/// Deflate packs no more bytes than this into one.
const BEST_COMPRESSION: usize = 1032;

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(super) fn read(bytes: &[u8]) -> Result<Sheet, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (height, width, is_indexed) =
        (header.height as usize, header.width as usize, header.color_type == ColorType::Indexed);
    let area = Maze::area(height, width)?;
    if (area / 8).saturating_mul(header.bits_per_pixel()) / BEST_COMPRESSION > bytes.len() {
        return Err(Error::input(format!(
            "the PNG is cut short: {} bytes cannot hold {height} x {width} pixels",
            bytes.len()
        )));
    }
    // Indices are left packed, as judging each colour once is much faster than judging each pixel.
    if !is_indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().is_animated() {
        return Err(Error::input("the PNG is animated; give one picture"));
    }
    let mut pixels = vec![0; reader.output_buffer_size().ok_or(Error::TooLarge { height, width })?];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    if (frame.height as usize, frame.width as usize) != (height, width) {
        return Err(Error::input("the PNG is damaged: its pixels do not fill it"));
    }

    let mut sheet = Sheet::with_capacity(area + 8);
    let shades = [sheet.enrol(DARK, 0)?, sheet.enrol(LIGHT, 0)?];
    let code = |pixel: &[u8]| shades[usize::from(is_light(pixel))];
    if is_indexed {
        let palette: Vec<u8> = palette(reader.info()).map(|colour| code(&colour)).collect();
        let rows = pixels.chunks_exact(frame.line_size);
        unpack(rows, frame.bit_depth as usize, &palette, width, &mut sheet.codes)?;
    } else {
        sheet.codes.extend(pixels.chunks_exact(frame.color_type.samples()).map(code));
    }
    (sheet.height, sheet.width) = (height, width);
    Ok(sheet)
}

fn palette<'a>(info: &'a Info) -> impl Iterator<Item = [u8; 4]> + 'a {
    let alphas = info.trns.as_deref().unwrap_or_default().iter().copied().chain(std::iter::repeat(u8::MAX));
    let (colours, _) = info.palette.as_deref().unwrap_or_default().as_chunks();
    colours.iter().zip(alphas).map(|(&[red, green, blue], alpha)| [red, green, blue, alpha])
}

/// Appends the code in `palette` of each index of `bits` bits.
fn unpack<'a>(
    rows: impl Iterator<Item = &'a [u8]>,
    bits: usize,
    palette: &[u8],
    width: usize,
    codes: &mut Vec<u8>,
) -> Result<(), Error> {
    const MISSING: u8 = 0;
    let per_byte = 8 / bits;
    let codes_of_byte: [[u8; 8]; 256] = std::array::from_fn(|byte| {
        std::array::from_fn(|place| {
            palette.get((byte << (place % per_byte * bits) & 0xff) >> (8 - bits)).copied().unwrap_or(MISSING)
        })
    });
    for row in rows {
        let end = codes.len() + width;
        for &byte in row {
            // A copy of fixed length is one instruction.
            codes.extend_from_slice(&codes_of_byte[usize::from(byte)]);
            codes.truncate(end.min(codes.len() - 8 + per_byte));
        }
    }
    if memchr::memchr(MISSING, codes).is_some() {
        Err(Error::input("the PNG is damaged: a pixel's colour is not in its palette"))
    } else {
        Ok(())
    }
}

/// `pixel` is grey or red, green and blue, and then perhaps alpha.
fn is_light(pixel: &[u8]) -> bool {
    let sample = |index: usize| u32::from(pixel[index]);
    let luma = if pixel.len() < 3 { 1000 * sample(0) } else { 299 * sample(0) + 587 * sample(1) + 114 * sample(2) };
    let alpha = if pixel.len().is_multiple_of(2) { sample(pixel.len() - 1) } else { 255 };
    let darkness = (255_000 - luma) * alpha;
    2 * darkness < 255_000 * 255
}

fn damaged(error: DecodingError) -> Error {
    Error::input(match error {
        DecodingError::IoError(_) => "the PNG is cut short".to_owned(),
        other => format!("the PNG cannot be read: {other}"),
    })
}
