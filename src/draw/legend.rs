//! The key to the heat scale, under a PNG or an SVG. Its lengths are in dots of the font.

use super::canvas::{Canvas, Label, Rect};
use super::ink::Ink;

pub const WIDTH: usize = BAR_LEFT + 101 * PERCENT_WIDTH + 12;
pub const HEIGHT: usize = 34;
pub const TITLE: &str = "Share of all paths";
pub const TICKS: [(u8, &str); 5] = [(0, ">0"), (25, "25%"), (50, "50%"), (75, "75%"), (100, "100%")];

const BAR_LEFT: usize = 38;
const BAR_TOP: usize = 13;
const BAR_HEIGHT: usize = 9;
const PERCENT_WIDTH: usize = 2;

/// Draws the legend with its top left corner at `left` and `top`.
pub fn draw(canvas: &mut impl Canvas, left: usize, top: usize, dot: usize) {
    let rect =
        |x, y, width, height| Rect { x: left + x * dot, y: top + y * dot, width: width * dot, height: height * dot };
    let label = |text, x, y| Label { text, x: left + x * dot, y: top + y * dot, dot };
    let place = |percent| BAR_LEFT + usize::from(percent) * PERCENT_WIDTH;
    let (bar_bottom, numbers) = (BAR_TOP + BAR_HEIGHT, HEIGHT - 4);

    canvas.write(label(TITLE, place(50), 4), Ink::WALL);
    canvas.fill(rect(4, BAR_TOP, 16, BAR_HEIGHT), Ink::UNCROSSED);
    canvas.write(label("none", 12, numbers), Ink::WALL);
    for percent in 0..=100 {
        canvas.fill(rect(place(percent), BAR_TOP, PERCENT_WIDTH, BAR_HEIGHT), Ink::of_percent(percent));
    }
    for (percent, text) in TICKS {
        canvas.fill(rect(place(percent), bar_bottom, 1, 2), Ink::WALL);
        canvas.write(label(text, place(percent), numbers), Ink::WALL);
    }
}
