//! What a walk needs to know of its graph, and of the vertices that it has not visited.

use std::hash::Hash;

use crate::graph::Graph;
use crate::prune::Prune;
use crate::{Error, Options};

pub(crate) type EdgeOf<B> = <<B as Board>::Maze as Graph>::Edge;
pub(crate) type EdgesOf<B> = <<B as Board>::Maze as Graph>::Edges;

/// A path from the start, and for each of its vertices the edges that are still to be tried.
pub(crate) type Branches<G> = (Vec<<G as Graph>::Edge>, Vec<<G as Graph>::Edges>);

/// The visited vertices of one walk, which enters and leaves them as a stack.
pub(crate) trait Board: Clone + Send + Sync {
    type Maze: Searchable;
    /// A set of vertices that is small enough to be the key of a cache.
    type Region: Copy + Eq + Hash + Send;

    /// Whether [`Board::region`] ever gives one.
    const HAS_REGIONS: bool;

    /// Whether it obeys rules, so that a walk may long find nothing.
    const HAS_RULES: bool = false;

    fn maze(&self) -> &Self::Maze;

    /// Whether `edge`, which [`Board::enter`] offered, is still worth taking. It leads to `vertex`, which is no goal.
    fn admits(&self, edge: EdgeOf<Self>, vertex: usize) -> bool;

    /// Whether `edge`, which [`Board::enter`] offered and which leads to a goal, completes a path.
    fn completes(&self, _edge: EdgeOf<Self>) -> bool {
        true
    }

    /// Visits `vertex`, which is no goal, and offers the edges to try from it. No edge leads `by` to the start.
    fn enter(&mut self, by: Option<EdgeOf<Self>>, vertex: usize) -> EdgesOf<Self>;

    /// Undoes the latest [`Board::enter`], which was of `vertex`.
    fn leave(&mut self, vertex: usize);

    /// The vertices that the path may still use. With its last vertex, they decide all the ways to finish it.
    fn region(&self) -> Option<Self::Region>;

    /// At least as many as the vertices that the path may still use, goals aside, if it can tell.
    fn free_vertices(&self) -> Option<usize> {
        None
    }

    /// Roughly how many vertices it has looked at, if it has rules.
    fn work(&self) -> u64 {
        0
    }
}

/// Work that can run on any board for a kind of graph.
pub(crate) trait Task<G: Searchable> {
    type Output;

    /// Nothing is visited on `board`.
    fn run<B: Board<Maze = G> + 'static>(self, board: B) -> Result<Self::Output, Error>;
}

/// A kind of graph that has boards.
pub(crate) trait Searchable: Prune {
    /// Runs `task` on the smallest board that holds this maze, whose start is open and no goal. If it has rules, it is
    /// pruned. The board may have a cropped copy, whose edges are the same but not its vertices' numbers.
    fn run_on_board<T: Task<Self>>(&self, options: &Options, task: T) -> Result<T::Output, Error>;

    /// The most that one walk takes. Under rules, that includes the pruning of what its path leaves.
    fn walk_bytes(&self) -> f64;

    /// At least as many as the vertices with several ways on.
    fn forks(&self) -> usize;

    /// About how many independent loops it has.
    fn loops(&self) -> usize;

    /// Roughly what it takes to count its paths by search.
    fn search_nanoseconds(&self) -> f64;

    /// It has fewer paths than 2 to this power.
    fn most_count_bits(&self) -> usize;

    /// The maze whose paths are the ways to finish `prefix`, which is within the limits and enters no goal.
    fn residual(&self, prefix: &[Self::Edge]) -> Self;

    /// Whether each step prints as one letter.
    const HAS_ONLY_LETTERS: bool;

    /// Appends some edges as they are printed.
    fn push_text(&self, edges: &[Self::Edge], text: &mut Vec<u8>);

    /// Appends a vertex of a remainder as `docs/checkpoint-format.md` defines it. `next` leads to the next vertex.
    fn save_vertex(&self, untried: Self::Edges, next: Option<Self::Edge>, bytes: &mut Vec<u8>);

    /// The path of a saved remainder, and the untried edges of each of its vertices. `None` if it is damaged.
    fn load_remainder(&self, bytes: &[u8]) -> Option<Branches<Self>>;

    /// Appends a name for `edge` among those of its vertex, which no pruning changes.
    fn save_edge(&self, edge: Self::Edge, bytes: &mut Vec<u8>);
}
