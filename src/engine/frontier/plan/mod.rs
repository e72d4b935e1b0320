//! Chooses a tree of joins for each stage. The widest table decides the cost, so this decides what can be counted.

mod attempt;
mod congruence;
pub mod cost;
mod curves;
mod draft;
mod forest;
mod merge;
mod nested;
mod outline;
mod region;
mod reorder;
mod search;
mod tree;

use super::network::{Network, Role};
use crate::Error;
use crate::numbers::random::Random;
pub use congruence::{Congruence, Twin, Twins};
use cost::{Piece, Prices, Pricing};
use draft::Drafter;
pub use forest::Forest;
use merge::Owners;
pub use outline::Outline;
use search::{Ending, Search};
pub use search::{Hopeless, Limits, Need};
pub use tree::{Id, Made, Node, Top, Tree};

/// From so many pieces on, a maze that may be a ladder is tried as a balanced tree of narrow pieces.
/// A sweep along it would add its ever longer numbers once for each rung.
const LONG_LADDER: usize = 10_000;
/// Such pieces have twice the slots of a cut, which costs more than it saves in a wider maze. Only a plain count gains
/// at this width, and other questions at 2.
const WIDEST_LADDER: usize = 3;

pub struct Planned {
    pub tree: Tree,
    /// For each stage.
    pub tops: Vec<Top>,
    /// Whether the limit on work ended the search.
    pub is_cut_short: bool,
}

pub fn plan(network: &Network, limits: Limits, test_seed: u64) -> Result<Result<Planned, Hopeless>, Error> {
    // In whole gigabytes, so that the plan seldom changes with the memory that happens to be free.
    let most_bytes =
        Some((limits.table_bytes / 1e9).floor() * 1e9).filter(|&it| it >= 4e9 && limits.need == Need::Residues);
    let mut tree = Tree {
        nodes: Vec::with_capacity(3 * network.links.len()),
        pricing: Pricing { stage_exits: 0, prices: limits.prices, most_bytes },
        ..Tree::default()
    };
    for stage in &network.stages {
        let pieces = network.links[stage.links.clone()].iter();
        let pieces = pieces.map(|link| {
            let ends = [link.boundary[0], link.boundary[link.boundary.len() - 1]];
            let [one, other] = ends.map(|slot| congruence::moments(&network.junctions[slot.junction as usize]));
            let moments = [0, 1, 2].map(|i| one[i].wrapping_add(other[i]));
            Piece { moments, ..Piece::link(&link.boundary, (link.role == Role::Exit).into(), stage.exits) }
        });
        tree.nodes.extend(pieces.map(|piece| Node { piece, ..Node::default() }));
    }
    let mut owners = Owners::new(network.junctions.len());
    let mut drafter = Drafter {
        tree: &mut tree,
        junctions: &network.junctions,
        random: Random::new(test_seed),
        deadline: f64::INFINITY,
    };
    let (mut tops, mut searches, mut searched) = (Vec::new(), Vec::new(), Vec::new());
    for stage in &network.stages {
        limits.monitor.check()?;
        drafter.tree.pricing.stage_exits = stage.exits;
        let mut atoms: Vec<Id> = (stage.links.start as Id..stage.links.end as Id).collect();
        if test_seed == 0 || drafter.random.below(2) == 0 {
            atoms = merge::merge(drafter.tree, &mut owners, atoms, 2);
        }
        if limits.square <= (if limits.prices == Prices::Slow { 2 } else { WIDEST_LADDER }) && atoms.len() > LONG_LADDER
        {
            let mark = drafter.tree.mark();
            match merge::merge(drafter.tree, &mut owners, atoms.clone(), 2 * limits.square.max(2))[..] {
                [whole] => atoms = vec![whole],
                _ => drafter.tree.undo(mark),
            }
        }
        let top = match atoms[..] {
            [only] => Ok(only),
            _ if test_seed != 0
                && let Some(top) = search::random_tree(&mut drafter, &atoms) =>
            {
                Ok(top)
            }
            _ => Search::begin(&mut drafter, atoms, limits).map(|search| {
                searched.push(tops.len());
                searches.push_mut(search).best(drafter.tree)
            }),
        };
        match top {
            Ok(id) => tops.push(Top { id, stage_exits: stage.exits }),
            Err(hopeless) => return Ok(Err(hopeless)),
        }
    }
    let is_cut_short = match search::improve_all(&mut drafter, &mut searches, limits)? {
        Ending::GivenUp(hopeless) => return Ok(Err(hopeless)),
        ending => matches!(ending, Ending::CutShort),
    };
    searched.into_iter().zip(searches).for_each(|(stage, search)| tops[stage].id = search.best(&tree));
    Ok(Ok(Planned { tree, tops, is_cut_short }))
}

/// For a plain count: a faster way than `tops` that may take more memory, as it meets in the middle and shares the
/// tables of congruent pieces. `None` if neither helps.
pub fn shortened(tree: &mut Tree, tops: &[Top], network: &Network, test_seed: u64) -> Option<Outline> {
    let mut random = (test_seed != 0).then(|| Random::stream(test_seed, 1));
    let mut meet = |top: &Top| Top {
        id: {
            tree.pricing.stage_exits = top.stage_exits;
            reorder::meet(tree, top.id, Some(&network.junctions), random.as_mut()).map_or(top.id, |(id, _)| id)
        },
        ..*top
    };
    let halved: Vec<Top> = tops.iter().map(&mut meet).collect();
    let least_links = random.map(|mut random| 2 << random.below(6));
    let is_wanted =
        |id| least_links.map_or_else(|| congruence::is_worth_sharing(tree, id), |least| tree[id].piece.links >= least);
    let twins = congruence::twins(tree, &halved, network, is_wanted);
    let has_met = halved.iter().zip(tops).any(|(new, old)| new.id != old.id);
    (has_met || !twins.is_empty()).then_some(Outline { tops: halved, twins })
}
