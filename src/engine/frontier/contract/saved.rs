//! What is left of a contraction, as a checkpoint holds it: tables, and the joins to make of them.
//!
//! It owes nothing to the network, the schedule or the layout in memory. `docs/checkpoint-format.md` defines it.

use std::io;
use std::ops::Range;
use std::sync::Mutex;

use super::contraction::{Contraction, Leaves};
use super::layout::Layout;
use super::run::Run;
use super::table::Table;
use crate::Error;
use crate::control::checkpoint::{Reader, Writer};
use crate::control::lock::lock;
use crate::engine::frontier::boundary::{Boundary, Duty, FarEnd, Slot};
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::pattern::MAX_ENDS;
use crate::engine::frontier::plan::{Congruence, Forest, Id, Made};
use crate::engine::frontier::schedule::Op;

const _: () = assert!(cfg!(target_endian = "little"), "lanes are saved as they lie in memory");

/// The kinds of record.
const END: u64 = 0;
const TABLE: u64 = 1;
const JOIN: u64 = 2;
const TWIN: u64 = 3;

const DUTIES: [Duty; 3] = [Duty::Free, Duty::Visit, Duty::Terminal];

impl<W: Weights> Contraction<'_, '_, W> {
    /// The contraction has paused.
    pub fn save(&self, writer: &mut Writer) -> io::Result<()> {
        let mut records = Records { writer, written: 0 };
        // The ops that are left run on stacks of records in place of tables.
        let mut results: Vec<Option<u64>> = Vec::new();
        let pop = |stack: &mut Vec<u64>| stack.pop().expect("an op's tables are on the stack");
        for (task, progress) in self.schedule.tasks.iter().zip(&self.tasks) {
            let progress = lock(progress);
            let mut stack = progress.stack.iter().map(|table| records.table(table)).collect::<io::Result<Vec<_>>>()?;
            for &op in &self.schedule.ops[task.ops.clone()][progress.done_ops..] {
                let record = match op {
                    Op::Link { index, stage_exits } => match &self.leaves {
                        Leaves::Links(links) => {
                            records.table(&self.run.leaf(&links[index as usize], index, stage_exits))?
                        }
                        Leaves::Saved(tables) => {
                            records.table(lock(&tables[index as usize]).as_ref().expect("not yet used"))?
                        }
                    },
                    Op::Task(other) => results[other as usize].expect("a task comes after its inputs"),
                    Op::Twin { task, congruence } => records.twin(
                        results[task as usize].expect("a task comes after its inputs"),
                        &self.schedule.congruences[congruence as usize],
                    )?,
                    Op::SmallJoin | Op::Join { .. } => records.join(pop(&mut stack), pop(&mut stack))?,
                    Op::Pass(index) => {
                        let links = stack.split_off(stack.len() - self.schedule.passes[index as usize].links);
                        links.into_iter().try_fold(pop(&mut stack), |table, link| records.join(table, link))?
                    }
                    // Whatever no join takes is multiplied.
                    Op::Multiply => pop(&mut stack).min(pop(&mut stack)),
                };
                stack.push(record);
            }
            results.push(stack.pop());
        }
        records.writer.number(END)
    }
}

struct Records<'a> {
    writer: &'a mut Writer,
    written: u64,
}

impl Records<'_> {
    fn next(&mut self, kind: u64) -> io::Result<u64> {
        self.written += 1;
        self.writer.number(kind).map(|()| self.written - 1)
    }

    fn join(&mut self, one: u64, other: u64) -> io::Result<u64> {
        let record = self.next(JOIN)?;
        [one, other].into_iter().try_for_each(|input| self.writer.number(input)).map(|()| record)
    }

    fn twin(&mut self, original: u64, Congruence { slots, is_mirrored }: &Congruence) -> io::Result<u64> {
        let record = self.next(TWIN)?;
        [original, (*is_mirrored).into()].into_iter().try_for_each(|number| self.writer.number(number))?;
        write_slots(self.writer, slots.iter().map(|pair| pair[0]))?;
        write_slots(self.writer, slots.iter().map(|pair| pair[1])).map(|()| record)
    }

    fn table<W: Weights>(&mut self, table: &Table<W>) -> io::Result<u64> {
        let record = self.next(TABLE)?;
        write_table(self.writer, table).map(|()| record)
    }
}

/// The lanes of each block, in the order of the format.
fn blocks(layout: &Layout, strides: [usize; 2]) -> impl Iterator<Item = Range<usize>> {
    layout.each_key(0..layout.slots()).map(move |key| layout.block(key, strides))
}

fn write_slots(writer: &mut Writer, mut slots: impl ExactSizeIterator<Item = Slot>) -> io::Result<()> {
    writer.number(slots.len() as u64)?;
    slots.try_for_each(|slot| {
        let duty = DUTIES.iter().take_while(|&&duty| duty != slot.duty).count() as u8;
        writer.bytes(&slot.junction.to_le_bytes())?;
        writer.bytes(&[slot.first, slot.inside, slot.degree, duty])
    })
}

fn read_slots(reader: &mut Reader) -> Result<Boundary, Error> {
    let slots: usize = reader.small()?;
    let slot = |_| {
        let [junction @ .., first, inside, degree, duty] = reader.number()?.to_le_bytes();
        let duty = DUTIES.get(usize::from(duty)).filter(|_| slots <= MAX_ENDS && 0 < inside && inside < degree);
        Ok(Slot { junction: u32::from_le_bytes(junction), first, inside, degree, duty: *duty.ok_or(reader.damaged())? })
    };
    (0..slots).map(slot).collect()
}

fn write_table<W: Weights>(writer: &mut Writer, table: &Table<W>) -> io::Result<()> {
    write_slots(writer, table.boundary.iter().copied())?;
    let numbers = [table.exits.into(), table.stage_exits.into(), table.bits, table.stride as u64, table.spacing as u64];
    numbers.into_iter().try_for_each(|number| writer.number(number))?;
    blocks(&table.layout(), [table.stride, table.spacing])
        .try_for_each(|block| writer.bytes(bytemuck::cast_slice(&table.lanes[block])))?;
    writer.number(table.joined_so_far.is_some().into())?;
    table.joined_so_far.as_ref().map_or(Ok(()), |partial| write_table(writer, partial))
}

impl<W: Weights> Run<'_, W> {
    /// Reads what [`Contraction::save`] wrote.
    pub fn restore(&self, reader: &mut Reader) -> Result<(Forest, Leaves<'_, W>), Error> {
        let (mut forest, mut tables) = (Forest::default(), Vec::new());
        loop {
            let table = match reader.number()? {
                END if !tables.is_empty() => return Ok((forest, Leaves::Saved(tables))),
                TABLE => {
                    let table = self.read_table(reader)?;
                    let spare_bits = (64 * table.spacing as u64).saturating_sub(table.bits);
                    let made = Made { spare_bits, is_half_joined: table.joined_so_far.is_some() };
                    forest.add_table(&table.boundary, [table.exits, table.stage_exits], table.bits, made);
                    Some(table)
                }
                JOIN => {
                    let inputs: [Id; 2] = [reader.small()?, reader.small()?];
                    forest.add_join(inputs).ok_or_else(|| reader.damaged())?;
                    None
                }
                TWIN => {
                    let (original, is_mirrored) = (reader.small()?, reader.number()? == 1);
                    let slots = read_slots(reader)?.into_iter().zip(read_slots(reader)?).map(Into::into).collect();
                    forest.add_twin(original, Congruence { slots, is_mirrored }).ok_or_else(|| reader.damaged())?;
                    None
                }
                _ => return Err(reader.damaged()),
            };
            tables.push(Mutex::new(table));
        }
    }

    fn read_table(&self, reader: &mut Reader) -> Result<Table<'_, W>, Error> {
        let boundary = read_slots(reader)?;
        let (exits, bits) = ([reader.small()?, reader.small()?], reader.number()?);
        let (stride, spacing): (usize, usize) = (reader.small()?, reader.small()?);
        if stride == 0 || stride > spacing {
            return Err(reader.damaged());
        }
        let layout = Layout::new(&boundary, None, FarEnd::of(exits[0], exits[1]));
        let mut lanes = self.budget.zeros(layout.states * spacing)?;
        blocks(&layout, [stride, spacing])
            .try_for_each(|block| reader.bytes(bytemuck::cast_slice_mut(&mut lanes[block])))?;
        let joined_so_far = (reader.number()? == 1).then(|| self.read_table(reader).map(Box::new)).transpose()?;
        Ok(Table { stride, joined_so_far, ..Table::plain(boundary, exits, bits, spacing, lanes, None) })
    }
}
