use super::unfold;
use crate::engine::solver::Question;
use crate::prune::{Prepared, prepare};
use crate::{Cell, Error, Maze, Move, Options, Rules};

/// An open maze of 3 by 3.
fn narrowed(rules: Rules) -> Maze {
    let mut maze = Maze::from_fn(3, 3, |_| true).unwrap();
    maze.set_rules(&rules).unwrap();
    let Prepared::Ready(ready) = prepare(&maze, true) else { panic!("the rules leave a path") };
    ready.maze.into_owned()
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
        let (maze, options) = (narrowed(rules), Options::default());
        let solver = unfold(&maze, Question::Shortest, f64::INFINITY, &options).unwrap().unwrap();
        assert_eq!(solver.extreme().unwrap().unwrap().to_string(), path);
    }
}

#[test]
fn only_a_length_limit_is_bound_by_the_effort() {
    let options = Options::default();
    assert!(unfold(&narrowed(within_six()), Question::Count, 1.0, &options).unwrap().is_none());
    assert!(unfold(&narrowed(without_up()), Question::Count, 1.0, &options).unwrap().is_some());
}

#[test]
fn the_making_and_the_passes_can_be_cancelled() {
    let (maze, options) = (narrowed(within_six()), Options::default());
    let solver = unfold(&maze, Question::Count, f64::INFINITY, &options).unwrap().unwrap();
    options.monitor.cancel();
    assert_eq!(solver.count(None), Err(Error::Cancelled));
    assert_eq!(solver.heat(), Err(Error::Cancelled));
    assert_eq!(unfold(&maze, Question::Count, f64::INFINITY, &options).err(), Some(Error::Cancelled));
}
