//! A plan from the bottom up: always join the two neighbours whose union looks best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::{Id, Piece, Tree};
use crate::numbers::random::Random;

pub struct Scoring {
    /// From 0 to 1: how far a union is judged by its growth rather than its size.
    pub relative: f64,
    pub noise: f64,
    /// Unions with more states, or more slots, are not made.
    pub most_states: f64,
    pub most_slots: usize,
}

/// The pieces that are left when no join is allowed. `None` as soon as they cost over `bound`. `touching` has the
/// pairs of neighbours, by their indices in `atoms`.
pub fn plan<P: Piece>(
    tree: &mut Tree<P>,
    atoms: &[Id],
    touching: impl Iterator<Item = [usize; 2]>,
    scoring: &Scoring,
    random: &mut Random,
    bound: f64,
) -> Option<Vec<Id>> {
    // Pieces are numbered as they are made. Each remembers what it became part of, itself at first.
    let (mut nodes, mut became): (Vec<Id>, Vec<usize>) = (atoms.to_vec(), (0..atoms.len()).collect());
    let mut neighbours = vec![Vec::new(); atoms.len()];
    for [one, other] in touching {
        neighbours[one].push(other);
        neighbours[other].push(one);
    }
    let mut heap = BinaryHeap::new();
    let mut offer = |tree: &mut Tree<P>, heap: &mut BinaryHeap<_>, pair: [usize; 2], [a, b]: [Id; 2]| {
        let parts = tree[a].piece.states() + tree[b].piece.states();
        let is_small = |union: &P| union.states() <= scoring.most_states && union.width() <= scoring.most_slots;
        if let Some((union, ..)) = tree.try_join(a, b).filter(|(union, ..)| is_small(union)) {
            let score = union.states().ln() - scoring.relative * parts.ln() + scoring.noise * random.fraction();
            heap.push(Reverse(((score * 1024.0) as i32, pair[0] as u32, pair[1] as u32)));
            tree.work += 100.0 + 20.0 * f64::from(heap.len().ilog2());
        }
    };
    for (one, others) in neighbours.iter().enumerate() {
        others
            .iter()
            .filter(|&&other| other < one)
            .for_each(|&other| offer(tree, &mut heap, [one, other], [nodes[one], nodes[other]]));
    }

    let mut total: f64 = nodes.iter().map(|&id| tree[id].total).sum();
    while let Some(Reverse((_, one, other))) = heap.pop() {
        let (one, other, union) = (one as usize, other as usize, nodes.len());
        if became[one] != one || became[other] != other {
            continue;
        }
        nodes.push(tree.join(nodes[one], nodes[other])?);
        total += tree[nodes[union]].cost;
        if total >= bound {
            return None;
        }
        became.push(union);
        (became[one], became[other]) = (union, union);
        let mut around = std::mem::take(&mut neighbours[one]);
        around.append(&mut neighbours[other]);
        for piece in &mut around {
            while became[*piece] != *piece {
                became[*piece] = became[became[*piece]];
                *piece = became[*piece];
            }
        }
        around.sort_unstable();
        around.dedup();
        around.retain(|&piece| piece != union);
        around.iter().for_each(|&piece| offer(tree, &mut heap, [union, piece], [nodes[union], nodes[piece]]));
        neighbours.push(around);
    }
    Some((0..nodes.len()).filter(|&piece| became[piece] == piece).map(|piece| nodes[piece]).collect())
}
