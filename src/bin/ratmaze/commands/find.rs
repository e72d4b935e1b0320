//! The commands that print one path: `first`, `shortest` and `longest`.

use ratmaze::{Error, Maze, Options, Path};

use crate::args::Query;
use crate::failure::Failure;
use crate::input::load;
use crate::no_path::no_path;
use crate::output::PathPrinter;
use crate::progress;

pub fn first(query: &Query) -> Result<(), Failure> {
    find(query, ratmaze::first)
}

pub fn shortest(query: &Query) -> Result<(), Failure> {
    find(query, ratmaze::shortest)
}

pub fn longest(query: &Query) -> Result<(), Failure> {
    find(query, |maze, options| progress::show_during(&options.monitor, || ratmaze::longest(maze, options)))
}

fn find(query: &Query, search: fn(&Maze, &Options) -> Result<Option<Path>, Error>) -> Result<(), Failure> {
    let reading = load(query)?;
    let mut printer = PathPrinter::new(query.json);
    let _ = search(&reading.maze, &query.work.options())?.map(|path| printer.print_path(path));
    printer.outcome.unwrap_or_else(|| Err(no_path(&reading)))
}
