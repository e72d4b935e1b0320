//! A pass takes a table through several joins.
//!
//! No join changes whether a slot that it leaves alone is unused, an end or full. So the table is first sorted into
//! bins by that, and each bin then goes through all the joins by itself: in cache, and with no lock.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::bins::{Joins, Outcome, REMAINDER_COST, Side, Workers};
use super::join::Join;
use super::record::{Kept, Sums};
use super::remainder::Remainder;
use super::run::Run;
use super::state::{END, Mask, WORDS, slots_mut};
use super::table::{Binning, Part, Shape, Table};
use crate::Error;
use crate::control::lock::lock;
use crate::control::parallel;
use crate::engine::frontier::common::weights::{Weights, sum_of_powers};
use crate::engine::frontier::sparse::network::Lists;
use crate::engine::frontier::sparse::plan::{LIMB_COST, Slot};

/// The most joins of a pass. Numbers are measured only between passes, and hopeless states are dropped only there.
const MOST_JOINS: usize = 8;
const MOST_JOINS_UNDER_A_LIMIT: usize = 4;
/// Nanoseconds: for a join however small, and to follow a link in the search for distances.
const JOIN_COST: f64 = 1000.0;
const DISTANCE_COST: f64 = 15.0;

/// A new table and, if tables are kept, what it was made from.
pub type Made<'b, Lane> = (Table<'b, Lane>, Option<Kept<'b, Lane>>);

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
    /// lacks.
    pub fn finish(
        self,
        share: f64,
        is_outside: impl Fn(u32) -> bool + Copy,
        workers: &Workers<'b, W::Lane>,
    ) -> Result<Made<'b, W::Lane>, Error> {
        let (remainder, binning) = (self.remainder(is_outside)?, self.binning());
        let Pass { run, weights, table, mut sides, slots, bits, .. } = self;
        let most_slots = sides.iter().map(|side| side.join.slots).max().unwrap_or(0);
        let words = WORDS.into_iter().find(|words| 8 * words >= most_slots).expect("the plan has room");
        let (old, shape) = (table.shape, Shape { words, stride: weights.stride(bits), ..table.shape });
        let share = share / binning.bins as f64;
        let joins = Joins { run, weights, workers, sides: &sides, shape, bits, remainder, share };

        let (outcomes, main) = if run.keeps {
            // The table stays as it is, so that terms can name its states.
            let (_, main) = table.in_one_part(run.budget)?;
            let places: Vec<u32> = main.part.states.chunks_exact(old.words).map(|state| binning.bin(state)).collect();
            let members = Lists::new(binning.bins, places.iter().enumerate().map(|(index, &bin)| [bin, index as u32]));
            let work_on = |bin: usize| {
                let (members, mut bin) = (members.of(bin as u32), Part::default());
                members.iter().for_each(|&index| bin.push(old, &main.part, index as usize));
                let read = |terms: &_, states| Sums::new(terms, members, states, run.budget).map(Some);
                joins.work_on(|part| part.append(shape, &bin, old), read)
            };
            (each_bin(binning.bins, work_on)?, Some(main))
        } else {
            let bins: Vec<_> = table.into_bins(&binning, run.budget)?.into_iter().map(Mutex::new).collect();
            let work_on = |bin: usize| {
                let inputs = std::mem::take(&mut *lock(&bins[bin]));
                let load = |part: &mut Part<_>| inputs.into_iter().for_each(|held| part.append(shape, &held.part, old));
                joins.work_on(load, |_, _| Ok(None))
            };
            (each_bin(binning.bins, work_on)?, None)
        };
        workers.drop_large();

        let bits = bits.min(sum_of_powers(&Vec::from_iter(outcomes.iter().map(|outcome| outcome.bits))));
        let (parts, sums): (_, Vec<_>) =
            outcomes.into_iter().map(|Outcome { held, from_terms, .. }| (held, from_terms)).unzip();
        let table = Table { slots, shape, bits, parts };
        run.meter.largest_table_bytes.fetch_max(table.bytes() as u64, Relaxed);
        let inputs = main.zip(sides.pop()).map(|(main, side)| [(main, old), (side.held, side.shape)]);
        Ok((table, inputs.map(|inputs| Kept::new(inputs, sums.into_iter().flatten()))))
    }

    /// Under a length limit, the bound by which the states of the result are dropped, if it is worth working out.
    fn remainder(&self, is_outside: impl Fn(u32) -> bool + Copy) -> Result<Option<Remainder>, Error> {
        let Run { network, settings, meter, lengths, .. } = self.run;
        let distance_cost = DISTANCE_COST * (self.slots.iter().flatten().count() * network.links.len()) as f64;
        let table_cost = REMAINDER_COST * self.states + self.table.bytes() as f64 * LIMB_COST / 2.0;
        // A trial is to show how the tables grow with the limit, even while they are small.
        let repays = table_cost * settings.distance_share >= distance_cost || meter.most_nanoseconds.is_some();
        let limit = lengths.map(|it| it.limit).filter(|&limit| limit < u32::MAX && repays);
        let overhead = JOIN_COST * self.sides.len() as f64 + limit.map_or(0.0, |_| distance_cost);
        meter.overhead.fetch_add(overhead as u64, Relaxed);
        self.run.spend(overhead)?;
        Ok(limit.map(|limit| Remainder::new(network, &self.slots, limit, is_outside)))
    }

    fn binning(&self) -> Binning {
        // The last join makes only the complete state, so any bins will do.
        let slots = if self.slots.is_empty() && self.sides.len() == 1 { &self.table.slots } else { &self.passive };
        let mut set = Mask::default();
        slots.iter().zip(slots_mut(&mut set)).for_each(|(slot, byte)| *byte = slot.map_or(0, |_| END));
        Binning { set, bins: (self.states as usize / self.run.settings.bin_states).min(self.table.states()).max(1) }
    }
}

/// A single bin is not worth waking a thread for.
fn each_bin<T: Send>(bins: usize, work: impl Fn(usize) -> Result<T, Error> + Sync) -> Result<Vec<T>, Error> {
    if bins == 1 { Ok(vec![work(0)?]) } else { parallel::map(bins, work) }
}
