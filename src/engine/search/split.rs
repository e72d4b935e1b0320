//! Cuts a search into branches by its first moves.

use super::board::{Board, EdgeOf};
use super::walk::{Event, Walk};
use crate::Error;
use crate::control::memory::Memory;
use crate::graph::Graph;

/// Where forks mostly lead nowhere, looking past more of them would cost more than it spreads.
const MAX_FORKS: usize = 24;

pub(super) type Prefixes<G> = Vec<Vec<<G as Graph>::Edge>>;

/// Longer prefixes in the same order, such that every path with one of `prefixes` begins with exactly one. There are
/// `wanted` or a few times more, unless the maze forks too little. With them, `memory` that holds them.
pub(super) fn branches<B: Board>(
    board: &B,
    mut prefixes: Prefixes<B::Maze>,
    wanted: usize,
    memory: Memory,
) -> Result<(Prefixes<B::Maze>, Memory), Error> {
    let bytes = |prefixes: &[Vec<EdgeOf<B>>]| {
        prefixes.iter().map(|it| size_of_val(&it[..]) + 2 * size_of_val(it)).sum::<usize>() as f64
    };
    // They may come from a board that sees fewer dead ends.
    prefixes.retain(|prefix| prefix.is_empty() || Walk::along(board.clone(), prefix).untried().is_some());
    let mut walk = Walk::new(board.clone());
    for _ in 0..MAX_FORKS {
        if prefixes.len() >= wanted {
            break;
        }
        let (mut longer, mut memory) = (Vec::new(), memory.with(bytes(&prefixes))?);
        for prefix in &prefixes {
            let extended = extend(&mut walk, prefix);
            memory = memory.with(bytes(&extended))?;
            longer.extend(extended);
        }
        if longer == prefixes {
            break;
        }
        prefixes = longer;
    }
    let memory = memory.with(bytes(&prefixes))?;
    Ok((prefixes, memory))
}

/// `prefix` continued in every way as far as the next fork or goal.
fn extend<B: Board>(walk: &mut Walk<B>, prefix: &[EdgeOf<B>]) -> Prefixes<B::Maze> {
    walk.restart(prefix);
    let mut longer = Vec::new();
    while let Some(event) = walk.next() {
        match event {
            Event::Goal => longer.push(walk.moves().to_vec()),
            Event::Fork if walk.moves().len() > prefix.len() => {
                longer.push(walk.moves().to_vec());
                walk.skip_fork(true);
            }
            Event::Fork | Event::ForkDone => {}
        }
    }
    longer
}
