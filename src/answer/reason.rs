//! Why there is no path, in the words that suit the maze.

use crate::{Maze, NoPath};

impl NoPath {
    /// As it displays, but for a graph it speaks of edges, and calls vertices by their names.
    pub fn in_words(self, maze: &Maze) -> String {
        match self {
            _ if !maze.is_graph() => self.to_string(),
            NoPath::Moves | NoPath::GoalWalledOff => {
                format!("the edges do not lead from {} to a goal", maze.name(maze.start()))
            }
            NoPath::CellOutOfReach(cell) => format!("no path can visit {} and obey the rules", maze.name(cell)),
            NoPath::Colours => {
                "a path alternates between two sets of vertices, and their sizes do not let it cover the graph".into()
            }
            _ => self.to_string(),
        }
    }
}
