//! Reorders a tree so that long numbers come late. No cut changes much, but the weights that cross it get shorter.

use foldhash::HashMap;

use super::congruence::{Signature, is_worth_sharing, signature};
use super::tree::{Id, Tree};
use crate::engine::frontier::network::Junction;
use crate::numbers::random::Random;

/// A smaller gain would not repay the memory of a second table.
const LEAST_GAIN: f64 = 0.08;
/// Nanoseconds. A cheaper tree is left as it is.
const LEAST_COST: f64 = 1e6;
/// So many of the atoms with the longest numbers are put off, if they have so many bits.
const MOST_PUT_OFF: (usize, f32) = (6, 48.0);

/// Pieces that come one by one, and are joined as soon as they glue.
#[derive(Default)]
struct Pile(Vec<Id>);

impl Pile {
    /// The union of all, if they are one disc. `Err` once so many lie loose that they hardly will be again.
    fn add(&mut self, tree: &mut Tree, mut piece: Id) -> Result<Option<Id>, ()> {
        while let Some((at, union)) = self.0.iter().enumerate().find_map(|(at, &it)| Some((at, tree.join(it, piece)?)))
        {
            self.0.swap_remove(at);
            piece = union;
        }
        self.0.push(piece);
        if self.0.len() > 8 { Err(()) } else { Ok((self.0.len() == 1).then_some(piece)) }
    }
}

/// The top of a tree over the same `atoms` that costs no more.
pub fn reorder(tree: &mut Tree, mut top: Id, atoms: &[Id]) -> Id {
    if tree[top].total - atoms.iter().map(|&atom| tree[atom].total).sum::<f64>() < LEAST_COST {
        return top;
    }
    let mut long: Vec<Id> = atoms.iter().copied().filter(|&atom| tree[atom].piece.bits >= MOST_PUT_OFF.1).collect();
    long.sort_by(|&one, &other| tree[other].piece.bits.total_cmp(&tree[one].piece.bits));
    for atom in long.into_iter().take(MOST_PUT_OFF.0) {
        top = put_off(tree, top, atom).unwrap_or(top);
    }
    meet(tree, top, None, None).map_or(top, |(top, _)| top)
}

/// The top of a cheaper tree, which takes in `atom` later.
fn put_off(tree: &mut Tree, top: Id, atom: Id) -> Option<Id> {
    let (joins, _) = tree.split(top, |id| id <= atom);
    tree.work += 10.0 * joins.len() as f64;
    // From the atom up: each join, and the branch that it takes in.
    let (mut path, mut below) = (Vec::new(), atom);
    for &id in joins.iter().rev() {
        if let Some([a, b]) = tree[id].children.filter(|children| children.contains(&below)) {
            path.push((id, if a == below { b } else { a }));
            below = id;
        }
    }
    let (mark, mut pile, mut best) = (tree.mark(), Pile::default(), (LEAST_COST / 10.0, None));
    for (height, &(id, branch)) in path.iter().enumerate() {
        let Ok(rest) = pile.add(tree, branch) else { break };
        let Some((rest, (_, cost, _))) = rest.and_then(|rest| Some((rest, tree.try_join(rest, atom)?))) else {
            continue;
        };
        let gain = tree[id].total - tree[rest].total - tree[atom].total - cost;
        if gain > best.0 {
            best = (gain, Some((height, rest, tree.mark())));
        } else if tree[rest].total > tree[top].total {
            break;
        }
    }
    tree.undo(best.1.map_or(mark, |(.., mark)| mark));
    let (height, rest, _) = best.1?;
    path[height + 1..].iter().try_fold(tree.join(rest, atom)?, |below, &(_, branch)| tree.join(below, branch))
}

/// Meets in the middle: the top of a cheaper tree whose trunk is built from both ends, so that each half has numbers of
/// half the length. With `junctions`, a half that seems congruent to the other counts as free. With `random`, the
/// halves meet anywhere. The cost comes with the top.
pub fn meet(
    tree: &mut Tree,
    top: Id,
    junctions: Option<&[Junction]>,
    mut random: Option<&mut Random>,
) -> Option<(Id, f64)> {
    let (mark, whole) = (tree.mark(), tree[top].total);
    if whole < LEAST_COST && random.is_none() {
        return None;
    }
    // From the top down: each piece of the trunk, and the branch that is joined to it.
    let costlier_first =
        |id: Id| tree[id].children.map(|[a, b]| if tree[a].total >= tree[b].total { [a, b] } else { [b, a] });
    let trunk: Vec<[Id; 2]> = std::iter::successors(costlier_first(top), |pair| costlier_first(pair[0])).collect();
    let is_random = random.is_some();
    let shape = |tree: &Tree, id: Id| {
        junctions.filter(|_| is_random || is_worth_sharing(tree, id)).map(|it| signature(&tree[id].piece, it))
    };
    let depths: HashMap<Signature, usize> =
        trunk.iter().zip(0..).filter_map(|(pair, depth)| Some((shape(tree, pair[0])?, depth))).collect();

    tree.nodes.reserve_exact(trunk.len() + 1);
    let (mut pile, mut best) = (Pile::default(), ((1.0 - LEAST_GAIN) * whole, None));
    // The cost of the largest part of the far half that seems to have a twin in the trunk, and the depth of that.
    let mut twin = None;
    for (depth, &[near, branch]) in trunk.iter().enumerate() {
        let Ok(far) = pile.add(tree, branch) else { break };
        let Some((far, (_, closing, _))) = far.and_then(|far| Some((far, tree.try_join(near, far)?))) else { continue };
        let (near_total, far_total, far_shape) = (tree[near].total, tree[far].total, shape(tree, far));
        let found = far_shape.and_then(|shape| Some((far_total, *depths.get(&shape)?)));
        twin = found.into_iter().chain(twin).find(|&(_, twin_depth)| twin_depth >= depth);
        let is_halfway = far_shape.is_some() && far_shape == shape(tree, near);
        let cost = match &mut random {
            Some(random) => random.fraction() * whole / if is_halfway { 100.0 } else { 1.0 },
            // A table that closes on its twin has, as a rule, only half the products to go through.
            None if is_halfway => near_total + closing / 2.0,
            None => near_total + far_total - twin.map_or(0.0, |(saved, _)| saved) + closing,
        };
        if cost < best.0 {
            best = (cost, Some(([near, far], tree.mark())));
        } else if far_total > (0.9 * whole).min(4.0 * near_total + LEAST_GAIN * whole) && random.is_none() {
            break;
        }
    }
    tree.undo(best.1.map_or(mark, |(_, mark)| mark));
    best.1.and_then(|([near, far], _)| Some((tree.join(near, far)?, best.0)))
}
