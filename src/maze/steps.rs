//! Which steps a maze has. A new kind of step goes here, and every engine then has it.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::graph::cost::CellCosts;
use crate::graph::{OPEN, PASSAGES};
use crate::{Cell, Error, Maze, Move, Path, Step};

/// The directions in which a path may step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Down, left, right and up.
    #[default]
    Straight,
    /// To any of the eight neighbours, even between two walls.
    King,
    /// The same, but a diagonal needs both cells beside it open, and costs the square root of 2 times as much.
    Octile,
    /// Two cells one way and one the other, over any walls.
    Knight,
}

/// Which sides of a maze are joined. A side shorter than 3 cells does not wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// None.
    #[default]
    None,
    /// The last row is next to the first.
    Rows,
    /// The last column is next to the first.
    Columns,
    /// Both, as on a torus.
    Both,
}

/// How a path gets from cell to cell. [`Maze::set_steps`] applies it.
///
/// ```
/// use ratmaze::{Maze, Moves, Options, Steps};
///
/// let mut maze = Maze::from_fn(2, 2, |_| true)?;
/// maze.set_steps(&Steps { moves: Moves::King, ..Steps::default() })?;
/// let paths: Vec<String> = ratmaze::paths(&maze, &Options::default()).flatten().map(|it| it.to_string()).collect();
/// assert_eq!(paths, ["DR", "D[0,1]D", "RD", "R[1,0]R", "[1,1]"]);
/// # Ok::<(), ratmaze::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    /// The directions.
    pub moves: Moves,
    /// The sides that are joined.
    pub wrap: Wrap,
    /// Pairs of open cells that are one step apart, both ways.
    pub portals: Vec<[Cell; 2]>,
    /// What each change of direction adds to the cost of a path. Taking a portal is a direction of its own.
    pub turn_cost: u32,
}

/// What the cells say besides wall and floor, each in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum CellValues {
    #[default]
    None,
    /// The only way out of a cell, if it has one.
    Arrows(Arc<[Option<Move>]>),
    /// The longest jump from a cell.
    Jumps(Arc<[u32]>),
    Costs(CellCosts),
}

/// Rows down and columns to the right.
type Offset = [isize; 2];

/// Each list is in path order. The straight ones come first, as in [`Move`].
const KING: [Offset; 8] = [[1, 0], [0, -1], [0, 1], [-1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]];
const KNIGHT: [Offset; 8] = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
const LEAST_WRAPPED_SIDE: usize = 3;

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(name: &str) -> Result<Wrap, Error> {
        match name {
            "rows" => Ok(Wrap::Rows),
            "columns" => Ok(Wrap::Columns),
            "both" => Ok(Wrap::Both),
            _ => Err(Error::input("a maze wraps by rows, columns or both")),
        }
    }
}

impl Moves {
    /// Reads moves as people write them: a kind such as `king`, letters such as `DR` for [`Rules::moves`], or both,
    /// as in `king,DR`. It gives what the text has of each.
    ///
    /// [`Rules::moves`]: crate::Rules::moves
    pub fn parse(text: &str) -> Result<(Option<Moves>, Option<Vec<Move>>), Error> {
        let wrong = || Error::input("give one or more of D, L, R and U, such as DR, or else king, octile or knight");
        let kinds = [
            ("straight", Moves::Straight),
            ("king", Moves::King),
            ("octile", Moves::Octile),
            ("knight", Moves::Knight),
        ];
        let (mut kind, mut letters) = (None, Vec::new());
        for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
            match kinds.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)) {
                Some(&(_, named)) if kind.is_none() => kind = Some(named),
                _ => letters.extend(word.parse::<Path>().map_err(|_| wrong())?.moves()),
            }
        }
        let letters = Some(letters).filter(|letters| !letters.is_empty());
        if kind.is_none() && letters.is_none() { Err(wrong()) } else { Ok((kind, letters)) }
    }

    /// A direction is an index into these. The one after the last is that of portals.
    pub(crate) fn offsets(self) -> &'static [Offset] {
        match self {
            Moves::Straight => &KING[..4],
            Moves::King | Moves::Octile => &KING,
            Moves::Knight => &KNIGHT,
        }
    }

    /// The directions that cost the square root of 2 times as much.
    pub(crate) fn long_directions(self) -> Range<u8> {
        if self == Moves::Octile { 4..8 } else { 0..0 }
    }
}

/// Where a step ends.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    /// In reading order.
    pub cell: usize,
    pub place: Cell,
    /// The move that the step prints as, if the cell is adjacent.
    pub letter: Option<Move>,
    pub direction: u8,
}

impl Landing {
    pub fn step(self) -> Step {
        self.letter.map_or(Step::To(self.place), Step::Move)
    }
}

/// Each with the number of cells that its step crosses.
type Landings = SmallVec<[(Landing, u32); 16]>;

/// Lists the steps from any cell of a maze.
pub(crate) struct Stepper<'a> {
    maze: &'a Maze,
    /// The directions that the rules allow, as bits. One is allowed if each move that it is made of is.
    allowed: u8,
    /// For rows and for columns.
    wraps: [bool; 2],
    /// Whether steps can be in any other order than that of their directions, or land on the same cell.
    is_irregular: bool,
}

impl Maze {
    /// Whether its rows wrap, and whether its columns do.
    fn wraps(&self) -> [bool; 2] {
        let sides = [(Wrap::Rows, self.grid.height), (Wrap::Columns, self.grid.width)];
        sides.map(|(wrap, side)| [wrap, Wrap::Both].contains(&self.steps.wrap) && side >= LEAST_WRAPPED_SIDE)
    }

    /// Whether each step stays within a knight's move of where it began.
    pub(crate) fn has_only_near_steps(&self) -> bool {
        !self.is_graph()
            && self.wraps() == [false; 2]
            && self.portals.is_empty()
            && !matches!(self.values, CellValues::Jumps(_))
    }

    /// Whether its steps are exactly the passages of its grid.
    pub(crate) fn has_plain_steps(&self) -> bool {
        self.steps.moves == Moves::Straight
            && self.has_only_near_steps()
            && !matches!(self.values, CellValues::Arrows(_))
    }

    pub(crate) fn stepper(&self) -> Stepper<'_> {
        let allows = |sign: isize, [less, more]: [Move; 2]| {
            sign == 0 || self.grid.demands.moves & if sign < 0 { less.bit() } else { more.bit() } != 0
        };
        let allowed = self.steps.moves.offsets().iter().rev().fold(0, |bits, &[down, right]| {
            bits << 1 | u8::from(allows(down, [Move::Up, Move::Down]) && allows(right, [Move::Left, Move::Right]))
        });
        Stepper { maze: self, allowed, wraps: self.wraps(), is_irregular: !self.has_only_near_steps() }
    }
}

impl Stepper<'_> {
    /// Gives `visit` each step from the open `cell`, in path order, until it fails. No two land on the same cell.
    #[inline(always)]
    pub fn each_step<E>(&self, cell: usize, mut visit: impl FnMut(Landing) -> Result<(), E>) -> Result<(), E> {
        if self.is_irregular {
            return self.irregular_steps(cell).into_iter().try_for_each(|(landing, _)| visit(landing));
        }
        let (grid, moves) = (&self.maze.grid, self.maze.steps.moves);
        let (place, offsets) = (grid.cell_at(cell), moves.offsets());
        let mut directions = self.directions_from(cell) & self.clear_directions(cell, place);
        while directions != 0 {
            let direction = directions.trailing_zeros() as u8;
            directions &= directions - 1;
            let [down, right] = offsets[usize::from(direction)];
            let to = Cell::new(place.row.wrapping_add_signed(down), place.col.wrapping_add_signed(right));
            let letter = Move::ALL.get(usize::from(direction)).copied().filter(|_| moves != Moves::Knight);
            visit(Landing { cell: self.index(to), place: to, letter, direction })?;
        }
        Ok(())
    }

    /// The move from one cell to an adjacent one, wrapped or not, whatever lies between them. A graph has none.
    pub fn letter(&self, from: Cell, to: Cell) -> Option<Move> {
        Move::ALL.into_iter().find(|&step| self.beside(from, step) == Some(to)).filter(|_| !self.maze.is_graph())
    }

    /// The cell on that side of `place`, wrapped or not.
    pub fn beside(&self, place: Cell, side: Move) -> Option<Cell> {
        self.shifted(place, KING[side as usize], self.wraps)
    }

    #[inline(never)]
    fn irregular_steps(&self, cell: usize) -> Landings {
        if let Some(graph) = &self.maze.graph {
            let landing = |cell| Landing { cell, place: Cell::new(0, cell), letter: None, direction: 0 };
            return graph.arcs.heads(cell).iter().map(|&head| (landing(head as usize), 1)).collect();
        }
        let (maze, place) = (self.maze, self.maze.grid.cell_at(cell));
        let longest_jump = if let CellValues::Jumps(jumps) = &maze.values { Some(jumps[cell]) } else { None };
        let (offsets, directions, mut steps) =
            (maze.steps.moves.offsets(), self.directions_from(cell), Landings::new());
        let landing =
            |to, direction| Landing { cell: self.index(to), place: to, letter: self.letter(place, to), direction };
        for (&offset, direction) in offsets.iter().zip(0..).filter(|(_, direction)| directions >> direction & 1 != 0) {
            let line = std::iter::successors(Some(place), |&at| self.shifted(at, offset, self.wraps)).skip(1);
            for (to, distance) in line.take_while(|&to| to != place).zip(1..=longest_jump.unwrap_or(1)) {
                if if longest_jump.is_some() { self.is_open(to) } else { self.is_clear(place, to, direction) } {
                    steps.push((landing(to, direction), distance));
                }
            }
        }
        if self.arrow(cell).is_none() {
            let portals = &maze.portals[maze.portals.partition_point(|&[near, _]| near < cell)..];
            let far_ends =
                portals.iter().take_while(|&&[near, _]| near == cell).map(|&[_, far]| maze.grid.cell_at(far));
            steps.extend(far_ends.map(|to| (landing(to, offsets.len() as u8), u32::MAX)));
        }
        // Of several ways to one cell, the cheapest stays, or else the shortest.
        let is_long = |direction| maze.steps.moves.long_directions().contains(&direction);
        steps.sort_unstable_by_key(|&(it, distance)| (it.step(), is_long(it.direction), distance, it.direction));
        steps.dedup_by_key(|(landing, _)| landing.cell);
        steps
    }

    #[inline(always)]
    fn arrow(&self, cell: usize) -> Option<Move> {
        if let CellValues::Arrows(arrows) = &self.maze.values { arrows[cell] } else { None }
    }

    #[inline(always)]
    fn directions_from(&self, cell: usize) -> u8 {
        match self.arrow(cell) {
            None => self.allowed,
            Some(_) if self.maze.steps.moves == Moves::Knight => 0,
            Some(arrow) => self.allowed & arrow.bit(),
        }
    }

    #[inline(always)]
    fn shifted(&self, Cell { row, col }: Cell, [down, right]: Offset, wraps: [bool; 2]) -> Option<Cell> {
        let shift = |at: usize, by: isize, side: usize, wraps: bool| match at.wrapping_add_signed(by) {
            inside if inside < side => Some(inside),
            outside => wraps.then(|| outside.wrapping_add(side) % side),
        };
        let grid = &self.maze.grid;
        Some(Cell::new(shift(row, down, grid.height, wraps[0])?, shift(col, right, grid.width, wraps[1])?))
    }

    /// As bits, the directions in which one step from `cell`, at `place`, stays in the maze and meets no wall. The
    /// passages tell that for most, with no branch that a random wall could mislead.
    #[inline(always)]
    fn clear_directions(&self, cell: usize, place: Cell) -> u8 {
        let (grid, moves) = (&self.maze.grid, self.maze.steps.moves);
        let own = grid.cells[cell] & PASSAGES;
        match moves {
            Moves::Straight => own,
            Moves::Octile => {
                // Bit 0 is to the left and bit 1 to the right: open from here, and from the cell on that side too.
                let sideways = |side: Move| {
                    let beside = grid.cells[if own & side.bit() != 0 { grid.neighbour(cell, side) } else { cell }];
                    (own & beside) >> 1 & 0b11 & 0u8.wrapping_sub(own >> side as u8 & 1)
                };
                own | sideways(Move::Up) << 4 | sideways(Move::Down) << 6
            }
            Moves::King | Moves::Knight => moves.offsets().iter().rev().fold(0, |bits, &offset| {
                bits << 1 | u8::from(self.shifted(place, offset, [false; 2]).is_some_and(|to| self.is_open(to)))
            }),
        }
    }

    /// Whether no wall stops one step in `direction`.
    #[inline(always)]
    fn is_clear(&self, from: Cell, to: Cell, direction: u8) -> bool {
        match self.maze.steps.moves {
            // Only these steps meet walls between cells, and there are none where the maze wraps.
            Moves::Straight if from.row.abs_diff(to.row) + from.col.abs_diff(to.col) == 1 => {
                self.maze.grid.cells[self.index(from)] >> direction & 1 != 0
            }
            Moves::Octile => {
                self.is_open(to) & self.is_open(Cell::new(from.row, to.col)) & self.is_open(Cell::new(to.row, from.col))
            }
            _ => self.is_open(to),
        }
    }

    #[inline(always)]
    fn is_open(&self, place: Cell) -> bool {
        self.maze.grid.cells[self.index(place)] & OPEN != 0
    }

    #[inline(always)]
    fn index(&self, place: Cell) -> usize {
        place.row * self.maze.grid.width + place.col
    }
}
