//! The `ratmaze` command.

mod args;
mod failure;
mod generate;
mod output;
mod progress;
mod report;

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::process::ExitCode;

use clap::Parser;
use ratmaze::{Error, Maze, Options, Path, Reading};

use args::{Cli, Command, Input, Query};
use failure::Failure;
use output::{PathPrinter, print, tell};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Count(query) => count(&query),
        Command::List { query, limit } => list(&query, limit),
        Command::First(query) => find(&query, ratmaze::first),
        Command::Shortest(query) => find(&query, ratmaze::shortest),
        Command::Info(query) => info(&query),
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
    let maze = load(&query.input)?.maze;
    let options = query.work.options();
    let paths = progress::show_during(&options.monitor, || ratmaze::count(&maze, &options))?;
    let no_path = if paths.is_zero() { ratmaze::why_no_path(&maze) } else { None };
    if let Some(reason) = no_path {
        tell(Failure::NoPath(reason));
    }
    print(&if query.json { report::count_json(&paths, no_path) } else { paths.to_string() })
}

fn list(query: &Query, limit: Option<u64>) -> Result<(), Failure> {
    let maze = load(&query.input)?.maze;
    output::exit_when_unread();
    let mut printer = PathPrinter::new(query.json);
    let mut outcome = None;
    ratmaze::list(&maze, &query.work.options(), limit, |lines| match outcome.insert(printer.print(lines)) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    })?;
    outcome.unwrap_or_else(|| require_path(&maze))
}

fn find(query: &Query, search: fn(&Maze, &Options) -> Result<Option<Path>, Error>) -> Result<(), Failure> {
    let maze = load(&query.input)?.maze;
    match search(&maze, &query.work.options())? {
        Some(path) => PathPrinter::new(query.json).print(format!("{path}\n").as_bytes()),
        None => require_path(&maze),
    }
}

fn require_path(maze: &Maze) -> Result<(), Failure> {
    ratmaze::why_no_path(maze).map_or(Ok(()), |reason| Err(Failure::NoPath(reason)))
}

fn info(query: &Query) -> Result<(), Failure> {
    let reading = load(&query.input)?;
    let info = ratmaze::info(&reading.maze, &query.work.options())?;
    print(&if query.json { report::info_json(&reading, &info) } else { report::info_text(&reading, &info) })
}

fn load(input: &Input) -> Result<Reading, Failure> {
    let (name, bytes) = if input.maze.as_os_str() == "-" {
        let mut bytes = Vec::new();
        ("standard input".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
    } else {
        (input.maze.display().to_string(), std::fs::read(&input.maze))
    };
    let bytes = bytes.map_err(|error| Failure::Open(name.clone(), error))?;
    ratmaze::read(&bytes, &input.options()).map_err(|error| Failure::Read(name, error))
}
