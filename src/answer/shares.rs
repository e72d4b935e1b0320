//! Tells the cells that all paths visit from those that all but a vanishing share do.

use crate::Error;
use crate::engine::solver::Solver;
use crate::prune::Ready;

/// A rounded share that is further from 1 than this is truly less.
const ROUNDING: f64 = 1e-3;
const NEARLY_ALL: f64 = 1f64.next_down();

/// The heat, with 1 for exactly the cells that are on every path.
pub(crate) fn of_all_paths(Ready { maze, gates, .. }: &Ready, solver: &dyn Solver) -> Result<Option<Vec<f64>>, Error> {
    let Some(mut heat) = solver.heat()? else { return Ok(None) };
    heat.iter_mut().for_each(|share| *share = share.min(NEARLY_ALL));
    let ends = [maze.start].into_iter().chain(maze.goals.first().copied().filter(|_| maze.goals.len() == 1));
    let required = (0..heat.len()).filter(|&cell| maze.is_required(cell));
    gates.iter().flatten().map(|gate| gate.cell).chain(ends).chain(required).for_each(|cell| heat[cell] = 1.0);

    // Without rules there are no others. With them, a cell is on every path if it has as many visits as the start.
    let is_doubtful = |share: &f64| (1.0 - ROUNDING..1.0).contains(share);
    if maze.has_rules() && heat.iter().any(is_doubtful) {
        let visits = solver.visits()?;
        let certain =
            heat.iter_mut().zip(&visits).filter(|(share, count)| is_doubtful(share) && **count == visits[maze.start]);
        certain.for_each(|(share, _)| *share = 1.0);
    }
    Ok(Some(heat))
}
