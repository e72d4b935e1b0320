//! The maze generator.

use ratmaze::{Cell, Error, Maze, MazeKind, Move, Options, generate, why_no_path};

/// Every small shape, odd and even, with several seeds.
fn shapes() -> impl Iterator<Item = (usize, usize, u64)> {
    (1..=10).flat_map(|height| (1..=10).flat_map(move |width| (0..4).map(move |seed| (height, width, seed))))
}

fn cells(maze: &Maze) -> impl Iterator<Item = Cell> {
    (0..maze.height()).flat_map(|row| (0..maze.width()).map(move |col| Cell::new(row, col)))
}

/// The independent loops of a maze whose open cells are connected.
fn loops(maze: &Maze) -> usize {
    let passages = |step| cells(maze).filter(|&cell| maze.can_move(cell, step)).count();
    passages(Move::Down) + passages(Move::Right) + 1 - maze.open_cells()
}

fn scatter(wall_percent: f64, connected: bool) -> MazeKind {
    MazeKind::Scatter { wall_percent, connected }
}

#[test]
fn a_perfect_maze_is_a_tree_over_all_rooms() {
    for (height, width, seed) in shapes() {
        let maze = generate(MazeKind::Perfect, height, width, seed).unwrap();
        assert_eq!(loops(&maze), 0, "{height}x{width}, seed {seed}");
        for goal in cells(&maze).filter(|cell| cell.row % 2 == 0 && cell.col % 2 == 0).chain(maze.goals()) {
            let mut maze = maze.clone();
            maze.set_goals([goal]).unwrap();
            assert_eq!(ratmaze::paths(&maze, &Options::default()).count(), 1, "{height}x{width}, seed {seed}");
        }
    }
}

#[test]
fn each_opening_adds_a_loop_until_none_is_left() {
    for (height, width, seed) in shapes() {
        let looped = |openings| generate(MazeKind::Looped { openings: Some(openings) }, height, width, seed);
        let most = (height.div_ceil(2) - 1) * (width.div_ceil(2) - 1);
        for openings in 0..=most {
            assert_eq!(loops(&looped(openings).unwrap()), openings, "{height}x{width}, seed {seed}");
        }
        assert!(matches!(looped(most + 1), Err(Error::Input { .. })));
    }
}

#[test]
fn scatter_opens_walls_only_to_make_a_path() {
    for (height, width, seed) in shapes() {
        let make = |percent, connected| generate(scatter(percent, connected), height, width, seed).unwrap();
        let (raw, connected) = (make(40.0, false), make(40.0, true));
        assert_eq!(why_no_path(&connected), None);
        assert_eq!(raw == connected, why_no_path(&raw).is_none());
        assert_eq!(make(100.0, true).open_cells(), height + width - 1);
        assert_eq!(make(0.0, true), generate(MazeKind::Open, height, width, seed).unwrap());
    }
}

#[test]
fn scatter_has_the_walls_asked_for() {
    let open = generate(scatter(30.0, true), 300, 300, 1).unwrap().open_cells();
    assert!(open.abs_diff(63_000) < 600, "{open}");
}

#[test]
fn impossible_requests_are_errors() {
    for percent in [-1.0, 100.5, f64::NAN] {
        assert!(matches!(generate(scatter(percent, true), 3, 3, 0), Err(Error::Input { .. })));
    }
    assert!(matches!(generate(MazeKind::Perfect, 0, 3, 0), Err(Error::Input { .. })));
    assert!(matches!(generate(MazeKind::Perfect, usize::MAX, 3, 0), Err(Error::TooLarge { .. })));
}
