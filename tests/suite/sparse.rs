//! Sparse tables: against the oracle on small mazes, and against other engines on larger ones.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use ratmaze::{
    Cell, Effort, Engine, Error, GraphBuilder, Maze, Method, Moves, Options, Path, Rules, Span, Steps, Tuning, UBig,
    Wrap,
};

use crate::configurations;
use crate::graph_cases::GraphCase;
use crate::grids::{Dice, open_maze, to_maze};
use crate::stepped_cases::Case;
use crate::steps::{with_moves, with_rules};

fn tuned(sparse: Option<bool>, frontier_seed: u64) -> Options {
    Options {
        tuning: Tuning { sparse, frontier_seed, unfolds: Some(false), ..Tuning::default() },
        ..Options::default()
    }
}

fn wrapped(mut maze: Maze, wrap: Wrap) -> Maze {
    maze.set_steps(&Steps { wrap, ..Steps::default() }).unwrap();
    maze
}

fn samples(maze: &Maze, options: &Options, count: u64) -> Vec<Path> {
    let mut paths = Vec::new();
    let keep = |path| {
        paths.push(path);
        ControlFlow::Continue(())
    };
    ratmaze::sample(maze, options, count, 7, keep).unwrap();
    paths
}

#[test]
fn every_answer_is_the_oracles() {
    let mut on_tables = 0;
    for seed in 0..1200 {
        let (mut dice, all) = (Dice::new(seed << 20), configurations::sparse(seed));
        let (options, skip) = (&all[dice.below(all.len())], dice.below(3) * dice.below(20));
        let check = std::panic::AssertUnwindSafe(|| {
            if seed % 2 == 0 {
                let case = Case::choose(seed, |bound| dice.below(bound));
                (case.check(options, skip), case.routes.len())
            } else {
                let case = GraphCase::choose(seed, |bound| dice.below(bound));
                (case.check(&case.maze(), options, skip), case.trails.len())
            }
        });
        let (method, paths) = std::panic::catch_unwind(check).unwrap_or_else(|_| panic!("seed {seed}\n{options:?}"));
        on_tables += usize::from(method == Some(Method::Frontier) && paths > 1);
    }
    assert!(on_tables > 50, "{on_tables}");
}

#[test]
fn a_length_limit_drops_no_path_that_dense_tables_count() {
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let maze = to_maze(&dice.grid(8 + seed as usize % 3, 9, 2 * (seed as usize % 4), 3));
        let all = ratmaze::lengths(&maze, &tuned(Some(false), 0)).unwrap();
        let Some(&(shortest, _)) = all.first() else { continue };
        let most = shortest + dice.below(22);
        let limited = with_rules(maze, Rules { max_length: Some(most), ..Rules::default() });
        let expected: Vec<_> = all.into_iter().filter(|it| it.0 <= most).collect();
        assert_eq!(ratmaze::lengths(&limited, &tuned(Some(true), seed % 2 * seed)), Ok(expected), "{seed}");
    }
}

#[test]
fn a_cylinder_drawn_flat_has_as_many_paths() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let grid = dice.grid(3 + seed as usize % 7, 4 + seed as usize % 4, seed as usize % 3 * 8, 4);
        let via = vec![Cell::new(1, 2); dice.below(2)];
        let wrap = [Wrap::Rows, Wrap::Columns, Wrap::Both][dice.below(3)];
        let maze = with_rules(wrapped(to_maze(&grid), wrap), Rules { via, ..Rules::default() });
        let flat = Options { engine: Engine::Frontier, ..Options::default() };
        assert_eq!(ratmaze::count(&maze, &flat), ratmaze::count(&maze, &tuned(Some(true), 0)), "{seed}");
    }
    // It is cut in rings, and not along its length.
    let info = ratmaze::info(&wrapped(open_maze(16, 60), Wrap::Rows), &Options::default()).unwrap();
    assert!(info.kept_cells == 960 && info.forecast.is_some_and(|it| it.width <= 18 && it.bytes < 4e9), "{info:?}");
}

#[test]
fn the_graph_of_states_serves_any_steps_under_a_limit() {
    let options = Options { tuning: Tuning { unfolds: Some(true), ..Tuning::default() }, ..Options::default() };
    let mut unfolded = 0;
    for seed in 0..1500 {
        let mut dice = Dice::new(seed << 30);
        let (stepped, graph) = (Case::choose(seed, |it| dice.below(it)), GraphCase::choose(seed, |it| dice.below(it)));
        let methods = [
            stepped.filter.max_length.and_then(|_| stepped.check(&options, 0)),
            graph.filter.max_length.and_then(|_| graph.check(&graph.maze(), &options, 0)),
        ];
        unfolded += methods.iter().filter(|&&method| method == Some(Method::Dag)).count();
    }
    assert!(unfolded > 30, "{unfolded}");

    // It is far too wide for tables. By symmetry, a quarter of the paths leave the start each way.
    let mut torus =
        with_rules(wrapped(open_maze(100, 100), Wrap::Both), Rules { max_length: Some(102), ..Rules::default() });
    torus.set_goals([Cell::new(50, 50)]).unwrap();
    assert_eq!(ratmaze::info(&torus, &Options::default()).unwrap().method, Some(Method::Dag));
    let count = ratmaze::count(&torus, &Options::default()).unwrap();
    assert!(count > UBig::ONE << 100 && count % 4u8 == 0);
}

#[test]
fn a_graph_with_hubs_is_narrow() {
    let (mut graph, others) = (GraphBuilder::default(), 2000u64);
    for (hub, other) in ["a", "m", "z"].into_iter().flat_map(|hub| (0..others).map(move |other| (hub, other))) {
        graph.add_edge(hub, &other.to_string(), 1.0).unwrap();
    }
    // Straight across, or by way of the middle hub.
    let count = ratmaze::count(&graph.build("a", ["z"]).unwrap(), &configurations::with_engine(Engine::Frontier));
    assert_eq!(count, Ok((others + others * (others - 1)).into()));
}

#[test]
fn a_torus_has_the_count_that_graphillion_gives() {
    let count = ratmaze::count(&wrapped(open_maze(7, 7), Wrap::Both), &Options::default());
    assert_eq!(count, Ok(546_174_158_306u64.into()));
}

#[test]
fn samples_are_even_and_do_not_depend_on_the_threads() {
    for max_length in [None, Some(5)] {
        let maze = with_rules(with_moves(open_maze(3, 3), Moves::King), Rules { max_length, ..Rules::default() });
        let (options, all) = (tuned(Some(true), 0), ratmaze::paths(&maze, &Options::default()).count());
        let (drawn, mut times) = (samples(&maze, &options, 100 * all as u64), BTreeMap::new());
        drawn.iter().for_each(|path| *times.entry(path).or_insert(0.0) += 1.0);
        let chi_squared: f64 = times.values().map(|times: &f64| (times - 100.0).powi(2) / 100.0).sum();
        assert!(times.len() == all && chi_squared < all as f64 + 5.0 * (2.0 * all as f64).sqrt(), "{chi_squared}");
        assert_eq!(samples(&maze, &Options { threads: NonZeroUsize::new(3), ..options }, 300), drawn[..300]);
    }
}

#[test]
fn every_question_reaches_past_any_search() {
    let (maze, options) = (with_moves(open_maze(7, 7), Moves::King), Options::default());
    let count = ratmaze::count(&maze, &options).unwrap();
    assert_eq!(ratmaze::lengths(&maze, &options).unwrap().into_iter().map(|it| it.1).sum::<UBig>(), count);
    assert_eq!(ratmaze::longest(&maze, &options).unwrap().map(|path| path.len()), Some(48));
    assert_eq!(ratmaze::estimate(&maze, &options, Effort::Samples(1 << 20), 1).unwrap().exact.as_ref(), Some(&count));

    let via = with_rules(maze.clone(), Rules { via: vec![Cell::new(3, 3)], ..Rules::default() });
    let share = ratmaze::count(&via, &options).unwrap().to_f64().value() / count.to_f64().value();
    assert!((ratmaze::heat(&maze, &options).unwrap().unwrap()[24] - share).abs() < 1e-6);

    let mut last = Vec::new();
    let keep = |lines: &[u8]| {
        last.extend_from_slice(lines);
        ControlFlow::Continue(())
    };
    ratmaze::list(&maze, &options, &Span { skip: count / 2u8, limit: Some(1) }, keep).unwrap();
    assert_eq!(maze.walk(&str::from_utf8(&last).unwrap().parse().unwrap()).unwrap().last(), Some(&Cell::new(6, 6)));
}

#[test]
fn a_maze_that_is_too_wide_is_refused() {
    for side in [20, 100] {
        let maze = with_moves(open_maze(side, side), Moves::King);
        let options = Options { memory: Some(1 << 30), ..Options::default() };
        assert!(matches!(ratmaze::count(&maze, &options), Err(Error::Memory { need, .. }) if need > 1e12), "{side}");
        let estimate = ratmaze::estimate(&maze, &options, Effort::Samples(1000), 1);
        assert!(matches!(estimate, Err(Error::Unsupported { .. })), "{estimate:?}");
    }
}
