//! The `ratmaze` command.

mod args;
mod failure;
mod progress;
mod report;

use std::io::{self, Read, Write};
use std::process::ExitCode;

use clap::Parser;
use ratmaze::Reading;

use args::{Cli, Command, Input, Query};
use failure::Failure;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Count(query) => count(&query),
        Command::Info(query) => info(&query),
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
        tell(format_args!("no path: {reason}"));
    }
    print(&if query.json { report::count_json(&paths, no_path) } else { paths.to_string() })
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

fn print(result: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    writeln!(out, "{result}").and_then(|()| out.flush()).map_err(Failure::Write)
}

fn tell(message: impl std::fmt::Display) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "ratmaze: {message}");
}
