//! Mazes with other steps, and with costs.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use ratmaze::{Cell, Engine, Maze, Moves, Options, Rules, Steps, UBig, Wrap};

use crate::harness::{Group, options};
use crate::listing::{count_lines, sum_over_listing};
use crate::mazes::Case;
use crate::rivals::{Board, OCTILE_UNIT};

const SIDE: usize = 2000;
/// OEIS A140518.
const KINGS_PATHS_5: u64 = 447_544_629;
/// All of them would take petgraph minutes.
const PETGRAPH_PATHS: usize = 2_000_000;

fn with_moves(maze: &Maze, moves: Moves) -> Maze {
    let mut maze = maze.clone();
    maze.set_steps(&Steps { moves, ..Steps::default() }).unwrap();
    maze
}

/// From 1 to 9, with no pattern that a search could use.
fn cost_of(cell: Cell) -> u32 {
    let mixed = ((cell.row * SIDE + cell.col) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    1 + (((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) % 9) as u32
}

fn least_cost(maze: &Maze) -> f64 {
    maze.cost(&ratmaze::shortest(maze, &Options::default()).unwrap().unwrap()).unwrap().into()
}

pub fn cheapest(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "cheapest");
    let (open, scatter, looped) = (Case::open(SIDE), Case::scatter(SIDE, 20), Case::looped(SIDE + 1, 100_000));
    for (case, is_octile) in [(&open, false), (&scatter, false), (&scatter, true), (&looped, true)] {
        let maze = LazyCell::new(|| {
            let mut maze = with_moves(case.maze(), if is_octile { Moves::Octile } else { Moves::Straight });
            maze.set_costs(|cell| if is_octile { 1 } else { cost_of(cell) }).unwrap();
            maze
        });
        let board = LazyCell::new(|| Board::new(case.maze()).with_costs(cost_of));
        let rival = |is_guided| match is_octile {
            true => board.pathfinding_octile(is_guided).unwrap() as f64 / OCTILE_UNIT as f64,
            false => board.pathfinding_costs(is_guided).unwrap().into(),
        };
        let agree = |one: f64, other: f64| assert!((one / other - 1.0).abs() < 1e-5, "{one} and {other}");
        let name = format!("{}-{}", if is_octile { "octile" } else { "costs" }, case.name);
        let ours = || ratmaze::shortest(&maze, &Options::default()).unwrap().unwrap();
        group.measure(format!("{name}/ratmaze"), ours, |path| agree(maze.cost(&path).unwrap().into(), rival(true)));
        group.measure(format!("{name}/pathfinding-dijkstra"), || rival(false), |cost| agree(cost, least_cost(&maze)));
        group.measure(format!("{name}/pathfinding-astar"), || rival(true), |cost| agree(cost, least_cost(&maze)));
    }
    // The same short query takes as long in a small maze as in a large one.
    for (side, moves) in [(20, Moves::Straight), (SIDE, Moves::Straight), (20, Moves::Octile), (SIDE, Moves::Octile)] {
        let maze = LazyCell::new(|| {
            let mut maze = with_moves(Case::open(side).maze(), moves);
            maze.set_goals([Cell::new(0, 10)]).unwrap();
            maze
        });
        let name = format!("ten-moves-{moves:?}-open-{side}").to_lowercase();
        group.measure(name, || least_cost(&maze), |cost| assert_eq!(cost, 10.0));
    }
}

pub fn king(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "king");
    let maze = with_moves(Case::open(5).maze(), Moves::King);
    group.0.throughput(Throughput::Elements(PETGRAPH_PATHS as u64));
    let board = Board::new(&maze);
    let first_paths = || board.petgraph_kings_list(PETGRAPH_PATHS);
    group.measure("list-open-5/petgraph".into(), first_paths, |paths| assert_eq!(paths, PETGRAPH_PATHS as u64));
    group.0.throughput(Throughput::Elements(KINGS_PATHS_5));
    group.measure(
        "list-open-5/ratmaze".into(),
        || sum_over_listing(&maze, 2, |lines| std::hint::black_box(lines).len() as u64),
        |_| assert_eq!(sum_over_listing(&maze, 2, count_lines), KINGS_PATHS_5),
    );
    let count = || ratmaze::count(&maze, &options(Engine::Dfs, 2)).unwrap();
    group.measure("count-open-5".into(), count, |paths| assert_eq!(paths, KINGS_PATHS_5.into()));

    // A cheapest path has 499 diagonals and 500 moves to the right, in any order.
    let mut wide = with_moves(Case::strip(500, 1000).maze(), Moves::Octile);
    wide.set_rules(&Rules { shortest: true, ..Rules::default() }).unwrap();
    group.0.throughput(Throughput::Elements(500 * 1000));
    let orders = (1..=499usize).fold(UBig::ONE, |product, index| product * (1000 - index) / index);
    let count = || ratmaze::count(&wide, &Options::default()).unwrap();
    group.measure("count-shortest-octile-500x1000".into(), count, |paths| assert_eq!(paths, orders));
}

/// Each count is checked against that of the same maze with its ends swapped, which gets another plan.
pub fn sparse(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "sparse");
    let portals = vec![[Cell::new(2, 8), Cell::new(8, 2)], [Cell::new(4, 4), Cell::new(10, 6)]];
    let cases = [
        ("king", Case::open(8), Steps { moves: Moves::King, ..Steps::default() }, None),
        ("torus", Case::open(7), Steps { wrap: Wrap::Both, ..Steps::default() }, None),
        ("cylinder", Case::open(12), Steps { wrap: Wrap::Columns, ..Steps::default() }, None),
        ("portals", Case::looped(99, 250), Steps { portals, ..Steps::default() }, None),
        ("max-length-44", Case::open(13), Steps::default(), Some(44)),
    ];
    for (name, case, steps, max_length) in cases {
        let mut maze = case.maze().clone();
        maze.set_steps(&steps).unwrap();
        maze.set_rules(&Rules { max_length, ..Rules::default() }).unwrap();
        let mut swapped = maze.clone();
        swapped.set_start(maze.goals().next().unwrap()).unwrap();
        swapped.set_goals([maze.start()]).unwrap();
        let count = |maze: &Maze| ratmaze::count(maze, &options(Engine::Auto, 2)).unwrap();
        group.measure(format!("{name}-{}", case.name), || count(&maze), |paths| assert_eq!(paths, count(&swapped)));
    }
}
