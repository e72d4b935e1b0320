//! The same backtracking with every kind of step. It asks of each pair of cells whether one step joins them.

use std::cmp::Ordering;

use super::{Filter, Grid, Place};

#[derive(Clone, Debug)]
pub struct Stepped {
    pub grid: Grid,
    /// `straight`, `king`, `octile` or `knight`.
    pub moves: &'static str,
    /// Whether rows wrap, and whether columns do.
    pub wrap: (bool, bool),
    pub portals: Vec<(Place, Place)>,
    /// Empty, `arrows`, `jumps` or `costs`.
    pub cells: &'static str,
    /// By row, then column. For arrows, 1 to 4 are `D`, `L`, `R` and `U`, and any other number is no arrow.
    pub numbers: Vec<Vec<u32>>,
    pub turn_cost: u32,
}

/// So many ones and so many square roots of 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost(pub i64, pub i64);

impl Cost {
    pub fn value(self) -> f64 {
        self.0 as f64 + self.1 as f64 * 2f64.sqrt()
    }

    /// Exactly, by squaring both sides.
    pub fn compare(self, other: Cost) -> Ordering {
        let (ones, roots) = (i128::from(self.0 - other.0), i128::from(other.1 - self.1));
        (ones * ones.abs()).cmp(&(2 * roots * roots.abs()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Route {
    pub text: String,
    /// With the start.
    pub places: Vec<Place>,
    pub cost: Cost,
}

/// Rows down and columns to the right. A portal's is (0, 0).
type Direction = (i64, i64);

const LETTERS: [(char, Direction); 4] = [('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1)), ('U', (-1, 0))];

impl Stepped {
    /// Every path that passes `filter`, in order. `None` if that takes more than so many steps.
    pub fn routes(&self, filter: &Filter, mut most_steps: usize) -> Option<Vec<Route>> {
        let places = self.open_places();
        let steps_from = |&from: &Place| {
            let mut steps: Vec<_> =
                places.iter().filter_map(|&to| Some((to, self.step(from, to, &filter.moves)?))).collect();
            steps.sort_by_key(|&(to, _)| (self.letter(from, to).unwrap_or('Z'), to));
            (from, steps)
        };
        let steps: std::collections::BTreeMap<Place, Vec<(Place, Direction)>> = places.iter().map(steps_from).collect();
        let first = (Route { places: vec![self.grid.start], ..Route::default() }, None);
        let (mut routes, mut stack) = (Vec::new(), Vec::from_iter(places.contains(&self.grid.start).then_some(first)));
        while let Some((route, heading)) = stack.pop() {
            most_steps = most_steps.checked_sub(1)?;
            let here = route.places[route.places.len() - 1];
            if self.grid.goals.contains(&here) {
                routes.push(route);
                continue;
            }
            for &(to, direction) in steps[&here].iter().rev().filter(|(to, _)| !route.places.contains(to)) {
                let mut longer = route.clone();
                longer.text += &self.letter(here, to).map_or(format!("[{},{}]", to.0, to.1), String::from);
                longer.places.push(to);
                let entry = if self.cells == "costs" { self.numbers[to.0][to.1].into() } else { 1 };
                *(if self.is_long(direction) { &mut longer.cost.1 } else { &mut longer.cost.0 }) += entry;
                longer.cost.0 += i64::from(self.turn_cost) * i64::from(heading.is_some_and(|it| it != direction));
                stack.push((longer, Some(direction)));
            }
        }
        routes.retain(|route| {
            (filter.min_length..=filter.max_length.unwrap_or(usize::MAX)).contains(&(route.places.len() - 1))
                && (!filter.cover || route.places.len() == places.len())
                && filter.via.iter().all(|place| route.places.contains(place))
        });
        Some(routes)
    }

    /// In reading order.
    pub fn open_places(&self) -> Vec<Place> {
        let all = (0..self.grid.height()).flat_map(|row| (0..self.grid.width()).map(move |col| (row, col)));
        all.filter(|&place| self.is_open(place)).collect()
    }

    fn is_open(&self, (row, col): Place) -> bool {
        self.grid.open[row][col]
    }

    fn is_long(&self, (down, right): Direction) -> bool {
        self.moves == "octile" && down != 0 && right != 0
    }

    /// Where so many steps in a direction end, unless that is outside.
    fn moved(&self, from: Place, (down, right): Direction, times: i64) -> Option<Place> {
        let along = |at: usize, by: i64, side: usize, wraps: bool| {
            let to = at as i64 + by * times;
            let to = if wraps && side >= 3 { to.rem_euclid(side as i64) } else { to };
            (0..side as i64).contains(&to).then_some(to as usize)
        };
        Some((
            along(from.0, down, self.grid.height(), self.wrap.0)?,
            along(from.1, right, self.grid.width(), self.wrap.1)?,
        ))
    }

    fn letter(&self, from: Place, to: Place) -> Option<char> {
        LETTERS.iter().find(|(_, direction)| self.moved(from, *direction, 1) == Some(to)).map(|(letter, _)| *letter)
    }

    /// The direction of the step between two open cells, if there is one: the cheapest way, or else the shortest.
    fn step(&self, from: Place, to: Place, letters: &str) -> Option<Direction> {
        let number = self.numbers[from.0][from.1];
        let arrow = LETTERS.get((number as usize).wrapping_sub(1)).filter(|_| self.cells == "arrows").map(|it| it.1);
        let near = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let others = near.filter(|&(down, right): &Direction| match self.moves {
            "knight" => (down * right).abs() == 2,
            "straight" => false,
            _ => (down * right).abs() == 1,
        });
        let straight = LETTERS.iter().map(|it| it.1).filter(|_| self.moves != "knight");
        let is_allowed = |&(down, right): &Direction| {
            LETTERS
                .iter()
                .all(|&(letter, (by_row, by_col))| letters.contains(letter) || by_row * down + by_col * right <= 0)
                && arrow.is_none_or(|arrow| arrow == (down, right))
        };
        let directions: Vec<Direction> = straight.chain(others).filter(is_allowed).collect();

        let mut ways = Vec::new();
        for times in 1..=if self.cells == "jumps" { number.into() } else { 1 } {
            ways.extend(directions.iter().filter(|&&direction| self.moved(from, direction, times) == Some(to)));
        }
        let is_walled = self.grid.walls.contains(&(from, to)) || self.grid.walls.contains(&(to, from));
        let has_corners = self.is_open((from.0, to.1)) && self.is_open((to.0, from.1));
        ways.retain(|&direction| !is_walled && (has_corners || !self.is_long(direction)));
        let has_portal = self.portals.contains(&(from, to)) || self.portals.contains(&(to, from));
        ways.extend((has_portal && arrow.is_none()).then_some((0, 0)));
        ways.into_iter().min_by_key(|&direction| self.is_long(direction)).filter(|_| from != to)
    }
}
