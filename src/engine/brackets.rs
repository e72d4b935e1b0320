//! The ends of path fragments along a cut, as brackets, and what happens when two of them meet.

pub(crate) type Symbol = u32;
/// No end.
pub(crate) const EMPTY: Symbol = 0;
/// The two ends of a fragment. Fragments never cross, so brackets tell which belong together.
pub(crate) const OPENING: Symbol = 1;
pub(crate) const CLOSING: Symbol = 2;
/// The fragment's other end is an end of the whole path.
pub(crate) const FAR: Symbol = 3;

/// What comes of connecting two neighbouring ends. Both then vanish.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meeting {
    /// Their partners now match each other as they are.
    Plain,
    /// The partner of the first or of the second, 0 or 1, becomes this symbol.
    Relabels(usize, Symbol),
    /// They were one fragment, which no path may close.
    Loop,
    /// The path is whole.
    Complete,
}

pub(crate) fn meet(first: Symbol, second: Symbol) -> Meeting {
    match [first, second] {
        [FAR, FAR] => Meeting::Complete,
        [FAR, _] => Meeting::Relabels(1, FAR),
        [_, FAR] => Meeting::Relabels(0, FAR),
        [OPENING, OPENING] => Meeting::Relabels(1, OPENING),
        [CLOSING, CLOSING] => Meeting::Relabels(0, CLOSING),
        [OPENING, CLOSING] => Meeting::Loop,
        _ => Meeting::Plain,
    }
}

/// The place of the bracket that matches `bracket`, which is at `place`. `symbol` is `None` past either side.
#[inline(always)]
pub(crate) fn partner(mut place: usize, bracket: Symbol, symbol: impl Fn(usize) -> Option<Symbol>) -> Option<usize> {
    let (direction, mut depth) = (if bracket == OPENING { 1 } else { -1 }, 1);
    while depth > 0 {
        place = place.checked_add_signed(direction)?;
        depth += direction * [0, 1, -1, 0][symbol(place)? as usize];
    }
    Some(place)
}
