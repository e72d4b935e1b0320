//! Mazes that are graphs.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use ratmaze::{GraphBuilder, Maze};

use crate::harness::Group;
use crate::listing::{count_lines, sum_over_listing};
use crate::mazes::Case;

const SIDE: usize = 6;

/// The open square, with a name for each cell. Its paths are as many as the grid's, and several times as long in text.
fn named_square() -> Maze {
    let (mut graph, name) = (GraphBuilder::default(), |row, col| format!("r{row}c{col}"));
    for (line, at) in (0..SIDE).flat_map(|line| (1..SIDE).map(move |at| (line, at))) {
        graph.add_edge(&name(line, at - 1), &name(line, at), 1.0).unwrap();
        graph.add_edge(&name(at - 1, line), &name(at, line), 1.0).unwrap();
    }
    graph.build(&name(0, 0), [name(SIDE - 1, SIDE - 1).as_str()]).unwrap()
}

pub fn list(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "graph");
    let (maze, paths) = (named_square(), Case::open(SIDE).expected_paths());
    group.0.throughput(Throughput::Elements(paths));
    group.measure(
        format!("list-open-{SIDE}"),
        || sum_over_listing(&maze, 1, |lines| black_box(lines).len() as u64),
        |_| assert_eq!(sum_over_listing(&maze, 1, count_lines), paths),
    );
}
