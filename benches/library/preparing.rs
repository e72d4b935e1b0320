//! The stages before a count.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use ratmaze::{Cell, Engine, Maze, ReadOptions};

use crate::harness::{Group, options};
use crate::mazes::Case;
use crate::rivals::Board;

pub fn read(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "read");
    for case in [Case::scatter(32, 30), Case::scatter(4001, 30)] {
        for (format, gap) in [("packed", ""), ("spaced", " ")] {
            let text = LazyCell::new(|| matrix(case.maze(), gap));
            group.0.throughput(Throughput::Elements(case.side.pow(2) as u64));
            group.measure(
                format!("{}/{format}", case.name),
                || ratmaze::read(text.as_bytes(), &ReadOptions::default()).unwrap(),
                |reading| assert!(reading.maze == *case.maze()),
            );
        }
    }
}

fn matrix(maze: &Maze, gap: &str) -> String {
    let symbol = |row, col| if maze.is_open(Cell::new(row, col)) { "1" } else { "0" };
    let line = |row| (0..maze.width()).map(|col| symbol(row, col)).collect::<Vec<_>>().join(gap) + "\n";
    (0..maze.height()).map(line).collect()
}

pub fn prune(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "prune");
    let every_cell: fn(&Maze) -> usize = |maze| maze.height() * maze.width();
    let the_only_path: fn(&Maze) -> usize = |maze| Board::new(maze).pathfinding_bfs().unwrap() + 1;
    // For the search engine, `info` prunes and plans nothing.
    let options = options(Engine::Dfs, 1);
    for side in [33, 2001] {
        for (case, kept) in [(Case::open(side), every_cell), (Case::perfect(side), the_only_path)] {
            group.0.throughput(Throughput::Elements(side.pow(2) as u64));
            group.measure(
                case.name.clone(),
                || ratmaze::info(case.maze(), &options).unwrap(),
                |info| assert_eq!(info.kept_cells, kept(case.maze())),
            );
        }
    }
}

pub fn plan(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "plan");
    let options = options(Engine::Frontier, 2);
    for case in [Case::open(10), Case::scatter(32, 25), Case::looped(199, 600)] {
        group.measure(
            case.name.clone(),
            || ratmaze::info(case.maze(), &options).unwrap(),
            |info| {
                assert!(info.forecast.is_some_and(|forecast| !forecast.lower_bound));
                // Plans repeat, so this count follows the plan that is timed.
                assert_eq!(ratmaze::count(case.maze(), &options).unwrap(), case.expected_count());
            },
        );
    }
}
