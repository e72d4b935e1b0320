//! Loads the files that a command names.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use ratmaze::Reading;

use crate::args::Query;
use crate::failure::Failure;
use crate::{allocator, describe, output};

/// Reads the maze, and holds the process to the memory limit from now on. On a terminal it also tells how the maze was
/// read, so that a wrong default is seen at once.
pub fn load(query: &Query) -> Result<Reading, Failure> {
    let (reading, bad_ends) = load_walls(query)?;
    bad_ends.map_or(Ok(reading), Err)
}

/// For a command that can do without the ends. What is wrong with them comes beside the reading.
pub fn load_walls(Query { input, work, .. }: &Query) -> Result<(Reading, Option<Failure>), Failure> {
    allocator::set_limit(work.memory_limit());
    let (name, bytes) = read(&input.maze)?;
    let failure = |error| Failure::Read(name.clone(), error);
    let (mut reading, bad_ends) = ratmaze::read_walls(&bytes, &input.options()).map_err(failure)?;
    reading.maze.set_rules(&input.rules.rules())?;
    if io::stderr().is_terminal() && bad_ends.is_none() {
        output::tell(describe::reading_line(&reading));
    }
    Ok((reading, bad_ends.map(failure)))
}

/// The name to show for a file, which is standard input if it is `-`, and its bytes.
pub fn read(file: &Path) -> Result<(String, Vec<u8>), Failure> {
    let (name, bytes) = if file == "-" {
        let mut bytes = Vec::new();
        ("standard input".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
    } else {
        (file.display().to_string(), std::fs::read(file))
    };
    let bytes = bytes.map_err(|error| Failure::Open(name.clone(), error))?;
    Ok((name, bytes))
}
