//! How a listing shares out its memory. The constants were tuned on the open 7 x 7.

use crate::{Maze, Options};

/// Just under a power of two, so that the lines that fill a chunk do not double its buffer.
const CHUNK_BYTES: usize = 960 << 10;
const CHUNK_EVENTS: usize = 1 << 14;
const BACKLOG_BYTES: usize = 16 << 20;
/// For all workers together.
const MEMO_BYTES: usize = 40 << 20;
const MEMO_PATHS: u64 = 256;

/// What all workers may take for themselves unless the options say, and what each takes: at least, and for each cell.
const WORKERS_BYTES: u64 = 64 << 20;
const WORKER_BYTES: u64 = 7 << 20;
const WORKER_BYTES_A_CELL: u64 = 16;
const RULED_WORKER_BYTES_A_CELL: u64 = 80;

/// As many threads as the options ask for and the memory holds.
/// One sink cannot keep many busy, but a visitor may, so it gets more.
pub(super) fn workers(options: &Options, maze: &Maze, in_order: bool) -> usize {
    let for_a_cell = if maze.has_rules() { RULED_WORKER_BYTES_A_CELL } else { WORKER_BYTES_A_CELL };
    let each = WORKER_BYTES + for_a_cell * maze.cells.len() as u64;
    let by_default = if in_order { WORKERS_BYTES } else { 16 * WORKERS_BYTES };
    let fitting = options.memory.map_or((by_default / each).max(2), |bytes| (bytes / 2 / each).max(1));
    (options.thread_count() as u64).min(fitting) as usize
}

#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// A worker hands on its lines, and the rest of its branch, once they reach this size.
    pub chunk_bytes: usize,
    /// Likewise, after this many events of its walk, so that paths that come slowly are not held back.
    pub chunk_events: usize,
    /// Likewise, once there are this many.
    pub chunk_lines: u64,
    /// No worker runs ahead while this much waits for its turn.
    pub backlog_bytes: usize,
    /// For one worker's memo.
    pub memo_bytes: usize,
    /// A position with more paths than this is not remembered.
    pub memo_paths: u64,
}

impl Sizes {
    pub fn new(options: &Options, workers: usize, limit: Option<u64>) -> Sizes {
        let tuning = &options.tuning;
        let share = options.memory.map_or(usize::MAX, |bytes| usize::try_from(bytes / 4).unwrap_or(usize::MAX));
        let backlog_bytes = BACKLOG_BYTES.min(share);
        Sizes {
            chunk_bytes: tuning.list_chunk_bytes.unwrap_or(CHUNK_BYTES.min(backlog_bytes / 4 / workers)),
            chunk_events: tuning.list_chunk_events.unwrap_or(CHUNK_EVENTS),
            chunk_lines: limit.unwrap_or(u64::MAX),
            backlog_bytes: tuning.list_backlog_bytes.unwrap_or(backlog_bytes),
            memo_bytes: tuning.list_memo_bytes.unwrap_or(MEMO_BYTES.min(share) / workers),
            memo_paths: tuning.list_memo_paths.unwrap_or(MEMO_PATHS),
        }
    }
}
