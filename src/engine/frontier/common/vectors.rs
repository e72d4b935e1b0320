//! Scratch tables, whose entries are whole vectors.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use memmap2::MmapMut;

use super::storage::Budget;
use crate::Error;

pub const VECTOR_BYTES: usize = 64;

pub const fn vector_lanes<Lane>() -> usize {
    VECTOR_BYTES / size_of::<Lane>()
}

#[derive(Default)]
pub struct Pages(Option<MmapMut>);

impl Pages {
    /// So many lanes of rubbish that begin at a vector. Pages that are never touched cost nothing, so it takes spares.
    #[inline(always)]
    pub fn lanes<Lane: Pod>(&mut self, budget: &Budget, len: usize) -> Result<&mut [Lane], Error> {
        let bytes = len * size_of::<Lane>();
        let pages = match self.0.take().filter(|pages| pages.len() >= bytes) {
            Some(pages) => pages,
            None => budget.fresh_pages(2 * bytes.max(1))?,
        };
        Ok(cast_slice_mut(&mut self.0.insert(pages)[..bytes]))
    }
}

/// For each pair of numbers, copies that entry of `source` to that entry of `target`. All else becomes zero.
#[inline(always)]
pub fn copy_entries<Lane: Pod>(target: &mut [Lane], source: &[Lane], pairs: &[[u32; 2]], entry: usize) {
    if pairs.len() * entry < target.len() {
        target.fill(Lane::zeroed());
    }
    let (target, source) = (cast_slice_mut::<_, [u8; VECTOR_BYTES]>(target), cast_slice(source));
    let width = entry / vector_lanes::<Lane>();
    for &[from, to] in pairs {
        for vector in 0..width {
            target[to as usize * width + vector] = source[from as usize * width + vector];
        }
    }
}

/// Each perfect shuffle of all the lanes turns their numbers by one bit. They are spelled out, since a loop
/// would keep the square in memory.
#[inline(always)]
pub fn transposed<S: Simd, V: SimdBase<S>, const SIDE: usize>(square: [V; SIDE]) -> [V; SIDE] {
    let square = shuffled(shuffled(shuffled(square)));
    let square = if SIDE >= 16 { shuffled(square) } else { square };
    if SIDE >= 32 { shuffled(square) } else { square }
}

#[inline(always)]
fn shuffled<S: Simd, V: SimdBase<S>, const SIDE: usize>(square: [V; SIDE]) -> [V; SIDE] {
    let mut next = square;
    for row in 0..SIDE / 2 {
        (next[2 * row], next[2 * row + 1]) = square[row].interleave(square[row + SIDE / 2]);
    }
    next
}

/// Asks for the cache line at an address.
#[allow(unsafe_code, unused_variables)]
#[inline(always)]
pub fn request(address: usize) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(std::ptr::without_provenance(address));
    }
}

/// As `fearless_simd::dispatch`, with a copy of `$work` for AVX-512, for AVX2 and for the target's baseline. A fourth
/// for SSE4 would lengthen every build for the sake of processors from before 2013.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = if let Some(token) = level.as_avx512() {
            dispatch!(@with token, $simd => $work)
        } else if let Some(token) = level.as_avx2() {
            dispatch!(@with token, $simd => $work)
        } else {
            let token = level.as_sse2().expect("every x86-64 processor has SSE2");
            dispatch!(@with token, $simd => $work)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize(
            $token,
            #[inline(always)]
            || $work,
        )
    }};
}
pub(crate) use dispatch;
