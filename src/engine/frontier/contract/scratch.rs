//! A worker's scratch table. The next batch is prefetched while this one is added, so memory and arithmetic overlap.
//! The blocks are short and scattered, so the processor cannot foresee them.

use std::ops::Range;

use crate::engine::frontier::common::vectors::{Pages, request};

#[derive(Default)]
pub struct Scratch {
    pub pages: Pages,
    pub prefetch: Prefetch,
}

const LINE: usize = 64;

#[derive(Default)]
pub struct Prefetch {
    /// Addresses, with the next block last.
    blocks: Vec<Range<usize>>,
    /// Lines to ask for with each unit of work, and those owed so far, in 65,536ths.
    rate: usize,
    owed: usize,
}

impl Prefetch {
    /// Spreads `blocks` evenly over so much `work`.
    pub fn plan(&mut self, blocks: impl Iterator<Item = Range<usize>>, work: usize) {
        self.blocks.clear();
        self.blocks.extend(blocks.filter(|block| !block.is_empty()).map(|block| block.start / LINE * LINE..block.end));
        self.blocks.reverse();
        let lines: usize = self.blocks.iter().map(|block| block.len().div_ceil(LINE)).sum();
        (self.rate, self.owed) = ((lines << 16).div_ceil(work.max(1)), 0);
    }

    #[inline(always)]
    pub fn advance(&mut self, work: usize) {
        self.owed += work * self.rate;
        while self.owed >> 16 > 0
            && let Some(block) = self.blocks.last_mut()
        {
            let lines = block.len().div_ceil(LINE).min(self.owed >> 16);
            (0..lines).for_each(|line| request(block.start + line * LINE));
            self.owed -= lines << 16;
            block.start += lines * LINE;
            if block.start >= block.end {
                self.blocks.pop();
            }
        }
    }
}
