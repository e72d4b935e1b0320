//! The depth-first search itself, as a stream of events that its consumer pulls.

use super::board::{Board, EdgeOf, EdgesOf};
use super::remainder::Remainder;
use crate::graph::{EdgeSet, Graph};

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

/// Follows, in path order, every path that begins with a prefix. In a grid it takes two bytes a step.
pub(super) struct Walk<B: Board> {
    board: B,
    /// The last cell of the path so far. It is never a goal.
    head: usize,
    /// The edges still to try from each cell of the path. They are marked while an [`Event::ForkDone`] is owed for it.
    untried: Vec<EdgesOf<B>>,
    /// The moves to `head`, and one more just after an [`Event::Goal`].
    moves: Vec<EdgeOf<B>>,
    /// The cells of the path that the walk does not turn back from.
    fixed: usize,
    /// No path that was found or skipped shares more than this many moves with the present one.
    barren_from: usize,
    /// The board's work when a path was last found or skipped, or the walk began anew.
    fruitful_at: u64,
    /// The edges of the start that the board offers.
    first_moves: EdgesOf<B>,
}

impl<B: Board> Walk<B> {
    /// A walk over all paths. Nothing is visited on `board`.
    pub fn new(mut board: B) -> Self {
        let head = board.maze().start();
        let first_moves = board.enter(None, head);
        Walk {
            board,
            head,
            untried: vec![first_moves],
            moves: Vec::new(),
            fixed: 1,
            barren_from: 0,
            fruitful_at: 0,
            first_moves,
        }
    }

    /// A walk over the paths with `prefix`, which may be any moves. The event at its end, if any, comes first.
    pub fn along(board: B, prefix: &[EdgeOf<B>]) -> Self {
        let mut walk = Walk::new(board);
        let Some((last, passed)) = prefix.split_last() else { return walk };
        let mut offered = std::mem::take(&mut walk.untried[0]);
        (walk.fixed, walk.barren_from) = (prefix.len(), passed.len());
        for &step in passed {
            let cell = offered.contains(step).then(|| walk.maze().head(walk.head, step));
            let Some(cell) = cell.filter(|&cell| !walk.maze().is_goal(cell) && walk.board.admits(step, cell)) else {
                return walk;
            };
            offered = walk.board.enter(Some(step), cell);
            walk.advance(step, cell, Default::default());
        }
        walk.fruitful_at = walk.board.work();
        if offered.contains(*last) {
            walk.untried[passed.len()] = EdgeSet::only(*last);
        }
        walk
    }

    /// Begins anew on the paths with `prefix`, retracing only the moves that differ from the present ones.
    /// Some walk on this maze has offered each move of `prefix`. The event at its end, if any, comes first.
    pub fn restart(&mut self, prefix: &[EdgeOf<B>]) {
        let passed = &prefix[..prefix.len().saturating_sub(1)];
        self.moves.truncate(self.untried.len() - 1);
        let shared = self.moves.iter().zip(passed).take_while(|(own, new)| own == new).count();
        while self.moves.len() > shared {
            self.retreat();
        }
        self.untried.fill(Default::default());
        self.fixed = passed.len() + 1;
        self.barren_from = passed.len();
        for &step in &passed[shared..] {
            let cell = self.board.maze().head(self.head, step);
            if !self.board.admits(step, cell) {
                return;
            }
            self.board.enter(Some(step), cell);
            self.advance(step, cell, Default::default());
        }
        self.fruitful_at = self.board.work();
        self.untried[passed.len()] = prefix.last().map_or(self.first_moves, |&last| EdgeSet::only(last));
    }

    /// The moves from the start to the place of the latest event.
    pub fn moves(&self) -> &[EdgeOf<B>] {
        &self.moves
    }

    /// At a fork's events, its key for a cache, if the board gives one.
    pub fn position(&self) -> Option<Position<B>> {
        Some((self.head as u32, self.board.region()?))
    }

    pub fn maze(&self) -> &B::Maze {
        self.board.maze()
    }

    pub fn work(&self) -> u64 {
        self.board.work()
    }

    /// The work since the latest path.
    pub fn barren_work(&self) -> u64 {
        self.board.work() - self.fruitful_at
    }

    /// The lengths of the present prefixes that have had no path and end in a cell with a way still to try, longest
    /// first.
    pub fn barren_forks(&self) -> impl Iterator<Item = usize> {
        (self.barren_from + 1..self.untried.len()).rev().filter(|&depth| self.has_untried(depth))
    }

    /// Whether a way is still to try from the cell that `depth` moves lead to.
    pub fn has_untried(&self, depth: usize) -> bool {
        !self.untried[depth].is_empty()
    }

    /// Tries nothing more that begins with the first `depth` moves. Each [`Event::ForkDone`] still follows.
    pub fn abandon(&mut self, depth: usize) {
        self.untried[depth..]
            .iter_mut()
            .for_each(|untried| *untried = EdgesOf::<B>::default().marked(untried.is_marked()));
    }

    /// After an [`Event::Fork`], turns back from it. No [`Event::ForkDone`] follows.
    pub fn skip_fork(&mut self, has_paths: bool) {
        self.retreat();
        if has_paths || !B::HAS_RULES {
            self.note_path();
        }
    }

    /// After an [`Event::Goal`], that path and all that the walk has yet to follow.
    pub fn remainder_with_path(mut self) -> Option<Remainder<B::Maze>> {
        let untried = self.untried.last_mut()?;
        *untried = untried.with_first(self.moves.pop()?);
        self.remainder()
    }

    /// What the walk has yet to follow, if anything. A branch in which it has found nothing so far is left whole:
    /// it may be a dead end, which each of its pieces would search again.
    pub fn remainder(&self) -> Option<Remainder<B::Maze>> {
        self.remainder_within(self.barren_from.min(self.untried.len() - 1))
    }

    /// Exactly what the walk has yet to follow, if anything.
    pub fn untried(&self) -> Option<Remainder<B::Maze>> {
        self.remainder_within(self.untried.len() - 1)
    }

    /// The branch that the walk is in after `depth` moves is left whole.
    fn remainder_within(&self, depth: usize) -> Option<Remainder<B::Maze>> {
        let mut untried: Vec<_> = self.untried[..=depth].iter().map(|edges| edges.marked(false)).collect();
        if depth + 1 < self.untried.len() {
            untried[depth] = untried[depth].with_first(self.moves[depth]);
        }
        Remainder::new(self.moves[..depth].to_vec(), untried)
    }

    fn note_path(&mut self) {
        self.barren_from = self.moves.len();
        if B::HAS_RULES {
            self.fruitful_at = self.board.work();
        }
    }

    fn advance(&mut self, step: EdgeOf<B>, cell: usize, untried: EdgesOf<B>) {
        self.head = cell;
        self.moves.push(step);
        self.untried.push(untried);
    }

    fn retreat(&mut self) {
        if let Some(step) = self.moves.pop() {
            self.untried.pop();
            self.barren_from = self.barren_from.min(self.moves.len());
            self.board.leave(self.head);
            self.head = self.board.maze().tail(self.head, step);
        }
    }
}

impl<B: Board> Iterator for Walk<B> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        self.moves.truncate(self.untried.len() - 1);
        loop {
            let untried = self.untried.last_mut()?;
            let Some(step) = untried.first() else {
                if std::mem::take(untried).is_marked() {
                    return Some(Event::ForkDone);
                }
                if self.untried.len() <= self.fixed {
                    return None;
                }
                self.retreat();
                continue;
            };
            *untried = untried.without_first();
            let cell = self.board.maze().head(self.head, step);
            if self.board.maze().is_goal(cell) {
                if !self.board.completes(step) {
                    continue;
                }
                self.note_path();
                self.moves.push(step);
                return Some(Event::Goal);
            }
            if !self.board.admits(step, cell) {
                continue;
            }
            let passages = self.board.enter(Some(step), cell);
            if passages.has_several() {
                self.advance(step, cell, passages.marked(true));
                return Some(Event::Fork);
            }
            self.advance(step, cell, passages);
        }
    }
}
