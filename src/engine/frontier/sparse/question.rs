//! The questions, each put to the same tables with other weights.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use dashu_int::UBig;
use num_modular::ModularCoreOps;

use super::{SparsePlan, Work, route};
use crate::control::checkpoint::Checkpoint;
use crate::engine::frontier::common::tracer::Tracer;
use crate::engine::frontier::common::weights::{Exact, Extreme, Modular, Residues, Rounded, Traceable, Weights};
use crate::engine::solver::{Forecast, Method, Sink, Solver, VISITS_PRIME, draw_in_batches};
use crate::graph::Graph;
use crate::numbers::rough::Rough;
use crate::{Error, Path};

impl Work<'_> {
    /// The weight of all paths, and for each link that of the paths that use it.
    fn usage<W: Weights<Lane = u64>>(&self, weights: &W, share: f64) -> Result<(u64, Vec<u64>), Error> {
        self.contract(weights, share, None, |records| Ok((records.total()[0], records.usage()?)))
    }

    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error> {
        self.contract(&Exact::COUNT, 1.0, None, |records| {
            let mut lengths = BTreeMap::<usize, UBig>::new();
            records.totals.iter().for_each(|it| *lengths.entry(it.1 as usize).or_default() += Exact::number(&it.2));
            Ok(lengths.into_iter().collect())
        })
    }
}

impl<G: Graph> SparsePlan<'_, G> {
    fn draw<W: Traceable>(&self, weights: &W, count: u64, seed: u64, sink: Sink) -> Result<(), Error> {
        let (maze, work) = (self.maze, &self.tables);
        work.contract(weights, 1.0, None, |records| {
            let trace = |tracer: &mut Tracer<_>| {
                records.trace(tracer).map(|()| route::path(maze, &work.network, &tracer.links))
            };
            let draw = |indices| {
                Tracer::draw(indices, seed, work.settings.level, &|tracers| tracers.iter_mut().map(trace).collect())
            };
            let count = if records.totals.is_empty() { 0 } else { count };
            draw_in_batches(maze, work.memory.left_after(work.whole.bytes) / 2.0, count, sink, draw)
        })
    }
}

impl<G: Graph> Solver for SparsePlan<'_, G> {
    fn method(&self) -> Method {
        Method::Frontier
    }

    fn forecast(&self) -> Forecast {
        self.counter().cheapest_way()
    }

    fn count(&self, checkpoint: Option<&Checkpoint>) -> Result<UBig, Error> {
        self.counter().total(checkpoint)
    }

    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error> {
        self.tables.lengths()
    }

    /// Only the longest path is asked of these tables.
    fn extreme(&self) -> Result<Option<Path>, Error> {
        let (gains, mut found) = (self.tables.network.links.iter().map(|link| link.gain as i64).collect(), None);
        self.draw(&Extreme::<i64> { gains }, 1, 0, &mut |path| {
            found = Some(path);
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    fn sample(&self, count: u64, seed: u64, sink: Sink) -> Result<(), Error> {
        self.draw(&Exact::COUNT, count, seed, sink)
    }

    fn heat(&self) -> Result<Option<Vec<f64>>, Error> {
        let (all, usage) = self.tables.usage(&Rounded, 1.0)?;
        let shares = usage.into_iter().map(|part| Rough(part).share_of(Rough(all)) / 2.0);
        Ok((all != 0).then(|| route::visits(self.maze, &self.tables.network, shares, |one, other| one + other)))
    }

    fn visits(&self) -> Result<Vec<u64>, Error> {
        let weights = Modular::<u64>::new(VISITS_PRIME);
        let (_, usage) = self.tables.usage(&weights, 0.0)?;
        let halves =
            usage.into_iter().map(|part| weights.residue(&[part]).mulm(VISITS_PRIME.div_ceil(2), &VISITS_PRIME));
        Ok(route::visits(self.maze, &self.tables.network, halves, |one, other| (one + other) % VISITS_PRIME))
    }
}
