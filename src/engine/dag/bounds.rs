//! Lower bounds on the moves that a path still needs.

use crate::Maze;
use crate::prune::{self, Tours, distances_from, distances_to};

/// The most required cells whose best order is worked out.
const MOST_STOPS: usize = 10;
/// After so many partial orders of the stops, a detour is taken to be possible.
const MOST_ORDERS: u32 = 48;

/// What is known of each cell comes in this order. The distances to the stops follow.
const ROW: usize = 0;
const COLUMN: usize = 1;
const TO_GOAL: usize = 2;
const FROM_START: usize = 3;
const TO_STOP: usize = 4;

/// A set of stops, one bit each.
pub(super) type Stops = usize;

/// Every bound holds for any walk that passes through no goal, even one that visits a cell twice.
pub(super) struct Bounds {
    /// The required cells, but for the start and a goal, which every path visits anyway. The first are the stops.
    pub required: Vec<usize>,
    stops: usize,
    facts: Vec<u32>,
    tours: Tours,
}

impl Bounds {
    /// The most that the bounds for `maze` take.
    pub fn bytes(maze: &Maze) -> usize {
        let columns = TO_STOP + maze.demands.required.min(MOST_STOPS) + 1;
        maze.cells.len() * columns * size_of::<u32>() + 3 * maze.demands.required * size_of::<usize>()
    }

    pub fn new(maze: &Maze) -> Bounds {
        let required = prune::stops(maze, MOST_STOPS);
        let stops = required.len().min(MOST_STOPS);
        let stride = TO_STOP + stops;
        let mut facts = vec![0; maze.cells.len() * stride];
        let mut fill = |column: usize, values: Vec<u32>| {
            facts.chunks_exact_mut(stride).zip(values).for_each(|(facts, value)| facts[column] = value);
        };
        fill(ROW, (0..maze.height as u32).flat_map(|row| std::iter::repeat_n(row, maze.width)).collect());
        fill(COLUMN, (0..maze.height).flat_map(|_| 0..maze.width as u32).collect());
        fill(TO_GOAL, distances_to(maze, &maze.goals));
        fill(FROM_START, distances_from(maze, maze.start));
        (0..stops).for_each(|stop| fill(TO_STOP + stop, distances_to(maze, &required[stop..=stop])));

        let fact = |cell: usize, column: usize| facts[cell * stride + column];
        let tours = Tours::new(&required[..stops], |cell| fact(cell, TO_GOAL), |cell, stop| fact(cell, TO_STOP + stop));
        Bounds { required, stops, facts, tours }
    }

    /// The stops in a set of required cells, which has one bit for each.
    pub fn stops_among(&self, required: &[u32]) -> Stops {
        required.first().map_or(0, |&word| word as usize & ((1 << self.stops) - 1))
    }

    fn facts(&self, cell: usize) -> &[u32] {
        let stride = TO_STOP + self.stops;
        &self.facts[cell * stride..][..stride]
    }

    /// For each of `stops` as the next: it, the others, the moves to it, and the moves from it on.
    fn legs(&self, cell: usize, stops: Stops) -> impl Iterator<Item = (usize, Stops, u64, u64)> {
        self.tours.firsts(stops).map(move |(stop, others, onward)| {
            (self.required[stop], others, self.facts(cell)[TO_STOP + stop].into(), onward.into())
        })
    }

    /// From `cell` through `stops` to a goal.
    pub fn to_finish(&self, cell: usize, stops: Stops) -> u64 {
        let facts = self.facts(cell);
        self.tours.by_way_of(stops, |stop| facts[TO_STOP + stop]).max(facts[TO_GOAL]).into()
    }

    /// Between two cells that are no goals. A move changes the distance to any third cell by one at most.
    pub fn between(&self, one: usize, other: usize) -> u64 {
        let (one, other) = (self.facts(one), self.facts(other));
        let straight = one[ROW].abs_diff(other[ROW]) + one[COLUMN].abs_diff(other[COLUMN]);
        one[TO_GOAL..].iter().zip(&other[TO_GOAL..]).map(|(a, b)| a.abs_diff(*b)).fold(straight, u32::max).into()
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
            || self.legs(head, stops).any(|(stop, others, leg, tour)| {
                leg + tour <= moves && self.search(stop, others, (from, to), moves - leg, orders)
            })
    }
}
