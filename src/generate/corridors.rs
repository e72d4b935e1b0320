//! Mazes of corridors. Rooms lie where row and column are both even, with a door between each two neighbours.

use super::{Canvas, WALL};
use crate::Error;
use crate::graph::OPEN;
use crate::numbers::random::Random;

/// By default, one in this many of the doors that a perfect maze leaves shut is opened.
const SHUT_DOORS_TO_AN_OPENING: usize = 10;

pub fn carve(canvas: &mut Canvas, openings: Option<usize>, random: &mut Random) -> Result<(), Error> {
    let (height, width) = (canvas.height, canvas.width);
    // A spanning tree leaves one door shut for each square of four rooms.
    let shut = ((height - 1) / 2) * ((width - 1) / 2);
    let openings = openings.unwrap_or(shut.div_ceil(SHUT_DOORS_TO_AN_OPENING));
    if openings > shut {
        return Err(Error::input(format!(
            "a maze of {height} x {width} has room for {shut} extra openings, not {openings}"
        )));
    }
    backtrack(canvas, random);
    open_doors(canvas, openings, shut, random);
    // An even side ends in a line with no rooms, so the goal needs a spur from the last room.
    let last_room_col = (width - 1) / 2 * 2;
    canvas.cells[(height - 1) * width + last_room_col..].fill(OPEN);
    Ok(())
}

/// Joins all rooms by a random depth-first tree.
fn backtrack(canvas: &mut Canvas, random: &mut Random) {
    canvas.cells[0] = OPEN;
    let mut trail = vec![0u32];
    while let Some(room) = trail.last().map(|&room| room as usize) {
        let unvisited = canvas.around(room, 2).map(|next| next.filter(|&next| canvas.cells[next] == WALL));
        let choices = unvisited.iter().flatten().count();
        if let Some(next) = unvisited.into_iter().flatten().nth(random.below(choices)) {
            canvas.cells[room.midpoint(next)] = OPEN;
            canvas.cells[next] = OPEN;
            trail.push(next as u32);
        } else {
            trail.pop();
        }
    }
}

/// Opens a uniform choice of `wanted` among the `shut` doors, in one pass and with no list of them.
fn open_doors(canvas: &mut Canvas, mut wanted: usize, mut shut: usize, random: &mut Random) {
    let odd = |side: usize| (side - 1) | 1;
    for (row, cells) in canvas.cells.chunks_exact_mut(canvas.width).take(odd(canvas.height)).enumerate() {
        let doors = cells[..odd(canvas.width)].iter_mut().skip(1 - row % 2).step_by(2);
        for door in doors.filter(|door| **door == WALL) {
            if wanted > 0 && random.below(shut) < wanted {
                *door = OPEN;
                wanted -= 1;
            }
            shut -= 1;
        }
    }
}
