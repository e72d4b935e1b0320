//! The `ratmaze` command.

mod allocator;
mod args;
mod chart;
mod cli;
mod commands;
mod describe;
mod examples;
mod failure;
mod input;
mod no_path;
mod output;
mod progress;
mod signals;
mod units;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use cli::{Cli, Command};
use commands::{completions, count, draw, estimate, find, generate, info, lengths, list, merge, sample};
use failure::Failure;

#[global_allocator]
static ALLOCATOR: allocator::Limited = allocator::Limited;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Count(request) => count::run(&request),
        Command::List(request) => list::run(request),
        Command::First(query) => find::first(&query),
        Command::Shortest(request) => find::shortest(&request),
        Command::Longest(query) => find::longest(&query),
        Command::Lengths(query) => lengths::run(&query),
        Command::Sample(request) => sample::run(&request),
        Command::Estimate(request) => estimate::run(&request),
        Command::Info(query) => info::run(&query),
        Command::Draw(request) => draw::run(&request),
        Command::Generate(kind) => generate::run(kind),
        Command::Merge(request) => merge::run(&request),
        Command::Completions { shell } => completions::run(shell, Cli::command()),
    };
    let status = match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            output::tell(&failure);
            failure.status()
        }
    };
    signals::die_if_interrupted();
    status
}
