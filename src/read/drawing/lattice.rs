//! The lines and the columns of a drawing on which its walls lie.

use super::strokes::{ACROSS, POST, Strokes, Style, UPRIGHT};
use crate::Error;
use crate::read::scale::common_divisor;

/// The lines and the columns of a cell that `draw` writes, with one wall each.
const DRAWN_CELL: [usize; 2] = [2, 4];

/// Both ascend.
pub struct Lattice {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Lattice {
    pub fn find(lines: &[Strokes], style: Style) -> Result<Lattice, Error> {
        let (top, bottom) = lines.first().zip(lines.last()).ok_or_else(|| Error::input("the input is empty"))?;
        let floor = if style == Style::Underscores { b'_' } else { ACROSS };
        let is_wall_line = |line: &Strokes| line.bytes.contains(&POST) || line.bytes.contains(&floor);
        let rows: Vec<usize> = (0..lines.len()).filter(|&row| is_wall_line(&lines[row])).collect();
        let posts: Vec<usize> = top.columns_of(POST).collect();
        if style == Style::Posts && posts.len() < 2 {
            return Err(top.error("a wall drawing needs at least two posts in a line"));
        } else if lines.len() < 2 || !is_wall_line(top) || !is_wall_line(bottom) {
            return Err(bottom.error("the drawing ends without its bottom wall"));
        }
        // Where every post is drawn, the cells may have any sizes. Otherwise the walls show one size for all.
        let has_every_post = rows.iter().all(|&row| lines[row].columns_of(POST).eq(posts.iter().copied()));
        let lattice = match style {
            Style::Posts if has_every_post => Lattice { rows, columns: posts.clone() },
            _ => Lattice::even(lines, &rows, style)?,
        };
        let (left, right) = (lattice.columns[0], lattice.columns[lattice.columns.len() - 1]);
        let (left, right) = if style == Style::Posts { (posts[0], posts[posts.len() - 1]) } else { (left, right) };
        for line in lines {
            if let Some(column) = (0..left).find(|&column| line.at(column) != b' ') {
                return Err(line.unexpected(column, "a blank left of the first post"));
            } else if line.bytes.len() > right + 1 {
                return Err(line.error("the line runs past the drawing's right edge"));
            }
        }
        if let Some(column) = [left, right].into_iter().find(|&it| style == Style::Posts && bottom.at(it) != POST) {
            return Err(bottom.unexpected(column, "a post, o or +"));
        }
        let is_crowded = |places: &[usize]| places.array_windows().any(|&[one, next]| next - one < 2);
        if is_crowded(&lattice.columns) || (style != Style::Underscores && is_crowded(&lattice.rows)) {
            return Err(top.error("the walls of this drawing are not evenly spaced, or leave no room for cells"));
        }
        Ok(lattice)
    }

    /// The coarsest even lattice that holds every wall.
    fn even(lines: &[Strokes], rows: &[usize], style: Style) -> Result<Lattice, Error> {
        let mut columns: Vec<usize> =
            lines.iter().flat_map(|line| line.columns_of(POST).chain(line.columns_of(UPRIGHT))).collect();
        columns.sort_unstable();
        columns.dedup();
        let &[left, .., right] = &columns[..] else {
            return Err(lines[0].error("a wall drawing needs upright walls on both sides"));
        };
        let mut height = common_divisor(0, rows.iter().copied());
        let mut width = common_divisor(0, columns.iter().map(|column| column - left));
        if style == Style::Underscores {
            // A floor that ends between two upright walls shows a finer lattice. It may or may not pass under a post.
            let fits = |width: usize| {
                let mut insides = (left..right).filter(|column| (column - left) % width > 1);
                let is_even = |line: &Strokes, column| {
                    !matches!([line.at(column - 1), line.at(column)], [b'_', b' '] | [b' ', b'_'])
                };
                insides.all(|column| lines.iter().all(|line| is_even(line, column)))
            };
            let divisors = (2..=width).rev().filter(|divisor| width % divisor == 0);
            width = divisors.into_iter().find(|&divisor| fits(divisor)).unwrap_or(width);
            // Characters are tall, so narrow cells have one line each, even if every second has no floor at all.
            height = if 2 * height <= width { height } else { 1 };
        } else if style == Style::Boxes && columns.len() + rows.len() > 4 && is_as_drawn(lines, left, [height, width]) {
            [height, width] = DRAWN_CELL;
        }
        Ok(Lattice {
            rows: (0..lines.len()).step_by(height).collect(),
            columns: (left..=right).step_by(width).collect(),
        })
    }
}

/// Whether the marks show cells as `draw` writes them, though the walls would allow these larger ones.
fn is_as_drawn(lines: &[Strokes], left: usize, [height, width]: [usize; 2]) -> bool {
    let marks = lines.iter().enumerate().flat_map(|(row, line)| {
        line.columns_of(b'S').chain(line.columns_of(b'G')).map(move |column| [row, column.saturating_sub(left)])
    });
    let are_centred = |[height, width]: [usize; 2]| {
        marks.clone().all(|[row, column]| 2 * (row % height) == height && 2 * (column % width) == width)
    };
    let is_oblong = width < height || width > 4 * height;
    height.is_multiple_of(DRAWN_CELL[0])
        && width.is_multiple_of(DRAWN_CELL[1])
        && marks.clone().next().is_some()
        && are_centred(DRAWN_CELL)
        && (is_oblong || !are_centred([height, width]))
}
