//! What a scene is drawn on. Lengths are in pixels, from the top left.

use super::ink::Ink;

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    /// With `by` more on every side.
    pub fn grown(self, by: usize) -> Rect {
        Rect { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    /// With `by` less on every side.
    pub fn shrunk(self, by: usize) -> Rect {
        Rect { x: self.x + by, y: self.y + by, width: self.width - 2 * by, height: self.height - 2 * by }
    }
}

/// A line of text, centred on `x` and `y`.
pub struct Label<'a> {
    pub text: &'a str,
    pub x: usize,
    pub y: usize,
    /// The side of one dot of the [font](super::font).
    pub dot: usize,
}

/// Shapes that overlap must come in the order of their inks, and labels after them.
pub trait Canvas {
    fn fill(&mut self, rect: Rect, ink: Ink);

    fn write(&mut self, label: Label, ink: Ink);

    /// A frame just outside `rect`.
    fn surround(&mut self, rect: Rect, thickness: usize, ink: Ink) {
        let outer = rect.grown(thickness);
        for y in [outer.y, rect.y + rect.height] {
            self.fill(Rect { y, height: thickness, ..outer }, ink);
        }
        for x in [outer.x, rect.x + rect.width] {
            self.fill(Rect { x, width: thickness, ..rect }, ink);
        }
    }
}
