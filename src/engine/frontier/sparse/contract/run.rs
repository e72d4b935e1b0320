//! One contraction's weights and limits, the work that it has done, and the tables of single links.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::state::{END, HEAD, MOST_WORDS, Mask, TERMINAL, slots_mut};
use super::table::{Held, Part, Shape, Span, Table};
use super::values::Lengths;
use crate::control::checkpoint::Checkpoint;
use crate::engine::frontier::common::storage::Budget;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::settings::Settings;
use crate::engine::frontier::sparse::network::{BEYOND, Network};
use crate::engine::frontier::sparse::plan::Slot;
use crate::{Error, Monitor};

/// What a contraction is to do, whatever its weights.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub network: &'a Network,
    pub settings: &'a Settings,
    pub budget: &'a Budget,
    pub monitor: &'a Monitor,
    pub checkpoint: Option<&'a Checkpoint>,
    pub lengths: Option<Lengths>,
    /// Whether every table is kept with its terms, for a second pass back through them.
    pub keeps: bool,
    pub meter: &'a Meter,
}

/// What a contraction has taken so far. None of it depends on the threads.
#[derive(Default)]
pub struct Meter {
    /// Counted, not timed.
    pub nanoseconds: AtomicU64,
    /// Of those, the ones that hardly grow with the tables.
    pub overhead: AtomicU64,
    pub largest_table_bytes: AtomicU64,
    /// Of all tables and terms together.
    pub all_bytes: AtomicU64,
    /// Past so many nanoseconds the contraction is cancelled.
    pub most_nanoseconds: Option<u64>,
}

impl<'a> Run<'a> {
    /// Counts some work, and fails if the contraction is to stop.
    pub fn spend(&self, nanoseconds: f64) -> Result<(), Error> {
        self.meter.nanoseconds.fetch_add(nanoseconds as u64, Relaxed);
        self.check(0.0)
    }

    /// Fails if the contraction is to stop, given so much work that is not yet counted. With a checkpoint it stops only
    /// once it has saved.
    pub fn check(&self, uncounted: f64) -> Result<(), Error> {
        match self.meter.most_nanoseconds {
            Some(most) if self.meter.nanoseconds.load(Relaxed) + uncounted as u64 > most => Err(Error::Cancelled),
            _ if self.checkpoint.is_some() => Ok(()),
            _ => self.monitor.check(),
        }
    }

    /// It has the unused state unless the link is required, and last the used state unless no path can use it.
    pub fn leaf<W: Weights>(&self, weights: &W, index: u32) -> Result<Table<'a, W::Lane>, Error> {
        let link = &self.network.links[index as usize];
        let slots: Vec<_> = [None].into_iter().chain(Slot::of_link(self.network, index).map(Some)).collect();
        let place = |end: u32| match end {
            BEYOND => Some(TERMINAL),
            _ => slots.iter().position(|slot| slot.is_some_and(|it| it.junction == end)).map(|place| place as u8),
        };
        let used = place(link.ends[0]).zip(place(link.ends[1])).map(|(one, other)| {
            let mut state = [0; MOST_WORDS];
            slots_mut(&mut state)[usize::from(one)] = END | other | if link.ways[0] { 0 } else { HEAD };
            slots_mut(&mut state)[usize::from(other)] = END | one | if link.ways[1] { 0 } else { HEAD };
            slots_mut(&mut state)[usize::from(TERMINAL)] = 0;
            (state, link.moves)
        });
        let (values, bits) =
            weights.link(index as usize, link.moves).unwrap_or_else(|| ([0; 2].map(|_| vec![weights.one()]), 0));
        let shape = Shape { words: 1, stride: weights.stride(bits + 1), has_lengths: self.lengths.is_some() };
        let mut part = Part::with_room(shape, 2, 2);
        for (state, mut value) in [(!link.is_required).then_some((Mask::default(), 0)), used].into_iter().zip(values) {
            let Some((state, least)) = state else { continue };
            value.resize(shape.stride, W::Lane::zeroed());
            part.spans.extend(self.lengths.map(|_| Span { first: part.states.len() as u32, least, len: 1 }));
            part.states.push(state[0]);
            part.values.extend(value);
        }
        Ok(Table { slots, shape, bits: bits + 1, parts: vec![Held::new(part, self.budget)?] })
    }
}
