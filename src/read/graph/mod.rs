//! Files that give a graph by its edges.

mod dimacs;
mod edge_list;
mod fields;
mod first_row;

use super::lines::{Line, Lines};
use super::{End, Format, ReadOptions};
use crate::error::excerpt;
use crate::{Error, Maze};

/// What a file says.
pub(super) struct GraphFile {
    /// Its ends are placeholders.
    maze: Maze,
    /// The names of the start and the goal, if the file has them.
    ends: Option<[String; 2]>,
}

/// `None` if `text` is no graph. A list of edges can look like a matrix, so it is never detected.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Option<(Format, GraphFile)>, Error> {
    let lines = Lines::new(text);
    let format = options.format.or_else(|| dimacs::is_in(lines.clone()).then_some(Format::Dimacs));
    let Some(format) = format.filter(|format| format.is_graph()) else { return Ok(None) };
    let ReadOptions { walls, scale, cells, portals, .. } = options;
    if !walls.is_empty() || scale.is_some() || cells.is_some() || !portals.is_empty() {
        return Err(Error::unsupported("this is a graph, which has no walls, scale, kinds of cells or portals"));
    }
    Ok(Some(match format {
        // The format is what tells a caller that the steps are one-way.
        Format::Dimacs | Format::Arcs if dimacs::has_arcs(lines.clone()) => (Format::Arcs, dimacs::read(lines)?),
        Format::Dimacs => (format, dimacs::read(lines)?),
        _ => (format, GraphFile { maze: edge_list::read(lines, format == Format::Arcs)?, ends: None }),
    }))
}

impl GraphFile {
    /// The maze with the ends that the options name, or else those of the file; and what is wrong with them.
    pub fn with_ends(self, options: &ReadOptions) -> (Maze, Option<Error>) {
        let GraphFile { mut maze, ends } = self;
        let name = |end: &End| match end {
            End::Cell(cell) => cell.to_string(),
            End::Symbol(name) => name.clone(),
        };
        let (own_start, own_goal) = ends.map(|[start, goal]| (start, goal)).unzip();
        let mut goals: Vec<String> = options.goals.iter().map(name).collect();
        goals.extend(own_goal.filter(|_| options.goals.is_empty()));
        let outcome = match options.start.as_ref().map(name).or(own_start) {
            Some(start) if !goals.is_empty() => maze.set_ends_by_name(&start, goals.iter().map(String::as_str)),
            _ => Err(Error::GraphWithoutEnds),
        };
        (maze, outcome.err())
    }
}

/// The words of `text` before any `#` that begins one.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().take_while(|word| !word.starts_with('#'))
}

fn is_blank_or_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    text.is_empty() || text.starts_with(['#', '%']) || text.starts_with("//")
}

/// A step costs 1 unless its line has a `field` for that.
fn cost(field: Option<&str>) -> Result<f64, Error> {
    field.map_or(Ok(1.0), |field| {
        field
            .parse()
            .map_err(|_| Error::input(format!("{:?} stands where a cost may, but is no number", excerpt(field))))
    })
}
