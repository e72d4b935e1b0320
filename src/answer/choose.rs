//! Chooses the engine for every question.

use super::rivals::{self, Winner};
use crate::control::checkpoint::Checkpoint;
use crate::engine::dag;
use crate::engine::frontier::{Plan, SparsePlan, Tables};
use crate::engine::search::{Search, Searchable};
use crate::engine::solver::{Method, Question, Request, Solver};
use crate::graph::{Digraph, Grid};
use crate::problem::flattened;
use crate::prune::{Acyclic, Ready};
use crate::{Engine, Error, Options};

/// Up to this many open cells, a search is over before a plan could be made.
const SEARCH_CELLS: usize = 16;

/// An engine, with the proof that it can serve the maze.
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
    /// The graph of states of a digraph with a greatest length, which is made already.
    States(Box<dyn Solver + 'a>),
}

/// It rests on counted work alone, so it repeats. `options.engine` has a say only in a count.
pub(crate) fn choose<'a, G: Answerable>(
    ready: &'a Ready<G>,
    request: Request,
    options: &'a Options,
) -> Result<Choice<'a>, Error> {
    let question = request.question;
    let (cells, demands) = (ready.maze.open_cells(), ready.maze.demands());
    // A corridor is nothing but a start, gates and a goal.
    let is_trivial = cells <= SEARCH_CELLS.max(ready.gates.as_ref().map_or(0, Vec::len) + 2);
    let searches =
        question == Question::Count && (options.engine == Engine::Dfs || options.engine == Engine::Auto && is_trivial);
    let has_a_limit = demands.forbids_a_move() || demands.has_max_length();
    let forces_sparse = options.tuning().sparse == Some(true) && question != Question::Shortest;
    Ok(match G::form(ready) {
        _ if searches => Choice::Search,
        Form::Grid(grid) if has_a_limit => Choice::StatesOrFrontier(grid),
        Form::Grid(grid) => Choice::Frontier(grid),
        Form::Digraph(digraph) => match Acyclic::prove(digraph)? {
            Some(proof) if !forces_sparse || digraph.maze.max_cost.is_some() => Choice::Acyclic(proof),
            // A table holds a count for each length but not for each cost. A search for the least cost has bounds.
            _ if digraph.maze.max_cost.is_some() || question == Question::Shortest => Choice::Search,
            _ if forces_sparse || question == Question::Count && options.engine == Engine::Frontier => Choice::Sparse,
            _ => match rivals::for_digraph(digraph, request, options)? {
                Winner::Search => Choice::Search,
                Winner::Sparse => Choice::Sparse,
                Winner::States(graph) => Choice::States(graph),
            },
        },
    })
}

/// For the count that a caller has asked for, in which an engine that is forced but cannot run is an error.
pub(crate) fn choose_for_count<'a, G: Answerable>(
    ready: &'a Ready<G>,
    request: Request,
    options: &'a Options,
) -> Result<Choice<'a>, Error> {
    match choose(ready, request, options)? {
        Choice::Search if options.engine == Engine::Frontier => Err(Error::unsupported(
            "the frontier engine cannot keep to the paths of least cost here; leave the engine to be chosen",
        )),
        choice => Ok(choice),
    }
}

impl<'a> Choice<'a> {
    /// The value of [`Options::engine`] that makes this choice.
    pub fn engine(&self) -> Engine {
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
    pub fn flattened<G: Answerable>(&self, ready: &Ready<G>, options: &Options) -> Result<Option<Grid>, Error> {
        match (self, G::form(ready)) {
            (Choice::Sparse, Form::Digraph(it)) if options.tuning().sparse.is_none() => flattened(&it.maze, it.memory),
            _ => Ok(None),
        }
    }

    /// The maze, if it is a grid that will not be searched.
    pub fn grid(&self) -> Option<&'a Ready<'a, Grid>> {
        if let Choice::Frontier(grid) | Choice::StatesOrFrontier(grid) = *self { Some(grid) } else { None }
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
            Choice::StatesOrFrontier(grid) => rivals::for_grid(grid, request, options),
            Choice::States(graph) => Ok(graph),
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
