//! Sparse tables, which list only the states that occur. They serve any graph, and drop what cannot finish within a
//! length limit.
//!
//! `network` → `plan` → `schedule` → `contract`. Each uses only those before it. `count`, `forecast` and
//! `question` use them all.

mod contract;
mod count;
mod forecast;
mod network;
mod plan;
mod question;
mod route;
mod schedule;

use super::bound;
use super::common::counting::Counter;
use super::common::tree::Id;
use super::settings::Settings;
use crate::control::memory::Memory;
use crate::engine::solver::{Forecast, Question, Request, drawn_bytes};
use crate::graph::Graph;
use crate::numbers::rough::Rough;
use crate::prune::Ready;
use crate::{Error, Monitor, Options};
use contract::Lengths;
use network::{Network, Survey};
use plan::{Limits, MOST_CROSSING, Planned, Pricing, Tree};

/// What planning and the schedule take, for each link.
const BYTES_PER_LINK: f64 = 900.0;

pub(crate) struct SparsePlan<'a, G> {
    maze: &'a G,
    tables: Work<'a>,
}

/// All that does not depend on the kind of graph.
struct Work<'a> {
    question: Question,
    /// Empty if the graph is plainly too wide.
    network: Network,
    survey: Survey,
    min_length: u32,
    lengths: Option<Lengths>,
    settings: Settings,
    monitor: &'a Monitor,
    /// With the network and the plan held.
    memory: Memory,
    threads: usize,
    cores: usize,
    /// The tree and its top. `None` if the graph is too wide for any.
    tree: Option<(Tree, Id)>,
    /// Without residues.
    whole: Forecast,
    /// The bytes of that forecast that are tables, and the share of those that are weights.
    table_bytes: f64,
    weights_share: f64,
    /// What the threads take besides.
    thread_bytes: f64,
}

impl<'a, G: Graph> SparsePlan<'a, G> {
    pub fn new(ready: &'a Ready<G>, request: Request, options: &'a Options) -> Result<Self, Error> {
        let maze = &*ready.maze;
        let is_hopeless = bound::open_square_of(maze, ready.memory)? > plan::MOST_SLOTS;
        let (network, survey, memory) = match is_hopeless {
            true => (Network::default(), Survey { shortest: 0, length_step: 1, loops: 0 }, ready.memory),
            false => surveyed(ready, request.question)?,
        };
        let demands = maze.demands();
        let has_lengths = request.question == Question::Lengths || demands.has_min_length() || demands.has_max_length();
        let in_moves = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        let mut work = Work {
            question: request.question,
            survey,
            min_length: in_moves(demands.min_length),
            lengths: has_lengths
                .then(|| Lengths { limit: in_moves(demands.max_length), shift: survey.length_step.ilog2() }),
            settings: Settings::new(options.tuning()),
            monitor: &options.monitor,
            memory,
            threads: options.thread_count(),
            cores: options.core_count(),
            tree: None,
            whole: forecast::unplanned(),
            table_bytes: 0.0,
            weights_share: 0.0,
            thread_bytes: 0.0,
            network,
        };
        let cells: Vec<usize> = work.network.junctions.iter().map(|&vertex| maze.cell(vertex as usize)).collect();
        let place =
            |junction: u32| [cells[junction as usize] / maze.columns(), cells[junction as usize] % maze.columns()];
        let preparation = request.preparation.min(options.tuning().planning_seconds.unwrap_or(f64::INFINITY) * 1e9);
        work.plan(&place, Request { preparation, ..request }, maze.open_cells(), G::IS_GRID)?;
        work.whole.bytes += if request.question.goes_back() { drawn_bytes(maze) } else { 0.0 };
        Ok(SparsePlan { maze, tables: work })
    }

    pub fn fits(&self) -> bool {
        self.counter().cheapest_way().fits(self.tables.memory)
    }

    /// Infinite if there is no plan. Unlike the forecast, it is the same on every machine.
    pub fn table_bytes_anywhere(&self) -> f64 {
        if self.tables.tree.is_some() { self.tables.table_bytes } else { f64::INFINITY }
    }

    pub fn counter(&self) -> &(dyn Counter + 'a) {
        &self.tables
    }
}

/// With it comes the memory that holds the network, and a plan for it.
fn surveyed<G: Graph>(ready: &Ready<G>, question: Question) -> Result<(Network, Survey, Memory), Error> {
    let maze = &*ready.maze;
    let edges: usize = (0..maze.vertices()).map(|vertex| maze.successors(vertex).count()).sum();
    let memory = ready.memory.with(network::BYTES_PER_VERTEX * maze.vertices() as f64)?;
    memory.with(network::BYTES_PER_EDGE * edges as f64)?;
    let network = Network::new(maze, maze.is_two_way(), question == Question::Longest);
    let (survey, memory) = (network.survey(), memory.with(BYTES_PER_LINK * network.links.len() as f64)?);
    Ok((network, survey, memory))
}

impl Work<'_> {
    fn plan(
        &mut self,
        place: &dyn Fn(u32) -> [usize; 2],
        request: Request,
        vertices: usize,
        is_flat: bool,
    ) -> Result<(), Error> {
        if !(1..=Rough::MAX_BITS).contains(&self.network.links.len()) {
            return Ok(());
        }
        let (pricing, test_seed) = (self.pricing(vertices, is_flat), self.settings.tuning().frontier_seed);
        // Under a limit the tables may be far smaller than the model says, so trials come before a long search.
        let mut limits = Limits { work: request.preparation, discount: 1.0, monitor: self.monitor };
        if self.slack().is_some() {
            let hasty = Limits { work: request.preparation.min(forecast::HASTY_PLANNING), ..limits };
            let Some(planned) = plan::plan(&self.network, pricing, place, &hasty, test_seed)? else { return Ok(()) };
            let (model, is_cut_short) = (planned.tree[planned.top].total, planned.is_cut_short);
            self.adopt(planned, request)?;
            limits.discount = (self.whole.seconds * 1e9 / model).min(1.0);
            if !is_cut_short || self.whole.seconds * 1e9 < 30.0 * hasty.work || hasty.work >= request.preparation {
                self.whole.provisional &= hasty.work >= request.preparation;
                return Ok(());
            }
        }
        plan::plan(&self.network, pricing, place, &limits, test_seed)?
            .map_or(Ok(()), |planned| self.adopt(planned, request))
    }

    fn adopt(&mut self, Planned { tree, top, is_cut_short }: Planned, request: Request) -> Result<(), Error> {
        self.tree = Some((tree, top));
        self.forecast_whole(request)?;
        self.whole.provisional |= is_cut_short;
        Ok(())
    }

    /// How many more moves the limit allows than a path needs.
    fn slack(&self) -> Option<u32> {
        self.lengths.filter(|it| it.limit < u32::MAX).map(|it| it.limit.saturating_sub(self.survey.shortest))
    }

    fn pricing(&self, vertices: usize, is_flat: bool) -> Pricing {
        let (links, step) = (self.network.links.len() as f64, f64::from(self.survey.length_step));
        // A flat grid has two links for each junction, and king's moves have four.
        let density = (links / self.network.junctions.len() as f64 - 2.0) / 1.2;
        let most_lengths = self.slack().map_or(f64::INFINITY, |slack| f64::from(slack) / step / 2.0);
        Pricing {
            crossing: ((density * MOST_CROSSING as f64) as usize).clamp(usize::from(!is_flat), MOST_CROSSING),
            more_lengths: self.lengths.map_or(0.0, |_| most_lengths.max(0.5)),
            lengths_per_link: 0.7 * vertices as f64 / links / step,
            most_bits: if self.question == Question::Longest || self.question == Question::Heat {
                0.0
            } else {
                self.count_bits() as f64
            },
        }
    }

    /// Refuses with [`Error::Memory`] if there is no plan.
    fn tree(&self) -> Result<(&Tree, Id), Error> {
        self.tree.as_ref().map(|(tree, top)| (tree, *top)).ok_or_else(|| self.whole.refusal(self.memory))
    }
}
