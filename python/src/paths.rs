//! An iterator over the batches of lines that [`ratmaze::list`] makes on other threads.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use ratmaze::{Error, Maze, Monitor, Options, Span};

use crate::error::exception;
use crate::wait::{self, Budget};

/// Some lines, or `None` after the last.
type Batch = Result<Option<String>, Error>;

/// The paths of a maze, in order.
#[pyclass(module = "ratmaze._ratmaze")]
pub struct Paths {
    state: State,
    monitor: Monitor,
    lines: String,
    /// The bytes of `lines` that were yielded.
    taken: usize,
}

enum State {
    /// With whether the order is by cost.
    Waiting(Box<(Maze, Options)>, bool),
    /// The lock is never taken: it only lets Python share the object between threads.
    Running(Mutex<Receiver<Batch>>),
    Finished,
    /// Unlike the end, this raises, so that a part of the paths never passes for all.
    Stopped,
}

impl Paths {
    pub fn new(maze: Maze, budget: Budget, shortest_first: bool) -> Paths {
        let options = wait::options(budget);
        let monitor = options.monitor.clone();
        Paths {
            state: State::Waiting(Box::new((maze, options)), shortest_first),
            monitor,
            lines: String::new(),
            taken: 0,
        }
    }

    fn next_batch(&mut self, py: Python<'_>) -> PyResult<Option<String>> {
        let stopped = || PyRuntimeError::new_err("this iterator was stopped before its end; call paths() again");
        let mut receiver = match std::mem::replace(&mut self.state, State::Stopped) {
            State::Waiting(task, shortest_first) => Mutex::new(start(task.0, task.1, shortest_first)?),
            State::Running(receiver) => receiver,
            State::Finished => {
                self.state = State::Finished;
                return Ok(None);
            }
            State::Stopped => return Err(stopped()),
        };
        // A consumer such as `list` never looks for signals itself.
        py.check_signals()?;
        let batch = py.detach(|| wait::receive(receiver.get_mut().map_err(|_| stopped())?))?;
        let lines = batch.ok_or_else(stopped)?.map_err(exception)?;
        self.state = if lines.is_some() { State::Running(receiver) } else { State::Finished };
        Ok(lines)
    }
}

fn start(maze: Maze, options: Options, shortest_first: bool) -> PyResult<Receiver<Batch>> {
    let (sender, receiver) = mpsc::sync_channel(2);
    wait::worker()
        .spawn(move || {
            let list = if shortest_first { ratmaze::list_shortest_first } else { ratmaze::list };
            let end = list(&maze, &options, &Span::default(), |lines: &[u8]| {
                let lines = str::from_utf8(lines).expect("paths are text").to_owned();
                sender.send(Ok(Some(lines))).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            _ = sender.send(end.map(|()| None));
        })
        .map_err(wait::no_thread)?;
    Ok(receiver)
}

#[pymethods]
impl Paths {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        loop {
            if let Some((path, _)) = self.lines[self.taken..].split_once('\n') {
                self.taken += path.len() + 1;
                return Ok(Some(PyString::new(py, path)));
            }
            let Some(lines) = self.next_batch(py).inspect_err(|_| self.monitor.cancel())? else { return Ok(None) };
            (self.lines, self.taken) = (lines, 0);
        }
    }
}

impl Drop for Paths {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
