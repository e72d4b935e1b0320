//! The search on a grid, whose boards move all cells at once, and rely on its colours and its two-way passages.
//! `shortest` and `detour` are searches of another kind.

mod bitboard;
mod crop;
mod detour;
mod ruled;
mod shortest;

use std::sync::Arc;

use super::board::{Branches, Searchable, Task};
use super::large_board::LargeBoard;
use crate::graph::path::letter;
use crate::graph::{Graph, Grid, PASSAGES};
use crate::{Error, Move, Options};
use bitboard::Bitboard;
pub(crate) use detour::shortest_via;
use ruled::RuledBoard;
pub(crate) use ruled::least_length;
pub(crate) use shortest::shortest;

/// The most that one walk takes for each cell, and besides for each open cell, which may all be on its path.
const PLAIN_BYTES: [f64; 2] = [1.5, 8.0];
const RULED_BYTES: [f64; 2] = [25.0, 55.0];
/// For each stop that the bounds of a length limit reckon with, and each cell.
const STOP_BYTES: f64 = 4.0;

impl Searchable for Grid {
    fn run_on_board<T: Task<Grid>>(&self, options: &Options, task: T) -> Result<T::Output, Error> {
        let (maze, prune) = (Arc::new(crop::to_open_cells(self)), options.prune);
        match maze.cells.len().div_ceil(64).max(options.tuning().dfs_min_words) {
            ..=2 if maze.has_rules() => task.run(RuledBoard::<2>::new(maze)),
            3..=16 if maze.has_rules() => task.run(RuledBoard::<16>::new(maze)),
            _ if maze.has_rules() => task.run(RuledBoard::<0>::new(maze)),
            ..=1 => task.run(Bitboard::<1>::new(maze, prune)),
            2 => task.run(Bitboard::<2>::new(maze, prune)),
            3..=4 => task.run(Bitboard::<4>::new(maze, prune)),
            5..=16 => task.run(Bitboard::<16>::new(maze, prune)),
            _ => task.run(LargeBoard::new(maze, prune)),
        }
    }

    fn walk_bytes(&self) -> f64 {
        let [each_cell, each_open] = if self.has_rules() { RULED_BYTES } else { PLAIN_BYTES };
        let stops = ruled::most_stops(self).min(self.demands.required) as f64;
        (each_cell + stops * STOP_BYTES) * self.cells.len() as f64 + each_open * self.open_cells() as f64
    }

    fn forks(&self) -> usize {
        self.junctions()
    }

    fn loops(&self) -> usize {
        (self.passages() + 1).saturating_sub(self.open_cells())
    }

    /// In the open it doubles with every third cell or so.
    fn search_nanoseconds(&self) -> f64 {
        (self.open_cells() as f64 / 3.0).exp2()
    }

    /// A path is settled by its goal and by the side of it that each corner of a cell lies on.
    fn most_count_bits(&self) -> usize {
        self.cells.len() + 32
    }

    fn residual(&self, prefix: &[Move]) -> Grid {
        let mut rest = self.clone();
        for &step in prefix {
            let cell = rest.start;
            rest.demands.required -= usize::from(rest.is_required(cell));
            Move::each_of(rest.cells[cell]).for_each(|side| rest.close(cell, side));
            rest.cells[cell] = 0;
            rest.start = rest.neighbour(cell, step);
        }
        rest.demands = rest.demands.after(prefix.len());
        rest
    }

    const HAS_ONLY_LETTERS: bool = true;

    #[inline]
    fn push_text(&self, moves: &[Move], text: &mut Vec<u8>) {
        text.extend(moves.iter().copied().map(letter));
    }

    fn save_vertex(&self, untried: u8, next: Option<Move>, bytes: &mut Vec<u8>) {
        bytes.push(untried | next.map_or(0, |step| (step as u8) << 4));
    }

    fn load_remainder(&self, bytes: &[u8]) -> Option<Branches<Grid>> {
        let moves = bytes.split_last()?.1.iter().map(|byte| Move::ALL[usize::from(byte >> 4 & 3)]).collect();
        Some((moves, bytes.iter().map(|byte| byte & PASSAGES).collect()))
    }

    fn save_edge(&self, step: Move, bytes: &mut Vec<u8>) {
        bytes.push(step as u8);
    }
}
