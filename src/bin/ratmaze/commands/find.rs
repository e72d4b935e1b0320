//! The commands that print one path: `first`, `shortest` and `longest`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use ratmaze::{Path, Reading};

use super::scenario;
use crate::args::Query;
use crate::failure::Failure;
use crate::input::{load, load_for_cheapest};
use crate::no_path::no_path;
use crate::output::PathPrinter;
use crate::progress;

#[derive(Args)]
pub struct ShortestRequest {
    /// Answer each query of this Moving AI .scen file, one a line; the moves are then octile by default
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["start", "goals"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    query: Query,
}

pub fn first(query: &Query) -> Result<(), Failure> {
    let reading = load(query)?;
    print(
        ratmaze::first(&reading.maze, &query.work.options())?,
        &reading,
        query,
        query.input.steps.have_costs(&reading.maze),
    )
}

pub fn shortest(ShortestRequest { scenario, query }: &ShortestRequest) -> Result<(), Failure> {
    if let Some(file) = scenario {
        return scenario::run(file, query);
    }
    let reading = load_for_cheapest(query)?;
    print(ratmaze::shortest(&reading.maze, &query.work.options())?, &reading, query, true)
}

pub fn longest(query: &Query) -> Result<(), Failure> {
    let (reading, options) = (load(query)?, query.work.options());
    let path = progress::show_during(&options.monitor, || ratmaze::longest(&reading.maze, &options))?;
    print(path, &reading, query, true)
}

fn print(path: Option<Path>, reading: &Reading, query: &Query, with_cost: bool) -> Result<(), Failure> {
    let mut printer = PathPrinter::new(query.json, &reading.maze, with_cost);
    let _ = path.map(|path| printer.print_path(path));
    printer.outcome.unwrap_or_else(|| Err(no_path(reading)))
}
