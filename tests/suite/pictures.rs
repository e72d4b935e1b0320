//! PNG pictures: their colour types, their scale, and what is refused.

use png::{BitDepth, ColorType};
use ratmaze::{Error, Maze, ReadOptions, Scale};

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
    let off_palette = picture(ColorType::Indexed, BitDepth::Eight, [&[3], &[0]], 1);
    assert!(read(&off_palette, None).unwrap_err().to_string().contains("not in its palette"));
}

#[test]
fn an_enlarged_picture_with_a_margin_is_refused() {
    let (rows, scale, margin): (Vec<_>, _, _) = (MAP.lines().map(str::as_bytes).collect(), 4, 3);
    let (height, width) = (6 * scale + 2 * margin, 7 * scale + 2 * margin);
    let cell = |pixel: usize| pixel.checked_sub(margin).map(|inside| inside / scale);
    let is_wall = |row, col| Some(*rows.get(cell(row)?)?.get(cell(col)?)? == b'#');
    let shade = |pixel| if is_wall(pixel / width, pixel % width) == Some(true) { 0 } else { 255 };
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.write_header().unwrap().write_image_data(&(0..height * width).map(shade).collect::<Vec<_>>()).unwrap();
    assert_eq!(read(&file, None), Err(Error::UnevenScale));
    assert_eq!(read(&file, Some(Scale::ONE)).unwrap().width(), width);
}
