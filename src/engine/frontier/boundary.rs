//! The boundary of a piece of the maze, and how two boundaries glue.
//!
//! A piece is a set of links that a closed curve encloses. The curve passes through junctions and
//! never across a link, so a boundary is a cyclic list of junctions, each with some of its links inside.

use smallvec::SmallVec;

/// A junction on a boundary. Its links are numbered clockwise, and those inside the piece are consecutive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub junction: u32,
    /// The first link inside the piece.
    pub first: u8,
    pub inside: u8,
    pub degree: u8,
    pub duty: Duty,
}

/// What a path must do at a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Free,
    Visit,
    /// Paths start or end here. The last link of a terminal is imaginary and in no piece.
    Terminal,
}

pub type Boundary = SmallVec<[Slot; 4]>;

/// How many of a junction's links inside the piece a path uses.
pub type Digit = u8;
/// One link is used, so a path fragment ends at the junction.
pub const END: Digit = 1;

/// Which digits a slot can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Every link is inside: the junction leaves the boundary.
    Closed,
    /// A terminal with every real link inside: always [`END`].
    Fixed,
    /// Any other terminal, or a junction with one link inside: 0 or 1.
    Single,
    /// One link is outside. It must stay unused after 0 and after 2 alike, so both are stored as 0.
    Folded,
    /// 0, 1 or 2.
    Ternary,
}

impl Kind {
    pub fn digits(self) -> std::ops::Range<Digit> {
        match self {
            Kind::Closed => 0..1,
            Kind::Fixed => END..END + 1,
            Kind::Single | Kind::Folded => 0..2,
            Kind::Ternary => 0..3,
        }
    }

    /// The digit that records `used` links, or `None` if no path can go on from there.
    pub fn settle(self, used: u8) -> Option<Digit> {
        match (self, used) {
            (Kind::Closed | Kind::Folded, 2) => Some(0),
            _ => self.digits().contains(&used).then_some(used),
        }
    }
}

impl Slot {
    pub fn kind(self) -> Kind {
        match (self.duty == Duty::Terminal, self.inside, self.degree - self.inside) {
            (true, _, 1) => Kind::Fixed,
            (true, ..) | (false, 1, 1..) => Kind::Single,
            (false, _, 0) => Kind::Closed,
            (false, _, 1) => Kind::Folded,
            _ => Kind::Ternary,
        }
    }

    /// Whether a path must use one of the links of this slot and of `other`, its junction's slot in another piece:
    /// it has to visit, and too few links are left. Once a slot has folded, its 0 stands for a visit.
    pub fn is_last_chance(self, other: Slot) -> bool {
        self.duty == Duty::Visit
            && self.inside + other.inside + 1 >= self.degree
            && self.kind() != Kind::Folded
            && other.kind() != Kind::Folded
    }

    /// The first link after those inside.
    pub fn next_link(self) -> u8 {
        self.link_at(self.inside)
    }

    pub fn last_link(self) -> u8 {
        self.link_at(self.inside - 1)
    }

    /// The last link before those inside.
    pub fn previous_link(self) -> u8 {
        self.link_at(self.degree - 1)
    }

    fn link_at(self, offset: u8) -> u8 {
        wrap(usize::from(self.first + offset), self.degree.into()) as u8
    }

    fn precedes(self, other: Slot) -> bool {
        self.junction == other.junction && self.next_link() == other.first
    }

    /// The slot with `next`'s links added after its own, unless that closes it.
    fn extended(self, next: Slot) -> Option<Slot> {
        let inside = self.inside + next.inside;
        (inside < self.degree).then_some(Slot { inside, ..self })
    }
}

/// How many slots have one, two and three digits. The size of a table depends on little else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub fixed: usize,
    pub binary: usize,
    pub ternary: usize,
}

impl Census {
    pub fn of<'a>(slots: impl IntoIterator<Item = &'a Slot>) -> Census {
        let mut census = Census::default();
        for slot in slots {
            let digits = slot.kind().digits().len();
            census.fixed += usize::from(digits == 1);
            census.binary += usize::from(digits == 2);
            census.ternary += usize::from(digits == 3);
        }
        census
    }

    /// The settings of the digits.
    pub fn keys(self) -> f64 {
        2f64.powi(self.binary as i32) * 3f64.powi(self.ternary as i32)
    }
}

/// Where two boundaries `a` and `b` meet: one run of slots, which `b` lists in the opposite order.
#[derive(Clone, Copy, Debug)]
pub struct Gluing {
    /// Where the run begins in `a`.
    pub a_start: usize,
    /// Where the run begins in `b`, which is at the slot where it ends in `a`.
    pub b_start: usize,
    pub shared: usize,
    /// The run's first junction in `a`'s order, if it stays on the boundary.
    pub first: Option<Slot>,
    /// The run's last junction, if it stays. A run of one junction is either `first` or `last`.
    pub last: Option<Slot>,
}

/// `position` brought into `0..len`, from below `2 * len`.
pub fn wrap(position: usize, len: usize) -> usize {
    if position >= len { position - len } else { position }
}

impl Gluing {
    /// `None` if the pieces are apart or their union would be a ring. Refusing rings is what
    /// guarantees that path fragments never cross, whatever the planner does.
    pub fn of(a: &[Slot], b: &[Slot]) -> Option<Gluing> {
        let (mut start, mut shared) = (None, 0);
        for (j, theirs) in b.iter().enumerate() {
            let Some(i) = a.iter().position(|ours| ours.junction == theirs.junction) else { continue };
            shared += 1;
            let continues_run =
                theirs.precedes(a[i]) && a[wrap(i + a.len() - 1, a.len())].precedes(b[wrap(j + 1, b.len())]);
            if !continues_run && start.replace((i, j)).is_some() {
                return None;
            }
        }
        let (a_start, b_end) = start?;
        let (a_end, b_start) = (wrap(a_start + shared - 1, a.len()), wrap(b_end + b.len() + 1 - shared, b.len()));
        let (a_leads, b_leads) = (a[a_start].precedes(b[b_end]), b[b_start].precedes(a[a_end]));
        (a_leads || b_leads).then(|| Gluing {
            a_start,
            b_start,
            shared,
            first: a[a_start].extended(b[b_end]).filter(|_| a_leads),
            last: b[b_start].extended(a[a_end]).filter(|_| b_leads),
        })
    }

    /// Writes the boundary of the union: `last`, the rest of `a`, `first`, the rest of `b`.
    pub fn unite_into(&self, a: &[Slot], b: &[Slot], united: &mut Boundary) {
        fn extend_with_rest(united: &mut Boundary, slots: &[Slot], start: usize, shared: usize) {
            let end = start + shared;
            if end >= slots.len() {
                united.extend_from_slice(&slots[end - slots.len()..start]);
            } else {
                united.extend_from_slice(&slots[end..]);
                united.extend_from_slice(&slots[..start]);
            }
        }
        united.clear();
        united.reserve_exact(self.united_len(a.len(), b.len()));
        if let Some(last) = self.last {
            united.push(last);
        }
        extend_with_rest(united, a, self.a_start, self.shared);
        if let Some(first) = self.first {
            united.push(first);
        }
        extend_with_rest(united, b, self.b_start, self.shared);
    }

    pub fn unite(&self, a: &[Slot], b: &[Slot]) -> Boundary {
        let mut united = Boundary::new();
        self.unite_into(a, b, &mut united);
        united
    }

    pub fn united_len(&self, a: usize, b: usize) -> usize {
        a + b - 2 * self.shared + usize::from(self.first.is_some()) + usize::from(self.last.is_some())
    }

    /// What becomes of the run's `index`th junction.
    pub fn kind_at(&self, index: usize) -> Kind {
        let first = self.first.filter(|_| index == 0);
        first.or(self.last.filter(|_| index + 1 == self.shared)).map_or(Kind::Closed, Slot::kind)
    }

    /// As bits, the junctions of the run at which the two pieces are the [last chance](Slot::is_last_chance).
    pub fn last_chances(&self, a: &[Slot], b: &[Slot]) -> u32 {
        let theirs = |index: usize| b[wrap(self.b_start + self.shared - 1 - index, b.len())];
        let is_last = |index: usize| a[wrap(self.a_start + index, a.len())].is_last_chance(theirs(index));
        (0..self.shared).map(|index| u32::from(is_last(index)) << index).sum()
    }

    /// Whether a junction that `a` alone had on its boundary leaves it, which decides if a link is used.
    pub fn closes_any(&self) -> bool {
        self.shared > usize::from(self.first.is_some()) + usize::from(self.last.is_some())
    }
}

/// Whether the path's far end lies in a piece. If it does, an odd number of fragments reach the boundary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FarEnd {
    Outside,
    Either,
    Inside,
}

impl FarEnd {
    /// For a piece with `exits` of the `total` links that end the path.
    pub fn of(exits: u32, total: u32) -> FarEnd {
        match exits {
            0 => FarEnd::Outside,
            _ if exits == total => FarEnd::Inside,
            _ => FarEnd::Either,
        }
    }

    pub fn allows(self, ends: usize) -> bool {
        self == FarEnd::Either || (self == FarEnd::Inside) == (ends % 2 == 1)
    }
}
