//! The library's errors as exceptions, with advice that names Python's arguments.

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use ratmaze::{Cells, Error};

/// For an [`Error::UnknownSymbol`] in a grid that can be read with these kinds of cells.
pub fn unknown_symbol(error: Error, fitting: &[Cells]) -> PyErr {
    if fitting.is_empty() {
        return exception(error);
    }
    let kinds: Vec<String> = fitting.iter().map(|kind| format!("cells='{kind}'")).collect();
    PyValueError::new_err(format!(
        "{error}; give {}, or name the walls with wall= to make it plain floor",
        kinds.join(" or ")
    ))
}

pub fn exception(error: Error) -> PyErr {
    let advice = match &error {
        Error::UnknownSymbol { .. } => "; name the walls with wall=, and every other symbol is open",
        Error::Heading { .. } => "; remove it, or if it is a row, give the format with format=",
        Error::AmbiguousWall => "; say which is meant with wall=1 or wall=0",
        Error::UnknownEnd { .. } => "; give the ends with start=(row, col) and goal=(row, col)",
        Error::GraphWithoutEnds => "; give them with start= and goal=",
        Error::Enlarged { .. } => "; give that as scale=, or scale=1 to take the maze as it is",
        Error::LightWalls => "; say which is meant with wall='light' or wall='dark'",
        Error::UnclearPicture { .. } => "; give a clean picture of the bare maze or, if each pixel is a cell, scale=1",
        Error::Memory { .. } => "; raise memory= if the machine has more free",
        Error::Unreliable { .. } => "; raise time= or samples=",
        Error::Threads { .. } => "; lower threads=",
        _ => "",
    };
    let message = format!("{error}{advice}");
    match error {
        Error::Memory { .. } => PyMemoryError::new_err(message),
        Error::Unreliable { .. } | Error::Threads { .. } | Error::Cancelled => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
