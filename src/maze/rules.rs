//! Rules that a path must obey.

use std::ops::RangeInclusive;

use crate::maze::{OPEN, PASSAGES, REQUIRED};
use crate::{Cell, Error, Maze, Move, Path};

/// Which paths count. They combine, and [`Maze::set_rules`] applies them to every question about the maze.
///
/// ```
/// use ratmaze::{Cell, Maze, Options, Rules};
///
/// let mut maze = Maze::from_fn(3, 3, |_| true)?;
/// maze.set_rules(&Rules { via: vec![Cell::new(1, 1)], max_length: Some(4), ..Rules::default() })?;
/// assert_eq!(ratmaze::count(&maze, &Options::default())?.to_string(), "4");
/// # Ok::<(), ratmaze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The fewest moves.
    pub min_length: usize,
    /// The most moves.
    pub max_length: Option<usize>,
    /// Whether a path must visit every open cell.
    pub cover: bool,
    /// Cells that a path must visit, in any order.
    pub via: Vec<Cell>,
    /// The moves that a path may make.
    pub moves: Vec<Move>,
}

/// No rule: every path counts.
impl Default for Rules {
    fn default() -> Rules {
        Rules { min_length: 0, max_length: None, cover: false, via: Vec::new(), moves: Move::ALL.into() }
    }
}

/// The rules as a maze holds them. The cells to visit are flagged [`REQUIRED`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Demands {
    pub min_length: usize,
    /// `usize::MAX` for no limit.
    pub max_length: usize,
    /// One [`Move::bit`] for each move that is allowed.
    pub moves: u8,
    /// How many cells are flagged.
    pub required: usize,
}

impl Demands {
    pub const NONE: Demands = Demands { min_length: 0, max_length: usize::MAX, moves: PASSAGES, required: 0 };

    pub fn lengths(self) -> RangeInclusive<usize> {
        self.min_length..=self.max_length
    }

    pub fn has_min_length(self) -> bool {
        self.min_length > 0
    }

    pub fn has_max_length(self) -> bool {
        self.max_length < usize::MAX
    }

    /// Whether the rules at most name cells to visit. Residues and samples can serve only such rules.
    pub fn is_only_cells(self) -> bool {
        Demands { required: 0, ..self } == Demands::NONE
    }

    pub fn forbids_a_move(self) -> bool {
        self.moves != PASSAGES
    }
}

impl Maze {
    /// Replaces the rules. Fails if a cell is outside the maze, or the least length is above the greatest.
    pub fn set_rules(&mut self, rules: &Rules) -> Result<(), Error> {
        let via = rules.via.iter().map(|&cell| self.locate("the cell", cell)).collect::<Result<Vec<_>, _>>()?;
        let (min_length, max_length) = (rules.min_length, rules.max_length.unwrap_or(usize::MAX));
        if min_length > max_length {
            return Err(Error::input(format!("the least length, {min_length}, is above the greatest, {max_length}")));
        }
        let mut required = 0;
        if rules.cover || self.demands.required > 0 || !via.is_empty() {
            for flags in &mut self.cells {
                *flags = *flags & !REQUIRED | if rules.cover && *flags & OPEN != 0 { REQUIRED } else { 0 };
            }
            via.iter().for_each(|&cell| self.cells[cell] |= REQUIRED);
            required = self.cells.iter().filter(|&&flags| flags & REQUIRED != 0).count();
        }
        let moves = rules.moves.iter().fold(0, |bits, step| bits | step.bit());
        self.demands = Demands { min_length, max_length, moves, required };
        Ok(())
    }

    /// Whether `path`, which leads from the start through the maze, obeys the rules.
    pub(crate) fn allows(&self, path: &Path) -> bool {
        let required = path.cells(self.start()).filter(|cell| self.is_required(cell.row * self.width + cell.col));
        self.demands.lengths().contains(&path.len())
            && path.moves().iter().all(|step| self.demands.moves & step.bit() != 0)
            && required.count() == self.demands.required
    }

    /// Under a least length alone, the maze without it and the maze of the paths that are too short. Only those few
    /// then need to be told apart by length.
    pub(crate) fn as_difference(&self) -> [Maze; 2] {
        let demands = Demands { min_length: 0, ..self.demands };
        [usize::MAX, self.demands.min_length - 1]
            .map(|max_length| Maze { demands: Demands { max_length, ..demands }, ..self.clone() })
    }

    pub(crate) fn has_rules(&self) -> bool {
        self.demands != Demands::NONE
    }

    pub(crate) fn is_required(&self, cell: usize) -> bool {
        self.cells[cell] & REQUIRED != 0
    }
}
