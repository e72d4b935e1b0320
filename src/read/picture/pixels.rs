//! How light each pixel is, as it would show on white paper, and whether it has the colour of a mark.

use std::cmp::Reverse;

use image::DynamicImage;

use crate::maze::colours;

/// In a robot's occupancy map: the lumas of an obstacle, of what is unmapped, and of free ground.
const OCCUPIED: usize = 0;
pub const UNMAPPED: u8 = 205;
const FREE: usize = 254;

#[derive(Clone, Copy, PartialEq)]
pub enum Shade {
    Dark,
    Light,
}

impl Shade {
    pub fn name(self) -> &'static str {
        if self == Shade::Dark { "dark" } else { "light" }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hue {
    None,
    Green,
    Red,
    /// Exactly the colours of the ends that ratmaze draws.
    DrawnStart,
    DrawnGoal,
}

impl Hue {
    /// Of the start and of the goals.
    pub const MARKS: [Hue; 2] = [Hue::Green, Hue::Red];

    fn of(colour: [u8; 3], luma: u8) -> Hue {
        let [red, green, blue] = colour.map(i16::from);
        match colour {
            colours::START => Hue::DrawnStart,
            colours::GOAL => Hue::DrawnGoal,
            // JPEG smears the colour of a mark over a black wall beside it.
            _ if luma < 50 && red.max(green) < 135 => Hue::None,
            _ if green >= red + 50 && green >= blue + 40 => Hue::Green,
            _ if red >= green.max(blue) + 70 && green <= blue + 70 => Hue::Red,
            _ => Hue::None,
        }
    }
}

pub struct Pixels {
    pub height: usize,
    pub width: usize,
    pub lumas: Vec<u8>,
    /// Empty if the picture is grey.
    pub hues: Vec<Hue>,
    pub tones: Tones,
}

impl Pixels {
    pub fn new(image: DynamicImage) -> Pixels {
        let (height, width) = (image.height() as usize, image.width() as usize);
        let on_paper = |[red, green, blue, alpha]: [u8; 4]| {
            [red, green, blue].map(|light| 255 - (u16::from(255 - light) * u16::from(alpha) / 255) as u8)
        };
        let (lumas, hues) = match image.color() {
            colour if colour.has_alpha() => split(image.into_rgba8().as_chunks().0, on_paper),
            colour if colour.has_color() => split(image.into_rgb8().as_chunks().0, |colour: [u8; 3]| colour),
            _ => (image.into_luma8().into_raw(), Vec::new()),
        };
        let mut pixels = Pixels { height, width, tones: Tones::of(&lumas), lumas, hues };
        Hue::MARKS.into_iter().for_each(|hue| pixels.keep_if_rare(hue));
        pixels
    }

    pub fn hue(&self, row: usize, col: usize) -> Hue {
        self.hues.get(row * self.width + col).copied().unwrap_or(Hue::None)
    }

    /// The row and the column of each pixel that has `hue`.
    pub fn places_of(&self, hue: Hue) -> impl Iterator<Item = [usize; 2]> + Clone {
        let found = self.hues.iter().enumerate().filter(move |(_, own)| **own == hue);
        found.map(|(index, _)| [index / self.width, index % self.width])
    }

    /// Leaves the pixels that have `hue` to be judged by their luma.
    pub fn forget(&mut self, hue: Hue) {
        self.hues.iter_mut().filter(|own| **own == hue).for_each(|own| *own = Hue::None);
    }

    /// A colour that fills the floor, or draws all the walls, marks nothing.
    fn keep_if_rare(&mut self, hue: Hue) {
        const FEW: usize = 16;
        let coloured = self.hues.iter().filter(|&&own| own == hue).count();
        let dark = || self.hues.iter().zip(&self.lumas).filter(|&(&own, &luma)| own == Hue::None && luma < 128).count();
        if coloured > FEW && (4 * coloured > self.lumas.len() || coloured > 4 * dark()) {
            self.forget(hue);
        }
    }

    /// Whether it has no more pixels than a square of this side.
    pub fn is_within(&self, side: usize) -> bool {
        self.lumas.len() <= side * side
    }

    /// Whether it has one shade, but for its marks.
    pub fn is_blank(&self) -> bool {
        let is_unmarked = |&(index, _): &(usize, &u8)| self.hues.get(index).is_none_or(|&hue| hue == Hue::None);
        let mut lumas = self.lumas.iter().enumerate().filter(is_unmarked).map(|(_, luma)| luma);
        lumas.next().is_none_or(|first| lumas.all(|luma| luma == first))
    }
}

/// The lumas and the hues.
fn split<const N: usize>(pixels: &[[u8; N]], shown: impl Fn([u8; N]) -> [u8; 3]) -> (Vec<u8>, Vec<Hue>) {
    let mut is_grey = true;
    let luma = |&pixel: &[u8; N]| {
        let [red, green, blue] = shown(pixel).map(u16::from);
        is_grey &= (red == green) & (green == blue);
        // The weights of ITU-R BT.601, in 256ths.
        ((77 * red + 150 * green + 29 * blue + 128) >> 8) as u8
    };
    let lumas: Vec<u8> = pixels.iter().map(luma).collect();
    let hues = pixels.iter().zip(&lumas).map(|(&pixel, &luma)| Hue::of(shown(pixel), luma));
    let hues = if is_grey { Vec::new() } else { hues.collect() };
    (lumas, hues)
}

pub struct Tones {
    /// Of the pixels, for each luma.
    shares: [f64; 256],
    /// Whether a few flat colours make up the picture, with no smoothing and no noise.
    pub is_flat: bool,
}

impl Tones {
    fn of(lumas: &[u8]) -> Tones {
        const SAMPLED: usize = 1 << 20;
        // Runs of pixels, as a fixed step could miss every line of a lattice.
        let runs = lumas.chunks(1009).step_by(lumas.len().div_ceil(SAMPLED).max(1));
        let mut counts = [0u32; 256];
        runs.flatten().for_each(|&luma| counts[usize::from(luma)] += 1);
        let all = f64::from(counts.iter().sum::<u32>());
        let is_flat = counts.iter().filter(|&&count| count > 0).count() <= 8;
        Tones { shares: counts.map(|count| f64::from(count) / all), is_flat }
    }

    /// Whether nearly every pixel is plainly dark or plainly light, or has one of a few flat colours.
    pub fn is_clear(&self) -> bool {
        let mut shares = self.shares;
        shares.sort_by_key(|share| Reverse(share.to_bits()));
        shares[..8].iter().sum::<f64>() >= 0.98 || self.shares[64..192].iter().sum::<f64>() < 0.01
    }

    pub fn is_robot_map(&self) -> bool {
        self.has_unmapped() && self.shares[FREE] > 0.0 && self.shares[FREE + 1] == 0.0
    }

    /// Whether it has the grey of a robot's map, and nearly nothing else but black and white.
    pub fn has_unmapped(&self) -> bool {
        let (unmapped, white) = (self.shares[usize::from(UNMAPPED)], self.shares[FREE] + self.shares[FREE + 1]);
        unmapped > 0.0 && white > 0.0 && self.shares[OCCUPIED] + unmapped + white >= 0.99
    }

    /// Whether much of it is near that grey and some is near white, but noise has spread them.
    pub fn has_blurred_unmapped(&self) -> bool {
        let near = |luma: usize| self.shares[luma - 5..(luma + 6).min(256)].iter().sum::<f64>();
        !self.is_flat && near(UNMAPPED.into()) >= 0.2 && near(FREE) > 0.0
    }

    /// The luma that parts lines of `shade` from their paper. It is nearer to the paper, as smoothing spreads a thin
    /// line over two pixels. `None` if there is too little contrast.
    pub fn threshold_for_lines(&self, shade: Shade) -> Option<u8> {
        // Noise can pass for pale lines, so those count only in flat colours, and where there are no stronger ones.
        let least_contrasts = [48, 16].into_iter().take(1 + usize::from(self.is_flat));
        let flip = |luma: usize| if shade == Shade::Dark { luma } else { 255 - luma };
        let share = |luma: usize| self.shares[flip(luma)];
        let paper = (128..256).max_by_key(|&luma| share(luma).to_bits())?;
        // The darkest but for a few, which may be noise.
        let mut inks = least_contrasts.map(|contrast| 0..paper - contrast);
        let inked = inks.find(|lumas| lumas.clone().any(|luma| share(luma) > 0.0))?;
        let mut left = inked.clone().map(share).sum::<f64>() / 10.0;
        let ink = inked.into_iter().find(|&luma| {
            left -= share(luma);
            left < 0.0
        })?;
        Some(flip(paper - (paper - ink) * 35 / 100) as u8)
    }
}
