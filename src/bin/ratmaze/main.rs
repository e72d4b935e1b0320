//! The `ratmaze` command.

mod args;
mod chart;
mod draw;
mod failure;
mod generate;
mod input;
mod output;
mod progress;
mod report;

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::ControlFlow;
use std::process::ExitCode;

use clap::Parser;
use ratmaze::{Error, Maze, Options, Path, Reading, Span};

use args::{Cli, Command, Query};
use failure::Failure;
use input::load;
use output::{PathPrinter, print, tell};
use report::explain;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Count(query) => count(&query),
        Command::List { query, limit, skip } => list(&query, &Span { skip, limit }),
        Command::First(query) => find(&query, ratmaze::first),
        Command::Shortest(query) => find(&query, ratmaze::shortest),
        Command::Longest(query) => {
            find(&query, |maze, options| progress::show_during(&options.monitor, || ratmaze::longest(maze, options)))
        }
        Command::Lengths(query) => lengths(&query),
        Command::Sample { query, count, seed } => sample(&query, count, seed),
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

fn count(query: &Query) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    let options = query.work.options();
    let paths = progress::show_during(&options.monitor, || ratmaze::count(&reading.maze, &options))?;
    let no_path = if paths.is_zero() { ratmaze::why_no_path(&reading.maze) } else { None };
    let no_path = no_path.map(|reason| explain(reason, &reading));
    if let Some(reason) = &no_path {
        tell(Failure::NoPath(reason.clone()));
    }
    print(&if query.json { report::count_json(&paths, no_path) } else { paths.to_string() })
}

fn list(query: &Query, span: &Span) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    output::exit_when_unread();
    let mut printer = PathPrinter::new(query.json);
    let mut outcome = None;
    let options = query.work.options();
    ratmaze::list(&reading.maze, &options, span, |lines| match outcome.insert(printer.print(lines)) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    })?;
    if let Some(outcome) = outcome {
        return outcome;
    }
    let wants_none = span.limit == Some(0);
    if (span.skip.is_zero() && !wants_none) || ratmaze::first(&reading.maze, &options)?.is_none() {
        return require_path(&reading);
    } else if !wants_none {
        tell("--skip passes over every path, so none is left to list");
    }
    Ok(())
}

fn find(query: &Query, search: fn(&Maze, &Options) -> Result<Option<Path>, Error>) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    match search(&reading.maze, &query.work.options())? {
        Some(path) => PathPrinter::new(query.json).print(format!("{path}\n").as_bytes()),
        None => require_path(&reading),
    }
}

fn lengths(query: &Query) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    let options = query.work.options();
    let lengths = progress::show_during(&options.monitor, || ratmaze::lengths(&reading.maze, &options))?;
    if let Some(Err(no_path)) = lengths.is_empty().then(|| require_path(&reading)) {
        tell(no_path);
    }
    output::write(if query.json { report::lengths_json(&lengths) } else { report::lengths_text(&lengths) }.as_bytes())?;
    if query.json { Ok(()) } else { chart::show(&lengths) }
}

fn sample(query: &Query, count: u64, seed: Option<u64>) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut printer = PathPrinter::new(query.json);
    let mut outcome = None;
    ratmaze::sample(&reading.maze, &query.work.options(), count, seed, |path| {
        match outcome.insert(printer.print(format!("{path}\n").as_bytes())) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })?;
    outcome.unwrap_or_else(|| require_path(&reading))
}

fn require_path(reading: &Reading) -> Result<(), Failure> {
    Err(Failure::NoPath(explain(ratmaze::why_no_path(&reading.maze).unwrap_or(ratmaze::NoPath::Rules), reading)))
}

fn info(query: &Query) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    let info = ratmaze::info(&reading.maze, &query.work.options())?;
    print(&if query.json { report::info_json(&reading, &info) } else { report::info_text(&reading, &info) })
}
