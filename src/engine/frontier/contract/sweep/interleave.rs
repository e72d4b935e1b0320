//! Copies between the blocks of a batch and a register, whose entries hold one weight from each block side by side.

/// Calls `$bundled::<_, STRIDE, BUNDLE>` if the stride is short, with as many blocks to a bundle as fill a vector.
/// That gives the number of blocks that it dealt with.
macro_rules! in_bundles {
    ($stride:expr, $bundled:ident($($argument:expr),*)) => {
        match $stride {
            1 => $bundled::<_, 1, 8>($($argument),*),
            // Only weights of whole limbs have several lanes.
            _ if const { size_of::<Lane>() < 8 } => 0,
            2 => $bundled::<_, 2, 4>($($argument),*),
            3 => $bundled::<_, 3, 2>($($argument),*),
            4 => $bundled::<_, 4, 2>($($argument),*),
            5 => $bundled::<_, 5, 1>($($argument),*),
            6 => $bundled::<_, 6, 1>($($argument),*),
            7 => $bundled::<_, 7, 1>($($argument),*),
            8 => $bundled::<_, 8, 1>($($argument),*),
            _ => 0,
        }
    };
}

/// Fills a register of `len` entries, whose weights have `stride` lanes, from `count` blocks whose weights have `block_stride`.
#[inline(always)]
pub fn gather<'a, Lane: Copy + 'a>(
    register: &mut [Lane],
    [len, entry]: [usize; 2],
    stride: usize,
    count: usize,
    block: impl Fn(usize) -> &'a [Lane],
    block_stride: usize,
) {
    let done = if block_stride <= stride {
        in_bundles!(block_stride, gather_bundles(register, [len, entry], stride, count, &block))
    } else {
        0
    };
    let lanes = stride.min(block_stride);
    for index in done..count {
        for (entry, weight) in register.chunks_exact_mut(entry).zip(block(index).chunks_exact(block_stride)) {
            entry[index * stride..][..lanes].copy_from_slice(&weight[..lanes]);
        }
    }
}

#[inline(always)]
fn gather_bundles<'a, Lane: Copy + 'a, const STRIDE: usize, const BUNDLE: usize>(
    register: &mut [Lane],
    [len, entry]: [usize; 2],
    stride: usize,
    count: usize,
    block: &impl Fn(usize) -> &'a [Lane],
) -> usize {
    let bundled = if stride == STRIDE { count / BUNDLE * BUNDLE } else { 0 };
    for first in (0..bundled).step_by(BUNDLE) {
        let mut blocks: [&[[Lane; STRIDE]]; BUNDLE] = [&[]; BUNDLE];
        for (index, weights) in (first..).zip(&mut blocks) {
            *weights = &block(index).as_chunks().0[..len];
        }
        for state in 0..len {
            let weights = register[state * entry + first * STRIDE..][..BUNDLE * STRIDE].as_chunks_mut::<STRIDE>().0;
            for (weight, block) in weights.iter_mut().zip(&blocks) {
                *weight = block[state];
            }
        }
    }
    for index in bundled..count {
        for (state, weight) in block(index).as_chunks::<STRIDE>().0.iter().enumerate() {
            register[state * entry + index * stride..][..STRIDE].copy_from_slice(weight);
        }
    }
    count
}

/// Empties a register into `count` blocks, asking for each once.
#[inline(always)]
pub fn scatter<'a, Lane: Copy + 'a>(
    register: &[Lane],
    [len, entry]: [usize; 2],
    stride: usize,
    count: usize,
    block: impl Fn(usize) -> &'a mut [Lane],
) {
    for index in in_bundles!(stride, scatter_bundles(register, [len, entry], count, &block))..count {
        for (entry, weight) in register.chunks_exact(entry).zip(block(index).chunks_exact_mut(stride)) {
            weight.copy_from_slice(&entry[index * stride..][..stride]);
        }
    }
}

#[inline(always)]
fn scatter_bundles<'a, Lane: Copy + 'a, const STRIDE: usize, const BUNDLE: usize>(
    register: &[Lane],
    [len, entry]: [usize; 2],
    count: usize,
    block: &impl Fn(usize) -> &'a mut [Lane],
) -> usize {
    let bundled = count / BUNDLE * BUNDLE;
    for first in (0..bundled).step_by(BUNDLE) {
        let mut blocks: [&mut [[Lane; STRIDE]]; BUNDLE] =
            std::array::from_fn(|i| &mut block(first + i).as_chunks_mut().0[..len]);
        for state in 0..len {
            let weights = register[state * entry + first * STRIDE..][..BUNDLE * STRIDE].as_chunks::<STRIDE>().0;
            for (block, weight) in blocks.iter_mut().zip(weights) {
                block[state] = *weight;
            }
        }
    }
    for index in bundled..count {
        for (state, weight) in block(index).as_chunks_mut::<STRIDE>().0.iter_mut().enumerate() {
            weight.copy_from_slice(&register[state * entry + index * STRIDE..][..STRIDE]);
        }
    }
    count
}
