//! Any graph as sparse tables see it: junctions, and links that stand for whole corridors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::graph::{EdgeSet, Graph};

/// In place of a junction: beyond the start or the goal.
pub const BEYOND: u32 = u32::MAX;
/// What making a network and planning on it take, for each edge of the graph and for each vertex.
pub const BYTES_PER_EDGE: f64 = 60.0;
pub const BYTES_PER_VERTEX: f64 = 24.0;

pub struct Link {
    /// Junctions, or [`BEYOND`] for one of them.
    pub ends: [u32; 2],
    /// Whether a path may go from the first end to the second, and whether it may go back.
    pub ways: [bool; 2],
    pub moves: u32,
    /// What it adds to a path's cost, but for a factor and an offset that all paths share.
    pub gain: u64,
    /// Whether every path uses it.
    pub is_required: bool,
    /// Its part of [`Network::vertices`].
    vertices: Range<usize>,
}

/// All goals are one junction. The last two links lead from beyond to the start, and from the goals to beyond.
#[derive(Default)]
pub struct Network {
    pub links: Vec<Link>,
    /// For each junction, its vertex of the graph. Ascending.
    pub junctions: Vec<u32>,
    pub is_required: Vec<bool>,
    /// For each junction, its links.
    pub incidence: Lists,
    /// The vertices along each link, from end to end.
    vertices: Vec<u32>,
    /// Whether some link may be used only one way.
    pub is_directed: bool,
    /// Whether no path can reach all that is required.
    pub is_impossible: bool,
}

/// A list of numbers for each index.
#[derive(Default)]
pub struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// `entries` are pairs of an index and a number for its list.
    pub fn new(len: usize, entries: impl DoubleEndedIterator<Item = [u32; 2]> + Clone) -> Lists {
        let mut starts = vec![0u32; len + 1];
        entries.clone().for_each(|[index, _]| starts[index as usize] += 1);
        (0..len).for_each(|index| starts[index + 1] += starts[index]);
        let mut items = vec![0; starts[len] as usize];
        for [index, item] in entries.rev() {
            starts[index as usize] -= 1;
            items[starts[index as usize] as usize] = item;
        }
        Lists { starts, items }
    }

    pub fn of(&self, index: u32) -> &[u32] {
        &self.items[self.starts[index as usize] as usize..self.starts[index as usize + 1] as usize]
    }
}

/// The one or two edges between two vertices.
#[derive(Clone, Copy)]
struct Passage {
    ends: [u32; 2],
    ways: [bool; 2],
    gain: u64,
}

impl Network {
    /// If the graph `is_two_way`, a step that lacks its reverse may be given one. Gains are 1 a move unless `by_cost`.
    pub fn new(maze: &impl Graph, is_two_way: bool, by_cost: bool) -> Network {
        let passages = passages(maze, is_two_way, by_cost);
        let merged = |vertex: u32| if maze.is_goal(vertex as usize) { maze.goals()[0] as u32 } else { vertex };
        let indices = (0..passages.len() as u32).flat_map(|index| [0, 1].map(|side| (index, side)));
        let at = Lists::new(maze.vertices(), indices.map(|(i, side)| [merged(passages[i as usize].ends[side]), i]));
        let terminals = [maze.start() as u32, maze.goals()[0] as u32];
        let is_junction = |vertex: u32| terminals.contains(&vertex) || ![0, 2].contains(&at.of(vertex).len());
        let junctions: Vec<u32> = (0..maze.vertices() as u32).filter(|&vertex| is_junction(vertex)).collect();
        let junction = |vertex: u32| junctions.partition_point(|&other| other < merged(vertex)) as u32;

        let (mut network, mut is_taken) = (Network::default(), vec![false; passages.len()]);
        let mut required = junctions.iter().filter(|&&vertex| maze.is_required(vertex as usize)).count();
        for (from, mut index) in junctions.iter().flat_map(|&from| at.of(from).iter().map(move |&it| (from, it))) {
            if is_taken[index as usize] {
                continue;
            }
            let (first, mut here) = (network.vertices.len(), from);
            let (mut ways, mut gain, mut stops) = ([true; 2], 0, 0);
            loop {
                let passage = passages[index as usize];
                let side = usize::from(merged(passage.ends[0]) != here);
                is_taken[index as usize] = true;
                ways = [ways[0] && passage.ways[side], ways[1] && passage.ways[1 - side]];
                (gain, here) = (passage.gain.saturating_add(gain), merged(passage.ends[1 - side]));
                network.vertices.push(passage.ends[side]);
                if is_junction(here) {
                    network.vertices.push(passage.ends[1 - side]);
                    break;
                }
                stops += usize::from(maze.is_required(here as usize));
                index = at.of(here)[usize::from(at.of(here)[0] == index)];
            }
            let vertices = first..network.vertices.len();
            if here != from && ways != [false; 2] {
                let (ends, moves) = ([from, here].map(junction), vertices.len() as u32 - 1);
                network.links.push(Link { ends, ways, moves, gain, is_required: stops > 0, vertices });
                required += stops;
            }
        }
        network.is_directed = network.links.iter().any(|link| link.ways != [true; 2]);
        for ends in [[BEYOND, junction(terminals[0])], [junction(terminals[1]), BEYOND]] {
            let ways = [true, !network.is_directed];
            network.links.push(Link { ends, ways, moves: 0, gain: 0, is_required: true, vertices: 0..0 });
        }
        let links = (0..network.links.len() as u32).flat_map(|i| network.links[i as usize].ends.map(|end| [end, i]));
        network.incidence = Lists::new(junctions.len(), links.filter(|entry| entry[0] != BEYOND));
        network.is_required = junctions.iter().map(|&vertex| maze.is_required(vertex as usize)).collect();
        let is_lost = |index: u32| network.is_required[index as usize] && network.degree(index) < 2;
        network.is_impossible = required < maze.demands().required || (0..junctions.len() as u32).any(is_lost);
        Network { junctions, ..network }
    }

    pub fn degree(&self, junction: u32) -> u32 {
        self.incidence.of(junction).len() as u32
    }

    /// The vertices along a link, from its first end to its second.
    pub fn vertices(&self, link: u32) -> &[u32] {
        &self.vertices[self.links[link as usize].vertices.clone()]
    }

    /// The link from beyond and the start, and the same for the goals.
    pub fn terminals(&self) -> [(u32, u32); 2] {
        let first = self.links.len() - 2;
        [(first as u32, self.links[first].ends[1]), (first as u32 + 1, self.links[first + 1].ends[0])]
    }

    /// The fewest moves from `source` to each junction by the links that `may_use` accepts, either way; `most` if it
    /// takes more.
    pub fn distances(&self, source: u32, most: u32, may_use: impl Fn(u32) -> bool) -> Vec<u32> {
        let (mut distances, mut heap) = (vec![most; self.junctions.len()], BinaryHeap::from([Reverse((0, source))]));
        distances[source as usize] = 0;
        while let Some(Reverse((distance, junction))) = heap.pop() {
            for &index in self.incidence.of(junction).iter().filter(|&&index| may_use(index)) {
                let Link { ends, moves, .. } = self.links[index as usize];
                let next = ends[usize::from(ends[0] == junction)];
                if next != BEYOND && distance + moves < distances[next as usize] {
                    distances[next as usize] = distance + moves;
                    heap.push(Reverse((distance + moves, next)));
                }
            }
        }
        distances
    }

    pub fn survey(&self) -> Survey {
        let [(_, start), (_, goal)] = self.terminals();
        let distances = self.distances(start, u32::MAX, |_| true);
        let inner = &self.links[..self.links.len() - 2];
        let at_ends = |link: &Link| link.ends.map(|end| distances[end as usize]);
        let is_reached = |link: &&Link| at_ends(link)[0] != u32::MAX;
        let keeps_parity = |link: &Link| (at_ends(link)[0] ^ at_ends(link)[1] ^ link.moves) & 1 == 0;
        let reached = distances.iter().filter(|&&distance| distance != u32::MAX).count();
        Survey {
            shortest: distances[goal as usize],
            length_step: if inner.iter().all(|link| is_reached(&link) && keeps_parity(link)) { 2 } else { 1 },
            loops: inner.iter().filter(is_reached).count() + 1 - reached,
        }
    }
}

/// Facts about a network, whatever the directions of its links.
#[derive(Clone, Copy)]
pub struct Survey {
    /// No path has fewer moves.
    pub shortest: u32,
    /// 2 if every cycle is even, as the ends of some fragments then settle the parity of their length.
    pub length_step: u32,
    /// Two paths differ by some set of the independent loops, so there are at most 2 to their number.
    pub loops: usize,
}

fn passages(maze: &impl Graph, is_two_way: bool, by_cost: bool) -> Vec<Passage> {
    let mut edges = Vec::new();
    for from in (0..maze.vertices()).filter(|&from| !maze.is_goal(from)) {
        for to in maze.successors(from).filter(|&to| to != maze.start()) {
            let edge = by_cost.then(|| maze.edges_to(from, |other| other == to).first()).flatten();
            let (ends, gain) = ([from.min(to) as u32, from.max(to) as u32], edge.map_or(1, |it| maze.ticks(&[it])));
            edges.push(Passage { ends, ways: [from < to, from > to], gain });
        }
    }
    edges.sort_unstable_by_key(|edge| (edge.ends, edge.ways));
    let is_pair = |one: &Passage, other: &Passage| one.ends == other.ends;
    if edges.chunk_by(is_pair).any(|pair| pair[0].gain != pair[pair.len() - 1].gain) {
        share_entry_costs(maze, &mut edges);
    }
    let mut passages = Vec::new();
    for pair in edges.chunk_by(is_pair) {
        // A terminal settles the direction by itself.
        let at_terminal = pair[0].ends.iter().any(|&end| end as usize == maze.start() || maze.is_goal(end as usize));
        match pair {
            [only] if is_two_way || at_terminal => passages.push(Passage { ways: [true; 2], ..*only }),
            [one, other] if one.gain == other.gain => passages.push(Passage { ways: [true; 2], ..*one }),
            _ => passages.extend(pair),
        }
    }
    passages
}

/// Moves half of the least cost of entering each vertex to the edges that leave it, and doubles all. Every path then
/// costs twice as much, and where cells have costs, a step costs the same both ways.
fn share_entry_costs(maze: &impl Graph, edges: &mut [Passage]) {
    let tail_and_head = |edge: &Passage| [1, 0].map(|way| edge.ends[usize::from(edge.ways[way])] as usize);
    let mut least = vec![u64::MAX; maze.vertices()];
    edges.iter().for_each(|edge| least[tail_and_head(edge)[1]] = least[tail_and_head(edge)[1]].min(edge.gain));
    let moved = |vertex: usize| if least[vertex] == u64::MAX || maze.is_goal(vertex) { 0 } else { least[vertex] };
    for edge in edges {
        let [tail, head] = tail_and_head(edge);
        edge.gain = 2 * edge.gain - moved(head) + moved(tail);
    }
}
