//! The search for a cheap tree, with effort in proportion to what the best one so far would cost.

use super::anneal::anneal;
use super::cost::{Method, Piece, open_states};
use super::draft::{Drafter, Style};
use super::tree::Id;
use crate::{Error, Monitor};

/// Planning stops at this share of the forecast time of the count.
const EFFORT: f64 = 0.1;
/// And at this much in any case.
const MOST_WORK: f64 = 60e9;
/// The factor that polishing has been seen to take off a plan's memory, with some to spare.
/// A plan that is further over the limit is given up, once it has had a moment's work.
const MOST_GAIN: f64 = 200.0;
const QUICK_WORK: f64 = 5e7;

const FIRST_STYLES: [Style; 6] =
    [Style::Greedy, Style::Straight(0), Style::Straight(1), Style::Straight(2), Style::Straight(3), Style::Dissected];
const LATER_STYLES: [Style; 6] =
    [Style::Greedy, Style::Slanted, Style::Slanted, Style::Mixed, Style::Mixed, Style::Dissected];

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The side of an open square that every plan must cross.
    pub square: usize,
    pub memory: u64,
    /// The most nanoseconds for each stage, if that is less than the usual.
    pub work: f64,
    /// Whether the weights can shrink to residues of two bytes.
    pub can_shrink: bool,
    pub monitor: &'a Monitor,
}

/// The top of a tree over `atoms`, or `None` if all that were tried are too wide.
pub fn search(drafter: &mut Drafter, atoms: &[Id], limits: Limits) -> Result<Option<Id>, Error> {
    let (mark, start) = (drafter.tree.mark(), drafter.tree.work);
    let is_open_ground = 4 * limits.square * limits.square >= atoms.len();
    let openers = [Style::Straight(0), Style::Corridors, Style::Greedy];
    let mut best =
        openers[usize::from(!is_open_ground)..].iter().find_map(|&style| drafter.draft(atoms, style, f64::INFINITY));
    let mut styles = FIRST_STYLES;
    if is_open_ground {
        styles[1] = Style::Corridors;
    }
    let mut styles = styles.into_iter();
    while let Some(top) = best {
        limits.monitor.check()?;
        let (cost, work) = (drafter.tree[top].total, drafter.tree.work - start);
        let left = (EFFORT * cost).min(MOST_WORK).min(limits.work) - work;
        if left <= 0.0 {
            break;
        }
        let (joins, _) = drafter.tree.split(top, |id| id < mark);
        drafter.tree.work += 30.0 * joins.len() as f64;
        let pieces = || joins.iter().map(|&id| &drafter.tree[id].piece);
        let (widest, bytes) =
            (pieces().map(|piece| piece.states).fold(0.0, f64::max), pieces().map(Piece::bytes).fold(0.0, f64::max));
        let bytes = if limits.can_shrink { 2.0 * widest } else { bytes };
        let gain = if styles.len() > 1 { MOST_GAIN * MOST_GAIN } else { (MOST_WORK / work).min(MOST_GAIN) };
        // A straight sweep that is no wider than the open square cannot be beaten by much.
        let only_sweeps = joins.iter().all(|&id| drafter.tree[id].method != Method::Blocks);
        let slack = if styles.len() <= 1 { 4.0 } else { 1.0 };
        let is_near_best = only_sweeps && widest <= slack * open_states(limits.square + 1);
        if is_near_best || (bytes > gain * limits.memory as f64 && work > QUICK_WORK) {
            break;
        }
        drafter.deadline = drafter.tree.work + left.min(MOST_WORK / 20.0);
        if let Some(style) = styles.next() {
            best = drafter.draft(atoms, style, cost).or(best);
        } else {
            improve(drafter, &joins, mark, work.min(left));
            let (joins, _) = drafter.tree.split(top, |id| id < mark);
            drafter.tree.retotal(&joins);
        }
    }
    Ok(best)
}

/// Plans the surroundings of one costly join afresh, and keeps the result if it is cheaper.
fn improve(drafter: &mut Drafter, joins: &[Id], first_join: Id, work: f64) {
    let (old_joins, atoms) = surroundings(drafter, joins, first_join);
    let tree = &*drafter.tree;
    let (old, mark) = (tree[old_joins[0]].total, tree.mark());
    let fixed: f64 = atoms.iter().map(|&atom| tree[atom].total).sum();
    let polish = (work / 5.0).min(EFFORT * (old - fixed)).min(1e6 * atoms.len() as f64).min(MOST_WORK / 30.0);
    let top = if drafter.random.below(7) == 0 {
        let copies: Vec<Id> = (mark..).take(old_joins.len()).collect();
        drafter.tree.nodes.resize(mark as usize + copies.len(), Default::default());
        drafter.tree.copy(&old_joins, &copies);
        Some(mark)
    } else {
        let style = LATER_STYLES[drafter.random.below(LATER_STYLES.len())];
        // A rough draft may still win once it is polished.
        drafter.draft(&atoms, style, fixed + 10.0 * (old - fixed))
    };
    if let Some(top) = top {
        let heat = drafter.random.scale(0.02, 0.3);
        if drafter.tree[top].total >= old {
            anneal(drafter.tree, top, mark, heat, polish, &mut drafter.random);
        }
        if drafter.tree[top].total - fixed < 0.95 * (old - fixed) {
            let (new_joins, _) = drafter.tree.split(top, |id| id < mark);
            drafter.tree.copy(&new_joins, &old_joins);
        }
    }
    drafter.tree.undo(mark);
}

/// The joins and atoms of a part of the tree: from a bottleneck above a costly join down to bottlenecks below it.
fn surroundings(drafter: &mut Drafter, joins: &[Id], first_join: Id) -> (Vec<Id>, Vec<Id>) {
    let (tree, random) = (&*drafter.tree, &mut drafter.random);
    let mut path = vec![joins[0]];
    while let Some(&id) = path.last()
        && let Some([a, b]) = tree[id].children
    {
        let weight = |child: Id| if child < first_join { 0.0 } else { tree[child].total };
        let draw = random.fraction() * (weight(a) + weight(b) + tree[id].cost);
        if draw >= weight(a) + weight(b) {
            break;
        }
        path.push(if draw < weight(a) { a } else { b });
    }
    let costly = path[path.len() - 1];
    let slots = |id: Id| tree[id].piece.boundary.len();
    let peak = tree[costly].children.iter().flatten().map(|&child| slots(child)).fold(slots(costly), usize::max);
    let mut narrow = || 2 + random.below(peak.max(2) - 1);
    let (above, below) = (narrow(), narrow());
    let top = path.iter().rev().skip(1).copied().find(|&id| slots(id) <= above).unwrap_or(joins[0]);
    let on_path: foldhash::HashSet<Id> = path.into_iter().collect();
    let least_links = random.scale(0.1, 2.0);
    let is_bottleneck =
        |id: Id| slots(id) <= below && f64::from(tree[id].piece.links) >= least_links * slots(id).pow(2) as f64;
    tree.split(top, |id| id < first_join || (is_bottleneck(id) && !on_path.contains(&id)))
}

/// Some valid tree, however dear.
pub fn scrambled(drafter: &mut Drafter, atoms: &[Id]) -> Option<Id> {
    let mark = drafter.tree.mark();
    let styles = [&FIRST_STYLES[..], &LATER_STYLES, &[Style::Corridors]].concat();
    let style = styles[drafter.random.below(styles.len())];
    let top = drafter.draft(atoms, style, 1e8)?;
    let work = 1e3 * (drafter.random.below(4) * atoms.len()) as f64;
    anneal(drafter.tree, top, mark, 0.3, work, &mut drafter.random);
    Some(top).filter(|&top| drafter.tree[top].total < 1e8)
}
