//! The names of checkpoint files.

use std::fmt::Display;

use crate::control::checkpoint::Checkpoint;
use crate::maze::fingerprint::fingerprint;
use crate::{Error, Maze, Options};

/// Which file of the checkpoints is for which count.
#[derive(Clone)]
pub(crate) struct Label {
    name: String,
    fingerprint: u128,
}

impl Label {
    pub fn of(maze: &Maze, options: &Options) -> Label {
        Label { name: "count".to_owned(), fingerprint: options.checkpoints.as_ref().map_or(0, |_| fingerprint(maze)) }
    }

    /// For a count on the side, which keeps no checkpoints.
    pub const NONE: Label = Label { name: String::new(), fingerprint: 0 };

    pub fn part(&self, name: impl Display) -> Label {
        Label { name: format!("{}-{name}", self.name), ..*self }
    }

    /// `None` if no checkpoints are kept.
    pub fn open(&self, options: &Options) -> Result<Option<Checkpoint>, Error> {
        let open = |place| Checkpoint::open(place, &self.name, self.fingerprint, &options.monitor);
        options.checkpoints.as_ref().map(open).transpose()
    }
}
