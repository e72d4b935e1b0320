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
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        // Large blocks go back to the system at once, and address space is reserved in small pieces, both in KiB.
        mimalloc::option_set(mimalloc::sys::mi_option_arena_max_object_size, 2 << 10);
        mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, 32 << 10);
        Ok(())
    }

    #[pymodule_export]
    use crate::{bits::spell_bits, maze::Maze, paths::Paths};
}
