//! Pictures with a cell to a pixel or a block: their colour types, their scale, and what is refused.

use png::{BitDepth, ColorType};
use ratmaze::{Cell, Error, Maze, ReadOptions, Scale};

const MAP: &str = "#.#####\n#...#.#\n#.#...#\n#...#.#\n##....#\n#####.#";

/// [`MAP`] with `scale` x `scale` pixels to a cell.
fn picture(colour: ColorType, depth: BitDepth, [dark, light]: [&[u8]; 2], scale: usize) -> Vec<u8> {
    let row = |line: &str| {
        line.bytes().flat_map(|cell| if cell == b'#' { dark } else { light }.repeat(scale)).collect::<Vec<_>>()
    };
    let pixels: Vec<u8> = MAP.lines().flat_map(|line| row(line).repeat(scale)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 7 * scale as u32, 6 * scale as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 90, 0, 0, 0][..]);
        encoder.set_trns(&[255, 255, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

fn grey(scale: usize) -> Vec<u8> {
    picture(ColorType::Grayscale, BitDepth::Eight, [&[0], &[255]], scale)
}

fn read(file: &[u8], scale: Option<Scale>) -> Result<Maze, Error> {
    Ok(ratmaze::read(file, &ReadOptions { scale, ..ReadOptions::default() })?.maze)
}

#[test]
fn every_colour_type_is_read_as_on_white_paper() {
    let kinds: [(_, _, [&[u8]; 2]); 7] = [
        (ColorType::Grayscale, BitDepth::Eight, [&[127], &[128]]),
        (ColorType::Grayscale, BitDepth::Sixteen, [&[0, 255], &[255, 0]]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, [&[0, 255], &[0, 0]]),
        (ColorType::Rgb, BitDepth::Eight, [&[0, 0, 255], &[255, 255, 0]]),
        (ColorType::Rgba, BitDepth::Eight, [&[9, 9, 9, 250], &[0, 0, 0, 0]]),
        (ColorType::Indexed, BitDepth::Eight, [&[1], &[0]]),
        (ColorType::Indexed, BitDepth::Eight, [&[1], &[2]]),
    ];
    for (colour, depth, shades) in kinds {
        assert_eq!(read(&picture(colour, depth, shades, 1), None), MAP.parse(), "{colour:?} {depth:?}");
    }
    assert_eq!(read(include_bytes!("../mazes/interlaced.png"), None), MAP.parse());
}

#[test]
fn an_enlarged_picture_needs_its_scale() {
    assert_eq!(read(&grey(4), None), Err(Error::Enlarged { scale: Scale::new(4, 4).unwrap() }));
    assert_eq!(read(&grey(4), Scale::new(4, 4)), MAP.parse());
    assert!(read(&grey(4), Scale::new(3, 3)).unwrap_err().to_string().contains("no whole number of cells"));
    assert!(read(&grey(4), Scale::new(3, 4)).unwrap_err().to_string().contains("part wall and part open"));
}

#[test]
fn a_picture_that_is_not_all_there_is_refused() {
    let claiming = |side| {
        let mut file = Vec::new();
        png::Encoder::new(&mut file, side, side).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
        read(&file, None).unwrap_err()
    };
    assert_eq!(claiming(40_000), Error::TooLarge { height: 40_000, width: 40_000 });
    assert!(claiming(30_000).to_string().contains("cannot hold 30000 x 30000 pixels"));
    assert!(read(&grey(1)[..50], None).unwrap_err().to_string().contains("PNG is cut short"));
}

/// `map` in a `margin` of pixels, with so many pixels to a cell. Each symbol has a colour, and the margin that of `.`.
fn painted(map: &str, scale: f64, margin: u32, colour: impl Fn(u8) -> [u8; 3]) -> Vec<u8> {
    let rows: Vec<_> = map.lines().map(str::as_bytes).collect();
    let [height, width] = [rows.len(), rows[0].len()].map(|cells| (cells as f64 * scale).round() as u32 + 2 * margin);
    let cell = |pixel: u32| pixel.checked_sub(margin).map(|inside| ((f64::from(inside) + 0.5) / scale) as usize);
    let symbol = |x, y| rows.get(cell(y)?)?.get(cell(x)?).copied();
    let (image, mut file) = (
        image::RgbImage::from_fn(width, height, |x, y| colour(symbol(x, y).unwrap_or(b'.')).into()),
        std::io::Cursor::new(Vec::new()),
    );
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

fn usual(symbol: u8) -> [u8; 3] {
    match symbol {
        b'#' => [0; 3],
        b'S' => [0, 200, 0],
        b'G' => [255, 0, 0],
        _ => [255; 3],
    }
}

#[test]
fn a_margin_is_no_part_of_the_maze_at_any_scale() {
    assert_eq!(read(&painted(MAP, 1.0, 2, usual), None), MAP.parse());
    assert_eq!(read(&painted(MAP, 1.0, 2, usual), Some(Scale::ONE)).unwrap().width(), 11);
    for (pixels, nearest) in [(4.0, 4), (7.6, 8), (12.3, 12)] {
        let (file, scale) = (painted(MAP, pixels, 3, usual), Scale::new(nearest, nearest).unwrap());
        assert_eq!(read(&file, None), Err(Error::Enlarged { scale }));
        assert_eq!(read(&file, Some(scale)), MAP.parse(), "{pixels}");
    }
}

#[test]
fn a_green_and_a_red_cell_are_the_ends() {
    let marked = "#######\n#...#G#\n#.#...#\n#...#.#\n##S...#\n#######";
    assert_eq!(read(&painted(marked, 1.0, 0, usual), None), marked.parse());
    assert_eq!(read(&painted(marked, 5.0, 4, usual), Scale::new(5, 5)), marked.parse());
}

#[test]
fn light_walls_must_be_named() {
    let map = "#.#####\n#.....#\n#.###.#\n#.#...#\n#.#.###\n#.#...#\n#####.#";
    for margin in [0, 2] {
        let file = painted(map, 1.0, margin, |symbol| usual(symbol).map(|light| 255 - light));
        assert_eq!(read(&file, None), Err(Error::LightWalls));
        let light = ReadOptions { walls: vec!["light".into()], ..ReadOptions::default() };
        assert_eq!(ratmaze::read(&file, &light).map(|reading| reading.maze), map.parse());
    }
}

#[test]
fn the_unmapped_grey_of_a_robot_is_a_wall() {
    let file = painted("?????\n?.#.?\n?...?\n?????", 1.0, 0, |symbol| {
        [[254, 0, 205][b".#?".iter().position(|&it| it == symbol).unwrap()]; 3]
    });
    let ends = ReadOptions {
        start: Some(Cell::new(1, 1).into()),
        goals: vec![Cell::new(1, 3).into()],
        ..ReadOptions::default()
    };
    assert_eq!(ratmaze::read(&file, &ends).map(|reading| reading.maze), "#####\n#S#G#\n#...#\n#####".parse());
}
