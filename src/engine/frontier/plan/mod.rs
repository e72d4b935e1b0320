//! Chooses a tree of joins for each stage. The widest table decides the cost, so this decides what can be counted.

mod anneal;
pub mod cost;
mod curves;
mod draft;
mod forest;
mod greedy;
mod merge;
mod nested;
mod region;
mod search;
mod tree;

use super::network::{Network, Role};
use crate::Error;
use crate::numbers::random::Random;
use cost::Piece;
use draft::Drafter;
pub use forest::{Forest, Made};
use merge::Owners;
use search::{Ending, Search};
pub use search::{Hopeless, Limits, Need};
pub use tree::{Id, Node, Top, Tree};

/// From so many pieces on, a maze that may be a ladder is tried as a balanced tree of narrow pieces.
/// A sweep along it would add its ever longer numbers once for each rung.
const LONG_LADDER: usize = 10_000;

pub struct Planned {
    pub tree: Tree,
    /// For each stage.
    pub tops: Vec<Top>,
    /// Whether the limit on work ended the search.
    pub is_cut_short: bool,
}

pub fn plan(network: &Network, limits: Limits, scramble: u64) -> Result<Result<Planned, Hopeless>, Error> {
    let allowance = 3 * network.links.len();
    let mut tree = Tree { nodes: Vec::with_capacity(allowance), allowance, ..Tree::default() };
    for stage in &network.stages {
        let pieces = network.links[stage.links.clone()].iter();
        let pieces = pieces.map(|link| Piece::link(&link.boundary, (link.role == Role::Exit).into(), stage.exits));
        tree.nodes.extend(pieces.map(|piece| Node { piece, ..Node::default() }));
    }
    let mut owners = Owners::new(network.junctions.len());
    let mut drafter = Drafter {
        tree: &mut tree,
        junctions: &network.junctions,
        random: Random::new(scramble),
        deadline: f64::INFINITY,
    };
    let (mut tops, mut searches) = (Vec::new(), Vec::new());
    for stage in &network.stages {
        limits.monitor.check()?;
        drafter.tree.stage_exits = stage.exits;
        let mut atoms: Vec<Id> = (stage.links.start as Id..stage.links.end as Id).collect();
        if scramble == 0 || drafter.random.below(2) == 0 {
            atoms = merge::merge(drafter.tree, &mut owners, atoms, 2);
        }
        if limits.square <= 2 && atoms.len() > LONG_LADDER {
            let mark = drafter.tree.mark();
            match merge::merge(drafter.tree, &mut owners, atoms.clone(), 4)[..] {
                [whole] => atoms = vec![whole],
                _ => drafter.tree.undo(mark),
            }
        }
        let top = match atoms[..] {
            [only] => Ok(only),
            _ if scramble != 0
                && let Some(top) = search::scrambled(&mut drafter, &atoms) =>
            {
                Ok(top)
            }
            _ => Search::begin(&mut drafter, atoms, tops.len(), limits).map(|search| searches.push_mut(search).top),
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
    searches.iter().for_each(|search| tops[search.stage].id = search.top);
    Ok(Ok(Planned { tree, tops, is_cut_short }))
}
