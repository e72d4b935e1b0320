//! The fuzzer's bytes, read as decisions.

/// A decision takes the same bytes whatever their values, so a mutation changes that decision alone.
/// Past the end all bytes are 0, which picks the first and plainest alternative.
pub struct Choices<'a>(&'a [u8]);

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Choices<'a> {
        Choices(bytes)
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    /// `bound` is from 1 to 256.
    pub fn below(&mut self, bound: usize) -> usize {
        usize::from(self.byte()) % bound
    }

    pub fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn pick<T: Copy>(&mut self, alternatives: &[T]) -> T {
        alternatives[self.below(alternatives.len())]
    }

    pub fn seed(&mut self) -> u64 {
        u32::from_le_bytes(std::array::from_fn(|_| self.byte())).into()
    }
}
