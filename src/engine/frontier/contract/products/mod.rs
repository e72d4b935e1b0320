//! Which products of two tables' weights add up to each weight of their join.

pub mod enumeration;
pub mod recipe;
mod split;
