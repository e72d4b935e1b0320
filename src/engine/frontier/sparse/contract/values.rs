//! The weights of the states that a join makes, from its terms.

use fearless_simd::Level;

use super::join::Terms;
use super::remainder::Remainder;
use super::table::{Part, Shape, Span};
use crate::engine::frontier::common::vectors::dispatch;
use crate::engine::frontier::common::weights::{Weights, trimmed};

/// How lengths are told apart.
#[derive(Clone, Copy)]
pub struct Lengths {
    pub limit: u32,
    /// The lengths of one state differ by multiples of 2 to this power.
    pub shift: u32,
}

impl Lengths {
    /// The length of the weight with this index in `span`.
    pub fn of(self, span: Span, index: u32) -> u32 {
        span.least + (index << self.shift)
    }

    /// Gives each of `made` the lengths that its terms reach, less those that cannot finish in time. Gives the number
    /// of all their weights.
    pub fn span_states<Lane>(
        self,
        [main, side]: [&[Span]; 2],
        terms: &Terms,
        made: &mut Part<Lane>,
        words: usize,
        remainder: Option<&Remainder>,
        level: Level,
    ) -> usize {
        // Until all terms are seen, `first` holds the greatest length.
        made.spans.resize(made.states.len() / words, Span { first: 0, least: u32::MAX, len: 0 });
        for (state, pairs) in terms.by_side() {
            let (least, most) = (side[state].least, self.of(side[state], side[state].len - 1));
            for &[from, to] in pairs {
                let (from, to) = (main[from as usize], &mut made.spans[to as usize]);
                to.least = to.least.min(from.least + least);
                to.first = to.first.max(self.of(from, from.len - 1) + most);
            }
        }
        let mut weights = 0;
        dispatch!(level, simd => for (span, state) in made.spans.iter_mut().zip(made.states.chunks_exact(words)) {
            let mut spare = self.limit.checked_sub(span.least);
            if let (Some(moves), Some(remainder)) = (spare, remainder) {
                spare = moves.checked_sub(remainder.least_moves(simd, state, moves));
            }
            span.len = spare.map_or(0, |spare| (spare.min(span.first - span.least) >> self.shift) + 1);
            span.first = weights as u32;
            weights += span.len as usize;
        });
        weights
    }

    /// For a weight of the side with that `length`: the first weight of `main` and of `made` that it brings together,
    /// and how many more in a row.
    #[inline(always)]
    pub fn overlap(self, main: Span, length: u32, made: Span) -> [usize; 3] {
        let offset = (main.least + length - made.least) >> self.shift;
        [main.first, made.first + offset.min(made.len), main.len.min(made.len.saturating_sub(offset))]
            .map(|it| it as usize)
    }
}

/// Adds the products of `terms` to the weights of `made`, which has the shape of `main`.
pub fn add_terms<W: Weights>(
    (weights, level): (&W, Level),
    [(main, shape), (side, side_shape)]: [(&Part<W::Lane>, Shape); 2],
    terms: &Terms,
    lengths: Option<Lengths>,
    (spans, sums): (&[Span], &mut [W::Lane]),
) {
    let (stride, one) = (shape.stride, [weights.one()]);
    dispatch!(level, simd => {
        for (state, pairs) in terms.by_side() {
            for (factor, index) in side.values[side.lanes(side_shape, state)].chunks_exact(side_shape.stride).zip(0..) {
                let factor = trimmed(factor);
                let is_one = factor == one;
                if is_one && lengths.is_none() {
                    weights.add_values(simd, sums, &main.values, pairs, stride);
                    continue;
                }
                for &[from, to] in if factor.is_empty() { &[] } else { pairs } {
                    let [from, to, len] = match lengths {
                        None => [from as usize, to as usize, 1],
                        Some(it) => it.overlap(main.spans[from as usize], it.of(side.spans[state], index), spans[to as usize]),
                    };
                    let (sum, run) = (&mut sums[to * stride..][..len * stride], &main.values[from * stride..][..len * stride]);
                    if is_one { weights.add(simd, sum, run) } else { weights.add_product(simd, sum, run, factor) }
                }
            }
        }
    });
}
