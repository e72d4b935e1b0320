//! Scenarios of the Moving AI benchmarks: a `version` line, and then a query on each line.

use super::lines::{self, Line, Lines};
use crate::{Cell, Error, Maze};

/// The start and the goal of each query in a Moving AI `.scen` file for `maze`.
///
/// Fails if a line is no query, or is for a map of another size.
///
/// ```
/// use ratmaze::{Cell, Maze};
///
/// let queries = ratmaze::read_scenario(b"version 1\n0 a.map 3 2 0 1 2 0 2.41\n", &Maze::from_fn(2, 3, |_| true)?)?;
/// assert_eq!(queries, [[Cell::new(1, 0), Cell::new(0, 2)]]);
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn read_scenario(bytes: &[u8], maze: &Maze) -> Result<Vec<[Cell; 2]>, Error> {
    maze.need_grid("has no rows and columns for the queries of a scenario")?;
    let text = lines::decode(bytes)?;
    let mut lines = Lines::new(&text).filter(|line| !line.text.trim().is_empty()).peekable();
    lines.peek().ok_or_else(|| Error::input("the input is empty"))?;
    lines.next_if(|line| line.text.trim_start().starts_with("version"));
    lines.map(|line| read_query(&line, maze)).collect()
}

fn read_query(line: &Line, maze: &Maze) -> Result<[Cell; 2], Error> {
    // From the back, as the name of the map may have blanks.
    let fields: Vec<&str> = line.text.split_whitespace().collect();
    let numbers = match fields[..] {
        [_, _, .., width, height, start_x, start_y, goal_x, goal_y, _] => {
            [width, height, start_x, start_y, goal_x, goal_y].map(|field| field.parse::<usize>().ok())
        }
        _ => [None; 6],
    };
    let [Some(width), Some(height), Some(start_x), Some(start_y), Some(goal_x), Some(goal_y)] = numbers else {
        return Err(
            line.error("expected a bucket, a map, its width and height, x and y of the start and the goal, and a cost")
        );
    };
    if (height, width) != (maze.height(), maze.width()) {
        let own = format!("{} x {}", maze.height(), maze.width());
        return Err(line.error(format!("the query is for a map of {height} x {width}, but the maze is {own}")));
    } else if start_x.max(goal_x) >= width || start_y.max(goal_y) >= height {
        return Err(line.error("an end of the query is outside the map"));
    }
    Ok([Cell::new(start_y, start_x), Cell::new(goal_y, goal_x)])
}
