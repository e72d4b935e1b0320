//! The library's answers as plain strings, which is how the oracle gives them.

use std::ops::ControlFlow;

use ratmaze::{Maze, Options, Span};

pub fn first(maze: &Maze, options: &Options) -> Option<String> {
    ratmaze::first(maze, options).unwrap().map(|path| path.to_string())
}

pub fn shortest(maze: &Maze, options: &Options) -> Option<String> {
    ratmaze::shortest(maze, options).unwrap().map(|path| path.to_string())
}

pub fn paths(maze: &Maze, options: &Options) -> impl Iterator<Item = String> {
    ratmaze::paths(maze, options).map(|path| path.unwrap().to_string())
}

pub fn list(maze: &Maze, options: &Options, span: &Span) -> Vec<String> {
    let mut paths = Vec::new();
    let sink = |lines: &[u8]| {
        let lines = str::from_utf8(lines).unwrap().strip_suffix('\n').expect("the sink gets whole lines");
        paths.extend(lines.split('\n').map(str::to_owned));
        ControlFlow::Continue(())
    };
    ratmaze::list(maze, options, span, sink).unwrap();
    paths
}
