//! The text of a walk's path. From one event to the next only its end changes.

use super::lines::BLOCK;
use crate::engine::search::board::Searchable;

pub(super) struct PathText<G: Searchable> {
    /// The path so far, and where the text of each step ends. Not kept if every step is one letter.
    steps: Vec<(G::Edge, usize)>,
    bytes: Vec<u8>,
}

impl<G: Searchable> PathText<G> {
    pub fn new() -> Self {
        PathText { steps: Vec::new(), bytes: Vec::new() }
    }

    /// The length of the text of `path`.
    #[inline]
    pub fn len_of(&mut self, maze: &G, path: &[G::Edge]) -> usize {
        if G::HAS_ONLY_LETTERS { path.len() } else { self.of(maze, path).1 }
    }

    /// The text of `path` with a [`BLOCK`] to spare after it, and its length.
    #[inline]
    pub fn of(&mut self, maze: &G, path: &[G::Edge]) -> (&[u8], usize) {
        if G::HAS_ONLY_LETTERS {
            self.bytes.clear();
            maze.push_text(path, &mut self.bytes);
        } else {
            self.steps.truncate(self.steps.iter().zip(path).take_while(|(known, edge)| known.0 == **edge).count());
            self.bytes.truncate(self.steps.last().map_or(0, |step| step.1));
            for &edge in &path[self.steps.len()..] {
                maze.push_text(&[edge], &mut self.bytes);
                self.steps.push((edge, self.bytes.len()));
            }
        }
        let length = self.bytes.len();
        self.bytes.extend_from_slice(&[0; BLOCK]);
        (&self.bytes, length)
    }
}
