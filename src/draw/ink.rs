//! The palette.

use crate::maze::colours;

/// Where the scale begins in viridis, whose darkest part could be taken for a wall.
const DARKEST: f64 = 0.12;

/// An index into the palette. Where shapes overlap, the higher ink lies on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub u8);

impl Ink {
    pub const PAPER: Ink = Ink(0);
    /// An open cell that no path crosses. The 101 inks after it are the whole percentages.
    pub const UNCROSSED: Ink = Ink(1);
    pub const FADED_WALL: Ink = Ink(103);
    pub const WALL: Ink = Ink(104);
    /// The light edge that sets the path off from any colour.
    pub const CASING: Ink = Ink(105);
    pub const PATH: Ink = Ink(106);
    /// The light edge of a mark.
    pub const HALO: Ink = Ink(107);
    pub const GOAL: Ink = Ink(108);
    pub const START: Ink = Ink(109);

    pub fn all() -> impl Iterator<Item = Ink> {
        (0..=Ink::START.0).map(Ink)
    }

    pub fn of_share(share: f64) -> Ink {
        if share > 0.0 { Ink::of_percent((share * 100.0) as u8) } else { Ink::UNCROSSED }
    }

    pub fn of_percent(percent: u8) -> Ink {
        Ink(Ink::UNCROSSED.0 + 1 + percent)
    }

    /// The share that this ink stands for, rounded down, if it is on the scale.
    pub fn percent(self) -> Option<u8> {
        self.0.checked_sub(Ink::of_percent(0).0).filter(|&percent| percent <= 100)
    }

    pub fn rgb(self) -> [u8; 3] {
        if let Some(percent) = self.percent() {
            return colorous::VIRIDIS
                .eval_continuous(DARKEST + (1.0 - DARKEST) * f64::from(percent) / 100.0)
                .as_array();
        }
        match self {
            Ink::UNCROSSED => [0xd9, 0xda, 0xde],
            Ink::FADED_WALL => [0xb4, 0xb8, 0xc0],
            Ink::WALL => [0x14, 0x16, 0x1c],
            Ink::PATH => [0xe8, 0x3a, 0x1e],
            Ink::GOAL => colours::GOAL,
            Ink::START => colours::START,
            _ => [0xff; 3],
        }
    }
}
