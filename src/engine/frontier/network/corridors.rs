//! Follows the corridors of one stage from junction to junction, and walks round its faces.

use super::Role;
use crate::Move;
use crate::graph::Grid;
use crate::graph::{GOAL, Graph, PASSAGES};

pub const CLOCKWISE: [Move; 4] = [Move::Down, Move::Left, Move::Up, Move::Right];

/// A cell and the passages of it that belong to a stage.
#[derive(Clone, Copy)]
pub struct Port {
    pub cell: usize,
    pub passages: u8,
}

/// A junction of the stage being traced, and a way out of it.
pub type Dart = (u32, Move);

#[derive(Clone, Copy)]
pub struct Corridor {
    pub dart: Dart,
    pub role: Role,
    pub moves: u32,
    pub required: bool,
}

/// One stage before its links are numbered. Junction 0 is where the tracing began.
#[derive(Default)]
pub struct Trace {
    pub junctions: Vec<Port>,
    /// For each junction and move, the dart at the corridor's other end: its own if there is none.
    twins: Vec<[Option<Dart>; 4]>,
    pub corridors: Vec<Corridor>,
    pub target: Option<u32>,
}

/// The face that lies clockwise of a dart.
pub struct Face {
    pub corners: usize,
    /// The darts after which it touches the first junction and the target.
    pub at_source: Move,
    pub at_target: Option<Move>,
}

pub fn place_on_clock(step: Move) -> usize {
    CLOCKWISE.iter().take_while(|&&other| other != step).count()
}

impl Trace {
    /// Follows every corridor that `source` reaches without passing `target`, or a goal if there is no target.
    /// `numbers` is all zeros before and after; in between it holds each junction's number plus one.
    pub fn run(&mut self, maze: &Grid, source: Port, target: Option<Port>, numbers: &mut [u32]) {
        self.junctions.clear();
        self.twins.clear();
        self.corridors.clear();
        self.target = None;
        self.number(source, numbers);
        let mut next = 0;
        while let Some(&port) = self.junctions.get(next as usize) {
            for step in Move::ALL {
                if port.passages & step.bit() != 0 && self.twins[next as usize][step as usize].is_none() {
                    self.follow(maze, (next, step), target.map(|port| port.cell), numbers);
                }
            }
            next += 1;
        }
        self.junctions.iter().for_each(|port| numbers[port.cell] = 0);
    }

    fn number(&mut self, port: Port, numbers: &mut [u32]) -> u32 {
        if numbers[port.cell] == 0 {
            self.junctions.push(port);
            self.twins.push([None; 4]);
            numbers[port.cell] = self.junctions.len() as u32;
        }
        numbers[port.cell] - 1
    }

    fn follow(&mut self, maze: &Grid, dart: Dart, target: Option<usize>, numbers: &mut [u32]) {
        let (mut cell, mut step) = (self.junctions[dart.0 as usize].cell, dart.1);
        let (mut moves, mut required) = (0, false);
        let (twin, role) = loop {
            moves += 1;
            cell = maze.neighbour(cell, step);
            let (back, passages) = (step.reverse(), maze.cells[cell] & PASSAGES);
            let onward = passages & !back.bit();
            if Some(cell) == target {
                // The target gets only the passages that reach it, so nothing is traced beyond it.
                let junction = self.number(Port { cell, passages: 0 }, numbers);
                self.junctions[junction as usize].passages |= back.bit();
                self.target = Some(junction);
                break ((junction, back), Role::Through);
            } else if target.is_none() && maze.cells[cell] & GOAL != 0 {
                break (dart, Role::Exit);
            } else if onward == 0 || cell == self.junctions[dart.0 as usize].cell {
                break (dart, Role::Stub);
            } else if !onward.is_power_of_two() || cell == self.junctions[0].cell {
                break ((self.number(Port { cell, passages }, numbers), back), Role::Through);
            }
            required |= maze.is_required(cell);
            step = Move::ALL[onward.trailing_zeros() as usize];
        };
        self.twins[dart.0 as usize][dart.1 as usize] = Some(twin);
        self.twins[twin.0 as usize][twin.1 as usize] = Some(dart);
        self.corridors.push(Corridor { dart, role, moves, required });
    }

    pub fn twin(&self, dart: Dart) -> Dart {
        self.twins[dart.0 as usize][dart.1 as usize].unwrap_or(dart)
    }

    /// The largest face at `junction`, preferring one that touches the target.
    pub fn best_face(&self, junction: u32) -> Face {
        let has = |junction: u32, step: Move| self.junctions[junction as usize].passages & step.bit() != 0;
        let face_after = |at_source: Move| {
            let (mut face, mut dart) = (Face { corners: 0, at_source, at_target: None }, (junction, at_source));
            loop {
                let (next, back) = self.twin(dart);
                let anticlockwise = (1..4).map(|turn| CLOCKWISE[(place_on_clock(back) + 4 - turn) % 4]);
                dart = (next, anticlockwise.into_iter().find(|&step| has(next, step)).unwrap_or(back));
                face.corners += 1;
                if Some(next) == self.target {
                    face.at_target = Some(dart.1);
                }
                if dart == (junction, at_source) {
                    return face;
                }
            }
        };
        let faces = Move::ALL.into_iter().filter(|&step| has(junction, step)).map(face_after);
        faces.max_by_key(|face| (face.at_target.is_some(), face.corners)).expect("a path leaves every terminal")
    }
}
