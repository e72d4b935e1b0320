//! What `draw` writes for a bare maze reads back as that maze.

use ratmaze::{Maze, Picture, ReadOptions};

use crate::grids::{Dice, to_maze};

/// Any walls of both kinds, with open ends that differ.
fn maze(seed: u64, longest_side: usize) -> Maze {
    let mut dice = Dice::new(seed);
    let (height, width) = (1 + dice.below(9), 2 + dice.below(longest_side));
    let (on_cells, between) = ([0, 0, 5, 30][dice.below(4)], [0, 0, 3, 30][dice.below(4)]);
    let (height, width) = if dice.below(2) == 0 { (height, width) } else { (width, height) };
    let mut grid = dice.grid(height, width, on_cells, between);
    grid.goals.retain(|&goal| goal != grid.start);
    if grid.goals.is_empty() {
        grid.goals.push(((grid.start.0 + 1) % height, (grid.start.1 + 1) % width));
    }
    for &(row, col) in grid.goals.iter().chain([&grid.start]) {
        grid.open[row][col] = true;
    }
    to_maze(&grid)
}

fn read(file: &[u8]) -> Result<Maze, ratmaze::Error> {
    Ok(ratmaze::read(file, &ReadOptions::default())?.maze)
}

#[test]
fn text() {
    for seed in 0..3000 {
        let maze = maze(seed, 16);
        let text = Picture::new(&maze).text(false).unwrap();
        assert!(read(text.as_bytes()) == Ok(maze), "seed {seed}:\n{text}{:?}", read(text.as_bytes()).err());
    }
}

#[test]
#[cfg(feature = "pictures")]
fn png_at_every_size_of_cell() {
    for seed in 0..240 {
        let maze = maze(seed, [10, 160, 160, 700, 2200][seed as usize % 5]);
        let read = read(&Picture::new(&maze).png().unwrap());
        assert!(read.as_ref() == Ok(&maze), "seed {seed}: {} x {} {:?}", maze.height(), maze.width(), read.err());
        let ends = ReadOptions {
            start: Some(maze.start().into()),
            goals: maze.goals().map(Into::into).collect(),
            ..Default::default()
        };
        let read = ratmaze::read(&Picture::new(&maze).without_ends().png().unwrap(), &ends);
        assert!(read.is_ok_and(|it| it.maze == maze), "seed {seed}, without ends");
    }
}

#[test]
fn a_frame_with_other_cells_than_those_of_draw_is_refused() {
    for text in ["┌──────┐\n│S  #  │\n│     G│\n└──────┘", "┌───┐\n│ S │\n│ G │\n└───┘"]
    {
        assert!(read(text.as_bytes()).is_err_and(|error| error.to_string().contains("bare frame")), "{text}");
    }
}

#[test]
fn a_path_or_heat_is_refused() {
    let maze: Maze = "111\n101\n111".parse().unwrap();
    let heat = ratmaze::heat(&maze, &Default::default()).unwrap().unwrap();
    let bare = || Picture::new(&maze);
    for picture in [bare().with_path(&"RRDD".parse().unwrap()).unwrap(), bare().with_heat(&heat).unwrap()] {
        assert!(read(picture.text(false).unwrap().as_bytes()).is_err() && read(&picture.png().unwrap()).is_err());
    }
}
