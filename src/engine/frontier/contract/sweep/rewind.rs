//! Runs a pass backward from one state, to every state of its input that it can have come from.

use smallvec::{SmallVec, smallvec};

use super::effect::{self, Factor, Term, WeightedLink};
use super::program::{Digits, digit, ends_before};
use crate::engine::frontier::common::tracer::{Place, Tracer};
use crate::engine::frontier::common::weights::{Traceable, trimmed};
use crate::engine::frontier::contract::layout::{Key, Layout};
use crate::engine::frontier::contract::run::Run;
use crate::engine::frontier::contract::table::Table;
use crate::engine::frontier::pattern::MAX_ENDS;
use crate::engine::frontier::window::{Absorption, Window};

/// A state somewhere in the pass, and as bits the later links that were used to go on from it.
#[derive(Clone, Copy)]
pub struct Way {
    digits: Digits,
    pattern: u32,
    used: u64,
}

struct LinkTerms {
    absorption: Absorption,
    terms: Vec<Term>,
    /// The link's own states when unused and when used.
    states: [usize; 2],
}

pub struct Rewind<'a, W: Traceable> {
    run: &'a Run<'a, W>,
    /// The table and then its links.
    inputs: &'a [Table<'a, W>],
    output: &'a Table<'a, W>,
    layouts: [Layout; 2],
    steps: Vec<LinkTerms>,
    /// The links with a weight other than one, as bits.
    weighted: u64,
}

impl<'a, W: Traceable> Rewind<'a, W> {
    pub fn new(run: &'a Run<'a, W>, inputs: &'a [Table<'a, W>], output: &'a Table<'a, W>) -> Self {
        let (mut window, mut weighted) = (Window::new(&inputs[0].boundary), 0);
        let step = |(index, piece): (usize, &Table<W>)| {
            let link: WeightedLink = super::as_link(run.weights, piece, &mut Vec::new());
            weighted |= u64::from(link.factors.iter().flatten().any(|&factor| factor != Factor::One)) << index;
            let before = window.boundary.clone();
            let absorption = window.absorb(link.slots).expect("the pass has run");
            let [ones, others] =
                absorption.old.map(|position| position.map_or(0..1, |position| before[position].kind().digits()));
            let present = ones.flat_map(|one| others.clone().map(move |other| 1 << effect::pair([one, other]))).sum();
            let states = super::link_states(piece).map(|state| state.unwrap_or(0));
            LinkTerms { terms: effect::terms(&absorption, &link, present), absorption, states }
        };
        let steps = inputs[1..].iter().enumerate().map(step).collect();
        Rewind { run, inputs, output, layouts: [inputs[0].layout(), output.layout()], steps, weighted }
    }

    /// The place in each of the inputs. `ways` is scratch space.
    pub fn pick(&self, tracer: &mut Tracer<W::Lane>, place: Place, ways: &mut [Vec<Way>; 2]) -> SmallVec<[Place; 12]> {
        let (input, weights) = (&self.inputs[0], self.run.weights);
        self.list_ways(place.state, ways);
        let terms = ways[0].iter().filter_map(|way| {
            let layout = &self.layouts[0];
            let keys = (0..layout.slots()).filter_map(|position| layout.key(position, digit(way.digits, position)));
            let state = layout.first_state(keys.fold(Key::default(), |sum, key| sum + key)) + way.pattern as usize;
            (!trimmed(input.weight(state, 0)).is_empty()).then(|| (state, way.used, self.factor(way.used, 0)))
        });
        let (terms, one): (Vec<_>, _) = (terms.collect(), [weights.one()]);
        let total = (self.output.weight(place.state, 0), place.degree);
        let (&(state, used, _), [degree, mut left]) =
            tracer.pick(self.run.weights, total, &terms, |(state, _, factor)| {
                [input.weight(*state, 0), factor.as_deref().unwrap_or(&one)]
            });
        let mut places = smallvec![Place { state, degree }];
        for link in 0..self.steps.len() {
            let (state, weight) = self.link_state(link, used);
            let mut degree = 0;
            if left > 0 {
                let [all, later] = [link, link + 1].map(|from| self.factor(used, from).unwrap_or_else(|| one.into()));
                [degree, left] = tracer.divide(self.run.weights, (&all, left), [weight, &later]);
            }
            places.push(Place { state, degree });
        }
        places
    }

    /// With its weight. The bits of `used` are the links that were used.
    fn link_state(&self, link: usize, used: u64) -> (usize, &[W::Lane]) {
        let state = self.steps[link].states[(used >> link & 1) as usize];
        (state, self.inputs[link + 1].weight(state, 0))
    }

    /// Leaves the ways into `state` in the first list.
    fn list_ways(&self, state: usize, [ways, earlier]: &mut [Vec<Way>; 2]) {
        let (digits, pattern) = self.layouts[1].locate(state);
        ways.clear();
        ways.push(Way {
            digits: digits.rev().fold(0, |packed, digit| packed << 2 | u64::from(digit)),
            pattern: pattern as u32,
            used: 0,
        });
        for (index, LinkTerms { absorption, terms, .. }) in self.steps.iter().enumerate().rev() {
            earlier.clear();
            for way in ways.iter() {
                let after = absorption.new.map(|new| new.map_or(0, |(_, position)| digit(way.digits, position)));
                for term in terms.iter().filter(|term| term.target == after) {
                    let digits = absorption.restore(way.digits, 2, [term.source as u64 / 3, term.source as u64 % 3]);
                    let used = way.used | u64::from(term.used) << index;
                    let ends = usize::from(ends_before(digits, MAX_ENDS));
                    match term.effect.change(ends_before(digits, absorption.position()), ends) {
                        None => earlier.push(Way { digits, used, ..*way }),
                        Some(change) => {
                            let sources = self.run.maps.sources(ends, change, way.pattern);
                            earlier.extend(sources.iter().map(|&pattern| Way { digits, pattern, used }));
                        }
                    }
                }
            }
            std::mem::swap(ways, earlier);
        }
    }

    /// The product of the weights of the links from one on, unless it is one.
    fn factor(&self, used: u64, from: usize) -> Option<Vec<W::Lane>> {
        let links = (from..self.steps.len()).filter(|link| self.weighted >> link & 1 == 1);
        links.map(|link| self.link_state(link, used).1).fold(None, |product: Option<Vec<W::Lane>>, weight| {
            Some(product.map_or_else(|| weight.to_vec(), |product| self.run.product(trimmed(&product), weight)))
        })
    }
}
