//! Mazes written down in each format, independently of the library.

use png::{BitDepth, ColorType};

use crate::oracle::{Grid, Place};

/// Keeps only the walls that fill cells.
pub fn table(grid: &Grid, separator: &str, [wall, open]: [&'static str; 2]) -> String {
    rows(grid, separator, |_, is_open| if is_open { open } else { wall })
}

/// Keeps only the walls that fill cells.
pub fn literal(grid: &Grid, [left, right]: [char; 2], separator: &str, symbols: [&'static str; 2]) -> String {
    let rows: String =
        table(grid, separator, symbols).lines().map(|row| format!(" {left}{row}{right}, // row\n")).collect();
    format!("maze[{}][{}] = {left}\n{rows}{right};\n", grid.height(), grid.width())
}

/// Keeps only the walls that fill cells.
pub fn picture(grid: &Grid, colour: ColorType, depth: BitDepth) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, grid.width() as u32, grid.height() as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::NoCompression);
    if colour == ColorType::Indexed {
        encoder.set_palette([vec![0; 3 * ((1 << depth as u8) - 1)], vec![255; 3]].concat());
    }
    let alpha = matches!(colour, ColorType::GrayscaleAlpha | ColorType::Rgba).then(|| colour.samples() - 1);
    let mut pixels = Vec::new();
    for row in &grid.open {
        let samples =
            row.iter().flat_map(|&is_open| (0..colour.samples()).map(move |sample| is_open || Some(sample) == alpha));
        let bits: Vec<bool> = samples.flat_map(|is_full| std::iter::repeat_n(is_full, depth as usize)).collect();
        pixels
            .extend(bits.chunks(8).map(|bits| (0..bits.len()).map(|bit| u8::from(bits[bit]) << (7 - bit)).sum::<u8>()));
    }
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// Every colour type, at its least and its greatest depth.
pub const PIXEL_KINDS: [(ColorType, BitDepth); 12] = [
    (ColorType::Grayscale, BitDepth::One),
    (ColorType::Grayscale, BitDepth::Sixteen),
    (ColorType::Indexed, BitDepth::One),
    (ColorType::Indexed, BitDepth::Two),
    (ColorType::Indexed, BitDepth::Four),
    (ColorType::Indexed, BitDepth::Eight),
    (ColorType::GrayscaleAlpha, BitDepth::Eight),
    (ColorType::GrayscaleAlpha, BitDepth::Sixteen),
    (ColorType::Rgb, BitDepth::Eight),
    (ColorType::Rgb, BitDepth::Sixteen),
    (ColorType::Rgba, BitDepth::Eight),
    (ColorType::Rgba, BitDepth::Sixteen),
];

/// Keeps only the walls that fill cells. Every kind of terrain takes its turn.
pub fn moving_ai(grid: &Grid) -> String {
    let terrain =
        |turn: usize, is_open| if is_open { [".", "G", "S"][turn % 3] } else { ["@", "O", "T", "W"][turn % 4] };
    format!("type octile\nheight {}\nwidth {}\nmap\n{}", grid.height(), grid.width(), rows(grid, "", terrain))
}

fn rows(grid: &Grid, separator: &str, symbol: impl Fn(usize, bool) -> &'static str) -> String {
    let line = |(row, cells): (usize, &Vec<bool>)| {
        let symbols: Vec<_> = cells.iter().enumerate().map(|(col, &is_open)| symbol(row + col, is_open)).collect();
        symbols.join(separator) + "\n"
    };
    grid.open.iter().enumerate().map(line).collect()
}

/// The look of a wall drawing.
#[derive(Clone, Copy)]
pub struct Pen {
    pub post: char,
    pub cell_width: usize,
    pub start: char,
    pub goal: char,
}

impl Pen {
    pub const PLAIN: Pen = Pen { post: '+', cell_width: 2, start: 'S', goal: 'G' };
}

/// A wall that fills a cell is drawn as walls all round it. A start that is a goal shows as the start.
pub fn drawing(grid: &Grid, pen: Pen) -> String {
    let is_gap = |(row, col): Place, letter| {
        row < grid.height() && grid.open[row][col] && grid.step((row, col), letter).is_some()
    };
    let mut text = String::new();
    for row in 0..=grid.height() {
        for col in 0..grid.width() {
            text.push(pen.post);
            text += &if is_gap((row, col), 'U') { " " } else { "-" }.repeat(pen.cell_width);
        }
        text.extend([pen.post, '\n']);
        if row == grid.height() {
            break;
        }
        for col in 0..grid.width() {
            let goal_mark = if grid.goals.contains(&(row, col)) { pen.goal } else { ' ' };
            let mark = if grid.start == (row, col) { pen.start } else { goal_mark };
            text.push(if is_gap((row, col), 'L') { ' ' } else { '|' });
            text += &format!("{mark:^0$}", pen.cell_width);
        }
        text += "|\n";
    }
    text
}

/// Whether a wall or the border is on that side of a cell.
fn is_walled(grid: &Grid, place: Place, letter: char) -> bool {
    grid.step(place, letter).is_none()
}

/// A `.num` file.
pub fn micromouse(grid: &Grid) -> String {
    let line = |(row, col): Place| {
        let [north, east, south, west] =
            ['U', 'R', 'D', 'L'].map(|letter| u8::from(is_walled(grid, (row, col), letter)));
        format!("{col} {} {north} {east} {south} {west}\n", grid.height() - 1 - row)
    };
    crate::mazes::places(grid).map(line).collect()
}

pub fn underscores(grid: &Grid) -> String {
    let cell = |place: Place| {
        let stroke = |letter, symbol| if is_walled(grid, place, letter) { symbol } else { "  " };
        let start = if place.1 == 0 { "\n|" } else { "" };
        format!("{start}{}{}", &stroke('D', "__")[..1], &stroke('R', "||")[..1])
    };
    " _".repeat(grid.width()) + &crate::mazes::places(grid).map(cell).collect::<String>()
}

/// A PGM of lines one pixel thick. Keeps only the walls between cells.
pub fn lines(grid: &Grid, pitch: usize, margin: usize) -> Vec<u8> {
    let [height, width] = [grid.height(), grid.width()].map(|cells| cells * pitch + 1 + 2 * margin);
    let mut pixels = vec![255; height * width];
    for (place @ (row, col), along) in
        crate::mazes::places(grid).flat_map(|place| (0..=pitch).map(move |it| (place, it)))
    {
        for (letter, down, right) in [('U', 0, along), ('D', pitch, along), ('L', along, 0), ('R', along, pitch)] {
            if is_walled(grid, place, letter) {
                pixels[(margin + row * pitch + down) * width + margin + col * pitch + right] = 0;
            }
        }
    }
    [format!("P5 {width} {height} 255\n").into_bytes(), pixels].concat()
}

/// A PNG as one of four other formats.
pub fn recoded(png: &[u8], format: usize) -> Vec<u8> {
    use image::ImageFormat::{Bmp, Gif, Jpeg, WebP};
    let mut file = std::io::Cursor::new(Vec::new());
    image::load_from_memory(png).unwrap().write_to(&mut file, [Bmp, Gif, Jpeg, WebP][format]).unwrap();
    file.into_inner()
}

/// For a person who looks into a failure.
pub fn describe(grid: &Grid) -> String {
    format!("{}{grid:?}", drawing(grid, Pen::PLAIN))
}
