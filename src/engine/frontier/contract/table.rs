//! The table of a piece: a weight for each way that path fragments can cross its boundary.

use std::ops::Range;

use super::layout::{DigitOrder, Key, Layout};
use crate::control::parallel;
use crate::engine::frontier::boundary::{Boundary, FarEnd};
use crate::engine::frontier::common::storage::Storage;
use crate::engine::frontier::common::weights::{Weights, sum_of_powers};

/// States that one worker measures at a time.
const MEASURED_TOGETHER: usize = 1 << 16;

pub struct Table<'a, W: Weights> {
    pub boundary: Boundary,
    /// `None` for the plain digit order.
    pub digit_order: Option<Box<DigitOrder>>,
    pub exits: u32,
    /// The exits of the whole stage.
    pub stage_exits: u32,
    pub far_end: FarEnd,
    pub states: usize,
    /// The weights add up to at most 2 to this power. The bound is proved, and decides the stride.
    pub bits: u64,
    /// The lanes of one weight.
    pub stride: usize,
    /// The lanes that a block may take for each of its states. Above `stride`, it leaves each block
    /// room to widen in place.
    pub spacing: usize,
    pub lanes: Storage<'a, W::Lane>,
    pub origin: Option<Box<Origin<'a, W>>>,
    /// Of a join that has paused: what this table's blocks have given so far. Those blocks are now zero.
    pub joined_so_far: Option<Box<Table<'a, W>>>,
}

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

/// What a table was made from, kept so that paths can be traced back down the tree.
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

/// For each state of a plain table, the weight of the ways to finish it, at the longest stride.
pub type Outside<'a, W> = Storage<'a, <W as Weights>::Lane>;

impl<'a, W: Weights> Table<'a, W> {
    /// A table whose weights fill `lanes` in the plain layout.
    pub fn plain(
        boundary: Boundary,
        [exits, stage_exits]: [u32; 2],
        bits: u64,
        stride: usize,
        lanes: Storage<'a, W::Lane>,
        origin: Option<Box<Origin<'a, W>>>,
    ) -> Self {
        let (far_end, states, spacing) = (FarEnd::of(exits, stage_exits), lanes.len() / stride, stride);
        let (digit_order, joined_so_far) = (None, None);
        Table {
            boundary,
            digit_order,
            joined_so_far,
            exits,
            stage_exits,
            far_end,
            states,
            bits,
            stride,
            spacing,
            lanes,
            origin,
        }
    }

    /// In the table of a link. A pruned maze has no link that cannot be used.
    pub fn used_state(&self) -> usize {
        self.states - 1
    }

    pub fn layout(&self) -> Layout {
        Layout::new(&self.boundary, self.digit_order.as_deref(), self.far_end)
    }

    /// Whether state `i` is simply the `i`th weight of the plain layout.
    pub fn is_plain(&self) -> bool {
        self.digit_order.is_none() && self.spacing == self.stride
    }

    /// The weight of a pattern in the block that begins at state `first`.
    #[inline(always)]
    pub fn weight(&self, first: usize, pattern: usize) -> &[W::Lane] {
        &self.lanes[first * self.spacing + pattern * self.stride..][..self.stride]
    }

    /// The lanes of a key's block. `layout` is the table's.
    #[inline(always)]
    pub fn block(&self, layout: &Layout, key: Key) -> Range<usize> {
        layout.block(key, [self.stride, self.spacing])
    }

    /// The lanes that its weights really need.
    pub fn tight_stride(&self, weights: &W) -> usize {
        self.stride.min(weights.stride(self.bits))
    }

    /// A second table on the same weights, which neither may change while the other lives.
    pub fn share(&mut self) -> Self {
        let (boundary, digit_order, lanes) = (self.boundary.clone(), self.digit_order.clone(), self.lanes.share());
        Table { boundary, digit_order, lanes, origin: None, joined_so_far: None, ..*self }
    }

    /// Lowers `bits` to what the weights really add up to. A sweep has done so for the tables that are not plain.
    pub fn tighten(&mut self, weights: &W) {
        if !self.is_plain() {
            return;
        }
        let lanes = &self.lanes[..self.states * self.stride];
        let measure = |lanes: &[W::Lane]| weights.measure(lanes.chunks_exact(self.stride), self.bits);
        let measured = if self.states > MEASURED_TOGETHER {
            let parts: Vec<_> = lanes.chunks(MEASURED_TOGETHER * self.stride).collect();
            parallel::map(parts.len(), |part| Ok(measure(parts[part]))).map_or(self.bits, |bits| sum_of_powers(&bits))
        } else {
            measure(lanes)
        };
        self.bits = self.bits.min(measured);
    }
}
