//! The rules as a graph holds them.

use std::ops::RangeInclusive;

use super::PASSAGES;

/// The vertices to visit are flagged [`REQUIRED`](super::REQUIRED).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Demands {
    pub min_length: usize,
    /// `usize::MAX` for no limit.
    pub max_length: usize,
    /// In a grid, one [`Move::bit`](crate::Move::bit) for each move that is allowed.
    pub moves: u8,
    /// How many vertices are flagged.
    pub required: usize,
}

impl Demands {
    pub const NONE: Demands = Demands { min_length: 0, max_length: usize::MAX, moves: PASSAGES, required: 0 };

    pub fn lengths(self) -> RangeInclusive<usize> {
        self.min_length..=self.max_length
    }

    /// For the rest of a path that has made so many moves, which is not too many.
    pub fn after(self, moves: usize) -> Demands {
        let max_length = if self.has_max_length() { self.max_length - moves } else { usize::MAX };
        Demands { min_length: self.min_length.saturating_sub(moves), max_length, ..self }
    }

    /// Two paths that have made different numbers of moves can be finished alike if this is the same for both.
    pub fn moves_that_matter(self, made: usize) -> usize {
        if self.has_max_length() { made } else { made.min(self.min_length) }
    }

    pub fn has_min_length(self) -> bool {
        self.min_length > 0
    }

    pub fn has_max_length(self) -> bool {
        self.max_length < usize::MAX
    }

    /// Whether the rules at most name cells to visit. Residues and samples can serve only such rules.
    pub fn is_only_cells(self) -> bool {
        Demands { required: 0, ..self } == Demands::NONE
    }

    pub fn forbids_a_move(self) -> bool {
        self.moves != PASSAGES
    }
}
