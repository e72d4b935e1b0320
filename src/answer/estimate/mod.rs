//! Estimates a count that is too expensive to make: the cheap `parts` of the maze are counted, and the others sampled.

mod cheap;
mod parts;

use std::f64::consts::LN_10;
use std::fmt;
use std::time::{Duration, Instant};

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::choose::{Answerable, Choice, Form};
use super::pose::pose;
use crate::control::memory::Memory;
use crate::engine::sampling::{GUESS_COST, SAMPLE_COST, Sampler, interval};
use crate::graph::{Graph, Grid};
use crate::problem::with_graph;
use crate::prune::{Prepared, prepare};
use crate::{Error, Maze, Options};

/// For each open cell, the seconds and the bytes in which estimates of walled mazes have been seen to be reliable.
const RELIABLE_SECONDS: f64 = 1.3e-3;
const RELIABLE_BYTES: f64 = 6e3;
/// In a maze with more open cells, the runs mostly differ too much.
const RELIABLE_CELLS: usize = 50_000;

const CANNOT_SAMPLE: &str = "an estimate cannot keep to a length limit, to some moves, to other steps, to a graph or to the \
    shortest paths, and these paths cannot be counted instead in this time and memory; allow more of both, or drop \
    that rule";

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// How much work an estimate gets. More narrows its interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// About this long, on every thread.
    Time(Duration),
    /// So many samples in all. One seed then gives one result, whatever the threads and the memory.
    Samples(u64),
}

impl Effort {
    /// The time that an [`estimate`] of `maze` is likely to need, and no less than the default. `None` if its rules,
    /// its size or the memory make one unlikely.
    pub fn advised(maze: &Maze, options: &Options) -> Option<Duration> {
        let cells = maze.open_cells();
        let fits = options.memory().with(RELIABLE_BYTES * cells as f64).is_ok();
        let time = Duration::from_secs((RELIABLE_SECONDS * cells as f64).ceil() as u64);
        let is_plain = maze.has_plain_steps() && !maze.grid.has_rules() && !maze.only_shortest;
        (is_plain && cells <= RELIABLE_CELLS && fits).then(|| time.max(DEFAULT_TIME))
    }

    fn time(self) -> Option<Duration> {
        if let Effort::Time(time) = self { Some(time) } else { None }
    }

    /// Whether there is time to prepare the samples of so many cells.
    fn can_guess(self, cells: f64) -> bool {
        self.time().is_none_or(|time| cells * GUESS_COST * 1e-9 <= time.as_secs_f64())
    }
}

impl Default for Effort {
    fn default() -> Effort {
        Effort::Time(DEFAULT_TIME)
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
/// Fails with [`Error::Unreliable`] rather than give an interval that cannot be trusted. Unless the paths can be
/// counted, it fails with [`Error::Unsupported`] under any rule but cells to visit, and with other steps.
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
    let deadline = effort.time().map(|time| began + time.min(Duration::from_secs(1 << 32)));
    let (problem, memory) = pose(maze, options)?;
    with_graph!(problem, graph => estimate_in(graph, options, memory, effort, seed, deadline))
}

fn estimate_in<G: Answerable>(
    maze: &G,
    options: &Options,
    memory: Memory,
    effort: Effort,
    seed: u64,
    deadline: Option<Instant>,
) -> Result<Estimate, Error> {
    let ready = match prepare(maze, true, memory)? {
        Prepared::NoPath(_) => return Ok(exactly(UBig::ZERO)),
        Prepared::EmptyPath => return Ok(exactly(UBig::ONE)),
        Prepared::Ready(ready) => ready,
    };
    if let Some(grid) = Choice::Sparse.flattened(&ready, options)? {
        return estimate_in(&grid, options, ready.memory, effort, seed, deadline);
    }
    let grid = match G::form(&ready) {
        Form::Grid(grid) if grid.maze.demands.is_only_cells() => grid,
        _ => {
            let (whole, memory) = (vec![G::clone(&ready.maze)], ready.memory.with(ready.maze.bytes())?);
            let (counted, left) = options.in_pool(|| cheap::count(whole, false, options, memory, effort, deadline))?;
            return left.is_empty().then(|| exactly(counted)).ok_or_else(|| Error::unsupported(CANNOT_SAMPLE));
        }
    };
    let (parts, memory) = parts::parts(&grid.maze, grid.gates.as_deref().unwrap_or_default(), ready.memory)?;
    let (counted, expensive) = options.in_pool(|| cheap::count(parts, true, options, memory, effort, deadline))?;
    if expensive.is_empty() || counted.is_zero() {
        return Ok(exactly(counted));
    }

    let cells = expensive.iter().map(Grid::open_cells).sum::<usize>() as f64;
    let in_time = &Options { monitor: options.monitor.until(deadline), ..options.clone() };
    let runs = options.in_pool(|| match (effort, deadline) {
        (Effort::Samples(samples), _) => {
            Sampler::new(&expensive, samples as f64 * cells * SAMPLE_COST, seed, options, memory)?.by_samples(samples)
        }
        (_, Some(deadline)) if effort.can_guess(cells) => {
            let left = deadline.saturating_duration_since(Instant::now()).as_secs_f64() * 1e9;
            match Sampler::new(&expensive, left * options.core_count() as f64, seed, in_time, memory) {
                Err(Error::Cancelled) => Ok(Vec::new()),
                sampler => sampler?.by_time(deadline),
            }
        }
        _ => Ok(Vec::new()),
    })?;
    options.monitor.check()?;
    let living = runs.iter().filter(|run| run.is_finite()).count();
    let logarithms = interval(&runs).ok_or(Error::Unreliable { runs: runs.len(), living })?;
    let [log10_low, log10, log10_high] = logarithms.map(|natural| natural / LN_10 + log10(&counted));
    Ok(Estimate { log10, log10_low, log10_high, exact: None })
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
