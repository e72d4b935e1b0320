//! Pictures of lines on a lattice, drawn here in many styles, and pictures that must never pass for one.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{ImageFormat, Rgb, RgbImage};
use ratmaze::{Cell, Error, Maze, MazeKind, Move, ReadOptions, Scale};

use crate::grids::Dice;

/// A maze with walls between its cells, and an entrance at the top and at the bottom.
fn maze_of_lines(dice: &mut Dice) -> Maze {
    let (height, width) = (4 + dice.below(22), 4 + dice.below(22));
    let kind = MazeKind::Looped { openings: Some(dice.below(6)) };
    let blocks = ratmaze::generate(kind, 2 * height - 1, 2 * width - 1, dice.below(1000) as u64).unwrap();
    let mut maze = Maze::from_fn(height, width, |_| true).unwrap();
    for cell in cells(&maze) {
        let closed = |side: &Move| !blocks.can_move(Cell::new(2 * cell.row, 2 * cell.col), *side);
        [Move::Down, Move::Right].into_iter().filter(closed).for_each(|side| maze.add_wall(cell, side).unwrap());
    }
    maze.set_start(Cell::new(0, dice.below(width))).unwrap();
    maze.set_goals([Cell::new(height - 1, dice.below(width))]).unwrap();
    maze
}

fn cells(maze: &Maze) -> impl Iterator<Item = Cell> + use<> {
    let width = maze.width();
    (0..maze.height() * width).map(move |index| Cell::new(index / width, index % width))
}

#[derive(Clone, Copy, Debug)]
struct Style {
    /// Rows and columns of pixels.
    cell: [usize; 2],
    line: usize,
    margin: usize,
    /// Whether a line stops at the middle of its posts.
    has_butt_ends: bool,
    has_marks: bool,
    ink_and_paper: [[u8; 3]; 2],
}

impl Style {
    const PLAIN: Style = Style {
        cell: [16, 16],
        line: 2,
        margin: 9,
        has_butt_ends: false,
        has_marks: false,
        ink_and_paper: [[0; 3], [255; 3]],
    };

    fn choose(dice: &mut Dice) -> Style {
        let side = 8 + dice.below(28);
        let inks = [[[0; 3], [255; 3]], [[255; 3], [0; 3]], [[20, 30, 120], [250, 245, 225]], [[0, 110, 30], [255; 3]]];
        Style {
            cell: [side, side + [0, 0, 0, dice.below(side)][dice.below(4)]],
            line: 1 + dice.below(side / 4),
            margin: [0, 3, 12, 50][dice.below(4)],
            has_butt_ends: dice.below(3) == 0,
            has_marks: dice.below(3) == 0,
            ink_and_paper: inks[[0, 0, 0, 1, 2, 3][dice.below(6)]],
        }
    }

    fn draw(self, maze: &Maze) -> RgbImage {
        let Style { cell: [tall, wide], line, margin, ink_and_paper: [ink, paper], .. } = self;
        let [height, width] = [maze.height() * tall, maze.width() * wide].map(|side| (side + line + 2 * margin) as u32);
        let mut image = RgbImage::from_pixel(width, height, Rgb(paper));
        let mut fill = |[top, left]: [usize; 2], [height, width]: [usize; 2], colour| {
            for (row, col) in (top..top + height).flat_map(|row| (left..left + width).map(move |col| (row, col))) {
                image.put_pixel((margin + col) as u32, (margin + row) as u32, Rgb(colour));
            }
        };
        // Green hedges leave no colour for a mark.
        let has_marks = self.has_marks && ink[1] != 110;
        let (goal, (skipped, beyond)) =
            (maze.goals().next().unwrap(), if self.has_butt_ends { (line / 2, 0) } else { (0, line) });
        for cell in cells(maze) {
            let [top, left] = [cell.row * tall, cell.col * wide];
            let is_entrance =
                |side| !has_marks && [(maze.start(), Move::Up), (goal, Move::Down)].contains(&(cell, side));
            let has_wall = |side| !maze.can_move(cell, side) && !is_entrance(side);
            for (_, top) in [(Move::Up, top), (Move::Down, top + tall)].into_iter().filter(|it| has_wall(it.0)) {
                fill([top, left + skipped], [line, wide + beyond], ink);
            }
            for (_, left) in [(Move::Left, left), (Move::Right, left + wide)].into_iter().filter(|it| has_wall(it.0)) {
                fill([top + skipped, left], [tall + beyond, line], ink);
            }
            for (_, colour) in
                [(maze.start(), [0, 190, 0]), (goal, [240, 20, 20])].into_iter().filter(|it| has_marks && it.0 == cell)
            {
                fill([top + line / 2 + tall * 3 / 10, left + line / 2 + wide * 3 / 10], [tall / 2, wide / 2], colour);
            }
        }
        image
    }
}

fn encode(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn text(maze: &Maze) -> String {
    ratmaze::Picture::new(maze).text(false).unwrap()
}

fn read(image: &RgbImage) -> Result<Maze, Error> {
    Ok(ratmaze::read(&encode(image, ImageFormat::Bmp), &ReadOptions::default())?.maze)
}

#[test]
fn random_styles_are_read_right_or_refused_and_mostly_right() {
    const PICTURES: u64 = 300;
    let mut refusals = Vec::new();
    for seed in 0..PICTURES {
        let mut dice = Dice::new(seed);
        let (maze, style) = (maze_of_lines(&mut dice), Style::choose(&mut dice));
        let mut image = style.draw(&maze);
        let percent = [100, 100, 70 + dice.below(100) as u32][dice.below(3)];
        if percent != 100 {
            let filter = [FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3][dice.below(3)];
            image = resize(&image, image.width() * percent / 100, image.height() * percent / 100, filter);
        }
        let (quality, mut file) = (40 + dice.below(60) as u8, Vec::new());
        match [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::WebP, ImageFormat::Pnm].get(dice.below(7)) {
            Some(&format) => file = encode(&image, format),
            None => JpegEncoder::new_with_quality(&mut file, quality).encode_image(&image).unwrap(),
        }
        let case = format!("seed {seed}: {style:?} at {percent}%, quality {quality}");
        match ratmaze::read(&file, &ReadOptions::default()) {
            Ok(reading) => assert!(reading.maze == maze, "{case} is misread:\n{}{}", text(&reading.maze), text(&maze)),
            Err(error) => refusals.push(format!("{case}: {error}")),
        }
    }
    assert!(20 * refusals.len() as u64 <= PICTURES, "{}", refusals.join("\n"));
}

#[test]
fn what_the_lattice_does_not_explain_is_refused_with_its_place() {
    let maze = maze_of_lines(&mut Dice::new(1));
    let (mut blotted, mut holed) = (Style::PLAIN.draw(&maze), Style::PLAIN.draw(&maze));
    blotted.put_pixel(9 + 16 + 8, 9 + 32 + 8, Rgb([0; 3]));
    (9..11).for_each(|col| holed.put_pixel(col, 9 + 48 + 8, Rgb([255; 3])));
    for (image, place) in [(blotted, "inside the cell 2,1"), (holed, "a part of a wall left of")] {
        let refusal = read(&image);
        assert!(matches!(&refusal, Err(Error::UnclearPicture { cause }) if cause.contains(place)), "{refusal:?}");
    }
}

#[test]
fn pale_lines_are_read_or_refused_and_never_taken_for_floor() {
    let maze = maze_of_lines(&mut Dice::new(1));
    let inked = |ink: [u8; 3]| {
        let mut image = Style::PLAIN.draw(&maze);
        image.pixels_mut().filter(|pixel| pixel.0 == [0; 3]).for_each(|pixel| pixel.0 = ink);
        read(&image)
    };
    assert!(matches!(inked([250; 3]), Err(Error::UnclearPicture { .. })));
    assert_eq!(inked([255, 255, 0]), Ok(maze.clone()));
}

#[test]
fn naming_the_ends_does_not_make_cells_of_the_pixels_between_lines() {
    let mut image = Style { margin: 20, ..Style::PLAIN }.draw(&maze_of_lines(&mut Dice::new(1)));
    let (width, height) = image.dimensions();
    let is_on_edge = |x: u32, y: u32| x.min(y).min(width - 1 - x).min(height - 1 - y) < 2;
    image.enumerate_pixels_mut().filter(|(x, y, _)| is_on_edge(*x, *y)).for_each(|(.., pixel)| pixel.0 = [0; 3]);
    let (start, goals) = (Some(Cell::new(3, 3).into()), vec![Cell::new(5, 5).into()]);
    let refusal = ratmaze::read(&encode(&image, ImageFormat::Png), &ReadOptions { start, goals, ..Default::default() });
    assert!(refusal.is_err(), "{:?}", refusal.map(|it| it.maze.width()));
}

#[test]
fn a_robot_map_saved_as_a_jpeg_is_refused() {
    let is_free = |x: u32, y: u32| (10..20).contains(&x) && (10..20).contains(&y);
    let map = RgbImage::from_fn(40, 40, |x, y| Rgb([if is_free(x, y) { 254 } else { 205 }; 3]));
    let refusal = ratmaze::read(&encode(&map, ImageFormat::Jpeg), &ReadOptions::default());
    assert!(refusal.is_err_and(|error| error.to_string().contains("robot's map")));
}

#[test]
fn a_caption_and_a_solution_in_red_change_nothing() {
    let maze = maze_of_lines(&mut Dice::new(2));
    let mut image = Style { margin: 20, ..Style::PLAIN }.draw(&maze);
    (25..50).for_each(|col| image.put_pixel(col, 4 + col % 5, Rgb([0; 3])));
    let path: Vec<Cell> = ratmaze::shortest(&maze, &Default::default()).unwrap().unwrap().cells(maze.start()).collect();
    for (&[from, to], step) in path.array_windows().flat_map(|pair| (0..=16).map(move |step| (pair, step))) {
        let pixel = |from: usize, to: usize| (20 + 9 + from * (16 - step) + to * step) as u32;
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            image.put_pixel(pixel(from.col, to.col) - right, pixel(from.row, to.row) - down, Rgb([255, 0, 0]));
        }
    }
    assert_eq!(read(&image), Ok(maze));
}

#[test]
fn a_closed_picture_with_no_marks_has_no_ends() {
    let maze = maze_of_lines(&mut Dice::new(3));
    let mut image = Style { has_marks: true, ..Style::PLAIN }.draw(&maze);
    image.pixels_mut().filter(|pixel| pixel.0 != [0; 3]).for_each(|pixel| pixel.0 = [255; 3]);
    assert!(matches!(read(&image), Err(Error::UnknownEnd { .. })));
    let with_scale = ReadOptions { scale: Scale::new(2, 2), ..ReadOptions::default() };
    let refusal =
        ratmaze::read(&encode(&image, ImageFormat::Png), &ReadOptions { scale: Scale::new(16, 16), ..with_scale });
    assert!(refusal.is_err_and(|error| error.to_string().contains("needs no scale")));
}

#[test]
fn photographs_round_mazes_and_game_maps_are_no_lattices() {
    let grey =
        |shade: &dyn Fn(f64, f64) -> f64| RgbImage::from_fn(300, 300, |x, y| Rgb([shade(x.into(), y.into()) as u8; 3]));
    let photograph = grey(&|x, y| 128.0 + 70.0 * (x / 23.0).sin() * (y / 31.0).cos() + 50.0 * (x * y).sin());
    let rings = grey(&|x, y| {
        let radius = (x - 150.0).hypot(y - 150.0);
        let is_door = ((y - 150.0).atan2(x - 150.0) - (radius / 20.0).floor()).sin() > 0.99;
        if radius < 145.0 && radius % 20.0 < 2.0 && !is_door { 0.0 } else { 255.0 }
    });
    // Rooms of 12 pixels, with a door of one pixel in each wall.
    let rooms = RgbImage::from_fn(121, 121, |x, y| {
        let is_wall = |across: u32, along: u32| {
            across.is_multiple_of(12) && (across.is_multiple_of(120) || along % 12 != 1 + (across + along / 12) % 11)
        };
        Rgb([if is_wall(x, y) || is_wall(y, x) { 0 } else { 255 }; 3])
    });
    for (name, image) in [("photograph", photograph), ("rings", rings), ("rooms", rooms)] {
        let reading = ratmaze::read_walls(&encode(&image, ImageFormat::Png), &ReadOptions::default());
        match reading {
            Err(Error::UnclearPicture { .. }) => {}
            Ok((reading, _)) if name == "rooms" => assert_eq!(reading.maze.width(), 121),
            other => panic!("{name}: {:?}", other.map(|it| it.0.maze.width())),
        }
    }
}
