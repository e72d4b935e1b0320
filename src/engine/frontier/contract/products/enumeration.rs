//! Enumerates the products that make up the join `c` of two tables `a` and `b`, a block at a time.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::split::{self, Instruction};
use crate::engine::frontier::boundary::{END, Gluing, wrap};
use crate::engine::frontier::contract::layout::{Key, Layout};
use crate::engine::frontier::pattern::{self, Change, MAX_ENDS, Maps};

/// Receives the enumeration. It keeps a stack of blocks, each a changed copy of the one below.
pub trait Visitor {
    /// Makes the block of `a` at state `first`, permuted by `map`, the bottom of the stack. `false` passes it over.
    fn load(&mut self, first: usize, map: &[u32]) -> bool;
    /// Makes the block at `depth`, mapped onto `len` patterns, the one above it.
    fn connect(&mut self, depth: usize, map: &[u32], len: usize);
    /// Adds the block at `depth`, times one weight of `b`, to the block of `c` at state `first`, through `map`.
    fn emit(&mut self, depth: usize, b: (usize, usize), first: usize, map: &[u32]);
}

/// Receives the part of the enumeration that is the same for all shared keys of one [class](SharedKey::class).
pub trait Connector {
    /// Makes the block at `depth`, whose patterns have so many `ends`, with one change the block above it.
    fn connect(&mut self, depth: usize, ends: usize, change: Change);
    /// Adds the block at `depth`, times the weight of a turned `pattern` of `b`, to a block of `c`, through `map`.
    /// Both blocks are those of one of the enumeration's `b_keys`.
    fn emit(&mut self, depth: usize, b_key: usize, pattern: usize, map: &[u32]);
}

/// The instructions of [`split`], each list made on first use.
pub struct Splits(Vec<OnceLock<Vec<Instruction>>>);

impl Default for Splits {
    fn default() -> Splits {
        Splits((0..2 * (MAX_ENDS + 1).pow(2)).map(|_| OnceLock::new()).collect())
    }
}

impl Splits {
    fn get(&self, shared: usize, most_outer: usize, odd: bool) -> &[Instruction] {
        self.0[(shared * (MAX_ENDS + 1) + most_outer) * 2 + usize::from(odd)]
            .get_or_init(|| split::instructions(shared, most_outer, odd))
    }
}

/// Digits for some of the shared slots, on which both sides agree.
#[derive(Clone, Copy, Default)]
pub struct SharedKey {
    pub a: Key,
    pub b: Key,
    pub c: Key,
    /// The slots where both sides have an end.
    pub linked: u8,
    /// Whether only `a`, or only `b`, has an end at the last slot, which then becomes the first of `c`.
    a_wraps: bool,
    b_wraps: bool,
}

impl SharedKey {
    /// Shared keys of one class connect their patterns in the same way.
    pub fn class(self) -> (Key, u8, usize, bool) {
        (self.c, self.linked, self.a.end_count(), self.b_wraps)
    }

    #[inline(always)]
    pub fn with(self, other: SharedKey) -> SharedKey {
        SharedKey {
            a: self.a + other.a,
            b: self.b + other.b,
            c: self.c + other.c,
            linked: self.linked + other.linked,
            a_wraps: self.a_wraps | other.a_wraps,
            b_wraps: self.b_wraps | other.b_wraps,
        }
    }
}

pub struct Enumeration<'a> {
    pub a: Layout,
    pub b: Layout,
    pub c: Layout,
    pub gluing: Gluing,
    maps: &'a Maps,
    splits: &'a Splits,
    /// The keys of `a`'s own slots, in `a` and in `c`. Two of them never reach the same block of `c`.
    pub a_keys: Vec<(Key, Key)>,
    /// Every shared key is one of `major` with one of `minor`; two lists keep them short.
    pub major: Vec<SharedKey>,
    /// These are only of junctions that close, and are sorted by their linked slots.
    pub minor: Vec<SharedKey>,
    /// The keys of `b`'s own slots, in `b` and in `c`, sorted by their number of ends.
    pub b_keys: Vec<(Key, Key)>,
    /// Where those with each number of ends begin, and where the last end.
    b_starts: Vec<usize>,
}

impl<'a> Enumeration<'a> {
    pub fn new(
        [a, b, c]: [Layout; 3],
        gluing: Gluing,
        last_chances: u32,
        maps: &'a Maps,
        splits: &'a Splits,
    ) -> Enumeration<'a> {
        let shared = gluing.shared;
        let own_keys = |side: &Layout, start: usize, in_c: usize| {
            let own = side.slots() - shared;
            let keys = side.keys((0..own).map(|i| (start + shared + i) % side.slots()));
            keys.into_iter().zip(c.keys(in_c..in_c + own))
        };
        let a_in_c = usize::from(gluing.last.is_some());
        let first_in_c = a_in_c + a.slots() - shared;
        let a_keys = own_keys(&a, gluing.a_start, a_in_c).collect();
        let b_in_c = first_in_c + usize::from(gluing.first.is_some());
        let mut b_keys: Vec<_> = own_keys(&b, gluing.b_start, b_in_c).collect();
        b_keys.sort_by_key(|keys| keys.0.end_count());
        let b_start = |ends| b_keys.partition_point(|keys| keys.0.end_count() < ends);
        let b_starts = (0..=b.slots() - shared + 1).map(b_start).collect();

        let meet = |index: usize, ours: u8, theirs: u8| {
            let digit = gluing.kind_at(index).settle(ours + theirs)?;
            if ours + theirs == 0 && last_chances >> index & 1 == 1 {
                return None;
            }
            let last = index + 1 == shared && gluing.last.is_some();
            let stays = last || (index == 0 && gluing.first.is_some());
            Some(SharedKey {
                a: a.key(wrap(gluing.a_start + index, a.slots()), ours)?,
                b: b.key(wrap(gluing.b_start + shared - 1 - index, b.slots()), theirs)?,
                c: if stays { c.key(if last { 0 } else { first_in_c }, digit)? } else { Key::default() },
                linked: u8::from(ours == END && theirs == END),
                a_wraps: last && digit == END && ours == END,
                b_wraps: last && digit == END && theirs == END,
            })
        };
        let first_closed = usize::from(gluing.first.is_some());
        let minor_slots = first_closed..(first_closed + shared / 2).min(shared - a_in_c);
        let [mut minor, major] = [true, false].map(|is_minor| {
            let indices = (0..shared).filter(|index| minor_slots.contains(index) == is_minor);
            indices.fold(vec![SharedKey::default()], |shared_keys, index| {
                let here = (0..9).filter_map(|digits| meet(index, digits / 3, digits % 3));
                here.flat_map(|here| shared_keys.iter().map(move |shared_key| shared_key.with(here))).collect()
            })
        });
        minor.sort_by_key(|shared_key| shared_key.linked);
        Enumeration { a, b, c, gluing, maps, splits, a_keys, major, minor, b_keys, b_starts }
    }

    /// The index in `a_keys` of the one that reaches a state of `c`.
    pub fn a_key_of(&self, state: usize) -> usize {
        let (first, own) = (usize::from(self.gluing.last.is_some()), self.a.slots() - self.gluing.shared);
        let digits: SmallVec<[u8; 32]> = self.c.locate(state).0.collect();
        (first..first + own).rev().fold(0, |index, position| {
            let held = |limit: u8| (0..limit).filter(|&digit| self.c.key(position, digit).is_some()).count();
            index * held(3) + held(digits[position])
        })
    }

    /// The ends by which a block of `a` is turned, so that the linked ends come last.
    #[inline(always)]
    pub fn a_turn(&self, key: Key, shared_key: SharedKey) -> usize {
        ends_before(key, self.gluing.a_start + self.gluing.shared - usize::from(shared_key.a_wraps), self.a.slots())
    }

    /// And one of `b`, so that they come first.
    #[inline(always)]
    pub fn b_turn(&self, key: Key, shared_key: SharedKey) -> usize {
        ends_before(key, self.gluing.b_start + usize::from(shared_key.b_wraps), self.b.slots())
    }

    /// For each pattern of a key's block after a turn, its place in the table.
    #[inline(always)]
    pub fn unturned(&self, key: Key, turn: usize) -> &'a [u32] {
        self.maps.get(key.end_count(), Change::Rotate((key.end_count() - turn) as u8))
    }

    /// Visits the products of one of `a_keys` and one of `major`. `map` is scratch space.
    #[inline(always)]
    pub fn visit(&self, (a_key, c_key): (Key, Key), major: SharedKey, map: &mut Vec<u32>, visitor: &mut impl Visitor) {
        for &minor in &self.minor {
            let shared_key = major.with(minor);
            let a_key = a_key + shared_key.a;
            let (ends, turn) = (a_key.end_count(), Change::Rotate(self.a_turn(a_key, shared_key) as u8));
            if self.a.far_end.allows(ends) && visitor.load(self.a.first_state(a_key), self.maps.get(ends, turn)) {
                self.connect(ends, shared_key, map, &mut OneBlock { enumeration: self, shared_key, c_key, visitor });
            }
        }
    }

    /// Visits the products of turned blocks of `a` with so many ends, at shared keys of the class of `shared_key`.
    #[inline(always)]
    pub fn connect(&self, a_ends: usize, shared_key: SharedKey, map: &mut Vec<u32>, connector: &mut impl Connector) {
        for b_is_odd in [false, true] {
            let far_ends = a_ends % 2 + usize::from(b_is_odd);
            if far_ends < 2 && self.b.far_end.allows(b_is_odd.into()) && self.c.far_end.allows(far_ends) {
                self.connect_patterns(a_ends, shared_key, b_is_odd, map, connector);
            }
        }
    }

    #[inline(always)]
    fn connect_patterns(
        &self,
        a_ends: usize,
        shared_key: SharedKey,
        b_is_odd: bool,
        map: &mut Vec<u32>,
        connector: &mut impl Connector,
    ) {
        let linked = usize::from(shared_key.linked);
        let (a_outer, b_corners) = (a_ends - linked, shared_key.b.end_count() - linked);
        let mut ends_at = [a_ends as u8; MAX_ENDS / 2 + 2];
        for instruction in self.splits.get(linked, b_corners + self.b_starts.len() - 2, b_is_odd) {
            match *instruction {
                Instruction::Connect { depth, change } => {
                    let ends = ends_at[depth];
                    let change = match change {
                        Change::Stop(from_last) => Change::Stop(ends - 1 - from_last),
                        Change::Cap(from_last) => Change::Cap(ends - 2 - from_last),
                        other => other,
                    };
                    ends_at[depth + 1] = change.ends_after(ends.into()) as u8;
                    connector.connect(depth, ends.into(), change);
                }
                Instruction::Emit { depth, outer, pattern, ref additions } => {
                    let Some(own_ends) = outer.checked_sub(b_corners) else { continue };
                    let placed = additions.iter().map(|&change| match change {
                        Change::Cup(at) => Change::Cup(at + a_outer as u8),
                        Change::Spring(at) => Change::Spring(at + a_outer as u8),
                        other => other,
                    });
                    let turn = shared_key.b_wraps.then(|| Change::Rotate((a_outer + outer - 1) as u8));
                    let map = self.compose(ends_at[depth].into(), placed.chain(turn), map);
                    for b_key in self.b_starts[own_ends]..self.b_starts[own_ends + 1] {
                        connector.emit(depth, b_key, pattern, map);
                    }
                }
            }
        }
    }

    /// The map of several changes in turn, none of which can close a loop.
    #[inline(always)]
    fn compose<'m>(
        &'m self,
        mut ends: usize,
        mut changes: impl Iterator<Item = Change>,
        map: &'m mut Vec<u32>,
    ) -> &'m [u32] {
        let first = changes.next().unwrap_or(Change::Rotate(0));
        let first_map = self.maps.get(ends, first);
        ends = first.ends_after(ends);
        let mut changes = changes.peekable();
        if changes.peek().is_none() {
            return first_map;
        }
        map.clear();
        map.extend_from_slice(first_map);
        for change in changes {
            let next = self.maps.get(ends, change);
            map.iter_mut().for_each(|pattern| *pattern = next[*pattern as usize]);
            ends = change.ends_after(ends);
        }
        map
    }
}

/// Tells a visitor the states of one shared key.
struct OneBlock<'a, V> {
    enumeration: &'a Enumeration<'a>,
    shared_key: SharedKey,
    c_key: Key,
    visitor: &'a mut V,
}

impl<V: Visitor> Connector for OneBlock<'_, V> {
    #[inline(always)]
    fn connect(&mut self, depth: usize, ends: usize, change: Change) {
        self.visitor.connect(depth, self.enumeration.maps.get(ends, change), pattern::count(change.ends_after(ends)));
    }

    #[inline(always)]
    fn emit(&mut self, depth: usize, b_key: usize, pattern: usize, map: &[u32]) {
        let (enumeration, shared_key, (b_own, c_own)) =
            (self.enumeration, self.shared_key, self.enumeration.b_keys[b_key]);
        let b_key = b_own + shared_key.b;
        let stored = enumeration.unturned(b_key, enumeration.b_turn(b_key, shared_key))[pattern] as usize;
        let c_first = enumeration.c.first_state(self.c_key + shared_key.c + c_own);
        self.visitor.emit(depth, (enumeration.b.first_state(b_key), stored), c_first, map);
    }
}

/// The ends of `key` before a position, which wraps round a boundary of so many slots.
#[inline(always)]
fn ends_before(key: Key, position: usize, slots: usize) -> usize {
    (key.ends & ((1 << wrap(position, slots)) - 1)).count_ones() as usize
}
