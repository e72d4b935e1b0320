//! Chooses between the two engines that count without visiting paths.

use crate::engine::dag::{self, Spent};
use crate::engine::frontier::Plan;
use crate::engine::solver::{Question, Request, Solver};
use crate::prune::Ready;
use crate::{Error, Options};

/// Nanoseconds for each open cell. A graph of states that is made so soon beats any plan.
const QUICK_EFFORT: f64 = 5e3;
/// Where the choice may not depend on the memory, a plan is taken to fit if its tables have at most this size.
const MODEST_BYTES: f64 = 1e9;

/// The solver for a question that is to be answered at once, so the monitor gets its forecast.
pub(crate) fn announced<'a>(
    ready: &'a Ready,
    question: Question,
    options: &'a Options,
) -> Result<Box<dyn Solver + 'a>, Error> {
    let solver = solver(ready, question.into(), options)?;
    let forecast = solver.forecast();
    if forecast.fits(ready.memory) {
        options.monitor.expect(forecast.on_cores(options.core_count()).seconds);
    }
    Ok(solver)
}

/// A subset of the moves always unfolds into a small graph of states, and a tight length limit may. The choice
/// rests on counted work, so it repeats.
pub(crate) fn solver<'a>(
    ready: &'a Ready,
    request: Request,
    options: &'a Options,
) -> Result<Box<dyn Solver + 'a>, Error> {
    let (demands, unfolds) = (ready.maze.demands, options.tuning().unfolds);
    let unfold = |nanoseconds: f64, bytes: f64| {
        let may_unfold = demands.forbids_a_move() || (demands.has_max_length() && unfolds != Some(false));
        let most = Spent { nanoseconds, bytes: if request.shows_plan { bytes } else { ready.memory.left() } };
        if may_unfold { dag::unfold(ready, request, most, &options.monitor) } else { Ok(None) }
    };
    let effort = if unfolds == Some(true) { f64::INFINITY } else { QUICK_EFFORT * ready.maze.open_cells() as f64 };
    if let Some(graph) = unfold(effort, f64::INFINITY)? {
        return Ok(graph);
    }
    let plan = Plan::new(ready, request, options)?;
    let bytes = plan.table_bytes_anywhere();
    let is_rival = if request.shows_plan { bytes <= MODEST_BYTES } else { plan.fits() };
    let effort = if is_rival { plan.forecast().unhindered_seconds * 1e9 / 2.0 } else { f64::INFINITY };
    Ok(unfold(effort, bytes)?.unwrap_or_else(|| Box::new(plan)))
}
