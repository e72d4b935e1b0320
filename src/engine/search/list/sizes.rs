//! How a listing shares out its memory. The constants were tuned on the open 7 x 7.

use crate::control::memory::Memory;
use crate::engine::search::board::Searchable;
use crate::engine::search::threads::hold_workers;
use crate::prune::Ready;
use crate::{Error, Options};

/// Just under a power of two, so that the lines that fill a chunk do not double its buffer.
const CHUNK_BYTES: usize = 960 << 10;
/// The chunks that a worker may have in use.
const CHUNKS: f64 = 6.0;
const CHUNK_EVENTS: usize = 1 << 14;
const BACKLOG_BYTES: usize = 16 << 20;
/// For all workers together.
const MEMO_BYTES: usize = 40 << 20;
const MEMO_PATHS: u64 = 256;

/// What all workers may take for themselves, and what each takes beside its walk.
const WORKERS_BYTES: f64 = 64e6;
const WORKER_BYTES: f64 = 1e6;
/// The copies of a path that may be held at once, as edges, as text and in the sink, beside the most that one takes.
const PATH_SHARE: f64 = 0.6;

/// As many threads as the options ask for and the memory holds, and the memory that holds them.
/// One sink cannot keep many busy, but a visitor may, so it gets more.
pub(super) fn workers<G: Searchable>(
    ready: &Ready<G>,
    options: &Options,
    in_order: bool,
    limit: Option<u64>,
) -> Result<(usize, Memory), Error> {
    let each = WORKER_BYTES + ready.maze.walk_bytes() + PATH_SHARE * G::STEP_BYTES * ready.maze.open_cells() as f64;
    let useful = if in_order { WORKERS_BYTES } else { 16.0 * WORKERS_BYTES } / (each + CHUNKS * CHUNK_BYTES as f64);
    let wanted = if limit == Some(1) { 1 } else { options.thread_count().min((useful as usize).max(2)) };
    hold_workers(ready.memory, wanted, each)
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
    /// The buffers take up to half of what is left of `memory`.
    pub fn new(options: &Options, memory: Memory, workers: usize, limit: Option<u64>) -> Sizes {
        let tuning = options.tuning();
        let share = (memory.left() / 6.0) as usize;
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
