//! The `estimate` command.

use std::time::Duration;

use clap::Args;
use ratmaze::{Effort, Estimate};
use serde_json::json;

use crate::args::{Query, Seed};
use crate::failure::Failure;
use crate::input::load;
use crate::no_path::no_path;
use crate::output::{print, tell};
use crate::progress;

#[derive(Args)]
pub struct Request {
    /// How long to work, such as 90s or 5min; more narrows the interval [default: 10s]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Take this many samples instead, which repeats exactly by --seed
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u64).range(1..))]
    samples: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    query: Query,
}

pub fn run(Request { time, samples, seed, query }: &Request) -> Result<(), Failure> {
    let (reading, options) = (load(query)?, query.work.options());
    let effort = samples.map(Effort::Samples).or(time.map(Effort::Time)).unwrap_or_default();
    let estimate =
        progress::show_during(&options.monitor, || ratmaze::estimate(&reading.maze, &options, effort, seed.get()))?;
    if estimate.exact.as_ref().is_some_and(|count| count.is_zero()) {
        tell(no_path(&reading));
    }
    print(&if query.json { to_json(&estimate) } else { estimate.to_string() })
}

/// The logarithms of zero are `null`.
fn to_json(Estimate { log10, log10_low, log10_high, exact, .. }: &Estimate) -> String {
    let count = exact.as_ref().map(ToString::to_string);
    json!({ "log10": log10, "log10_low": log10_low, "log10_high": log10_high, "exact": exact.is_some(), "count": count }).to_string()
}
