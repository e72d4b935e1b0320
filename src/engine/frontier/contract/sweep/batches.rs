//! Divides a pass into batches of groups, and shares them out.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::kernel::Kernel;
use super::side::{Group, Registers};
use crate::Error;
use crate::control::parallel;
use crate::engine::frontier::common::vectors::VECTOR_BYTES;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::contract::layout::{Key, Layout};
use crate::engine::frontier::contract::run::Run;
use crate::engine::frontier::contract::scratch::Scratch;
use crate::engine::frontier::window::Window;

/// In a batch. More would not spread the cost of reading the program much further.
const MOST_GROUPS: usize = 64;
/// A smaller table is in cache already.
const PREFETCHED_BYTES: usize = 4 << 20;

/// Every key of the passive slots, sorted by class.
pub fn groups(windows: [&Window; 2], layouts: [&Layout; 2], gaps: u32) -> Vec<Group> {
    let passives: Vec<usize> = windows[0].positions(false).collect();
    // Each run of passive slots between gaps: its first passive slot, and its positions as bits.
    let mut runs: Vec<(usize, u32)> = Vec::new();
    for (index, position) in passives.iter().enumerate() {
        match runs.last_mut() {
            Some((_, run)) if gaps >> index & 1 == 0 => *run |= 1 << position,
            _ => runs.push((index, 1 << position)),
        }
    }
    let class = |key: Key| runs.iter().map(|&(first, run)| ((1 << (key.ends & run).count_ones()) - 1) << first).sum();
    let keys = layouts[0].keys(passives.iter().copied()).into_iter().zip(layouts[1].keys(windows[1].positions(false)));
    let mut groups: Vec<Group> = keys.map(|(input, output)| Group { class: class(input), input, output }).collect();
    groups.sort_by_key(|group| group.class);
    groups
}

/// Calls `job` once with each batch of `groups`, and the batch that is likely to follow. Gives the results in an
/// order that repeats.
pub fn run<W: Weights, T: Send>(
    run: &Run<W>,
    kernel: &Kernel<W>,
    groups: &[Group],
    share: f64,
    job: impl Fn(&[Group], &[Group], &mut Scratch) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let (stride, vector) = (kernel.output.stride, Kernel::<W>::VECTOR);
    let (mut batches, mut total) = (Vec::new(), 0);
    for class in groups.chunk_by(|one, next| one.class == next.class) {
        let entries = Registers::new(kernel.program, kernel.input.layout.far_end, class[0].class).entries;
        // As many groups as the cache holds, or else as few as fill their vectors well.
        let fitting = (run.settings.cache_bytes / VECTOR_BYTES / entries.max(1)).min(MOST_GROUPS * stride / vector);
        let well_filled = |&lanes: &usize| lanes >= stride && lanes % stride * 8 <= lanes;
        let sizes = (fitting.max(stride / vector)..).map(|vectors| vectors * vector);
        let count = sizes.into_iter().find(well_filled).map_or(1, |lanes| lanes / stride);
        batches.extend(class.chunks(count).map(|batch| (batch, batch.len() * entries)));
        total += class.len() * entries;
    }
    // Weights of one lane are asked for as they are gathered.
    let prefetches = stride > 1
        && batches.len() >= 8 * rayon::current_num_threads()
        && kernel.input.layout.states * kernel.input.stride * size_of::<W::Lane>() >= PREFETCHED_BYTES;
    put_largest_first(&mut batches);
    let taken = AtomicUsize::new(0);
    let take = || Some(taken.fetch_add(1, Relaxed)).filter(|&index| index < batches.len());
    let work = |_| {
        let (mut results, mut current) = (Vec::new(), take());
        let scratch = &mut run.worker().scratch;
        while let Some(index) = current {
            run.check()?;
            let ((batch, entries), next) = (batches[index], if prefetches { take() } else { None });
            // A larger batch would push this one out of the cache.
            let ahead = next.filter(|_| entries * stride * size_of::<W::Lane>() <= run.settings.cache_bytes * 3 / 2);
            results.push((index, job(batch, ahead.map_or(&[][..], |next| batches[next].0), scratch)?));
            run.monitor.advance(share * entries as f64 / total.max(1) as f64);
            current = next.or_else(take);
        }
        Ok(results)
    };
    let workers = if total * stride < run.settings.parallel_lanes { 1 } else { rayon::current_num_threads() };
    let parts = parallel::map(workers.min(batches.len()), work)?;
    let mut results: Vec<Option<T>> = batches.iter().map(|_| None).collect();
    parts.into_iter().flatten().for_each(|(index, result)| results[index] = Some(result));
    Ok(results.into_iter().flatten().collect())
}

/// So that the workers finish together.
fn put_largest_first(batches: &mut [(&[Group], usize)]) {
    batches.sort_by_key(|&(_, entries)| std::cmp::Reverse(entries));
}
