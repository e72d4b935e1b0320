//! What a table was made from, kept so that paths can be traced back down the tree.

use super::table::Table;
use crate::engine::frontier::weights::Weights;

#[derive(Clone, Copy)]
pub enum Making {
    /// From the link with this index in the network, and no inputs.
    Link(u32),
    /// From the larger table and the smaller, by a recipe if it is small.
    Join { small: bool },
    /// From a table and then its links.
    Pass,
    /// From two stages.
    Product,
}

pub struct Origin<'a, W: Weights> {
    pub making: Making,
    pub inputs: Vec<Table<'a, W>>,
}

/// Origins nest as deep as the maze is long, so they must not be dropped by recursion.
impl<W: Weights> Drop for Origin<'_, W> {
    fn drop(&mut self) {
        while let Some(mut table) = self.inputs.pop() {
            if let Some(origin) = &mut table.origin {
                self.inputs.append(&mut origin.inputs);
            }
        }
    }
}
