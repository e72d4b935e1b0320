//! Writes out the paths of one branch, a chunk at most.

use super::lines::Lines;
use super::memo::Memo;
use super::sizes::Sizes;
use super::text::PathText;
use crate::Error;
use crate::engine::search::board::{Board, EdgeOf};
use crate::engine::search::guide::Guide;
use crate::engine::search::remainder::Remainder;
use crate::engine::search::walk::{Event, Position, Walk};

/// One worker's walk and memo, which it keeps from branch to branch.
pub(super) struct BranchWriter<B: Board> {
    walk: Walk<B>,
    guide: Guide<B::Maze>,
    memo: Memo<Position<B>>,
    sizes: Sizes,
    /// For each unfinished fork, the bytes and the lines that were written before it.
    forks: Vec<(usize, u64)>,
    text: PathText<B::Maze>,
}

impl<B: Board> BranchWriter<B> {
    pub fn new(board: B, guide: Guide<B::Maze>, sizes: Sizes) -> Self {
        let memo = Memo::new(sizes.memo_bytes);
        BranchWriter { walk: Walk::new(board), guide, memo, sizes, forks: Vec::new(), text: PathText::new() }
    }

    /// Adds the paths that begin with `prefix` to `lines` until it is full or `is_stopped`. Returns those left.
    pub fn write(
        &mut self,
        prefix: &[EdgeOf<B>],
        lines: &mut Lines,
        is_stopped: impl Fn() -> bool,
    ) -> Result<Option<Remainder<B::Maze>>, Error> {
        self.walk.restart(prefix);
        self.forks.clear();
        for events in 0usize.. {
            let Some(event) = self.walk.next() else { return Ok(None) };
            match event {
                Event::Goal => {
                    let (text, length) = self.text.of(self.walk.maze(), self.walk.moves());
                    lines.push(&text[..length]);
                }
                Event::Fork if B::HAS_REGIONS => self.recall_fork(lines),
                Event::ForkDone if B::HAS_REGIONS => self.remember_fork(lines),
                Event::Fork | Event::ForkDone => {}
            }
            let is_full = lines.text().len() >= self.sizes.chunk_bytes || lines.count() >= self.sizes.chunk_lines;
            if lines.count() > 0 && (is_full || events >= self.sizes.chunk_events) || is_stopped() {
                break;
            }
            self.guide.watch(&mut self.walk)?;
        }
        Ok(self.walk.remainder())
    }

    fn recall_fork(&mut self, lines: &mut Lines) {
        let Some(endings) = self.walk.position().and_then(|position| self.memo.endings(&position)) else {
            return self.forks.push((lines.text().len(), lines.count()));
        };
        let has_paths = !endings.lengths.is_empty();
        let (text, length) = self.text.of(self.walk.maze(), self.walk.moves());
        lines.push_each(text, length, endings);
        self.walk.skip_fork(has_paths);
    }

    fn remember_fork(&mut self, lines: &Lines) {
        if let (Some((bytes, count)), Some(position)) = (self.forks.pop(), self.walk.position())
            && lines.count() - count <= self.sizes.memo_paths
        {
            self.memo.store(position, &lines.text()[bytes..], self.text.len_of(self.walk.maze(), self.walk.moves()));
        }
    }
}
