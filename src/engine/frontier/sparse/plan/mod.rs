//! Finds a cheap tree of joins for any network: it drafts some, and then plans the costly parts of the best afresh.

mod draft;
mod piece;

use super::network::Network;
use crate::control::parallel;
use crate::engine::frontier::common::anneal::anneal;
use crate::engine::frontier::common::excerpt::{self, Excerpt, Improvement};
use crate::engine::frontier::common::greedy::Scoring;
use crate::engine::frontier::common::tree::{Id, Node};
use crate::numbers::random::Random;
use crate::{Error, Monitor};
use draft::{Region, join_all, scoring};
pub use piece::{LIMB_COST, MOST_CROSSING, MOST_SLOTS, Piece, Pricing, Slot, TERM_COST, Tree};

/// Planning stops at this share of the cost of the best plan.
const PLANNING_SHARE: f64 = 0.1;
/// And at so many nanoseconds for each piece, since by then it finds little.
const MOST_PER_ATOM: f64 = 4e6;
/// The attempts of one round, which run on all cores.
const ATTEMPTS: usize = 8;
/// A plan that costs more nanoseconds is hopeless, and gets only a little time to become less so.
const HOPELESS_COST: f64 = 1e18;
const HOPELESS_WORK: f64 = 5e8;

pub struct Planned {
    /// Its first nodes are the links.
    pub tree: Tree,
    pub top: Id,
    pub is_cut_short: bool,
}

pub struct Limits<'a> {
    /// The most nanoseconds of counted work.
    pub work: f64,
    /// The real cost is expected to be this share of the model's.
    pub discount: f64,
    pub monitor: &'a Monitor,
}

pub fn leaves(network: &Network, pricing: Pricing) -> Tree {
    let leaf = |link| Node { piece: Piece::link(network, link), ..Node::default() };
    Tree { nodes: (0..network.links.len() as u32).map(leaf).collect(), pricing, ..Tree::default() }
}

/// `place` gives the row and the column of a junction. `None` if every tree that was tried is too wide. A `test_seed`
/// other than 0 gives a random plan.
pub fn plan(
    network: &Network,
    pricing: Pricing,
    place: &dyn Fn(u32) -> [usize; 2],
    limits: &Limits,
    test_seed: u64,
) -> Result<Option<Planned>, Error> {
    let (mut tree, mut random) = (leaves(network, pricing), Random::new(test_seed));
    let links = Vec::from_iter(0..tree.mark());
    // Joins in series and in parallel never widen a plan.
    let narrow = Scoring { relative: 0.0, noise: 0.5, most_states: f64::INFINITY, most_slots: 2 };
    let Some(atoms) = Region::new(&mut tree, &links).greedy(&mut tree, &narrow, &mut random, f64::INFINITY) else {
        return Ok(None);
    };
    let first_join = tree.mark();
    let Some(top) = first_draft(&mut tree, &atoms, place, &mut random, limits.monitor)? else { return Ok(None) };
    if test_seed != 0 && tree[top].total < 1e7 {
        anneal(&mut tree, top, links.len() as Id, 1.0, 300.0 * links.len() as f64, &mut random);
        return Ok(Some(Planned { tree, top, is_cut_short: false }));
    }
    let joins = tree.split(top, |id| id < first_join).0.len();
    let enough = |tree: &Tree| match tree[top].total * limits.discount {
        _ if joins < 2 => 0.0,
        cost if cost > HOPELESS_COST => HOPELESS_WORK,
        cost => (PLANNING_SHARE * cost).min(MOST_PER_ATOM * atoms.len() as f64),
    };
    while tree.work < enough(&tree).min(limits.work) {
        limits.monitor.check()?;
        // Each round takes about as long as all before it, up to a quarter of the whole.
        let work = tree.work.min(enough(&tree).min(limits.work) / 4.0) / ATTEMPTS as f64;
        let seeds = [(); ATTEMPTS].map(|()| random.word());
        let results = parallel::map(ATTEMPTS, |index| Ok(attempt(&tree, top, first_join, work, seeds[index])))?;
        tree.work += results.iter().map(|result| result.0).sum::<f64>();
        excerpt::apply(&mut tree, results.into_iter().filter_map(|result| Some(((), result.1?))).collect());
        let (joins, _) = tree.split(top, |id| id < first_join);
        tree.retotal(&joins);
        tree.work += 20.0 * joins.len() as f64;
    }
    Ok(Some(Planned { is_cut_short: tree.work < enough(&tree), tree, top }))
}

/// The best of some drafts in each style.
fn first_draft(
    tree: &mut Tree,
    atoms: &[Id],
    place: &dyn Fn(u32) -> [usize; 2],
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Option<Id>, Error> {
    let (region, mut best) = (Region::new(tree, atoms), None::<Id>);
    for style in 0..8 {
        monitor.check()?;
        let (mark, bound) = (tree.mark(), best.map_or(f64::INFINITY, |id| tree[id].total));
        if tree.work > (PLANNING_SHARE * bound).min(HOPELESS_WORK) && style > 2 {
            break;
        }
        let style = match style {
            0 => Style::Sweep(region.ranked(place)),
            1 | 6 => Style::Eliminating,
            3 => Style::Sweep(region.ranked(|junction| (place(junction)[1], junction))),
            4 => Style::Greedy,
            _ => Style::Sweep(region.spreading(tree, random)),
        };
        match draft(tree, &region, style, random, bound).filter(|&id| tree[id].total < bound) {
            Some(id) => best = Some(id),
            None => tree.undo(mark),
        }
    }
    Ok(best)
}

enum Style {
    /// In this order of the junctions.
    Sweep(Vec<u32>),
    Greedy,
    Eliminating,
}

fn draft(tree: &mut Tree, region: &Region, style: Style, random: &mut Random, bound: f64) -> Option<Id> {
    match style {
        Style::Sweep(order) => region.sweep(tree, &order, bound),
        Style::Greedy => {
            region.greedy(tree, &scoring(random), random, bound).and_then(|pieces| join_all(tree, &pieces))
        }
        Style::Eliminating => region.eliminate(tree, random, bound),
    }
}

/// One try at a cheaper tree for the surroundings of a costly join, and the work that it took.
fn attempt(tree: &Tree, top: Id, first_join: Id, work: f64, seed: u64) -> (f64, Option<Improvement<Piece>>) {
    let mut random = Random::new(seed);
    let excerpt = Excerpt::round_a_costly_join(tree, top, first_join, &mut random);
    let (mut copy, old) = (excerpt.atoms(), excerpt.cost());
    let (mark, atoms) = (copy.mark(), Vec::from_iter(0..copy.mark()));
    let mut best = None::<Id>;
    // Half of the work goes into drafts, unless the present tree is to be polished. A rough one may yet win.
    if random.below(4) > 0 {
        let region = Region::new(&mut copy, &atoms);
        loop {
            let (before, bound) = (copy.mark(), best.map_or(30.0 * old, |id| copy[id].total));
            let style = match random.below(4) {
                0 => Style::Greedy,
                1 => Style::Eliminating,
                _ => Style::Sweep(region.spreading(&mut copy, &mut random)),
            };
            match draft(&mut copy, &region, style, &mut random, bound).filter(|&id| copy[id].total < bound) {
                Some(id) => best = Some(id),
                None => copy.undo(before),
            }
            copy.work += 100.0;
            if copy.work > work / 2.0 || copy.work > 1e5 * atoms.len() as f64 {
                break;
            }
        }
    }
    let top = best.unwrap_or_else(|| {
        copy.undo(mark);
        excerpt.add_joins(&mut copy)
    });
    let polish = (work / 2.0).min(1e6 * atoms.len() as f64);
    anneal(&mut copy, top, mark, random.scale(0.02, 0.3), polish, &mut random);
    (copy.work, (copy[top].total < 0.99 * old).then(|| excerpt.replaced_by(&copy, top)))
}
