//! The frontier engine.

use dashu_int::UBig;

use crate::prune::Gate;
use crate::{Error, Maze, Monitor, Tuning};

pub(crate) struct Forecast {
    /// Cells on the widest boundary.
    pub width: usize,
    /// On one core.
    pub seconds: f64,
    pub bytes: f64,
}

pub(crate) struct Plan;

impl Plan {
    /// `maze` has a path and its start is no goal. `gates` are in path order, without the start and the
    /// goals; an unpruned maze has none.
    pub fn new(_maze: &Maze, _gates: &[Gate], _tuning: &Tuning, _monitor: &Monitor) -> Result<Plan, Error> {
        todo!()
    }

    pub fn forecast(&self) -> Forecast {
        todo!()
    }

    /// Refuses with [`Error::Memory`] if the plan needs more than `memory` bytes.
    pub fn count(&self, _memory: u64, _monitor: &Monitor) -> Result<UBig, Error> {
        todo!()
    }
}
