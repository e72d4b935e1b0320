//! Every way to count and list. A new engine, switch or threshold gets its entry here.

use std::num::NonZeroUsize;

use ratmaze::{Engine, Options, SimdLevel, Tuning};

pub fn with_engine(engine: Engine) -> Options {
    Options { engine, ..Options::default() }
}

/// `engine` under each of `tunings`, with and without pruning, on one thread and on several.
fn crossed(engine: Engine, tunings: &[Tuning]) -> Vec<Options> {
    let mut all = Vec::new();
    for tuning in tunings {
        for (prune, threads) in [(true, 1), (true, 3), (false, 1), (false, 2)] {
            let (threads, memory) = (NonZeroUsize::new(threads), Some(1 << 30));
            all.push(Options { prune, threads, memory, tuning: tuning.clone(), ..with_engine(engine) });
        }
    }
    all
}

pub fn auto() -> Vec<Options> {
    crossed(Engine::Auto, &[Tuning::default()])
}

/// Every board, with caches from none to roomy, and splits from none to fine.
pub fn dfs() -> Vec<Options> {
    let tuning = |dfs_min_words, dfs_cache_slots, dfs_branches| Tuning {
        dfs_min_words,
        dfs_cache_slots,
        dfs_branches,
        ..Tuning::default()
    };
    let tunings = [
        Tuning::default(),
        tuning(1, Some(0), Some(1)),
        tuning(2, Some(1), Some(2)),
        tuning(4, Some(7), Some(5)),
        tuning(16, Some(1000), Some(1)),
        tuning(17, None, Some(9)),
    ];
    crossed(Engine::Dfs, &tunings)
}

/// Every SIMD level, with the real thresholds and with scrambled ones that differ by `seed`.
pub fn frontier(seed: u64) -> Vec<Options> {
    let levels = [SimdLevel::Baseline, SimdLevel::Avx2, SimdLevel::Best];
    let mut tunings = Vec::new();
    for (simd, level) in levels.into_iter().zip(0..) {
        let base = 8 * seed + 2 * level + 1;
        for frontier_seed in [0, base, base + 1] {
            let residue_bits =
                [None, None, Some(16), None, Some(32), None, Some(64)][(seed as usize + tunings.len()) % 7];
            tunings.push(Tuning { simd, frontier_seed, residue_bits, ..Tuning::default() });
        }
    }
    crossed(Engine::Frontier, &tunings)
}

/// Sparse tables wherever they can serve, with the same variety.
pub fn sparse(seed: u64) -> Vec<Options> {
    let forced = |options: Options| Options { tuning: Tuning { sparse: Some(true), ..options.tuning }, ..options };
    frontier(seed).into_iter().map(forced).collect()
}

/// Every board, with chunks, backlogs and memos from none to roomy, on mazes pruned beforehand or not.
pub fn listing() -> Vec<Options> {
    let tuning = |dfs_min_words, pruned_cells, chunk_bytes, backlog_bytes, memo_bytes, memo_paths| Tuning {
        dfs_min_words,
        list_pruned_cells: Some(pruned_cells),
        list_chunk_bytes: Some(chunk_bytes),
        list_backlog_bytes: Some(backlog_bytes),
        list_memo_bytes: Some(memo_bytes),
        list_memo_paths: Some(memo_paths),
        ..Tuning::default()
    };
    let tunings = [
        Tuning::default(),
        tuning(1, 0, 0, 0, 0, 0),
        tuning(2, 1000, 100, 1000, 500, 3),
        tuning(4, 0, 2000, 1 << 20, 1 << 20, 1000),
        Tuning { list_chunk_events: Some(7), ..Tuning::default() },
        Tuning { list_chunk_events: Some(7), dfs_min_words: 17, list_pruned_cells: Some(0), ..Tuning::default() },
        tuning(17, 0, 1, 1 << 20, 0, 0),
        tuning(17, 1000, 300, 600, 0, 0),
    ];
    crossed(Engine::Auto, &tunings)
}

/// Every board under rules, with waits from none to the real ones, and each engine behind the counts.
pub fn guided() -> Vec<Options> {
    let options = |engine, threads, dfs_min_words, wait: Option<u64>, list_chunk_bytes| {
        let (search_patience, shortest_search_work) = (wait, wait);
        let skip_walked_paths = wait.map(|wait| wait.min(2));
        let tuning = Tuning {
            dfs_min_words,
            search_patience,
            shortest_search_work,
            skip_walked_paths,
            list_chunk_bytes,
            ..Tuning::default()
        };
        Options { threads: NonZeroUsize::new(threads), memory: Some(1 << 30), tuning, ..with_engine(engine) }
    };
    vec![
        options(Engine::Auto, 1, 0, None, None),
        options(Engine::Frontier, 1, 0, Some(0), None),
        options(Engine::Dfs, 2, 16, Some(40), Some(30)),
        options(Engine::Auto, 3, 17, Some(0), Some(0)),
        options(Engine::Auto, 2, 17, None, Some(100)),
        Options { memory: Some(1), prune: false, ..options(Engine::Frontier, 1, 17, Some(10), None) },
    ]
}
