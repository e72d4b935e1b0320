//! How a maze was read, in words.

use ratmaze::{Format, Maze, Reading};

pub fn reading_line(reading @ Reading { maze, format, walls, .. }: &Reading) -> String {
    const GOALS_SHOWN: usize = 4;
    let shape = match edge_count(reading) {
        Some((kind, count)) => format!("{} vertices, {count} {kind}", maze.open_cells()),
        None => format!("{} x {}, wall {}", maze.height(), maze.width(), wall_list(walls)),
    };
    format!("{format}, {shape}, start {}, goal {}", maze.name(maze.start()), goal_list(maze, GOALS_SHOWN))
}

/// For a graph, what its steps are called and how many it has.
pub fn edge_count(Reading { maze, format, .. }: &Reading) -> Option<(&'static str, usize)> {
    maze.arcs().map(|arcs| if *format == Format::Arcs { ("arcs", arcs) } else { ("edges", arcs / 2) })
}

pub fn wall_list(walls: &[String]) -> String {
    if walls.is_empty() { "none on a cell".to_owned() } else { walls.join(" ") }
}

pub fn goal_list(maze: &Maze, most: usize) -> String {
    let shown = maze.goals().take(most).map(|goal| maze.name(goal)).collect::<Vec<_>>().join(" ");
    if maze.goals().len() > most { format!("{shown} and {} more", maze.goals().len() - most) } else { shown }
}
