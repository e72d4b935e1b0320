//! A temporary estimate of the shares, from samples.

use std::ops::ControlFlow;

use crate::{Error, Maze, Options};

/// For each cell in reading order, the share of sampled paths that cross it.
pub fn heat(maze: &Maze, options: &Options) -> Result<Option<Vec<f64>>, Error> {
    const SAMPLES: u32 = 2000;
    let mut crossings = vec![0u32; maze.cells.len()];
    crate::sample(maze, options, SAMPLES.into(), 0, |path| {
        path.cells(maze.start()).for_each(|cell| crossings[cell.row * maze.width + cell.col] += 1);
        ControlFlow::Continue(())
    })?;
    Ok((crossings[maze.start] > 0).then(|| crossings.iter().map(|&n| f64::from(n) / f64::from(SAMPLES)).collect()))
}
