//! Seeded choices that are the same on every platform and in every release of `rand`.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(ChaCha8Rng::seed_from_u64(seed))
    }

    /// One of the independent streams of a seed.
    pub fn stream(seed: u64, stream: u64) -> Random {
        let mut random = Random::new(seed);
        random.0.set_stream(stream);
        random
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From `0..bound`, with a bias below `bound` in 2 to the 64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// From `0..bound`, with no bias. `bound` is not 0.
    pub fn big_below(&mut self, bound: &UBig) -> UBig {
        let (bits, words) = (bound.bit_len(), bound.bit_len().div_ceil(64));
        loop {
            let bytes: Vec<u8> = (0..words).flat_map(|_| self.word().to_le_bytes()).collect();
            let number = UBig::from_le_bytes(&bytes) >> (64 * words - bits);
            if number < *bound {
                return number;
            }
        }
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Between two positive numbers, evenly on a logarithmic scale.
    pub fn scale(&mut self, low: f64, high: f64) -> f64 {
        low * (high / low).powf(self.fraction())
    }
}
