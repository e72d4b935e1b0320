//! Chooses the engine for every question.

use crate::engine::dag::{self, Spent};
use crate::engine::frontier::Plan;
use crate::engine::search::{Search, Searchable};
use crate::engine::solver::{Method, Question, Request, Solver};
use crate::graph::{Digraph, Graph, Grid};
use crate::prune::{Acyclic, Ready};
use crate::{Engine, Error, Options};

/// Up to this many open cells, a search is over before a plan could be made.
const SEARCH_CELLS: usize = 16;
/// Nanoseconds for each open cell. A graph of states that is made so soon beats any plan.
const QUICK_EFFORT: f64 = 5e3;
/// Where the choice may not depend on the memory, a plan is taken to fit if its tables have at most this size.
const MODEST_BYTES: f64 = 1e9;

/// An engine, with the proof that it can serve the maze.
#[derive(Clone, Copy)]
pub(crate) enum Choice<'a> {
    Search,
    Frontier(&'a Ready<'a, Grid>),
    /// The graph of states or, if a short trial shows that to be too large, the frontier engine.
    StatesOrFrontier(&'a Ready<'a, Grid>),
    Acyclic(Acyclic<'a>),
}

/// It rests on counted work alone, so it repeats. `options.engine` has a say only in a count.
pub(crate) fn choose<'a, G: Answerable>(
    ready: &'a Ready<G>,
    question: Question,
    options: &Options,
) -> Result<Choice<'a>, Error> {
    let (cells, demands) = (ready.maze.open_cells(), ready.maze.demands());
    // A corridor is nothing but a start, gates and a goal.
    let is_trivial = cells <= SEARCH_CELLS.max(ready.gates.as_ref().map_or(0, Vec::len) + 2);
    let searches =
        question == Question::Count && (options.engine == Engine::Dfs || options.engine == Engine::Auto && is_trivial);
    let may_unfold = demands.forbids_a_move() || demands.has_max_length() && options.tuning().unfolds != Some(false);
    Ok(match G::form(ready) {
        _ if searches => Choice::Search,
        Form::Grid(grid) if may_unfold => Choice::StatesOrFrontier(grid),
        Form::Grid(grid) => Choice::Frontier(grid),
        Form::Digraph(digraph) => Acyclic::prove(digraph)?.map_or(Choice::Search, Choice::Acyclic),
    })
}

/// For the count that a caller has asked for, in which an engine that is forced but cannot run is an error.
pub(crate) fn choose_for_count<'a, G: Answerable>(ready: &'a Ready<G>, options: &Options) -> Result<Choice<'a>, Error> {
    match choose(ready, Question::Count, options)? {
        Choice::Search if options.engine == Engine::Frontier => Err(Error::unsupported(
            "the frontier engine needs the four plain moves, each at the same cost; leave the engine to be chosen",
        )),
        choice => Ok(choice),
    }
}

impl<'a> Choice<'a> {
    /// The value of [`Options::engine`] that makes this choice.
    pub fn engine(self) -> Engine {
        if matches!(self, Choice::Search) { Engine::Dfs } else { Engine::Frontier }
    }

    /// The maze, if it is a grid that will not be searched.
    pub fn grid(self) -> Option<&'a Ready<'a, Grid>> {
        if let Choice::Frontier(grid) | Choice::StatesOrFrontier(grid) = self { Some(grid) } else { None }
    }

    /// Gets the engine ready. `ready` is what it was chosen for.
    pub fn solver<G: Answerable>(
        self,
        ready: &'a Ready<G>,
        request: Request,
        options: &'a Options,
    ) -> Result<Box<dyn Solver + 'a>, Error> {
        match self {
            Choice::Search => Ok(Box::new(Search { ready, question: request.question, options })),
            Choice::Frontier(grid) => Ok(Box::new(Plan::new(grid, request, options)?)),
            Choice::StatesOrFrontier(grid) => states_or_frontier(grid, request, options),
            Choice::Acyclic(proof) => dag::unfold_acyclic(proof, request.question, &options.monitor),
        }
    }

    /// The same, for a question that is to be answered at once, so the monitor gets its forecast.
    pub fn announced<G: Answerable>(
        self,
        ready: &'a Ready<G>,
        question: Question,
        options: &'a Options,
    ) -> Result<Box<dyn Solver + 'a>, Error> {
        let solver = self.solver(ready, question.into(), options)?;
        if let Some(forecast) =
            (solver.method() != Method::Dfs).then(|| solver.forecast()).filter(|it| it.fits(ready.memory))
        {
            options.monitor.expect(forecast.on_cores(options.core_count()).seconds);
        }
        Ok(solver)
    }
}

/// A subset of the moves always unfolds into a small graph of states, and a tight length limit may.
fn states_or_frontier<'a>(
    ready: &'a Ready,
    request: Request,
    options: &'a Options,
) -> Result<Box<dyn Solver + 'a>, Error> {
    let unfold = |nanoseconds: f64, bytes: f64| {
        let most = Spent { nanoseconds, bytes: if request.shows_plan { bytes } else { ready.memory.left() } };
        dag::unfold(ready, request, most, &options.monitor)
    };
    let is_forced = options.tuning().unfolds == Some(true);
    let effort = if is_forced { f64::INFINITY } else { QUICK_EFFORT * ready.maze.open_cells() as f64 };
    if let Some(graph) = unfold(effort, f64::INFINITY)? {
        return Ok(graph);
    }
    let plan = Plan::new(ready, request, options)?;
    let bytes = plan.table_bytes_anywhere();
    let is_rival = if request.shows_plan { bytes <= MODEST_BYTES } else { plan.fits() };
    let effort = if is_rival { plan.forecast().unhindered_seconds * 1e9 / 2.0 } else { f64::INFINITY };
    Ok(unfold(effort, bytes)?.unwrap_or_else(|| Box::new(plan)))
}

/// Lets code that takes any graph learn which kind it has.
pub(crate) trait Answerable: Searchable {
    fn form<'a>(ready: &'a Ready<'a, Self>) -> Form<'a>;
}

pub(crate) enum Form<'a> {
    Grid(&'a Ready<'a, Grid>),
    Digraph(&'a Ready<'a, Digraph>),
}

impl Answerable for Grid {
    fn form<'a>(ready: &'a Ready<'a, Grid>) -> Form<'a> {
        Form::Grid(ready)
    }
}

impl Answerable for Digraph {
    fn form<'a>(ready: &'a Ready<'a, Digraph>) -> Form<'a> {
        Form::Digraph(ready)
    }
}
