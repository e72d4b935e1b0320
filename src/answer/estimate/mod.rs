//! Estimates a count that is too dear to make: the cheap `parts` of the maze are counted, and the others sampled.

mod parts;

use std::f64::consts::LN_10;
use std::fmt;
use std::time::{Duration, Instant};

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::engine::sampling::{GUESS_COST, SAMPLE_COST, Sampler, interval};
use crate::prune::{Prepared, prepare};
use crate::{Engine, Error, Maze, Options, Tuning, count, info};

/// The share of the effort that may go into counting, and into planning a count that may turn out too dear.
const COUNTING_SHARE: f64 = 0.6;
const PLANNING_SHARE: f64 = 0.05;

/// How much work an estimate gets. More narrows its interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// About this long, on every thread.
    Time(Duration),
    /// So many samples in all. One seed then gives one result, on any number of threads.
    Samples(u64),
}

impl Default for Effort {
    fn default() -> Effort {
        Effort::Time(Duration::from_secs(10))
    }
}

/// An estimate of the number of paths. The decimal logarithms are minus infinity if there is no path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// Of the estimate, which is unbiased.
    pub log10: f64,
    /// Of the lower end of its 95% interval.
    pub log10_low: f64,
    /// Of the upper end.
    pub log10_high: f64,
    /// The count, if it was cheap enough to make. All three logarithms are then its own.
    pub exact: Option<UBig>,
}

/// Estimates the number of paths, or counts them if that takes less than `effort`.
///
/// Fails with [`Error::Unreliable`] rather than give an interval that cannot be trusted, and with [`Error::Input`] under
/// a length limit or a subset of the moves, unless the paths can be counted.
///
/// ```
/// use ratmaze::{Effort, Maze, Options};
///
/// let maze = Maze::from_fn(27, 27, |_| true)?;
/// let estimate = ratmaze::estimate(&maze, &Options::default(), Effort::Samples(20_000), 1)?;
/// assert!(estimate.exact.is_none() && (estimate.log10 - 163.24).abs() < 0.1);
/// # Ok::<(), ratmaze::Error>(())
/// ```
pub fn estimate(maze: &Maze, options: &Options, effort: Effort, seed: u64) -> Result<Estimate, Error> {
    let began = Instant::now();
    let ready = match prepare(maze, true) {
        Prepared::NoPath(_) => return Ok(exactly(UBig::ZERO)),
        Prepared::EmptyPath => return Ok(exactly(UBig::ONE)),
        Prepared::Ready(ready) => ready,
    };
    let can_sample = ready.maze.demands.is_only_cells();
    let parts = match &ready.gates {
        Some(gates) if can_sample => parts::parts(&ready.maze, gates),
        _ => vec![ready.maze.clone().into_owned()],
    };
    let (counted, dear) = count_cheap_parts(parts, options, effort)?;
    if dear.is_empty() || counted.is_zero() {
        return Ok(exactly(counted));
    } else if !can_sample {
        return Err(Error::input(
            "an estimate cannot keep to a length limit or to some moves, and these paths are too dear to count instead; drop that rule",
        ));
    }

    let cells: usize = dear.iter().map(Maze::open_cells).sum();
    let cores = options.core_count() as f64;
    let runs = options.in_pool(|| match effort {
        Effort::Samples(samples) => {
            Sampler::new(&dear, samples as f64 * cells as f64 * SAMPLE_COST, seed, options)?.by_samples(samples)
        }
        Effort::Time(time) if cells as f64 * GUESS_COST * 1e-9 > time.as_secs_f64() => Ok(Vec::new()),
        Effort::Time(time) => {
            Sampler::new(&dear, time.saturating_sub(began.elapsed()).as_secs_f64() * 1e9 * cores, seed, options)?
                .by_time(began + time.min(Duration::from_secs(1 << 32)))
        }
    })?;
    let living = runs.iter().filter(|run| run.is_finite()).count();
    let logarithms = interval(&runs).ok_or(Error::Unreliable { runs: runs.len(), living })?;
    let [log10_low, log10, log10_high] = logarithms.map(|natural| natural / LN_10 + log10(&counted));
    Ok(Estimate { log10, log10_low, log10_high, exact: None })
}

/// The product of their counts, and the other parts.
fn count_cheap_parts(mut parts: Vec<Maze>, options: &Options, effort: Effort) -> Result<(UBig, Vec<Maze>), Error> {
    let cells: usize = parts.iter().map(Maze::open_cells).sum();
    // With a fixed number of samples, the choice must not depend on the threads.
    let (seconds, threads) = match effort {
        Effort::Time(time) => (time.as_secs_f64(), options.threads),
        Effort::Samples(samples) => (samples as f64 * cells as f64 * SAMPLE_COST * 1e-9, 1.try_into().ok()),
    };
    let (mut left, mut counted, mut dear) = (COUNTING_SHARE * seconds, UBig::ONE, Vec::new());
    parts.sort_by_key(Maze::open_cells);
    for part in parts {
        let planning_seconds = Some(PLANNING_SHARE * seconds * (part.open_cells() as f64 / cells as f64).sqrt());
        let tuning = Tuning { planning_seconds, ..options.tuning.clone() };
        let counting = Options {
            engine: Engine::Auto,
            prune: true,
            checkpoints: None,
            tuning,
            monitor: options.monitor.quiet(),
            ..options.clone()
        };
        let info = info(&part, &Options { threads, ..counting.clone() })?;
        let (cost, bytes) = info.forecast.map_or((0.0, 0.0), |forecast| (forecast.seconds, forecast.bytes));
        let is_planned = info.forecast.is_none_or(|forecast| !forecast.lower_bound);
        if is_planned && cost <= left.max(0.01) && bytes <= info.memory_limit as f64 && !options.tuning.never_counts {
            left -= cost;
            counted *= count(&part, &counting)?;
        } else {
            dear.push(part);
        }
    }
    Ok((counted, dear))
}

fn exactly(count: UBig) -> Estimate {
    let log10 = log10(&count);
    Estimate { log10, log10_low: log10, log10_high: log10, exact: Some(count) }
}

fn log10(number: &UBig) -> f64 {
    let dropped = number.bit_len().saturating_sub(64);
    (number >> dropped).to_f64().value().log10() + dropped as f64 * std::f64::consts::LOG10_2
}

/// Such as `about 7.9e579 (95%: 6.8e579 to 9.2e579)`, or `exactly 12`.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(count) = &self.exact {
            return write!(f, "exactly {count}");
        }
        // Enough digits to tell the ends apart, which are rounded outward.
        let decimals = (0.5 - (self.log10_high - self.log10_low).log10()).clamp(1.0, 5.0) as usize;
        let number = |log10: f64, round: fn(f64) -> f64| {
            let (exponent, unit) = (log10.floor(), 10f64.powi(decimals as i32));
            let mantissa = round(10f64.powf(log10 - exponent) * unit) / unit;
            let (mantissa, exponent) = if mantissa >= 10.0 { (1.0, exponent + 1.0) } else { (mantissa, exponent) };
            format!("{mantissa:.decimals$}e{exponent}")
        };
        let (low, high) = (number(self.log10_low, f64::floor), number(self.log10_high, f64::ceil));
        write!(f, "about {} (95%: {low} to {high})", number(self.log10, f64::round))
    }
}
