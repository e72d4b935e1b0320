//! The mazes that are measured, and what is known of them.

use std::cell::OnceCell;

use ratmaze::{Cell, Maze, MazeKind, Options, UBig};

const SEED: u64 = 1;

/// A maze, generated on first use so that a filtered run does not pay for the rest.
pub struct Case {
    pub name: String,
    pub side: usize,
    /// Its rows are `side`, and its columns too unless it is a strip.
    length: usize,
    kind: MazeKind,
    /// One more.
    wall: Option<Cell>,
    maze: OnceCell<Maze>,
}

impl Case {
    pub fn open(side: usize) -> Case {
        Case::new(format!("open-{side}"), MazeKind::Open, side)
    }

    /// The open square with one wall, which leaves it no symmetry.
    pub fn one_wall(side: usize) -> Case {
        Case { name: format!("one-wall-{side}"), wall: Some(Cell::new(side / 4, side * 5 / 8)), ..Case::open(side) }
    }

    pub fn strip(side: usize, length: usize) -> Case {
        Case { name: format!("open-{side}x{length}"), length, ..Case::open(side) }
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
        Case { name, side, length: side, kind, wall: None, maze: OnceCell::new() }
    }

    pub fn maze(&self) -> &Maze {
        self.maze.get_or_init(|| match self.wall {
            None => ratmaze::generate(self.kind, self.side, self.length, SEED).unwrap(),
            Some(wall) => Maze::from_fn(self.side, self.length, |cell| cell != wall).unwrap(),
        })
    }

    /// The published count of an open square. For another maze, that of its transpose, which gets another plan.
    pub fn expected_count(&self) -> UBig {
        if self.kind == MazeKind::Open && self.wall.is_none() && self.length == self.side {
            return a007764(self.side).parse().unwrap();
        }
        let is_open = |cell: Cell| self.maze().is_open(Cell::new(cell.col, cell.row));
        ratmaze::count(&Maze::from_fn(self.length, self.side, is_open).unwrap(), &Options::default()).unwrap()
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
