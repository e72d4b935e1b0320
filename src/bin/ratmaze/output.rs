//! Standard output and standard error.

use std::io::{self, Write};
use std::ops::ControlFlow;

use ratmaze::{Maze, Path};

use crate::failure::Failure;

/// Prints lines of paths as they are, or as JSON, until a write fails.
pub struct PathPrinter<'a> {
    json: Option<Vec<u8>>,
    maze: &'a Maze,
    /// Whether the JSON is to have each path's cost.
    with_cost: bool,
    /// That of the latest write. `None` if there was nothing to print.
    pub outcome: Option<Result<(), Failure>>,
}

impl<'a> PathPrinter<'a> {
    pub fn new(json: bool, maze: &'a Maze, with_cost: bool) -> PathPrinter<'a> {
        PathPrinter { json: json.then(Vec::new), maze, with_cost, outcome: None }
    }

    pub fn print_path(&mut self, path: Path) -> ControlFlow<()> {
        self.print((self.maze.path_text(&path) + "\n").as_bytes())
    }

    pub fn print(&mut self, lines: &[u8]) -> ControlFlow<()> {
        let outcome = match &mut self.json {
            None => write(lines),
            Some(json) => {
                json.clear();
                let mut paths = lines.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
                paths
                    .try_for_each(|path| push_path_json(json, path, self.maze, self.with_cost))
                    .and_then(|()| write(json))
            }
        };
        match self.outcome.insert(outcome) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

/// Appends a path's object. A listing has no time for a serialiser, and only the names in a graph need escapes.
fn push_path_json(out: &mut Vec<u8>, text: &[u8], maze: &Maze, with_cost: bool) -> Result<(), Failure> {
    out.push(b'{');
    if with_cost {
        let cost = maze.cost(&maze.parse_path(&String::from_utf8_lossy(text))?)?;
        write!(out, r#""cost":{cost},"#).map_err(Failure::Write)?;
    }
    if maze.is_graph() {
        let length = text.iter().filter(|&&byte| byte == b' ').count();
        write!(out, r#""length":{length},"path":"#).map_err(Failure::Write)?;
        serde_json::to_writer(&mut *out, &String::from_utf8_lossy(text)).map_err(|it| Failure::Write(it.into()))?;
        out.extend_from_slice(b"}\n");
        return Ok(());
    }
    // Each step is a letter or begins with a bracket, which comes next after the letters.
    let length = text.iter().filter(|byte| (b'A'..=b'[').contains(byte)).count();
    write!(out, r#""length":{length},"path":""#).map_err(Failure::Write)?;
    out.extend_from_slice(text);
    out.extend_from_slice(b"\"}\n");
    Ok(())
}

pub fn print(result: &str) -> Result<(), Failure> {
    write(format!("{result}\n").as_bytes())
}

pub fn write(lines: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(lines).and_then(|()| out.flush()).map_err(Failure::Write)
}

pub fn tell(message: impl std::fmt::Display) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "ratmaze: {message}");
}

/// Ends the program as soon as the pipe on standard output is closed. A write would tell, but the next may be far off.
pub fn exit_when_unread() {
    #[cfg(unix)]
    let _ = std::thread::Builder::new().spawn(|| {
        use rustix::event::{PollFd, PollFlags, poll};
        let out = io::stdout();
        let mut watched = [PollFd::new(&out, PollFlags::empty())];
        if poll(&mut watched, None).is_ok() && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            std::process::exit(0);
        }
    });
}
