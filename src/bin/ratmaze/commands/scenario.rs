//! `shortest --scenario`: many queries on one map.

use std::path::Path;

use ratmaze::Moves;

use crate::args::Query;
use crate::failure::Failure;
use crate::input::{self, load_with_moves};
use crate::output::{self, PathPrinter};

/// A query with no path still has its line, so that the lines match the queries.
pub fn run(file: &Path, query: &Query) -> Result<(), Failure> {
    if file == "-" && query.input.maze == Path::new("-") {
        return Err(Failure::Usage("the maze and --scenario cannot both come from standard input".to_owned()));
    }
    let (mut maze, options) = (load_with_moves(query, Moves::Octile)?.0.maze, query.work.options());
    let (name, bytes) = input::read(file)?;
    let queries = ratmaze::read_scenario(&bytes, &maze).map_err(|error| Failure::Read(name, error))?;
    let mut unanswered = Vec::new();
    for (&[start, goal], number) in queries.iter().zip(1usize..) {
        maze.set_start(start)?;
        maze.set_goals([goal])?;
        let mut printer = PathPrinter::new(query.json, &maze, true);
        let _ = ratmaze::shortest(&maze, &options)?.map(|path| printer.print_path(path));
        printer.outcome.unwrap_or_else(|| {
            unanswered.push(number);
            output::print(if query.json { r#"{"cost":null,"length":null,"path":null}"# } else { "-" })
        })?;
    }
    match unanswered.first() {
        Some(first) => {
            Err(Failure::NoPath(format!("for {} of the queries; the first is number {first}", unanswered.len())))
        }
        None => Ok(()),
    }
}
