//! The work on one bin of a pass: its states go through each join in turn, in memory that a worker keeps.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::join::{Join, Scratch, Terms};
use super::remainder::Remainder;
use super::run::Run;
use super::state::Numbering;
use super::table::{Held, MOST_IN_PART, Part, Shape, TOO_MANY_BYTES};
use super::values::add_terms;
use crate::Error;
use crate::control::lock::lock;
use crate::engine::frontier::common::storage::Reservation;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::sparse::plan::{LIMB_COST, TERM_COST};

/// Nanoseconds: for each state that goes into a join, and to bound what a state still needs.
const STATE_COST: f64 = 12.0;
pub const REMAINDER_COST: f64 = 150.0;
/// A worker keeps its memory for later passes unless it has grown past this.
const KEPT_BYTES: usize = 4 << 20;

/// The smaller table of a join, in one part.
pub struct Side<'b, Lane> {
    pub join: Join,
    pub held: Held<'b, Lane>,
    pub shape: Shape,
    pub _join_bytes: Reservation<'b>,
}

struct Worker<'b, Lane> {
    part: Part<Lane>,
    spare: Part<Lane>,
    scratch: Scratch,
    bytes: Reservation<'b>,
}

/// The workers that are idle.
pub struct Workers<'b, Lane>(Mutex<Vec<Worker<'b, Lane>>>);

impl<Lane> Default for Workers<'_, Lane> {
    fn default() -> Self {
        Workers(Mutex::default())
    }
}

impl<Lane> Workers<'_, Lane> {
    pub fn drop_large(&self) {
        lock(&self.0).retain(|worker| worker.bytes.size() <= KEPT_BYTES);
    }
}

/// What every bin of a pass goes through.
pub struct Joins<'b, 'p, W: Weights> {
    pub run: Run<'b>,
    pub weights: &'p W,
    pub workers: &'p Workers<'b, W::Lane>,
    pub sides: &'p [Side<'b, W::Lane>],
    /// Of the result, and a bound in bits on the sum of its weights.
    pub shape: Shape,
    pub bits: u64,
    /// For the states after the last join.
    pub remainder: Option<Remainder>,
    /// The share of the progress that a bin stands for.
    pub share: f64,
}

/// What the joins have made of a bin.
pub struct Outcome<'b, Lane, T> {
    pub held: Held<'b, Lane>,
    /// Its weights add up to at most 2 to this power.
    pub bits: u64,
    pub from_terms: T,
}

impl<'b, W: Weights> Joins<'b, '_, W> {
    /// `load` appends the states of a bin to a part. `read` gets the terms of the last join if tables are kept, and
    /// the number of states that it has made.
    pub fn work_on<T>(
        &self,
        load: impl FnOnce(&mut Part<W::Lane>),
        read: impl FnOnce(&Terms, usize) -> Result<T, Error>,
    ) -> Result<Outcome<'b, W::Lane, T>, Error> {
        let (run, shape, idle) = (self.run, self.shape, lock(&self.workers.0).pop());
        let (part, spare, scratch) = Default::default();
        let mut worker = idle.unwrap_or_else(|| Worker { part, spare, scratch, bytes: run.budget.reservation() });
        worker.part.clear();
        load(&mut worker.part);
        self.make(&mut worker)?;
        let held = Held::new(worker.part.copy(shape, run.keeps), run.budget)?;
        let from_terms = read(&worker.scratch.terms, held.part.len(shape))?;
        lock(&self.workers.0).push(worker);
        run.monitor.advance(self.share);
        let bits = self.weights.measure(held.part.values.chunks_exact(shape.stride), self.bits);
        Ok(Outcome { held, bits, from_terms })
    }

    /// From the worker's part to its part.
    fn make(&self, Worker { part: main, spare: made, scratch, bytes }: &mut Worker<W::Lane>) -> Result<(), Error> {
        let Joins { run, weights, shape, .. } = *self;
        let value_bytes = shape.stride * size_of::<W::Lane>();
        for (index, side) in self.sides.iter().enumerate() {
            let inputs = [(&*main, shape), (&side.held.part, side.shape)];
            let input_bytes = 3 * main.bytes();
            let mut make_room = |terms: &Terms, states: usize, weights: usize| {
                let need =
                    input_bytes + terms.bytes() + Numbering::bytes(states, shape.words) + 3 * weights * value_bytes;
                bytes.cover(if states.max(weights) < MOST_IN_PART { need } else { TOO_MANY_BYTES })
            };
            let add = |terms: &Terms, made: &mut Part<W::Lane>, weights_made: usize| {
                made.values.resize(weights_made * shape.stride, W::Lane::zeroed());
                add_terms((weights, run.settings.level), inputs, terms, run.lengths, (&made.spans, &mut made.values));
                let lanes =
                    |(part, shape): (&Part<W::Lane>, Shape)| part.values.len() as f64 / part.len(shape).max(1) as f64;
                let kept = terms.pairs.len() * size_of::<[u32; 2]>();
                run.meter.all_bytes.fetch_add(kept as u64, Relaxed);
                run.spend(terms.pairs.len() as f64 * (TERM_COST + LIMB_COST * lanes(inputs[0]) * lanes(inputs[1])))
            };
            // The lengths of a state are known only from all its terms.
            let needs_all = run.keeps || shape.has_lengths;
            made.clear();
            side.join.find_terms((&main.states, &main.spans, shape.words), scratch, &mut |terms, states| {
                make_room(terms, states, states)?;
                if needs_all {
                    run.check(TERM_COST * terms.pairs.len() as f64)
                } else {
                    add(terms, made, states).map(|()| terms.clear())
                }
            })?;
            let states = scratch.made.len;
            made.states.extend_from_slice(&scratch.made.words[..states * shape.words]);
            let remainder = self.remainder.as_ref().filter(|_| index + 1 == self.sides.len());
            let spans = [&main.spans[..], &side.held.part.spans];
            let weights_made = run.lengths.map_or(states, |it| {
                it.span_states(spans, &scratch.terms, made, shape.words, remainder, run.settings.level)
            });
            make_room(&scratch.terms, states, weights_made)?;
            add(&scratch.terms, made, weights_made)?;
            run.meter.all_bytes.fetch_add(made.bytes() as u64, Relaxed);
            run.spend(STATE_COST * main.len(shape) as f64 + remainder.map_or(0.0, |_| REMAINDER_COST * states as f64))?;
            std::mem::swap(main, made);
        }
        Ok(())
    }
}
