//! A proved bound on the count, which says how many residues determine it. It depends on the maze alone.

use rayon::prelude::*;

use crate::Move;
use crate::graph::Grid;
use crate::graph::{Graph, OPEN, PASSAGES};
use crate::numbers::rough::Rough;

/// The most rows to a strip, and the most steps for all strips together.
const MOST_ROWS: u32 = 12;
const MOST_STEPS: usize = 1 << 24;

/// The pruned `maze` has at most 2 to this many paths.
pub(crate) fn count_bits(maze: &Grid) -> usize {
    // With the goals as one cell, two paths differ by some set of the independent loops.
    let loops = maze.passages() + maze.goals.len() - maze.open_cells();
    let most_rows = (MOST_STEPS / maze.cells.len()).checked_ilog2().unwrap_or(0).min(MOST_ROWS) as usize;
    if most_rows == 0 {
        return loops;
    }
    let rows = maze.height.div_ceil(maze.height.div_ceil(most_rows));
    let tops = (0..maze.height).into_par_iter().step_by(rows);
    let strips: Vec<Rough> = tops.map(|top| strip_ways(maze, top, rows.min(maze.height - top))).collect();
    loops.min(strips.into_iter().fold(Rough::ONE, |product, ways| product * ways).bits())
}

/// At least the ways to choose the passages in a strip and below it, whichever come in from above, such that each
/// cell has as many as a path could give it. Closed loops are allowed, which is what makes this cheap.
fn strip_ways(maze: &Grid, top: usize, rows: usize) -> Rough {
    // By the passages that enter the cells not yet passed: from the left in each row, and from above into the next.
    let mut ways = vec![[Rough::default(); 2]; 1 << rows];
    ways[0][0] = Rough::ONE;
    for column in (0..maze.width).rev() {
        // The passage out of the strip is free, and the one into it is whichever gives more.
        ways.iter_mut().for_each(|ways| *ways = [ways[0].max(ways[1]); 2]);
        for row in (0..rows).rev() {
            let cell = (top + row) * maze.width + column;
            if maze.cells[cell] & PASSAGES == 0 {
                // No passage enters a wall, and it adds no choice.
                ways.iter_mut().enumerate().for_each(|(set, ways)| {
                    *ways = [if set >> row & 1 == 0 { ways[0] } else { Rough::default() }, Rough::default()]
                });
                continue;
            }
            let has = |step: Move| usize::from(maze.cells[cell] & step.bit() != 0);
            // As bits, the numbers of passages that the cell may have.
            let degrees = match () {
                () if cell == maze.start || maze.goals == [cell] => 0b010,
                () if maze.is_goal(cell) => 0b011,
                () if maze.is_required(cell) && maze.cells[cell] & OPEN != 0 => 0b100,
                () => 0b101,
            };
            for others in (0..ways.len()).filter(|set| set >> row & 1 == 0) {
                let onward = [ways[others], ways[others | 1 << row]];
                for (left, up) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let choices =
                        (0..=has(Move::Right)).flat_map(|right| (0..=has(Move::Down)).map(move |down| (right, down)));
                    let exists = left <= has(Move::Left) && up <= has(Move::Up);
                    ways[others | left << row][up] = choices
                        .filter(|(right, down)| exists && degrees >> (left + up + right + down) & 1 == 1)
                        .fold(Rough::default(), |sum, (right, down)| sum + onward[right][down]);
                }
            }
        }
    }
    ways[0][0].max(ways[0][1])
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;
    use crate::numbers::random::Random;
    use crate::prune::{Prepared, prepare};
    use crate::{Cell, Maze, Options, Rules};

    #[test]
    fn the_bound_holds_across_strips_and_is_near_on_open_ground() {
        for seed in 0..300 {
            let mut random = Random::new(seed);
            let (height, width, walls) = (1 + random.below(30), 1 + random.below(7), random.below(4));
            let mut maze = Maze::from_fn(height, width, |_| random.below(16) >= walls).unwrap();
            let [start, goal, other, via] = [(); 4].map(|()| Cell::new(random.below(height), random.below(width)));
            maze.set_start(start).unwrap();
            maze.set_goals([goal, other].into_iter().take(1 + random.below(2))).unwrap();
            maze.set_rules(&Rules { via: vec![via; random.below(2)], ..Rules::default() }).unwrap();
            if let Ok(Prepared::Ready(ready)) = prepare(&maze.grid, true, Options::default().memory()) {
                let count = crate::count(&maze, &Options::default()).unwrap();
                assert!(count <= UBig::ONE << count_bits(&ready.maze), "{seed}");
            }
        }
        // The count has 232 bits, and the maze 289 loops.
        assert!((232..256).contains(&count_bits(&Grid::from_fn(18, 18, |_| true).unwrap())));
    }
}
