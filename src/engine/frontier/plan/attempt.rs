//! One try at a cheaper tree for a part of a stage. It works on a copy, so that many can run at once.

use super::cost::{Piece, Pricing};
use super::draft::{Drafter, Style};
use super::reorder::reorder;
use super::tree::{Id, Node, Tree};
use crate::engine::frontier::common::anneal::anneal;
use crate::engine::frontier::common::excerpt::{self, Excerpt};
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

pub type Improvement = excerpt::Improvement<Piece>;

impl Attempt {
    /// What it may take while it runs on a stage of so many atoms.
    pub fn bytes(atoms: usize) -> f64 {
        (5 * atoms * size_of::<Node>()) as f64
    }

    /// Gives the work that it took too.
    pub fn run(&self, tree: &Tree, junctions: &[Junction]) -> (f64, Option<Improvement>) {
        let mut random = Random::new(self.seed);
        let excerpt = match self.style {
            Some(_) => Excerpt::whole(tree, self.top, self.first_join),
            None => Excerpt::round_a_costly_join(tree, self.top, self.first_join, &mut random),
        };
        let mut copy = Tree { pricing: Pricing { stage_exits: self.stage_exits, ..tree.pricing }, ..excerpt.atoms() };
        let (mark, atoms, old) = (copy.mark(), Vec::from_iter(0..copy.mark()), excerpt.cost());
        let deadline = self.work.max(1e4 * atoms.len() as f64);
        let mut drafter = Drafter { tree: &mut copy, junctions, random, deadline };

        let top = match self.style {
            Some(style) => drafter.draft(&atoms, style, old),
            None if drafter.random.below(5) == 0 => Some(excerpt.add_joins(drafter.tree)),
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
        let improvement = top.filter(|&top| copy[top].total < enough).map(|top| excerpt.replaced_by(&copy, top));
        (copy.work + improvement.as_ref().map_or(0.0, |it| 100.0 * it.joins.len() as f64), improvement)
    }
}
