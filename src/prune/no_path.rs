//! The reasons for having no path.

use std::fmt;

use crate::Cell;

/// Why a maze has no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPath {
    /// The start is a wall.
    StartIsWall,
    /// Every goal is a wall.
    GoalIsWall,
    /// Walls part the start from every goal.
    GoalWalledOff,
    /// The moves that are allowed reach no goal.
    Moves,
    /// The goal is further off than the maximum length.
    TooFar {
        /// The fewest moves that reach a goal.
        shortest: usize,
    },
    /// No path that obeys the other rules visits this cell, though it must be visited.
    CellOutOfReach(Cell),
    /// A path alternates between the colours of a chessboard, and their numbers do not let it cover the maze.
    Colours,
    /// There are paths, but none obeys the rules.
    Rules,
}

impl fmt::Display for NoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NoPath::StartIsWall => f.write_str("the start is a wall"),
            NoPath::GoalIsWall => f.write_str("the goal is a wall"),
            NoPath::GoalWalledOff => f.write_str("the goal is walled off from the start"),
            NoPath::Moves => f.write_str("the moves that are allowed do not reach the goal"),
            NoPath::TooFar { shortest } => write!(f, "the goal is {shortest} moves away, more than the maximum length"),
            NoPath::CellOutOfReach(cell) => write!(f, "no path can visit {cell} and obey the rules"),
            NoPath::Colours => f.write_str(
                "a path alternates between the colours of a chessboard, and their numbers do not let it cover this maze",
            ),
            NoPath::Rules => f.write_str("none obeys the rules"),
        }
    }
}
