//! From text to a [`Maze`]: one reader for each format, chosen by content.

mod drawing;
mod ends;
mod lines;
mod matrix;
mod moving_ai;

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Error, Maze};
use lines::Line;

/// A way of writing a maze down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `1` (open) and `0` (wall), packed or spaced.
    Matrix,
    /// A `.map` file of the Moving AI benchmarks.
    MovingAi,
    /// Walls drawn between cells with `o---o` or `+--+` and `|`, as in micromouse files.
    Drawing,
}

impl Format {
    fn detect(first: &Line) -> Format {
        match first.text.trim_start().as_bytes() {
            text if text.starts_with(b"type ") => Format::MovingAi,
            [post, b'-' | b' ', ..] if drawing::is_post(*post) => Format::Drawing,
            _ => Format::Matrix,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Matrix => "matrix",
            Format::MovingAi => "movingai",
            Format::Drawing => "drawing",
        })
    }
}

/// What overrides the text of a maze.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The start, in place of the marked or default one.
    pub start: Option<Cell>,
    /// The goals, in place of the marked or default ones, unless this is empty.
    pub goals: Vec<Cell>,
}

/// A maze, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The maze.
    pub maze: Maze,
    /// The format that was detected.
    pub format: Format,
}

/// Reads a maze in any [`Format`] from the bytes of a file.
///
/// ```
/// use ratmaze::{Cell, Format, ReadOptions};
///
/// let options = ReadOptions { goals: vec![Cell::new(0, 2)], ..ReadOptions::default() };
/// let reading = ratmaze::read(b"1 0 1\n1 1 1\n", &options)?;
/// assert_eq!((reading.format, reading.maze.open_cells()), (Format::Matrix, 5));
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading, Error> {
    let lines = lines::split(bytes)?;
    let format = Format::detect(&lines[0]);
    let (mut maze, ends) = match format {
        Format::Matrix => matrix::read(&lines),
        Format::MovingAi => moving_ai::read(&lines),
        Format::Drawing => drawing::read(&lines),
    }?;
    ends.place(&mut maze, options)?;
    Ok(Reading { maze, format })
}

impl FromStr for Maze {
    type Err = Error;

    /// [`read`] with the default options.
    fn from_str(text: &str) -> Result<Maze, Error> {
        Ok(read(text.as_bytes(), &ReadOptions::default())?.maze)
    }
}
