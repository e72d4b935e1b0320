//! Cuts a maze at its gates, into parts whose counts multiply.

use fixedbitset::FixedBitSet;

use crate::control::memory::Memory;
use crate::graph::Grid;
use crate::graph::rectangle::Rectangle;
use crate::graph::{GOAL, Graph, OPEN, PASSAGES, REQUIRED};
use crate::prune::Gate;
use crate::{Error, Move};

/// A stage with fewer cells is cheap to count, and shares a part with its small neighbours.
const SMALL_STAGE: usize = 200;

/// A cell, and those of its passages that are in the part.
type Port = (usize, u8);

/// The parts of the pruned `maze`, each as a maze of its own. It has no length limit. With them, `memory` that
/// holds them.
pub fn parts(maze: &Grid, gates: &[Gate], mut memory: Memory) -> Result<(Vec<Grid>, Memory), Error> {
    // The cells of one stage, in a list that may have doubled.
    let mut listing = memory.with((2 * maze.open_cells() * size_of::<Port>() + maze.cells.len()) as f64)?;
    let mut parts = Vec::new();
    let mut add_part = |ports: &[Port], target| {
        if !ports.is_empty() {
            let part = cut_out(maze, ports, target);
            (memory, listing) = (memory.with(part.bytes())?, listing.with(part.bytes())?);
            parts.push(part);
        }
        Ok::<_, Error>(())
    };
    let mut seen = FixedBitSet::with_capacity(maze.cells.len());
    seen.extend(gates.iter().map(|gate| gate.cell).chain([maze.start]));
    let sources =
        [(maze.start, maze.cells[maze.start])].into_iter().chain(gates.iter().map(|gate| (gate.cell, gate.onward)));
    let mut small = Vec::<Port>::new();
    for (source, target) in sources.zip(gates.iter().map(Some).chain([None])) {
        let mut stage = vec![source];
        for index in 0.. {
            let Some(&(cell, passages)) = stage.get(index) else { break };
            let fresh = Move::each_of(passages).map(|step| maze.neighbour(cell, step)).filter(|&next| !seen.put(next));
            stage.extend(fresh.map(|next| (next, maze.cells[next])));
        }
        stage.extend(target.map(|gate| (gate.cell, maze.cells[gate.cell] & !gate.onward)));
        if stage.len() < SMALL_STAGE {
            small.append(&mut stage);
            continue;
        }
        add_part(&std::mem::take(&mut small), Some(source.0))?;
        add_part(&stage, target.map(|gate| gate.cell))?;
    }
    add_part(&small, None)?;
    Ok((parts, memory))
}

/// The first of `ports` is the start. Without a `target`, the goals are the maze's.
fn cut_out(maze: &Grid, ports: &[Port], target: Option<usize>) -> Grid {
    let part = Rectangle::around(ports.iter().map(|port| maze.cell_at(port.0)));
    let moved = |cell: usize| part.index_of(maze.cell_at(cell));
    let mut cells = vec![0; part.height() * part.width()];
    ports.iter().for_each(|&(cell, passages)| {
        cells[moved(cell)] |= passages & PASSAGES | maze.cells[cell] & (OPEN | GOAL | REQUIRED)
    });
    target.into_iter().for_each(|cell| cells[moved(cell)] |= GOAL);
    maze.cropped(part, cells, ports[0].0)
}
