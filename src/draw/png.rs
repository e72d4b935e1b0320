//! A scene as a PNG with a palette, painted and compressed a band of lines at a time.

use std::io::Write;
use std::ops::Range;

use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::canvas::{Canvas, Label, Rect};
use super::font;
use super::ink::Ink;
use super::scene::Scene;
use crate::Error;

const MAX_PIXELS: u64 = 1 << 28;
const BAND_PIXELS: usize = 1 << 20;
/// Quick compression takes over past this size.
const CAREFULLY_PACKED_PIXELS: usize = 1 << 23;

pub fn render(scene: &Scene) -> Result<Vec<u8>, Error> {
    let Scene { width, height, .. } = *scene;
    if width as u64 * height as u64 > MAX_PIXELS {
        let cause = format!(
            "the picture needs {width} x {height} pixels, and the limit is {MAX_PIXELS} in all; draw a part of the maze"
        );
        return Err(Error::TooLargeToDraw { cause });
    }
    Ok(encode(scene).expect("the header is valid, and a vector takes any write"))
}

fn encode(scene: &Scene) -> Result<Vec<u8>, EncodingError> {
    let Scene { width, height, .. } = *scene;
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(Ink::all().flat_map(Ink::rgb).collect::<Vec<_>>());
    let level = if width * height > CAREFULLY_PACKED_PIXELS { 2 } else { 6 };
    encoder.set_deflate_compression(DeflateCompression::Level(level));
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;

    let mut band = Band { width, lines: 0..0, pixels: Vec::new() };
    while band.lines.end < height {
        let lines = band.lines.end..height.min(band.lines.end + BAND_PIXELS.div_ceil(width));
        band.pixels.clear();
        band.pixels.resize(lines.len() * width, Ink::PAPER.0);
        band.lines = lines.clone();
        scene.draw(&mut band, lines);
        stream.write_all(&band.pixels)?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(file)
}

/// Some lines of the picture. What falls outside them is dropped.
struct Band {
    width: usize,
    lines: Range<usize>,
    pixels: Vec<u8>,
}

impl Canvas for Band {
    fn fill(&mut self, rect: Rect, ink: Ink) {
        for y in rect.y.max(self.lines.start)..(rect.y + rect.height).min(self.lines.end) {
            self.pixels[(y - self.lines.start) * self.width + rect.x..][..rect.width].fill(ink.0);
        }
    }

    fn write(&mut self, label: Label, ink: Ink) {
        font::dots(label, |dot| self.fill(dot, ink));
    }
}
