//! Why a maze has no path.

use ratmaze::{NoPath, Reading};

use crate::failure::Failure;

/// `reason` in words, with a hint if the file seems to have its walls and its floor the other way round.
pub fn explain(reason: NoPath, reading: &Reading) -> String {
    let is_walled = matches!(reason, NoPath::StartIsWall | NoPath::GoalIsWall | NoPath::GoalWalledOff);
    if is_walled && reading.with_one_as_wall().is_some_and(|maze| ratmaze::why_no_path(&maze).is_none()) {
        let wall = if reading.format.is_picture() { "light" } else { "1" };
        format!("{reason}; there is a path if {wall} is the wall, which --wall {wall} says")
    } else {
        reason.in_words(&reading.maze)
    }
}

/// For a maze that has turned out to have no path.
pub fn why_none(reading: &Reading) -> String {
    explain(ratmaze::why_no_path(&reading.maze).unwrap_or(NoPath::Rules), reading)
}

pub fn no_path(reading: &Reading) -> Failure {
    Failure::NoPath(why_none(reading))
}
