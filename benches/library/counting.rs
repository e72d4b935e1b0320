//! Both counting engines, from the maze to the number.

use criterion::{Criterion, Throughput};
use ratmaze::Engine;

use crate::harness::{Group, options};
use crate::mazes::Case;
use crate::oracle::Grid;
use crate::rivals::Board;

pub fn frontier(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "frontier");
    let walled = [Case::scatter(32, 25), Case::looped(199, 600), Case::looped(299, 1500), Case::scatter(512, 40)];
    let open = [Case::open(10), Case::one_wall(10), Case::one_wall(16), Case::strip(3, 20_000), Case::strip(8, 1000)];
    for case in walled.into_iter().chain(open) {
        count(&mut group, &case, Engine::Frontier, 2);
    }
    for threads in [1, 2] {
        count(&mut group, &Case::open(16), Engine::Frontier, threads);
    }
}

pub fn dfs(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "dfs");
    let (small, large) = (Case::open(6), Case::open(7));
    group.0.throughput(Throughput::Elements(small.expected_paths()));
    let check = |paths| assert_eq!(paths, small.expected_paths());
    let (grid, board) = (Grid::open(small.side, small.side), Board::new(small.maze()));
    group.measure(format!("{}/oracle", small.name), || grid.count(), check);
    group.measure(format!("{}/textbook", small.name), || board.textbook_count(), check);
    count(&mut group, &small, Engine::Dfs, 1);
    group.0.throughput(Throughput::Elements(large.expected_paths()));
    for threads in [1, 2] {
        count(&mut group, &large, Engine::Dfs, threads);
    }
}

fn count(group: &mut Group, case: &Case, engine: Engine, threads: usize) {
    group.measure(
        format!("{}/threads-{threads}", case.name),
        || ratmaze::count(case.maze(), &options(engine, threads)).unwrap(),
        |paths| assert_eq!(paths, case.expected_count()),
    );
}
