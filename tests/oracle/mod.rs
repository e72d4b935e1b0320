//! Plain backtracking over a plain maze: slow, and too simple to be wrong.
//!
//! It uses nothing but the standard library, so that it shares no fault with what it checks, and so
//! that benchmarks and fuzz targets can include it by `#[path]`.

pub mod graph;
pub mod steps;

use std::collections::BTreeSet;

/// A row and a column.
pub type Place = (usize, usize);

#[derive(Clone, Debug)]
pub struct Grid {
    /// By row, then column.
    pub open: Vec<Vec<bool>>,
    /// Walls between neighbours, each named in either order.
    pub walls: BTreeSet<(Place, Place)>,
    pub start: Place,
    pub goals: Vec<Place>,
}

impl Grid {
    /// No walls, from the top left to the bottom right.
    pub fn open(height: usize, width: usize) -> Grid {
        let goals = vec![(height - 1, width - 1)];
        Grid { open: vec![vec![true; width]; height], walls: BTreeSet::new(), start: (0, 0), goals }
    }

    pub fn height(&self) -> usize {
        self.open.len()
    }

    pub fn width(&self) -> usize {
        self.open[0].len()
    }

    pub fn count(&self) -> u64 {
        let mut count = 0;
        self.for_each_path(|_| count += 1);
        count
    }

    /// Every path as its moves, in order.
    pub fn paths(&self) -> Vec<String> {
        let mut paths = Vec::new();
        self.for_each_path(|path| paths.push(path.to_owned()));
        paths
    }

    pub fn for_each_path(&self, mut found: impl FnMut(&str)) {
        if self.open[self.start.0][self.start.1] {
            let mut visited = vec![vec![false; self.width()]; self.height()];
            self.extend(self.start, &mut visited, &mut String::new(), &mut found);
        }
    }

    /// Where the move `D`, `L`, `R` or `U` leads, unless a wall or the edge is in the way.
    pub fn step(&self, from: Place, letter: char) -> Option<Place> {
        let to = match letter {
            'D' => (from.0 + 1, from.1),
            'L' => (from.0, from.1.checked_sub(1)?),
            'R' => (from.0, from.1 + 1),
            'U' => (from.0.checked_sub(1)?, from.1),
            _ => return None,
        };
        let is_open = *self.open.get(to.0)?.get(to.1)?;
        (is_open && !self.walls.contains(&(from, to)) && !self.walls.contains(&(to, from))).then_some(to)
    }

    fn extend(&self, here: Place, visited: &mut [Vec<bool>], path: &mut String, found: &mut impl FnMut(&str)) {
        if self.goals.contains(&here) {
            return found(path);
        }
        visited[here.0][here.1] = true;
        for letter in ['D', 'L', 'R', 'U'] {
            if let Some(next) = self.step(here, letter).filter(|next| !visited[next.0][next.1]) {
                path.push(letter);
                self.extend(next, visited, path, found);
                path.pop();
            }
        }
        visited[here.0][here.1] = false;
    }
}

/// Which paths count.
#[derive(Clone, Debug)]
pub struct Filter {
    pub min_length: usize,
    pub max_length: Option<usize>,
    pub cover: bool,
    pub via: Vec<Place>,
    /// The letters that are allowed.
    pub moves: String,
}

impl Grid {
    /// The start, and the place after each move of a path.
    pub fn trail(&self, path: &str) -> Vec<Place> {
        let mut places = vec![self.start];
        for letter in path.chars() {
            places.push(self.step(places[places.len() - 1], letter).expect("a path meets no wall"));
        }
        places
    }

    /// For each cell in reading order, the share of `paths` that visit it.
    pub fn shares(&self, paths: &[String]) -> Vec<f64> {
        let mut visits = vec![0; self.height() * self.width()];
        paths.iter().flat_map(|path| self.trail(path)).for_each(|(row, col)| visits[row * self.width() + col] += 1);
        visits.into_iter().map(|visits| f64::from(visits) / paths.len() as f64).collect()
    }

    /// Every path that passes `filter`, in order.
    pub fn paths_under(&self, filter: &Filter) -> Vec<String> {
        let open_cells = self.open.iter().flatten().filter(|&&is_open| is_open).count();
        let mut paths = self.paths();
        paths.retain(|path| {
            let trail = self.trail(path);
            (filter.min_length..=filter.max_length.unwrap_or(usize::MAX)).contains(&path.len())
                && (!filter.cover || trail.len() == open_cells)
                && filter.via.iter().all(|place| trail.contains(place))
                && path.chars().all(|letter| filter.moves.contains(letter))
        });
        paths
    }
}
