//! The ways to draft a whole tree over some atoms.

use rayon::prelude::*;

use super::curves::{Curves, Metric};
use super::nested;
use super::region::{Angle, Region};
use super::reorder::reorder;
use super::tree::{Id, Tree};
use crate::Move;
use crate::engine::frontier::common::greedy::{self, Scoring};
use crate::engine::frontier::network::Junction;
use crate::numbers::random::Random;

const AXES: [[f32; 2]; 4] = [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 0.0]];

/// Dissection stops at this depth, which bounds its recursion, and at regions of so few atoms.
const DEEPEST_CUT: u32 = 24;
const SMALL_REGION: usize = 24;
/// With fewer, a region's cuts are found before another worker could wake.
const PARALLEL_ATOMS: usize = 200;
/// Fewer rows may look like a cylinder by chance.
const FEWEST_RINGS: usize = 6;
/// For each angle of a region.
const CURVE_WORK: f64 = 100.0;

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Along the corridors, by the shortest cuts from wall to wall.
    Corridors,
    /// Row by row, or column by column: the best for open ground.
    Straight(usize),
    /// The straight sweep with the shortest cuts, or the one at right angles to it.
    Across {
        is_short: bool,
    },
    /// Round a cylinder: the curves go along its seam, which is at this column, and branch off along the rows.
    Rings(u32),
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
            Style::Straight(axis) => self.straight(&region, AXES[axis], bound),
            Style::Across { is_short } => self.straight(&region, self.heading_across(&region, is_short), bound),
            Style::Rings(seam) => {
                let metric = Metric { heading: AXES[0], bias: 300.0, spine: Some(seam), ..Metric::default() };
                let rim = region.faces.iter().position(|face| face.on_rim).unwrap_or(0);
                self.nested(&region, rim as u32, metric, bound)
            }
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
                let least_area = self.random.scale(0.3, 3.0) as f32;
                self.dissect(atoms.to_vec(), least_area, 0, bound)
            }
        }
    }

    /// The rows and the columns that the atoms span.
    pub fn extent(&self, atoms: &[Id]) -> [usize; 2] {
        let slots = atoms.iter().flat_map(|&atom| &self.tree[atom].piece.boundary);
        let (mut least, mut most) = ([u32::MAX; 2], [0; 2]);
        for &Junction { row, column, .. } in slots.map(|slot| &self.junctions[slot.junction as usize]) {
            (least, most) = ([least[0].min(row), least[1].min(column)], [most[0].max(row), most[1].max(column)]);
        }
        [0, 1].map(|axis| most[axis].saturating_sub(least[axis]) as usize + 1)
    }

    /// The first column, if the atoms look like a cylinder that is drawn flat: most rows go on to the left from there.
    pub fn seam(&self, atoms: &[Id]) -> Option<u32> {
        let slots = atoms.iter().flat_map(|&atom| &self.tree[atom].piece.boundary);
        let junctions = slots.map(|slot| (&self.junctions[slot.junction as usize], slot.first));
        let first = junctions.clone().map(|(junction, _)| junction.column).min()?;
        let goes_left =
            |&(at, link): &(&Junction, u8)| at.column == first && at.headings[usize::from(link)] == Some(Move::Left);
        let ([height, width], wrapped) = (self.extent(atoms), junctions.filter(goes_left).count());
        // A short cylinder is better cut along its length.
        (wrapped >= FEWEST_RINGS.max(height / 2 + 1) && 3 * height >= 2 * width).then_some(first)
    }

    fn curves(&mut self, region: &Region, source: u32, metric: Metric) -> Curves {
        self.tree.work += CURVE_WORK * region.angles.len() as f64;
        Curves::new(region, self.junctions, source, &metric, &mut self.random)
    }

    fn nested(&mut self, region: &Region, source: u32, metric: Metric, bound: f64) -> Option<Id> {
        let branches = self.curves(region, source, metric).branches(region);
        nested::plan(self.tree, self.junctions, region.atoms, &branches, bound)
    }

    fn straight(&mut self, region: &Region, heading: [f32; 2], bound: f64) -> Option<Id> {
        self.nested(region, region.largest_face(), Metric { heading, bias: 300.0, ..Metric::default() }, bound)
    }

    /// Along a row or a column, on the side of the largest face.
    fn heading_across(&self, region: &Region, is_short: bool) -> [f32; 2] {
        let [height, width] = self.extent(region.atoms);
        let axis = usize::from((width <= height) == is_short);
        let place = |angle: &Angle| {
            let junction = &self.junctions[region.corners[angle.junction as usize].junction as usize];
            f64::from([junction.row, junction.column][axis])
        };
        let face = &region.face_angles[region.faces[region.largest_face() as usize].angles.clone()];
        let face_mean =
            face.iter().map(|&angle| place(&region.angles[angle as usize])).sum::<f64>() / face.len() as f64;
        let mean = region.angles.iter().map(place).sum::<f64>() / region.angles.len() as f64;
        let mut heading = [0.0; 2];
        heading[axis] = if face_mean > mean { 1.0 } else { -1.0 };
        heading
    }

    fn greedy(&mut self, region: &Region, most_states: f64, bound: f64) -> Option<Vec<Id>> {
        let (relative, noise) = (self.random.fraction(), self.random.scale(0.02, 0.5));
        let scoring = Scoring { relative, noise, most_states, most_slots: usize::MAX };
        let pairs = region.angles.iter().map(|angle| angle.atoms.map(|atom| atom as usize));
        let touching = pairs.filter(|&[one, other]| one.max(other) < region.atoms.len());
        greedy::plan(self.tree, region.atoms, touching, &scoring, &mut self.random, bound)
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
        Metric { heading, bias, rim_bias, noise: self.random.scale(0.001, 0.3) as f32, spine: None }
    }

    fn dissect(&mut self, mut atoms: Vec<Id>, least_area: f32, depth: u32, bound: f64) -> Option<Id> {
        while depth < DEEPEST_CUT
            && atoms.len() > SMALL_REGION
            && let Some([inside, outside]) = self.bottleneck(&atoms, least_area)
        {
            if self.tree.work > self.deadline {
                return None;
            }
            atoms = outside;
            atoms.push(self.dissect(inside, least_area, depth + 1, bound)?);
        }
        let mut best: Option<Id> = None;
        let straight = (0..4).map(Style::Straight);
        for style in [Style::Corridors, Style::Greedy].into_iter().chain(straight).chain([Style::Slanted; 4]) {
            let to_beat = best.map_or(bound, |best| self.tree[best].total);
            // Reordering may still win back what a draft costs more.
            let fixed: f64 = atoms.iter().map(|&atom| self.tree[atom].total).sum();
            let draft = self.draft(&atoms, style, fixed + 3.0 * (to_beat - fixed));
            let draft = draft.map(|top| reorder(self.tree, top, &atoms));
            best = draft.filter(|&top| self.tree[top].total < to_beat).or(best);
            if best.is_some_and(|best| self.tree[best].total - fixed < 1e4 * atoms.len() as f64) {
                break;
            }
        }
        best
    }

    /// The two sides of a short cut with much on both: at least `least_area` times its length squared.
    fn bottleneck(&mut self, atoms: &[Id], least_area: f32) -> Option<[Vec<Id>; 2]> {
        let region = Region::new(self.tree, atoms);
        let mut source = || {
            let source = region.angles[self.random.below(region.angles.len())].face;
            (if self.random.below(2) == 0 { source } else { self.some_face(&region) }, self.random.word())
        };
        let sources = [(); 6].map(|()| source());
        self.tree.work += sources.len() as f64 * CURVE_WORK * region.angles.len() as f64;
        let junctions = self.junctions;
        let best_cut = |(source, seed): (u32, u64)| {
            let metric = Metric { noise: 0.01, ..Metric::default() };
            let curves = Curves::new(&region, junctions, source, &metric, &mut Random::new(seed));
            let branches = curves.branches(&region);
            let cuts = branches.iter().enumerate().skip(1).filter_map(|(at, branch)| {
                let inside = branch.end as usize - at;
                let smaller = Some(inside.min(atoms.len() - inside)).filter(|&it| it >= SMALL_REGION / 2)? as f32;
                let length = curves.loop_length(&region, branch.angle);
                (smaller >= least_area * length * length).then(|| (length - smaller.ln(), at..branch.end as usize))
            });
            let (score, cut) = cuts.min_by(|one, other| one.0.total_cmp(&other.0))?;
            let side = |inside| {
                let side = (1..branches.len()).filter(|at| cut.contains(at) == inside);
                side.map(|at| atoms[branches[at].atom as usize]).collect()
            };
            Some((score, [side(true), side(false)]))
        };
        let together = if atoms.len() < PARALLEL_ATOMS { sources.len() } else { 1 };
        let cuts: Vec<_> = sources.into_par_iter().with_min_len(together).filter_map(best_cut).collect();
        cuts.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, sides)| sides)
    }
}
