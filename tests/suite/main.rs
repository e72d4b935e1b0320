//! All tests that go through the public interface, as one program so that they build quickly.

mod against_oracle;
mod checkpoints;
#[cfg(feature = "cli")]
mod cli;
mod configurations;
mod drawing;
mod estimating;
mod finding;
mod generating;
mod graph_cases;
mod graph_files;
mod graphs;
mod grids;
mod layers;
mod limits;
#[cfg(feature = "pictures")]
mod line_pictures;
#[cfg(all(feature = "cli", unix))]
mod long_runs;
#[cfg(feature = "cli")]
mod merging;
#[path = "../oracle/mod.rs"]
mod oracle;
#[cfg(feature = "pictures")]
mod pictures;
mod published;
mod questions;
mod reading;
mod reading_back;
#[cfg(all(feature = "cli", unix))]
mod readme;
mod ruled_search;
mod rules;
mod search_checkpoints;
mod shards;
mod sparse;
mod spellings;
mod stepped_cases;
mod steps;
mod symmetry;
mod unfolding;
