//! Paths as text, built by copies of a fixed size.

/// Bytes copied at once. Whatever is copied from must have this many to spare after its end.
pub(super) const BLOCK: usize = 32;

/// Whole lines, one for each path.
#[derive(Default)]
pub(super) struct Lines {
    /// The text, then room that a copy may run over into.
    bytes: Vec<u8>,
    end: usize,
    count: u64,
}

impl Lines {
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.end]
    }

    /// The text of at most `count` lines.
    pub fn head(&self, count: u64) -> &[u8] {
        if count >= self.count {
            return self.text();
        }
        let lines = self.text().split_inclusive(|&byte| byte == b'\n');
        &self.bytes[..lines.take(count as usize).map(<[u8]>::len).sum()]
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Bytes of memory held.
    pub fn footprint(&self) -> usize {
        self.bytes.len()
    }

    /// A copy with no room to spare.
    pub fn compact(&self) -> Lines {
        Lines { bytes: self.text().to_vec(), ..*self }
    }

    pub fn clear(&mut self) {
        (self.end, self.count) = (0, 0);
    }

    pub fn push(&mut self, line: &[u8]) {
        let length = line.len();
        let room = self.room(length + 1);
        room[..length].copy_from_slice(line);
        room[length] = b'\n';
        self.end += length + 1;
        self.count += 1;
    }

    /// Adds a line for each of `endings`, which begins with the first `length` bytes of `prefix`.
    pub fn push_each(&mut self, prefix: &[u8], length: usize, endings: Endings) {
        let room = self.room(endings.lengths.len() * length + endings.text.len());
        let (mut written, mut read) = (0, 0);
        for &ending in endings.lengths {
            let ending = usize::from(ending);
            copy_blocks(&mut room[written..], prefix, length);
            copy_blocks(&mut room[written + length..], &endings.text[read..], ending);
            written += length + ending;
            read += ending;
        }
        self.end += written;
        self.count += endings.lengths.len() as u64;
    }

    fn room(&mut self, bytes: usize) -> &mut [u8] {
        let needed = self.end + bytes + BLOCK;
        if self.bytes.len() < needed {
            self.bytes.reserve_exact(needed.next_power_of_two() - self.bytes.len());
            self.bytes.resize(needed, 0);
        }
        &mut self.bytes[self.end..]
    }
}

/// The ways to finish a path, each with its newline.
pub(super) struct Endings<'a> {
    pub lengths: &'a [u8],
    /// The endings one after another, then a [`BLOCK`] to spare.
    pub text: &'a [u8],
}

/// Copies `length` bytes or a few more: a copy of a known size is one or two instructions, and no call.
#[inline(always)]
fn copy_blocks(to: &mut [u8], from: &[u8], length: usize) {
    to[..BLOCK].copy_from_slice(&from[..BLOCK]);
    if length > 2 * BLOCK {
        to[BLOCK..length].copy_from_slice(&from[BLOCK..length]);
    } else if length > BLOCK {
        to[BLOCK..2 * BLOCK].copy_from_slice(&from[BLOCK..2 * BLOCK]);
    }
}
