//! The stages before a count.

use std::cell::LazyCell;
use std::io::Cursor;

use criterion::{Criterion, Throughput};
use image::{GrayImage, ImageFormat, Luma};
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
    for case in [Case::perfect(41), Case::perfect(499)] {
        let png = LazyCell::new(|| line_picture(case.maze()));
        let cells = case.side / 2 + 1;
        let corners = ReadOptions {
            start: Some(Cell::new(0, 0).into()),
            goals: vec![Cell::new(cells - 1, cells - 1).into()],
            ..ReadOptions::default()
        };
        let moves = |maze: &Maze| ratmaze::shortest(maze, &Default::default()).unwrap().unwrap().len();
        group.0.throughput(Throughput::Elements(cells.pow(2) as u64));
        group.measure(
            format!("{}/lines", case.name),
            || ratmaze::read(&png, &corners).unwrap(),
            |reading| assert_eq!(2 * moves(&reading.maze), moves(case.maze())),
        );
    }
}

/// A PNG in which the maze's odd rows and columns, and a border, are lines of two pixels, 16 pixels apart.
fn line_picture(maze: &Maze) -> Vec<u8> {
    let side = (maze.width() as u32 / 2 + 1) * 16 + 2;
    let index = |pixel: u32| (pixel as usize / 16 * 2).checked_sub(usize::from(pixel % 16 < 2));
    let is_open = |x, y| index(y).zip(index(x)).is_some_and(|(row, col)| maze.is_open(Cell::new(row, col)));
    let picture = GrayImage::from_fn(side, side, |x, y| Luma([if is_open(x, y) { 255 } else { 0 }]));
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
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
