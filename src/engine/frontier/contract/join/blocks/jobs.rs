//! Divides a join into jobs. A job has a batch of `a`'s own keys with as many ends, and a run of shared keys.

use std::ops::Range;
use std::sync::Mutex;

use crate::engine::frontier::contract::layout::{Key, block_len};
use crate::engine::frontier::contract::products::enumeration::{Enumeration, SharedKey};

/// For each thread. More would spend longer on sums that are added to `c` twice.
const JOBS: usize = 8;

/// One of the enumeration's major shared keys with each of some minor ones. All are of one class.
pub struct Segment {
    pub major: SharedKey,
    pub minors: Range<usize>,
    pub first: SharedKey,
}

/// Sorted by class.
pub fn segments(enumeration: &Enumeration) -> Vec<Segment> {
    let (mut segments, mut start) = (Vec::new(), 0);
    for minors in enumeration.minor.chunk_by(|one, next| one.linked == next.linked) {
        let segment =
            |&major: &SharedKey| Segment { major, minors: start..start + minors.len(), first: major.with(minors[0]) };
        segments.extend(enumeration.major.iter().map(segment));
        start += minors.len();
    }
    segments.sort_by_key(|segment| segment.first.class());
    segments
}

/// Keys by their index in the enumeration's `a_keys`. They are a power of two, so that shared keys can
/// fill the other members.
pub struct Batch<'a> {
    pub keys: &'a [usize],
    /// Held by a job while it adds to the blocks of `c` under these keys.
    pub lock: Mutex<()>,
}

/// `keys` are sorted by their `ends`.
pub fn batches(keys: &[usize], ends: impl Fn(usize) -> usize, members: usize) -> Vec<Batch<'_>> {
    let mut batches = Vec::new();
    for mut class in keys.chunk_by(|&one, &next| ends(one) == ends(next)) {
        while let Some(keys) = class.len().min(members).checked_ilog2().and_then(|log| class.split_off(..1 << log)) {
            batches.push(Batch { keys, lock: Mutex::new(()) });
        }
    }
    batches
}

pub struct Job<'a> {
    pub batch: &'a Batch<'a>,
    /// They give the shared junctions that stay the same digits, so they all add to the same blocks.
    pub segments: &'a [Segment],
    /// Roughly, and in no unit.
    pub cost: f64,
}

/// The costliest come first. With no `threads` to serve, no two jobs add to the same block.
pub fn jobs<'a>(
    enumeration: &Enumeration,
    batches: &'a [Batch],
    segments: &'a [Segment],
    threads: Option<usize>,
) -> Vec<Job<'a>> {
    let own_key = |batch: &Batch| enumeration.a_keys[batch.keys[0]].0;
    let cost = |key: Key, segment: &Segment| {
        let states = segment.minors.len() * block_len(enumeration.a.far_end, (key + segment.first.a).end_count());
        states as f64 * 1.5f64.powi(segment.first.linked.into())
    };
    let classes = || batches.chunk_by(|one, next| own_key(one).end_count() == own_key(next).end_count());
    let class_cost = |class: &[Batch]| {
        let keys: usize = class.iter().map(|batch| batch.keys.len()).sum();
        keys as f64 * segments.iter().map(|segment| cost(own_key(&class[0]), segment)).sum::<f64>()
    };
    let most =
        threads.map_or(f64::INFINITY, |threads| classes().map(class_cost).sum::<f64>() / (JOBS * threads) as f64);
    let mut jobs = Vec::new();
    for alike in classes().flat_map(|class| class.chunk_by(|one, next| one.keys.len() == next.keys.len())) {
        for segments in segments.chunk_by(|one, next| one.first.c == next.first.c) {
            let (mut start, mut sum) = (0, 0.0);
            for (index, segment) in segments.iter().enumerate() {
                sum += alike[0].keys.len() as f64 * cost(own_key(&alike[0]), segment);
                if sum > 0.0 && (sum >= most || index + 1 == segments.len()) {
                    jobs.extend(alike.iter().map(|batch| Job { batch, segments: &segments[start..=index], cost: sum }));
                    (start, sum) = (index + 1, 0.0);
                }
            }
        }
    }
    jobs.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    jobs
}
