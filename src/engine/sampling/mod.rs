//! Estimates the count of a maze that is too wide for tables, by sequential Monte Carlo.
//!
//! The cells are taken in an `order`, over `wires`. A `guess` at the future of each state steers the samples, and
//! `pockets` tells which are doomed. Trials pick the best `proposal`. The `sampler` makes independent `run`s along it,
//! and their spread gives the `interval`.

mod guess;
mod interval;
mod order;
mod pockets;
mod proposal;
mod run;
mod sampler;
mod wires;

pub(crate) use interval::interval;
pub(crate) use proposal::{GUESS_COST, SAMPLE_COST};
pub(crate) use sampler::Sampler;
