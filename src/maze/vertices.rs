//! A maze that is a graph: its vertices and its paths by name.

use std::sync::Arc;

use crate::graph::arcs::Arcs;
use crate::graph::names::Names;
use crate::{Cell, Error, Maze, Path, Step};

/// It takes the place of a grid's steps. Vertex `v` is the cell `0,v`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedGraph {
    pub names: Arc<Names>,
    pub arcs: Arc<Arcs>,
    /// The limit that its file sets.
    pub max_length: Option<usize>,
}

impl Maze {
    /// Whether it is a [graph](crate::GraphBuilder) and no grid.
    pub fn is_graph(&self) -> bool {
        self.graph.is_some()
    }

    /// The number of one-way steps in a graph, of which an edge is two. `None` for a grid.
    pub fn arcs(&self) -> Option<usize> {
        self.graph.as_ref().map(|graph| graph.arcs.count())
    }

    /// What a cell is called: the name of its vertex in a graph, and else `ROW,COL`.
    pub fn name(&self, cell: Cell) -> String {
        let graph = self.graph.as_ref().filter(|_| self.is_open(cell));
        graph.map_or_else(|| cell.to_string(), |graph| graph.names.name(cell.col))
    }

    /// The cell with this [name](Maze::name). Fails if a graph has no such vertex, or if in a grid it is no `ROW,COL`.
    pub fn cell_named(&self, name: &str) -> Result<Cell, Error> {
        match &self.graph {
            Some(graph) => graph.names.find(name).map(|vertex| Cell::new(0, vertex)),
            None => name.parse(),
        }
    }

    /// `path` as [`list`](crate::list) gives it. In a graph that is the names of its vertices, from the start on and
    /// parted by blanks. In a grid it is how the path displays.
    pub fn path_text(&self, path: &Path) -> String {
        if !self.is_graph() {
            return path.to_string();
        }
        path.cells(self.start()).map(|cell| self.name(cell)).collect::<Vec<_>>().join(" ")
    }

    /// The path with this [text](Maze::path_text). Whether it can be walked is for [`Maze::walk`] to say.
    pub fn parse_path(&self, text: &str) -> Result<Path, Error> {
        if !self.is_graph() {
            return text.parse();
        }
        let mut cells = text.split_whitespace().map(|name| self.cell_named(name));
        if cells.next().transpose()? != Some(self.start()) {
            return Err(Error::input(format!("a path begins with the start, {}", self.name(self.start()))));
        }
        cells.map(|cell| cell.map(Step::To)).collect()
    }

    pub(crate) fn set_ends_by_name<'a>(
        &mut self,
        start: &str,
        goals: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), Error> {
        self.set_start(self.cell_named(start)?)?;
        self.set_goals(goals.into_iter().map(|goal| self.cell_named(goal)).collect::<Result<Vec<_>, _>>()?)
    }

    /// Fails if this is a graph, which `lacks` something that only a grid has.
    pub(crate) fn need_grid(&self, lacks: &str) -> Result<(), Error> {
        if self.is_graph() { Err(Error::unsupported(format!("this is a graph, which {lacks}"))) } else { Ok(()) }
    }
}
