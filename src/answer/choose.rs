//! Chooses the engine for every question.

use crate::control::checkpoint::Checkpoint;
use crate::engine::dag::{self, Spent};
use crate::engine::frontier::{Plan, SparsePlan, Tables};
use crate::engine::search::{Search, Searchable};
use crate::engine::solver::{Method, Question, Request, Solver};
use crate::graph::{Digraph, Graph, Grid};
use crate::problem::flattened;
use crate::prune::{Acyclic, Ready};
use crate::{Engine, Error, Options};

/// Up to this many open cells, a search is over before a plan could be made.
const SEARCH_CELLS: usize = 16;
/// Nanoseconds for each open cell. A graph of states that is made so soon beats any plan.
const QUICK_EFFORT: f64 = 5e3;
/// Where the choice may not depend on the memory, a plan is taken to fit if its tables have at most this size.
const MODEST_BYTES: f64 = 1e9;

/// Nanoseconds. Dense tables that take less are not compared with sparse ones.
const QUICK_TABLES: f64 = 2e7;
/// Nanoseconds for each edge that sparse tables take however narrow they are, so a quicker search needs no comparison.
const SPARSE_EDGE_COST: f64 = 4e3;
/// Nanoseconds for a plan that only serves to choose: of dense tables, and of sparse ones with their trials.
const FIRST_PLAN: f64 = 5e7;
const LONGEST_CHOICE: f64 = 1e9;
/// Nanoseconds. A longer search is no rival to tables, even to those that will be refused.
const LONGEST_SEARCH: f64 = 1e14;

/// An engine, with the proof that it can serve the maze.
#[derive(Clone, Copy)]
pub(crate) enum Choice<'a> {
    Search,
    /// The frontier engine with dense tables.
    Frontier(&'a Ready<'a, Grid>),
    /// The frontier engine with sparse tables.
    Sparse,
    /// The graph of states or, if a short trial shows that to be too large, the frontier engine with whichever tables
    /// are forecast to be faster.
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
    let has_a_limit = demands.forbids_a_move() || demands.has_max_length();
    let forces_sparse = options.tuning().sparse == Some(true) && question != Question::Shortest;
    Ok(match G::form(ready) {
        _ if searches => Choice::Search,
        Form::Grid(grid) if forces_sparse && grid.cell_costs.is_none() && demands.has_max_length() => Choice::Sparse,
        Form::Grid(grid) if has_a_limit => Choice::StatesOrFrontier(grid),
        Form::Grid(grid) => Choice::Frontier(grid),
        Form::Digraph(digraph) => match Acyclic::prove(digraph)? {
            Some(proof) if !forces_sparse || digraph.maze.max_cost.is_some() => Choice::Acyclic(proof),
            // A table holds a count for each length but not for each cost. A search for the least cost has bounds.
            _ if digraph.maze.max_cost.is_some() || question == Question::Shortest => Choice::Search,
            _ if forces_sparse || question == Question::Count && options.engine == Engine::Frontier => Choice::Sparse,
            _ => sparse_or_search(digraph, question, options)?,
        },
    })
}

fn sparse_or_search<'a>(ready: &Ready<Digraph>, question: Question, options: &Options) -> Result<Choice<'a>, Error> {
    let search = ready.maze.search_nanoseconds();
    if search <= SPARSE_EDGE_COST * ready.maze.edges.len() as f64 || options.tuning().sparse == Some(false) {
        return Ok(Choice::Search);
    }
    let request = Request { preparation: (search / 8.0).min(LONGEST_CHOICE), ..question.into() };
    let tables = || SparsePlan::new(ready, request, options).map(|plan| plan.counter().whole().0.seconds * 1e9);
    let is_sparse = search > LONGEST_SEARCH || options.in_pool(tables)? < search;
    Ok(if is_sparse { Choice::Sparse } else { Choice::Search })
}

/// For the count that a caller has asked for, in which an engine that is forced but cannot run is an error.
pub(crate) fn choose_for_count<'a, G: Answerable>(ready: &'a Ready<G>, options: &Options) -> Result<Choice<'a>, Error> {
    match choose(ready, Question::Count, options)? {
        Choice::Search if options.engine == Engine::Frontier => Err(Error::unsupported(
            "the frontier engine cannot keep to the paths of least cost here; leave the engine to be chosen",
        )),
        choice => Ok(choice),
    }
}

impl<'a> Choice<'a> {
    /// The value of [`Options::engine`] that makes this choice.
    pub fn engine(self) -> Engine {
        if matches!(self, Choice::Search) { Engine::Dfs } else { Engine::Frontier }
    }

    /// With the kind of table that `checkpoint` holds, if it holds one that can serve.
    pub fn resuming(self, checkpoint: Option<&Checkpoint>) -> Result<Choice<'a>, Error> {
        let Choice::StatesOrFrontier(grid) = self else { return Ok(self) };
        Ok(match Tables::saved_in(checkpoint)? {
            Some(Tables::Dense) => Choice::Frontier(grid),
            Some(Tables::Sparse) => Choice::Sparse,
            None => self,
        })
    }

    /// If a count is not to be a search, a grid with as many paths as the digraph of `ready`, if it is flat after all.
    pub fn flattened<G: Answerable>(self, ready: &Ready<G>, options: &Options) -> Result<Option<Grid>, Error> {
        match (self, G::form(ready)) {
            (Choice::Sparse, Form::Digraph(it)) if options.tuning().sparse.is_none() => flattened(&it.maze, it.memory),
            _ => Ok(None),
        }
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
            Choice::Sparse => Ok(Box::new(SparsePlan::new(ready, request, options)?)),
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
    let unfolds = options.tuning().unfolds.map(|unfolds| unfolds || ready.maze.demands.forbids_a_move());
    let unfold = |nanoseconds, bytes| if unfolds == Some(false) { Ok(None) } else { unfold(nanoseconds, bytes) };
    let effort = if unfolds == Some(true) { f64::INFINITY } else { QUICK_EFFORT * ready.maze.open_cells() as f64 };
    if let Some(graph) = unfold(effort, f64::INFINITY)? {
        return Ok(graph);
    }
    // For each kind of table: the plan, the bytes of its tables, and its nanoseconds if it is a rival at all.
    let rated = |plan: Box<dyn Solver + 'a>, bytes: f64, fits: bool| {
        let is_rival = if request.shows_plan { bytes <= MODEST_BYTES } else { fits };
        let nanoseconds = if is_rival { plan.forecast().unhindered_seconds * 1e9 } else { f64::INFINITY };
        (plan, bytes, nanoseconds)
    };
    let may_be_sparse = request.question != Question::Shortest && options.tuning().sparse != Some(false);
    let first = Request { preparation: request.preparation.min(FIRST_PLAN), ..request };
    let dense = |request| Plan::new(ready, request, options).map(|it| (it.table_bytes_anywhere(), it.fits(), it));
    let (bytes, fits, plan) = dense(if may_be_sparse { first } else { request })?;
    let (mut best, mut is_dense) = (rated(Box::new(plan), bytes, fits), true);
    if may_be_sparse
        && best.2 > QUICK_TABLES
        && let Some(plan) = SparsePlan::of_grid(ready, request, options)?
    {
        let (bytes, fits) = (plan.table_bytes_anywhere(), plan.fits());
        let sparse = rated(Box::new(plan), bytes, fits);
        if (sparse.2, sparse.1) < (best.2, best.1) {
            (best, is_dense) = (sparse, false);
        }
    }
    if is_dense && first.preparation < request.preparation && may_be_sparse && best.0.forecast().provisional {
        let (bytes, fits, plan) = dense(request)?;
        best = rated(Box::new(plan), bytes, fits);
    }
    Ok(unfold(best.2 / 2.0, best.1)?.unwrap_or(best.0))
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
