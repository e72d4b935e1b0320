//! A count by search that pauses for checkpoints. `docs/checkpoint-format.md` defines what it saves.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use dashu_int::UBig;

use super::board::{Board, EdgeOf, Searchable};
use super::remainder::Remainder;
use super::tally::{Counts, Tally};
use crate::control::checkpoint::{Checkpoint, Content, Reader, Writer};
use crate::control::lock::lock;
use crate::control::parallel;
use crate::{Error, Options};

/// Forks between two looks at the clock, just after a save and at most. The first is the least work between saves.
const FORKS_PER_LOOK: (u32, u32) = (64, 1 << 13);
/// The share of the work that is done is saved in fixed point, with this as the whole.
const WHOLE: f64 = (1u64 << 32) as f64;

/// Each path is in `found`, in a paused tally or in a waiting branch, or else a worker has it.
pub(super) struct Unfinished<B: Board> {
    found: UBig,
    /// Roughly the share of the work that is done.
    done: f64,
    /// They outlive a save, so that their unfinished forks still reach the cache.
    paused: Vec<Tally<B>>,
    /// The last is taken first.
    waiting: Vec<Remainder<B::Maze>>,
}

impl<B: Board> Unfinished<B> {
    pub fn new(maze: &B::Maze, prefixes: Vec<Vec<EdgeOf<B>>>) -> Self {
        let waiting = prefixes.into_iter().rev().filter_map(|prefix| Remainder::of_prefix(maze, prefix)).collect();
        Unfinished { found: UBig::ZERO, done: 0.0, paused: Vec::new(), waiting }
    }

    pub fn read(maze: &B::Maze, mut reader: Reader) -> Result<Self, Error> {
        let (found, done) = (reader.big()?, (reader.number()? as f64 / WHOLE).min(1.0));
        let mut waiting = Vec::new();
        for _ in 0..reader.number()? {
            let (moves, untried) = maze.load_remainder(&reader.string()?).ok_or_else(|| reader.damaged())?;
            waiting.extend(Remainder::new(moves, untried));
        }
        Ok(Unfinished { found, done, paused: Vec::new(), waiting })
    }

    fn write(&self, maze: &B::Maze, writer: &mut Writer) -> io::Result<()> {
        let rests: Vec<_> = self.paused.iter().filter_map(Tally::rest).collect();
        writer.big(&(self.paused.iter().map(Tally::found).sum::<UBig>() + &self.found))?;
        writer.number((self.done * WHOLE) as u64)?;
        writer.number((self.waiting.len() + rests.len()) as u64)?;
        self.waiting.iter().chain(&rests).try_for_each(|remainder| {
            let mut bytes = Vec::new();
            remainder.cells().for_each(|(untried, next)| maze.save_vertex(untried, next, &mut bytes));
            writer.string(&bytes)
        })
    }

    /// Counts what is left, and saves whenever that is due.
    pub fn finish(
        mut self,
        board: &B,
        cache: &Counts<B>,
        options: &Options,
        checkpoint: &Checkpoint,
    ) -> Result<UBig, Error> {
        let threads = rayon::current_num_threads();
        options.monitor.advance(self.done);
        loop {
            self.spread_over(threads);
            let branches = self.paused.len() + self.waiting.iter().map(Remainder::branches).sum::<usize>();
            let share = (1.0 - self.done) / branches.max(1) as f64;
            let interval = Interval { board, cache, options, checkpoint, share, progress: Mutex::new(self) };
            parallel::for_each(threads, &|_| interval.work())?;
            self = interval.progress.into_inner().unwrap_or_else(PoisonError::into_inner);
            if self.paused.is_empty() && self.waiting.is_empty() {
                return Ok(self.found);
            }
            checkpoint.save(Content::Progress, |writer| self.write(board.maze(), writer))?;
            options.monitor.check()?;
        }
    }

    /// Breaks up the last long branches, if they would leave threads idle.
    fn spread_over(&mut self, threads: usize) {
        if self.waiting.is_empty() && self.paused.len() < threads {
            for tally in self.paused.drain(..) {
                self.found += tally.found();
                self.waiting.extend(tally.rest());
            }
        }
    }
}

/// The work between two saves.
struct Interval<'a, B: Board> {
    board: &'a B,
    cache: &'a Counts<B>,
    options: &'a Options,
    checkpoint: &'a Checkpoint,
    /// Of the whole work, for each branch.
    share: f64,
    progress: Mutex<Unfinished<B>>,
}

impl<B: Board> Interval<'_, B> {
    fn progress(&self) -> MutexGuard<'_, Unfinished<B>> {
        lock(&self.progress)
    }

    fn take(&self) -> Option<Tally<B>> {
        let (mut progress, mut prefix) = (self.progress(), Vec::new());
        progress.paused.pop().or_else(move || {
            let others = progress.waiting.pop()?.split_first(&mut prefix);
            progress.waiting.extend(others);
            drop(progress);
            Some(Tally::new(self.board, &prefix, self.options))
        })
    }

    /// One worker's part.
    fn work(&self) -> Result<(), Error> {
        let (mut wait, mut forks) = (FORKS_PER_LOOK.0, 0);
        let mut pauses = || {
            forks += 1;
            if forks < wait {
                return self.options.monitor.check().is_err();
            }
            (wait, forks) = ((2 * wait).min(FORKS_PER_LOOK.1), 0);
            self.checkpoint.is_due()
        };
        while let Some(mut tally) = self.take() {
            if !tally.run(self.cache, &mut pauses)? {
                self.progress().paused.push(tally);
                break;
            }
            self.options.monitor.advance(self.share);
            let mut progress = self.progress();
            progress.found += tally.found();
            progress.done += self.share;
        }
        Ok(())
    }
}
