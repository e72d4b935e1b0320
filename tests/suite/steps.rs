//! Diagonals, one-way cells, jumps, portals and costs.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Duration;

use ratmaze::{
    Cell, Cells, Checkpoints, Engine, Error, Maze, Method, Move, Moves, NoPath, Options, Picture, ReadOptions, Rules,
    Span, Steps, UBig, Wrap,
};

use crate::configurations;
use crate::grids::{Dice, open_maze};
use crate::stepped_cases::Case;

pub fn with_moves(mut maze: Maze, moves: Moves) -> Maze {
    maze.set_steps(&Steps { moves, ..Steps::default() }).unwrap();
    maze
}

pub fn with_rules(mut maze: Maze, rules: Rules) -> Maze {
    maze.set_rules(&rules).unwrap();
    maze
}

fn read(text: &str, cells: Cells) -> Result<Maze, Error> {
    ratmaze::read(text.as_bytes(), &ReadOptions { cells: Some(cells), ..ReadOptions::default() }).map(|it| it.maze)
}

fn least_cost(maze: &Maze) -> String {
    maze.cost(&ratmaze::shortest(maze, &Options::default()).unwrap().unwrap()).unwrap().to_string()
}

fn count(maze: &Maze) -> UBig {
    ratmaze::count(maze, &Options::default()).unwrap()
}

fn binomial(all: usize, some: usize) -> UBig {
    (1..=some).fold(UBig::ONE, |product, index| product * (all + 1 - index) / index)
}

#[test]
fn every_answer_is_the_oracles() {
    let all =
        [configurations::auto(), configurations::dfs(), configurations::listing(), configurations::guided()].concat();
    let mut methods = BTreeMap::new();
    for seed in 0..1500 {
        let mut dice = Dice::new(!seed);
        let case = Case::choose(seed, |bound| dice.below(bound));
        let options = Options { memory: Some(1 << 30), ..all[dice.below(all.len())].clone() };
        let check = std::panic::AssertUnwindSafe(|| case.check(&options, dice.below(3) * dice.below(20)));
        let method = std::panic::catch_unwind(check).unwrap_or_else(|_| {
            panic!("seed {seed}\n{:?}\n{:?} {}\n{options:?}", case.stepped, case.filter, case.only_shortest)
        });
        *methods.entry(method.filter(|_| case.routes.len() > 1).map(|it| it.to_string())).or_insert(0) += 1;
    }
    assert!(methods.len() == 4 && methods.values().all(|&cases| cases >= 5), "{methods:?}");
}

#[test]
fn kings_paths_are_those_of_a140518() {
    for (side, paths) in [(2, 5u128), (3, 235), (4, 96_371), (5, 447_544_629), (8, 50_819_542_770_311_581_606_906_543)]
    {
        assert_eq!(count(&with_moves(open_maze(side, side), Moves::King)), paths.into());
    }
}

#[test]
fn steps_without_a_cycle_and_the_shortest_paths_take_one_pass_at_any_size() {
    let side = 150;
    let down_right = Rules { moves: vec![Move::Down, Move::Right], ..Rules::default() };
    let delannoy: UBig = (0..side).map(|some| binomial(side - 1, some).pow(2) << some).sum();
    let king = with_rules(with_moves(open_maze(side, side), Moves::King), down_right);
    let shortest = Rules { shortest: true, ..Rules::default() };
    let octile = with_rules(with_moves(open_maze(side, 2 * side), Moves::Octile), shortest.clone());
    let mut turning = with_rules(open_maze(side, side), shortest.clone());
    turning.set_steps(&Steps { turn_cost: 3, ..Steps::default() }).unwrap();
    let plain = with_rules(open_maze(side, side), shortest);
    let cases = [
        (king, delannoy),
        (octile, binomial(2 * side - 1, side)),
        (turning, 2u8.into()),
        (plain, binomial(2 * side - 2, side - 1)),
    ];
    for (maze, paths) in cases {
        assert_eq!(ratmaze::info(&maze, &Options::default()).unwrap().method, Some(Method::Dag));
        assert_eq!(count(&maze), paths);
    }
}

#[test]
fn the_longest_path_by_cost_comes_from_the_tables_where_no_search_would_end() {
    // Of 100 cells, a path between opposite corners leaves out one of the other colour, and best the cheapest.
    let mut maze = open_maze(10, 10);
    maze.set_costs(|cell| if cell == Cell::new(4, 5) { 2 } else { 5 }).unwrap();
    let path = ratmaze::longest(&maze, &Options::default()).unwrap().unwrap();
    assert_eq!(maze.cost(&path).unwrap().to_string(), (98 * 5).to_string());
}

#[test]
fn a_large_one_way_trap_does_not_hold_up_the_listing() {
    // All but the top row lies behind an arrow, and has no way back.
    let room = format!("{}\n", ".".repeat(30)).repeat(30);
    let maze = read(&format!("S{}E\n#v{}\n{room}", ".".repeat(28), "#".repeat(28)), Cells::Arrows).unwrap();
    assert_eq!(ratmaze::paths(&maze, &Options::default()).count(), 1);
    assert_eq!(ratmaze::info(&maze, &Options::default()).unwrap().kept_cells, 30);
}

#[test]
fn the_best_routes_come_first_on_a_map_too_wide_to_count() {
    let mut maze = with_moves(open_maze(60, 60), Moves::Octile);
    let mut dice = Dice::new(1);
    maze.set_costs(|_| 1 + dice.below(9) as u32).unwrap();
    let mut costs = Vec::new();
    let sink = |line: &[u8]| {
        costs.push(maze.cost(&str::from_utf8(line).unwrap().parse().unwrap()).unwrap());
        ControlFlow::Continue(())
    };
    ratmaze::list_shortest_first(&maze, &Options::default(), &Span { limit: Some(700), ..Span::default() }, sink)
        .unwrap();
    assert_eq!((costs.len(), costs[0].to_string()), (700, least_cost(&maze)));
    assert!(costs.is_sorted_by_key(|&cost| f64::from(cost)));
}

#[test]
fn a_knight_cannot_cover_a_chessboard_between_corners_of_one_colour() {
    let maze = with_rules(with_moves(open_maze(8, 8), Moves::Knight), Rules { cover: true, ..Rules::default() });
    assert_eq!(ratmaze::why_no_path(&maze), Some(NoPath::Colours));
}

#[test]
fn a_search_resumes_from_its_checkpoints_and_each_kind_of_step_has_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoints = Some(Checkpoints { every: Duration::ZERO, ..Checkpoints::new(folder.path()) });
    let maze = with_moves(open_maze(4, 4), Moves::King);
    let (file, mut runs) = (folder.path().join("count-dfs.checkpoint"), 0);
    let paths = loop {
        let options = Options { checkpoints: checkpoints.clone(), ..configurations::with_engine(Engine::Dfs) };
        let before = std::fs::read(&file).ok();
        runs += 1;
        let outcome = std::thread::scope(|scope| {
            let count = scope.spawn(|| ratmaze::count(&maze, &options));
            while !count.is_finished() && std::fs::read(&file).ok() == before {}
            options.monitor.cancel();
            count.join().unwrap()
        });
        if outcome != Err(Error::Cancelled) {
            break outcome;
        }
    };
    assert_eq!((paths, runs > 1), (Ok(96_371u32.into()), true));
    let options = Options { checkpoints, ..configurations::with_engine(Engine::Dfs) };
    let other = with_moves(maze, Moves::Knight);
    assert!(matches!(ratmaze::count(&other, &options), Err(Error::Checkpoint { .. })));
}

#[test]
fn numbers_are_read_however_they_are_written() {
    for text in [
        "1 9 1\n1 2 3",
        "191\n123",
        "1,9,1\r\n1,2,3\r\n",
        "[[1, 9, 1], [1, 2, 3]]",
        "2 3\n1 9 1\n1 2 3",
        "1 # 1\n1.0 2.0 3.0",
    ] {
        assert_eq!(least_cost(&read(text, Cells::Costs).unwrap()), "6", "{text}");
    }
    assert_eq!(least_cost(&read("3 5\n1 2\n4 4", Cells::Costs).unwrap()), "7");
    assert_eq!(least_cost(&read("1 2\n# 1", Cells::Costs).unwrap()), "3");
    let walls = ReadOptions { cells: Some(Cells::Costs), walls: vec!["-1".into()], ..ReadOptions::default() };
    assert_eq!(ratmaze::read(b"1 # -1 0", &walls).unwrap().maze.open_cells(), 2);
    assert!(ratmaze::read(b"1 inf 1", &walls).unwrap_err().to_string().contains("no number"));
    assert_eq!(least_cost(&read("# 7 S\n1 2 3\nE 9 9", Cells::Costs).unwrap()), "7");
    let tenths = read("0 0.1 0.2\n0.3 0 0", Cells::Costs).unwrap();
    assert_eq!(least_cost(&tenths), "0.1");
    // Unlike floats, these two ways tie.
    let tie = with_rules(
        read("0 0.1 0.2\n0.3 # 0\n0 0 0", Cells::Costs).unwrap(),
        Rules { shortest: true, ..Rules::default() },
    );
    assert_eq!(count(&tie), 2u8.into());
    let many: String = (0..20)
        .map(|row| (0..20).map(|col| format!("{} ", 1000 + 20 * row + col)).collect::<String>() + "\n")
        .collect();
    let expected = (1..20).map(|step| 1000 + step + 1019 + 20 * step).sum::<u32>();
    assert_eq!(least_cost(&read(&many, Cells::Costs).unwrap()), expected.to_string());

    for (text, cells, cause) in [
        ("1 -2\n1 1", Cells::Costs, "negative"),
        ("1 1.5\n1 1", Cells::Jumps, "whole"),
        ("1 x\n1 1", Cells::Costs, "unknown"),
    ] {
        assert!(read(text, cells).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn steps_that_make_no_sense_are_refused_and_change_nothing() {
    let mut maze = open_maze(3, 3);
    maze.add_wall(Cell::new(0, 0), Move::Right).unwrap();
    let before = maze.clone();
    assert!(matches!(
        maze.set_steps(&Steps { moves: Moves::King, ..Steps::default() }),
        Err(Error::Unsupported { .. })
    ));
    assert!(matches!(maze.set_jumps(|_| 1), Err(Error::Unsupported { .. })));
    for far in [Cell::new(0, 0), Cell::new(3, 0)] {
        assert!(matches!(
            maze.set_steps(&Steps { portals: vec![[Cell::new(0, 0), far]], ..Steps::default() }),
            Err(Error::Input { .. })
        ));
    }
    assert_eq!(maze, before);
    let mut octile = with_moves(open_maze(3, 3), Moves::Octile);
    assert!(matches!(octile.add_wall(Cell::new(0, 0), Move::Right), Err(Error::Unsupported { .. })));
    assert!(matches!(octile.set_costs(|_| u32::MAX), Err(Error::Unsupported { .. })));
}

#[test]
fn a_path_with_hops_is_numbered_in_text_and_stays_within_the_picture() {
    let mut maze = open_maze(2, 4);
    maze.set_steps(&Steps { moves: Moves::King, wrap: Wrap::Columns, ..Steps::default() }).unwrap();
    let picture = Picture::new(&maze).with_path(&"L[1,2]R".parse().unwrap()).unwrap();
    assert_eq!(picture.text(false).unwrap(), "┌────────────┐\n│S         1 │\n│       2 G  │\n└────────────┘\n");
    assert!(picture.png().unwrap() != Picture::new(&maze).png().unwrap());
    let error = Picture::new(&maze).with_path(&"[0,2]".parse().unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "move 1 of the path, [0,2] from 0,0, is no step that the maze has");
}

#[test]
fn a_stored_search_with_other_steps_resumes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("count-dfs.checkpoint"), include_bytes!("../stored/king-5x5-dfs.checkpoint"))
        .unwrap();
    let checkpoints = Some(Checkpoints::new(folder.path()));
    let options = Options { checkpoints, ..configurations::with_engine(Engine::Dfs) };
    assert_eq!(ratmaze::count(&with_moves(open_maze(5, 5), Moves::King), &options), Ok(447_544_629u32.into()));
}
