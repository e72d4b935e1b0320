//! The native half of the Python package. The half in `ratmaze/` checks the arguments and has the documentation.

mod bits;
mod error;
mod maze;
mod paths;
mod wait;

/// The same allocator as the command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _ratmaze {
    #[pymodule_export]
    use crate::{bits::spell_bits, maze::Maze, paths::Paths};
}
