//! Listing every path into a sink that drops it.

use std::hint::black_box;
use std::ops::ControlFlow;

use criterion::{Criterion, Throughput};
use ratmaze::{Engine, Maze};

use crate::harness::{Group, options};
use crate::mazes::Case;
use crate::rivals::Board;

pub fn list(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "list");
    let (small, large) = (Case::open(6), Case::open(7));
    group.0.throughput(Throughput::Elements(small.expected_paths()));
    let board = Board::new(small.maze());
    group.measure(
        format!("{}/petgraph", small.name),
        || board.petgraph_list(),
        |paths| assert_eq!(paths, small.expected_paths()),
    );
    for (case, threads) in [(&small, 1), (&large, 1), (&large, 2)] {
        group.0.throughput(Throughput::Elements(case.expected_paths()));
        group.measure(
            format!("{}/threads-{threads}", case.name),
            || sum_over_listing(case.maze(), threads, |lines| black_box(lines).len() as u64),
            // Counting lines costs about as much as making them, so it has a run of its own.
            |_| assert_eq!(sum_over_listing(case.maze(), threads, count_lines), case.expected_paths()),
        );
    }
}

pub fn sum_over_listing(maze: &Maze, threads: usize, term: fn(&[u8]) -> u64) -> u64 {
    let mut sum = 0;
    let sink = |lines: &[u8]| {
        sum += term(lines);
        ControlFlow::Continue(())
    };
    ratmaze::list(maze, &options(Engine::Auto, threads), &Default::default(), sink).unwrap();
    sum
}

pub fn count_lines(text: &[u8]) -> u64 {
    // Sums that fit a byte vectorise well.
    text.chunks(128).map(|chunk| u64::from(chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>())).sum()
}
