//! The command line, and the library options that it stands for.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use ratmaze::{Cell, End, Engine, Format, Options, Path, ReadOptions, Rules, Scale, UBig};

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
    Count(crate::count::Request),
    /// Print the count, from the outputs of count --shard
    Merge(crate::merge::Request),
    /// Print every path as its moves, one a line, in D, L, R, U order
    List {
        /// Stop after this many paths
        #[arg(long, value_name = "N")]
        limit: Option<u64>,
        /// Begin after this many paths, which are counted and not walked
        #[arg(long, value_name = "K", default_value = "0")]
        skip: UBig,
        #[command(flatten)]
        query: Query,
    },
    /// Print the first path in D, L, R, U order
    First(Query),
    /// Print a path with the fewest moves
    Shortest(Query),
    /// Print a path with the most moves
    Longest(Query),
    /// Print each length that occurs, a tab, and the number of paths that have it
    Lengths(Query),
    /// Print uniformly random paths, one a line
    Sample {
        /// How many
        #[arg(short = 'n', value_name = "N", default_value_t = 1)]
        count: u64,
        #[command(flatten)]
        seed: Seed,
        #[command(flatten)]
        query: Query,
    },
    /// Estimate the number of paths, with a 95% interval, where it is too dear to count
    Estimate(crate::estimate::Request),
    /// Show how the maze was read, what pruning leaves, and what a count would cost
    Info(Query),
    /// Draw the maze, with a path or a heat map, in the terminal or as PNG or SVG
    Draw(crate::draw::Request),
    /// Print a seeded maze as rows of 1 (open) and 0 (wall)
    #[command(subcommand, subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
    Generate(crate::generate::Kind),
}

#[derive(Args)]
pub struct Seed {
    /// Repeats the same random choices [default: a new seed on each run]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }
}

#[derive(Args)]
pub struct Query {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub work: Work,
    /// Print JSON: one object, or one a line for list and sample; counts are strings
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

#[derive(Args)]
pub struct Input {
    /// A number matrix, array literal, character map, wall drawing, Moving AI map or PNG; - for standard input
    pub maze: PathBuf,
    /// The start: ROW,COL from 0,0 at the top left, or its symbol [default: a mark, an entrance or the top left]
    #[arg(long, value_name = "CELL", allow_negative_numbers = true)]
    start: Option<End>,
    /// A goal: ROW,COL or its symbol; may repeat [default: the marks, an entrance or the bottom right]
    #[arg(long = "goal", value_name = "CELL", allow_negative_numbers = true)]
    goals: Vec<End>,
    /// Comma-separated symbols that are walls; every other is then open [default: 0, or # and blocks]
    #[arg(long = "wall", value_name = "SYMBOLS", value_delimiter = ',', allow_negative_numbers = true)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    walls: Vec<String>,
    /// Pixels or characters to a cell, for a maze that is drawn enlarged
    #[arg(long, value_name = "N|HxW")]
    scale: Option<Scale>,
    /// The format [default: detected from the content]
    #[arg(long, value_name = "NAME", value_parser = format_parser())]
    format: Option<Format>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Only paths of at least this many moves
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// Only paths of at most this many moves
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// Only paths that visit every open cell
    #[arg(long)]
    cover: bool,
    /// Only paths through this cell; may repeat
    #[arg(long, value_name = "ROW,COL", allow_negative_numbers = true)]
    via: Vec<Cell>,
    /// Only these moves: any of D, L, R and U, such as DR
    #[arg(long, value_name = "LETTERS", value_parser = parse_moves)]
    moves: Option<Path>,
}

fn parse_moves(letters: &str) -> Result<Path, &'static str> {
    let moves = letters.replace([',', ' '], "").parse().ok();
    moves.filter(|moves: &Path| !moves.is_empty()).ok_or("give one or more of D, L, R and U, such as DR")
}

impl RuleArgs {
    pub fn rules(&self) -> Rules {
        Rules {
            min_length: self.min_length.unwrap_or(0),
            max_length: self.max_length,
            cover: self.cover,
            via: self.via.clone(),
            moves: self.moves.as_ref().map_or_else(|| Rules::default().moves, |letters| letters.moves().to_vec()),
        }
    }
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse::<Format>())
}

impl Input {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.format,
            walls: self.walls.clone(),
            scale: self.scale,
            start: self.start.clone(),
            goals: self.goals.clone(),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Work")]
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
        if self.memory.is_some() {
            // The allocator would hold on to freed memory for a while, which a tight limit has no room for.
            mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
        }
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
