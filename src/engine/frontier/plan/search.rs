//! The search for a cheap tree, with effort in proportion to what the best one so far would cost.

use std::collections::{BTreeSet, BinaryHeap};

use rayon::prelude::*;

use super::attempt::{Attempt, GREEDY_WORK, LATER_STYLES};
use super::cost::{Method, Prices, open_states};
use super::draft::{Drafter, Style};
use super::reorder::meet;
use super::tree::{Id, Node, Tree};
use crate::control::memory::Memory;
use crate::engine::frontier::common::anneal::anneal;
use crate::engine::frontier::common::excerpt;
use crate::numbers::random::Random;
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
/// In a stage with so many atoms, a first draft stops at this cost, as wide pieces are slow to plan.
const LARGE_STAGE: (usize, f64) = (20_000, 1e20);

/// The attempts of a round run at once. Their number follows from the work alone, so that the plan is the same on
/// any number of threads.
const ATTEMPTS: std::ops::RangeInclusive<usize> = 4..=64;
/// A round adds about this share to the work on a stage, and each of its attempts may take so many drafts' work.
const ROUND_SHARE: f64 = 0.3;
const DRAFTS_PER_ATTEMPT: f64 = 3.0;
/// For each atom. A dissection that takes longer has found no rooms, and the time is better spent on other attempts.
const DISSECTION_WORK: f64 = 1e5;

/// With fewer atoms, two more drafts are nothing beside a count that is worth planning.
const SMALL_STAGE: usize = 3000;
/// A straight sweep takes about this share of its price, as its passes are long and stay in place.
const STRAIGHT_SHARE: f64 = 0.8;

const FIRST_STYLES: [Style; 6] =
    [Style::Greedy, Style::Straight(0), Style::Straight(1), Style::Straight(2), Style::Straight(3), Style::Dissected];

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
    pub prices: Prices,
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
    /// A better tree takes over the ids of the joins.
    top: Id,
    /// A straight sweep, and what it would cost if it met in the middle and shared the tables of congruent pieces.
    /// The search knows nothing of sharing, and would spoil it.
    rival: Option<(Id, f64)>,
    atoms: usize,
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
    pub fn begin(drafter: &mut Drafter, atoms: Vec<Id>, limits: Limits) -> Result<Search, Hopeless> {
        let (first_join, start, stage_exits) =
            (drafter.tree.mark(), drafter.tree.work, drafter.tree.pricing.stage_exits);
        let [height, width] = drafter.extent(&atoms);
        let is_open_ground = 4 * limits.square.pow(2) >= atoms.len() || 2 * height.min(width) <= 3 * limits.square;
        let bound = if atoms.len() < LARGE_STAGE.0 { f64::INFINITY } else { LARGE_STAGE.1 };
        let (rings, across) = (drafter.seam(&atoms).map(Style::Rings), Style::Across { is_short: true });
        let openers = [rings, is_open_ground.then_some(across), Some(Style::Corridors), Some(Style::Greedy)];
        let mut openers = Vec::from_iter(openers.into_iter().flatten()).into_iter();
        let top = loop {
            let style = openers.next();
            match style.and_then(|style| drafter.try_draft(&atoms, style, bound)) {
                // Some places of the start and the goal bend a straight sweep out of shape.
                Some(top)
                    if matches!(style, Some(Style::Across { .. }))
                        && drafter.tree.width(top, first_join) > height.min(width) + 4 =>
                {
                    drafter.tree.undo(first_join)
                }
                Some(top) => break top,
                None if openers.len() > 0 && GREEDY_WORK * atoms.len() as f64 <= PATIENCE - drafter.tree.work => {
                    drafter.tree.undo(first_join)
                }
                None => return Err(Hopeless::of(&drafter.tree.nodes[first_join as usize..], limits.need)),
            }
        };
        let mut styles = FIRST_STYLES.to_vec();
        if is_open_ground {
            styles.insert(1, Style::Corridors);
        }
        styles.reverse();
        let draft_work = drafter.tree.work - start;
        let may_share = limits.prices != Prices::Slow && is_open_ground && atoms.len() < SMALL_STAGE;
        let rival =
            if may_share && drafter.tree[top].total > QUICK_WORK { straight_rival(drafter, &atoms) } else { None };
        let work = drafter.tree.work - start;
        Ok(Search { top, rival, atoms: atoms.len(), stage_exits, first_join, work, draft_work, styles })
    }

    /// The further work that the cost of its tree would justify.
    fn appetite(&self, tree: &Tree) -> f64 {
        let effort = self.winning_rival(tree).map_or(EFFORT * tree[self.top].total, |(_, cost)| EFFORT / 4.0 * cost);
        effort - self.work
    }

    fn winning_rival(&self, tree: &Tree) -> Option<(Id, f64)> {
        // Short of memory it is counted as it stands, so it must not be far behind even then.
        let best = tree[self.top].total;
        self.rival.filter(|&(top, cost)| STRAIGHT_SHARE * cost < best && tree[top].total < 1.6 * best)
    }

    pub fn best(&self, tree: &Tree) -> Id {
        self.winning_rival(tree).map_or(self.top, |(top, _)| top)
    }

    /// Roughly the least that the next attempt takes.
    fn next_work(&self) -> f64 {
        match self.styles.last() {
            None => 0.0,
            Some(Style::Greedy) => GREEDY_WORK * self.atoms as f64,
            Some(_) => self.draft_work,
        }
    }

    /// The attempts for one round, which together take about `most_work` at most, and what they will take.
    fn attempts(&mut self, most_work: f64, random: &mut Random) -> (Vec<Attempt>, f64) {
        let Search { top, first_join, stage_exits, .. } = *self;
        let mut attempt = |style, work| Attempt { top, first_join, stage_exits, style, work, seed: random.word() };
        if self.styles.is_empty() {
            let work = (ROUND_SHARE * self.work).min(most_work);
            let count =
                ((work / DRAFTS_PER_ATTEMPT / self.draft_work) as usize).clamp(*ATTEMPTS.start(), *ATTEMPTS.end());
            return ((0..count).map(|_| attempt(None, work / count as f64)).collect(), work);
        }
        let (mut attempts, mut work) = (Vec::new(), 0.0);
        // Dissection is slow, and is spared where the others have found a plan that is near the best.
        while let Some(&style) = self.styles.last()
            && (attempts.is_empty() || (work + self.next_work() <= most_work && self.styles.len() > 1))
        {
            work += self.next_work();
            attempts
                .push(attempt(Some(style), most_work.min(MOST_WORK / 20.0).min(DISSECTION_WORK * self.atoms as f64)));
            self.styles.pop();
        }
        (attempts, work)
    }

    /// A straight sweep that is no wider than the open square cannot be beaten by much.
    fn is_near_best(&self, tree: &Tree, joins: &[Id], square: usize) -> bool {
        let widest = open_states(square + 1) * if self.styles.len() <= 1 { 4.0 } else { 1.0 };
        let strays =
            joins.iter().map(|&id| &tree[id]).filter(|it| it.method == Method::Blocks || it.piece.states > widest);
        strays.map(|join| join.cost).sum::<f64>() < tree[self.top].total / 20.0
    }
}

/// The better of the two straight sweeps for meeting in the middle, and its cost then.
fn straight_rival(drafter: &mut Drafter, atoms: &[Id]) -> Option<(Id, f64)> {
    let rivals = [true, false].into_iter().filter_map(|is_short| {
        let top = drafter.draft(atoms, Style::Across { is_short }, LARGE_STAGE.1)?;
        let mark = drafter.tree.mark();
        let (_, cost) = meet(drafter.tree, top, Some(drafter.junctions), None)?;
        drafter.tree.undo(mark);
        Some((top, cost))
    });
    rivals.min_by(|one, other| one.1.total_cmp(&other.1))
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
        let is_endless = is_late && own.nanoseconds * limits.prices.of_residues() > limits.longest_rounds;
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
    while let Some(&(greatest, _)) = queue.peek() {
        limits.monitor.check()?;
        let (tree, mut round) = (&*drafter.tree, Vec::new());
        let (mut booked, mut chosen) = (tree.work, Vec::new());
        while round.len() < *ATTEMPTS.end()
            && let Some(&(appetite, index)) = queue.peek()
            && f64::from_bits(appetite) >= f64::from_bits(greatest) / 16.0
        {
            let search = &mut searches[index];
            let (joins, _) = tree.split(search.top, |id| id < search.first_join);
            if search.is_near_best(tree, &joins, limits.square) {
                queue.pop();
                continue;
            }
            while search.next_work() > 2.0 * f64::from_bits(appetite) {
                search.styles.pop();
            }
            let next_work = booked + search.next_work();
            let ending = match Hopeless::judge(search, tree, &joins, next_work, limits) {
                Some(hopeless) => Some(Ending::GivenUp(hopeless)),
                None if booked > MOST_WORK => Some(Ending::Finished),
                None => (next_work > limits.work).then_some(Ending::CutShort),
            };
            match ending {
                Some(ending) if round.is_empty() => return Ok(ending),
                Some(_) => break,
                None => queue.pop(),
            };
            // A plan that is far from fitting is judged again when the patience ends.
            let is_doubtful =
                booked < PATIENCE && Hopeless::judge(search, tree, &joins, 1.01 * PATIENCE, limits).is_some();
            let left = limits.work.min(if is_doubtful { PATIENCE } else { f64::INFINITY }) - booked;
            let (attempts, work) = search.attempts(f64::from_bits(appetite).min(left), &mut drafter.random);
            round.extend(attempts.into_iter().map(|attempt| (index, attempt)));
            booked += work;
            chosen.push(index);
        }
        run_round(drafter, searches, &round, limits)?;
        queue.extend(chosen.into_iter().filter_map(|index| entry(&searches[index], drafter.tree, index)));
    }
    Ok(Ending::Finished)
}

/// Runs attempts, each for the search with its index, and takes the best of their results that do not overlap.
fn run_round(
    drafter: &mut Drafter,
    searches: &mut [Search],
    round: &[(usize, Attempt)],
    limits: Limits,
) -> Result<(), Error> {
    let (tree, junctions) = (&mut *drafter.tree, drafter.junctions);
    let bytes = Attempt::bytes(round.iter().map(|&(index, _)| searches[index].atoms).max().unwrap_or(0));
    let (mut memory, mut improvements, mut rest) = (limits.memory, Vec::new(), round);
    while !rest.is_empty() {
        // The forecast of planning allows for one attempt. Only as many more run at once as fit.
        let fitting = (1.0 + memory.left() / bytes) as usize;
        let wave = rest.split_off(..fitting.clamp(1, rest.len())).unwrap_or_default();
        let run = |(_, attempt): &(usize, Attempt)| limits.monitor.check().map(|()| attempt.run(tree, junctions));
        let results = wave.par_iter().with_max_len(1).map(run).collect::<Result<Vec<_>, Error>>()?;
        for (&(index, _), (work, improvement)) in wave.iter().zip(results) {
            searches[index].work += work;
            tree.work += work;
            if let Some(improvement) = improvement {
                memory = memory.with(if rest.is_empty() { 0.0 } else { size_of_val(&improvement.nodes[..]) as f64 })?;
                improvements.push((index, improvement));
            }
        }
    }
    let changed = BTreeSet::from_iter(excerpt::apply(tree, improvements));
    for search in changed.into_iter().map(|index| &searches[index]) {
        tree.retotal(&tree.split(search.top, |id| id < search.first_join).0);
    }
    Ok(())
}

/// Some valid tree, however costly.
pub fn random_tree(drafter: &mut Drafter, atoms: &[Id]) -> Option<Id> {
    let mark = drafter.tree.mark();
    let styles = [&FIRST_STYLES[..], &LATER_STYLES, &[Style::Corridors]].concat();
    let style = styles[drafter.random.below(styles.len())];
    let top = drafter.draft(atoms, style, 1e8)?;
    let work = 1e3 * (drafter.random.below(4) * atoms.len()) as f64;
    anneal(drafter.tree, top, mark, 0.3, work, &mut drafter.random);
    Some(top).filter(|&top| drafter.tree[top].total < 1e8)
}
