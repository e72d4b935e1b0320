//! The library's calls on a maze, in Python's types.

use std::ops::ControlFlow;
use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use ratmaze::{
    Cell, Cells, Effort, End, Error, GraphBuilder, Move, Moves, Options, Path, Picture, ReadOptions, Rules, Steps, UBig,
};

use crate::error::{exception, unknown_symbol};
use crate::paths::Paths;
use crate::wait::{self, Budget, interruptibly};

/// Beside its letters, in Rust and in Python together.
const BYTES_PER_STRING: f64 = 100.0;

/// Up to this many cells, linear work is over too soon to need a thread that Ctrl-C can stop.
const QUICK_CELLS: usize = 1 << 20;

type Pair = (usize, usize);
type Int<'py> = Bound<'py, PyAny>;

#[derive(FromPyObject)]
enum Place {
    Symbol(String),
    Cell(usize, usize),
}

impl From<Place> for End {
    fn from(place: Place) -> End {
        match place {
            Place::Symbol(symbol) => End::Symbol(symbol),
            Place::Cell(row, col) => End::Cell(Cell::new(row, col)),
        }
    }
}

/// How to read a file, besides its ends and its walls.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Reading {
    format: Option<String>,
    scale: Option<String>,
    cells: Option<String>,
    portals: Vec<String>,
}

#[pyclass(frozen, module = "ratmaze._ratmaze")]
pub struct Maze {
    maze: ratmaze::Maze,
    /// Whether even one path may take long to find.
    is_slow: bool,
    /// The moves that it was made with, which a question keeps unless it names others.
    letters: Option<Vec<Move>>,
    /// Whether a kind of moves has been named, so that a scenario does not bring its own.
    has_kind: bool,
    has_ends: bool,
}

#[pymethods]
impl Maze {
    /// With it comes what is wrong with the ends, if anything.
    #[staticmethod]
    fn read(
        py: Python<'_>,
        data: &[u8],
        start: Option<Place>,
        goals: Vec<Place>,
        walls: Vec<String>,
        reading: Reading,
    ) -> PyResult<(Maze, Option<PyErr>)> {
        let options = ReadOptions {
            format: reading.format.as_deref().map(str::parse).transpose().map_err(exception)?,
            scale: reading.scale.as_deref().map(str::parse).transpose().map_err(exception)?,
            cells: reading.cells.as_deref().map(str::parse).transpose().map_err(exception)?,
            portals: reading.portals,
            walls,
            start: start.map(End::from),
            goals: goals.into_iter().map(End::from).collect(),
        };
        let failure = |error| match error {
            Error::UnknownSymbol { .. } if options.cells.is_none() => {
                unknown_symbol(error, &Cells::fitting(data, &options))
            }
            _ => exception(error),
        };
        let (reading, bad_ends) = py.detach(|| ratmaze::read_walls(data, &options)).map_err(failure)?;
        let maze = Maze {
            is_slow: options.cells.is_some() || reading.maze.is_graph(),
            maze: reading.maze,
            letters: None,
            has_kind: false,
            has_ends: bad_ends.is_none(),
        };
        Ok((maze, bad_ends.map(exception)))
    }

    /// The numbers are indices into `names`.
    #[staticmethod]
    fn graph(
        py: Python<'_>,
        names: Vec<String>,
        edges: Vec<(usize, usize, f64)>,
        is_directed: bool,
        start: usize,
        goals: Vec<usize>,
    ) -> PyResult<Maze> {
        let add = if is_directed { GraphBuilder::add_arc } else { GraphBuilder::add_edge };
        let build = || {
            let mut graph = GraphBuilder::default();
            names.iter().try_for_each(|name| graph.add_vertex(name))?;
            edges.into_iter().try_for_each(|(from, to, cost)| add(&mut graph, &names[from], &names[to], cost))?;
            graph.build(&names[start], goals.into_iter().map(|goal| names[goal].as_str()))
        };
        let maze = py.detach(build).map_err(exception)?;
        Ok(Maze { maze, is_slow: true, letters: None, has_kind: false, has_ends: true })
    }

    fn is_graph(&self) -> bool {
        self.maze.is_graph()
    }

    /// Of the vertices of a graph, in order.
    fn names(&self) -> Vec<String> {
        (0..self.maze.width()).map(|vertex| self.maze.name(Cell::new(0, vertex))).collect()
    }

    fn with_steps(
        &self,
        moves: Option<&str>,
        wrap: Option<&str>,
        portals: Vec<[Pair; 2]>,
        turn_cost: u32,
    ) -> PyResult<Maze> {
        let (kind, letters) = parse_moves(moves)?;
        let (mut maze, mut steps) = (self.maze.clone(), self.maze.steps().clone());
        steps.portals.extend(portals.into_iter().map(|ends| ends.map(cell)));
        let wrap = wrap.map(str::parse).transpose().map_err(exception)?.unwrap_or_default();
        maze.set_steps(&Steps { moves: kind.unwrap_or_default(), wrap, turn_cost, ..steps }).map_err(exception)?;
        Maze { maze, letters, has_kind: kind.is_some(), ..*self }.with_rules(0, None, false, Vec::new(), None, false)
    }

    fn with_rules(
        &self,
        min_length: usize,
        max_length: Option<usize>,
        cover: bool,
        via: Vec<Pair>,
        moves: Option<&str>,
        shortest: bool,
    ) -> PyResult<Maze> {
        let ((kind, letters), mut maze) = (parse_moves(moves)?, self.maze.clone());
        if let Some(moves) = kind {
            maze.set_steps(&Steps { moves, ..maze.steps().clone() }).map_err(exception)?;
        }
        let letters = letters.or_else(|| self.letters.clone());
        let (via, moves) = (via.into_iter().map(cell).collect(), letters.clone().unwrap_or(Rules::default().moves));
        maze.set_rules(&Rules { min_length, max_length, cover, via, moves, shortest }).map_err(exception)?;
        Ok(Maze { maze, is_slow: true, letters, has_kind: self.has_kind || kind.is_some(), ..*self })
    }

    fn shape(&self) -> Pair {
        (self.maze.height(), self.maze.width())
    }

    fn start(&self) -> Pair {
        pair(self.maze.start())
    }

    fn goals(&self) -> Vec<Pair> {
        self.maze.goals().map(pair).collect()
    }

    fn cells(&self, path: &str) -> PyResult<Vec<Pair>> {
        let cells = path.parse().and_then(|path| self.maze.walk(&path)).map_err(exception)?;
        Ok(cells.into_iter().map(pair).collect())
    }

    /// In decimal, which is exact for a whole number of any size.
    fn cost(&self, path: &str) -> PyResult<String> {
        self.maze
            .parse_path(path)
            .and_then(|path| self.maze.cost(&path))
            .map(|cost| cost.to_string())
            .map_err(exception)
    }

    fn scenario(&self, py: Python<'_>, budget: Budget, data: &[u8]) -> PyResult<Vec<Option<String>>> {
        interruptibly(py, budget, |options| {
            let mut maze = self.maze.clone();
            if !self.has_kind {
                maze.set_steps(&Steps { moves: Moves::Octile, ..maze.steps().clone() })?;
            }
            let answer = |[start, goal]: [Cell; 2]| {
                maze.set_start(start)?;
                maze.set_goals([goal])?;
                Ok(ratmaze::shortest(&maze, options)?.map(|path| path.to_string()))
            };
            ratmaze::read_scenario(data, &self.maze)?.into_iter().map(answer).collect()
        })
    }

    fn count<'py>(&self, py: Python<'py>, budget: Budget) -> PyResult<Int<'py>> {
        let count = interruptibly(py, budget, |options| ratmaze::count(&self.maze, options)).map_err(|error| {
            match Effort::advised(&self.maze, &wait::options(budget)) {
                Some(time) if error.is_instance_of::<PyMemoryError>(py) => PyMemoryError::new_err(format!(
                    "{}; estimate(time={}) gives the count with an interval",
                    error.value(py),
                    time.as_secs()
                )),
                _ => error,
            }
        });
        int(py, &count?)
    }

    fn paths(&self, budget: Budget, shortest_first: bool) -> Paths {
        Paths::new(self.maze.clone(), budget, shortest_first)
    }

    fn first(&self, py: Python<'_>, budget: Budget) -> PyResult<Option<String>> {
        self.find(py, budget, ratmaze::first)
    }

    fn shortest(&self, py: Python<'_>, budget: Budget) -> PyResult<Option<String>> {
        self.find(py, budget, ratmaze::shortest)
    }

    fn longest(&self, py: Python<'_>, budget: Budget) -> PyResult<Option<String>> {
        Ok(interruptibly(py, budget, |options| ratmaze::longest(&self.maze, options))?
            .map(|path| self.maze.path_text(&path)))
    }

    fn lengths<'py>(&self, py: Python<'py>, budget: Budget) -> PyResult<Vec<(usize, Int<'py>)>> {
        let lengths = interruptibly(py, budget, |options| ratmaze::lengths(&self.maze, options))?;
        lengths.iter().map(|(length, paths)| Ok((*length, int(py, paths)?))).collect()
    }

    fn sample(&self, py: Python<'_>, budget: Budget, n: u64, seed: u64) -> PyResult<Vec<String>> {
        interruptibly(py, budget, |options| {
            let limit = options.memory_limit();
            let (mut paths, mut bytes, mut need) = (Vec::new(), 0, 0.0);
            ratmaze::sample(&self.maze, options, n, seed, |path| {
                let text = self.maze.path_text(&path);
                bytes += text.len();
                paths.push(text);
                // Each is held twice, here and as a `str`, and the later ones are about as long as those so far.
                need = n as f64 * (2.0 * bytes as f64 / paths.len() as f64 + BYTES_PER_STRING);
                if need > limit as f64 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            if need > limit as f64 { Err(Error::Memory { need, lower_bound: false, limit }) } else { Ok(paths) }
        })
    }

    fn estimate<'py>(
        &self,
        py: Python<'py>,
        budget: Budget,
        time: Option<f64>,
        samples: Option<u64>,
        seed: u64,
    ) -> PyResult<(f64, f64, f64, Option<Int<'py>>)> {
        let time = time.map(|seconds| Effort::Time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)));
        let effort = samples.map(Effort::Samples).or(time).unwrap_or_default();
        let found = interruptibly(py, budget, |options| ratmaze::estimate(&self.maze, options, effort, seed))?;
        let exact = found.exact.map(|exact| int(py, &exact)).transpose()?;
        Ok((found.log10, found.log10_low, found.log10_high, exact))
    }

    fn heat(&self, py: Python<'_>, budget: Budget) -> PyResult<Option<Vec<f64>>> {
        interruptibly(py, budget, |options| ratmaze::heat(&self.maze, options))
    }

    fn text(&self, py: Python<'_>, path: Option<&str>, heat: Option<Vec<f64>>) -> PyResult<String> {
        py.detach(|| self.picture(path, heat)?.text(false)).map_err(exception)
    }

    fn svg(&self, py: Python<'_>, path: Option<&str>, heat: Option<Vec<f64>>) -> PyResult<String> {
        py.detach(|| self.picture(path, heat)?.svg()).map_err(exception)
    }

    fn png(&self, py: Python<'_>, path: Option<&str>, heat: Option<Vec<f64>>) -> PyResult<Vec<u8>> {
        py.detach(|| self.picture(path, heat)?.png()).map_err(exception)
    }

    fn check_picture(&self, path: Option<&str>, heat: Option<Vec<f64>>) -> PyResult<()> {
        self.picture(path, heat).map(drop).map_err(exception)
    }
}

impl Maze {
    /// For a search that is linear without rules.
    fn find(
        &self,
        py: Python<'_>,
        budget: Budget,
        search: fn(&ratmaze::Maze, &Options) -> Result<Option<Path>, Error>,
    ) -> PyResult<Option<String>> {
        let work = |options: &Options| Ok(search(&self.maze, options)?.map(|path| self.maze.path_text(&path)));
        if self.is_slow || self.maze.height() * self.maze.width() > QUICK_CELLS {
            return interruptibly(py, budget, work);
        }
        py.detach(|| work(&wait::options(budget))).map_err(exception)
    }

    fn picture(&self, path: Option<&str>, heat: Option<Vec<f64>>) -> Result<Picture<'_>, Error> {
        let mut picture = Picture::new(&self.maze);
        if !self.has_ends {
            picture = picture.without_ends();
        }
        if let Some(path) = path {
            picture = picture.with_path(&path.parse()?)?;
        }
        if let Some(heat) = heat {
            picture = picture.with_heat(&heat)?;
        }
        Ok(picture)
    }
}

fn parse_moves(moves: Option<&str>) -> PyResult<(Option<Moves>, Option<Vec<Move>>)> {
    moves.map_or(Ok((None, None)), Moves::parse).map_err(|error| PyValueError::new_err(format!("moves: {error}")))
}

fn cell((row, col): Pair) -> Cell {
    Cell::new(row, col)
}

fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

/// By way of bytes, as Python limits the digits that it parses.
fn int<'py>(py: Python<'py>, number: &UBig) -> PyResult<Int<'py>> {
    py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &number.to_le_bytes()), "little"))
}
