//! Small mazes under any options: every answer must be the oracle's.

#![no_main]

use std::collections::BTreeSet;

use libfuzzer_sys::fuzz_target;
use ratmaze::{Error, Maze, Options, UBig};
use ratmaze_fuzz::grids::to_maze;
use ratmaze_fuzz::oracle::Grid;
use ratmaze_fuzz::{Choices, is_replay, mazes, options, render};

/// Those of an open 5 x 5. The oracle's time nearly doubles with each.
const MOST_LOOPS: usize = 16;

fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices::new(bytes);
    let options = options::choose(&mut choices);
    let scant_memory = Some(1 << choices.below(24)).filter(|_| choices.below(4) == 3);
    let grid = small_grid(&mut choices);
    if is_replay() {
        eprintln!("{}\n{options:?}\nscant memory: {scant_memory:?}", render::describe(&grid));
    }

    let case = Case { maze: to_maze(&grid), paths: grid.paths(), grid, options };
    case.check_pruning();
    case.check_count(scant_memory);
});

fn small_grid(choices: &mut Choices) -> Grid {
    // Mostly compact. The long ones have rows and columns that cross the words of a bitboard.
    let (tallest, widest) = choices.pick(&[(5, 5), (6, 6), (6, 6), (7, 7), (8, 8), (12, 12), (3, 70), (70, 3)]);
    let (height, width) = (tallest - choices.below(tallest), widest - choices.below(widest));
    let loops = MOST_LOOPS - choices.below(8) - (height * width / 40).min(4);
    let mut grid = mazes::choose(choices, height, width);
    let closers = mazes::loop_closers(&grid);
    grid.walls.extend(closers.into_iter().skip(loops));
    grid
}

struct Case {
    grid: Grid,
    maze: Maze,
    options: Options,
    /// The oracle's, in order.
    paths: Vec<String>,
}

impl Case {
    /// Pruning that keeps too much changes no answer, so it is checked by itself.
    fn check_pruning(&self) {
        assert_eq!(ratmaze::why_no_path(&self.maze).is_some(), self.paths.is_empty(), "why_no_path");
        if self.options.prune {
            let mut on_a_path = BTreeSet::new();
            self.paths.iter().for_each(|path| on_a_path.extend(mazes::trail(&self.grid, path)));
            assert_eq!(ratmaze::info(&self.maze, &self.options).unwrap().kept_cells, on_a_path.len(), "kept cells");
        }
    }

    /// With scant memory the count may be refused, but never wrong.
    fn check_count(&self, scant_memory: Option<u64>) {
        let expected = Ok(UBig::from(self.paths.len()));
        assert_eq!(ratmaze::count(&self.maze, &self.options), expected, "count");
        if scant_memory.is_some() {
            match ratmaze::count(&self.maze, &Options { memory: scant_memory, ..self.options.clone() }) {
                Err(Error::Memory { limit, .. }) => assert_eq!(Some(limit), scant_memory, "the limit in a refusal"),
                count => assert_eq!(count, expected, "count in scant memory"),
            }
        }
    }
}
