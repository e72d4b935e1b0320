//! The `merge` command.

use std::path::{Path, PathBuf};

use clap::Args;
use ratmaze::{Error, Shard};
use serde_json::Value;

use super::count::print_count;
use crate::failure::Failure;
use crate::input;

/// Shards do not hold the maze, so they cannot give a better reason.
const NO_PATH: &str = "the shards found none; info on the maze may tell why";

#[derive(Args)]
pub struct Request {
    /// Outputs of count --shard, one or more to a file; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print JSON, as count does
    #[arg(long)]
    json: bool,
}

pub fn run(Request { files, json }: &Request) -> Result<(), Failure> {
    let mut shards = Vec::new();
    for file in files {
        shards.extend(read_shards(file)?);
    }
    let (names, shards): (Vec<_>, Vec<_>) = shards.into_iter().unzip();
    let paths = ratmaze::merge(&names.iter().map(String::as_str).zip(shards).collect::<Vec<_>>())?;
    print_count(&paths, || NO_PATH.to_owned(), *json)
}

/// Each shard with the name of its place.
fn read_shards(file: &Path) -> Result<Vec<(String, Shard)>, Failure> {
    let (name, bytes) = input::read(file)?;
    // This follows a byte-order mark. What is no text at all fails as a shard.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let lines: Vec<_> = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()).collect();
    if lines.is_empty() {
        return Err(Failure::NoShard(name));
    }
    let read_line = |&(line, number): &(&str, usize)| {
        let place = if lines.len() == 1 { name.clone() } else { format!("{name} line {number}") };
        match parse(line) {
            Ok(shard) => Ok((place, shard)),
            Err(error) => Err(Failure::Read(place, error)),
        }
    };
    lines.iter().map(read_line).collect()
}

/// A shard's line, bare or in the object that `--json` prints.
fn parse(line: &str) -> Result<Shard, Error> {
    let object = serde_json::from_str::<Value>(line).unwrap_or_default();
    object["shard"].as_str().unwrap_or(line).parse()
}
