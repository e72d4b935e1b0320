//! The `generate` command.

use clap::{Args, Subcommand};
use ratmaze::{Cell, MazeKind};

use crate::failure::Failure;
use crate::output;

/// Rows are gathered up to this size, so that a tall, narrow maze does not take a write for each.
const BATCH_BYTES: usize = 1 << 16;

#[derive(Subcommand)]
pub enum Kind {
    /// No walls
    Open(Layout),
    /// Walls on random cells
    Scatter {
        #[command(flatten)]
        layout: Layout,
        /// Each cell's chance of being a wall, from 0 to 100
        #[arg(long, value_name = "P", default_value_t = 30.0)]
        wall_percent: f64,
        /// Leave the walls as they fall, even if they part the start from the goal
        #[arg(long)]
        allow_no_path: bool,
    },
    /// Winding corridors with exactly one path
    Perfect(Layout),
    /// A perfect maze with more walls opened
    Looped {
        #[command(flatten)]
        layout: Layout,
        /// Walls to open; each adds a loop [default: a tenth of those between corridors]
        #[arg(long, value_name = "K")]
        openings: Option<usize>,
    },
}

#[derive(Args)]
pub struct Layout {
    /// Rows and columns, such as 21x41
    #[arg(value_name = "HxW", value_parser = parse_size)]
    size: (usize, usize),
    /// The same seed gives the same maze
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    text.split_once(['x', 'X'])
        .and_then(|(height, width)| Some((height.parse().ok()?, width.parse().ok()?)))
        .ok_or("a size is ROWSxCOLUMNS, such as 21x41")
}

pub fn run(kind: Kind) -> Result<(), Failure> {
    let (kind, Layout { size: (height, width), seed }) = match kind {
        Kind::Open(layout) => (MazeKind::Open, layout),
        Kind::Scatter { layout, wall_percent, allow_no_path } => {
            (MazeKind::Scatter { wall_percent, connected: !allow_no_path }, layout)
        }
        Kind::Perfect(layout) => (MazeKind::Perfect, layout),
        Kind::Looped { layout, openings } => (MazeKind::Looped { openings }, layout),
    };
    let maze = ratmaze::generate(kind, height, width, seed)?;
    let mut lines = Vec::new();
    for row in 0..height {
        lines.extend((0..width).map(|col| b'0' + u8::from(maze.is_open(Cell::new(row, col)))));
        lines.push(b'\n');
        if lines.len() >= BATCH_BYTES {
            output::write(&lines)?;
            lines.clear();
        }
    }
    output::write(&lines)
}
