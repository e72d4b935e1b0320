//! What can go wrong.

/// Why a call gave no answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The count needs more memory than it may use.
    Memory {
        /// Bytes needed. A float, as the need can be astronomical.
        need: f64,
        /// Bytes allowed.
        limit: u64,
    },
    /// The call was cancelled through its [`Monitor`](crate::Monitor).
    Cancelled,
}
