//! A set of cells in a fixed number of machine words.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

/// Bit `i` stands for cell `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Bits([0; WORDS]);

    /// From the blocks of a bit set that fits.
    pub fn from_blocks(blocks: &[usize]) -> Self {
        let mut words = [0; WORDS];
        for (block, first) in blocks.iter().zip((0..).step_by(usize::BITS as usize)) {
            words[first / 64] |= (*block as u64) << (first % 64);
        }
        Bits(words)
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Those of its first word, the lowest first.
    pub fn first_bytes(self) -> [u8; 8] {
        self.0[0].to_le_bytes()
    }

    /// Ascending.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (mut word, first) in self.0.into_iter().zip((0..).step_by(64)) {
            while word != 0 {
                visit(first + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 != 0
    }

    pub fn with(mut self, cell: usize) -> Self {
        self.0[cell / 64 % WORDS] |= 1 << (cell % 64);
        self
    }

    pub fn without(mut self, cell: usize) -> Self {
        self.0[cell / 64 % WORDS] &= !(1 << (cell % 64));
        self
    }

    /// Every cell moved `distance` places later in reading order.
    #[inline(always)]
    pub fn later(self, distance: usize) -> Self {
        let (words, bits) = (distance / 64, (distance % 64) as u32);
        Bits(array::from_fn(|index| {
            let source = index.wrapping_sub(words);
            let carry = if index == 0 { 0 } else { self.word(source.wrapping_sub(1)) };
            self.word(source) << bits | carry.unbounded_shr(64 - bits)
        }))
    }

    /// Every cell moved `distance` places earlier in reading order.
    #[inline(always)]
    pub fn earlier(self, distance: usize) -> Self {
        let (words, bits) = (distance / 64, (distance % 64) as u32);
        Bits(array::from_fn(|index| {
            self.word(index + words) >> bits | self.word(index + words + 1).unbounded_shl(64 - bits)
        }))
    }

    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Bits(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Bits(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Bits(self.0.map(|word| !word))
    }
}
