//! One sweep of a population of samples, which gives an unbiased estimate of the count: sequential Monte Carlo.
//!
//! A sample is a state of the wires. At each cell it goes on in one of its ways, by their guesses, and its weight takes
//! up what the guess had wrong. Once the weights are uneven, the heavy samples are copied and the light ones dropped.

use super::guess::{self, Factors, Guess, PAIR_SHIFT, TOUCHED, product};
use super::order::CellOrder;
use super::pockets::Pockets;
use super::wires::{CellWiring, Role, WINDOW};
use crate::engine::brackets::{Meeting, Symbol, partner};
use crate::numbers::random::Random;

/// The samples are drawn anew when they are worth less than this share of as many even ones.
const LEAST_WORTH: f64 = 0.8;

/// The wires of a sample at four to a byte, three bytes that let any of them be read as a word, and whether it has
/// taken an exit.
pub fn sample_bytes(sweep: &CellOrder) -> usize {
    (sweep.wires.div_ceil(4) + 4).next_multiple_of(8)
}

/// The symbols from `wire` on. At least twelve are there.
#[inline(always)]
fn read(state: &[u8], wire: usize) -> u32 {
    u32::from_le_bytes(*state[wire / 4..].first_chunk().expect("a state is padded")) >> (wire % 4 * 2)
}

/// Flips the bits of `change` in the symbols from `wire` on.
#[inline(always)]
fn flip(state: &mut [u8], wire: usize, change: u32) {
    let bytes: &mut [u8; 4] = state[wire / 4..].first_chunk_mut().expect("a state is padded");
    *bytes = (u32::from_le_bytes(*bytes) ^ change << (wire % 4 * 2)).to_le_bytes();
}

struct Population {
    states: Vec<u8>,
    state_bytes: usize,
    /// Times `e` to the `scale`: the paths that each sample stands for, times its guess.
    weights: Vec<f32>,
    scale: f64,
    windows: Vec<Factors>,
    /// The logarithm of the paths that are complete.
    complete: f64,
}

/// The logarithm of the estimate, or minus infinity if the run died out. `None` if `goes_on` said no.
pub fn run(
    sweep: &CellOrder,
    guess: &Guess,
    samples: usize,
    random: &mut Random,
    goes_on: impl Fn() -> bool,
) -> Option<f64> {
    let (state_bytes, windows) = (sample_bytes(sweep), guess.first.clone());
    let (states, weights) = (vec![0; samples * state_bytes], vec![1.0; samples]);
    let mut population = Population { states, state_bytes, weights, scale: 0.0, windows, complete: f64::NEG_INFINITY };
    population.scale = log_guess(&population.windows, &population.states) - (samples as f64).ln();
    let mut spare = vec![0; population.states.len()];
    let (mut mean, mut looks) = (1.0, guess.looks.iter().peekable());
    for (index, step) in sweep.steps.iter().enumerate() {
        goes_on().then_some(())?;
        if let Some((_, pockets)) = looks.next_if(|look| look.0 == index) {
            population.drop_doomed(pockets);
        }
        let before = *guess::touched(&mut population.windows, step);
        guess.advance(index, guess::touched(&mut population.windows, step));
        let factor = (1.0 / mean) as f32;
        population.scale -= f64::from(factor).ln();
        let complete_before = population.complete;
        match step.role {
            Role::Exit { .. } => population.advance::<3>(step, &before, factor, random.word() as u32),
            _ => population.advance::<2>(step, &before, factor, random.word() as u32),
        }
        let (sum, squares) = moments(&population.weights);
        if sum == 0.0 {
            // If the last samples died instead of finishing, the paths that ended earlier may be a tiny part of all.
            return Some(if population.complete > complete_before { population.complete } else { f64::NEG_INFINITY });
        }
        mean = sum / samples as f64;
        if sum * mean < LEAST_WORTH * squares {
            population.resample(random.fraction(), &mut spare);
        }
    }
    Some(population.complete)
}

fn log_guess(windows: &[Factors], state: &[u8]) -> f64 {
    windows
        .iter()
        .enumerate()
        .map(|(wire, window)| f64::from(product(std::array::from_ref(window), read(state, wire))).ln())
        .sum()
}

/// The sum, and that of the squares. Summed in lanes, so that it vectorises.
fn moments(weights: &[f32]) -> (f64, f64) {
    let (mut sums, mut squares) = ([0.0; 8], [0.0; 8]);
    for weights in weights.chunks(8) {
        for ((sum, square), &weight) in sums.iter_mut().zip(&mut squares).zip(weights) {
            *sum += f64::from(weight);
            *square += f64::from(weight).powi(2);
        }
    }
    (sums.iter().sum(), squares.iter().sum())
}

impl Population {
    /// Takes every sample through a cell with up to `WAYS` ways on, and multiplies its weight by `factor`. One `dial`
    /// makes all the choices: it turns by each sample's odds, so that copies part in just their proportions.
    fn advance<const WAYS: usize>(
        &mut self,
        step: &CellWiring,
        before: &[Factors; TOUCHED],
        factor: f32,
        mut dial: u32,
    ) {
        let outcomes: [_; 16] = std::array::from_fn(|pair| step.outcome(pair as u32));
        let is_way = outcomes.map(|outcome| std::array::from_fn::<_, WAYS, _>(|way| f32::from(way < outcome.count)));
        let (after, first) = (*guess::touched(&mut self.windows, step), step.wire + 1 - WINDOW);
        let mut complete = 0.0;
        for (state, weight) in self.states.chunks_exact_mut(self.state_bytes).zip(&mut self.weights) {
            if *weight == 0.0 {
                continue;
            }
            let span = read(state, first);
            let (pair, rest) = (span >> PAIR_SHIFT & 15, span & !(15 << PAIR_SHIFT));
            let outcome = &outcomes[pair as usize];
            let mut odds: [f32; WAYS] = std::array::from_fn(|way| {
                is_way[pair as usize][way] * product(&after, rest | outcome.ways[way] << PAIR_SHIFT)
            });
            if WAYS == 3 {
                let (has_left, is_last) = (state[state.len() - 1] != 0, step.role == Role::Exit { is_last: true });
                let is_barred = |way: u32| if pair | way != 0 { has_left } else { is_last && !has_left };
                (0..WAYS).filter(|&way| is_barred(outcome.ways[way])).for_each(|way| odds[way] = 0.0);
            }
            let total: f32 = odds.iter().sum();
            *weight *= factor * total / product(before, span);

            // Past the last way with any odds, the mark is 2 to the 32, which the dial never reaches.
            let mark = |ways: usize| (odds[..ways].iter().sum::<f32>() / total * 2f32.powi(32)) as i64;
            let chosen = (1..WAYS).map(|ways| usize::from(i64::from(dial) >= mark(ways))).sum::<usize>();
            dial = dial.wrapping_sub(mark(1) as u32);
            flip(state, step.wire, pair ^ outcome.ways[chosen]);
            if WAYS == 3 && pair | outcome.ways[chosen] != 0 {
                state[state.len() - 1] = 1;
            }
            if let Some(Meeting::Relabels(side, symbol)) = outcome.meeting {
                *weight *= relabel(state, &self.windows, step.wire + side, pair >> (2 * side) & 3, symbol);
            } else if outcome.meeting == Some(Meeting::Complete) {
                let is_alone = state[..state.len() - 1].iter().all(|&symbols| symbols == 0);
                complete += if is_alone { f64::from(*weight) } else { 0.0 };
                *weight = 0.0;
            }
        }
        if complete > 0.0 && step.may_complete {
            let paths = complete.ln() + self.scale - log_guess(&self.windows, &vec![0; self.state_bytes]);
            self.complete = self.complete.max(paths) + (-(self.complete - paths).abs()).exp().ln_1p();
        }
    }

    fn drop_doomed(&mut self, pockets: &Pockets) {
        let mut scratch = Vec::new();
        for (state, weight) in self.states.chunks_exact(self.state_bytes).zip(&mut self.weights) {
            if *weight != 0.0 && pockets.doom(|wire| read(state, wire) & 3, &mut scratch) {
                *weight = 0.0;
            }
        }
    }

    /// Systematic resampling. It keeps relatives side by side, so every family keeps its share to within one sample.
    fn resample(&mut self, offset: f64, spare: &mut Vec<u8>) {
        let samples = self.weights.len();
        let mean = self.weights.iter().copied().map(f64::from).sum::<f64>() / samples as f64;
        let (mut reached, mut copies) = (offset, 0);
        for (state, &weight) in self.states.chunks_exact(self.state_bytes).zip(&self.weights) {
            reached += f64::from(weight) / mean;
            while copies < samples.min(reached as usize) {
                spare[copies * state.len()..][..state.len()].copy_from_slice(state);
                copies += 1;
            }
        }
        std::mem::swap(&mut self.states, spare);
        // Rounding may leave the last place empty.
        self.weights[..copies].fill(mean as f32);
        self.weights[copies..].fill(0.0);
    }
}

/// Gives the partner of the `bracket` that was on `wire` another symbol. Returns the factor on the guess.
#[inline(always)]
fn relabel(state: &mut [u8], windows: &[Factors], wire: usize, bracket: Symbol, symbol: Symbol) -> f32 {
    let wire = partner(wire, bracket, |wire| Some(read(state, wire) & 3)).expect("brackets are balanced");
    let first = wire + 1 - WINDOW;
    let (windows, span) = (windows[first..].first_chunk::<WINDOW>().expect("the wires are padded"), read(state, first));
    let change = (span >> PAIR_SHIFT & 3) ^ symbol;
    flip(state, wire, change);
    product(windows, span ^ change << PAIR_SHIFT) / product(windows, span)
}
