//! The cheapest ways from the start, by A* on the maze itself. No graph is built, so the time depends only on the
//! cells that the search reaches. A state is a cell and, if turns cost something, a heading.

use crate::control::memory::Memory;
use crate::graph::cost::MOST_TICKS;
use crate::graph::dijkstra::{Dijkstra, INFINITE};
use crate::graph::rectangle::Rectangle;
use crate::graph::{Graph, OPEN};
use crate::maze::steps::Landing;
use crate::{Cell, Error, Maze, Monitor, Moves, Path, Step};

/// A path of the least cost, with all rules but that on moves set aside. `memory` does not hold `maze` yet.
///
/// It visits no cell twice. To cut a loop out of a walk never costs more, and the search keeps the way that it finds
/// first unless a later one is cheaper.
pub(crate) fn cheapest_path(maze: &Maze, memory: Memory, monitor: &Monitor) -> Result<Option<Path>, Error> {
    let search = Search::run(maze, false, memory.with(maze.bytes())?, monitor)?;
    let Some(goal) = search.goal else { return Ok(None) };
    let (stepper, mut memory, mut places) = (maze.stepper(), search.memory(), Vec::new());
    for state in search.dijkstra.way_back(goal) {
        memory.push(&mut places, maze.grid.cell_at(state / search.headings))?;
    }
    let step = |&[to, from]: &[Cell; 2]| stepper.letter(from, to).map_or(Step::To(to), Step::Move);
    Ok(Some(places.array_windows().rev().map(step).collect()))
}

pub(super) struct Search<'a> {
    maze: &'a Maze,
    dijkstra: Dijkstra,
    headings: usize,
    /// The state in which a cheapest path ends.
    goal: Option<usize>,
}

impl<'a> Search<'a> {
    /// With `finds_all`, it goes on until it has settled every state that is on some cheapest path.
    pub fn run(maze: &'a Maze, finds_all: bool, memory: Memory, monitor: &Monitor) -> Result<Search<'a>, Error> {
        let (grid, costs, stepper, headings) = (&maze.grid, &maze.costs, maze.stepper(), maze.costs.headings());
        let (mut dijkstra, estimate) = (Dijkstra::new(grid.cells.len() * headings, memory)?, estimator(maze));
        if grid.cells[grid.start] & OPEN != 0 {
            // In every heading, so that no walk comes back to the start.
            let mut states = grid.start * headings..(grid.start + 1) * headings;
            states.try_for_each(|state| dijkstra.reach(state, 0, state, || estimate(maze.start())))?;
        }
        let (mut goal, mut least) = (None, INFINITE);
        while let Some((state, cost)) = dijkstra.settle(least)? {
            monitor.check()?;
            let (cell, heading) = if headings == 1 { (state, 0) } else { (state / headings, (state % headings) as u8) };
            if grid.is_goal(cell) {
                (goal, least) = (goal.or(Some(state)), cost);
                if finds_all { continue } else { break }
            }
            stepper.each_step(
                cell,
                #[inline(always)]
                |Landing { cell: to, place, direction, .. }| {
                    let next = to * headings + usize::from(costs.heading(direction));
                    let cost = cost + costs.step_ticks(heading, direction, [cell, to]);
                    dijkstra.reach(next, cost, state, || estimate(place))
                },
            )?;
        }
        Ok(Search { maze, dijkstra, headings, goal })
    }

    /// In ticks.
    pub fn least_cost(&self) -> Option<u64> {
        self.goal.map(|state| self.dijkstra.cost(state))
    }

    pub fn has_reached(&self, cell: usize) -> bool {
        self.cost_to(cell) != INFINITE
    }

    /// Both cells have been reached. A cheapest path comes to each of its cells for at most one turn more than the
    /// least that it takes to get there.
    pub fn may_be_on_a_cheapest_path(&self, from: usize, Landing { cell, direction, .. }: Landing) -> bool {
        let costs = &self.maze.costs;
        self.cost_to(from) + costs.entry_ticks(direction, [from, cell]) <= self.cost_to(cell) + costs.turn_ticks()
    }

    /// With the search held.
    pub fn memory(&self) -> Memory {
        self.dijkstra.memory()
    }

    fn cost_to(&self, cell: usize) -> u64 {
        (0..self.headings).map(|heading| self.dijkstra.cost(cell * self.headings + heading)).fold(INFINITE, u64::min)
    }
}

/// A lower bound on the cost from a cell: that of the way, through walls, to the rectangle round the goals.
fn estimator(maze: &Maze) -> impl Fn(Cell) -> u64 {
    let (target, moves) = (Rectangle::around(maze.goals()), maze.steps.moves);
    let [plain, long] = if maze.has_only_near_steps() { maze.costs.least_ticks() } else { [0, 0] };
    // Where a sum could overflow, it does without.
    let [plain, long] = if long > MOST_TICKS / (maze.height() + maze.width()) as u64 { [0, 0] } else { [plain, long] };
    #[inline(always)]
    move |place| {
        let [rows, columns] = target.gaps(place).map(|gap| gap as u64);
        let (fewer, more) = (rows.min(columns), rows.max(columns));
        match moves {
            Moves::Straight => (rows + columns) * plain,
            Moves::King | Moves::Octile => (more - fewer) * plain + fewer * long,
            Moves::Knight => more.div_ceil(2).max((rows + columns).div_ceil(3)) * plain,
        }
    }
}
