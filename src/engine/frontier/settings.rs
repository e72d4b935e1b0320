//! The engine's thresholds. None of them changes an answer.

use fearless_simd::Level;

use crate::control::tuning::{SimdLevel, Tuning};
use crate::numbers::random::Random;
use crate::{Error, Monitor};

pub struct Settings {
    pub level: Level,
    /// The size that a batch's scratch table aims for: a good part of a core's second-level cache.
    pub cache_bytes: usize,
    /// A pass over fewer lanes is over before another worker could wake.
    pub parallel_lanes: usize,
    /// Nanoseconds of work that are worth a task.
    pub task_cost: f64,
    /// Nanoseconds of a join after which it can pause for a checkpoint.
    pub slice_cost: f64,
    /// The states that a bin of a sparse table aims for, so that it stays in cache.
    pub bin_states: usize,
    /// The slot from which a sparse table takes new ones. The higher it is, the longer the states.
    pub first_slot: usize,
    /// The share of a pass that may go into the distances by which it drops states.
    pub distance_share: f64,
    #[cfg(feature = "tuning")]
    tuning: Tuning,
}

impl Settings {
    pub fn new(tuning: Tuning) -> Settings {
        let seed = tuning.frontier_seed;
        let usual = Settings {
            level: level(tuning.simd),
            cache_bytes: 400 << 10,
            parallel_lanes: 1 << 15,
            task_cost: 1e5,
            slice_cost: 5e9,
            bin_states: 2048,
            first_slot: 1,
            distance_share: 1.0,
            #[cfg(feature = "tuning")]
            tuning,
        };
        if seed == 0 {
            return usual;
        }
        let mut random = Random::new(seed);
        Settings {
            cache_bytes: 1 << random.below(20),
            parallel_lanes: random.below(64),
            task_cost: (1 << random.below(16)) as f64,
            slice_cost: (1 << (6 + random.below(12))) as f64,
            bin_states: 1 << random.below(7),
            first_slot: [1, 1, 12, 20, 28, 60][random.below(6)],
            distance_share: [1.0, 1e9, 1e9][random.below(3)],
            ..usual
        }
    }

    /// A count that has just saved a checkpoint stops if it has been cancelled.
    pub fn after_save(&self, monitor: &Monitor) -> Result<(), Error> {
        if self.tuning().cancels_at_save {
            monitor.cancel();
        }
        monitor.check()
    }

    /// As [`Options::tuning`](crate::Options::tuning).
    #[inline(always)]
    pub fn tuning(&self) -> Tuning {
        #[cfg(feature = "tuning")]
        return self.tuning.clone();
        #[cfg(not(feature = "tuning"))]
        Tuning::default()
    }

    /// The instructions with which joins by blocks multiply whole numbers in vectors, if the processor has them.
    #[cfg(target_arch = "x86_64")]
    pub fn vector_multiplier(&self) -> Option<fearless_simd::x86::Avx512> {
        self.level.as_avx512()
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn vector_multiplier(&self) -> Option<std::convert::Infallible> {
        None
    }
}

fn level(cap: SimdLevel) -> Level {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = best.as_avx2().map(Level::Avx2).filter(|_| cap == SimdLevel::Avx2);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = None;
    if cap == SimdLevel::Baseline { Level::baseline() } else { lower.unwrap_or(best) }
}
