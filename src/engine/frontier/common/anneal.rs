//! Polishes a tree by simulated annealing. A move turns `(a b) c` into `a (b c)`.

use super::tree::{Id, Piece, Tree};
use crate::numbers::random::Random;

/// Changes the joins below `top` that were made since `mark`, for about `work`, cooling from `heat`.
pub fn anneal<P: Piece>(tree: &mut Tree<P>, top: Id, mark: Id, heat: f64, work: f64, random: &mut Random) {
    let (joins, _) = tree.split(top, |id| id < mark);
    let (start, mut spare) = (tree.work, [P::default(), P::default()]);
    while tree.work < start + work && joins.len() > 1 {
        let temperature = heat * (1.0 - (tree.work - start) / work);
        // Joins far below the mean cost hardly matter: they move freely, and are visited less.
        let floor = joins.iter().map(|&id| tree[id].cost).sum::<f64>() / joins.len() as f64 / 100.0;
        for &id in &joins {
            let dice = random.word();
            if tree[id].cost > floor || dice >> 2 & 3 == 0 {
                rotate(tree, id, mark, dice, floor, temperature, &mut spare);
            }
        }
        tree.work += 15.0 * joins.len() as f64;
    }
    let (joins, _) = tree.split(top, |id| id < mark);
    tree.retotal(&joins);
}

fn rotate<P: Piece>(
    tree: &mut Tree<P>,
    upper: Id,
    mark: Id,
    dice: u64,
    floor: f64,
    temperature: f64,
    spare: &mut [P; 2],
) -> Option<()> {
    let [mut lower, mut c] = tree[upper].children?;
    if lower < mark || (c >= mark && dice & 1 == 1) {
        std::mem::swap(&mut lower, &mut c);
    }
    let [mut a, mut b] = tree[lower].children.filter(|_| lower >= mark)?;
    if dice & 2 == 0 {
        std::mem::swap(&mut a, &mut b);
    }
    let [new_lower, new_upper] = spare;
    tree.work += 20.0;
    let (lower_cost, lower_method) = new_lower.unite(&tree[b].piece, &tree[c].piece, tree.pricing)?;
    tree.work += 100.0;
    let luck = ((dice >> 32) as f64 + 1.0) / (1u64 << 32) as f64;
    let allowed = (tree[upper].cost + tree[lower].cost + floor) * luck.powf(-temperature) - floor;
    if lower_cost > allowed {
        return None;
    }
    tree.work += 80.0;
    let (upper_cost, upper_method) = new_upper.unite(&tree[a].piece, new_lower, tree.pricing)?;
    if lower_cost + upper_cost > allowed {
        return None;
    }
    let node = &mut tree.nodes[lower as usize];
    std::mem::swap(&mut node.piece, new_lower);
    (node.children, node.cost, node.method) = (Some([b, c]), lower_cost, lower_method);
    let node = &mut tree.nodes[upper as usize];
    (node.children, node.cost, node.method) = (Some([a, lower]), upper_cost, upper_method);
    node.piece.remade_as(new_upper);
    Some(())
}
