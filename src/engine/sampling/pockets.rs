//! Walls cut what lies ahead of the front into pockets. The guess cannot see that a state is doomed in one of them,
//! and would carry it to the pocket's end, so such states are looked for now and then.

use super::order::CellOrder;
use super::wires::Role;
use crate::engine::brackets::{CLOSING, EMPTY, OPENING, Symbol};

/// More pockets than this share their bits, which only lets more states pass.
const BITS: usize = 64;

/// The pockets ahead of one step. Sets of them are bits.
pub struct Pockets {
    /// Each wire that has a passage, and the pocket that it leads into.
    wires: Vec<(u32, u8)>,
    /// Those with a cell that the path must visit, those with just one of its two ends, and those where it may end.
    visited: u64,
    odd: u64,
    exits: u64,
}

/// A set of steps that passages join, as a tree.
#[derive(Clone, Copy)]
struct Pocket {
    parent: usize,
    is_visited: bool,
    is_odd: bool,
    has_exit: bool,
}

fn root(pockets: &mut [Pocket], mut step: usize) -> usize {
    while pockets[step].parent != step {
        pockets[step].parent = pockets[pockets[step].parent].parent;
        step = pockets[step].parent;
    }
    step
}

/// Each step before which to look, in order, with its pockets.
pub fn looks(sweep: &CellOrder) -> Vec<(usize, Pockets)> {
    let alone = |(parent, role): (usize, Role)| Pocket {
        parent,
        is_visited: matches!(role, Role::Terminal | Role::Required),
        is_odd: role == Role::Terminal,
        has_exit: matches!(role, Role::Exit { .. }),
    };
    let mut pockets: Vec<Pocket> = sweep.steps.iter().map(|step| step.role).enumerate().map(alone).collect();
    let (mut takers, mut looks, mut next_look) = (vec![None; sweep.wires], Vec::new(), usize::MAX);
    for (index, step) in sweep.steps.iter().enumerate().rev() {
        for (taker, has_input) in takers[step.wire..].iter_mut().zip(step.inputs) {
            if let Some(later) =
                std::mem::replace(taker, has_input.then_some(index)).map(|later| root(&mut pockets, later))
                && later != index
            {
                let joined = pockets[later];
                pockets[later].parent = index;
                pockets[index].is_visited |= joined.is_visited;
                pockets[index].is_odd ^= joined.is_odd;
                pockets[index].has_exit |= joined.has_exit;
            }
        }
        if index <= next_look {
            let (ahead, count) = Pockets::new(&takers, &mut pockets);
            // A look costs about as much as a step for each wire.
            next_look = index.saturating_sub(1 + ahead.wires.len());
            looks.extend((count > 1).then_some((index, ahead)));
        }
    }
    looks.reverse();
    looks
}

impl Pockets {
    /// With their number. `takers` has the step that each wire's passage leads to.
    fn new(takers: &[Option<usize>], pockets: &mut [Pocket]) -> (Pockets, usize) {
        let (mut ahead, mut roots) = (Pockets { wires: Vec::new(), visited: 0, odd: 0, exits: 0 }, Vec::new());
        for (wire, taker) in takers.iter().zip(0..).filter_map(|(taker, wire)| Some((wire, (*taker)?))) {
            let root = root(pockets, taker);
            let number = roots.iter().position(|&known| known == root).unwrap_or(roots.len());
            if number == roots.len() {
                roots.push(root);
                ahead.visited |= u64::from(pockets[root].is_visited) << (number % BITS);
                ahead.odd ^= u64::from(pockets[root].is_odd) << (number % BITS);
                ahead.exits |= u64::from(pockets[root].has_exit) << (number % BITS);
            }
            ahead.wires.push((wire, (number % BITS) as u8));
        }
        (ahead, roots.len())
    }

    /// Whether some pocket has an end too many, or the fragments do not tie together all that the path must visit.
    /// `open` is scratch space.
    #[inline(always)]
    pub fn doom(&self, symbol: impl Fn(usize) -> Symbol, open: &mut Vec<u8>) -> bool {
        let (mut visited, mut odd, mut ties) = (self.visited, self.odd, [0u64; BITS]);
        // Branches would be mispredicted, so every wire writes, and only a bracket moves the depth.
        open.resize(self.wires.len() + 2, 0);
        let mut depth = 1;
        for &(wire, pocket) in &self.wires {
            let symbol = symbol(wire as usize);
            let bit = u64::from(symbol != EMPTY) << pocket;
            (visited, odd) = (visited | bit, odd ^ bit);
            let other = open[depth - 1];
            if (symbol == CLOSING) & (other != pocket) {
                ties[usize::from(pocket)] |= 1 << other;
                ties[usize::from(other)] |= 1 << pocket;
            }
            open[depth] = pocket;
            depth = depth + usize::from(symbol == OPENING) - usize::from(symbol == CLOSING);
        }
        let (mut reached, mut spread) = (visited & visited.wrapping_neg(), 0);
        while reached != spread {
            let pocket = (reached & !spread).trailing_zeros();
            (reached, spread) = (reached | ties[pocket as usize], spread | 1 << pocket);
        }
        odd & !self.exits != 0 || reached != visited
    }
}
