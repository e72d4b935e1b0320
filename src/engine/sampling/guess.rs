//! A guess at the number of ways to finish each state: a product of factors, one for each window of a few wires.
//!
//! It is worked out backward from the last cell. Each cell is summed over exactly on the wires around it, and the result
//! is fitted by the factors again. So it knows of the walls ahead, and of loops that would close within a window.
//! A poor guess only widens the interval: every factor is above zero, and they all cancel in the end.

use std::sync::LazyLock;

use super::order::CellOrder;
use super::pockets::{self, Pockets};
use super::wires::{CellWiring, Role, WINDOW};
use crate::engine::brackets::{CLOSING, EMPTY, FAR, Meeting, OPENING, partner};
use crate::{Error, Monitor};

/// The windows that hold one of a cell's two wires, and the wires that those span.
pub const TOUCHED: usize = WINDOW + 1;
const SPAN: usize = 2 * WINDOW;
/// Where a cell's own symbols are among those of its span.
pub const PAIR_SHIFT: usize = 2 * (WINDOW - 1);

const ENTRIES: usize = 1 << (2 * WINDOW);
const FITTED: usize = 3usize.pow(WINDOW as u32);
const LEAST_FACTOR: f32 = 1e-4;
/// How often each symbol is taken to occur, where a fit must weigh one state against another.
const SHARES: [f32; 3] = [0.5, 0.25, 0.25];

/// The factor for each setting of a window.
pub type Factors = [f32; ENTRIES];
/// Only for the settings with no far end.
type Fitted = [f32; FITTED];

/// For each setting, the fitted ones that it is the mean of: a far end is taken for either bracket.
static READINGS: LazyLock<Vec<Vec<u16>>> = LazyLock::new(|| {
    let readings = |setting: u32| {
        (0..WINDOW).rev().fold(vec![0], |readings, wire| {
            let symbol = setting >> (2 * wire) & 3;
            let symbols = if symbol == FAR { OPENING..=CLOSING } else { symbol..=symbol };
            readings.iter().flat_map(|higher| symbols.clone().map(move |symbol| 3 * higher + symbol as u16)).collect()
        })
    };
    (0..ENTRIES as u32).map(readings).collect()
});

fn expand(fitted: &Fitted, factors: &mut Factors) {
    for (factor, readings) in factors.iter_mut().zip(&*READINGS) {
        *factor = readings.iter().map(|&index| fitted[usize::from(index)]).sum::<f32>() / readings.len() as f32;
    }
}

/// The product of consecutive windows over the symbols in `span`.
#[inline(always)]
pub fn product<const WINDOWS: usize>(windows: &[Factors; WINDOWS], span: u32) -> f32 {
    let mut product = windows[0][span as usize % ENTRIES];
    for index in 1..WINDOWS {
        product *= windows[index][(span >> (2 * index)) as usize % ENTRIES];
    }
    product
}

/// The windows that hold a wire of `step`, of all windows by their first wire.
pub fn touched<'a, T>(windows: &'a mut [T], step: &CellWiring) -> &'a mut [T; TOUCHED] {
    windows[step.wire + 1 - WINDOW..].first_chunk_mut().expect("the wires are padded")
}

pub struct Guess {
    /// Every window before the first step.
    pub first: Vec<Factors>,
    /// The windows that each step touches, after it.
    after: Vec<[Fitted; TOUCHED]>,
    pub looks: Vec<(usize, Pockets)>,
}

impl Guess {
    pub const BYTES_PER_STEP: usize = size_of::<[Fitted; TOUCHED]>();

    pub fn new(sweep: &CellOrder, monitor: &Monitor) -> Result<Guess, Error> {
        let (mut fitted, mut windows) = (vec![[1.0; FITTED]; sweep.wires], vec![[1.0; ENTRIES]; sweep.wires]);
        let (mut has_passage, mut after) = (vec![false; sweep.wires], Vec::with_capacity(sweep.steps.len()));
        // A path takes one exit of them all.
        let exit_odds = 1.0 / sweep.steps.iter().filter(|step| matches!(step.role, Role::Exit { .. })).count() as f32;
        for step in sweep.steps.iter().rev() {
            monitor.check()?;
            has_passage[step.wire..][..2].copy_from_slice(&step.inputs);
            let (fitted, windows) = (touched(&mut fitted, step), touched(&mut windows, step));
            let before = fit(step, windows, &has_passage[step.wire + 1 - WINDOW..][..SPAN], exit_odds);
            after.push(std::mem::replace(fitted, before));
            fitted.iter().zip(windows).for_each(|(fitted, factors)| expand(fitted, factors));
        }
        after.reverse();
        Ok(Guess { first: windows, after, looks: pockets::looks(sweep) })
    }

    /// Brings the windows that the step with this index touches to what they are after it.
    pub fn advance(&self, index: usize, windows: &mut [Factors; TOUCHED]) {
        self.after[index].iter().zip(windows).for_each(|(fitted, factors)| expand(fitted, factors));
    }
}

/// Each setting of the wires that have passages, with how often it is taken to occur.
fn settings(has_passage: &[bool]) -> Vec<(u32, f32)> {
    has_passage.iter().rev().fold(vec![(0, 1.0)], |settings, &has_passage| {
        let symbols = EMPTY..=if has_passage { CLOSING } else { EMPTY };
        let longer = |&(higher, share): &(u32, f32)| {
            symbols.clone().map(move |symbol| (higher << 2 | symbol, share * SHARES[symbol as usize]))
        };
        settings.iter().flat_map(longer).collect()
    })
}

/// The windows before `step`, from those after it. They are a Markov chain with the marginals of the exact sum.
fn fit(step: &CellWiring, after: &[Factors; TOUCHED], has_passage: &[bool], exit_odds: f32) -> [Fitted; TOUCHED] {
    let outcomes: [_; 16] = std::array::from_fn(|pair| step.outcome(pair as u32));
    let mut marginals = [[0.0f32; ENTRIES]; TOUCHED];
    let (lows, highs) = (settings(&has_passage[..WINDOW]), settings(&has_passage[WINDOW..]));
    for (&(high, high_share), &(low, low_share)) in
        highs.iter().flat_map(|high| lows.iter().map(move |low| (high, low)))
    {
        let span = high << (2 * WINDOW) | low;
        let (pair, mut rest) = (span >> PAIR_SHIFT & 15, span & !(15 << PAIR_SHIFT));
        let outcome = &outcomes[pair as usize];
        let symbol_at = |wire: usize| (wire < SPAN).then(|| span >> (2 * wire) & 3);
        if let Some(Meeting::Relabels(side, symbol)) = outcome.meeting
            && let Some(wire) = partner(WINDOW - 1 + side, pair >> (2 * side) & 3, symbol_at)
        {
            rest = rest & !(3 << (2 * wire)) | symbol << (2 * wire);
        }
        let odds = |way: u32| if matches!(step.role, Role::Exit { .. }) && pair | way != 0 { exit_odds } else { 1.0 };
        let ways =
            outcome.ways[..outcome.count].iter().map(|&way| odds(way) * product(after, rest | way << PAIR_SHIFT));
        let weight = ways.sum::<f32>() * high_share * low_share;
        (0..TOUCHED).for_each(|index| marginals[index][(span >> (2 * index)) as usize % ENTRIES] += weight);
    }

    let mut fitted = [[1.0; FITTED]; TOUCHED];
    for (index, marginal) in marginals.iter().enumerate() {
        let total: f32 = marginal.iter().sum();
        for (setting, share) in settings(&has_passage[index..][..WINDOW]) {
            // Each window but the first is conditional on all its wires but the last.
            let (known, last) = (setting as usize % (ENTRIES / 4), setting as usize / (ENTRIES / 4));
            let given: f32 = marginal[known..].iter().step_by(ENTRIES / 4).sum();
            let expected = if index == 0 { total * share } else { given * SHARES[last] };
            let factor = if expected > 0.0 { marginal[setting as usize] / expected } else { 1.0 };
            fitted[index][usize::from(READINGS[setting as usize][0])] = factor.max(LEAST_FACTOR);
        }
    }
    fitted
}
