//! How a maze was read, in words.

use ratmaze::{Maze, Reading};

pub fn reading_line(Reading { maze, format, walls, .. }: &Reading) -> String {
    const GOALS_SHOWN: usize = 4;
    let (height, width, start) = (maze.height(), maze.width(), maze.start());
    format!(
        "{format}, {height} x {width}, wall {}, start {start}, goal {}",
        wall_list(walls),
        goal_list(maze, GOALS_SHOWN)
    )
}

pub fn wall_list(walls: &[String]) -> String {
    if walls.is_empty() { "none on a cell".to_owned() } else { walls.join(" ") }
}

pub fn goal_list(maze: &Maze, most: usize) -> String {
    let shown = maze.goals().take(most).map(|goal| goal.to_string()).collect::<Vec<_>>().join(" ");
    if maze.goals().len() > most { format!("{shown} and {} more", maze.goals().len() - most) } else { shown }
}
