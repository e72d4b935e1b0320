//! Remembers how the paths from a position end, which turns most of a listing into copying.

use std::hash::Hash;

use foldhash::HashMap;

use super::lines::{BLOCK, Endings};

const SMALL_BYTES: usize = 1 << 18;

/// One worker's memo. When it is full it starts afresh: positions recur mostly within a stretch of the search.
pub(super) struct Memo<K> {
    entries: HashMap<K, Entry>,
    /// For each entry the text of its endings, a [`BLOCK`] of which may belong to the next.
    text: Vec<u8>,
    lengths: Vec<u8>,
    max_bytes: usize,
}

struct Entry {
    text: [u32; 2],
    lengths: [u32; 2],
}

impl<K: Eq + Hash> Memo<K> {
    pub fn new(max_bytes: usize) -> Self {
        let max_bytes = max_bytes.min(i32::MAX as usize);
        Memo { entries: HashMap::default(), text: Vec::new(), lengths: Vec::new(), max_bytes }
    }

    pub fn endings(&self, key: &K) -> Option<Endings<'_>> {
        let Entry { text, lengths } = self.entries.get(key)?;
        Some(Endings {
            lengths: &self.lengths[lengths[0] as usize..lengths[1] as usize],
            text: &self.text[text[0] as usize..text[1] as usize + BLOCK],
        })
    }

    /// Remembers what follows the first `depth` letters of each of `lines`, unless some ending is too long.
    pub fn store(&mut self, key: K, mut lines: &[u8], depth: usize) {
        if self.bytes() > self.max_bytes {
            self.entries.clear();
            self.text.clear();
            self.lengths.clear();
        }
        if self.text.len() > SMALL_BYTES {
            // Doubling all the way would leave as much again with the allocator.
            self.text.reserve_exact(self.max_bytes.saturating_sub(self.text.len()));
        }
        self.text.truncate(self.text.len().saturating_sub(BLOCK));
        let before = (self.text.len() as u32, self.lengths.len() as u32);
        while let Some(length) = lines.get(depth..).and_then(line_length) {
            let (line, later) = lines.split_at(depth + usize::from(length));
            // A copy of a known size takes no call.
            match lines[depth..].first_chunk::<BLOCK>().filter(|_| usize::from(length) <= BLOCK) {
                Some(block) => {
                    self.text.extend_from_slice(block);
                    self.text.truncate(self.text.len() - BLOCK + usize::from(length));
                }
                None => self.text.extend_from_slice(&line[depth..]),
            }
            self.lengths.push(length);
            lines = later;
        }
        if lines.is_empty() {
            let (text, lengths) = ([before.0, self.text.len() as u32], [before.1, self.lengths.len() as u32]);
            self.entries.insert(key, Entry { text, lengths });
        }
        self.text.extend_from_slice(&[0; BLOCK]);
    }

    fn bytes(&self) -> usize {
        // A hash table that has just grown is over half empty.
        self.text.len() + self.lengths.len() + self.entries.len() * 3 * size_of::<(K, Entry)>()
    }
}

/// The length of the first line of `text` with its newline, if a byte can hold it.
fn line_length(text: &[u8]) -> Option<u8> {
    // Eight bytes at a time. Most lines are too short to repay the call of a vectorised search.
    let (words, rest) = text[..text.len().min(u8::MAX.into())].as_chunks::<8>();
    for (word, first) in words.iter().zip((0..).step_by(8)) {
        // Each newline becomes 0, and the first 0 is the first byte whose top bit a subtraction of 1 turns on.
        let bits = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b'\n'; 8]);
        let newlines = bits.wrapping_sub(u64::from_le_bytes([1; 8])) & !bits & u64::from_le_bytes([1 << 7; 8]);
        if newlines != 0 {
            return Some((first + newlines.trailing_zeros() / 8 + 1) as u8);
        }
    }
    rest.iter().position(|&byte| byte == b'\n').map(|letters| (8 * words.len() + letters + 1) as u8)
}
