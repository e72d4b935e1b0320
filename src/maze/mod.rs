//! The maze that readers produce and callers change: its grid, its steps and its rules.

pub(crate) mod builder;
pub(crate) mod colours;
pub(crate) mod fingerprint;
pub(crate) mod rules;
pub(crate) mod steps;
mod vertices;
mod walk;

use steps::CellValues;
use vertices::ListedGraph;

use crate::graph::cost::{CellCosts, CostModel};
use crate::graph::{Graph, Grid, OPEN};
use crate::{Cell, Error, Move, Moves, Steps};

/// A rectangular maze with a start and one or more goals. A wall fills a cell or lies between two.
///
/// A [graph](crate::GraphBuilder) is a maze too: one row of cells, whose only steps are its edges. What sets walls,
/// steps or the values of cells fails for it.
///
/// ```
/// use ratmaze::{Cell, Maze, Move};
///
/// let mut maze = Maze::from_fn(3, 3, |cell| cell != Cell::new(1, 1))?;
/// maze.add_wall(Cell::new(0, 0), Move::Down)?;
/// maze.set_goals([Cell::new(2, 0)])?;
/// assert!(!maze.can_move(Cell::new(1, 0), Move::Up));
/// # Ok::<(), ratmaze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// It holds the ends and the rules too. Its passages are the maze's steps only if those are plain.
    pub(crate) grid: Grid,
    pub(crate) steps: Steps,
    pub(crate) values: CellValues,
    pub(crate) only_shortest: bool,
    /// What follows from the steps and the values. The portals are sorted, and each is there both ways.
    pub(crate) costs: CostModel,
    portals: Vec<[usize; 2]>,
    pub(crate) graph: Option<ListedGraph>,
}

impl Maze {
    /// The most cells that a maze may have: 32,768 x 32,768.
    pub const MAX_CELLS: usize = Grid::MAX_CELLS;

    /// A maze whose open cells are those that `is_open` accepts, from the top left to the bottom right.
    ///
    /// Fails if it would have no cells, or more than [`Maze::MAX_CELLS`].
    pub fn from_fn(height: usize, width: usize, is_open: impl FnMut(Cell) -> bool) -> Result<Maze, Error> {
        Grid::from_fn(height, width, is_open).map(Maze::plain)
    }

    pub(crate) fn plain(grid: Grid) -> Maze {
        let (steps, values, portals) = Default::default();
        Maze { grid, steps, values, only_shortest: false, costs: CostModel::UNIT, portals, graph: None }
    }

    /// Moves the start. Fails if `start` is outside the maze.
    pub fn set_start(&mut self, start: Cell) -> Result<(), Error> {
        self.grid.set_start(start)
    }

    /// Replaces the goals. Fails if there are none, or one is outside the maze.
    pub fn set_goals(&mut self, goals: impl IntoIterator<Item = Cell>) -> Result<(), Error> {
        self.grid.set_goals(goals)
    }

    /// Puts a wall on one side of `cell`, which blocks both ways. Fails if `cell` is outside the maze, or the maze has
    /// steps that such a wall could not stop.
    pub fn add_wall(&mut self, cell: Cell, side: Move) -> Result<(), Error> {
        self.need_grid("has no walls")?;
        let cell = self.grid.locate("the cell", cell)?;
        refuse_thin_walls(&self.steps, &self.values, || true)?;
        self.grid.close(cell, side);
        Ok(())
    }

    /// Replaces the steps. Fails if an end of a portal is no open cell, if there are walls between cells and the moves
    /// are not straight, and for octile jumps.
    pub fn set_steps(&mut self, steps: &Steps) -> Result<(), Error> {
        if *steps == self.steps {
            return Ok(());
        }
        self.need_grid("has only its edges as steps: no other moves, wrapping, portals or cost for turns")?;
        self.configure(steps.clone(), self.values.clone())
    }

    /// Lets each cell for which `arrow` gives a move be left only that way. It replaces any jumps or costs.
    pub fn set_arrows(&mut self, arrow: impl FnMut(Cell) -> Option<Move>) -> Result<(), Error> {
        self.set_values(CellValues::Arrows(self.places().map(arrow).collect()))
    }

    /// Lets a path jump from each cell in a line, over any walls, as far as `longest` gives. It replaces any arrows or
    /// costs. Fails as [`Maze::set_steps`] does.
    pub fn set_jumps(&mut self, longest: impl FnMut(Cell) -> u32) -> Result<(), Error> {
        self.set_values(CellValues::Jumps(self.places().map(longest).collect()))
    }

    /// Sets the cost of entering each cell. It replaces any arrows or jumps. Fails if the costs of all cells together
    /// are too great to compare exactly.
    pub fn set_costs(&mut self, cost: impl FnMut(Cell) -> u32) -> Result<(), Error> {
        self.set_values(CellValues::Costs(CellCosts { numerators: self.places().map(cost).collect(), denominator: 1 }))
    }

    /// The steps that were set.
    pub fn steps(&self) -> &Steps {
        &self.steps
    }

    /// Whether some step or turn may cost other than 1, so that a path's [cost](Maze::cost) is not its length.
    pub fn has_costs(&self) -> bool {
        !self.costs.is_unit()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.width
    }

    /// Where every path begins.
    pub fn start(&self) -> Cell {
        self.grid.cell_at(self.grid.start)
    }

    /// The goals, in reading order. A path ends at the first one that it enters.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.grid.goals.iter().map(|&goal| self.grid.cell_at(goal))
    }

    /// Whether `cell` is inside the maze and no wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.grid.is_open(cell)
    }

    /// Whether a passage leads out of `cell` by `step`. That depends on the walls alone.
    pub fn can_move(&self, cell: Cell, step: Move) -> bool {
        self.grid.can_move(cell, step)
    }

    /// The number of cells that are no wall.
    pub fn open_cells(&self) -> usize {
        self.grid.open_cells()
    }

    /// What it takes in memory.
    pub(crate) fn bytes(&self) -> f64 {
        let values = match &self.values {
            CellValues::None => 0,
            CellValues::Arrows(arrows) => size_of_val(&arrows[..]),
            CellValues::Jumps(numbers) | CellValues::Costs(CellCosts { numerators: numbers, .. }) => {
                size_of_val(&numbers[..])
            }
        };
        let graph = self.graph.as_ref().map_or(0, |graph| graph.names.bytes() + graph.arcs.bytes());
        self.grid.bytes() + (values + graph) as f64
    }

    /// Values that change nothing are dropped, so that the maze keeps the engines for plain ones.
    pub(crate) fn set_values(&mut self, values: CellValues) -> Result<(), Error> {
        self.need_grid("has no arrows, jumps or costs on cells")?;
        // Jumps of 1 would still cross a wall between cells.
        refuse_thin_walls(&self.steps, &values, || self.grid.has_thin_walls())?;
        let changes_nothing = match &values {
            CellValues::None => true,
            CellValues::Arrows(arrows) => self.open().all(|cell| arrows[cell].is_none()),
            CellValues::Jumps(jumps) => self.open().all(|cell| jumps[cell] == 1),
            CellValues::Costs(costs) => self.open().all(|cell| costs.numerators[cell] == costs.denominator),
        };
        self.configure(self.steps.clone(), if changes_nothing { CellValues::None } else { values })
    }

    /// Changes nothing if it fails.
    fn configure(&mut self, steps: Steps, values: CellValues) -> Result<(), Error> {
        refuse_thin_walls(&steps, &values, || self.grid.has_thin_walls())?;
        if steps.moves == Moves::Octile && matches!(values, CellValues::Jumps(_)) {
            return Err(Error::unsupported("a jump passes over walls, and an octile move may not; use king's moves"));
        }
        let mut portals = Vec::new();
        for &[one, other] in &steps.portals {
            let [near, far] = [self.grid.locate("the portal", one)?, self.grid.locate("the portal", other)?];
            if let Some(wall) = [one, other].into_iter().find(|&end| !self.is_open(end)) {
                return Err(Error::input(format!("the portal {wall} is a wall")));
            } else if near == far {
                return Err(Error::input(format!("a portal needs two cells, but both of its ends are {one}")));
            }
            portals.extend([[near, far], [far, near]]);
        }
        portals.sort_unstable();
        portals.dedup();
        let cell_costs = if let CellValues::Costs(costs) = &values { Some(costs.clone()) } else { None };
        // One more for portals.
        let directions = steps.moves.offsets().len() as u8 + 1;
        self.costs =
            CostModel::new(cell_costs, directions, steps.moves.long_directions(), steps.turn_cost, self.open())?;
        (self.steps, self.values, self.portals) = (steps, values, portals);
        Ok(())
    }

    fn places(&self) -> impl Iterator<Item = Cell> {
        (0..self.grid.cells.len()).map(|cell| self.grid.cell_at(cell))
    }

    fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.grid.cells.len()).filter(|&cell| self.grid.cells[cell] & OPEN != 0)
    }
}

/// Nothing says whether a wall between two cells stops a diagonal, a knight or a jump.
fn refuse_thin_walls(steps: &Steps, values: &CellValues, has_thin_walls: impl FnOnce() -> bool) -> Result<(), Error> {
    if (steps.moves != Moves::Straight || matches!(values, CellValues::Jumps(_))) && has_thin_walls() {
        let cause =
            "diagonals, knight's moves and jumps need walls that fill cells, and this maze has walls between its cells";
        return Err(Error::unsupported(cause));
    }
    Ok(())
}
