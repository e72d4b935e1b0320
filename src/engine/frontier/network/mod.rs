//! The maze as the frontier engine sees it: junctions, and links that stand for whole corridors.
//!
//! Gates split the maze into stages, whose counts multiply.

mod corridors;

use smallvec::smallvec;

use super::boundary::{Boundary, Duty, Slot};
use crate::Move;
use crate::graph::Grid;
use crate::graph::{Graph, PASSAGES};
use crate::prune::Gate;
use corridors::{CLOCKWISE, Corridor, Dart, Port, Trace, place_on_clock};

pub struct Junction {
    pub row: u32,
    pub column: u32,
    /// The way that each link leaves, by its number. A terminal's imaginary link has none.
    pub headings: [Option<Move>; 5],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Joins two junctions.
    Through,
    /// Leads from a junction to the path's far end. A path uses exactly one exit of a stage that has any.
    Exit,
    /// A dead end, which no path uses.
    Stub,
}

/// A corridor, and the smallest kind of piece.
pub struct Link {
    pub role: Role,
    pub boundary: Boundary,
    pub moves: u32,
    /// Whether it holds a cell that every path must visit.
    pub required: bool,
    /// The cell and the move into the corridor at each end that is a junction.
    pub ends: [(u32, Move); 2],
}

/// The part of the maze between two gates.
pub struct Stage {
    pub links: std::ops::Range<usize>,
    pub exits: u32,
}

#[derive(Default)]
pub struct Network {
    pub junctions: Vec<Junction>,
    pub links: Vec<Link>,
    pub stages: Vec<Stage>,
    /// The moves from one gate straight to the next, which are in no stage, and the cell of each.
    pub forced: Vec<(u32, Move)>,
}

impl Network {
    pub fn new(maze: &Grid, gates: &[Gate]) -> Network {
        let mut network = Network::default();
        let (mut trace, mut numbers) = (Trace::default(), vec![0; maze.cells.len()]);
        let whole = |cell: usize| Port { cell, passages: maze.cells[cell] & PASSAGES };
        let only_goal = (maze.goals.len() == 1).then(|| whole(maze.goals[0]));
        let mut source = whole(maze.start);
        for gate in gates {
            // One way on leads straight to the next gate, and multiplies the count by one.
            if source.passages.count_ones() > 1 {
                let target = Port { cell: gate.cell, passages: whole(gate.cell).passages & !gate.onward };
                network.add_stage(maze, source, Some(target), &mut trace, &mut numbers);
            } else {
                network.forced.extend(Move::first_of(source.passages).map(|step| (source.cell as u32, step)));
            }
            source = Port { cell: gate.cell, passages: gate.onward };
        }
        network.add_stage(maze, source, only_goal, &mut trace, &mut numbers);
        network
    }

    /// The independent loops. Two paths differ by some set of them, so there are at most 2 to their number.
    pub fn loops(&self) -> usize {
        self.links.len() + self.stages.len() - self.junctions.len()
    }

    /// The curve round a piece can pass through both terminals only if they share a face. Otherwise
    /// one terminal becomes exits, which costs more patterns; the one on the larger face stays.
    fn add_stage(&mut self, maze: &Grid, source: Port, target: Option<Port>, trace: &mut Trace, numbers: &mut [u32]) {
        trace.run(maze, source, target, numbers);
        let mut face = trace.best_face(0);
        if let (None, Some(junction), Some(target)) = (face.at_target, trace.target, target)
            && trace.best_face(junction).corners > face.corners
        {
            trace.run(maze, target, Some(source), numbers);
            face = trace.best_face(0);
        }

        let base = self.junctions.len() as u32;
        let imaginary_after = |junction| match junction {
            0 => Some(face.at_source),
            _ => face.at_target.filter(|_| Some(junction) == trace.target),
        };
        self.junctions.extend(trace.junctions.iter().zip(0..).map(|(port, junction)| {
            let skipped = imaginary_after(junction).map_or(0, |after| place_on_clock(after) + 1);
            let mut moves = (0..4).map(|i| CLOCKWISE[(i + skipped) % 4]).filter(|step| port.passages & step.bit() != 0);
            let (row, column) = ((port.cell / maze.width) as u32, (port.cell % maze.width) as u32);
            Junction { row, column, headings: std::array::from_fn(|_| moves.next()) }
        }));
        let slot = |(junction, step): Dart| {
            let terminal = imaginary_after(junction).is_some();
            let headings = &self.junctions[(base + junction) as usize].headings;
            let first = headings.iter().take_while(|&&heading| heading != Some(step)).count() as u8;
            let degree = trace.junctions[junction as usize].passages.count_ones() as u8 + u8::from(terminal);
            let free = if maze.is_required(trace.junctions[junction as usize].cell) { Duty::Visit } else { Duty::Free };
            Slot {
                junction: base + junction,
                first,
                inside: 1,
                degree,
                duty: if terminal { Duty::Terminal } else { free },
            }
        };
        let (first_link, mut exits) = (self.links.len(), 0);
        self.links.extend(trace.corridors.iter().map(|&Corridor { dart, mut role, moves, required }| {
            let twin = trace.twin(dart);
            if role == Role::Through && Some(twin.0) == trace.target && face.at_target.is_none() {
                role = Role::Exit;
            }
            exits += u32::from(role == Role::Exit);
            let boundary =
                if role == Role::Through { smallvec![slot(dart), slot(twin)] } else { smallvec![slot(dart)] };
            let ends = [dart, twin].map(|(junction, step)| (trace.junctions[junction as usize].cell as u32, step));
            Link { role, boundary, moves, required, ends }
        }));
        self.stages.push(Stage { links: first_link..self.links.len(), exits });
    }
}
