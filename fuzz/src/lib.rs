//! What the fuzz targets share: mazes and options made from bytes, and the tests' oracle.

pub mod answers;
mod choices;
#[path = "../../tests/suite/graph_cases.rs"]
pub mod graph_cases;
#[path = "../../tests/suite/grids.rs"]
pub mod grids;
pub mod mazes;
pub mod options;
#[path = "../../tests/oracle/mod.rs"]
pub mod oracle;
pub mod render;
#[path = "../../tests/suite/stepped_cases.rs"]
pub mod stepped_cases;

pub use choices::Choices;

/// Whether a failure is being replayed from its file, so that a target should show its case.
pub fn is_replay() -> bool {
    static IS_REPLAY: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| std::env::args_os().skip(1).any(|arg| std::path::Path::new(&arg).is_file()));
    *IS_REPLAY
}
