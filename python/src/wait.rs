//! Waiting for the library without the GIL, and stopping it on Ctrl-C.
//!
//! Only Python's main thread can run a signal handler, so the work goes to another thread while the caller waits.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, panic, process, thread};

use pyo3::prelude::*;
use ratmaze::{Error, Options};

use crate::error::exception;

/// How long a signal may go unnoticed. A result ends the wait at once.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// The threads, and the bytes of memory.
pub type Budget = (Option<NonZeroUsize>, Option<u64>);

pub fn options((threads, memory): Budget) -> Options {
    // A forked child inherits rayon's shared pool without its threads, and would wait for them for ever.
    static POOL_OWNER: OnceLock<u32> = OnceLock::new();
    let is_forked = *POOL_OWNER.get_or_init(process::id) != process::id();
    Options { threads: threads.or_else(|| is_forked.then(cores)), memory, ..Options::default() }
}

fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// With as much stack as a main thread has.
pub fn worker() -> thread::Builder {
    thread::Builder::new().name("ratmaze".to_owned()).stack_size(8 << 20)
}

pub fn no_thread(error: io::Error) -> PyErr {
    exception(Error::Threads { cause: error.to_string() })
}

/// The next message, or `None` if the sender is gone. Fails if a signal handler raises. Call it without the GIL.
pub fn receive<T>(receiver: &Receiver<T>) -> PyResult<Option<T>> {
    loop {
        match receiver.recv_timeout(SIGNAL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?,
            received => return Ok(received.ok()),
        }
    }
}

/// Runs `work`. If a signal handler raises, the work is cancelled, and has ended when this returns.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    budget: Budget,
    work: impl FnOnce(&Options) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let options = &options(budget);
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(1);
            let worker = worker().spawn_scoped(scope, move || _ = sender.send(work(options))).map_err(no_thread)?;
            match receive(&receiver).inspect_err(|_| options.monitor.cancel())? {
                Some(result) => result.map_err(exception),
                None => panic::resume_unwind(worker.join().expect_err("only a panic sends nothing")),
            }
        })
    })
}
