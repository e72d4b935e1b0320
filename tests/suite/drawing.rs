//! Pictures in all three forms.

#[cfg(feature = "cli")]
mod command;

use std::collections::BTreeSet;
use std::io::Cursor;

use ratmaze::{Error, Maze, MazeKind, Path, Picture};

use crate::grids::{Dice, open_maze, small_grid, to_maze};
use crate::oracle::Grid;

type Rgb = [u8; 3];

const WHITE: Rgb = [0xff; 3];
const WALL: Rgb = [0x14, 0x16, 0x1c];
const PATH: Rgb = [0xe8, 0x3a, 0x1e];

fn pixels(picture: &Picture) -> Vec<Vec<Rgb>> {
    let mut decoder = png::Decoder::new(Cursor::new(picture.png().unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    std::iter::from_fn(|| reader.next_row().unwrap().map(|row| row.data().as_chunks().0.to_vec())).collect()
}

fn drawn<'a>(maze: &'a Maze, moves: &str) -> Result<Picture<'a>, Error> {
    Picture::new(maze).with_path(&moves.parse()?)
}

/// The cells that `moves` visit, or the position of the first move that is not allowed.
fn walk(grid: &Grid, moves: &str) -> Result<Vec<(usize, usize)>, usize> {
    let mut cells = vec![grid.start];
    for letter in moves.chars() {
        let here = cells[cells.len() - 1];
        let may_leave = grid.open[here.0][here.1] && !grid.goals.contains(&here);
        cells.push(grid.step(here, letter).filter(|next| may_leave && !cells.contains(next)).ok_or(cells.len())?);
    }
    Ok(cells)
}

#[test]
fn moves_are_read_in_either_case() {
    assert_eq!("dLrU\r\n".parse::<Path>().unwrap().to_string(), "DLRU");
    assert_eq!("\n".parse(), Ok(Path::default()));
    assert_eq!("DRé".parse::<Path>().unwrap_err().to_string(), "move 3 of the path is 'é', not D, L, R or U");
}

#[test]
fn a_bad_move_is_named() {
    let maze: Maze = "111\n101\n111".parse().unwrap();
    for (moves, message) in [
        ("RD", "move 2 of the path, D from 0,1, runs into a wall"),
        ("RRR", "move 3 of the path, R from 0,2, leaves the maze"),
        ("DU", "move 2 of the path, U from 1,0, revisits 0,0"),
        ("DDRRU", "move 5 of the path, U from 2,2, goes on past a goal"),
    ] {
        assert_eq!(drawn(&maze, moves).unwrap_err().to_string(), message);
    }
}

#[test]
fn moves_are_refused_just_where_the_oracle_refuses_them() {
    for seed in 0..3000 {
        let (grid, mut dice) = (small_grid(seed), Dice::new(!seed));
        let moves: String = (0..dice.below(6)).map(|_| ['D', 'L', 'R', 'U'][dice.below(4)]).collect();
        match (drawn(&to_maze(&grid), &moves), walk(&grid, &moves)) {
            (Ok(_), Ok(_)) => {}
            (Err(error), Err(position)) => assert!(error.to_string().starts_with(&format!("move {position} "))),
            (actual, expected) => panic!("seed {seed}: {actual:?}, not {expected:?}"),
        }
    }
}

#[test]
fn a_png_shows_the_walls_and_the_path_of_the_oracle() {
    const CELL: usize = 32;
    for seed in 0..150 {
        let grid = small_grid(seed);
        let moves = grid.paths().pop().unwrap_or_default();
        let on_path = walk(&grid, &moves).unwrap();
        let image = pixels(&drawn(&to_maze(&grid), &moves).unwrap());
        let margin = (image.len() - grid.height() * CELL) / 2;
        for here @ (row, col) in (0..grid.height()).flat_map(|row| (0..grid.width()).map(move |col| (row, col))) {
            let at = |y: usize, x: usize| image[margin + row * CELL + y][margin + col * CELL + x];
            let floor = if grid.open[row][col] { WHITE } else { WALL };
            if here == grid.start || grid.goals.contains(&here) {
                assert!(![WHITE, WALL, PATH].contains(&at(6, 6)), "seed {seed}: no mark on {here:?}");
            } else {
                assert_eq!(at(16, 16), if on_path.contains(&here) { PATH } else { floor }, "seed {seed} at {here:?}");
            }
            for (letter, sides) in [('D', [at(31, 8), at(32, 8)]), ('R', [at(8, 31), at(8, 32)])] {
                let is_shut = floor == WALL || grid.step(here, letter).is_none();
                assert_eq!(sides.contains(&WALL), is_shut, "seed {seed}: {letter} from {here:?}");
            }
        }
    }
}

/// Paints an SVG's rectangles over `image`.
fn paint(svg: &str, image: &mut [Vec<Rgb>]) {
    for element in svg.lines().filter(|line| line.starts_with("<path")) {
        let parts: Vec<_> = element.split('"').collect();
        let [_, colour @ ..] = u32::from_str_radix(&parts[1][1..], 16).unwrap().to_be_bytes();
        let (mut x, mut y) = (0, 0);
        for rect in parts[3].split_terminator('z') {
            let numbers: Vec<isize> = rect[1..].split([' ', 'h', 'v']).map(|number| number.parse().unwrap()).collect();
            (x, y) = (x + numbers[0], y + numbers[1]);
            (y..y + numbers[3]).for_each(|y| image[y as usize][x as usize..][..numbers[2] as usize].fill(colour));
        }
    }
}

#[test]
fn an_svg_matches_the_png_at_several_sizes_of_cell() {
    for (height, width) in [(200, 200), (300, 400), (600, 150), (1100, 500)] {
        let maze = to_maze(&Dice::new(1).grid(height, width, 3, 10));
        let path = ratmaze::first(&maze, &Default::default()).unwrap().expect("so few walls leave a path");
        let picture = Picture::new(&maze).with_path(&path).unwrap();
        let image = pixels(&picture);
        let mut painted = vec![vec![[1, 2, 3]; image[0].len()]; image.len()];
        paint(&picture.svg().unwrap(), &mut painted);
        assert!(painted == image, "{height} x {width}");
    }
}

#[test]
fn heat_brightens_with_the_share_and_none_stands_apart() {
    let maze = open_maze(3, 20);
    let mut shares = vec![0.0; 60];
    shares[21..26].copy_from_slice(&[1e-300, 0.25, 0.5, 0.75, 1.0]);
    let picture = Picture::new(&maze).with_heat(&shares).unwrap();
    let image = pixels(&picture);
    let colours: Vec<_> = (0..6).map(|col| image[64][32 + 32 * col]).collect();
    assert_eq!(colours.iter().chain([&WALL]).collect::<BTreeSet<_>>().len(), 7);
    assert!(colours[1..].is_sorted_by_key(|&[_, green, _]| green), "{colours:?}");
    let legend: BTreeSet<_> = image[128..].iter().flatten().collect();
    assert!(colours.iter().all(|colour| legend.contains(colour)));

    let (svg, plain, coloured) = (picture.svg().unwrap(), picture.text(false).unwrap(), picture.text(true).unwrap());
    assert!(plain.contains("│   0 2 5 7 *  ") && plain.contains("9 from 90%") && !plain.contains('\x1b'), "{plain}");
    assert!(svg.contains(">75%<") && coloured.contains("75%"));
    for [red, green, blue] in colours {
        assert!(svg.contains(&format!("#{red:02x}{green:02x}{blue:02x}")));
        assert!(coloured.contains(&format!("\x1b[48;2;{red};{green};{blue}m")));
    }
}

#[test]
fn bad_shares_are_refused() {
    for shares in [&[1.0][..], &[1.0; 3], &[1.0, 1.5], &[-0.1, 1.0], &[1.0, f64::NAN]] {
        assert!(matches!(Picture::new(&open_maze(1, 2)).with_heat(shares), Err(Error::Input { .. })), "{shares:?}");
    }
}

#[test]
fn text_has_lines_for_thin_walls() {
    let maze: Maze = "+--+--+--+\n|S |     |\n+  +  +--+\n|       G|\n+--+--+--+".parse().unwrap();
    let lines = ["┌───┬───────┐", "│ S │ o     │", "│ ║ ╵ ║ ╶───┤", "│ ╚═══╝   G │", "└───────────┘\n"];
    assert_eq!(drawn(&maze, "DRU").unwrap().text(false).unwrap(), lines.join("\n"));
}

#[test]
fn absurd_pictures_are_refused() {
    let maze = ratmaze::generate(MazeKind::Open, 1, (1 << 24) + 1, 0).unwrap();
    let picture = Picture::new(&maze);
    for error in [picture.text(false).err(), picture.svg().err(), picture.png().err()] {
        assert!(matches!(error, Some(Error::TooLargeToDraw { .. })), "{error:?}");
    }
}
