//! A pass takes a table through several joins.
//!
//! No join changes whether a slot that it leaves alone is unused, an end or full. So the table is first sorted into
//! bins by that, and each bin then goes through all the joins by itself: in cache, and with no lock.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use super::join::{Join, Scratch, Terms};
use super::record::Sums;
use super::remainder::Remainder;
use super::run::Run;
use super::state::{END, Mask, Numbering, WORDS, slots_mut};
use super::table::{Held, MOST_IN_PART, Part, Shape, TOO_MANY_BYTES, Table};
use super::values::add_terms;
use crate::Error;
use crate::control::lock::lock;
use crate::control::parallel;
use crate::engine::frontier::common::storage::Reservation;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::sparse::plan::{LIMB_COST, Slot, TERM_COST};

/// The most joins of a pass. Numbers are measured only between passes, and hopeless states are dropped only there.
const MOST_JOINS: usize = 8;
const MOST_JOINS_UNDER_A_LIMIT: usize = 3;
/// Nanoseconds: for a join, for each state that goes into it, to bound what a state still needs, and to
/// follow a link in the search for the distances of that bound.
const JOIN_COST: f64 = 1000.0;
const STATE_COST: f64 = 12.0;
const REMAINDER_COST: f64 = 80.0;
const DISTANCE_COST: f64 = 15.0;
/// A worker keeps its memory for later passes unless it has grown past this.
const KEPT_BYTES: usize = 4 << 20;

/// The smaller table of a join, in one part.
struct Side<'b, Lane> {
    join: Join,
    held: Held<'b, Lane>,
    shape: Shape,
    _join_bytes: Reservation<'b>,
}

/// The memory in which one bin is worked on.
pub struct Worker<'b, Lane> {
    parts: [Part<Lane>; 2],
    scratch: Scratch,
    bytes: Reservation<'b>,
}

pub struct Pass<'b, 'w, W: Weights> {
    run: Run<'b>,
    weights: &'w W,
    table: Table<'b, W::Lane>,
    sides: Vec<Side<'b, W::Lane>>,
    /// After the joins so far.
    slots: Vec<Option<Slot>>,
    bits: u64,
    /// The slots of the table that those have left alone.
    passive: Vec<Option<Slot>>,
    /// The most states that are expected at any of them.
    states: f64,
}

impl<'b, 'w, W: Weights> Pass<'b, 'w, W> {
    pub fn new(run: Run<'b>, weights: &'w W, table: Table<'b, W::Lane>) -> Self {
        let (slots, bits, states) = (table.slots.clone(), table.bits, table.states() as f64);
        Pass { run, weights, sides: Vec::new(), passive: slots.clone(), slots, bits, states, table }
    }

    /// Whether the bins would still be small with one more join, of a table with this `boundary`. With it the table
    /// is expected to be `growth` times its first size.
    pub fn has_room(&self, boundary: &[Slot], growth: f64) -> bool {
        let is_limited = self.run.lengths.is_some_and(|it| it.limit < u32::MAX);
        let most = if is_limited { MOST_JOINS_UNDER_A_LIMIT } else { MOST_JOINS };
        let passive =
            self.passive.iter().flatten().filter(|slot| boundary.iter().all(|it| it.junction != slot.junction));
        let occupancies: f64 = passive.map(|slot| if slot.can_be_full() { 3.0 } else { 2.0 }).product();
        let states = self.states.max(growth * self.table.states() as f64);
        self.sides.is_empty()
            || !self.run.keeps && self.sides.len() < most && states <= occupancies * self.run.settings.bin_states as f64
    }

    /// Takes in one more join.
    pub fn add(&mut self, side: Table<'b, W::Lane>, growth: f64) -> Result<(), Error> {
        let (Run { network, settings, budget, .. }, shape) = (self.run, side.shape);
        let mut join_bytes = budget.reservation();
        join_bytes.cover(side.states() * Join::BYTES_PER_STATE)?;
        self.bits += side.bits;
        let touches = |slot: &Slot| side.slots.iter().flatten().any(|it| it.junction == slot.junction);
        self.passive.iter_mut().for_each(|slot| *slot = slot.filter(|slot| !touches(slot)));
        self.states = self.states.max(growth * self.table.states() as f64);
        let (side_slots, held) = side.in_one_part(budget)?;
        let join = Join::new(network, &mut self.slots, settings.first_slot, (&side_slots, &held.part, shape.words));
        self.sides.push(Side { join, held, shape, _join_bytes: join_bytes });
        Ok(())
    }

    /// Makes the joins, which stand for that `share` of the progress. `is_outside` tells the links that the result
    /// lacks. If tables are kept, there is one join, and its inputs and sums come back too.
    #[allow(clippy::type_complexity)]
    pub fn finish(
        self,
        share: f64,
        is_outside: impl Fn(u32) -> bool + Copy,
        workers: &Mutex<Vec<Worker<'b, W::Lane>>>,
    ) -> Result<(Table<'b, W::Lane>, Option<([(Held<'b, W::Lane>, Shape); 2], Sums<'b>)>), Error> {
        let Pass { run, weights, table, mut sides, slots, bits, passive, states } = self;
        let most_slots = sides.iter().map(|side| side.join.slots).max().unwrap_or(0);
        let words = WORDS.into_iter().find(|words| 8 * words >= most_slots).expect("the plan has room");
        let (old, shape) = (table.shape, Shape { words, stride: weights.stride(bits), ..table.shape });

        let distance_cost = DISTANCE_COST * (slots.iter().flatten().count() * run.network.links.len()) as f64;
        let table_cost = REMAINDER_COST * states + table.bytes() as f64 * LIMB_COST / 2.0;
        let repays = table_cost * run.settings.distance_share >= distance_cost || run.meter.most_nanoseconds.is_some();
        let limit = run.lengths.map(|it| it.limit).filter(|&limit| limit < u32::MAX && repays);
        let remainder = limit.map(|limit| Remainder::new(run.network, &slots, limit, is_outside));
        let overhead = JOIN_COST * sides.len() as f64 + limit.map_or(0.0, |_| distance_cost);
        run.meter.overhead.fetch_add(overhead as u64, Relaxed);
        run.spend(overhead)?;

        // The last join makes only the complete state, so any bins will do.
        let binned = if slots.is_empty() && sides.len() == 1 { &table.slots } else { &passive };
        let mut set = Mask::default();
        binned.iter().zip(slots_mut(&mut set)).for_each(|(slot, byte)| *byte = slot.map_or(0, |_| END));
        let wanted = if run.keeps { 1 } else { (states as usize / run.settings.bin_states).min(table.states()).max(1) };
        let bins: Vec<_> = table.into_bins(&set, wanted, run.budget)?.into_iter().map(Mutex::new).collect();

        let joins = Joins { run, weights, sides: &sides, shape, remainder };
        let fresh =
            || Worker { parts: Default::default(), scratch: Scratch::default(), bytes: run.budget.reservation() };
        let work_on = |bin: usize| {
            let (mut worker, mut inputs) =
                (lock(workers).pop().unwrap_or_else(fresh), std::mem::take(&mut *lock(&bins[bin])));
            worker.parts[0].clear();
            inputs.iter().for_each(|held| worker.parts[0].append(shape, &held.part, old));
            let input = inputs.pop().filter(|_| run.keeps);
            drop(inputs);
            joins.make(&mut worker)?;
            let result = Held::new(worker.parts[0].copy(shape, run.keeps), run.budget)?;
            let sums = input.map(|input| {
                Sums::new(&worker.scratch.terms, result.part.len(shape), run.budget).map(|it| (input, it))
            });
            if wanted > 1 || worker.bytes.size() <= KEPT_BYTES {
                lock(workers).push(worker);
            }
            run.monitor.advance(share / wanted as f64);
            let measured = weights.measure(result.part.values.chunks_exact(shape.stride), bits);
            Ok((result, measured, sums.transpose()?))
        };
        let mut results = if wanted == 1 { vec![work_on(0)?] } else { parallel::map(wanted, work_on)? };
        lock(workers).retain(|worker| worker.bytes.size() <= KEPT_BYTES);

        let bits = bits.min(sum_of_powers(results.iter().map(|result| result.1)));
        let kept = results[0].2.take().zip(sides.pop());
        let table = Table { slots, shape, bits, parts: results.into_iter().map(|result| result.0).collect() };
        run.meter.largest_table_bytes.fetch_max(table.bytes() as u64, Relaxed);
        Ok((table, kept.map(|((main, sums), side)| ([(main, old), (side.held, side.shape)], sums))))
    }
}

/// The sum of 2 to each of some `exponents` is at most 2 to this one.
fn sum_of_powers(exponents: impl Iterator<Item = u64> + Clone) -> u64 {
    let floor = exponents.clone().max().unwrap_or(0).saturating_sub(64);
    let sum: u128 = exponents.map(|exponent| 1 << exponent.saturating_sub(floor)).sum();
    floor + u64::from(sum.next_power_of_two().ilog2())
}

/// What every bin of a pass goes through.
struct Joins<'b, 'p, W: Weights> {
    run: Run<'b>,
    weights: &'p W,
    sides: &'p [Side<'b, W::Lane>],
    shape: Shape,
    /// For the states after the last join.
    remainder: Option<Remainder>,
}

impl<W: Weights> Joins<'_, '_, W> {
    /// From the worker's first part to its first part.
    fn make(&self, Worker { parts: [main, made], scratch, bytes }: &mut Worker<W::Lane>) -> Result<(), Error> {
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
                if needs_all { run.spend(0.0) } else { add(terms, made, states).map(|()| terms.clear()) }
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
