//! The search for a cheap tree, with effort in proportion to what the best one so far would cost.

use super::anneal::anneal;
use super::draft::{Drafter, Style};
use super::knob;
use super::tree::Id;
use crate::{Error, Monitor};

/// Planning stops at this share of the forecast time of the count.
const EFFORT: f64 = 0.1;
/// And at this much in any case.
const MOST_WORK: f64 = 60e9;

const FIRST_STYLES: [Style; 7] = [
    Style::Corridors,
    Style::Greedy,
    Style::Straight(0),
    Style::Straight(1),
    Style::Straight(2),
    Style::Straight(3),
    Style::Dissected,
];
const LATER_STYLES: [Style; 6] = [Style::Greedy, Style::Slanted, Style::Slanted, Style::Mixed, Style::Mixed, Style::Dissected];

/// The top of a tree over `atoms`, or `None` if all that were tried are too wide.
/// No tree can have a widest table of fewer than `least_states`.
pub fn search(drafter: &mut Drafter, atoms: &[Id], least_states: f64, monitor: &Monitor) -> Result<Option<Id>, Error> {
    let (mark, start) = (drafter.tree.mark(), drafter.tree.work);
    let mut best: Option<Id> = None;
    for style in FIRST_STYLES {
        monitor.check()?;
        let to_beat = best.map_or(f64::INFINITY, |best| drafter.tree[best].total);
        if drafter.tree.work - start > EFFORT * to_beat {
            return Ok(best);
        }
        best = drafter.draft(atoms, style, to_beat).or(best);
        if knob("V", 0.0) > 0.0 { eprintln!("{style:?} {:.3e} work {:.2e}", best.map_or(0.0, |b| drafter.tree[b].total), drafter.tree.work - start); }
    }
    let Some(top) = best else { return Ok(None) };
    loop {
        monitor.check()?;
        let (joins, _) = drafter.tree.split(top, |id| id < mark);
        drafter.tree.retotal(&joins);
        drafter.tree.work += 30.0 * joins.len() as f64;
        let (cost, work) = (drafter.tree[top].total, drafter.tree.work - start);
        let widest = joins.iter().map(|&id| drafter.tree[id].piece.states).fold(0.0, f64::max);
        // Each tenfold of work has gained a few hundredfold at best, so a plan far out of reach will stay there.
        let hopeless = work > 1e8 && cost > 1e14 * (MOST_WORK / work).powi(2);
        if work > (knob("EFFORT", EFFORT) * cost).min(MOST_WORK) || hopeless || widest <= 4.0 * least_states {
            return Ok(Some(top));
        }
        improve(drafter, &joins, mark, work.min(EFFORT * cost - work));
    }
}

/// Plans the surroundings of one costly join afresh, and keeps the result if it is cheaper.
fn improve(drafter: &mut Drafter, joins: &[Id], first_join: Id, work: f64) {
    let (old_joins, atoms) = surroundings(drafter, joins, first_join);
    let tree = &*drafter.tree;
    let (old, mark) = (tree[old_joins[0]].total, tree.mark());
    let fixed: f64 = atoms.iter().map(|&atom| tree[atom].total).sum();
    let polish = (work * knob("POLISH", 0.2)).min(EFFORT * (old - fixed)).min(1e6 * atoms.len() as f64);
    let mut name = String::from("anneal");
    let top = if drafter.random.fraction() < knob("PA", 0.15) {
        let copies: Vec<Id> = (mark..).take(old_joins.len()).collect();
        drafter.tree.nodes.resize(mark as usize + copies.len(), Default::default());
        drafter.tree.copy(&old_joins, &copies);
        Some(mark)
    } else {
        let style = LATER_STYLES[drafter.random.below(LATER_STYLES.len())];
        name = format!("{style:?}");
        // A rough draft may still win once it is polished.
        drafter.draft(&atoms, style, fixed + knob("ROUGH", 10.0) * (old - fixed))
    };
    if let Some(top) = top {
        let heat = drafter.random.scale(knob("H0", 0.02), knob("H1", 0.3));
        let rough = drafter.tree[top].total;
        if rough >= old {
            anneal(drafter.tree, top, mark, heat, polish, &mut drafter.random);
        }
        if drafter.tree[top].total - fixed < 0.95 * (old - fixed) {
            if knob("V", 0.0) > 0.0 { eprintln!("{name} atoms {} heat {heat:.3} polish {polish:.1e}: {old:.2e} -> {rough:.2e} -> {:.2e} work {:.2e}", atoms.len(), drafter.tree[top].total, drafter.tree.work); }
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
    let is_bottleneck = |id: Id| slots(id) <= below && f64::from(tree[id].piece.links) >= least_links * slots(id).pow(2) as f64;
    tree.split(top, |id| id < first_join || (is_bottleneck(id) && !on_path.contains(&id)))
}

/// Some valid tree, however dear.
pub fn scrambled(drafter: &mut Drafter, atoms: &[Id]) -> Option<Id> {
    let mark = drafter.tree.mark();
    let styles = [&FIRST_STYLES[..], &LATER_STYLES].concat();
    let style = styles[drafter.random.below(styles.len())];
    let top = drafter.draft(atoms, style, 1e8)?;
    let work = 1e3 * (drafter.random.below(4) * atoms.len()) as f64;
    anneal(drafter.tree, top, mark, 0.3, work, &mut drafter.random);
    Some(top).filter(|&top| drafter.tree[top].total < 1e8)
}
