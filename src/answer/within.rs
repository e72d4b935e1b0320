//! A count on the side, which is made only if it is quick.

use dashu_int::UBig;

use crate::answer::choose;
use crate::engine::solver::{Request, Solver};
use crate::prune::Ready;
use crate::{Error, Options};

/// What `answer` gets from a solver, and its forecast in nanoseconds on one core. `None` if that is past `effort`.
pub(crate) fn answer_within(
    ready: &Ready,
    request: Request,
    options: &Options,
    effort: f64,
    answer: impl FnOnce(&dyn Solver) -> Result<UBig, Error>,
) -> Result<Option<(UBig, f64)>, Error> {
    let solver = choose::solver(ready, request, options)?;
    let forecast = solver.forecast();
    let nanoseconds = 1e9 * if request.shows_plan { forecast.unhindered_seconds } else { forecast.seconds };
    if request.shows_plan && nanoseconds > effort {
        Ok(None)
    } else if !forecast.fits(ready.memory) {
        Err(forecast.refusal(ready.memory))
    } else {
        (nanoseconds <= effort && !forecast.lower_bound).then(|| Ok((answer(&*solver)?, nanoseconds))).transpose()
    }
}
