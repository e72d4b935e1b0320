//! What is left of a maze after the first moves of a path, and how the search has it counted.

use std::sync::Arc;

use dashu_int::UBig;

use crate::Error;
use crate::control::memory::Memory;

/// Counts the paths of a maze, unless that would take more than about so many nanoseconds.
pub(crate) type Counter<G> = Arc<dyn Fn(&G, Need, f64) -> Result<Attempt, Error> + Send + Sync>;

/// Makes a [`Counter`] for the memory that the search leaves it.
pub(crate) type MakeCounter<'a, G> = &'a dyn Fn(Memory) -> Counter<G>;

/// What a [`Counter`] must tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Count,
    /// Only whether the count is 0.
    Existence,
}

/// What came of asking a [`Counter`].
pub(crate) struct Attempt {
    pub paths: Option<UBig>,
    /// Why no allowance of time would have been enough.
    pub refusal: Option<Error>,
    /// What the attempt took, by forecast and not by a clock.
    pub nanoseconds: f64,
}

/// How many of `0..count` pass `test`, if those come first. The probes begin at 0 and stride ever further, so
/// none is much past the answer. The last to pass and the last to fail are those on either side of it.
pub(super) fn gallop(count: usize, mut test: impl FnMut(usize) -> Result<bool, Error>) -> Result<usize, Error> {
    let (mut passed, mut failed) = (0, count);
    while passed < failed {
        let probe = if failed == count { (2 * passed).saturating_sub(1).min(count - 1) } else { (passed + failed) / 2 };
        if test(probe)? { passed = probe + 1 } else { failed = probe }
    }
    Ok(passed)
}
