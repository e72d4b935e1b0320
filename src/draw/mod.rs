//! Pictures of a maze. [`scene`] lays out the shapes that both [`png`] and [`svg`] show; [`text`] has its own grid.

mod canvas;
mod font;
mod ink;
mod legend;
mod png;
mod scene;
mod svg;
mod text;
mod trail;

use crate::graph::{Grid, OPEN};
use crate::{Error, Maze, Path};
use ink::Ink;
use scene::Scene;
use trail::Trail;

/// The most cells of text or an SVG, which spend several bytes on each: 4,096 x 4,096.
const MAX_WRITTEN_CELLS: usize = 1 << 24;

const UNDRAWABLE: &str = "cannot be drawn, as its vertices have no places";

/// A maze with its start and goals and, if wanted, a path and a heat map, to be shown as text, SVG or PNG.
/// Each of those fails for a graph.
///
/// ```
/// use ratmaze::{Maze, Picture};
///
/// let maze: Maze = "111\n101\n111".parse()?;
/// let picture = Picture::new(&maze).with_path(&"RRDD".parse()?)?;
/// assert_eq!(picture.text(false)?, "┌──────┐\n│S═══╗ │\n│  ██║ │\n│    G │\n└──────┘\n");
/// assert!(picture.svg()?.starts_with("<svg"));
/// # Ok::<(), ratmaze::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    whole: &'a Maze,
    /// Its walls and ends.
    maze: &'a Grid,
    has_thin_walls: bool,
    shows_ends: bool,
    trail: Option<Trail>,
    /// Each cell's colour, in reading order.
    heat: Option<Vec<Ink>>,
}

impl<'a> Picture<'a> {
    /// The walls, the start and the goals of `maze`.
    pub fn new(maze: &'a Maze) -> Picture<'a> {
        let has_thin_walls = maze.grid.has_thin_walls();
        Picture { whole: maze, maze: &maze.grid, has_thin_walls, shows_ends: true, trail: None, heat: None }
    }

    /// Leaves out the start and the goals, for a maze whose ends are [not settled](crate::read_walls).
    pub fn without_ends(self) -> Picture<'a> {
        Picture { shows_ends: false, ..self }
    }

    /// Lays `path` on top, from the start. It may stop short of a goal.
    ///
    /// Fails as [`Maze::walk`] does, and if the path breaks the maze's rules. Whether it is one of the
    /// [shortest](crate::Rules::shortest) would take a search, and is not checked.
    pub fn with_path(self, path: &Path) -> Result<Picture<'a>, Error> {
        self.whole.need_grid(UNDRAWABLE)?;
        let trail = Trail::follow(self.whole, path)?;
        if !self.whole.allows(path) {
            return Err(Error::input("the path breaks the rules"));
        }
        Ok(Picture { trail: Some(trail), ..self })
    }

    /// Colours the open cells by `shares`, such as [`heat`](crate::heat) gives, and adds a legend.
    ///
    /// Fails unless there is one share from 0 to 1 for each cell, in reading order.
    pub fn with_heat(self, shares: &[f64]) -> Result<Picture<'a>, Error> {
        let (given, cells) = (shares.len(), self.maze.cells.len());
        if given != cells {
            return Err(Error::input(format!("there are {given} shares for {cells} cells")));
        }
        if let Some(index) = shares.iter().position(|share| !(0.0..=1.0).contains(share)) {
            let (cell, share) = (self.maze.cell_at(index), shares[index]);
            return Err(Error::input(format!("the share of the cell {cell} is {share}, not from 0 to 1")));
        }
        Ok(Picture { heat: Some(shares.iter().copied().map(Ink::of_share).collect()), ..self })
    }

    /// Lines for a terminal. With `colour` they hold 24-bit ANSI colours; without, heat is shown as digits.
    ///
    /// Fails past 2<sup>24</sup> cells.
    pub fn text(&self, colour: bool) -> Result<String, Error> {
        self.check_cells("text")?;
        Ok(text::render(self, colour))
    }

    /// An SVG document. It has no ids or styles, so one page can hold several.
    ///
    /// Fails past 2<sup>24</sup> cells.
    pub fn svg(&self) -> Result<String, Error> {
        self.check_cells("SVG")?;
        Ok(svg::render(&Scene::new(self)))
    }

    /// The bytes of a PNG file. The larger the maze, the fewer pixels a cell has.
    ///
    /// Fails past 2<sup>28</sup> pixels.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        self.whole.need_grid(UNDRAWABLE)?;
        png::render(&Scene::new(self))
    }

    fn check_cells(&self, form: &str) -> Result<(), Error> {
        self.whole.need_grid(UNDRAWABLE)?;
        let cells = self.maze.cells.len();
        if cells > MAX_WRITTEN_CELLS {
            let cause = format!("the maze has {cells} cells, and the limit for {form} is {MAX_WRITTEN_CELLS}; try PNG");
            return Err(Error::TooLargeToDraw { cause });
        }
        Ok(())
    }

    /// The colour of a cell, under any path or mark.
    fn fill(&self, cell: usize, wall: Ink) -> Ink {
        let floor = self.heat.as_ref().map_or(Ink::PAPER, |heat| heat[cell]);
        if self.maze.cells[cell] & OPEN == 0 { wall } else { floor }
    }
}
