//! Seeded random mazes in the oracle's model, and their translation into the library's.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use ratmaze::{Cell, Maze, Move, Rules};

use crate::oracle::{Filter, Grid, Place};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// A maze with these percentages of walls on cells and between them, any start and 1 to 4 goals.
    pub fn grid(&mut self, height: usize, width: usize, on_cells: usize, between: usize) -> Grid {
        let mut grid = Grid::open(height, width);
        for (row, col) in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
            grid.open[row][col] = self.below(100) >= on_cells;
            for next in [(row + 1, col), (row, col + 1)] {
                if next.0 < height && next.1 < width && self.below(100) < between {
                    grid.walls.insert(((row, col), next));
                }
            }
        }
        grid.start = self.end(&mut grid);
        grid.goals = (0..[1, 1, 1, 2, 3, 4][self.below(6)]).map(|_| self.end(&mut grid)).collect();
        grid
    }

    /// Any cell, which is mostly made open, as an end in a wall tests little.
    fn end(&mut self, grid: &mut Grid) -> Place {
        let (row, col) = (self.below(grid.height()), self.below(grid.width()));
        grid.open[row][col] |= self.below(8) != 0;
        (row, col)
    }
}

/// A maze within the oracle's reach: the larger, the more walls.
pub fn small_grid(seed: u64) -> Grid {
    let mut dice = Dice::new(seed);
    let (height, width) = (1 + dice.below(7), 1 + dice.below(7));
    let walls = (height * width).saturating_sub(22) + dice.below(3) * dice.below(15);
    let on_cells = walls * dice.below(3) / 3;
    dice.grid(height, width, on_cells, walls - on_cells)
}

/// Gives the bottom half of a maze the walls of the top half, turned or `mirrored`, and the start's image as its goal.
pub fn symmetrize(grid: &mut Grid, mirrored: bool) {
    let (height, width) = (grid.height(), grid.width());
    let image = |(row, col): Place| (height - 1 - row, if mirrored { col } else { width - 1 - col });
    for (row, col) in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
        let (other_row, other_col) = image((row, col));
        grid.open[other_row][other_col] = grid.open[row][col];
    }
    let upper = grid.walls.iter().filter(|(one, other)| one.0 + other.0 < height);
    grid.walls = upper
        .flat_map(|&(one, other)| [(one, other), (image(one).min(image(other)), image(one).max(image(other)))])
        .collect();
    grid.goals = vec![image(grid.start)];
}

/// A maze within the oracle's reach whose halves are congruent. Every third has one more wall, which spoils that.
pub fn symmetric_grid(seed: u64) -> Grid {
    let mut dice = Dice::new(seed);
    let (height, width) = (4 + dice.below(5), 3 + dice.below(3));
    let mut grid =
        dice.grid(height, width, (height * width).saturating_sub(22) / 2, (height * width).saturating_sub(24));
    if dice.below(4) != 0 {
        grid.start = (0, dice.below(width));
        grid.open[0][grid.start.1] = true;
    }
    symmetrize(&mut grid, dice.below(3) == 0);
    if seed.is_multiple_of(3) {
        let (row, col) = (dice.below(height - 1), dice.below(width));
        grid.walls.insert(((row, col), (row + 1, col)));
    }
    grid
}

pub fn to_maze(grid: &Grid) -> Maze {
    let cell = |(row, col): Place| Cell::new(row, col);
    let mut maze = Maze::from_fn(grid.height(), grid.width(), |cell| grid.open[cell.row][cell.col]).unwrap();
    for &(one, other) in &grid.walls {
        maze.add_wall(cell(one.min(other)), if one.0 == other.0 { Move::Right } else { Move::Down }).unwrap();
    }
    maze.set_start(cell(grid.start)).unwrap();
    maze.set_goals(grid.goals.iter().copied().map(cell)).unwrap();
    maze
}

pub fn open_maze(height: usize, width: usize) -> Maze {
    to_maze(&Grid::open(height, width))
}

/// Rules for `grid`, mostly such that one of its paths obeys them. `below` makes each choice.
pub fn choose_filter(grid: &Grid, mut below: impl FnMut(usize) -> usize) -> Filter {
    let mut paths = grid.paths();
    let moves = ["DLRU", "DLRU", "DLRU", "DLRU", "DLRU", "DLR", "DLU", "DRU", "LRU"].get(below(10)).copied();
    let moves = moves.map_or_else(|| "DLRU".chars().filter(|_| below(2) == 0).collect(), str::to_owned);
    paths.retain(|path| path.chars().all(|letter| moves.contains(letter)));
    let model = paths.get(below(paths.len().max(1))).map_or("", String::as_str);
    let trail = grid.trail(model);
    let mut via: Vec<Place> = (0..[0, 0, 1, 2, 5][below(5)]).map(|_| trail[below(trail.len())]).collect();
    via.extend((below(8) == 0).then(|| (below(grid.height()), below(grid.width()))));
    let min_length = if below(3) == 0 { (model.len() + 1).saturating_sub(below(6)) } else { 0 };
    let max_length = (below(2) == 0).then(|| (model.len() + below(6)).saturating_sub(1).max(min_length));
    Filter { min_length, max_length, cover: below(12) == 0, via, moves }
}

/// A maze within the oracle's reach, and rules for it. Every fourth is open enough to be covered.
pub fn small_case(seed: u64) -> (Grid, Filter) {
    let mut dice = Dice::new(!seed);
    if !seed.is_multiple_of(4) {
        let grid = small_grid(seed);
        let filter = choose_filter(&grid, |bound| dice.below(bound));
        return (grid, filter);
    }
    let (height, width) = (2 + dice.below(3), 2 + dice.below(5));
    let mut grid = dice.grid(height, width, 2, 3);
    grid.goals.truncate(1);
    let filter = Filter { cover: dice.below(2) == 0, ..choose_filter(&grid, |bound| dice.below(bound)) };
    (grid, filter)
}

pub fn to_rules(filter: &Filter) -> Rules {
    let letters = "DLRU".chars().zip([Move::Down, Move::Left, Move::Right, Move::Up]);
    Rules {
        min_length: filter.min_length,
        max_length: filter.max_length,
        cover: filter.cover,
        via: filter.via.iter().map(|&(row, col)| Cell::new(row, col)).collect(),
        moves: letters.filter(|(letter, _)| filter.moves.contains(*letter)).map(|(_, step)| step).collect(),
        shortest: false,
    }
}

pub fn to_ruled_maze(grid: &Grid, filter: &Filter) -> Maze {
    let mut maze = to_maze(grid);
    maze.set_rules(&to_rules(filter)).unwrap();
    maze
}
