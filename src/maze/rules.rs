//! Rules that a path must obey.

use crate::graph::demands::Demands;
use crate::graph::{OPEN, PASSAGES, REQUIRED};
use crate::{Cell, Error, Maze, Move};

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
    /// The moves that a path may make. A diagonal or a knight's move needs both of those that it is made of.
    pub moves: Vec<Move>,
    /// Whether only the paths of the least [cost](Maze::cost) count, among those that obey the other rules.
    pub shortest: bool,
}

/// No rule: every path counts.
impl Default for Rules {
    fn default() -> Rules {
        Rules {
            min_length: 0,
            max_length: None,
            cover: false,
            via: Vec::new(),
            moves: Move::ALL.into(),
            shortest: false,
        }
    }
}

impl Maze {
    /// Replaces the rules. Fails if a cell is outside the maze, or `min_length` is greater than `max_length`.
    ///
    /// A graph has no moves to leave out. If its file gives a greatest length, that holds too.
    pub fn set_rules(&mut self, rules: &Rules) -> Result<(), Error> {
        let moves = rules.moves.iter().fold(0, |bits, step| bits | step.bit());
        if moves != PASSAGES {
            self.need_grid("has no moves D, L, R and U to choose from")?;
        }
        let own_limit = self.graph.as_ref().and_then(|graph| graph.max_length);
        let grid = &mut self.grid;
        let via = rules.via.iter().map(|&cell| grid.locate("the cell", cell)).collect::<Result<Vec<_>, _>>()?;
        let (min_length, max_length) =
            (rules.min_length, rules.max_length.into_iter().chain(own_limit).fold(usize::MAX, usize::min));
        if min_length > max_length {
            let source = if own_limit == Some(max_length) { " that the file gives" } else { "" };
            return Err(Error::input(format!(
                "the minimum length, {min_length}, is greater than the maximum{source}, {max_length}"
            )));
        }
        let mut required = 0;
        if rules.cover || grid.demands.required > 0 || !via.is_empty() {
            for flags in &mut grid.cells {
                *flags = *flags & !REQUIRED | if rules.cover && *flags & OPEN != 0 { REQUIRED } else { 0 };
            }
            via.iter().for_each(|&cell| grid.cells[cell] |= REQUIRED);
            required = grid.cells.iter().filter(|&&flags| flags & REQUIRED != 0).count();
        }
        grid.demands = Demands { min_length, max_length, moves, required };
        self.only_shortest = rules.shortest;
        Ok(())
    }

    /// The most moves that a path may have, by the rules or by the file of a graph.
    pub fn max_length(&self) -> Option<usize> {
        self.grid.demands.has_max_length().then_some(self.grid.demands.max_length)
    }
}
