//! Plain backtracking over a list of edges.

/// Vertices are numbered from 0.
#[derive(Clone, Debug)]
pub struct Graph {
    pub vertices: usize,
    /// The two ends and the cost. An edge may repeat, with the same cost, and may be a loop.
    pub edges: Vec<(usize, usize, u64)>,
    pub is_directed: bool,
    pub start: usize,
    pub goals: Vec<usize>,
}

/// Which paths count.
#[derive(Clone, Debug, Default)]
pub struct GraphFilter {
    pub min_length: usize,
    pub max_length: Option<usize>,
    pub cover: bool,
    pub via: Vec<usize>,
    pub only_shortest: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    /// From the start on.
    pub vertices: Vec<usize>,
    pub cost: u64,
}

impl Graph {
    /// The cost of the step, if there is one.
    pub fn step(&self, from: usize, to: usize) -> Option<u64> {
        let joins = |one, other| (one, other) == (from, to) || !self.is_directed && (other, one) == (from, to);
        self.edges.iter().find(|&&(one, other, _)| joins(one, other)).map(|&(.., cost)| cost)
    }

    /// Every path that passes `filter`, in order. `None` if the search takes more than `most_steps`.
    pub fn trails(&self, filter: &GraphFilter, mut most_steps: usize) -> Option<Vec<Trail>> {
        let all = || 0..self.vertices;
        let steps: Vec<Vec<_>> = all().map(|from| all().map(|to| self.step(from, to)).collect()).collect();
        let mut trails = Vec::new();
        self.extend(&steps, Trail { vertices: vec![self.start], cost: 0 }, &mut trails, &mut most_steps)?;
        trails.retain(|Trail { vertices, .. }| {
            (filter.min_length..=filter.max_length.unwrap_or(usize::MAX)).contains(&(vertices.len() - 1))
                && (!filter.cover || vertices.len() == self.vertices)
                && filter.via.iter().all(|vertex| vertices.contains(vertex))
        });
        let least = trails.iter().map(|trail| trail.cost).min();
        trails.retain(|trail| !filter.only_shortest || Some(trail.cost) == least);
        Some(trails)
    }

    fn extend(&self, steps: &[Vec<Option<u64>>], trail: Trail, found: &mut Vec<Trail>, left: &mut usize) -> Option<()> {
        *left = left.checked_sub(1)?;
        let here = trail.vertices[trail.vertices.len() - 1];
        if self.goals.contains(&here) {
            found.push(trail);
            return Some(());
        }
        for (next, step) in steps[here].iter().enumerate() {
            if let Some(cost) = step.filter(|_| !trail.vertices.contains(&next)) {
                let vertices = [&trail.vertices[..], &[next]].concat();
                self.extend(steps, Trail { vertices, cost: trail.cost + cost }, found, left)?;
            }
        }
        Some(())
    }
}
