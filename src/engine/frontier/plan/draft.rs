//! The ways to draft a whole tree over some atoms.

use super::curves::{Curves, Metric};
use super::greedy::{self, Taste};
use super::nested;
use super::region::Region;
use super::tree::{Id, Tree};
use crate::engine::frontier::network::Junction;
use crate::numbers::random::Random;

const AXES: [[f32; 2]; 4] = [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 0.0]];

/// Dissection stops at this depth, which bounds its recursion, and at regions of so few atoms.
const DEEPEST_CUT: u32 = 24;
const SMALL_REGION: usize = 24;

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Along the corridors, by the shortest cuts from wall to wall.
    Corridors,
    /// Row by row, or column by column: the best for open ground.
    Straight(usize),
    Greedy,
    /// Like `Corridors` or `Straight`, from any face and with any bias.
    Slanted,
    /// Greedy while the pieces are small, then `Slanted`.
    Mixed,
    /// Cuts at bottlenecks, such as the doors of a room, and plans each side alone.
    Dissected,
}

pub struct Drafter<'a> {
    pub tree: &'a mut Tree,
    pub junctions: &'a [Junction],
    pub random: Random,
    /// The work at which a dissection, the one slow style, is given up.
    pub deadline: f64,
}

impl Drafter<'_> {
    /// A tree over `atoms` that costs less than `bound`. If there is none, nothing is left in the arena.
    pub fn draft(&mut self, atoms: &[Id], style: Style, bound: f64) -> Option<Id> {
        if let &[only] = atoms {
            return Some(only);
        }
        let mark = self.tree.mark();
        let top = self.try_draft(atoms, style, bound);
        if top.is_none() {
            self.tree.undo(mark);
        }
        top
    }

    /// As [`Drafter::draft`], for two atoms or more, but a failure leaves its joins in the arena.
    pub fn try_draft(&mut self, atoms: &[Id], style: Style, bound: f64) -> Option<Id> {
        let region = Region::new(self.tree, atoms);
        match style {
            Style::Corridors => self.nested(&region, region.largest_face(), Metric::default(), bound),
            Style::Straight(axis) => self.nested(
                &region,
                region.largest_face(),
                Metric { heading: AXES[axis], bias: 300.0, ..Metric::default() },
                bound,
            ),
            Style::Greedy => {
                self.greedy(&region, f64::INFINITY, bound).filter(|left| left.len() == 1).map(|left| left[0])
            }
            Style::Slanted => {
                let (source, metric) = (self.some_face(&region), self.some_metric());
                self.nested(&region, source, metric, bound)
            }
            Style::Mixed => {
                let most_states = self.random.scale(5.0, 2000.0);
                let left = self.greedy(&region, most_states, bound)?;
                self.draft(&left, Style::Slanted, bound)
            }
            Style::Dissected => {
                let roominess = self.random.scale(0.3, 3.0) as f32;
                self.dissect(atoms.to_vec(), roominess, 0, bound)
            }
        }
    }

    fn curves(&mut self, region: &Region, source: u32, metric: Metric) -> Curves {
        self.tree.work += 100.0 * region.angles.len() as f64;
        Curves::new(region, self.junctions, source, &metric, &mut self.random)
    }

    fn nested(&mut self, region: &Region, source: u32, metric: Metric, bound: f64) -> Option<Id> {
        let branches = self.curves(region, source, metric).branches(region);
        nested::plan(self.tree, self.junctions, region.atoms, &branches, bound)
    }

    fn greedy(&mut self, region: &Region, most_states: f64, bound: f64) -> Option<Vec<Id>> {
        let taste = Taste { relative: self.random.fraction(), noise: self.random.scale(0.02, 0.5), most_states };
        greedy::plan(self.tree, region, &taste, &mut self.random, bound)
    }

    /// Large faces are likelier, as a curve crosses them for free.
    fn some_face(&mut self, region: &Region) -> u32 {
        let faces = [(); 3].map(|()| region.angles[self.random.below(region.angles.len())].face);
        let larger = faces.into_iter().max_by_key(|&face| region.faces[face as usize].angles.len());
        larger.filter(|_| self.random.below(2) == 0).unwrap_or_else(|| region.largest_face())
    }

    fn some_metric(&mut self) -> Metric {
        let turn = self.random.below(8) as f32 * std::f32::consts::FRAC_PI_4;
        let heading = if self.random.below(2) == 0 { AXES[self.random.below(4)] } else { [turn.sin(), turn.cos()] };
        let (bias, rim_bias) = (self.random.scale(0.01, 10.0) as f32, self.random.scale(0.1, 100.0) as f32);
        Metric { heading, bias, rim_bias, noise: self.random.scale(0.001, 0.3) as f32 }
    }

    fn dissect(&mut self, mut atoms: Vec<Id>, roominess: f32, depth: u32, bound: f64) -> Option<Id> {
        while depth < DEEPEST_CUT
            && atoms.len() > SMALL_REGION
            && let Some([inside, outside]) = self.bottleneck(&atoms, roominess)
        {
            if self.tree.work > self.deadline {
                return None;
            }
            atoms = outside;
            atoms.push(self.dissect(inside, roominess, depth + 1, bound)?);
        }
        let mut best = None;
        let straight = (0..4).map(Style::Straight);
        for style in [Style::Corridors, Style::Greedy].into_iter().chain(straight).chain([Style::Slanted; 4]) {
            let to_beat = best.map_or(bound, |best| self.tree[best].total);
            best = self.draft(&atoms, style, to_beat).or(best);
            let own_cost = |best| self.tree[best].total - atoms.iter().map(|&atom| self.tree[atom].total).sum::<f64>();
            if best.is_some_and(|best| own_cost(best) < 1e4 * atoms.len() as f64) {
                break;
            }
        }
        best
    }

    /// The two sides of a short cut with much on both: at least `roominess` times its length squared.
    fn bottleneck(&mut self, atoms: &[Id], roominess: f32) -> Option<[Vec<Id>; 2]> {
        let region = Region::new(self.tree, atoms);
        let mut best = (f32::INFINITY, None);
        for _ in 0..6 {
            let source = region.angles[self.random.below(region.angles.len())].face;
            let source = if self.random.below(2) == 0 { source } else { self.some_face(&region) };
            let curves = self.curves(&region, source, Metric { noise: 0.01, ..Metric::default() });
            let branches = curves.branches(&region);
            let mut cut = None;
            for (at, branch) in branches.iter().enumerate().skip(1) {
                let inside = branch.end as usize - at;
                let smaller = inside.min(atoms.len() - inside);
                if smaller < SMALL_REGION / 2 {
                    continue;
                }
                let length = curves.loop_length(&region, branch.angle);
                let score = length - (smaller as f32).ln();
                if score < best.0 && smaller as f32 >= roominess * length * length {
                    (best.0, cut) = (score, Some(at..branch.end as usize));
                }
            }
            if let Some(cut) = cut {
                let side = |inside| {
                    (1..branches.len())
                        .filter(|at| cut.contains(at) == inside)
                        .map(|at| atoms[branches[at].atom as usize])
                        .collect()
                };
                best.1 = Some([side(true), side(false)]);
            }
        }
        best.1
    }
}
