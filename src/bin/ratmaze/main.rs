//! The `ratmaze` command.

mod args;
mod chart;
mod count;
mod draw;
mod estimate;
mod failure;
mod generate;
mod input;
mod merge;
mod output;
mod progress;
mod report;
mod signals;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use ratmaze::{Error, Maze, NoPath, Options, Path, Reading, Span};

use args::{Cli, Command, Query};
use failure::Failure;
use input::load;
use output::{PathPrinter, print, tell};
use report::explain;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Count(request) => count::run(&request),
        Command::Merge(request) => merge::run(&request),
        Command::List { query, limit, skip } => list(&query, &Span { skip, limit }),
        Command::First(query) => find(&query, ratmaze::first),
        Command::Shortest(query) => find(&query, ratmaze::shortest),
        Command::Longest(query) => {
            find(&query, |maze, options| progress::show_during(&options.monitor, || ratmaze::longest(maze, options)))
        }
        Command::Lengths(query) => lengths(&query),
        Command::Sample { query, count, seed } => sample(&query, count, seed.get()),
        Command::Estimate(request) => estimate::run(&request),
        Command::Info(query) => info(&query),
        Command::Draw(request) => draw::run(&request),
        Command::Generate(kind) => generate::run(kind),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            tell(&failure);
            failure.status()
        }
    }
}

fn list(query: &Query, span: &Span) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    output::exit_when_unread();
    let mut printer = PathPrinter::new(query.json);
    let options = query.work.options();
    ratmaze::list(&reading.maze, &options, span, |lines| printer.print(lines))?;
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

fn find(query: &Query, search: fn(&Maze, &Options) -> Result<Option<Path>, Error>) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    let mut printer = PathPrinter::new(query.json);
    let _ = search(&reading.maze, &query.work.options())?.map(|path| printer.print_path(path));
    printer.outcome.unwrap_or_else(|| Err(no_path(&reading)))
}

fn lengths(query: &Query) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    let options = query.work.options();
    let lengths = progress::show_during(&options.monitor, || ratmaze::lengths(&reading.maze, &options))?;
    if lengths.is_empty() {
        tell(no_path(&reading));
    }
    output::write(if query.json { report::lengths_json(&lengths) } else { report::lengths_text(&lengths) }.as_bytes())?;
    if query.json { Ok(()) } else { chart::show(&lengths) }
}

fn sample(query: &Query, count: u64, seed: u64) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    output::exit_when_unread();
    let (mut printer, options) = (PathPrinter::new(query.json), query.work.options());
    progress::show_during(&options.monitor, || {
        ratmaze::sample(&reading.maze, &options, count, seed, |path| printer.print_path(path))
    })?;
    printer.outcome.unwrap_or_else(|| if count == 0 { Ok(()) } else { Err(no_path(&reading)) })
}

/// For a maze that has turned out to have no path.
fn why_none(reading: &Reading) -> String {
    explain(ratmaze::why_no_path(&reading.maze).unwrap_or(NoPath::Rules), reading)
}

fn no_path(reading: &Reading) -> Failure {
    Failure::NoPath(why_none(reading))
}

fn info(query: &Query) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    let info = ratmaze::info(&reading.maze, &query.work.options())?;
    print(&if query.json { report::info_json(&reading, &info) } else { report::info_text(&reading, &info) })
}
