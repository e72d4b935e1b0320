//! Timing that cannot leave out the check of the answer.

use std::num::NonZeroUsize;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};
use ratmaze::{Engine, Options};

pub struct Group<'a>(pub BenchmarkGroup<'a, WallTime>);

impl<'a> Group<'a> {
    pub fn new(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
        let mut group = criterion.benchmark_group(name);
        // Linear sampling would run even the slowest work 55 times.
        group.sampling_mode(SamplingMode::Flat);
        Group(group)
    }

    /// Checks one untimed answer, which also builds any lazy input, then times `work`. Neither runs if the filter
    /// leaves the benchmark out.
    pub fn measure<T>(&mut self, name: String, work: impl Fn() -> T, check: impl FnOnce(T)) {
        let mut check = Some(check);
        self.0.bench_function(name, |bencher| {
            if let Some(check) = check.take() {
                check(work());
            }
            bencher.iter(&work);
        });
    }
}

pub fn options(engine: Engine, threads: usize) -> Options {
    Options { engine, threads: NonZeroUsize::new(threads), ..Options::default() }
}
