//! The command line, and the library options that it stands for.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::{Args, Parser, Subcommand, ValueEnum};
use ratmaze::{Cell, Engine, Options, ReadOptions};

/// Counts, lists and finds the paths through a grid maze, exactly.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the exact number of paths from the start to a goal
    Count(Query),
    /// Print every path as its moves, one a line, in D, L, R, U order
    List {
        #[command(flatten)]
        query: Query,
        /// Stop after this many paths
        #[arg(long, value_name = "N")]
        limit: Option<u64>,
    },
    /// Print the first path in D, L, R, U order
    First(Query),
    /// Print a path with the fewest moves
    Shortest(Query),
    /// Show how the maze was read, what pruning leaves, and what a count would cost
    Info(Query),
    /// Print a seeded maze as rows of 1 (open) and 0 (wall)
    #[command(subcommand, subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
    Generate(crate::generate::Kind),
}

#[derive(Args)]
pub struct Query {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub work: Work,
    /// Print JSON: one object, or one a line for list; counts are strings
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Input {
    /// A file of 0/1 rows, a Moving AI map or a wall drawing; - for standard input
    pub maze: PathBuf,
    /// The start, counted from 0,0 at the top left [default: as marked, else the top left]
    #[arg(long, value_name = "ROW,COL")]
    start: Option<Cell>,
    /// A goal; may repeat [default: as marked, else the bottom right]
    #[arg(long = "goal", value_name = "ROW,COL")]
    goals: Vec<Cell>,
}

impl Input {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { start: self.start, goals: self.goals.clone() }
    }
}

#[derive(Args)]
pub struct Work {
    /// The method of counting; all give the same answer
    #[arg(long, value_enum, default_value_t = EngineName::Auto)]
    engine: EngineName,
    /// Skip dead-end pruning; the answer is the same
    #[arg(long)]
    no_prune: bool,
    /// Threads to work on [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Memory that a count or a listing may use, such as 500MB or 8GiB [default: most of what is available]
    #[arg(long, value_name = "SIZE")]
    memory: Option<ByteSize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Dfs,
    Frontier,
}

impl Work {
    pub fn options(&self) -> Options {
        Options {
            engine: match self.engine {
                EngineName::Auto => Engine::Auto,
                EngineName::Dfs => Engine::Dfs,
                EngineName::Frontier => Engine::Frontier,
            },
            prune: !self.no_prune,
            threads: self.threads.and_then(|threads| NonZeroUsize::new(threads.into())),
            memory: self.memory.map(|size| size.as_u64()),
            ..Options::default()
        }
    }
}
