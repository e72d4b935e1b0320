//! Finding one path.

use std::cell::LazyCell;
use std::collections::HashSet;

use criterion::Criterion;
use ratmaze::{Maze, Options, Path};

use crate::harness::Group;
use crate::mazes::Case;
use crate::rivals::Board;

fn cases() -> [Case; 3] {
    [Case::looped(33, 25), Case::looped(4001, 400_000), Case::scatter(4001, 30)]
}

pub fn first(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "first");
    for case in cases() {
        group.measure(
            case.name.clone(),
            || ratmaze::first(case.maze(), &Options::default()).unwrap().unwrap(),
            |path| assert!(Some(path.to_string()) == Board::new(case.maze()).textbook_first()),
        );
    }
}

pub fn shortest(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "shortest");
    for case in cases() {
        let board = LazyCell::new(|| Board::new(case.maze()));
        let ours = || ratmaze::shortest(case.maze(), &Options::default()).unwrap().unwrap();
        group.measure(format!("{}/ratmaze", case.name), ours, |path| {
            assert_solves(case.maze(), &path);
            assert_eq!(Some(path.len()), board.pathfinding_bfs());
        });
        let check = |moves| assert_eq!(moves, Some(ours().len()));
        group.measure(format!("{}/pathfinding-bfs", case.name), || board.pathfinding_bfs(), check);
        group.measure(format!("{}/pathfinding-astar", case.name), || board.pathfinding_astar(), check);
    }
}

fn assert_solves(maze: &Maze, path: &Path) {
    let mut seen = HashSet::new();
    assert!(path.cells(maze.start()).all(|cell| maze.is_open(cell) && seen.insert(cell)));
    assert_eq!(path.cells(maze.start()).last(), maze.goals().next());
}
