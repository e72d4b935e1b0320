//! Mazes past the oracle's reach: a maze and its image, each under its own options, must agree.

#![no_main]

use std::collections::BTreeSet;

use libfuzzer_sys::fuzz_target;
use ratmaze::{Engine, Maze, Options, UBig};
use ratmaze_fuzz::grids::to_maze;
use ratmaze_fuzz::oracle::{Grid, Place};
use ratmaze_fuzz::{Choices, answers, is_replay, mazes, options, render};

/// The search counts only up to so many loops. Without pruning it is no faster than the oracle.
const MOST_LOOPS_PRUNED: usize = 26;
const MOST_LOOPS_UNPRUNED: usize = 14;
/// A count that is forecast to take longer is left out. A scrambled plan can be hopeless on any maze.
const MOST_SECONDS: f64 = 0.004;
/// The forecast does not know that scrambling makes numbers hundreds of limbs long.
const MOST_SECONDS_SCRAMBLED: f64 = 0.0003;
const LISTED_PATHS: usize = 40;

fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices::new(bytes);
    let (options, image_options) = (options::choose(&mut choices), options::choose(&mut choices));
    let symmetry = Symmetry::choose(&mut choices);
    let (tallest, widest) = choices.pick(&[(8, 8), (9, 10), (10, 12), (7, 24), (5, 48), (16, 16)]);
    let (height, width) = (tallest - choices.below(tallest / 2), widest - choices.below(widest / 2));
    let grid = mazes::choose(&mut choices, height, width);
    let (image, original) = (Case::new(symmetry.apply(&grid), image_options), Case::new(grid, options));

    assert_eq!(original.shortest_length(), image.shortest_length(), "shortest under {symmetry:?}");
    let listed = original.check_earliest_paths();
    if let Some(count) = original.count()
        && let Some(image_count) = image.count()
    {
        assert_eq!(count, image_count, "count under {symmetry:?}");
        assert_eq!(UBig::from(listed), count.min(LISTED_PATHS.into()), "paths listed");
    }
});

#[derive(Debug)]
struct Symmetry {
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
    /// Applies only where there is one goal.
    swap_ends: bool,
}

impl Symmetry {
    fn choose(choices: &mut Choices) -> Symmetry {
        let [flip_rows, flip_cols, transpose, swap_ends] = std::array::from_fn(|_| !choices.flag());
        Symmetry { flip_rows, flip_cols, transpose, swap_ends }
    }

    fn apply(&self, grid: &Grid) -> Grid {
        let turn = |(row, col): Place| if self.transpose { (col, row) } else { (row, col) };
        let carry = |(row, col): Place| {
            let row = if self.flip_rows { grid.height() - 1 - row } else { row };
            let col = if self.flip_cols { grid.width() - 1 - col } else { col };
            turn((row, col))
        };
        let (height, width) = turn((grid.height(), grid.width()));
        let mut open = vec![vec![false; width]; height];
        for place in mazes::places(grid) {
            let (row, col) = carry(place);
            open[row][col] = grid.open[place.0][place.1];
        }
        let (start, goals) = match grid.goals[..] {
            [goal] if self.swap_ends => (goal, &[grid.start][..]),
            _ => (grid.start, &grid.goals[..]),
        };
        let walls = grid.walls.iter().map(|&(near, far)| (carry(near), carry(far))).collect();
        Grid { open, walls, start: carry(start), goals: goals.iter().copied().map(carry).collect() }
    }
}

struct Case {
    grid: Grid,
    maze: Maze,
    options: Options,
}

impl Case {
    /// Overrules the options that would take exponential time on `grid`.
    fn new(grid: Grid, mut options: Options) -> Case {
        let loops = mazes::loop_closers(&grid).len();
        let most_loops = if options.prune { MOST_LOOPS_PRUNED } else { MOST_LOOPS_UNPRUNED };
        if options.engine == Engine::Dfs && loops > most_loops {
            options.engine = Engine::Frontier;
        }
        if is_replay() {
            eprintln!("{}\n{options:?}", render::describe(&grid));
        }
        Case { maze: to_maze(&grid), grid, options }
    }

    fn shortest_length(&self) -> Option<usize> {
        answers::shortest(&self.maze, &self.options).inspect(|path| self.check_is_path(path)).map(|path| path.len())
    }

    /// No symmetry keeps the order of paths, so the three ways to the earliest ones check each other.
    /// Gives the number that were listed.
    fn check_earliest_paths(&self) -> usize {
        // Without pruning, the search can stay in a dead end for years.
        let options = Options { prune: true, ..self.options.clone() };
        let listed = answers::list(
            &self.maze,
            &options,
            &ratmaze::Span { limit: Some(LISTED_PATHS as u64), ..Default::default() },
        );
        listed.iter().for_each(|path| self.check_is_path(path));
        assert!(listed.is_sorted_by(|earlier, later| earlier < later), "out of order: {listed:?}");
        assert_eq!(answers::paths(&self.maze, &options).take(LISTED_PATHS).collect::<Vec<_>>(), listed, "paths");
        assert_eq!(answers::first(&self.maze, &self.options).as_ref(), listed.first(), "first");
        listed.len()
    }

    fn check_is_path(&self, moves: &str) {
        let trail = self.grid.trail(moves);
        let first_goal = trail.iter().position(|place| self.grid.goals.contains(place));
        assert_eq!(first_goal, Some(moves.len()), "{moves} must end at the first goal that it enters");
        assert_eq!(BTreeSet::from_iter(&trail).len(), trail.len(), "{moves} visits a cell twice");
    }

    /// `None` if it would take too long.
    fn count(&self) -> Option<UBig> {
        let forecast = ratmaze::info(&self.maze, &self.options).unwrap().forecast;
        let most_seconds = if self.options.tuning.frontier_seed == 0 { MOST_SECONDS } else { MOST_SECONDS_SCRAMBLED };
        let is_quick = forecast.is_none_or(|forecast| forecast.seconds <= most_seconds);
        is_quick.then(|| ratmaze::count(&self.maze, &self.options).unwrap())
    }
}
