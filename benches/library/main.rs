//! The library's benchmarks, beside rivals in the same process. See `docs/benchmarks.md`.

mod asking;
mod counting;
mod finding;
mod graphs;
mod harness;
mod listing;
mod mazes;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/oracle/mod.rs"]
mod oracle;
mod preparing;
mod rivals;
mod stepping;

use std::time::Duration;

use criterion::Criterion;

/// The binary's allocator, for ratmaze and its rivals alike.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    for bench in [
        preparing::read,
        preparing::prune,
        preparing::plan,
        counting::frontier,
        counting::dfs,
        asking::questions,
        asking::rules,
        asking::estimate,
        listing::list,
        finding::first,
        finding::shortest,
        stepping::cheapest,
        stepping::king,
        stepping::sparse,
        graphs::list,
    ] {
        bench(&mut criterion);
    }
    criterion.final_summary();
}
