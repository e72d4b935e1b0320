//! What steps cost. Costs are compared as whole numbers, so that equal ones are always found equal.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::arcs::Arcs;
use crate::Error;

/// No path costs more ticks than this, so a few such costs add up without overflow.
pub(crate) const MOST_TICKS: u64 = 1 << 61;

/// The cost of a path, from [`Maze::cost`](crate::Maze::cost). A whole number displays exactly, and any other as its
/// `f64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// It is `(plain + roots * sqrt(2)) / denominator`.
    plain: u64,
    roots: u64,
    denominator: u64,
}

impl From<Cost> for f64 {
    fn from(Cost { plain, roots, denominator }: Cost) -> f64 {
        (plain as f64 + roots as f64 * SQRT_2) / denominator as f64
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_whole = self.roots == 0 && self.plain.is_multiple_of(self.denominator);
        if is_whole { (self.plain / self.denominator).fmt(f) } else { f64::from(*self).fmt(f) }
    }
}

/// The cost of entering each cell, in reading order, as fractions with one denominator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellCosts {
    pub numerators: Arc<[u32]>,
    pub denominator: u32,
}

/// The direction of the latest step, by its index in the maze's list of them. Before the first step it is
/// [`CostModel::no_heading`].
pub(crate) type Heading = u8;

/// Gives the cost of a step in *ticks*, which are whole numbers in proportion to the true costs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CostModel {
    cells: Option<CellCosts>,
    /// In a graph, they have the costs in place of the cells.
    arcs: Option<Arc<Arcs>>,
    /// The directions whose steps cost the square root of 2 times as much.
    long_directions: Range<u8>,
    directions: u8,
    /// For a change of direction, over the cells' denominator.
    turn: u64,
    /// The ticks for one unit of a plain step and of a long one.
    ticks: [u64; 2],
    /// The least numerator of an open cell.
    least_entry: u64,
}

impl CostModel {
    pub const UNIT: CostModel = CostModel {
        cells: None,
        arcs: None,
        long_directions: 0..0,
        directions: 0,
        turn: 0,
        ticks: [1, 1],
        least_entry: 1,
    };

    /// Fails if a path through all the `open` cells could cost more than [`MOST_TICKS`].
    pub fn new(
        cells: Option<CellCosts>,
        directions: u8,
        long_directions: Range<u8>,
        turn_cost: u32,
        open: impl Iterator<Item = usize>,
    ) -> Result<CostModel, Error> {
        let mut model = CostModel { cells, directions, long_directions, ..CostModel::UNIT };
        model.turn = u64::from(turn_cost) * model.denominator();
        if model.is_unit() {
            return Ok(CostModel::UNIT);
        }
        let entries = open.map(|cell| model.cell_entry(cell));
        let (count, sum, least) =
            entries.fold((0u64, 0, u64::MAX), |(count, sum, least), it| (count + 1, sum + it, it.min(least)));
        // The fractions that approach the square root of 2. None with a smaller denominator lies between one of them
        // and the root. No path has as many long units as that denominator, so ticks order paths as true costs do.
        while !model.long_directions.is_empty() && model.ticks[0] <= sum.min(u32::MAX.into()) {
            model.ticks = [model.ticks[0] + model.ticks[1], 2 * model.ticks[0] + model.ticks[1]];
        }
        let most = model.turn.saturating_mul(count).saturating_add(sum).saturating_mul(model.ticks[1]);
        if most > MOST_TICKS {
            return Err(too_costly());
        }
        Ok(CostModel { least_entry: least.min(sum), ..model })
    }

    /// Fails if a path through all the vertices could cost more than [`MOST_TICKS`].
    pub fn of_arcs(arcs: &Arc<Arcs>) -> Result<CostModel, Error> {
        if arcs.iter().all(|(.., numerator)| numerator == arcs.denominator) {
            return Ok(CostModel::UNIT);
        }
        let mut costliest_entries = vec![0; arcs.vertices()];
        arcs.iter().for_each(|(_, to, numerator)| costliest_entries[to] = numerator.max(costliest_entries[to]));
        if costliest_entries.into_iter().fold(0, u64::saturating_add) > MOST_TICKS {
            return Err(too_costly());
        }
        Ok(CostModel { arcs: Some(arcs.clone()), least_entry: 0, ..CostModel::UNIT })
    }

    /// Whether every step costs 1, so that a path's cost is its length.
    pub fn is_unit(&self) -> bool {
        self.cells.is_none() && self.depends_only_on_cells()
    }

    pub fn depends_only_on_cells(&self) -> bool {
        self.long_directions.is_empty() && self.turn == 0 && self.arcs.is_none()
    }

    pub fn cells(&self) -> Option<&CellCosts> {
        self.cells.as_ref()
    }

    /// How many headings must be told apart. They all cost the same if turns are free.
    pub fn headings(&self) -> usize {
        usize::from(self.no_heading()) + 1
    }

    /// The heading from which no direction is a turn.
    pub fn no_heading(&self) -> Heading {
        if self.turn == 0 { 0 } else { self.directions }
    }

    /// After a step in `direction`.
    #[inline(always)]
    pub fn heading(&self, direction: u8) -> Heading {
        if self.turn == 0 { 0 } else { direction }
    }

    pub fn turn_ticks(&self) -> u64 {
        self.turn * self.ticks[0]
    }

    /// For a step in `direction` from the first of two `cells` to the second, turns aside.
    #[inline(always)]
    pub fn entry_ticks(&self, direction: u8, cells: [usize; 2]) -> u64 {
        self.entry(cells) * self.ticks[usize::from(self.long_directions.contains(&direction))]
    }

    #[inline(always)]
    pub fn step_ticks(&self, heading: Heading, direction: u8, cells: [usize; 2]) -> u64 {
        self.entry_ticks(direction, cells) + if self.turns(heading, direction) { self.turn_ticks() } else { 0 }
    }

    /// The least that a plain step and a long one can cost.
    pub fn least_ticks(&self) -> [u64; 2] {
        self.ticks.map(|ticks| ticks * self.least_entry)
    }

    /// Of the empty path.
    pub fn nothing(&self) -> Cost {
        Cost { plain: 0, roots: 0, denominator: self.denominator() }
    }

    pub fn add_step(&self, cost: &mut Cost, heading: Heading, direction: u8, cells: [usize; 2]) {
        *(if self.long_directions.contains(&direction) { &mut cost.roots } else { &mut cost.plain }) +=
            self.entry(cells);
        cost.plain += if self.turns(heading, direction) { self.turn } else { 0 };
    }

    pub fn ticks_of(&self, cost: Cost) -> u64 {
        cost.plain * self.ticks[0] + cost.roots * self.ticks[1]
    }

    #[inline(always)]
    fn turns(&self, heading: Heading, direction: u8) -> bool {
        heading != direction && heading != self.directions
    }

    #[inline(always)]
    fn entry(&self, [from, to]: [usize; 2]) -> u64 {
        self.arcs.as_ref().map_or_else(|| self.cell_entry(to), |arcs| arcs.numerator(from, to))
    }

    #[inline(always)]
    fn cell_entry(&self, cell: usize) -> u64 {
        self.cells.as_ref().map_or(1, |cells| cells.numerators[cell].into())
    }

    fn denominator(&self) -> u64 {
        let of_cells = self.cells.as_ref().map_or(1, |cells| cells.denominator.into());
        self.arcs.as_ref().map_or(of_cells, |arcs| arcs.denominator)
    }
}

pub(crate) fn too_costly() -> Error {
    Error::unsupported("the costs are too great to compare exactly; use smaller or rounder ones")
}
