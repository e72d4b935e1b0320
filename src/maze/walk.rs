//! Follows a given path through a maze, and says where it goes wrong.

use super::steps::Landing;
use crate::control::memory::Memory;
use crate::graph::paged::Paged;
use crate::graph::{Graph, OPEN};
use crate::{Cell, Cost, Error, Maze, Path, Step};

impl Maze {
    /// The start, and then the cell after each step of `path`, which may stop short of a goal.
    ///
    /// Fails at the first step that the maze does not have, that revisits a cell or that goes on past a goal.
    pub fn walk(&self, path: &Path) -> Result<Vec<Cell>, Error> {
        let mut cells = vec![self.start()];
        self.follow(path, |landing| cells.push(landing.place)).map(|()| cells)
    }

    /// The sum of the costs of the steps and turns of `path`. The start costs nothing. Fails as [`Maze::walk`] does.
    ///
    /// ```
    /// let mut maze = ratmaze::Maze::from_fn(2, 2, |_| true)?;
    /// maze.set_costs(|cell| 1 + 4 * cell.row as u32)?;
    /// assert_eq!(maze.cost(&"DR".parse()?)?.to_string(), "10");
    /// # Ok::<(), ratmaze::Error>(())
    /// ```
    pub fn cost(&self, path: &Path) -> Result<Cost, Error> {
        let (mut cost, mut heading, mut from) = (self.costs.nothing(), self.costs.no_heading(), self.grid.start);
        let pay = |Landing { cell, direction, .. }| {
            self.costs.add_step(&mut cost, heading, direction, [from, cell]);
            (heading, from) = (self.costs.heading(direction), cell);
        };
        self.follow(path, pay).map(|()| cost)
    }

    /// Whether `path` can be walked, and has the length and the cells that the rules ask for.
    pub(crate) fn allows(&self, path: &Path) -> bool {
        let grid = &self.grid;
        let mut required = usize::from(grid.is_required(grid.start));
        self.follow(path, |landing| required += usize::from(grid.is_required(landing.cell))).is_ok()
            && grid.demands.lengths().contains(&path.len())
            && required == grid.demands.required
    }

    /// Gives `visit` the end of each step. Fails as [`Maze::walk`] does.
    pub(crate) fn follow(&self, path: &Path, mut visit: impl FnMut(Landing)) -> Result<(), Error> {
        let (grid, stepper, mut memory) = (&self.grid, self.stepper(), Memory::UNLIMITED);
        let (mut visited, mut cell) = (Paged::new(grid.cells.len(), &mut memory)?, grid.start);
        for (step, position) in path.steps().zip(1usize..) {
            let fault = |fault: &str| {
                let step = match step {
                    Step::To(to) if self.is_graph() => format!("to {}", self.name(to)),
                    _ => step.to_string(),
                };
                let from = self.name(grid.cell_at(cell));
                Error::input(format!("move {position} of the path, {step} from {from}, {fault}"))
            };
            if grid.cells[cell] & OPEN == 0 {
                return Err(fault("starts on a wall"));
            } else if grid.is_goal(cell) {
                return Err(fault("goes on past a goal"));
            }
            visited.set(cell, true, &mut memory)?;
            let is_this = |landing: Landing| step == landing.step() || step == Step::To(landing.place);
            let found = stepper.each_step(cell, |landing| if is_this(landing) { Err(landing) } else { Ok(()) });
            let landing = found.err().ok_or_else(|| fault(self.why_not(grid.cell_at(cell), step)))?;
            if visited.get(landing.cell) {
                return Err(fault(&format!("revisits {}", self.name(landing.place))));
            }
            cell = landing.cell;
            visit(landing);
        }
        Ok(())
    }

    /// Why the maze does not have `step`.
    fn why_not(&self, from: Cell, step: Step) -> &'static str {
        let to = match step {
            Step::Move(side) => self.stepper().beside(from, side),
            Step::To(cell) => Some(cell).filter(|cell| cell.row < self.height() && cell.col < self.width()),
        };
        match (to, step) {
            _ if self.is_graph() => "follows no edge of the graph",
            (None, _) => "leaves the maze",
            (Some(to), _) if !self.is_open(to) => "runs into a wall",
            (_, Step::Move(side)) if self.grid.demands.moves & side.bit() == 0 => "breaks the rules",
            (_, Step::Move(_)) if self.has_plain_steps() => "runs into a wall",
            _ => "is no step that the maze has",
        }
    }
}
