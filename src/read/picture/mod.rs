//! Pictures. `decode` gives the `pixels`, and a `mask` tells wall from floor. A picture is then one of three kinds:
//! one that ratmaze has `drawn`, thin lines on a `lattice`, or `blocks` of one pixel or more to a cell.

mod axis;
mod blocks;
mod decode;
mod drawn;
mod lattice;
mod mask;
mod pixels;

use super::layout::Layout;
use super::{Format, ReadOptions};
use crate::Error;
use pixels::{Pixels, Shade};

/// `None` if the file is no picture.
pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Option<(Format, Layout)>, Error> {
    let Some((format, pixels)) = decode::decode(bytes, options.format)? else { return Ok(None) };
    let wall = match &options.walls[..] {
        [] => None,
        [name] if name == Shade::Dark.name() => Some(Shade::Dark),
        [name] if name == Shade::Light.name() => Some(Shade::Light),
        _ => return Err(Error::input("the wall of a picture is \"dark\" or \"light\"")),
    };
    Ok(Some((format, lay_out(pixels, wall, options)?)))
}

fn lay_out(pixels: Pixels, wall: Option<Shade>, options: &ReadOptions) -> Result<Layout, Error> {
    if options.scale.is_none() && !pixels.tones.is_robot_map() {
        if let Some(layout) = drawn::read(&pixels, options).filter(|_| wall != Some(Shade::Light)) {
            return layout;
        }
        match lattice::read(&pixels, wall, options) {
            Some(Ok(layout)) => return Ok(layout),
            // A very small map may be nearly a lattice by chance.
            Some(Err(cause)) if !pixels.is_within(32) => return Err(Error::UnclearPicture { cause }),
            _ => {}
        }
    }
    blocks::read(pixels, wall, options)
}
