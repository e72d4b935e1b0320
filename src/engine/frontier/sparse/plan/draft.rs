//! First drafts of a tree over some pieces, which need no drawing of the graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::piece::{MOST_SLOTS, Tree};
use crate::engine::frontier::common::greedy::{self, Scoring};
use crate::engine::frontier::common::tree::Id;
use crate::engine::frontier::sparse::network::Lists;
use crate::numbers::random::Random;

/// At a junction with very many pieces, each is tried with only so many of the others.
const MOST_NEIGHBOURS: usize = 8;

/// Some pieces, and the junctions at which they touch. Both are numbered from 0.
pub struct Region<'a> {
    atoms: &'a [Id],
    /// In the network. Ascending.
    junctions: Vec<u32>,
    atoms_at: Lists,
    junctions_of: Lists,
}

impl<'a> Region<'a> {
    pub fn new(tree: &mut Tree, atoms: &'a [Id]) -> Region<'a> {
        let slots = atoms
            .iter()
            .zip(0..)
            .flat_map(|(&id, atom)| tree[id].piece.boundary.iter().map(move |it| [it.junction, atom]));
        let mut entries: Vec<[u32; 2]> = slots.collect();
        let mut junctions: Vec<u32> = entries.iter().map(|entry| entry[0]).collect();
        junctions.sort_unstable();
        junctions.dedup();
        entries.iter_mut().for_each(|entry| entry[0] = junctions.partition_point(|&other| other < entry[0]) as u32);
        tree.work += 60.0 * entries.len() as f64;
        Region {
            atoms,
            atoms_at: Lists::new(junctions.len(), entries.iter().copied()),
            junctions_of: Lists::new(atoms.len(), entries.iter().map(|&[junction, atom]| [atom, junction])),
            junctions,
        }
    }

    /// The pieces that are left after all the joins that `scoring` allows. `None` once they cost over `bound`.
    pub fn greedy(&self, tree: &mut Tree, scoring: &Scoring, random: &mut Random, bound: f64) -> Option<Vec<Id>> {
        let touching = self.indices().map(|junction| self.atoms_at.of(junction)).flat_map(|atoms| {
            let earlier = move |index: usize| &atoms[index.saturating_sub(MOST_NEIGHBOURS)..index];
            (0..atoms.len()).flat_map(move |i| earlier(i).iter().map(move |&other| [atoms[i] as usize, other as usize]))
        });
        greedy::plan(tree, self.atoms, touching, scoring, random, bound)
    }

    /// The junctions, by the `rank` of their numbers in the network.
    pub fn ranked<T: Ord>(&self, rank: impl Fn(u32) -> T) -> Vec<u32> {
        let mut order: Vec<u32> = self.indices().collect();
        order.sort_by_cached_key(|&junction| rank(self.junctions[junction as usize]));
        order
    }

    /// The junctions from a far corner on, each time the one that brings the fewest others onto the boundary.
    pub fn spreading(&self, tree: &mut Tree, random: &mut Random) -> Vec<u32> {
        if self.junctions.is_empty() {
            return Vec::new();
        }
        let anywhere = random.below(self.junctions.len()) as u32;
        let far_end = self.breadth_first(anywhere).0;
        let (first, from_far_end) = self.breadth_first(far_end);
        // How much it counts to have been on the boundary for long, and to be far from the other end.
        let [patience, pull] = [(); 2].map(|()| random.below(2) as f64 * random.scale(0.002, 1.0));
        let mut unseen: Vec<u32> = self.indices().map(|junction| self.around(junction).count() as u32).collect();
        let (mut seen_at, mut is_done) = (vec![None; unseen.len()], vec![false; unseen.len()]);
        let (mut order, mut heap) = (Vec::new(), BinaryHeap::new());
        for seed in std::iter::once(first).chain(self.indices()) {
            heap.push(Reverse((0, 0, seed)));
            while let Some(Reverse((.., junction))) = heap.pop() {
                if std::mem::replace(&mut is_done[junction as usize], true) {
                    continue;
                }
                order.push(junction);
                for new in self.around(junction) {
                    if seen_at[new as usize].is_some() {
                        continue;
                    }
                    seen_at[new as usize] = Some(order.len());
                    for near in self.around(new).map(|near| near as usize) {
                        unseen[near] -= 1;
                        if let Some(age) = seen_at[near].filter(|_| !is_done[near]) {
                            let score =
                                f64::from(unseen[near]) + patience * age as f64 - pull * f64::from(from_far_end[near]);
                            heap.push(Reverse(((score * 1024.0) as i64, age, near as u32)));
                        }
                        tree.work += 40.0;
                    }
                }
            }
        }
        order
    }

    /// Takes the pieces at each junction of `order` together into one growing piece. `None` once that costs over `bound`.
    pub fn sweep(&self, tree: &mut Tree, order: &[u32], bound: f64) -> Option<Id> {
        let (mut is_taken, mut swept) = (vec![false; self.atoms.len()], None);
        let loose: Vec<u32> = (0..self.atoms.len() as u32).filter(|&it| self.junctions_of.of(it).is_empty()).collect();
        for atoms in order.iter().map(|&junction| self.atoms_at.of(junction)).chain([&loose[..]]) {
            let new = atoms.iter().filter(|&&atom| !std::mem::replace(&mut is_taken[atom as usize], true));
            let new: Vec<Id> = new.map(|&atom| self.atoms[atom as usize]).collect();
            // Single links are cheap to join beforehand, and spare the large table a step each.
            let (links, others): (Vec<Id>, Vec<Id>) = new.iter().partition(|&&id| tree[id].piece.boundary.len() <= 2);
            let stars = links.chunks(4).map(|links| join_all(tree, links)).collect::<Option<Vec<Id>>>()?;
            for next in stars.into_iter().chain(others) {
                swept = Some(swept.map_or(Some(next), |swept| tree.join(swept, next))?);
            }
            if swept.is_some_and(|id| tree[id].total > bound) {
                return None;
            }
        }
        swept
    }

    /// Again and again, joins all the pieces at the junction where that makes the narrowest one. `None` once that costs
    /// over `bound`.
    pub fn eliminate(&self, tree: &mut Tree, random: &mut Random, bound: f64) -> Option<Id> {
        // Each atom's piece is found by following what it has become part of.
        let (mut pieces, mut became) = (self.atoms.to_vec(), Vec::from_iter(0..self.atoms.len()));
        let entry = |width: usize, junction: u32, random: &mut Random| Reverse((width, random.word() as u32, junction));
        let mut heap: BinaryHeap<_> = self.indices().map(|junction| entry(0, junction, random)).collect();
        let mut total = 0.0;
        while let Some(Reverse((known, _, junction))) = heap.pop() {
            let root = |&atom: &u32| {
                let mut atom = atom as usize;
                while became[atom] != atom {
                    became[atom] = became[became[atom]];
                    atom = became[atom];
                }
                atom
            };
            let mut around: Vec<usize> = self.atoms_at.of(junction).iter().map(root).collect();
            around.sort_unstable_by_key(|&atom| (tree[pieces[atom]].piece.boundary.len(), atom));
            around.dedup();
            let ids: Vec<Id> = around.iter().map(|&atom| pieces[atom]).collect();
            let mut slots: Vec<u32> =
                ids.iter().flat_map(|&id| &tree[id].piece.boundary).map(|it| it.junction).collect();
            tree.work += 200.0 + 20.0 * slots.len() as f64;
            slots.sort_unstable();
            slots.dedup();
            // A width is worked out anew only when its turn has come, by when it may have grown.
            if slots.len() > known {
                heap.push(entry(slots.len(), junction, random));
                continue;
            }
            let (mark, union) = (tree.mark(), join_all(tree, &ids)?);
            total += (mark..tree.mark()).map(|id| tree[id].cost).sum::<f64>();
            if total > bound {
                return None;
            }
            around.iter().for_each(|&atom| became[atom] = around[0]);
            pieces[around[0]] = union;
        }
        let left: Vec<Id> = (0..pieces.len()).filter(|&atom| became[atom] == atom).map(|atom| pieces[atom]).collect();
        join_all(tree, &left)
    }

    fn indices(&self) -> std::ops::Range<u32> {
        0..self.junctions.len() as u32
    }

    /// The junctions of each piece at `junction`, so it comes up itself, and others may come up twice.
    fn around(&self, junction: u32) -> impl Iterator<Item = u32> {
        self.atoms_at.of(junction).iter().flat_map(|&atom| self.junctions_of.of(atom)).copied()
    }

    /// The junction that is furthest from `source`, and the distance of each.
    fn breadth_first(&self, source: u32) -> (u32, Vec<u32>) {
        let (mut distances, mut queue, mut done) = (vec![0; self.junctions.len()], vec![source], 0);
        distances[source as usize] = 1;
        while let Some(&junction) = queue.get(done) {
            done += 1;
            for next in self.around(junction) {
                if distances[next as usize] == 0 {
                    distances[next as usize] = distances[junction as usize] + 1;
                    queue.push(next);
                }
            }
        }
        (queue[done - 1], distances)
    }
}

/// One after another. `None` if there are none, or they cannot be joined.
pub fn join_all(tree: &mut Tree, pieces: &[Id]) -> Option<Id> {
    let (&first, rest) = pieces.split_first()?;
    rest.iter().try_fold(first, |joined, &next| tree.join(joined, next))
}

/// For greedy joins, in a style that `random` picks.
pub fn scoring(random: &mut Random) -> Scoring {
    Scoring {
        relative: random.fraction(),
        noise: random.scale(0.02, 0.5),
        most_states: f64::INFINITY,
        most_slots: MOST_SLOTS,
    }
}
