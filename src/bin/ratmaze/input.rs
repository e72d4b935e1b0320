//! Loads the files that a command names.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use ratmaze::{Cells, End, Error, Format, Moves, ReadOptions, Reading};

use crate::args::Query;
use crate::failure::Failure;
use crate::{allocator, describe, output};

/// Reads the maze, and holds the process to the memory limit from now on. On a terminal it also tells how the maze was
/// read, so that a wrong default is seen at once.
pub fn load(query: &Query) -> Result<Reading, Failure> {
    refuse_idle_turn_cost(query)?;
    load_for_cheapest(query)
}

/// For a command that looks for the cheapest paths, whatever the rules.
pub fn load_for_cheapest(query: &Query) -> Result<Reading, Failure> {
    let (reading, bad_ends) = load_with_moves(query, Moves::default())?;
    bad_ends.map_or(Ok(reading), Err)
}

/// For a command that can do without the ends. What is wrong with them comes beside the reading.
pub fn load_walls(query: &Query) -> Result<(Reading, Option<Failure>), Failure> {
    refuse_idle_turn_cost(query)?;
    load_with_moves(query, Moves::default())
}

/// The same, with `usual` as the moves unless the arguments name a kind.
pub fn load_with_moves(Query { input, work, .. }: &Query, usual: Moves) -> Result<(Reading, Option<Failure>), Failure> {
    allocator::set_limit(work.memory_limit());
    let (rules, options) = (&input.rules, input.options()?);
    if rules.max_length.is_some_and(|most| rules.min_length > Some(most)) {
        return Err(Failure::Usage("--min-length is greater than --max-length".to_owned()));
    }
    let (name, bytes) = read(&input.maze)?;
    let failure = |error| {
        let may_be_cells = matches!(error, Error::UnknownSymbol { .. } | Error::Input { .. } | Error::TooLarge { .. });
        let fitting =
            if may_be_cells && options.cells.is_none() { Cells::fitting(&bytes, &options) } else { Vec::new() };
        let failure = if fitting.is_empty() {
            Failure::Read(name.clone(), error)
        } else {
            Failure::Cells(name.clone(), error, fitting)
        };
        if is_edge_list(&bytes, &options) { Failure::Edges(failure.into()) } else { failure }
    };
    let (mut reading, bad_ends) = ratmaze::read_walls(&bytes, &options).map_err(failure)?;
    let usual = if reading.maze.is_graph() { Moves::default() } else { usual };
    reading.maze.set_steps(&input.steps.steps(reading.maze.steps(), usual))?;
    reading.maze.set_rules(&input.rules(&reading.maze)?)?;
    if io::stderr().is_terminal() && bad_ends.is_none() {
        output::tell(describe::reading_line(&reading));
    }
    Ok((reading, bad_ends.map(|error| Failure::Read(name, error))))
}

/// Whether a file whose format is not given can be read as edges, with the ends that the options name.
fn is_edge_list(bytes: &[u8], options: &ReadOptions) -> bool {
    let as_edges = ReadOptions { format: Some(Format::Edges), ..options.clone() };
    let fits = |bytes: &[u8]| ratmaze::read(bytes, &as_edges).is_ok();
    // Written twice, a list whose first line has two readings is plainly edges.
    let fits_twice = || matches!(options.start, Some(End::Symbol(_))) && fits(&[bytes, b"\n", bytes].concat());
    options.format.is_none() && options.start.is_some() && (fits(bytes) || fits_twice())
}

fn refuse_idle_turn_cost(Query { input, .. }: &Query) -> Result<(), Failure> {
    if input.steps.turn_cost.is_some() && !input.rules.shortest {
        return Err(Failure::Usage(
            "--turn-cost applies only to shortest, --shortest and list --shortest-first".to_owned(),
        ));
    }
    Ok(())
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
