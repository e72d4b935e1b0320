//! The `sample` command.

use clap::Args;

use crate::args::{Query, Seed};
use crate::failure::Failure;
use crate::input::load;
use crate::no_path::no_path;
use crate::output::{self, PathPrinter};
use crate::progress;

#[derive(Args)]
pub struct Request {
    /// How many paths
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    query: Query,
}

pub fn run(Request { count, seed, query }: &Request) -> Result<(), Failure> {
    let reading = load(query)?;
    output::exit_when_unread();
    let with_cost = query.input.steps.have_costs(&reading.maze);
    let (mut printer, options) = (PathPrinter::new(query.json, &reading.maze, with_cost), query.work.options());
    progress::show_during(&options.monitor, || {
        ratmaze::sample(&reading.maze, &options, *count, seed.get(), |path| printer.print_path(path))
    })?;
    printer.outcome.unwrap_or_else(|| if *count == 0 { Ok(()) } else { Err(no_path(&reading)) })
}
