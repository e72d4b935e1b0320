//! One try at a cheaper tree for a part of a stage. It works on a copy, so that many can run at once.

use super::anneal::anneal;
use super::cost::Pricing;
use super::draft::{Drafter, Style};
use super::reorder::reorder;
use super::tree::{Id, Node, Tree};
use crate::engine::frontier::network::Junction;
use crate::numbers::random::Random;

pub const LATER_STYLES: [Style; 6] =
    [Style::Greedy, Style::Slanted, Style::Slanted, Style::Mixed, Style::Mixed, Style::Dissected];

/// What a greedy draft takes for each atom.
pub const GREEDY_WORK: f64 = 4e3;
/// Polishing a part stops at this share of its cost, and at so much work for each of its atoms.
const POLISH_SHARE: f64 = 0.1;
const POLISH_PER_ATOM: f64 = 1e6;

pub struct Attempt {
    pub top: Id,
    pub first_join: Id,
    pub stage_exits: u32,
    /// In which to draft the whole stage. Without one, it plans the surroundings of some costly join afresh.
    pub style: Option<Style>,
    /// Roughly the most that it may take.
    pub work: f64,
    pub seed: u64,
}

/// A cheaper tree over the same atoms.
pub struct Improvement {
    pub gain: f64,
    /// The joins that it replaces, parents first, and what becomes of each.
    pub joins: Vec<Id>,
    pub nodes: Vec<Node>,
}

impl Attempt {
    /// What it may take while it runs on a stage of so many atoms.
    pub fn bytes(atoms: usize) -> f64 {
        (5 * atoms * size_of::<Node>()) as f64
    }

    /// Gives the work that it took too.
    pub fn run(&self, tree: &Tree, junctions: &[Junction]) -> (f64, Option<Improvement>) {
        let mut random = Random::new(self.seed);
        let (old_joins, old_atoms) = match self.style {
            Some(_) => tree.split(self.top, |id| id < self.first_join),
            None => surroundings(tree, self.top, self.first_join, &mut random),
        };
        let mut copy = Tree {
            pricing: Pricing { stage_exits: self.stage_exits, ..tree.pricing },
            work: 60.0 * old_atoms.len() as f64,
            ..Tree::default()
        };
        copy.nodes.reserve(2 * old_atoms.len());
        copy.nodes.extend(old_atoms.iter().map(|&id| Node { piece: tree[id].piece.clone(), ..Node::default() }));
        let (mark, atoms) = (copy.mark(), Vec::from_iter(0..copy.mark()));
        let old: f64 = old_joins.iter().map(|&id| tree[id].cost).sum();
        let deadline = self.work.max(1e4 * atoms.len() as f64);
        let mut drafter = Drafter { tree: &mut copy, junctions, random, deadline };

        let top = match self.style {
            Some(style) => drafter.draft(&atoms, style, old),
            None if drafter.random.below(5) == 0 => {
                drafter
                    .tree
                    .nodes
                    .extend(tree.renumbered(&old_joins, old_atoms.iter().chain(&old_joins).copied().zip(0..)));
                drafter.tree.retotal(&Vec::from_iter(mark..drafter.tree.mark()));
                Some(mark)
            }
            None => {
                let style = LATER_STYLES[drafter.random.below(LATER_STYLES.len())];
                let style = if GREEDY_WORK * atoms.len() as f64 > 10.0 * self.work { Style::Slanted } else { style };
                // A rough draft may still win once it is polished.
                drafter.draft(&atoms, style, 10.0 * old)
            }
        };
        let top = top.map(|top| if self.style.is_some() { top } else { reorder(drafter.tree, top, &atoms) });
        let enough = if self.style.is_some() { old } else { 0.97 * old };
        if let Some(top) = top.filter(|&top| self.style.is_none() && drafter.tree[top].total >= enough) {
            let polish = self.work.min(POLISH_SHARE * old).min(POLISH_PER_ATOM * atoms.len() as f64);
            anneal(drafter.tree, top, mark, drafter.random.scale(0.02, 0.3), polish, &mut drafter.random);
        }
        let improvement = top.filter(|&top| copy[top].total < enough).map(|top| {
            let (joins, _) = copy.split(top, |id| id < mark);
            let ids = atoms.iter().chain(&joins).copied().zip(old_atoms.iter().chain(&old_joins).copied());
            Improvement { gain: old - copy[top].total, nodes: copy.renumbered(&joins, ids), joins: old_joins }
        });
        (copy.work + improvement.as_ref().map_or(0.0, |it| 100.0 * it.joins.len() as f64), improvement)
    }
}

/// The joins and atoms of a part of the tree: from a bottleneck above a costly join down to bottlenecks below it.
fn surroundings(tree: &Tree, stage_top: Id, first_join: Id, random: &mut Random) -> (Vec<Id>, Vec<Id>) {
    let mut path = vec![stage_top];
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
    let top = path.iter().rev().skip(1).copied().find(|&id| slots(id) <= above).unwrap_or(stage_top);
    let on_path: foldhash::HashSet<Id> = path.into_iter().collect();
    let least_links = random.scale(0.1, 2.0);
    let is_bottleneck =
        |id: Id| slots(id) <= below && f64::from(tree[id].piece.links) >= least_links * slots(id).pow(2) as f64;
    tree.split(top, |id| id < first_join || (is_bottleneck(id) && !on_path.contains(&id)))
}
