//! Options made from bytes.

use std::num::NonZeroUsize;

use ratmaze::{Engine, Monitor, Options, SimdLevel, Tuning};

use crate::Choices;

/// More than any maze of the targets needs.
pub const AMPLE_MEMORY: u64 = 1 << 30;

/// Every field is named, so that a new one does not compile until it is fuzzed.
pub fn choose(choices: &mut Choices) -> Options {
    Options {
        engine: choices.pick(&[Engine::Auto, Engine::Dfs, Engine::Frontier, Engine::Frontier]),
        prune: !choices.flag(),
        threads: NonZeroUsize::new(choices.pick(&[1, 1, 1, 0, 2, 3])),
        memory: Some(AMPLE_MEMORY),
        checkpoints: None,
        monitor: Monitor::default(),
        tuning: tuning(choices),
    }
}

fn tuning(choices: &mut Choices) -> Tuning {
    Tuning {
        simd: choices.pick(&[SimdLevel::Best, SimdLevel::Avx2, SimdLevel::Baseline]),
        frontier_seed: choices.pick(&[0, 1, 1, 1]) * choices.seed(),
        residue_bits: choices.pick(&[None, None, None, Some(16), Some(32), Some(64)]),
        cancels_at_save: false,
        planning_seconds: choices.pick(&[None, Some(0.0)]),
        never_counts: false,
        whole_table_bytes: choices.pick(&[None, None, None, Some(64)]),
        unfolds: choices.pick(&[None, Some(false), Some(true)]),
        sparse: choices.pick(&[None, Some(true), Some(true), Some(false)]),
        dfs_min_words: choices.pick(&[0, 2, 4, 16, 17]),
        dfs_cache_slots: choices.pick(&[None, Some(0), Some(1), Some(2), Some(7), Some(64), Some(1000)]),
        dfs_branches: choices.pick(&[None, Some(1), Some(2), Some(3), Some(5), Some(9), Some(40)]),
        search_patience: choices.pick(&[None, Some(0), Some(30), Some(300)]),
        shortest_search_work: choices.pick(&[None, Some(0), Some(500)]),
        skip_walked_paths: choices.pick(&[None, Some(0), Some(3)]),
        list_pruned_cells: choices.pick(&[None, Some(0)]),
        list_chunk_bytes: choices.pick(&[None, Some(0), Some(1), Some(20), Some(100), Some(700), Some(5000)]),
        list_chunk_events: choices.pick(&[None, Some(0), Some(1), Some(3), Some(20), Some(200)]),
        list_backlog_bytes: choices.pick(&[None, Some(0), Some(100), Some(5000)]),
        list_memo_bytes: choices.pick(&[None, Some(0), Some(300), Some(5000)]),
        list_memo_paths: choices.pick(&[None, Some(0), Some(1), Some(4), Some(u64::MAX)]),
    }
}
