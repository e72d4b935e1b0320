//! The questions besides the count, each put to the same tables with other weights.

use std::ops::ControlFlow;

use dashu_int::UBig;
use rayon::prelude::*;

use super::contract::{Leaves, Run, Tracer};
use super::network::Network;
use super::weights::{Exact, Longest, Traceable};
use super::{Plan, route};
use crate::random::Random;
use crate::{Error, Maze, Monitor, Path};

/// The most paths that are traced at once, and the most moves of them all together.
const MOST_TRACED: usize = 4096;
const MOST_TRACED_MOVES: usize = 1 << 26;

/// How a polynomial in the length is packed into one number: its value at a power of two so large that the
/// coefficients do not overlap.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub limbs_per_move: usize,
    /// The least difference between two lengths.
    step: usize,
}

/// On a chessboard. Every move changes it.
fn colour(maze: &Maze, cell: usize) -> usize {
    (cell / maze.width + cell % maze.width) % 2
}

impl Packing {
    pub fn new(maze: &Maze, network: &Network) -> Packing {
        let step = if maze.goals.iter().all(|&goal| colour(maze, goal) == colour(maze, maze.goals[0])) { 2 } else { 1 };
        // Two paths differ by some set of the independent loops, so there are at most 2 to their number.
        let loops = network.links.len() + network.stages.len() - network.junctions.len();
        Packing { limbs_per_move: (loops + 1).div_ceil(64 * step), step }
    }
}

impl crate::solver::Solver for Plan<'_> {
    fn forecast(&self) -> crate::Forecast {
        self.forecast
    }
    fn count(&self) -> Result<UBig, Error> {
        self.total()
    }
    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error> {
        self.lengths(self.maze, self.monitor)
    }
    fn extreme(&self) -> Result<Option<Path>, Error> {
        self.longest(self.maze, self.monitor).map(Some)
    }
    fn sample(&self, count: u64, seed: u64, sink: crate::solver::Sink) -> Result<(), Error> {
        self.sample(self.maze, count, seed, self.monitor, sink)
    }
    fn heat(&self) -> Result<Option<Vec<f64>>, Error> {
        todo!()
    }
}

impl Plan<'_> {
    /// Each length that occurs, ascending, with its number of paths. `maze` is the one that was planned.
    pub fn lengths(&self, maze: &Maze, monitor: &Monitor) -> Result<Vec<(usize, UBig)>, Error> {
        let (network, schedule) = self.work()?;
        let Packing { limbs_per_move, step } = Packing::new(maze, network);
        let weights = Exact { limbs_per_move };
        let run = Run::new(&weights, &self.settings, self.memory, monitor, false);
        let top = run.contract(schedule, &Leaves { links: &network.links, factors: &[] })?;
        let packed = top.weight(0, 0);
        let parity = colour(maze, maze.start) + colour(maze, maze.goals[0]);
        let first = (parity + network.forced.len()) % step;
        let coefficients = packed.get(first * limbs_per_move..).unwrap_or_default().chunks(step * limbs_per_move);
        let lengths = (network.forced.len() + first..).step_by(step).zip(coefficients.map(Exact::number));
        Ok(lengths.filter(|(_, paths)| !paths.is_zero()).collect())
    }

    pub fn longest(&self, maze: &Maze, monitor: &Monitor) -> Result<Path, Error> {
        let mut longest = Path::default();
        self.trace(&Longest, maze, 1, 0, monitor, |path| {
            longest = path;
            ControlFlow::Continue(())
        })?;
        Ok(longest)
    }

    /// Gives `sink` so many uniformly random paths, until it breaks.
    pub fn sample(
        &self,
        maze: &Maze,
        count: u64,
        seed: u64,
        monitor: &Monitor,
        sink: impl FnMut(Path) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.trace(&Exact::COUNT, maze, count, seed, monitor, sink)
    }

    fn trace<W: Traceable>(
        &self,
        weights: &W,
        maze: &Maze,
        count: u64,
        seed: u64,
        monitor: &Monitor,
        mut sink: impl FnMut(Path) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (network, schedule) = self.work()?;
        let run = Run::new(weights, &self.settings, self.memory, monitor, true);
        let top = run.contract(schedule, &Leaves { links: &network.links, factors: &[] })?;
        let batch = (MOST_TRACED_MOVES / maze.open_cells()).clamp(1, MOST_TRACED);
        for first in (0..count).step_by(batch) {
            // Each path has a stream of its own, so it depends on neither the threads nor the batches.
            let mut tracers: Vec<_> =
                (first..count).take(batch).map(|index| Tracer::new(Random::stream(seed, index))).collect();
            run.trace(&top, &mut tracers)?;
            let parts = tracers.par_chunks(tracers.len().div_ceil(rayon::current_num_threads()));
            let paths: Vec<Vec<Path>> = parts
                .map(|tracers| route::paths(maze, network, tracers.iter().map(|tracer| &tracer.links[..])))
                .collect();
            if paths.into_iter().flatten().try_for_each(&mut sink).is_break() {
                break;
            }
        }
        Ok(())
    }
}
