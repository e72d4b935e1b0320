//! Standard output and standard error.

use std::io::{self, Write};
use std::ops::ControlFlow;

use ratmaze::Path;

use crate::failure::Failure;

/// Prints lines of moves as they are, or as JSON, until a write fails.
pub struct PathPrinter {
    json: Option<Vec<u8>>,
    /// That of the latest write. `None` if there was nothing to print.
    pub outcome: Option<Result<(), Failure>>,
}

impl PathPrinter {
    pub fn new(json: bool) -> PathPrinter {
        PathPrinter { json: json.then(Vec::new), outcome: None }
    }

    pub fn print_path(&mut self, path: Path) -> ControlFlow<()> {
        self.print(format!("{path}\n").as_bytes())
    }

    pub fn print(&mut self, lines: &[u8]) -> ControlFlow<()> {
        if let Some(json) = &mut self.json {
            json.clear();
            for line in lines.split_inclusive(|&byte| byte == b'\n') {
                push_path_json(json, line.trim_ascii_end());
            }
        }
        match self.outcome.insert(write(self.json.as_deref().unwrap_or(lines))) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

/// Appends a path's object. Its letters need no escapes, and a listing has no time for a serialiser.
fn push_path_json(out: &mut Vec<u8>, letters: &[u8]) {
    write!(out, r#"{{"length":{},"path":""#, letters.len()).expect("a vector takes any write");
    out.extend_from_slice(letters);
    out.extend_from_slice(b"\"}\n");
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
