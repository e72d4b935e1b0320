//! The engines. Each takes a maze that has been prepared, and none uses another.

pub(crate) mod brackets;
pub(crate) mod dag;
pub(crate) mod frontier;
pub(crate) mod sampling;
pub(crate) mod search;
pub(crate) mod solver;
