//! Unfolds a maze into an acyclic graph of states, whose walks from start to end are the paths that obey the rules.
//!
//! `lines` makes the graph for a grid with a subset of the moves, and `acyclic` for a digraph in which no walk can come
//! back to a vertex; `measured` adds lengths to either. `levels` makes the graph for any maze with a length limit, from
//! `edges`, `keys` and `bounds`. `answers` puts the questions to any `graph`.

mod acyclic;
mod answers;
mod bounds;
mod edges;
mod graph;
mod keys;
mod levels;
mod lines;
mod measured;

use crate::engine::solver::{Question, Request, Solver};
use crate::graph::Graph;
use crate::prune::{Acyclic, Ready};
use crate::{Error, Monitor};
use acyclic::Unfolded;
pub(crate) use answers::Spent;
use answers::{Answers, Query};
use edges::NumberedEdges;
use graph::StateGraph;
use levels::Levels;
use lines::Lines;
use measured::Measured;

/// The share of the progress that making the levels stands for, once no other engine can take over.
const LEVELS_SHARE: f64 = 0.8;

/// A solver for a narrowed grid that forbids a move or has a greatest length. With all four moves it is that of
/// [`unfold_levels`].
pub(crate) fn unfold<'a>(
    ready: &'a Ready,
    request: Request,
    most: Spent,
    monitor: &'a Monitor,
) -> Result<Option<Box<dyn Solver + 'a>>, Error> {
    match Lines::new(&ready.maze) {
        Some(lines) => {
            with_lengths_if_needed(Query::new(ready, request.question, monitor), lines, Spent::default()).map(Some)
        }
        None => unfold_levels(ready, request, most, monitor),
    }
}

/// A solver for a pruned maze with a greatest length, and no limit on cost.
///
/// It is `None` if the graph, or the answer from it, would take more than `most`. Short of that, a graph that outgrows
/// the memory or the request's preparation gives a solver that refuses every answer.
pub(crate) fn unfold_levels<'a, G: NumberedEdges>(
    ready: &'a Ready<G>,
    request: Request,
    most: Spent,
    monitor: &'a Monitor,
) -> Result<Option<Box<dyn Solver + 'a>>, Error> {
    let query = Query::new(ready, request.question, monitor);
    let progress = query.progress;
    let (share, undo_progress) =
        (if most.nanoseconds.is_infinite() { LEVELS_SHARE } else { 0.0 }, monitor.undo_point());
    let (levels, spent) =
        Levels::new(Query { progress: progress.part(share), ..query.clone() }, most, request.preparation)?;
    let answers = match levels {
        Some(levels) => Answers::new(Query { progress: progress.part(1.0 - share), ..query }, levels, spent),
        None => Answers::refusing(query, spent),
    };
    if spent.is_within(most) && answers.cost().is_within(most) {
        return Ok(Some(Box::new(answers)));
    }
    undo_progress();
    Ok(None)
}

/// A solver for a digraph whose walks are its paths.
pub(crate) fn unfold_acyclic<'a>(
    proof: Acyclic<'a>,
    question: Question,
    monitor: &'a Monitor,
) -> Result<Box<dyn Solver + 'a>, Error> {
    let (graph, spent) = Unfolded::new(proof, monitor)?;
    with_lengths_if_needed(Query::new(proof.ready(), question, monitor), graph, spent)
}

/// Lengths multiply the states, so they are told apart only if the answer depends on them. `plain` has cost `spent`.
fn with_lengths_if_needed<'a, M: Graph, G: StateGraph + 'a>(
    query: Query<'a, M>,
    plain: G,
    spent: Spent,
) -> Result<Box<dyn Solver + 'a>, Error> {
    let (demands, quietly) = (query.maze.demands(), query.progress.part(0.0));
    let may_matter = query.question == Question::Lengths || demands.has_min_length() || demands.has_max_length();
    let Some(start) = plain.start().filter(|_| may_matter) else {
        return Ok(Box::new(Answers::new(query, plain, spent)));
    };
    let bytes = spent.bytes + plain.states_before(plain.layers()) as f64 * measured::BYTES_PER_STATE as f64;
    if bytes > query.memory.left() {
        return Ok(Box::new(Answers::<M, G>::refusing(query, Spent { bytes, ..spent })));
    }
    let left = measured::moves_left(&plain, quietly)?;
    let lengths = left[plain.id(start)];
    let is_allowed = |length: u32| demands.lengths().contains(&(length as usize));
    let goes_by_length = plain.edges(start).all(|(edge, _)| plain.cost(start, edge).is_none());
    let matters = match query.question {
        Question::Lengths => true,
        Question::Shortest if goes_by_length => !is_allowed(lengths.least),
        Question::Longest if goes_by_length => !is_allowed(lengths.most),
        _ => !is_allowed(lengths.least) || !is_allowed(lengths.most),
    };
    Ok(if matters {
        Box::new(Answers::new(query, Measured::new(plain, &left, demands, quietly)?, Spent { bytes, ..spent }))
    } else {
        Box::new(Answers::new(query, plain, spent))
    })
}

#[cfg(test)]
mod tests;
