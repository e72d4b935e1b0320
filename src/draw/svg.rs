//! A scene as an SVG, with the rectangles of one ink gathered into few elements.

use std::fmt::{self, Write};

use super::canvas::{Canvas, Label, Rect};
use super::font;
use super::ink::Ink;
use super::scene::Scene;

/// XML parsers refuse very long attributes.
const OUTLINE_BYTES: usize = 1 << 16;

pub fn render(scene: &Scene) -> String {
    let mut sheet = Sheet { layers: Ink::all().map(|_| Layer::default()).collect(), labels: String::new() };
    let Scene { width, height, .. } = *scene;
    sheet.fill(Rect { x: 0, y: 0, width, height }, Ink::PAPER);
    scene.draw(&mut sheet, 0..height);

    let mut svg = String::new();
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    line(&mut svg, format_args!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} shape-rendering="crispEdges">"#));
    for (ink, layer) in Ink::all().zip(sheet.layers) {
        for outline in layer.outlines {
            line(&mut svg, format_args!(r#"<path fill="{}" d="{outline}"/>"#, hex(ink)));
        }
    }
    svg + "<g font-family=\"sans-serif\" text-anchor=\"middle\">\n" + &sheet.labels + "</g>\n</svg>\n"
}

struct Sheet {
    /// One for each ink.
    layers: Vec<Layer>,
    labels: String,
}

#[derive(Default)]
struct Layer {
    outlines: Vec<String>,
    /// Where the last outline left off. Moves from there take fewer digits.
    pen: (isize, isize),
}

impl Canvas for Sheet {
    fn fill(&mut self, Rect { x, y, width, height }: Rect, ink: Ink) {
        let Layer { outlines, pen } = &mut self.layers[usize::from(ink.0)];
        let outline = match outlines.last_mut() {
            Some(outline) if outline.len() < OUTLINE_BYTES => outline,
            _ => {
                *pen = (0, 0);
                outlines.push_mut(String::new())
            }
        };
        let (right, down) = (x as isize - pen.0, y as isize - pen.1);
        *pen = (x as isize, y as isize);
        write!(outline, "m{right} {down}h{width}v{height}h-{width}z").expect("a string takes any write");
    }

    fn write(&mut self, Label { text, x, y, dot }: Label, ink: Ink) {
        // Capitals are about 0.7 of the font's size.
        let (baseline, size) = (y + font::HEIGHT * dot / 2, 10 * dot);
        let (fill, text) = (hex(ink), text.replace('>', "&gt;"));
        let place = format!(r#"x="{x}" y="{baseline}" font-size="{size}""#);
        line(&mut self.labels, format_args!(r#"<text {place} fill="{fill}">{text}</text>"#));
    }
}

fn line(out: &mut String, text: fmt::Arguments) {
    writeln!(out, "{text}").expect("a string takes any write");
}

fn hex(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
