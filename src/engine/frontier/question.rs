//! The questions, each put to the same tables with other weights.

use dashu_int::UBig;
use num_modular::ModularCoreOps;

use super::common::storage::Budget;
use super::common::tracer::Tracer;
use super::common::weights::{
    Bounded, Exact, Extreme, Modular, Polynomial, Residues, Rounded, Traceable, Weights, trimmed,
};
use super::contract::{Contraction, Leaves, Run, Table};
use super::network::{Link, Network};
use super::{Plan, route};
use crate::control::checkpoint::Checkpoint;
use crate::engine::solver::{Forecast, Method, Question, Sink, Solver, VISITS_PRIME, draw_in_batches};
use crate::graph::{Graph, Grid};
use crate::numbers::rough::Rough;
use crate::{Error, Path};

/// The weights that sort paths by length, if the question needs them. A degree is the moves that are not forced.
pub(super) fn polynomial(maze: &Grid, network: &Network, question: Question) -> Option<Polynomial> {
    let demands = maze.demands;
    let is_needed = match question {
        Question::Lengths => true,
        Question::Shortest => demands.has_min_length(),
        Question::Longest => demands.has_max_length(),
        _ => demands.has_min_length() || demands.has_max_length(),
    };
    let step = if question.goes_back() { 1 } else { maze.length_step() };
    is_needed.then(|| Polynomial::new(network.loops(), step, *degrees(maze, network).end()))
}

/// The degrees that the rules allow.
fn degrees(maze: &Grid, network: &Network) -> std::ops::RangeInclusive<usize> {
    let (demands, forced) = (maze.demands, network.forced.len());
    demands.min_length.saturating_sub(forced)..=demands.max_length.min(maze.open_cells() - 1) - forced
}

impl Solver for Plan<'_> {
    fn method(&self) -> Method {
        Method::Frontier
    }

    fn forecast(&self) -> Forecast {
        self.cheapest()
    }

    fn count(&self, checkpoint: Option<&Checkpoint>) -> Result<UBig, Error> {
        self.total(checkpoint)
    }

    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error> {
        let weights = self.work()?.polynomial.as_ref().expect("the question has polynomials");
        self.by_length(weights, &self.contract(&self.run(weights)?)?)
    }

    fn extreme(&self) -> Result<Option<Path>, Error> {
        let (work, is_longest) = (self.work()?, self.question == Question::Longest);
        let mut found = None;
        let mut keep = |path| {
            found = Some(path);
            std::ops::ControlFlow::Continue(())
        };
        if let Some(weights) = &work.polynomial {
            let run = self.run(weights)?;
            let top = self.contract(&run)?;
            let lengths = self.by_length(weights, &top)?;
            if let Some((length, _)) = if is_longest { lengths.last() } else { lengths.first() } {
                self.trace(&run, &top, (&[1], (length - work.network.forced.len()) as u32), 1, 0, &mut keep)?;
            }
        } else {
            let gain = |link: &Link| match self.cell_costs {
                Some(costs) => route::double_cost(self.maze, link, costs) as i32,
                None if is_longest => link.moves as i32,
                None => -(link.moves as i32),
            };
            self.trace_all(&Extreme::<i32> { gains: work.network.links.iter().map(gain).collect() }, 1, 0, &mut keep)?;
        }
        Ok(found.filter(|path| self.maze.demands.lengths().contains(&path.len())))
    }

    fn sample(&self, count: u64, seed: u64, sink: Sink) -> Result<(), Error> {
        let Some(weights) = &self.work()?.polynomial else { return self.trace_all(&Exact::COUNT, count, seed, sink) };
        let (run, (filter, degree)) = (self.run(weights)?, self.filter(weights)?);
        self.trace(&run, &self.contract(&run)?, (&filter, degree), count, seed, sink)
    }

    fn heat(&self) -> Result<Option<Vec<f64>>, Error> {
        let share = |part: Rough, all: Rough| part.share_of(all);
        let usage = match &self.work()?.polynomial {
            None => self.usage(&Rounded, &[Rounded.one()], |value| Rough(value[0]), share)?,
            Some(weights) => {
                let (filter, degree) = self.filter(weights)?;
                self.usage(weights, &filter, |value| weights.number(value, degree as usize).into(), share)?
            }
        };
        let (network, (all, shares)) = (&self.work()?.network, usage);
        let visits = || route::moves_at_cells(self.maze, network, &shares, 1.0, |one, other| one + other);
        Ok((!all.is_zero()).then(|| visits().into_iter().map(|moves| moves / 2.0).collect()))
    }

    fn visits(&self) -> Result<Vec<u64>, Error> {
        let (all, users) = match &self.work()?.polynomial {
            None => {
                let weights = Modular::<u64>::new(VISITS_PRIME);
                self.usage(&weights, &[weights.one()], |value| weights.residue(value), |part, _| part)?
            }
            Some(weights) => {
                let (filter, degree) = self.filter(weights)?;
                self.usage(
                    weights,
                    &filter,
                    |value| weights.number(value, degree as usize) % VISITS_PRIME,
                    |part, _| part,
                )?
            }
        };
        let moves = route::moves_at_cells(self.maze, &self.work()?.network, &users, all, |one, other| {
            (one + other) % VISITS_PRIME
        });
        Ok(moves.into_iter().map(|moves| moves.mulm(VISITS_PRIME.div_ceil(2), &VISITS_PRIME)).collect())
    }
}

impl Plan<'_> {
    fn run<'r, W: Weights>(&'r self, weights: &'r W) -> Result<Run<'r, W>, Error> {
        let work = self.work()?;
        let budget = Budget::new(self.memory_for_tables(work, &work.schedule)?, 0.0);
        Ok(Run::new(weights, &self.settings, budget, self.caches(), self.monitor, self.question.goes_back(), None))
    }

    fn contract<'r, W: Weights>(&'r self, run: &'r Run<W>) -> Result<Table<'r, W>, Error> {
        let work = self.work()?;
        let top = Contraction::new(run, &work.schedule, Leaves::Links(&work.network.links), 1.0).advance()?;
        Ok(top.expect("only a checkpoint pauses a contraction"))
    }

    pub(super) fn by_length(&self, weights: &Polynomial, top: &Table<Polynomial>) -> Result<Vec<(usize, UBig)>, Error> {
        let (maze, network) = (self.maze, &self.work()?.network);
        let (forced, step) = (network.forced.len(), maze.length_step());
        let parity = maze.colour(maze.start) + maze.colour(maze.goals[0]) + forced;
        let degrees = degrees(maze, network).filter(|degree| (degree + parity).is_multiple_of(step));
        let lengths = degrees.map(|degree| (degree + forced, weights.number(top.weight(0, 0), degree)));
        Ok(lengths.filter(|(_, paths)| !paths.is_zero()).collect())
    }

    /// A polynomial that moves every allowed degree to the highest, and that degree.
    fn filter(&self, weights: &Polynomial) -> Result<(Vec<u64>, u32), Error> {
        let (lowest, highest) = degrees(self.maze, &self.work()?.network).into_inner();
        Ok((weights.powers(0..=highest - lowest), highest as u32))
    }

    fn trace_all<W: Traceable>(&self, weights: &W, count: u64, seed: u64, sink: Sink) -> Result<(), Error> {
        let run = self.run(weights)?;
        self.trace(&run, &self.contract(&run)?, (&[weights.one()], 0), count, seed, sink)
    }

    fn trace<W: Traceable>(
        &self,
        run: &Run<W>,
        top: &Table<W>,
        filter: (&[W::Lane], u32),
        count: u64,
        seed: u64,
        sink: Sink,
    ) -> Result<(), Error> {
        let (maze, network) = (self.maze, &self.work()?.network);
        if trimmed(run.weights.coefficient(&run.product(top.weight(0, 0), filter.0), filter.1)).is_empty() {
            return Ok(());
        }
        let spare_bytes = self.memory.left_after(self.whole.bytes);
        draw_in_batches(maze, spare_bytes, count, sink, |indices| {
            Tracer::draw(indices, seed, self.settings.level, &|tracers| {
                run.trace(top, filter, tracers)?;
                Ok(route::paths(maze, network, tracers.iter().map(|tracer| &tracer.links[..])))
            })
        })
    }

    /// The number of all paths, and for each link what `measure` makes of the number that use it and of that first
    /// one. `read` gives the number of paths in a weight that has been multiplied by `filter`.
    fn usage<W: Bounded, N: Copy + Sync, T: Send>(
        &self,
        weights: &W,
        filter: &[W::Lane],
        read: impl Fn(&[W::Lane]) -> N + Sync,
        measure: impl Fn(N, N) -> T + Sync,
    ) -> Result<(N, Vec<(u32, T)>), Error> {
        let run = self.run(weights)?;
        let top = self.contract(&run)?;
        let all = read(&run.product(top.weight(0, 0), filter));
        Ok((all, run.usage(top, filter, |part| measure(read(part), all))?))
    }
}
