//! Lower bounds on the moves that a path still needs.

use crate::graph::Graph;
use crate::prune::{self, Detours, Stops, distances_from};

/// The most required cells whose best order is worked out.
const MOST_STOPS: usize = 10;
/// After so many partial orders of the stops, a detour is taken to be possible.
const MOST_ORDERS: u32 = 48;

/// Every bound holds for any walk that passes through no goal, even one that visits a cell twice.
pub(super) struct Bounds {
    /// The required cells, but for the start and a goal, which every path visits anyway. The first are the stops.
    pub required: Vec<usize>,
    stops: usize,
    detours: Detours<u32>,
    /// For each cell, its row and its column if it is in a grid, and its distance from the start.
    places: Vec<[u32; 3]>,
    is_grid: bool,
}

impl Bounds {
    /// The most that the bounds for `maze` take.
    pub fn bytes(maze: &impl Graph) -> usize {
        let numbers_per_cell = 5 + maze.demands().required.min(MOST_STOPS);
        maze.vertices() * numbers_per_cell * size_of::<u32>() + 3 * maze.demands().required * size_of::<usize>()
    }

    pub fn new<G: Graph>(maze: &G) -> Bounds {
        let required = prune::stops(maze, MOST_STOPS);
        let stops = required.len().min(MOST_STOPS);
        let detours = Detours::in_moves(maze, &required[..stops]);
        let columns = maze.columns() as u32;
        let place = |(cell, distance)| [cell as u32 / columns, cell as u32 % columns, distance];
        let places = distances_from(maze, maze.start()).into_iter().enumerate().map(place).collect();
        Bounds { required, stops, detours, places, is_grid: G::IS_GRID }
    }

    /// The stops in a set of required cells, which has one bit for each.
    pub fn stops_among(&self, required: &[u32]) -> Stops {
        required.first().map_or(0, |&word| word as usize & ((1 << self.stops) - 1))
    }

    /// From `cell` through `stops` to a goal.
    pub fn to_finish(&self, cell: usize, stops: Stops) -> u64 {
        self.detours.to_finish(cell, stops).into()
    }

    /// From one cell to another, which are no goals. A move brings any third cell nearer by one at most.
    pub fn between(&self, one: usize, other: usize) -> u64 {
        if !self.is_grid {
            let by_others =
                self.detours.row(one).iter().zip(self.detours.row(other)).map(|(a, b)| a.saturating_sub(*b));
            return by_others.fold(self.places[other][2].saturating_sub(self.places[one][2]), u32::max).into();
        }
        // Every move can be taken back, and changes the row or the column by one.
        let apart = |index: usize| self.places[one][index].abs_diff(self.places[other][index]);
        let (rows, columns, by_start) = (apart(0), apart(1), apart(2));
        let by_others = self.detours.row(one).iter().zip(self.detours.row(other)).map(|(a, b)| a.abs_diff(*b));
        by_others.fold(by_start.max(rows + columns), u32::max).into()
    }

    /// Whether so many `moves` from `head` might take in `stops` and the move `from` a cell `to` its neighbour, in
    /// any order, and end at a goal. It adds the orders that it tries to `work`.
    pub fn might_take(
        &self,
        head: usize,
        stops: Stops,
        (from, to): (usize, usize),
        moves: u64,
        work: &mut u64,
    ) -> bool {
        let mut orders = 0;
        let might = self.search(head, stops, (from, to), moves, &mut orders);
        *work += u64::from(orders) * (1 + u64::from(stops.count_ones()));
        might
    }

    fn search(&self, head: usize, stops: Stops, (from, to): (usize, usize), moves: u64, orders: &mut u32) -> bool {
        *orders += 1;
        let Some(rest) = moves.checked_sub(self.between(head, from) + 1) else { return false };
        if self.to_finish(to, 0) > rest {
            return false;
        }
        stops == 0
            || *orders > MOST_ORDERS
            || self.to_finish(to, stops) <= rest
            || self.detours.legs(head, stops).any(|(stop, others, leg, tour)| {
                let (leg, tour) = (u64::from(leg), u64::from(tour));
                leg + tour <= moves && self.search(self.required[stop], others, (from, to), moves - leg, orders)
            })
    }
}
