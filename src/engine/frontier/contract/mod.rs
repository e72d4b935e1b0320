//! Carries out a schedule: makes the tables, and joins them until one weight is left.
//!
//! Each of these uses only those before it: `layout`, `table`, `products` and `scratch`; `run`; `join`,
//! `sweep` and `twin`, which make tables; `contraction` and `saved`; `trace` and `outside`, which go back through them.

mod contraction;
mod join;
mod layout;
mod outside;
mod products;
mod run;
mod saved;
mod scratch;
mod sweep;
mod table;
mod trace;
mod twin;

pub use contraction::{Contraction, Leaves};
pub use products::recipe::MOST_RECIPE_BYTES;
pub use run::{Caches, Run};
pub use table::Table;
