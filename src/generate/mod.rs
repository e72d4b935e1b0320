//! Seeded mazes, the same on every platform.

mod corridors;
mod scatter;

use crate::graph::Grid;
use crate::graph::OPEN;
use crate::numbers::random::Random;
use crate::{Error, Maze};

/// What [`generate`] makes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MazeKind {
    /// No walls.
    Open,
    /// Walls on random cells.
    Scatter {
        /// Each cell's chance of being a wall, from 0 to 100.
        wall_percent: f64,
        /// Whether to open the fewest walls that give the maze a path, if it has none.
        connected: bool,
    },
    /// Winding corridors with exactly one path between any two open cells.
    Perfect,
    /// The perfect maze of the same size and seed, with more walls between its corridors opened.
    Looped {
        /// How many more. Each adds one loop. By default a tenth of those that could be opened, rounded up.
        openings: Option<usize>,
    },
}

/// A maze from the top left to the bottom right, both of which are open. The same arguments give the same maze.
///
/// Fails if the size is one that [`Maze::from_fn`] refuses, or `kind` asks for more than there can be.
///
/// ```
/// use ratmaze::{MazeKind, Options};
///
/// let maze = ratmaze::generate(MazeKind::Perfect, 21, 40, 7)?;
/// assert_eq!(ratmaze::count(&maze, &Options::default())?.to_string(), "1");
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn generate(kind: MazeKind, height: usize, width: usize, seed: u64) -> Result<Maze, Error> {
    let mut canvas = Canvas { height, width, cells: vec![WALL; Grid::area_of(height, width)?] };
    let random = &mut Random::new(seed);
    match kind {
        MazeKind::Open => canvas.cells.fill(OPEN),
        MazeKind::Scatter { wall_percent, connected } => {
            scatter::strew(&mut canvas, wall_percent, random)?;
            if connected {
                scatter::connect_corners(&mut canvas);
            }
        }
        MazeKind::Perfect => corridors::carve(&mut canvas, Some(0), random)?,
        MazeKind::Looped { openings } => corridors::carve(&mut canvas, openings, random)?,
    }
    Grid::from_open_flags(height, width, canvas.cells).map(Maze::plain)
}

const WALL: u8 = 0;

/// A maze in the making.
struct Canvas {
    height: usize,
    width: usize,
    /// [`OPEN`] or [`WALL`], in reading order.
    cells: Vec<u8>,
}

impl Canvas {
    /// The cells at `distance` from `cell` that are on the canvas, indexed by [`Move`](crate::Move).
    fn around(&self, cell: usize, distance: usize) -> [Option<usize>; 4] {
        let (row, col) = (cell / self.width, cell % self.width);
        [
            (row + distance < self.height).then(|| cell + distance * self.width),
            (col >= distance).then(|| cell - distance),
            (col + distance < self.width).then(|| cell + distance),
            (row >= distance).then(|| cell - distance * self.width),
        ]
    }
}
