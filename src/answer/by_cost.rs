//! Paths in order of cost, and then in the usual order.
//!
//! It goes in rounds. Each searches under a limit on cost, and sorts the paths that earlier rounds have not given. A
//! round that finds too many to hold is done again under a lower limit. Paths of one cost need no sorting, so a round
//! that admits only one new cost gives them as they come, however many they are.

use std::ops::ControlFlow;

use super::side_count::counter;
use crate::engine::search;
use crate::graph::cost::MOST_TICKS;
use crate::graph::{Digraph, Graph};
use crate::prune::{Prepared, Ready, prepare};
use crate::{Error, Options, Path};

/// A round may hold so many paths, or as many as have been given. So at least about half of the search is new.
const FEWEST_HELD: usize = 256;
const MOST_HELD_BYTES: f64 = 100e6;

type Sink<'a> = &'a mut dyn FnMut(Path) -> ControlFlow<()>;

/// Gives `sink` the paths of a pruned maze that has no limit on cost, until it breaks.
pub(super) fn each_by_cost(ready: &Ready<Digraph>, options: &Options, sink: Sink) -> Result<(), Error> {
    let maze = &*ready.maze;
    let mut limited = maze.clone();
    // Under any limit a walk takes as much, and so do the bounds.
    limited.max_cost = Some(0);
    search::hold_walk(&Ready::unpruned(&limited, ready.memory)?)?;
    let (least, most) = (search::least_cost(maze)?, most_cost(maze));
    let mut rounds = Rounds { ready, options, sink, given: 0, from: least };
    let mut stride =
        maze.edges.iter().map(|&edge| maze.entry_ticks(edge)).filter(|&ticks| ticks > 0).min().unwrap_or(1);
    // The limits of the rounds to come, the next one last.
    let mut limits = vec![least];
    while rounds.from <= most {
        let limit = limits.pop().unwrap_or_else(|| {
            let limit = most.min(rounds.from + stride - 1);
            stride = MOST_TICKS.min(2 * stride);
            limit
        });
        limited.max_cost = Some(limit);
        match rounds.run(&limited, limit)? {
            Outcome::Stopped => break,
            Outcome::Done => rounds.from = limit + 1,
            Outcome::TooMany { costs: [cheapest, costliest] } => {
                stride = (stride / 4).max(1);
                limits.clear();
                if cheapest < costliest {
                    limits.push(cheapest.max(rounds.from.midpoint(costliest)));
                } else {
                    // First whatever is cheaper than these, and then their cost alone.
                    limits.extend([cheapest].into_iter().chain((cheapest > rounds.from).then(|| cheapest - 1)));
                }
            }
        }
    }
    Ok(())
}

/// No path costs more ticks.
fn most_cost(maze: &Digraph) -> u64 {
    let costliest_entry = |vertex| maze.incoming(vertex).iter().map(|&edge| maze.entry_ticks(maze.edge(edge))).max();
    (0..maze.vertices()).filter_map(costliest_entry).map(|ticks| ticks + maze.costs.turn_ticks()).sum()
}

enum Outcome {
    Done,
    /// The sink has had enough.
    Stopped,
    /// With the least and the greatest cost of those that it held.
    TooMany {
        costs: [u64; 2],
    },
}

struct Rounds<'a, 's> {
    ready: &'a Ready<'a, Digraph>,
    options: &'a Options,
    sink: Sink<'s>,
    given: usize,
    /// Every path that costs fewer ticks has been given.
    from: u64,
}

impl Rounds<'_, '_> {
    /// Gives the new paths of `limited`, which is the maze under `limit`.
    fn run(&mut self, limited: &Digraph, limit: u64) -> Result<Outcome, Error> {
        self.options.monitor.check()?;
        let Prepared::Ready(ready) = prepare(limited, true, self.ready.memory)? else { return Ok(Outcome::Done) };
        let (maze, memory) = (&*ready.maze, search::hold_walk(&ready)?);
        let most_bytes = MOST_HELD_BYTES.min(memory.left() / 4.0);
        let (mut held, mut bytes, mut outcome) = (Vec::<(u64, Vec<u32>)>::new(), 0, Outcome::Done);
        let counter = counter(self.options, memory.with(2.0 * most_bytes)?);
        search::each_path(maze, self.options, Some(counter), &[], &mut |path| {
            let cost = maze.ticks(path);
            if cost < self.from {
                return ControlFlow::Continue(());
            } else if limit == self.from {
                self.given += 1;
                return (self.sink)(maze.path(path)).map_break(|()| outcome = Outcome::Stopped);
            }
            bytes += size_of_val(path) + size_of::<(u64, Vec<u32>)>();
            held.push((cost, path.to_vec()));
            if held.len() <= self.given.max(FEWEST_HELD) && bytes as f64 <= most_bytes {
                return ControlFlow::Continue(());
            }
            let costs = held.iter().fold([cost; 2], |[least, most], &(cost, _)| [least.min(cost), most.max(cost)]);
            outcome = Outcome::TooMany { costs };
            ControlFlow::Break(())
        })?;
        if matches!(outcome, Outcome::Done) {
            // A stable sort, so that paths of one cost stay in the usual order.
            held.sort_by_key(|&(cost, _)| cost);
            self.given += held.len();
            if held.iter().try_for_each(|(_, path)| (self.sink)(maze.path(path))).is_break() {
                return Ok(Outcome::Stopped);
            }
        }
        Ok(outcome)
    }
}
