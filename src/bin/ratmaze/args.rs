//! The arguments that commands share, and the library options that they stand for.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;

use bytesize::ByteSize;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use ratmaze::{Cell, End, Engine, Format, Options, Path, ReadOptions, Rules, Scale};

const READING: &str = "Reading the maze";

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
    /// Print one JSON object instead of text
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

#[derive(Args)]
pub struct Input {
    /// A number matrix, array literal, character map, wall drawing, Moving AI map, micromouse file or picture; - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub maze: PathBuf,
    /// The start: ROW,COL from 0,0 at the top left, or its symbol [default: a mark, an entrance or the top left]
    #[arg(long, value_name = "CELL", help_heading = READING, allow_negative_numbers = true)]
    start: Option<End>,
    /// A goal: ROW,COL or its symbol; may repeat [default: the marks, an entrance or the bottom right]
    #[arg(long = "goal", value_name = "CELL", help_heading = READING, allow_negative_numbers = true)]
    goals: Vec<End>,
    /// Comma-separated symbols that are walls; every other is then open [default: 0, # and blocks, or dark]
    #[arg(long = "wall", value_name = "SYMBOLS", help_heading = READING, value_delimiter = ',')]
    #[arg(allow_negative_numbers = true, value_parser = NonEmptyStringValueParser::new())]
    walls: Vec<String>,
    /// Pixels or characters to a cell, for a maze that is drawn enlarged
    #[arg(long, value_name = "N|HxW", help_heading = READING)]
    scale: Option<Scale>,
    /// The format [default: detected from the content]
    #[arg(long, value_name = "NAME", help_heading = READING, value_parser = format_parser())]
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
    /// Memory to keep within, such as 500MB or 8GiB [default: most of what is available]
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
    /// The default is looked up once, before the maze takes any of it.
    pub fn memory_limit(&self) -> u64 {
        static DEFAULT: LazyLock<u64> = LazyLock::new(|| Options::default().memory_limit());
        self.memory.map_or_else(|| *DEFAULT, |size| size.as_u64())
    }

    pub fn options(&self) -> Options {
        Options {
            engine: match self.engine {
                EngineName::Auto => Engine::Auto,
                EngineName::Dfs => Engine::Dfs,
                EngineName::Frontier => Engine::Frontier,
            },
            prune: !self.no_prune,
            threads: self.threads.and_then(|threads| NonZeroUsize::new(threads.into())),
            memory: Some(self.memory_limit()),
            ..Options::default()
        }
    }
}
