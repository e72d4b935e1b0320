//! Carries out a plan: makes the tables, and joins them until only the complete path is left.
//!
//! Each of these uses only those before it: `state`, `table`, `fragment`, `join`, `remainder`, `values`, `run`, `record`,
//! `bins`, `pass`, `contraction` and `saved`.

mod bins;
mod contraction;
mod fragment;
mod join;
mod pass;
mod record;
mod remainder;
mod run;
mod saved;
mod state;
mod table;
mod values;

pub use contraction::Contraction;
pub use record::Records;
pub use run::{Meter, Run};
pub use saved::restore_tree;
pub use values::Lengths;
