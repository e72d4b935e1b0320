//! The `count` command.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use ratmaze::{Checkpoints, Effort, Error, Options, Shard, UBig};
use serde_json::json;

use crate::args::Query;
use crate::failure::Failure;
use crate::input::load;
use crate::no_path::why_none;
use crate::output::{print, tell};
use crate::{progress, signals};

const HEADING: &str = "Long runs";

#[derive(Args)]
pub struct Request {
    #[command(flatten)]
    query: Query,
    /// Save progress in this directory, so that the same command resumes after Ctrl-C or a kill
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = HEADING)]
    checkpoint: Option<PathBuf>,
    /// The time between saves, such as 30s or 10min [default: 2min]
    #[arg(long, value_name = "DURATION", help_heading = HEADING, requires = "checkpoint")]
    #[arg(value_parser = humantime::parse_duration)]
    checkpoint_every: Option<Duration>,
    /// Do part I of N, from 1, and print a partial result for merge
    #[arg(long, value_name = "I/N", help_heading = HEADING, value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    text.split_once('/')
        .and_then(|(index, of)| Some((index.parse().ok()?, of.parse().ok()?)))
        .filter(|&(index, of)| (1..=of).contains(&index))
        .ok_or("a shard is I/N with I from 1 to N, such as 2/8")
}

impl Request {
    fn options(&self) -> Options {
        let checkpoints = self.checkpoint.as_ref().map(Checkpoints::new);
        let checkpoints = checkpoints.map(|it| Checkpoints { every: self.checkpoint_every.unwrap_or(it.every), ..it });
        Options { checkpoints, ..self.query.work.options() }
    }
}

pub fn run(request: &Request) -> Result<(), Failure> {
    let (reading, options, json) = (load(&request.query)?, request.options(), request.query.json);
    if options.checkpoints.is_some() {
        signals::cancel_on_signal(options.monitor.clone());
    }
    let advice = if options.checkpoints.is_some() { "" } else { "; --checkpoint DIR would save its progress" };
    let failure = |error| match (&error, Effort::advised(&reading.maze, &options)) {
        (Error::Memory { .. }, Some(time)) => Failure::Count(error, time),
        _ => Failure::Work(error),
    };
    if let Some((index, of)) = request.shard {
        let count = || ratmaze::count_shard(&reading.maze, &options, index, of);
        let shard = progress::show_with_advice(&options.monitor, advice, count).map_err(failure)?;
        return print(&if json { shard_json(&shard) } else { shard.to_string() });
    }
    let count = || ratmaze::count(&reading.maze, &options);
    let paths = progress::show_with_advice(&options.monitor, advice, count).map_err(failure)?;
    print_count(&paths, || why_none(&reading), json)
}

/// Prints a count and, if it is zero, tells why.
pub fn print_count(paths: &UBig, why_none: impl FnOnce() -> String, as_json: bool) -> Result<(), Failure> {
    let no_path = paths.is_zero().then(why_none);
    if let Some(reason) = &no_path {
        tell(Failure::NoPath(reason.clone()));
    }
    let count = paths.to_string();
    print(&if as_json { json!({ "count": count, "no_path": no_path }).to_string() } else { count })
}

fn shard_json(shard: &Shard) -> String {
    json!({ "index": shard.index(), "of": shard.of(), "shard": shard.to_string() }).to_string()
}
