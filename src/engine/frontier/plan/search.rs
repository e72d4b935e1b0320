//! The search for a cheap tree, with effort in proportion to what the best one so far would cost.

use std::collections::BinaryHeap;

use super::anneal::anneal;
use super::cost::{Method, open_states};
use super::draft::{Drafter, Style};
use super::tree::{Id, Node, Tree};
use crate::control::memory::Memory;
use crate::{Error, Monitor};

/// Planning stops at this share of the forecast time of the count.
const EFFORT: f64 = 0.1;
/// And at this much in any case.
const MOST_WORK: f64 = 60e9;
/// The factors by which further planning has been seen to shrink a plan's memory, with some to spare: before all
/// styles are tried, after that, and after `PATIENCE`. A plan that is further over the limit is given up.
const GAINS: [f64; 3] = [40_000.0, 200.0, 10.0];
/// No plan is given up before the first, and a hopeless one is by the second.
const QUICK_WORK: f64 = 5e7;
const PATIENCE: f64 = 1.2e9;
/// What a greedy draft takes for each atom.
const GREEDY_WORK: f64 = 4e3;
/// In a stage with so many atoms, a first draft stops at this cost, as wide pieces are slow to plan.
const LARGE_STAGE: (usize, f64) = (20_000, 1e20);

const FIRST_STYLES: [Style; 6] =
    [Style::Greedy, Style::Straight(0), Style::Straight(1), Style::Straight(2), Style::Straight(3), Style::Dissected];
const LATER_STYLES: [Style; 6] =
    [Style::Greedy, Style::Slanted, Style::Slanted, Style::Mixed, Style::Mixed, Style::Dissected];

/// What the tables of a plan need at least.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The widest one, in residues of two bytes.
    Residues,
    /// The largest one.
    WholeNumbers,
    EveryTable,
}

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The side of an open square that every plan must cross.
    pub square: usize,
    /// A plan whose tables need far more than this is given up.
    pub table_bytes: f64,
    pub need: Need,
    /// A plan that takes more nanoseconds than this is given up unless its whole numbers fit.
    pub longest_rounds: f64,
    /// For the drafts themselves.
    pub memory: Memory,
    /// The most nanoseconds in all, if that is less than the usual.
    pub work: f64,
    pub monitor: &'a Monitor,
}

/// The search for the tree of one stage.
pub struct Search {
    pub stage: usize,
    /// The best tree so far.
    pub top: Id,
    atoms: Vec<Id>,
    stage_exits: u32,
    first_join: Id,
    /// What it has taken in all, and what the first draft took.
    work: f64,
    draft_work: f64,
    /// The styles that are still to be tried on the whole stage, the next one last.
    styles: Vec<Style>,
}

impl Search {
    /// Fails if all the trees over `atoms` that were tried are too wide.
    pub fn begin(drafter: &mut Drafter, atoms: Vec<Id>, stage: usize, limits: Limits) -> Result<Search, Hopeless> {
        let (first_join, start, stage_exits) = (drafter.tree.mark(), drafter.tree.work, drafter.tree.stage_exits);
        let is_open_ground = 4 * limits.square * limits.square >= atoms.len();
        let bound = if atoms.len() < LARGE_STAGE.0 { f64::INFINITY } else { LARGE_STAGE.1 };
        let mut openers =
            [Style::Straight(0), Style::Corridors, Style::Greedy].into_iter().skip(usize::from(!is_open_ground));
        let top = loop {
            let top = openers.next().and_then(|style| drafter.try_draft(&atoms, style, bound));
            match top {
                Some(top) => break top,
                None if openers.len() > 0 && GREEDY_WORK * atoms.len() as f64 <= PATIENCE - drafter.tree.work => {
                    drafter.tree.undo(first_join)
                }
                None => return Err(Hopeless::of(&drafter.tree.nodes[first_join as usize..], limits.need)),
            }
        };
        let mut styles = FIRST_STYLES.to_vec();
        if is_open_ground {
            styles[1] = Style::Corridors;
        }
        styles.reverse();
        let work = drafter.tree.work - start;
        Ok(Search { stage, top, atoms, stage_exits, first_join, work, draft_work: work, styles })
    }

    /// The further work that the cost of its tree would justify.
    fn appetite(&self, tree: &Tree) -> f64 {
        EFFORT * tree[self.top].total - self.work
    }

    /// Roughly the least that the next step takes.
    fn next_step_work(&self) -> f64 {
        match self.styles.last() {
            None => 0.0,
            Some(Style::Greedy) => GREEDY_WORK * self.atoms.len() as f64,
            Some(_) => self.draft_work,
        }
    }

    /// Tries once to find a cheaper tree, with up to about so much work.
    fn step(&mut self, drafter: &mut Drafter, joins: &[Id], most_work: f64) {
        let start = drafter.tree.work;
        drafter.tree.stage_exits = self.stage_exits;
        drafter.deadline = start + most_work.min(MOST_WORK / 20.0);
        if let Some(style) = self.styles.pop() {
            self.top = drafter.draft(&self.atoms, style, drafter.tree[self.top].total).unwrap_or(self.top);
        } else {
            improve(drafter, joins, self.first_join, self.work.min(most_work));
            let (joins, _) = drafter.tree.split(self.top, |id| id < self.first_join);
            drafter.tree.retotal(&joins);
        }
        drafter.tree.work += 30.0 * joins.len() as f64;
        self.work += drafter.tree.work - start;
    }

    /// A straight sweep that is no wider than the open square cannot be beaten by much.
    fn is_near_best(&self, tree: &Tree, joins: &[Id], square: usize) -> bool {
        let widest = open_states(square + 1) * if self.styles.len() <= 1 { 4.0 } else { 1.0 };
        joins.iter().all(|&id| tree[id].method != Method::Blocks && tree[id].piece.states <= widest)
    }
}

/// Some lower bounds on what a tree that was given up would take.
pub struct Hopeless {
    pub width: usize,
    pub nanoseconds: f64,
    pub bytes: f64,
}

impl Hopeless {
    fn of<'a>(joins: impl IntoIterator<Item = &'a Node>, need: Need) -> Hopeless {
        joins.into_iter().fold(Hopeless { width: 0, nanoseconds: 0.0, bytes: 0.0 }, |so_far, join| Hopeless {
            width: so_far.width.max(join.piece.boundary.len()),
            nanoseconds: so_far.nanoseconds + join.time(),
            bytes: match need {
                Need::Residues => so_far.bytes.max(2.0 * join.piece.states),
                Need::WholeNumbers => so_far.bytes.max(join.piece.bytes()),
                // A pass keeps one table for several links, with four bytes to a state.
                Need::EveryTable => so_far.bytes + join.piece.states / 2.0,
            },
        })
    }

    /// `None` if the tree may yet be made to fit, by a search whose next step ends at so much work.
    fn judge(search: &Search, tree: &Tree, joins: &[Id], work: f64, limits: Limits) -> Option<Hopeless> {
        let least = |need| Hopeless::of(joins.iter().map(|&id| &tree[id]), need);
        let (own, is_late) = (least(limits.need), work > PATIENCE);
        let gain = GAINS[if is_late { 2 } else { usize::from(search.styles.len() <= 1) }].min(1.0 + MOST_WORK / work);
        if own.bytes > gain * limits.table_bytes {
            return (tree.work > QUICK_WORK).then_some(own);
        }
        let is_endless = is_late && own.nanoseconds > limits.longest_rounds;
        is_endless.then(|| least(Need::WholeNumbers)).filter(|whole| whole.bytes > limits.table_bytes)
    }
}

/// How a search over all stages ended.
pub enum Ending {
    Finished,
    /// By the limit on work.
    CutShort,
    GivenUp(Hopeless),
}

/// Works on whichever stage has most to gain, until none has.
pub fn improve_all(drafter: &mut Drafter, searches: &mut [Search], limits: Limits) -> Result<Ending, Error> {
    // Positive floats sort as their bits do.
    let entry = |search: &Search, tree: &Tree, index| {
        Some(search.appetite(tree)).filter(|&it| it > 0.0).map(|it| (it.to_bits(), index))
    };
    let mut queue: BinaryHeap<_> =
        searches.iter().zip(0usize..).filter_map(|(it, index)| entry(it, drafter.tree, index)).collect();
    while let Some((appetite, index)) = queue.pop() {
        limits.monitor.check()?;
        let (search, tree) = (&mut searches[index], &*drafter.tree);
        let (joins, _) = tree.split(search.top, |id| id < search.first_join);
        if search.is_near_best(tree, &joins, limits.square) {
            continue;
        }
        let next_work = tree.work + search.next_step_work();
        if let Some(hopeless) = Hopeless::judge(search, tree, &joins, next_work, limits) {
            return Ok(Ending::GivenUp(hopeless));
        } else if tree.work > MOST_WORK {
            break;
        } else if next_work > limits.work {
            return Ok(Ending::CutShort);
        }
        // A plan that is far from fitting is judged again when the patience ends.
        let pause = if tree.work < PATIENCE && Hopeless::judge(search, tree, &joins, 1.01 * PATIENCE, limits).is_some()
        {
            PATIENCE
        } else {
            f64::INFINITY
        };
        let left = limits.work.min(pause) - tree.work;
        limits.memory.with(tree.bytes_of_drafts(search.atoms.len()))?;
        search.step(drafter, &joins, f64::from_bits(appetite).min(left));
        queue.extend(entry(search, drafter.tree, index));
    }
    Ok(Ending::Finished)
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
