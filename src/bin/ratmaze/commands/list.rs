//! The `list` command.

use clap::Args;
use ratmaze::{Span, UBig};

use crate::args::Query;
use crate::failure::Failure;
use crate::input::{load, load_for_cheapest};
use crate::no_path::no_path;
use crate::output::{self, PathPrinter, tell};

#[derive(Args)]
pub struct Request {
    /// Stop after this many paths
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Begin after this many paths, which are counted and not walked
    #[arg(long, value_name = "K", default_value = "0")]
    skip: UBig,
    /// Order the paths by cost, which by default is the number of moves
    #[arg(long)]
    shortest_first: bool,
    #[command(flatten)]
    query: Query,
}

pub fn run(Request { limit, skip, shortest_first, query }: Request) -> Result<(), Failure> {
    let span = Span { skip, limit };
    let reading = if shortest_first { load_for_cheapest(&query) } else { load(&query) }?;
    output::exit_when_unread();
    let mut printer = PathPrinter::new(query.json, &reading.maze, query.input.steps.have_costs(&reading.maze));
    let options = query.work.options();
    let list = if shortest_first { ratmaze::list_shortest_first } else { ratmaze::list };
    list(&reading.maze, &options, &span, |lines: &[u8]| printer.print(lines))?;
    if let Some(outcome) = printer.outcome {
        return outcome;
    }
    let wants_none = span.limit == Some(0);
    if (span.skip.is_zero() && !wants_none) || ratmaze::first(&reading.maze, &options)?.is_none() {
        return Err(no_path(&reading));
    } else if !wants_none {
        tell("--skip passes over every path, so none is left to list");
    }
    Ok(())
}
