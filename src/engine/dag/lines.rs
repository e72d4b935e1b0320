//! The states of a path that may not make some move. It crosses the maze line by line, with one run along each.

use super::graph::StateGraph;
use crate::graph::Grid;
use crate::graph::{Graph, OPEN, REQUIRED};
use crate::{Move, Step};

/// A layer is a row or a column, from the start's on.
pub(super) struct Lines<'a> {
    maze: &'a Grid,
    /// To the next line. Its reverse is forbidden.
    onward: Move,
    /// To the next position in a line.
    forth: Move,
    /// Whether a run may go either way. If not, every state is [`Run::Forth`].
    is_two_way: bool,
    /// The cell at the first position of the first line.
    origin: usize,
    positions: usize,
    /// For each line, the first and the last position that its run must span. If there is none, `u32::MAX` and 0.
    spans: Vec<(u32, u32)>,
    /// No path ends before this line.
    last_required: usize,
    /// `None` if a required cell is in none of the lines.
    start_position: Option<usize>,
    open_cells: usize,
    bits: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Run {
    /// The path has just entered the line.
    Undecided,
    Forth,
    Back,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    line: usize,
    position: usize,
    cell: usize,
    run: Run,
}

impl<'a> Lines<'a> {
    /// `None` if every move is allowed.
    pub fn new(maze: &'a Grid) -> Option<Lines<'a>> {
        let allows = |step: Move| maze.demands.moves & step.bit() != 0;
        let is_vertical = |step| matches!(step, Move::Down | Move::Up);
        let positions = |onward| if is_vertical(onward) { maze.width } else { maze.height };
        let onward =
            Move::ALL.into_iter().filter(|step| !allows(step.reverse())).min_by_key(|&step| positions(step))?;
        let sideways = if is_vertical(onward) { Move::Right } else { Move::Down };
        let forth = if allows(sideways) { sideways } else { sideways.reverse() };
        let start = maze.cell_at(maze.start);
        let start_position = match forth {
            Move::Down => start.row,
            Move::Left => maze.width - 1 - start.col,
            Move::Right => start.col,
            Move::Up => maze.height - 1 - start.row,
        };
        let mut lines = Lines {
            maze,
            onward,
            forth,
            is_two_way: allows(forth) && allows(forth.reverse()),
            origin: maze.start.wrapping_add(maze.neighbour(0, forth.reverse()).wrapping_mul(start_position)),
            positions: positions(onward),
            spans: Vec::new(),
            last_required: 0,
            start_position: Some(start_position),
            open_cells: 0,
            bits: 0.0,
        };
        lines.survey();
        Some(lines)
    }

    /// Takes in the lines, up to the first that no passage leads on from.
    fn survey(&mut self) {
        let mut required = 0;
        for line in 0.. {
            let (mut span, mut exits) = ((u32::MAX, 0), 0u32);
            for position in 0..self.positions {
                let flags = self.maze.cells[self.cell_at(line, position)];
                self.open_cells += usize::from(flags & OPEN != 0);
                exits += u32::from(flags & self.maze.demands.moves & self.onward.bit() != 0);
                if flags & REQUIRED != 0 {
                    span = (span.0.min(position as u32), position as u32);
                    (required, self.last_required) = (required + 1, line);
                }
            }
            self.spans.push(span);
            if exits == 0 {
                break;
            }
            self.bits += f64::from(exits).log2();
        }
        if !self.is_two_way {
            self.bits = self.bits.min((self.spans.len() + self.positions) as f64);
        }
        self.start_position = self.start_position.filter(|_| required == self.maze.demands.required);
    }

    fn cell_at(&self, line: usize, position: usize) -> usize {
        let offset = |step, times: usize| self.maze.neighbour(0, step).wrapping_mul(times);
        self.origin.wrapping_add(offset(self.onward, line)).wrapping_add(offset(self.forth, position))
    }

    fn runs(&self) -> &'static [Run] {
        if self.is_two_way { &[Run::Undecided, Run::Forth, Run::Back] } else { &[Run::Forth] }
    }

    /// Whether no required cell of its line lies before the spot, and whether none lies after it.
    fn clearance(&self, line: usize, position: usize) -> (bool, bool) {
        let (first, last) = self.spans[line];
        (position <= first as usize, position >= last as usize)
    }

    fn enter(&self, line: usize, position: usize, cell: usize) -> Option<Spot> {
        (self.is_two_way || self.clearance(line, position).0).then(|| Spot {
            line,
            position,
            cell,
            run: self.runs()[0],
        })
    }

    /// Whether the run has met all the required cells of its line.
    fn may_stop(&self, spot: Spot) -> bool {
        let (before, after) = self.clearance(spot.line, spot.position);
        (before || spot.run == Run::Forth) && (after || spot.run == Run::Back)
    }

    #[inline]
    fn follow(&self, spot: Spot, step: Move) -> Option<Spot> {
        let (Spot { line, position, run, .. }, cell) = (spot, self.maze.neighbour(spot.cell, step));
        if step == self.onward {
            return self.enter(line + 1, position, cell).filter(|_| self.may_stop(spot));
        }
        let (before, after) = self.clearance(line, position);
        let (way, may_begin, position) =
            if step == self.forth { (Run::Forth, before, position + 1) } else { (Run::Back, after, position - 1) };
        (run == way || (run == Run::Undecided && may_begin)).then_some(Spot { line, position, cell, run: way })
    }

    /// Where a position comes among the states of one run, and the other way round.
    fn rank(&self, run: Run, position: usize) -> usize {
        if run == Run::Back { self.positions - 1 - position } else { position }
    }
}

impl StateGraph for Lines<'_> {
    type State = Spot;
    type Edge = Move;

    const LENGTH_STEP: u32 = 2;

    fn step(&self, step: Move) -> Step {
        Step::Move(step)
    }

    fn layers(&self) -> usize {
        self.spans.len()
    }

    fn states_before(&self, layer: usize) -> usize {
        layer * self.runs().len() * self.positions
    }

    fn states(&self, line: usize) -> impl DoubleEndedIterator<Item = Spot> {
        let spots = self.runs().iter().flat_map(move |&run| {
            let positions = (0..self.positions).map(move |rank| self.rank(run, rank));
            positions.map(move |position| Spot { line, position, cell: self.cell_at(line, position), run })
        });
        spots.filter(|spot| self.maze.cells[spot.cell] & OPEN != 0)
    }

    fn place(&self, spot: Spot) -> (usize, usize) {
        let earlier_runs = if self.is_two_way { spot.run as usize } else { 0 };
        (spot.line, earlier_runs * self.positions + self.rank(spot.run, spot.position))
    }

    fn start(&self) -> Option<Spot> {
        self.enter(0, self.start_position?, self.maze.start)
    }

    fn edges(&self, spot: Spot) -> impl Iterator<Item = (Move, Spot)> {
        let moves = if self.maze.is_goal(spot.cell) { 0 } else { self.maze.cells[spot.cell] & self.maze.demands.moves };
        Move::each_of(moves).filter_map(move |step| Some((step, self.follow(spot, step)?)))
    }

    fn ending(&self, spot: Spot) -> Option<usize> {
        (self.maze.is_goal(spot.cell) && spot.line >= self.last_required && self.may_stop(spot)).then_some(0)
    }

    fn cell(&self, spot: Spot) -> usize {
        spot.cell
    }

    fn live_states(&self) -> usize {
        self.open_cells * self.runs().len()
    }

    fn bits(&self) -> f64 {
        self.bits
    }
}
