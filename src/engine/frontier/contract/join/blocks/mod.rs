//! Joins of large tables: batches of blocks side by side in vectors, on every worker.

mod form;
#[cfg(target_arch = "x86_64")]
mod ifma;
mod jobs;
mod kernel;
mod packed;

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::joint::Joint;
use crate::Error;
use crate::control::parallel;
use crate::engine::frontier::common::shared::Shared;
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::{Weights, trimmed};
use crate::engine::frontier::contract::products::enumeration::Enumeration;
use crate::engine::frontier::contract::table::Table;
use jobs::Job;
use kernel::{Kernel, place};
use packed::Packed;

/// The places of all the blocks of `a`. Any part of this range is a slice of the join.
pub fn all_places(enumeration: &Enumeration) -> Range<u64> {
    0..place(&enumeration.a, enumeration.a_keys.len(), 0)
}

/// The indices of the own keys that have blocks in a slice.
fn own_keys(enumeration: &Enumeration, slice: &Range<u64>) -> Range<usize> {
    let states = enumeration.a.states.max(1) as u64;
    (slice.start / states) as usize..slice.end.div_ceil(states) as usize
}

fn sorted_by_ends(enumeration: &Enumeration, own_keys: Range<usize>) -> Vec<usize> {
    let mut keys: Vec<usize> = own_keys.collect();
    keys.sort_by_key(|&own| enumeration.a_keys[own].0.end_count());
    keys
}

/// The place and the lanes of each block of `a` under an own key.
fn blocks_under<W: Weights>(
    enumeration: &Enumeration,
    a: &Table<W>,
    own: usize,
    mut visit: impl FnMut(u64, Range<usize>),
) {
    let shared = (0..enumeration.gluing.shared).map(|i| (enumeration.gluing.a_start + i) % enumeration.a.slots());
    for key in enumeration.a.each_key(shared).map(|key| key + enumeration.a_keys[own].0) {
        visit(place(&enumeration.a, own, enumeration.a.first_state(key)), a.block(&enumeration.a, key));
    }
}

/// The first place whose block is not zero.
pub fn first_place<W: Weights>(enumeration: &Enumeration, a: &Table<W>) -> Option<u64> {
    let first_under: &(dyn Fn(usize) -> Option<u64> + Sync) = &|own| {
        let mut first = None;
        blocks_under(enumeration, a, own, |place, lanes| {
            if first.is_none_or(|first| place < first) && !trimmed(&a.lanes[lanes]).is_empty() {
                first = Some(place);
            }
        });
        first
    };
    (0..enumeration.a_keys.len()).into_par_iter().find_map_first(first_under)
}

/// Makes the blocks of a slice zero.
pub fn clear<W: Weights>(enumeration: &Enumeration, a: &mut Table<W>, slice: Range<u64>) {
    let mut lanes = std::mem::take(&mut a.lanes);
    for own in own_keys(enumeration, &slice) {
        blocks_under(enumeration, a, own, |place, block| {
            if slice.contains(&place) {
                lanes[block].fill(W::Lane::default());
            }
        });
    }
    a.lanes = lanes;
}

/// Adds a slice of the join to `c`, and reports it as `share` of the progress.
pub fn multiply<W: Weights>(
    joint: &Joint<W>,
    enumeration: &Enumeration,
    slice: Range<u64>,
    c: &mut [W::Lane],
    c_stride: usize,
    share: f64,
) -> Result<(), Error> {
    let (run, tables) = (joint.run, joint.tables);
    let [a_stride, b_stride] = tables.map(|table| table.tight_stride(run.weights));
    let packed = Packed::new(run.settings.level, run.weights, [a_stride, b_stride, c_stride]);
    let members = packed.members;
    #[cfg(target_arch = "x86_64")]
    let ifma =
        run.settings.vector_multiplier().filter(|_| W::ARE_NUMBERS && a_stride.min(b_stride) <= ifma::MOST_LIMBS);
    #[cfg(target_arch = "x86_64")]
    let members = ifma.map_or(members, |_| ifma::MEMBERS);

    let ends = |own: usize| enumeration.a_keys[own].0.end_count();
    let keys = sorted_by_ends(enumeration, own_keys(enumeration, &slice));
    let (batches, segments) = (jobs::batches(&keys, ends, members), jobs::segments(enumeration));
    // Jobs that add to the same block do so in any order, and rounding has to repeat.
    let threads = (!W::ARE_ROUNDED).then(rayon::current_num_threads);
    let jobs = jobs::jobs(enumeration, &batches, &segments, threads);
    let total: f64 = jobs.iter().map(|job| job.cost).sum();
    let is_small = enumeration.a.states * c_stride < run.settings.parallel_lanes / 8;
    let add = |c: &mut [W::Lane], order, share: f64| {
        let kernel = Kernel { run, enumeration, tables, slice: &slice, order, c: Shared::new(c), c_stride, members };
        let perform = |job: &Job| {
            let sizes = kernel.sizes(job);
            #[cfg(target_arch = "x86_64")]
            if let Some(simd) = ifma {
                let mut parts = ifma::parts(simd, run.weights, tables, sizes.entries, run.settings.cache_bytes);
                return parts.try_for_each(|form| kernel.run(job, &sizes, &form));
            }
            kernel.run(job, &sizes, &packed)
        };
        let perform = |job: &Job| perform(job).map(|()| run.monitor.advance(share * job.cost / total));
        // The jobs are handed out in order, the costliest first.
        let (taken, workers) = (AtomicUsize::new(0), if is_small { 1 } else { rayon::current_num_threads() });
        parallel::for_each(workers, &|_| {
            std::iter::from_fn(|| jobs.get(taken.fetch_add(1, Relaxed))).try_for_each(perform)
        })
    };
    if !joint.is_symmetric(enumeration) {
        return add(c, None, share);
    }
    add(c, Some(Ordering::Less), share)?;
    let half = c.to_vec();
    dispatch!(run.settings.level, simd => run.weights.add(simd, c, &half));
    add(c, Some(Ordering::Equal), 0.0)
}
