//! The memory limit, and how much of it a call has used.

mod available;
#[cfg(target_os = "linux")]
mod linux;

pub(crate) use available::default_limit;

use crate::{Error, Options};

/// The program's code, its stacks and the freed blocks that the allocator keeps for reuse, as measured.
const PROGRAM_BYTES: f64 = 16e6;

/// A limit, and the bytes that are held against it. Each step of a call adds what it is about to allocate, and passes
/// the result on to the next. What a step frees is simply not passed on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    /// As it was asked for, for messages.
    limit: u64,
    /// The size that the process may grow to.
    most: f64,
    held: f64,
}

impl Memory {
    pub const UNLIMITED: Memory = Memory { limit: u64::MAX, most: f64::INFINITY, held: 0.0 };

    /// Only the program is held so far.
    pub fn new(limit: u64) -> Memory {
        Memory { limit, most: limit.max(Options::LEAST_MEMORY) as f64, held: PROGRAM_BYTES }
    }

    /// The bytes that may still be taken.
    pub fn left(self) -> f64 {
        self.left_after(self.held)
    }

    /// The size of the process, once it has taken so many more bytes.
    pub fn peak_with(self, bytes: f64) -> f64 {
        self.held + bytes
    }

    /// The bytes that may be taken once the process has this size.
    pub fn left_after(self, peak: f64) -> f64 {
        self.most - peak
    }

    /// Whether a process of this size is within the limit.
    pub fn allows_peak(self, peak: f64) -> bool {
        self.left_after(peak) >= 0.0
    }

    /// With so many more bytes held, unless they do not fit.
    pub fn with(self, bytes: f64) -> Result<Memory, Error> {
        let held = self.peak_with(bytes);
        if self.allows_peak(held) { Ok(Memory { held, ..self }) } else { Err(self.refusal(held, true)) }
    }

    /// With a lower limit, if more than so many bytes are left.
    pub fn leaving_at_most(self, bytes: f64) -> Memory {
        Memory { most: self.most.min(self.peak_with(bytes)), ..self }
    }

    /// Pushes `item`, and holds the memory by which that makes `list` grow.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Error> {
        if list.len() == list.capacity() {
            self.grow(list)?;
        }
        list.push(item);
        Ok(())
    }

    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>) -> Result<(), Error> {
        let more = list.len().max(64);
        *self = self.with((more * size_of::<T>()) as f64)?;
        list.reserve_exact(more);
        Ok(())
    }

    /// The error for a process that would have to grow to `peak`, or further if that is only a `lower_bound`.
    pub fn refusal(self, peak: f64, lower_bound: bool) -> Error {
        Error::Memory { need: peak, lower_bound, limit: self.limit }
    }

    /// The error for so many more bytes that the system would not give, so that the true limit is what is held.
    pub fn denial(self, bytes: f64) -> Error {
        Memory { limit: self.limit.min(self.held as u64), ..self }.refusal(self.peak_with(bytes), true)
    }
}
