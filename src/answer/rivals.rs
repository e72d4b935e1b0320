//! Where several engines can serve a maze, compares their forecasts.
//!
//! The graph of states has no forecast. It is tried instead, for half the time of its best rival so far, and gives up
//! early if its first levels grow too fast. Planning takes time too, so it gets a turn before each plan.

use crate::engine::dag::{self, Spent};
use crate::engine::frontier::{Plan, SparsePlan};
use crate::engine::search::Searchable;
use crate::engine::solver::{Question, Request, Solver};
use crate::graph::{Digraph, Graph};
use crate::prune::Ready;
use crate::{Error, Options};

/// Nanoseconds for each open cell. A graph of states that is made so soon beats any plan.
const QUICK_EFFORT: f64 = 5e3;
/// Where the choice may not depend on the memory, an engine is taken to fit if it needs at most so many bytes.
const MODEST_BYTES: f64 = 1e9;
/// Nanoseconds. Dense tables that take less are not compared with sparse ones.
const QUICK_TABLES: f64 = 2e7;
/// Nanoseconds for each edge that sparse tables take however narrow they are, so a quicker search needs no comparison.
const SPARSE_EDGE_COST: f64 = 4e3;
/// Nanoseconds for a plan that only serves to choose: of dense tables, and of sparse ones with their trials.
const DENSE_PREPARATION: f64 = 5e7;
const SPARSE_PREPARATION: f64 = 1e9;
/// A plan for the choice may take this share of its rival's time.
const PREPARATION_SHARE: f64 = 1.0 / 8.0;
/// Nanoseconds. A longer search is no rival to tables, even to those that will be refused.
const LONGEST_SEARCH: f64 = 1e14;

pub(super) enum Winner<'a> {
    Search,
    Sparse,
    States(Box<dyn Solver + 'a>),
}

/// For a digraph with no limit on cost. The winner does not depend on the memory, so that all shards agree on it.
pub(super) fn for_digraph<'a>(
    ready: &'a Ready<Digraph>,
    request: Request,
    options: &'a Options,
) -> Result<Winner<'a>, Error> {
    let (search, tuning) = (ready.maze.search_nanoseconds(), options.tuning());
    let unfold = |nanoseconds: f64| {
        let most =
            Spent { nanoseconds, bytes: if nanoseconds > LONGEST_SEARCH { f64::INFINITY } else { MODEST_BYTES } };
        let may_unfold = ready.maze.demands.has_max_length() && tuning.unfolds != Some(false);
        if may_unfold { dag::unfold_levels(ready, request, most, &options.monitor) } else { Ok(None) }
    };
    let is_quick = search <= SPARSE_EDGE_COST * ready.maze.edges.len() as f64;
    let preparation = (PREPARATION_SHARE * search).min(SPARSE_PREPARATION);
    let effort = if tuning.unfolds == Some(true) { f64::INFINITY } else { preparation };
    if (!is_quick || effort.is_infinite())
        && let Some(graph) = unfold(effort)?
    {
        return Ok(Winner::States(graph));
    } else if is_quick || tuning.sparse == Some(false) {
        return Ok(Winner::Search);
    } else if search > LONGEST_SEARCH && !ready.maze.demands.has_max_length() {
        return Ok(Winner::Sparse);
    }
    let plan = options.in_pool(|| SparsePlan::new(ready, Request { preparation, ..request }, options));
    let tables = unless_refused(plan, request)?.map_or(f64::INFINITY, |plan| plan.counter().whole().0.seconds * 1e9);
    // The search's forecast may be far too low, so it has to be well ahead.
    let (search, best) = (if search > LONGEST_SEARCH { f64::INFINITY } else { 3.0 * search }, tables.min(search));
    let states = if best > 4.0 * preparation { unfold(best / 2.0)? } else { None };
    // A trial that the request has cut short says nothing against a rival.
    let is_cut_short = |graph: &dyn Solver| graph.forecast().lower_bound && request.preparation < best / 2.0;
    let states = states.filter(|graph| best > LONGEST_SEARCH || !is_cut_short(&**graph));
    Ok(states.map_or(if tables <= search { Winner::Sparse } else { Winner::Search }, Winner::States))
}

/// A plan that is refused for its memory is no rival, unless the choice may not depend on the memory.
fn unless_refused<T>(plan: Result<T, Error>, request: Request) -> Result<Option<T>, Error> {
    match plan {
        Err(Error::Memory { .. }) if !request.shows_plan => Ok(None),
        plan => plan.map(Some),
    }
}

/// A plan for tables of either kind.
struct Rival<'a> {
    plan: Box<dyn Solver + 'a>,
    is_dense: bool,
    table_bytes: f64,
    /// Infinite if it does not fit.
    nanoseconds: f64,
}

impl<'a> Rival<'a> {
    fn new(ready: &'a Ready, is_dense: bool, request: Request, options: &'a Options) -> Result<Rival<'a>, Error> {
        let (table_bytes, fits, plan): (_, _, Box<dyn Solver>) = if is_dense {
            Plan::new(ready, request, options).map(|it| (it.table_bytes_anywhere(), it.fits(), Box::new(it) as _))?
        } else {
            SparsePlan::new(ready, request, options)
                .map(|it| (it.table_bytes_anywhere(), it.fits(), Box::new(it) as _))?
        };
        let fits = if request.shows_plan { table_bytes <= MODEST_BYTES } else { fits };
        let nanoseconds = if fits { plan.forecast().unhindered_seconds * 1e9 } else { f64::INFINITY };
        Ok(Rival { plan, is_dense, table_bytes, nanoseconds })
    }
}

/// For a grid with a subset of the moves, which always unfolds into a small graph of states, or with a greatest length.
pub(super) fn for_grid<'a>(
    ready: &'a Ready,
    request: Request,
    options: &'a Options,
) -> Result<Box<dyn Solver + 'a>, Error> {
    let tuning = options.tuning();
    let may_be_sparse = request.question != Question::Shortest && ready.maze.demands.has_max_length();
    if may_be_sparse && tuning.sparse == Some(true) {
        return Ok(Box::new(SparsePlan::new(ready, request, options)?));
    }
    let unfold = |nanoseconds: f64, bytes: f64| {
        let most = Spent { nanoseconds, bytes: if request.shows_plan { bytes } else { ready.memory.left() } };
        let may_unfold = tuning.unfolds != Some(false) || ready.maze.demands.forbids_a_move();
        if may_unfold { dag::unfold(ready, request, most, &options.monitor) } else { Ok(None) }
    };
    let effort =
        if tuning.unfolds == Some(true) { f64::INFINITY } else { QUICK_EFFORT * ready.maze.open_cells() as f64 };
    if let Some(graph) = unfold(effort, f64::INFINITY)? {
        return Ok(graph);
    }
    let within = |most: f64| Request { preparation: request.preparation.min(most), ..request };
    let mut best = Rival::new(ready, true, within(DENSE_PREPARATION), options)?;
    if best.nanoseconds > QUICK_TABLES && may_be_sparse && tuning.sparse != Some(false) {
        let preparation = (PREPARATION_SHARE * best.nanoseconds).clamp(QUICK_TABLES, SPARSE_PREPARATION);
        if let Some(graph) = unfold(preparation.min(request.preparation), best.table_bytes)? {
            return Ok(graph);
        }
        if let Some(sparse) = unless_refused(Rival::new(ready, false, within(preparation), options), request)?
            && (sparse.nanoseconds, sparse.table_bytes) < (best.nanoseconds, best.table_bytes)
        {
            best = sparse;
        }
    }
    if let Some(graph) = unfold(best.nanoseconds / 2.0, best.table_bytes)? {
        return Ok(graph);
    }
    let may_improve = best.plan.forecast().provisional && request.preparation > SPARSE_PREPARATION;
    Ok(if may_improve { Rival::new(ready, best.is_dense, request, options)? } else { best }.plan)
}
