//! The depth-first search itself, as a stream of events that its consumer pulls.

use super::board::Board;
use crate::{Maze, Move};

/// What a walk came to. Corridors are passed in silence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// [`Walk::moves`] is a whole path.
    Goal,
    /// [`Walk::moves`] leads to a cell with several ways on.
    Fork,
    /// Every way on from the latest unfinished fork has been followed. The walk stands at that fork again.
    ForkDone,
}

/// A path's last cell and the cells that it may still use, which together decide how it can be finished.
pub(super) type Position<B> = (u32, <B as Board>::Region);

struct Frame {
    cell: u32,
    untried: u8,
    /// Whether a [`Event::ForkDone`] is owed for this cell.
    is_open_fork: bool,
}

/// Follows, in path order, every path that begins with a prefix.
pub(super) struct Walk<'a, B> {
    maze: &'a Maze,
    board: B,
    /// The cells of the path so far. A goal is never among them.
    stack: Vec<Frame>,
    moves: Vec<Move>,
}

impl<'a, B: Board> Walk<'a, B> {
    /// `prefix` is empty, or what [`Walk::moves`] was at an event. That event then comes first.
    pub fn new(maze: &'a Maze, board: &B, prefix: &[Move]) -> Self {
        let mut walk = Walk { maze, board: board.clone(), stack: Vec::new(), moves: prefix.to_vec() };
        let mut cell = maze.start;
        let Some((last, passed)) = prefix.split_last() else {
            walk.enter(cell, |passages| passages);
            return walk;
        };
        for &step in passed {
            walk.enter(cell, |_| 0);
            cell = maze.neighbour(cell, step);
        }
        walk.enter(cell, |_| last.bit());
        walk
    }

    /// The moves from the start to the latest [`Event::Goal`] or [`Event::Fork`].
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// At a fork's events, its key for a cache, if the board gives one.
    pub fn position(&self) -> Option<Position<B>> {
        Some((self.stack.last()?.cell, self.board.region()?))
    }

    /// After an [`Event::Fork`], turns back from it. No [`Event::ForkDone`] follows.
    pub fn skip_fork(&mut self) {
        self.leave();
    }

    fn enter(&mut self, cell: usize, choose: impl FnOnce(u8) -> u8) {
        let untried = choose(self.board.enter(cell));
        self.stack.push(Frame { cell: cell as u32, untried, is_open_fork: false });
    }

    fn leave(&mut self) {
        if let Some(frame) = self.stack.pop() {
            self.board.leave(frame.cell as usize);
        }
    }
}

impl<B: Board> Iterator for Walk<'_, B> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        loop {
            let frame = self.stack.last_mut()?;
            let Some(step) = Move::first_of(frame.untried) else {
                if std::mem::take(&mut frame.is_open_fork) {
                    return Some(Event::ForkDone);
                }
                self.leave();
                continue;
            };
            frame.untried &= !step.bit();
            let cell = self.maze.neighbour(frame.cell as usize, step);
            self.moves.truncate(self.stack.len() - 1);
            self.moves.push(step);
            if self.maze.is_goal(cell) {
                return Some(Event::Goal);
            }
            let untried = self.board.enter(cell);
            let is_open_fork = untried.count_ones() > 1;
            self.stack.push(Frame { cell: cell as u32, untried, is_open_fork });
            if is_open_fork {
                return Some(Event::Fork);
            }
        }
    }
}
