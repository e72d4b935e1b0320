//! From the bytes of a picture to its pixels.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult};

use super::pixels::Pixels;
use crate::graph::Grid;
use crate::{Error, Format};

/// Deflate packs no more pixels of one bit into a byte, and no other format does better on a maze.
const MOST_PIXELS_A_BYTE: usize = 8 * 1032;

const FORMATS: [(Format, ImageFormat); 6] = [
    (Format::Png, ImageFormat::Png),
    (Format::Jpeg, ImageFormat::Jpeg),
    (Format::Gif, ImageFormat::Gif),
    (Format::Bmp, ImageFormat::Bmp),
    (Format::WebP, ImageFormat::WebP),
    (Format::Pnm, ImageFormat::Pnm),
];

/// `None` if the file is no picture, or the `given` format is none.
pub fn decode(bytes: &[u8], given: Option<Format>) -> Result<Option<(Format, Pixels)>, Error> {
    let guess = image::guess_format(bytes).ok().filter(|&guess| !may_be_text(guess, bytes));
    let is_meant = |&(format, its): &(Format, ImageFormat)| given.map_or(guess == Some(its), |given| given == format);
    let Some((format, decoder)) = FORMATS.into_iter().find(is_meant) else {
        let refusal = |guess| Error::input(format!("this is a picture in the format {guess:?}; save it as a PNG"));
        return guess.filter(|_| given.is_none()).map_or(Ok(None), |guess| Err(refusal(guess)));
    };
    let name = format.name().to_uppercase();
    let damaged = |error| match error {
        ImageError::IoError(_) => Error::input(format!("the {name} is cut short")),
        other => Error::input(format!("the {name} cannot be read: {other}")),
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), decoder);
    // The checks below are the limit, and come before any pixel is decoded.
    reader.no_limits();
    let mut picture = reader.into_decoder().map_err(damaged)?;
    let (width, height) = picture.dimensions();
    if Grid::area_of(height as usize, width as usize)? / MOST_PIXELS_A_BYTE > bytes.len() {
        let cause = format!("the {name} is cut short: {} bytes cannot hold {height} x {width} pixels", bytes.len());
        return Err(Error::input(cause));
    } else if is_animated(decoder, bytes).map_err(damaged)? {
        return Err(Error::input(format!("the {name} is animated; give one picture")));
    }
    let orientation = picture.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(picture).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(Some((format, Pixels::new(image))))
}

/// The signatures of some formats are letters, with which the first row of a map may begin too.
fn may_be_text(guess: ImageFormat, bytes: &[u8]) -> bool {
    match guess {
        ImageFormat::Pnm => {
            let header = bytes[2..].trim_ascii_start();
            let has_size = header.starts_with(b"WIDTH") || matches!(header.first(), Some(b'#' | b'0'..=b'9'));
            !(has_size && bytes[2].is_ascii_whitespace())
        }
        _ => str::from_utf8(&bytes[..bytes.len().min(32)]).is_ok_and(|head| !head.contains('\0')),
    }
}

fn is_animated(format: ImageFormat, bytes: &[u8]) -> ImageResult<bool> {
    let file = Cursor::new(bytes);
    match format {
        ImageFormat::Png => PngDecoder::new(file)?.is_apng(),
        ImageFormat::WebP => Ok(WebPDecoder::new(file)?.has_animation()),
        ImageFormat::Gif => {
            let mut decoder = GifDecoder::new(file)?;
            // A frame may claim to be larger than its picture.
            let mut limits = image::Limits::no_limits();
            limits.max_alloc = Some(4 * decoder.total_bytes());
            decoder.set_limits(limits)?;
            Ok(decoder.into_frames().take(2).collect::<ImageResult<Vec<_>>>()?.len() > 1)
        }
        _ => Ok(false),
    }
}
