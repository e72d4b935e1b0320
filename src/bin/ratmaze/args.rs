//! The arguments that commands share, and the library options that they stand for.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;

use bytesize::ByteSize;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use ratmaze::{
    Cell, Cells, End, Engine, Error, Format, Maze, Move, Moves, Options, ReadOptions, Rules, Scale, Steps, Wrap,
};

use crate::failure::Failure;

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
    /// A number matrix, array literal, character map, wall drawing, Moving AI map, micromouse file, picture or graph; - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub maze: PathBuf,
    /// The start: ROW,COL from 0,0 at the top left, its symbol, or a vertex's name [default: a mark, an entrance or the top left]
    #[arg(long, value_name = "CELL", help_heading = READING, allow_negative_numbers = true)]
    start: Option<String>,
    /// A goal: ROW,COL, its symbol, or a vertex's name; may repeat [default: the marks, an entrance or the bottom right]
    #[arg(long = "goal", value_name = "CELL", help_heading = READING, allow_negative_numbers = true)]
    goals: Vec<String>,
    /// Comma-separated symbols that are walls; every other is then open [default: 0, # and blocks, or dark]
    #[arg(long = "wall", value_name = "SYMBOLS", help_heading = READING, value_delimiter = ',')]
    #[arg(allow_negative_numbers = true, value_parser = NonEmptyStringValueParser::new())]
    walls: Vec<String>,
    /// Pixels or characters to a cell, for a maze that is drawn enlarged
    #[arg(long, value_name = "N|HxW", help_heading = READING)]
    scale: Option<Scale>,
    /// The format; edges and arcs are graphs with two names and perhaps a cost a line [default: detected, except for those two]
    #[arg(long, value_name = "NAME", help_heading = READING, value_parser = format_parser())]
    format: Option<Format>,
    #[command(flatten)]
    pub steps: StepArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Steps and costs")]
pub struct StepArgs {
    /// king, octile or knight; or only some of D, L, R and U, such as DR; or both, such as king,DR
    #[arg(long, value_name = "MOVES", value_parser = Moves::parse)]
    moves: Option<(Option<Moves>, Option<Vec<Move>>)>,
    /// Join the last row or column to the first
    #[arg(long, value_name = "SIDES")]
    #[arg(value_parser = PossibleValuesParser::new(["rows", "columns", "both"]).try_map(|name| name.parse::<Wrap>()))]
    wrap: Option<Wrap>,
    /// Two cells that are one move apart: ROW,COL:ROW,COL, or a symbol that marks both; may repeat
    #[arg(long = "portal", value_name = "CELLS", value_parser = parse_portal)]
    portals: Vec<Portal>,
    /// Read ^ v < > as one-way cells, or numbers as the longest jump or the cost of entering
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = PossibleValuesParser::new(["arrows", "jumps", "costs"]).try_map(|name| name.parse::<Cells>()))]
    cells: Option<Cells>,
    /// Each change of direction costs N more; for shortest, --shortest and --shortest-first
    #[arg(long, value_name = "N")]
    pub turn_cost: Option<u32>,
}

#[derive(Clone)]
enum Portal {
    Cells([Cell; 2]),
    Symbol(String),
}

fn parse_portal(text: &str) -> Result<Portal, &'static str> {
    if !text.contains(',') {
        return Ok(Portal::Symbol(text.to_owned()));
    }
    let ends = text.split_once(':').and_then(|(one, other)| Some([one.parse().ok()?, other.parse().ok()?]));
    ends.map(Portal::Cells).ok_or("a portal is two cells, such as 1,2:7,8, or a symbol")
}

impl StepArgs {
    /// `marked` is what the file has given. `usual` are the moves unless the arguments name a kind.
    pub fn steps(&self, marked: &Steps, usual: Moves) -> Steps {
        let named = self.portals.iter().filter_map(|it| if let Portal::Cells(ends) = it { Some(*ends) } else { None });
        Steps {
            moves: self.moves.as_ref().and_then(|moves| moves.0).unwrap_or(usual),
            wrap: self.wrap.unwrap_or_default(),
            portals: marked.portals.iter().copied().chain(named).collect(),
            turn_cost: self.turn_cost.unwrap_or(0),
        }
    }

    /// Whether a path's cost may be other than its length.
    pub fn have_costs(&self, maze: &Maze) -> bool {
        maze.has_costs()
            || self.cells == Some(Cells::Costs)
            || self.turn_cost.is_some()
            || matches!(self.moves, Some((Some(Moves::Octile), _)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Only paths of at least this many moves
    #[arg(long, value_name = "N")]
    pub min_length: Option<usize>,
    /// Only paths of at most this many moves
    #[arg(long, value_name = "N")]
    pub max_length: Option<usize>,
    /// Only paths that visit every open cell or vertex
    #[arg(long)]
    cover: bool,
    /// Only paths through this cell: ROW,COL, or a vertex's name; may repeat
    #[arg(long, value_name = "CELL", allow_negative_numbers = true)]
    via: Vec<String>,
    /// Only the paths of least cost, which by default is the number of moves
    #[arg(long)]
    pub shortest: bool,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).try_map(|name| name.parse::<Format>())
}

impl Input {
    pub fn options(&self) -> Result<ReadOptions, Failure> {
        // The name of a vertex may have a comma.
        let end = |option, text: &String| match self.format {
            Some(format) if format.is_graph() => Ok(End::Symbol(text.clone())),
            _ => text.parse().map_err(|error| invalid(option, text, error)),
        };
        let symbol = |portal: &Portal| if let Portal::Symbol(symbol) = portal { Some(symbol.clone()) } else { None };
        Ok(ReadOptions {
            format: self.format,
            walls: self.walls.clone(),
            scale: self.scale,
            start: self.start.as_ref().map(|start| end("--start", start)).transpose()?,
            goals: self.goals.iter().map(|goal| end("--goal", goal)).collect::<Result<_, _>>()?,
            cells: self.steps.cells,
            portals: self.steps.portals.iter().filter_map(symbol).collect(),
        })
    }

    /// It takes the maze to tell what `--via` names.
    pub fn rules(&self, maze: &Maze) -> Result<Rules, Failure> {
        let letters = self.steps.moves.as_ref().and_then(|moves| moves.1.clone());
        let RuleArgs { min_length, max_length, cover, ref via, shortest } = self.rules;
        let moves = letters.unwrap_or_else(|| Rules::default().moves);
        let cell = |name: &String| maze.cell_named(name).map_err(|error| invalid("--via", name, error));
        let via = via.iter().map(cell).collect::<Result<_, _>>()?;
        Ok(Rules { min_length: min_length.unwrap_or(0), max_length, cover, via, moves, shortest })
    }
}

fn invalid(option: &str, value: &str, error: Error) -> Failure {
    Failure::Usage(format!("invalid value '{value}' for '{option}': {error}"))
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
