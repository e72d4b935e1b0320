//! The colours of the ends in a picture that ratmaze draws, by which it also reads one back.

pub(crate) const START: [u8; 3] = [0x00, 0x66, 0xd6];
pub(crate) const GOAL: [u8; 3] = [0xa8, 0x14, 0x28];
