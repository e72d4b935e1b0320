//! Goes back down the tree with, for each state, the weight of the ways to finish it outside its piece.
//! Times the state's own weight, that is the weight of the paths that pass through it.
//!
//! Every table is linear in each of its inputs, so each step is the transpose of the step that made the table.

use rayon::prelude::*;

use super::run::Run;
use super::table::Making;
use super::table::{Outside, Table};
use super::{join, sweep};
use crate::Error;
use crate::engine::frontier::common::storage::Storage;
use crate::engine::frontier::common::weights::Bounded;

/// Tables in hand from which each worker goes on alone.
const PLENTY: usize = 256;

type Todo<'a, W> = Vec<(Table<'a, W>, Outside<'a, W>)>;

impl<W: Bounded> Run<'_, W> {
    /// For each link, `share` of the weight of the paths that use it, times `filter`. `top` is the last table of a
    /// run that keeps origins.
    pub fn usage<'r, T: Send>(
        &'r self,
        top: Table<'r, W>,
        filter: &[W::Lane],
        share: impl Fn(&[W::Lane]) -> T + Sync,
    ) -> Result<Vec<(u32, T)>, Error> {
        let (mut todo, mut usage) = (vec![(top, self.widened(filter))], Vec::new());
        while !todo.is_empty() {
            let is_plenty = todo.len() >= PLENTY;
            let descend = |(mut todo, mut usage): (Todo<'r, W>, Vec<_>), first| {
                self.descend(first, &mut todo, &mut usage, &share)?;
                while is_plenty && let Some(next) = todo.pop() {
                    self.descend(next, &mut todo, &mut usage, &share)?;
                }
                Ok((todo, usage))
            };
            let parts = std::mem::take(&mut todo).into_par_iter().try_fold(Default::default, descend);
            for (more, used) in parts.collect::<Result<Vec<_>, Error>>()? {
                todo.extend(more);
                usage.extend(used);
            }
        }
        Ok(usage)
    }

    fn descend<'r, T>(
        &'r self,
        (mut table, outside): (Table<'r, W>, Outside<'r, W>),
        todo: &mut Todo<'r, W>,
        usage: &mut Vec<(u32, T)>,
        share: &impl Fn(&[W::Lane]) -> T,
    ) -> Result<(), Error> {
        self.monitor.check()?;
        let mut origin = table.origin.take().expect("the run keeps origins");
        let mut inputs = std::mem::take(&mut origin.inputs);
        let outsides = match origin.making {
            Making::Link(index) => {
                let (state, stride) = (table.used_state(), self.weights.longest_stride());
                usage.push((index, share(&self.product(table.weight(state, 0), &outside[state * stride..][..stride]))));
                return Ok(());
            }
            Making::Product => {
                inputs.iter().rev().map(|other| self.widened(&self.product(other.weight(0, 0), &outside))).collect()
            }
            Making::Join { small } => join::transposed(self, [&inputs[0], &inputs[1]], small, &outside)?.into(),
            Making::Pass => sweep::transposed(self, &mut inputs, &table, outside)?,
        };
        todo.extend(inputs.into_iter().zip(outsides));
        Ok(())
    }

    fn widened(&self, value: &[W::Lane]) -> Outside<'_, W> {
        let mut lanes = value.to_vec();
        lanes.resize(self.weights.longest_stride(), W::Lane::default());
        Storage::Heap(lanes)
    }
}
