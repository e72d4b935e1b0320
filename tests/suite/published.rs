//! Counts that are known from elsewhere.

use ratmaze::{Cell, Engine, Maze, UBig};

use crate::configurations::with_engine;
use crate::grids::open_maze;

/// Open squares from corner to opposite corner, by side.
const A007764: [(usize, &str); 11] = [
    (1, "1"),
    (2, "2"),
    (3, "12"),
    (4, "184"),
    (5, "8512"),
    (6, "1262816"),
    (7, "575780564"),
    (10, "41044208702632496804"),
    (12, "182413291514248049241470885236"),
    (14, "69450664761521361664274701548907358996488"),
    (16, "2266745568862672746374567396713098934866324885408319028"),
];

fn count(maze: &Maze, engine: Engine) -> UBig {
    ratmaze::count(maze, &with_engine(engine)).unwrap()
}

/// Open grids of 3 x `length` from corner to opposite corner, by the sequence's recurrence.
fn a006192(length: usize) -> UBig {
    let mut terms = [1u8, 4, 12, 38].map(UBig::from);
    for _ in 1..length {
        let [a, b, c, d] = terms;
        let next = 4u8 * &d + 2u8 * &b + a - 3u8 * &c;
        terms = [b, c, d, next];
    }
    terms[0].clone()
}

#[test]
fn a007764_by_frontier() {
    for (side, expected) in A007764 {
        assert_eq!(count(&open_maze(side, side), Engine::Frontier).to_string(), expected, "side {side}");
    }
}

#[test]
fn a007764_by_dfs() {
    for (side, expected) in A007764.into_iter().filter(|&(side, _)| side <= 7) {
        assert_eq!(count(&open_maze(side, side), Engine::Dfs).to_string(), expected, "side {side}");
    }
}

#[test]
fn a271507_between_adjacent_corners() {
    let mut maze = open_maze(14, 14);
    maze.set_goals([Cell::new(13, 0)]).unwrap();
    assert_eq!(count(&maze, Engine::Auto).to_string(), "64061403305026776755367065417308840021540");
}

#[test]
fn a333812_on_a_rectangle() {
    assert_eq!(count(&open_maze(7, 17), Engine::Auto).to_string(), "196026708756588099010848");
}

#[test]
fn a006192_by_frontier() {
    for length in (1..=80).chain([20_000]) {
        assert_eq!(count(&open_maze(3, length), Engine::Frontier), a006192(length), "length {length}");
    }
}

#[test]
fn a006192_by_dfs() {
    for length in 1..=12 {
        assert_eq!(count(&open_maze(3, length), Engine::Dfs), a006192(length), "length {length}");
        assert_eq!(count(&open_maze(length, 3), Engine::Dfs), a006192(length), "height {length}");
    }
}

#[test]
fn a_ladder_doubles_its_paths_with_each_rung() {
    assert_eq!(count(&open_maze(2, 200_000), Engine::Auto), UBig::ONE << 199_999);
}

#[test]
fn dfs_counts_past_128_bits_without_wrapping() {
    for rungs in [64, 65, 128, 129, 130, 200] {
        for maze in [open_maze(2, rungs), open_maze(rungs, 2)] {
            assert_eq!(count(&maze, Engine::Dfs), UBig::ONE << (rungs - 1), "{rungs} rungs");
        }
    }
}
