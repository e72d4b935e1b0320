//! The board for a maze that fits a few machine words, where a flood fill moves all cells at once.

use std::sync::Arc;

use crate::Move;
use crate::engine::search::bits::Bits;
use crate::engine::search::board::Board;
use crate::graph::Grid;
use crate::graph::{GOAL, OPEN};

#[derive(Clone)]
pub(super) struct Bitboard<const WORDS: usize> {
    maze: Arc<Grid>,
    prune: bool,
    /// The cells with a passage down.
    down: Bits<WORDS>,
    /// The cells with a passage to the right.
    right: Bits<WORDS>,
    goals: Bits<WORDS>,
    /// The cells that the path may still use.
    free: Bits<WORDS>,
    /// What `free` was before each cell of the path.
    history: Vec<Bits<WORDS>>,
}

impl<const WORDS: usize> Bitboard<WORDS> {
    /// `maze` has at most 64 cells to a word.
    pub fn new(maze: Arc<Grid>, prune: bool) -> Self {
        let flagged =
            |flag: u8| (0..maze.cells.len()).filter(|&cell| maze.cells[cell] & flag != 0).fold(Bits::EMPTY, Bits::with);
        let (down, right) = (flagged(Move::Down.bit()), flagged(Move::Right.bit()));
        let (goals, free) = (flagged(GOAL), flagged(OPEN));
        Bitboard { maze, prune, down, right, goals, free, history: Vec::new() }
    }

    /// For each of the four directions, the cells that a passage that way joins to one of `cells`.
    #[inline(always)]
    fn beside(&self, cells: Bits<WORDS>) -> [Bits<WORDS>; 4] {
        let width = self.maze.width;
        [
            (cells & self.down).later(width),
            cells.earlier(width) & self.down,
            (cells & self.right).later(1),
            cells.earlier(1) & self.right,
        ]
    }

    /// The free cells that reach a goal through free cells, less a pocket that a path from `head` cannot use.
    ///
    /// Where the flood narrows to one cell after it has passed `head`, all beyond hangs by that cell. In a long
    /// strip such pockets differ in exponentially many ways, which would defeat a cache.
    fn flood_from_goals(&self, head: usize) -> Bits<WORDS> {
        let spread = |cells| {
            let [a, b, c, d] = self.beside(cells);
            (a | b | c | d) & self.free
        };
        let ways_on = spread(Bits::EMPTY.with(head));
        let (mut reached, mut before_pocket) = (self.goals, None);
        loop {
            let wave = spread(reached) & !reached;
            if wave == Bits::EMPTY {
                return before_pocket.unwrap_or(reached);
            }
            reached = reached | wave;
            // In one word there is too little room for pockets to repay the look.
            if WORDS > 1 {
                if wave & ways_on != Bits::EMPTY {
                    before_pocket = None;
                }
                if before_pocket.is_none() && wave.len() == 1 {
                    before_pocket = Some(reached);
                }
            }
        }
    }

    /// `region` without the blind corridors that a path from `head` cannot use. They would only waste a
    /// step or two, but regions that differ by them alone would miss each other in a cache.
    fn without_blind_corridors(&self, region: Bits<WORDS>, head: usize) -> Bits<WORDS> {
        settle(region, |region| {
            let [a, b, c, d] = self.beside(region.with(head));
            let has_two_neighbours = a & b | c & d | (a | b) & (c | d);
            region & (has_two_neighbours | self.goals)
        })
    }

    fn free_passages(&self, cell: usize) -> u8 {
        self.maze.passages_to(cell, |next| self.free.contains(next))
    }
}

/// Applies `step` until nothing changes.
fn settle<T: Copy + Eq>(mut value: T, step: impl Fn(T) -> T) -> T {
    loop {
        let next = step(value);
        if next == value {
            return value;
        }
        value = next;
    }
}

impl<const WORDS: usize> Board for Bitboard<WORDS> {
    type Maze = Grid;
    type Region = Bits<WORDS>;

    const HAS_REGIONS: bool = true;

    fn maze(&self) -> &Grid {
        &self.maze
    }

    fn admits(&self, _step: Move, _cell: usize) -> bool {
        true
    }

    #[inline]
    fn enter(&mut self, _by: Option<Move>, cell: usize) -> u8 {
        self.history.push(self.free);
        self.free = self.free.without(cell);
        let passages = self.free_passages(cell);
        // A cell with one way on cannot have split the free cells.
        if !self.prune || passages.count_ones() < 2 {
            return passages;
        }
        self.free = self.without_blind_corridors(self.flood_from_goals(cell), cell);
        self.free_passages(cell)
    }

    fn leave(&mut self, _cell: usize) {
        self.free = self.history.pop().expect("a cell is entered before it is left");
    }

    fn region(&self) -> Option<Bits<WORDS>> {
        Some(self.free)
    }
}
