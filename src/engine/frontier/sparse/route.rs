//! From links back to the cells and steps of the maze.

use super::network::{BEYOND, Network};
use crate::Path;
use crate::graph::{EdgeSet, Graph};

/// The path that uses these links.
pub fn path<G: Graph>(maze: &G, network: &Network, links: &[u32]) -> Path {
    let mut at_junctions: Vec<[u32; 2]> =
        links.iter().flat_map(|&link| network.links[link as usize].ends.map(|end| [end, link])).collect();
    at_junctions.sort_unstable();
    let ((mut link, mut junction), mut vertex, mut edges) = (network.terminals()[0], maze.start(), Vec::new());
    while junction != BEYOND {
        let pair = &at_junctions[at_junctions.partition_point(|entry| entry[0] < junction)..];
        link = pair[usize::from(pair[0][1] == link)][1];
        let (ends, vertices) = (network.links[link as usize].ends, network.vertices(link));
        let is_forward = ends[0] == junction;
        for index in 1..vertices.len() {
            let next = vertices[if is_forward { index } else { vertices.len() - 1 - index }] as usize;
            edges.push(maze.edges_to(vertex, |to| to == next).first().expect("a link is made of edges"));
            vertex = next;
        }
        junction = ends[usize::from(is_forward)];
    }
    maze.path(&edges)
}

/// For each cell, the paths that visit it, from half of those that use each link.
pub fn visits<T: Copy + Default>(
    maze: &impl Graph,
    network: &Network,
    halves: impl Iterator<Item = T>,
    sum: impl Fn(T, T) -> T,
) -> Vec<T> {
    let mut visits = vec![T::default(); maze.area()];
    for (half, link) in halves.zip(0..) {
        for &vertex in network.vertices(link).windows(2).flatten() {
            let cell = maze.cell(vertex as usize);
            visits[cell] = sum(visits[cell], half);
        }
    }
    // A path that visits a cell makes two moves there, but only one at its ends.
    for cell in maze.goals().iter().chain([&maze.start()]).map(|&end| maze.cell(end)) {
        visits[cell] = sum(visits[cell], visits[cell]);
    }
    visits
}
