//! Tells the cells that all paths visit from those that all but a vanishing share do.

use crate::Error;
use crate::engine::solver::Solver;
use crate::prune::{Prune, Ready};

/// A rounded share that is further from 1 than this is truly less.
const ROUNDING: f64 = 1e-3;
const NEARLY_ALL: f64 = 1f64.next_down();

/// The heat, with 1 for exactly the cells that are on every path.
pub(crate) fn of_all_paths<G: Prune>(
    Ready { maze, gates, .. }: &Ready<G>,
    solver: &dyn Solver,
) -> Result<Option<Vec<f64>>, Error> {
    let Some(mut heat) = solver.heat()? else { return Ok(None) };
    heat.iter_mut().for_each(|share| *share = share.min(NEARLY_ALL));
    let ends = [maze.start()].into_iter().chain(maze.goals().first().copied().filter(|_| maze.goals().len() == 1));
    let required = (0..maze.vertices()).filter(|&vertex| maze.is_required(vertex));
    let certain = gates.iter().flatten().map(|gate| gate.cell).chain(ends).chain(required);
    certain.for_each(|vertex| heat[maze.cell(vertex)] = 1.0);

    // In a grid without rules there are no others. Elsewhere, a cell is on every path if it has as many visits as the
    // start.
    let is_doubtful = |share: &f64| (1.0 - ROUNDING..1.0).contains(share);
    if (maze.has_rules() || !G::FINDS_GATES) && heat.iter().any(is_doubtful) {
        let visits = solver.visits()?;
        let certain = heat
            .iter_mut()
            .zip(&visits)
            .filter(|(share, count)| is_doubtful(share) && **count == visits[maze.cell(maze.start())]);
        certain.for_each(|(share, _)| *share = 1.0);
    }
    Ok(Some(heat))
}
