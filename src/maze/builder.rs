//! From named vertices and edges to a maze.

use std::sync::Arc;

use super::vertices::ListedGraph;
use crate::graph::arcs::Arcs;
use crate::graph::cost::{CostModel, too_costly};
use crate::graph::names::Names;
use crate::graph::{Grid, PASSAGES};
use crate::{Cell, Error, Maze};

/// Costs are held as whole numbers of the last decimal place that any of them uses, up to this one.
const MOST_DECIMALS: u32 = 9;
/// Past this, an `f64` no longer holds every whole number.
const MOST_NUMERATOR: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Makes a [`Maze`] from a graph, for what no grid can say. Vertex number `v`, from 0 in the order in which the names
/// first appear, is its cell `0,v`. Paths are ordered by those numbers.
///
/// ```
/// use ratmaze::{GraphBuilder, Options};
///
/// let mut graph = GraphBuilder::default();
/// graph.add_edge("hall", "stairs", 1.0)?;
/// graph.add_edge("stairs", "attic", 2.5)?;
/// graph.add_arc("hall", "attic", 9.0)?;
/// let maze = graph.build("hall", ["attic"])?;
/// let path = ratmaze::shortest(&maze, &Options::default())?.expect("the graph has a path");
/// assert_eq!(maze.path_text(&path), "hall stairs attic");
/// assert_eq!(maze.cost(&path)?.to_string(), "3.5");
/// # Ok::<(), ratmaze::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GraphBuilder {
    names: Names,
    arcs: Vec<GivenArc>,
}

#[derive(Clone, Copy, Debug)]
struct GivenArc {
    ends: [u32; 2],
    cost: f64,
    /// In the file, if there is one.
    line: Option<u32>,
}

impl GraphBuilder {
    /// For so many vertices, which are named by their numbers from 1.
    pub(crate) fn numbered(vertices: usize) -> GraphBuilder {
        GraphBuilder { names: Names::Numbers(vertices), arcs: Vec::new() }
    }

    /// Adds a vertex, unless it is there. Fails if `name` is empty, or has white space or control characters.
    pub fn add_vertex(&mut self, name: &str) -> Result<(), Error> {
        self.names.find_or_add(name).map(drop)
    }

    /// Adds a step both ways, and its ends. One that is there already, or leads from a vertex to itself, adds no path.
    /// `cost` is 1 for a plain step, and is rounded to nine decimals.
    ///
    /// Fails as [`GraphBuilder::add_vertex`] does, and unless `cost` is 0 or a finite number from 10<sup>-9</sup> up.
    pub fn add_edge(&mut self, one: &str, other: &str, cost: f64) -> Result<(), Error> {
        self.add([one, other], cost, false, None)
    }

    /// As [`GraphBuilder::add_edge`], for a one-way step.
    pub fn add_arc(&mut self, from: &str, to: &str, cost: f64) -> Result<(), Error> {
        self.add([from, to], cost, true, None)
    }

    /// The maze with these ends. Fails if one is no vertex, if there is no goal, if a step was added with two
    /// different costs, or if the costs are too great to compare exactly.
    pub fn build<'a>(self, start: &str, goals: impl IntoIterator<Item = &'a str>) -> Result<Maze, Error> {
        let mut maze = self.without_ends(None)?;
        maze.set_ends_by_name(start, goals)?;
        Ok(maze)
    }

    pub(crate) fn add(
        &mut self,
        ends: [&str; 2],
        cost: f64,
        is_one_way: bool,
        line: Option<usize>,
    ) -> Result<(), Error> {
        let [from, to] = ends;
        if cost != 0.0 && !(10f64.powi(MOST_DECIMALS as i32).recip()..f64::INFINITY).contains(&cost) {
            let rule = format!("a cost is 0, or a finite number of at least 1e-{MOST_DECIMALS}");
            return Err(Error::input(format!("the step from {from} to {to} costs {cost:?}, but {rule}")));
        }
        let [from, to] = [self.names.find_or_add(from)? as u32, self.names.find_or_add(to)? as u32];
        if from != to {
            let arc = GivenArc { ends: [from, to], cost, line: line.and_then(|line| line.try_into().ok()) };
            self.arcs.push(arc);
            self.arcs.extend((!is_one_way).then_some(GivenArc { ends: [to, from], ..arc }));
        }
        Ok(())
    }

    /// Its ends are placeholders. `max_length` will hold under any rules.
    pub(crate) fn without_ends(mut self, max_length: Option<usize>) -> Result<Maze, Error> {
        let vertices = self.names.count();
        if vertices == 0 {
            return Err(Error::input("the graph has no vertices"));
        }
        let mut grid = Grid::from_fn(1, vertices, |_| true)?;
        grid.cells.iter_mut().for_each(|flags| *flags &= !PASSAGES);
        grid.set_goals([Cell::new(0, 0)])?;
        grid.demands.max_length = max_length.unwrap_or(usize::MAX);
        self.drop_repeats()?;
        let arcs = Arc::new(self.with_whole_costs()?);
        let costs = CostModel::of_arcs(&arcs)?;
        Ok(Maze { costs, graph: Some(ListedGraph { names: self.names.into(), arcs, max_length }), ..Maze::plain(grid) })
    }

    /// Leaves the arcs sorted. A path is its sequence of vertices, so a step with two costs would give it two as well.
    fn drop_repeats(&mut self) -> Result<(), Error> {
        self.arcs.sort_unstable_by_key(|arc| (arc.ends, arc.line));
        if let Some([one, other]) = self.arcs.array_windows().find(|[a, b]| a.ends == b.ends && a.cost != b.cost) {
            let [from, to] = one.ends.map(|vertex| self.names.name(vertex as usize));
            let earlier = one.line.map(|line| format!(" on line {line}")).unwrap_or_default();
            let cause = format!("the step from {from} to {to} costs {}, but also {}{earlier}", other.cost, one.cost);
            return Err(Error::Input { line: other.line.map(|line| line as usize), cause });
        }
        self.arcs.dedup_by_key(|arc| arc.ends);
        Ok(())
    }

    fn with_whole_costs(&self) -> Result<Arcs, Error> {
        let fits = |&unit: &f64| self.arcs.iter().all(|arc| (arc.cost * unit).round() / unit == arc.cost);
        let unit = |decimals| f64::from(10u32.pow(decimals));
        let denominator = (0..MOST_DECIMALS).map(unit).find(fits).unwrap_or(unit(MOST_DECIMALS));
        if self.arcs.iter().any(|arc| arc.cost * denominator >= MOST_NUMERATOR) {
            return Err(too_costly());
        }
        let whole = |&GivenArc { ends: [from, to], cost, .. }: &GivenArc| {
            (from as usize, to as usize, (cost * denominator).round() as u64)
        };
        Ok(Arcs::new(self.names.count(), self.arcs.iter().map(whole), denominator as u64))
    }
}
