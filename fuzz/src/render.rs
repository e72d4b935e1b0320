//! Mazes written down in each format, independently of the library.

use crate::oracle::{Grid, Place};

/// Keeps only the walls that fill cells.
pub fn matrix(grid: &Grid, separator: &str) -> String {
    rows(grid, separator, |_, is_open| if is_open { "1" } else { "0" })
}

/// Keeps only the walls that fill cells. Every kind of terrain takes its turn.
pub fn moving_ai(grid: &Grid) -> String {
    let terrain =
        |turn: usize, is_open| if is_open { [".", "G", "S"][turn % 3] } else { ["@", "O", "T", "W"][turn % 4] };
    format!("type octile\nheight {}\nwidth {}\nmap\n{}", grid.height(), grid.width(), rows(grid, "", terrain))
}

fn rows(grid: &Grid, separator: &str, symbol: impl Fn(usize, bool) -> &'static str) -> String {
    let line = |(row, cells): (usize, &Vec<bool>)| {
        let symbols: Vec<_> = cells.iter().enumerate().map(|(col, &is_open)| symbol(row + col, is_open)).collect();
        symbols.join(separator) + "\n"
    };
    grid.open.iter().enumerate().map(line).collect()
}

/// The look of a wall drawing.
#[derive(Clone, Copy)]
pub struct Pen {
    pub post: char,
    pub cell_width: usize,
    pub start: char,
    pub goal: char,
}

impl Pen {
    pub const PLAIN: Pen = Pen { post: '+', cell_width: 2, start: 'S', goal: 'G' };
}

/// A wall that fills a cell is drawn as walls all round it. A start that is a goal shows as the start.
pub fn drawing(grid: &Grid, pen: Pen) -> String {
    let is_gap = |(row, col): Place, letter| {
        row < grid.height() && grid.open[row][col] && grid.step((row, col), letter).is_some()
    };
    let mut text = String::new();
    for row in 0..=grid.height() {
        for col in 0..grid.width() {
            text.push(pen.post);
            text += &if is_gap((row, col), 'U') { " " } else { "-" }.repeat(pen.cell_width);
        }
        text.extend([pen.post, '\n']);
        if row == grid.height() {
            break;
        }
        for col in 0..grid.width() {
            let goal_mark = if grid.goals.contains(&(row, col)) { pen.goal } else { ' ' };
            let mark = if grid.start == (row, col) { pen.start } else { goal_mark };
            text.push(if is_gap((row, col), 'L') { ' ' } else { '|' });
            text += &format!("{mark:^0$}", pen.cell_width);
        }
        text += "|\n";
    }
    text
}

/// For a person who looks into a failure.
pub fn describe(grid: &Grid) -> String {
    format!("{}{grid:?}", drawing(grid, Pen::PLAIN))
}
