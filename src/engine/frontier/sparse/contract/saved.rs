//! A paused contraction in a checkpoint. `docs/checkpoint-format.md` defines the layout.

use std::io;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use foldhash::HashMap;
use xxhash_rust::xxh3::Xxh3;

use super::contraction::Contraction;
use super::state::WORDS;
use super::table::{Held, Part, Shape, Table};
use crate::Error;
use crate::control::checkpoint::{Reader, Writer};
use crate::control::lock::lock;
use crate::engine::frontier::common::tree::Id;
use crate::engine::frontier::common::weights::Weights;
use crate::engine::frontier::sparse::network::{BEYOND, Network};
use crate::engine::frontier::sparse::plan::{Pricing, Tree, leaves};
use crate::engine::frontier::sparse::schedule::Schedule;

/// The tree names links and junctions by their numbers, which mean something only in the same network.
fn network_hash(network: &Network) -> u64 {
    let mut hash = Xxh3::new();
    for link in &network.links {
        let [forth, back, is_required] = [link.ways[0], link.ways[1], link.is_required].map(u32::from);
        hash.update(cast_slice(&[link.ends[0], link.ends[1], link.moves, forth, back, is_required]));
    }
    hash.digest()
}

/// The saved tree and its top. The tables follow in `reader`.
pub fn restore_tree(network: &Network, pricing: Pricing, reader: &mut Reader) -> Result<(Tree, Id), Error> {
    if reader.number()? != network_hash(network) {
        return Err(reader.damaged());
    }
    let (mut tree, mut is_taken) = (leaves(network, pricing), vec![false; 2 * network.links.len()]);
    for _ in 1..network.links.len() {
        let inputs: [Id; 2] = [reader.small()?, reader.small()?];
        let are_free =
            inputs.iter().all(|&id| id < tree.mark() && !std::mem::replace(&mut is_taken[id as usize], true));
        are_free.then(|| tree.join(inputs[0], inputs[1])).flatten().ok_or_else(|| reader.damaged())?;
    }
    let top = tree.mark() - 1;
    Ok((tree, top))
}

impl<'b, W: Weights> Contraction<'b, '_, W> {
    pub fn save(&self, writer: &mut Writer) -> io::Result<()> {
        writer.number(network_hash(self.run.network))?;
        let (joins, links) = (self.tree.split(self.top, |_| false).0, self.run.network.links.len() as u64);
        let numbers: HashMap<Id, u64> = joins.iter().rev().copied().zip(links..).collect();
        let number = |id: &Id| numbers.get(id).copied().unwrap_or(u64::from(*id));
        let mut inputs = joins.iter().rev().flat_map(|&id| self.tree[id].children).flatten();
        inputs.try_for_each(|id| writer.number(number(&id)))?;
        let tables = lock(&self.tables);
        writer.number(tables.len() as u64)?;
        for (id, Table { slots, shape, bits, parts }) in tables.iter() {
            let sizes = [shape.words, shape.stride, slots.len(), parts.len()].map(|size| size as u64);
            [number(id), *bits].into_iter().chain(sizes).try_for_each(|number| writer.number(number))?;
            slots.iter().try_for_each(|slot| writer.number(slot.map_or(BEYOND, |it| it.junction).into()))?;
            for Held { part, .. } in parts {
                writer.number(part.len(*shape) as u64)?;
                writer.number((part.values.len() / shape.stride) as u64)?;
                [cast_slice(&part.states), cast_slice(&part.spans), cast_slice(&part.values)]
                    .into_iter()
                    .try_for_each(|it| writer.bytes(it))?;
            }
        }
        Ok(())
    }

    /// Its tree is the saved one.
    pub fn restore(&self, reader: &mut Reader) -> Result<(), Error> {
        for _ in 0..reader.number()? {
            let id = reader.small().and_then(|id: Id| if id <= self.top { Ok(id) } else { Err(reader.damaged()) })?;
            let table = self.read_table(id, reader)?;
            lock(&self.tables).insert(id, table);
        }
        let left = Schedule::new(self.tree, self.top, |id| lock(&self.tables).contains_key(&id)).cost;
        self.run.monitor.advance((self.tree[self.top].total - left).max(0.0) * self.rate);
        Ok(())
    }

    fn read_table(&self, id: Id, reader: &mut Reader) -> Result<Table<'b, W::Lane>, Error> {
        let (bits, boundary) = (reader.number()?, &self.tree[id].piece.boundary);
        let shape = Shape { words: reader.small()?, stride: reader.small()?, has_lengths: self.run.lengths.is_some() };
        let (slots, parts): (u8, u32) = (reader.small()?, reader.small()?);
        let slot = |junction: u32| boundary.iter().copied().find(|slot| slot.junction == junction);
        let slots = (0..slots).map(|_| reader.small().map(slot)).collect::<Result<Vec<_>, Error>>()?;
        if !WORDS.contains(&shape.words) || shape.stride == 0 || slots.iter().flatten().count() != boundary.len() {
            return Err(reader.damaged());
        }
        let mut read_part = |_| {
            let [states, weights] = [reader.small::<u32>()?, reader.small()?].map(|size| size as usize);
            let lanes = weights.saturating_mul(shape.stride);
            self.run.budget.reservation().cover(lanes.saturating_add(states * shape.words).saturating_mul(8))?;
            let spans = vec![Zeroable::zeroed(); if shape.has_lengths { states } else { 0 }];
            let mut part =
                Part { states: vec![0; states * shape.words], spans, values: vec![W::Lane::zeroed(); lanes] };
            reader.bytes(cast_slice_mut(&mut part.states))?;
            reader.bytes(cast_slice_mut(&mut part.spans))?;
            reader.bytes(cast_slice_mut(&mut part.values))?;
            Held::new(part, self.run.budget)
        };
        Ok(Table { slots, shape, bits, parts: (0..parts).map(&mut read_part).collect::<Result<_, Error>>()? })
    }
}
