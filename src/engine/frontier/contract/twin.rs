//! Turns the table of a piece into that of its twin.

use super::layout::Layout;
use super::run::Run;
use super::table::Table;
use crate::Error;
use crate::control::parallel;
use crate::engine::frontier::common::shared::Shared;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::pattern::Change;
use crate::engine::frontier::plan::Congruence;

impl<W: Weights> Run<'_, W> {
    /// It takes no time unless the twin is a mirror image, whose boundary runs the other way.
    #[allow(unsafe_code)]
    pub(super) fn twin<'r>(&'r self, table: Table<'r, W>, congruence: &Congruence) -> Result<Table<'r, W>, Error> {
        let boundary = congruence.image(&table.boundary).expect("a congruence covers its piece's boundary");
        if !congruence.is_mirrored {
            return Ok(Table { boundary, ..table });
        }
        let (layout, mirrored) = (table.layout(), Layout::new(&boundary, None, table.far_end));
        let ([low, high], [new_low, new_high]) =
            (layout.half_keys(0..boundary.len()), mirrored.half_keys((0..boundary.len()).rev()));
        let stride = table.tight_stride(self.weights);
        let mut lanes = self.budget.rubbish(mirrored.states * stride, mirrored.states * stride)?;
        let output = Shared::new(&mut lanes);
        parallel::for_each(high.len(), &|index| {
            let (high, new_high) = (&high[index], new_high[index]);
            for (&low, &new_low) in low.iter().zip(&new_low) {
                let (key, first) = (low + *high, mirrored.first_state(new_low + new_high));
                let weights = table.lanes[table.block(&layout, key)].chunks_exact(table.stride);
                if weights.len() == 0 {
                    continue;
                }
                // SAFETY: each key comes once, and has a block of its own.
                let block = unsafe { output.block(high, first * stride..(first + weights.len()) * stride) };
                for (weight, &to) in weights.zip(self.maps.get(key.end_count(), Change::Reflect)) {
                    block[to as usize * stride..][..stride].copy_from_slice(&weight[..stride]);
                }
            }
            Ok(())
        })?;
        Ok(Table::plain(boundary, [table.exits, table.stage_exits], table.bits, stride, lanes, None))
    }
}
