//! Under construction.

use crate::solver::{Forecast, Question, Sink, Solver};
use crate::{Error, Maze, Options, Path, UBig};

pub(crate) struct Dag<'a>(std::marker::PhantomData<&'a Maze>);

impl<'a> Dag<'a> {
    pub fn new(maze: &'a Maze, _: Question, _effort: f64, _: &'a Options) -> Result<Option<Dag<'a>>, Error> {
        if maze.demands.forbids_a_move() { Err(Error::input("moves are not built yet")) } else { Ok(None) }
    }
}

impl Solver for Dag<'_> {
    fn forecast(&self) -> Forecast {
        todo!()
    }
    fn count(&self) -> Result<UBig, Error> {
        todo!()
    }
    fn lengths(&self) -> Result<Vec<(usize, UBig)>, Error> {
        todo!()
    }
    fn extreme(&self) -> Result<Option<Path>, Error> {
        todo!()
    }
    fn sample(&self, _: u64, _: u64, _: Sink) -> Result<(), Error> {
        todo!()
    }
    fn heat(&self) -> Result<Option<Vec<f64>>, Error> {
        todo!()
    }
}
