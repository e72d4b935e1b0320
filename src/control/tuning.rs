//! Thresholds that tests and fuzzers move, so that small mazes reach the code meant for large ones.
//! They can be set only with the feature `tuning`.

/// The widest vector instructions to use. A level that the processor lacks falls to the next below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SimdLevel {
    /// What the compilation target guarantees.
    Baseline,
    /// AVX2.
    Avx2,
    /// The best that the processor has.
    #[default]
    Best,
}

/// Internal thresholds. No setting changes an answer. Not a stable interface.
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// Caps the vector instructions of the frontier engine.
    pub simd: SimdLevel,
    /// Nonzero: the frontier engine draws its plan and all its thresholds from this seed, so that
    /// tiny mazes take the wide kernel, block joins, big numbers and parallel splits.
    pub frontier_seed: u64,
    /// The frontier engine counts by residues of 16, 32 or 64 bits, however much memory there is.
    pub residue_bits: Option<u32>,
    /// The frontier engine cancels itself when it saves a checkpoint.
    pub cancels_at_save: bool,
    /// Bytes that the tables of a count in whole numbers may take, as if its numbers had outgrown their forecast.
    pub whole_table_bytes: Option<u64>,
    /// The most time that planning may take, as counted work.
    pub planning_seconds: Option<f64>,
    /// An estimate samples even what it could count.
    pub never_counts: bool,
    /// Whether a length limit is always, or never, served by the graph of states in place of the frontier engine.
    pub unfolds: Option<bool>,
    /// Whether sparse tables are always, or never, chosen where they can serve and no engine is forced.
    pub sparse: Option<bool>,
    /// The search keeps its cells in at least this many words. Past 16, it takes the board for large mazes.
    pub dfs_min_words: usize,
    /// Slots in the search's cache, in place of a number that suits the maze.
    pub dfs_cache_slots: Option<usize>,
    /// Branches that the search is split into, in place of a number that suits the threads.
    pub dfs_branches: Option<usize>,
    /// Work without a path after which a search under rules has its prefixes pruned and counted.
    pub search_patience: Option<u64>,
    /// Work after which the search for a shortest path under rules gives way to a counting engine.
    pub shortest_search_work: Option<u64>,
    /// Paths at each end of a skip that are walked and not counted.
    pub skip_walked_paths: Option<u64>,
    /// In a maze with more cells, the first path does not wait for pruning.
    pub list_pruned_cells: Option<usize>,
    /// Bytes of text after which a listing worker gives up the rest of its branch.
    pub list_chunk_bytes: Option<usize>,
    /// Likewise, events of its walk, once it has a path.
    pub list_chunk_events: Option<usize>,
    /// Bytes that may wait for their turn before listing workers stop running ahead.
    pub list_backlog_bytes: Option<usize>,
    /// Bytes in each listing worker's memo of endings.
    pub list_memo_bytes: Option<usize>,
    /// The most paths that a position in that memo may have.
    pub list_memo_paths: Option<u64>,
}
