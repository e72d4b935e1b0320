//! Walls on random cells.

use super::{Canvas, WALL};
use crate::graph::OPEN;
use crate::numbers::random::Random;
use crate::{Error, Move};

pub fn strew(canvas: &mut Canvas, wall_percent: f64, random: &mut Random) -> Result<(), Error> {
    if !(0.0..=100.0).contains(&wall_percent) {
        return Err(Error::input(format!("the percentage of walls must be from 0 to 100, not {wall_percent}")));
    }
    canvas.cells.fill_with(|| if random.fraction() < wall_percent / 100.0 { WALL } else { OPEN });
    for corner in [0, canvas.cells.len() - 1] {
        canvas.cells[corner] = OPEN;
    }
    Ok(())
}

/// Opens the fewest walls that join the corners. Drawing again until they are joined would never end in a dense
/// maze, and a lane kept free beforehand would make the shortest path trivial.
pub fn connect_corners(canvas: &mut Canvas) {
    let goal = canvas.cells.len() - 1;
    let mut way_back: Vec<Option<Move>> = vec![None; canvas.cells.len()];
    // Each round floods what can be reached through one more wall.
    let (mut this_round, mut next_round) = (vec![0u32], Vec::new());
    while let Some(cell) = this_round.pop().filter(|_| way_back[goal].is_none()) {
        for (step, next) in Move::ALL.into_iter().zip(canvas.around(cell as usize, 1)) {
            if let Some(next) = next.filter(|&next| next != 0 && way_back[next].is_none()) {
                way_back[next] = Some(step.reverse());
                let round = if canvas.cells[next] == OPEN { &mut this_round } else { &mut next_round };
                round.push(next as u32);
            }
        }
        if this_round.is_empty() {
            std::mem::swap(&mut this_round, &mut next_round);
        }
    }
    let mut cell = goal;
    while let Some(previous) = way_back[cell].and_then(|step| canvas.around(cell, 1)[step as usize]) {
        canvas.cells[previous] = OPEN;
        cell = previous;
    }
}
