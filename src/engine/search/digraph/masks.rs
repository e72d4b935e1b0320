//! The board for a digraph that fits a few machine words, where each vertex has its neighbours as a mask.

use std::sync::Arc;

use crate::engine::search::bits::Bits;
use crate::engine::search::board::Board;
use crate::graph::digraph::EdgeRange;
use crate::graph::{Digraph, Graph};

#[derive(Clone)]
pub(super) struct MaskBoard<const WORDS: usize> {
    maze: Arc<Digraph>,
    prune: bool,
    successors: Arc<Neighbours<WORDS>>,
    predecessors: Arc<Neighbours<WORDS>>,
    goals: Bits<WORDS>,
    /// The vertices that the path may still use.
    free: Bits<WORDS>,
    /// What `free` was before each vertex of the path.
    history: Vec<Bits<WORDS>>,
}

impl<const WORDS: usize> MaskBoard<WORDS> {
    /// `maze` has at most 64 vertices to a word.
    pub fn new(maze: Arc<Digraph>, prune: bool) -> Self {
        let all = || 0..maze.vertices();
        MaskBoard {
            successors: Neighbours::new(
                all().map(|vertex| maze.successors(vertex).fold(Bits::EMPTY, Bits::with)).collect(),
            ),
            predecessors: Neighbours::new(
                all().map(|vertex| maze.predecessors(vertex).fold(Bits::EMPTY, Bits::with)).collect(),
            ),
            goals: maze.goals.iter().copied().fold(Bits::EMPTY, Bits::with),
            free: all().fold(Bits::EMPTY, Bits::with),
            history: Vec::new(),
            prune,
            maze,
        }
    }
}

/// The neighbours of each vertex, in one direction.
struct Neighbours<const WORDS: usize> {
    of_vertex: Vec<Bits<WORDS>>,
    /// In one word: for each byte of a set and each of its values, the neighbours of those vertices together. A loop
    /// over single vertices ends at a point that the processor cannot foresee.
    of_byte: Vec<[Bits<WORDS>; 256]>,
}

impl<const WORDS: usize> Neighbours<WORDS> {
    fn new(of_vertex: Vec<Bits<WORDS>>) -> Arc<Self> {
        let unions = |vertices: &[Bits<WORDS>]| {
            let mut unions = [Bits::EMPTY; 256];
            for set in 1..1usize << vertices.len() {
                unions[set] = unions[set & (set - 1)] | vertices[set.trailing_zeros() as usize];
            }
            unions
        };
        let of_byte = if WORDS == 1 { of_vertex.chunks(8).map(unions).collect() } else { Vec::new() };
        Arc::new(Neighbours { of_vertex, of_byte })
    }

    /// The vertices of `within` that can be reached from those of `first`, which are among them.
    #[inline(always)]
    fn flood(&self, first: Bits<WORDS>, within: Bits<WORDS>) -> Bits<WORDS> {
        let (mut reached, mut wave) = (first, first);
        while wave != Bits::EMPTY && reached != within {
            let mut next = Bits::EMPTY;
            if WORDS == 1 {
                self.of_byte
                    .iter()
                    .zip(wave.first_bytes())
                    .for_each(|(unions, set)| next = next | unions[usize::from(set)]);
            } else {
                wave.for_each(|vertex| next = next | self.of_vertex[vertex]);
            }
            wave = next & within & !reached;
            reached = reached | wave;
        }
        reached
    }
}

impl<const WORDS: usize> Board for MaskBoard<WORDS> {
    type Maze = Digraph;
    type Region = Bits<WORDS>;

    const HAS_REGIONS: bool = true;

    fn maze(&self) -> &Digraph {
        &self.maze
    }

    #[inline]
    fn admits(&self, _edge: u32, vertex: usize) -> bool {
        self.free.contains(vertex)
    }

    #[inline]
    fn enter(&mut self, _by: Option<u32>, vertex: usize) -> EdgeRange {
        self.history.push(self.free);
        self.free = self.free.without(vertex);
        let onward = self.successors.of_vertex[vertex];
        // A vertex with one way on can reach a goal by it, if it could reach one at the last fork.
        if self.prune && (onward & self.free).len() > 1 {
            // To drop what the path cannot reach changes no walk, but lets more positions meet in a cache.
            let to_goals = self.predecessors.flood(self.goals & self.free, self.free);
            self.free = self.successors.flood(onward & to_goals, to_goals);
        }
        self.maze.edges_to(vertex, |next| self.free.contains(next))
    }

    #[inline]
    fn leave(&mut self, _vertex: usize) {
        self.free = self.history.pop().expect("a vertex is entered before it is left");
    }

    fn region(&self) -> Option<Bits<WORDS>> {
        Some(self.free)
    }

    fn free_vertices(&self) -> Option<usize> {
        Some((self.free & !self.goals).len() as usize)
    }
}
