//! A table that lists only the states that occur, in parts that can be worked on apart.

use std::ops::Range;
use std::sync::Mutex;

use bytemuck::{Pod, Zeroable};

use super::state::{Mask, hash, occupancy};
use crate::Error;
use crate::control::lock::lock;
use crate::control::parallel;
use crate::engine::frontier::common::storage::{Budget, Reservation};
use crate::engine::frontier::sparse::plan::Slot;
use crate::engine::frontier::sparse::schedule::ALLOCATOR_SLACK;

/// So many groups of parts for each thread are sorted one after another, and each is freed as it goes.
const GROUPS_PER_THREAD: usize = 4;
/// The states and the weights of a part are numbered in 32 bits. A larger part asks for bytes that no machine has.
pub const MOST_IN_PART: usize = 1 << 31;
pub const TOO_MANY_BYTES: usize = usize::MAX >> 8;

/// The lengths that a state has a weight for.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    /// The index of the first of those weights in its part.
    pub first: u32,
    /// The least length. The others follow at the network's step.
    pub least: u32,
    /// 0 if the state cannot finish in time.
    pub len: u32,
}

/// Without lengths, a state has one weight and no span.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    /// Of a state.
    pub words: usize,
    /// The lanes of a weight.
    pub stride: usize,
    pub has_lengths: bool,
}

pub struct Part<Lane> {
    pub states: Vec<u64>,
    pub spans: Vec<Span>,
    pub values: Vec<Lane>,
}

impl<Lane> Default for Part<Lane> {
    fn default() -> Self {
        Part { states: Vec::new(), spans: Vec::new(), values: Vec::new() }
    }
}

impl<Lane: Pod> Part<Lane> {
    pub fn with_room(shape: Shape, states: usize, weights: usize) -> Self {
        Part {
            states: Vec::with_capacity(states * shape.words),
            spans: Vec::with_capacity(if shape.has_lengths { states } else { 0 }),
            values: Vec::with_capacity(weights * shape.stride),
        }
    }

    pub fn len(&self, shape: Shape) -> usize {
        self.states.len() / shape.words
    }

    pub fn bytes(&self) -> usize {
        let bytes = size_of_val(&self.states[..]) + size_of_val(&self.spans[..]) + size_of_val(&self.values[..]);
        (bytes as f64 * ALLOCATOR_SLACK) as usize + size_of::<Self>()
    }

    #[inline(always)]
    pub fn span(&self, state: usize) -> Span {
        self.spans.get(state).copied().unwrap_or(Span { first: state as u32, least: 0, len: 1 })
    }

    /// Where the weights of `state` lie among the values.
    #[inline(always)]
    pub fn lanes(&self, shape: Shape, state: usize) -> Range<usize> {
        let Span { first, len, .. } = self.span(state);
        first as usize * shape.stride..(first + len) as usize * shape.stride
    }

    /// Appends one state of another part of the same shape.
    #[inline(always)]
    pub fn push(&mut self, shape: Shape, other: &Self, state: usize) {
        push_few(&mut self.states, &other.states[state * shape.words..][..shape.words]);
        if let Some(&span) = other.spans.get(state) {
            self.spans.push(Span { first: self.spans.last().map_or(0, |last| last.first + last.len), ..span });
        }
        push_few(&mut self.values, &other.values[other.lanes(shape, state)]);
    }

    /// Appends all of `other`. Whatever does not fit the new shape is zero.
    pub fn append(&mut self, shape: Shape, other: &Self, old: Shape) {
        let first = (self.values.len() / shape.stride) as u32;
        self.spans.extend(other.spans.iter().map(|span| Span { first: first + span.first, ..*span }));
        append_resized(&mut self.states, shape.words, &other.states, old.words);
        append_resized(&mut self.values, shape.stride, &other.values, old.stride);
    }

    /// With no memory to spare. It leaves out the states that have no weight, unless each `keeps_its_index`.
    pub fn copy(&self, shape: Shape, keeps_its_index: bool) -> Self {
        if keeps_its_index || !shape.has_lengths {
            return Part { states: self.states.clone(), spans: self.spans.clone(), values: self.values.clone() };
        }
        let live = || self.spans.iter().zip(self.states.chunks_exact(shape.words)).filter(|(span, _)| span.len > 0);
        let mut copy = Part { values: self.values.clone(), ..Part::with_room(shape, live().count(), 0) };
        for (&span, state) in live() {
            copy.spans.push(span);
            push_few(&mut copy.states, state);
        }
        copy
    }

    pub fn clear(&mut self) {
        self.states.clear();
        self.spans.clear();
        self.values.clear();
    }
}

/// A copy of a known length takes no call.
#[inline(always)]
fn push_few<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    match items.len() {
        1 => list.extend_from_slice(&items[..1]),
        2 => list.extend_from_slice(&items[..2]),
        3 => list.extend_from_slice(&items[..3]),
        4 => list.extend_from_slice(&items[..4]),
        _ => list.extend_from_slice(items),
    }
}

fn append_resized<T: Copy + Zeroable>(list: &mut Vec<T>, size: usize, items: &[T], old_size: usize) {
    if size == old_size {
        return list.extend_from_slice(items);
    }
    let start = list.len();
    list.resize(start + items.len() / old_size * size, T::zeroed());
    for index in 0..size.min(old_size) {
        let pairs = list[start..].chunks_exact_mut(size).zip(items.chunks_exact(old_size));
        pairs.for_each(|(new, old)| new[index] = old[index]);
    }
}

/// A part, and its bytes in the budget.
pub struct Held<'b, Lane> {
    pub part: Part<Lane>,
    _bytes: Reservation<'b>,
}

impl<'b, Lane: Pod> Held<'b, Lane> {
    pub fn new(part: Part<Lane>, budget: &'b Budget) -> Result<Self, Error> {
        let mut bytes = budget.reservation();
        bytes.cover(part.bytes()).map(|()| Held { part, _bytes: bytes })
    }
}

/// Sorts states into so many bins, by their occupancy of a set of slots.
pub struct Binning {
    pub set: Mask,
    pub bins: usize,
}

impl Binning {
    #[inline(always)]
    pub fn bin(&self, state: &[u64]) -> u32 {
        let hash = hash(state.iter().zip(&self.set).map(|(&word, &set)| occupancy(word, set)));
        ((u64::from(hash as u32) * self.bins as u64) >> 32) as u32
    }
}

/// A state may be in more than one part only if the boundary is empty.
pub struct Table<'b, Lane> {
    /// For each byte of a state, the junction that it stands for.
    pub slots: Vec<Option<Slot>>,
    pub shape: Shape,
    /// Its weights add up to at most 2 to this power.
    pub bits: u64,
    pub parts: Vec<Held<'b, Lane>>,
}

impl<'b, Lane: Pod + Send + Sync> Table<'b, Lane> {
    pub fn states(&self) -> usize {
        self.parts.iter().map(|held| held.part.len(self.shape)).sum()
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().map(|held| held.part.bytes()).sum()
    }

    /// Its slots, and all its states in order.
    #[allow(clippy::type_complexity)]
    pub fn in_one_part(mut self, budget: &'b Budget) -> Result<(Vec<Option<Slot>>, Held<'b, Lane>), Error> {
        if self.parts.len() == 1 {
            return Ok((self.slots, self.parts.remove(0)));
        }
        let lanes: usize = self.parts.iter().map(|held| held.part.values.len()).sum();
        let fits = (lanes / self.shape.stride).max(self.states()) < MOST_IN_PART;
        budget.reservation().cover(if fits { self.bytes() } else { TOO_MANY_BYTES })?;
        let mut whole = Part::with_room(self.shape, self.states(), lanes / self.shape.stride);
        self.parts.into_iter().for_each(|held| whole.append(self.shape, &held.part, self.shape));
        Ok((self.slots, Held::new(whole, budget)?))
    }

    /// Each bin is a list of parts.
    pub fn into_bins(self, binning: &Binning, budget: &'b Budget) -> Result<Vec<Vec<Held<'b, Lane>>>, Error> {
        let (Table { shape, parts, .. }, bins) = (self, binning.bins);
        if bins == 1 {
            return Ok(vec![parts]);
        }
        // Each group makes a part for every bin, so those must not be too small.
        let states: usize = parts.iter().map(|held| held.part.len(shape)).sum();
        let groups =
            (GROUPS_PER_THREAD * rayon::current_num_threads()).min(states / bins / 64).clamp(1, parts.len().max(1));
        let sources: Vec<Mutex<Vec<Held<Lane>>>> = (0..groups).map(|_| Mutex::default()).collect();
        parts.into_iter().enumerate().for_each(|(index, held)| lock(&sources[index % groups]).push(held));
        let sorted = parallel::map(groups, |group| {
            let sources = std::mem::take(&mut *lock(&sources[group]));
            let mut room = budget.reservation();
            room.cover(sources.iter().map(|held| held.part.bytes() + size_of::<u32>() * held.part.len(shape)).sum())?;
            let parts = sort_group(sources, shape, binning);
            drop(room);
            parts.into_iter().map(|part| Held::new(part, budget)).collect::<Result<Vec<_>, Error>>()
        })?;
        let mut lists: Vec<Vec<Held<Lane>>> = (0..bins).map(|_| Vec::new()).collect();
        let filled = sorted.into_iter().flat_map(|group| group.into_iter().enumerate());
        filled.filter(|(_, held)| !held.part.states.is_empty()).for_each(|(bin, held)| lists[bin].push(held));
        Ok(lists)
    }
}

fn sort_group<Lane: Pod>(sources: Vec<Held<Lane>>, shape: Shape, binning: &Binning) -> Vec<Part<Lane>> {
    let (mut sizes, mut places) = (vec![[0usize; 2]; binning.bins], Vec::new());
    places.reserve_exact(sources.iter().map(|held| held.part.len(shape)).sum());
    for Held { part, .. } in &sources {
        for (index, state) in part.states.chunks_exact(shape.words).enumerate() {
            let bin = binning.bin(state) as usize;
            sizes[bin] = [sizes[bin][0] + 1, sizes[bin][1] + part.span(index).len as usize];
            places.push(bin as u32);
        }
    }
    let mut parts: Vec<_> = sizes.iter().map(|&[states, weights]| Part::with_room(shape, states, weights)).collect();
    let mut places = places.into_iter();
    for held in sources {
        let states = (0..held.part.len(shape)).zip(&mut places);
        states.for_each(|(index, bin)| parts[bin as usize].push(shape, &held.part, index));
    }
    parts
}
