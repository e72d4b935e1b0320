//! Passages and gates are not public, so they are held to the oracle here.

#[path = "../../tests/oracle/mod.rs"]
#[expect(dead_code, reason = "only part of the oracle is needed")]
mod oracle;

use super::{Gate, Prune, why_no_path};
use crate::Move;
use crate::control::memory::Memory;
use crate::graph::{GOAL, Graph, Grid, OPEN};

const HEIGHT: usize = 3;
const WIDTH: usize = 4;
const AREA: usize = HEIGHT * WIDTH;

/// The flags and the gates that pruning should give, from the list of all paths.
fn expected(maze: &Grid) -> (Vec<u8>, Vec<Gate>) {
    let place = |cell: usize| (cell / WIDTH, cell % WIDTH);
    let open = maze.cells.chunks(WIDTH).map(|row| row.iter().map(|flags| flags & OPEN != 0).collect()).collect();
    let goals = maze.goals.iter().map(|&goal| place(goal)).collect();
    let paths = oracle::Grid { open, start: place(maze.start), goals, ..oracle::Grid::open(HEIGHT, WIDTH) }.paths();

    let (mut flags, mut onward, mut departures, mut order) = (vec![0; AREA], [0; AREA], [0; AREA], Vec::new());
    for path in &paths {
        order.clear();
        let mut cell = maze.start;
        for step in path.chars().map(|letter| Move::ALL["DLRU".find(letter).unwrap()]) {
            flags[cell] |= OPEN | step.bit();
            onward[cell] |= step.bit();
            departures[cell] += 1;
            cell = maze.neighbour(cell, step);
            flags[cell] |= OPEN | step.reverse().bit();
            order.push(cell);
        }
        flags[cell] |= GOAL;
    }
    order.retain(|&cell| departures[cell] == paths.len());
    (flags, order.into_iter().map(|cell| Gate { cell, onward: onward[cell] }).collect())
}

#[test]
fn every_tiny_maze_keeps_exactly_the_passages_and_gates_of_its_paths() {
    let ends: [(usize, &[usize]); 6] =
        [(0, &[11]), (5, &[6]), (9, &[3]), (4, &[2, 3]), (1, &[7, 8]), (11, &[0, 1, 4, 6])];
    for (start, goals) in ends {
        for open in 0..1 << AREA {
            let mut maze = Grid::from_fn(HEIGHT, WIDTH, |cell| open >> (cell.row * WIDTH + cell.col) & 1 != 0).unwrap();
            maze.start = start;
            maze.set_goals(goals.iter().map(|&goal| maze.cell_at(goal)).collect::<Vec<_>>()).unwrap();
            if why_no_path(&maze).is_none() {
                let (pruned, gates) = maze.prune(Memory::UNLIMITED).unwrap().unwrap();
                assert_eq!(pruned.goals, (0..AREA).filter(|&cell| pruned.is_goal(cell)).collect::<Vec<_>>());
                assert_eq!((pruned.cells, gates), expected(&maze), "{maze:?}");
            }
        }
    }
}
