//! The mazes that are measured, and what is known of them.

use std::cell::OnceCell;

use ratmaze::{Cell, Maze, MazeKind, Options, UBig};

const SEED: u64 = 1;

/// A square maze, generated on first use so that a filtered run does not pay for the rest.
pub struct Case {
    pub name: String,
    pub side: usize,
    kind: MazeKind,
    maze: OnceCell<Maze>,
}

impl Case {
    pub fn open(side: usize) -> Case {
        Case::new(format!("open-{side}"), MazeKind::Open, side)
    }

    pub fn scatter(side: usize, percent: u8) -> Case {
        let kind = MazeKind::Scatter { wall_percent: percent.into(), connected: true };
        Case::new(format!("scatter-{side}-{percent}"), kind, side)
    }

    pub fn perfect(side: usize) -> Case {
        Case::new(format!("perfect-{side}"), MazeKind::Perfect, side)
    }

    pub fn looped(side: usize, openings: usize) -> Case {
        Case::new(format!("looped-{side}-{openings}"), MazeKind::Looped { openings: Some(openings) }, side)
    }

    fn new(name: String, kind: MazeKind, side: usize) -> Case {
        Case { name, side, kind, maze: OnceCell::new() }
    }

    pub fn maze(&self) -> &Maze {
        self.maze.get_or_init(|| ratmaze::generate(self.kind, self.side, self.side, SEED).unwrap())
    }

    /// The published count of an open square. For another maze, that of its half turn, which has the same paths
    /// backwards and gets another plan.
    pub fn expected_count(&self) -> UBig {
        if self.kind == MazeKind::Open {
            return a007764(self.side).parse().unwrap();
        }
        let last = self.side - 1;
        let is_open = |cell: Cell| self.maze().is_open(Cell::new(last - cell.row, last - cell.col));
        ratmaze::count(&Maze::from_fn(self.side, self.side, is_open).unwrap(), &Options::default()).unwrap()
    }

    pub fn expected_paths(&self) -> u64 {
        self.expected_count().try_into().unwrap()
    }
}

fn a007764(side: usize) -> &'static str {
    match side {
        6 => "1262816",
        7 => "575780564",
        10 => "41044208702632496804",
        12 => "182413291514248049241470885236",
        14 => "69450664761521361664274701548907358996488",
        16 => "2266745568862672746374567396713098934866324885408319028",
        _ => panic!("add the term of OEIS A007764 for side {side}"),
    }
}
