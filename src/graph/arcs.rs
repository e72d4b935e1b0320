//! The steps of a graph that was given by its edges.

/// One-way steps between numbered vertices, each with its cost. No two have the same ends, and none is a loop.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Arcs {
    /// For each vertex and one more, where its arcs begin.
    first: Vec<usize>,
    /// Ascending for each vertex.
    heads: Vec<u32>,
    numerators: Vec<u64>,
    /// Of every cost.
    pub denominator: u64,
}

/// Where an arc comes from, where it leads, and the numerator of its cost.
pub(crate) type CostedArc = (usize, usize, u64);

impl Arcs {
    /// `arcs` are sorted.
    pub fn new(vertices: usize, arcs: impl Iterator<Item = CostedArc>, denominator: u64) -> Arcs {
        let mut first = vec![0; vertices + 1];
        let (heads, numerators) = arcs
            .map(|(from, to, numerator)| {
                first[from + 1] += 1;
                (to as u32, numerator)
            })
            .unzip();
        (0..vertices).for_each(|vertex| first[vertex + 1] += first[vertex]);
        Arcs { first, heads, numerators, denominator }
    }

    pub fn vertices(&self) -> usize {
        self.first.len() - 1
    }

    pub fn count(&self) -> usize {
        self.heads.len()
    }

    /// Where the arcs from `vertex` lead, ascending.
    pub fn heads(&self, vertex: usize) -> &[u32] {
        &self.heads[self.first[vertex]..self.first[vertex + 1]]
    }

    /// Of the cost of an arc that exists.
    pub fn numerator(&self, from: usize, to: usize) -> u64 {
        self.numerators[self.first[from] + self.heads(from).partition_point(|&head| (head as usize) < to)]
    }

    /// Sorted.
    pub fn iter(&self) -> impl Iterator<Item = CostedArc> {
        (0..self.vertices()).flat_map(move |from| {
            (self.first[from]..self.first[from + 1]).map(move |it| (from, self.heads[it] as usize, self.numerators[it]))
        })
    }

    /// What it takes in memory.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.first[..]) + size_of_val(&self.heads[..]) + size_of_val(&self.numerators[..])
    }
}
