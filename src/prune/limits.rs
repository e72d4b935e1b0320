//! What the number of vertices says about the rules, in a graph of any kind.

use super::no_path::NoPath;
use crate::graph::Graph;
use crate::graph::demands::Demands;

/// The goal at which every path must end, if one is required. `Err` has a second such goal.
pub(super) fn required_goal(maze: &impl Graph) -> Result<Option<usize>, usize> {
    let mut required = maze.goals().iter().copied().filter(|&goal| maze.is_required(goal));
    let first = required.next();
    required.next().map_or(Ok(first), Err)
}

/// Whether a path that alternates between two colours can cover so many `vertices`, of which so many `others` do not
/// have the colour of the start.
pub(super) fn can_alternate(vertices: usize, others: usize, goal_is_other: bool) -> bool {
    others == vertices / 2 && goal_is_other == vertices.is_multiple_of(2)
}

/// The rules of the pruned maze `kept`, with only those length limits that rule out some path. No path is shorter than
/// `shortest`, and their lengths differ by multiples of `length_step`.
pub(super) fn binding_limits(kept: &impl Graph, shortest: usize, length_step: usize) -> Result<Demands, NoPath> {
    let demands = kept.demands();
    let (lowest, highest) = (shortest.max(demands.required.saturating_sub(1)), kept.open_cells() - kept.goals().len());
    let (mut least, mut most) = (demands.min_length.max(lowest), demands.max_length.min(highest));
    if least <= most {
        (least, most) = (least + (least - shortest) % length_step, most - (most - shortest) % length_step);
    }
    if least > most {
        return Err(NoPath::Rules);
    }
    let min_length = if demands.min_length > lowest { least } else { 0 };
    Ok(Demands { min_length, max_length: if demands.max_length < highest { most } else { usize::MAX }, ..demands })
}
