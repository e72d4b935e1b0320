use std::borrow::Cow;

use super::{Spent, unfold};
use crate::control::memory::Memory;
use crate::engine::solver::Question;
use crate::prune::{Prepared, Ready, prepare};
use crate::{Cell, Error, Maze, Monitor, Move, Rules};

const ANY: Spent = Spent { nanoseconds: f64::INFINITY, bytes: f64::INFINITY };

/// An open maze of 3 by 3.
fn narrowed(rules: Rules) -> Ready<'static> {
    let mut maze = Maze::from_fn(3, 3, |_| true).unwrap();
    maze.set_rules(&rules).unwrap();
    let Ok(Prepared::Ready(ready)) = prepare(&maze.grid, true, Memory::UNLIMITED) else {
        panic!("the rules leave a path")
    };
    Ready { maze: Cow::Owned(ready.maze.into_owned()), gates: ready.gates, memory: ready.memory, cell_costs: None }
}

fn without_up() -> Rules {
    Rules { moves: vec![Move::Down, Move::Left, Move::Right], ..Rules::default() }
}

fn within_six() -> Rules {
    Rules { max_length: Some(6), ..Rules::default() }
}

#[test]
fn the_shortest_path_is_the_first_of_its_length() {
    let cases = [
        (without_up(), "DDRR"),
        (Rules { min_length: 5, ..without_up() }, "RDLDRR"),
        (Rules { via: vec![Cell::new(0, 1), Cell::new(1, 0)], ..within_six() }, "DRURDD"),
        (Rules { min_length: 5, ..within_six() }, "DDRURD"),
    ];
    for (rules, path) in cases {
        let (maze, monitor) = (narrowed(rules), Monitor::default());
        let solver = unfold(&maze, Question::Shortest.into(), ANY, &monitor).unwrap().unwrap();
        assert_eq!(solver.extreme().unwrap().unwrap().to_string(), path);
    }
}

#[test]
fn only_a_length_limit_is_bound_by_the_effort() {
    let (monitor, hurried) = (Monitor::default(), Spent { nanoseconds: 1.0, ..ANY });
    assert!(unfold(&narrowed(within_six()), Question::Count.into(), hurried, &monitor).unwrap().is_none());
    assert!(unfold(&narrowed(without_up()), Question::Count.into(), hurried, &monitor).unwrap().is_some());
}

#[test]
fn the_making_and_the_passes_can_be_cancelled() {
    let (maze, monitor) = (narrowed(within_six()), Monitor::default());
    let solver = unfold(&maze, Question::Count.into(), ANY, &monitor).unwrap().unwrap();
    monitor.cancel();
    assert_eq!(solver.count(None), Err(Error::Cancelled));
    assert_eq!(solver.heat(), Err(Error::Cancelled));
    assert_eq!(unfold(&maze, Question::Count.into(), ANY, &monitor).err(), Some(Error::Cancelled));
}
