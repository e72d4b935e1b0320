//! Chooses between the two engines that count without visiting paths.

use crate::engine::dag;
use crate::engine::frontier::Plan;
use crate::engine::solver::{Question, Solver};
use crate::prune::Ready;
use crate::{Error, Options};

/// Nanoseconds for each open cell. A graph of states that is made so soon beats any plan.
const QUICK_EFFORT: f64 = 5e3;

/// A subset of the moves always unfolds into a small graph of states, and a tight length limit may. The choice
/// rests on counted work, so it repeats.
pub(crate) fn solver<'a>(
    ready: &'a Ready,
    question: Question,
    options: &'a Options,
) -> Result<Box<dyn Solver + 'a>, Error> {
    let (maze, demands) = (&*ready.maze, ready.maze.demands);
    let unfold = |effort: f64| {
        let may_unfold =
            demands.forbids_a_move() || (demands.has_max_length() && options.tuning.unfolds != Some(false));
        if may_unfold { dag::unfold(maze, question, effort, options) } else { Ok(None) }
    };
    let is_forced = demands.forbids_a_move() || options.tuning.unfolds == Some(true);
    if let Some(dag) = unfold(if is_forced { f64::INFINITY } else { QUICK_EFFORT * maze.open_cells() as f64 })? {
        return Ok(dag);
    }
    let plan = Plan::new(ready, question, options)?;
    Ok(match unfold(if plan.fits() { plan.forecast().seconds * 1e9 / 2.0 } else { f64::MAX })? {
        Some(dag) => dag,
        None => Box::new(plan),
    })
}
