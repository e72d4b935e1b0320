//! The proposal that samples are drawn from: an order of the cells and a guess for it, chosen by trial.

use rayon::prelude::*;

use super::guess::Guess;
use super::order::{self, CellOrder};
use super::run::run;
use crate::graph::Grid;
use crate::numbers::random::Random;
use crate::{Error, Monitor};

/// Nanoseconds for each cell: to make the guess, and to take one sample through.
pub const GUESS_COST: f64 = 4e4;
pub const SAMPLE_COST: f64 = 20.0;

const TRIALS: usize = 4;
const TRIAL_SAMPLES: usize = 1000;
/// Trials whose logarithms are so close need no rivals.
const CLOSE: f64 = 0.7;

pub struct Proposal {
    pub sweep: CellOrder,
    pub guess: Guess,
}

impl Proposal {
    /// How many proposals can be tried in so many nanoseconds for each cell.
    pub fn affordable(effort: f64) -> usize {
        (effort / (GUESS_COST + (TRIALS * TRIAL_SAMPLES) as f64 * SAMPLE_COST)) as usize
    }

    /// The best of up to so many `rivals` through the pruned `maze`. Every proposal has the same mean, so the one whose
    /// typical run is highest is the one that loses least to rare large runs. It tries so many `at_once`.
    pub fn new(maze: &Grid, rivals: usize, at_once: usize, seed: u64, monitor: &Monitor) -> Result<Proposal, Error> {
        let lay = |turn| {
            let sweep = order::sweep(maze, turn);
            Guess::new(&sweep, monitor).map(|guess| Proposal { sweep, guess })
        };
        let turns = order::turns(maze);
        let first = lay(turns[0])?;
        if rivals < 2 {
            return Ok(first);
        }
        let trials = first.trials(seed, monitor);
        if trials[TRIALS - 1] - trials[0] < CLOSE {
            return Ok(first);
        }
        let typical = |trials: &[f64; TRIALS]| trials[TRIALS / 2 - 1] + trials[TRIALS / 2];
        let mut best = (trials, first);
        for turns in turns[1..rivals.min(turns.len())].chunks(at_once.min(rayon::current_num_threads())) {
            let tried = turns.par_iter().map(|&turn| lay(turn).map(|it| (it.trials(seed, monitor), it)));
            for rival in tried.collect::<Result<Vec<_>, Error>>()? {
                if typical(&rival.0) > typical(&best.0) {
                    best = rival;
                }
            }
        }
        Ok(best.1)
    }

    /// Ascending. They draw on streams that no run of the estimate uses, so the choice does not bias it.
    fn trials(&self, seed: u64, monitor: &Monitor) -> [f64; TRIALS] {
        let mut trials = [f64::NEG_INFINITY; TRIALS];
        trials.par_iter_mut().enumerate().for_each(|(index, trial)| {
            let mut random = Random::stream(seed, !(index as u64));
            *trial =
                run(&self.sweep, &self.guess, TRIAL_SAMPLES, &mut random, || monitor.check().is_ok()).unwrap_or(*trial);
        });
        trials.sort_by(f64::total_cmp);
        trials
    }
}
