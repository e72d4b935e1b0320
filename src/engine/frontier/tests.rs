//! What the planner chooses. The counts themselves are held to the oracle in `tests/suite`.

use std::num::NonZeroUsize;

use super::Plan;
use super::schedule::Schedule;
use crate::control::memory::Memory;
use crate::engine::solver::Question;
use crate::prune::{Prepared, prepare};
use crate::{Cell, Maze, MazeKind, Options, Tuning};

fn planned<T: Send>(maze: &Maze, options: &Options, read: impl FnOnce(&Schedule) -> T + Send) -> T {
    let Ok(Prepared::Ready(ready)) = prepare(&maze.grid, true, Memory::UNLIMITED) else { panic!("the maze has paths") };
    let plan = || Ok(read(&Plan::new(&ready, Question::Count.into(), options)?.work()?.schedule));
    options.in_pool(plan).unwrap()
}

fn open(height: usize, width: usize, goal: Cell) -> Maze {
    let mut maze = Maze::from_fn(height, width, |_| true).unwrap();
    maze.set_goals([goal]).unwrap();
    maze
}

/// For each use of a shared table, whether it is a mirror image.
fn mirrors(schedule: &Schedule) -> Vec<bool> {
    let mut mirrors: Vec<bool> = schedule.congruences.iter().map(|it| it.is_mirrored).collect();
    mirrors.sort();
    mirrors
}

#[test]
fn congruent_halves_share_one_table() {
    let options = Options::default();
    for (height, width) in [(12, 12), (13, 13), (300, 7), (7, 300)] {
        let maze = open(height, width, Cell::new(height - 1, width - 1));
        assert_eq!(planned(&maze, &options, mirrors), [false; 2], "{height} x {width}");
    }
    assert_eq!(planned(&open(14, 12, Cell::new(13, 0)), &options, mirrors), [false, true]);
}

#[test]
fn no_place_of_the_ends_makes_an_open_rectangle_expensive() {
    for (height, width) in [(12, 13), (13, 13), (14, 15)] {
        let rim = [
            (0, 2),
            (0, width / 2),
            (height / 2, 0),
            (height - 1, width / 2),
            (height - 1, 9),
            (height / 2, width - 1),
        ];
        for (start, goal) in rim[..3].iter().flat_map(|&start| rim[3..].iter().map(move |&goal| (start, goal))) {
            let mut maze = open(height, width, Cell::new(goal.0, goal.1));
            maze.set_start(Cell::new(start.0, start.1)).unwrap();
            let widest = planned(&maze, &Options::default(), |schedule| schedule.width);
            assert!(widest <= height + 4, "{height} x {width}, from {start:?} to {goal:?}: {widest}");
        }
    }
}

#[test]
fn a_regular_strip_is_squared_again_and_again() {
    let cost = |width: usize| planned(&open(3, width, Cell::new(2, width - 1)), &Options::default(), |it| it.ops.len());
    assert!(cost(40_000) < 2 * cost(5_000));
}

#[test]
fn random_plans_share_tables_in_tiny_mazes() {
    let shares = |frontier_seed, goal: Cell, is_mirrored| {
        let options = Options { tuning: Tuning { frontier_seed, ..Tuning::default() }, ..Options::default() };
        planned(&open(4, 4, goal), &options, mirrors).contains(&is_mirrored)
    };
    assert!((1..40).any(|seed| shares(seed, Cell::new(3, 3), false)));
    assert!((1..40).any(|seed| shares(seed, Cell::new(3, 0), true)));
}

#[test]
fn the_plan_is_the_same_on_any_threads() {
    let maze = crate::generate(MazeKind::Scatter { wall_percent: 15.0, connected: true }, 28, 28, 1).unwrap();
    let [one, other] = [1, 5].map(|threads| {
        let options = Options { threads: NonZeroUsize::new(threads), ..Options::default() };
        planned(&maze, &options, |schedule| (schedule.cost, schedule.ops.len()))
    });
    assert!(one.0 > 1e8, "the maze is worth planning");
    assert_eq!(one, other);
}
