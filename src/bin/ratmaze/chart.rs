//! The bar chart of `lengths`.

use std::io::{self, IsTerminal};

use ratmaze::UBig;

use crate::failure::Failure;
use crate::output;

const MOST_BARS: usize = 32;
const LONGEST_BAR: usize = 100;
const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Prints the chart if standard output is a terminal.
pub fn show(lengths: &[(usize, UBig)]) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        return Ok(());
    }
    let (_, columns) = console::Term::stdout().size();
    output::write(chart(lengths, columns.into()).as_bytes())
}

fn chart(lengths: &[(usize, UBig)], columns: usize) -> String {
    let bins = bins(lengths);
    let Some(most) = bins.iter().map(|(_, paths)| paths).max() else { return String::new() };
    let all: UBig = bins.iter().map(|(_, paths)| paths).sum();
    let label_width = bins.iter().map(|(label, _)| label.len()).fold("length".len(), usize::max);
    let heading = format!("{:>label_width$}  {:>6}", "length", "share");
    let room = columns.saturating_sub(heading.len() + 2).clamp(1, LONGEST_BAR);

    let mut text = format!("\n{heading}\n");
    for (label, paths) in &bins {
        let eighths = scale(paths, most, 8 * room).max(usize::from(!paths.is_zero()));
        let bar = "█".repeat(eighths / 8) + PARTIAL_BLOCKS[eighths % 8];
        text += format!("{label:>label_width$}  {:>6} {bar}", percent(paths, &all)).trim_end();
        text += "\n";
    }
    text
}

/// Equal ranges of lengths, each with its label and its number of paths.
fn bins(lengths: &[(usize, UBig)]) -> Vec<(String, UBig)> {
    let (Some(&(shortest, _)), Some(&(longest, _))) = (lengths.first(), lengths.last()) else { return Vec::new() };
    // Most mazes have only every second length, and bins of an odd width would then rise and fall in turn.
    let step = if lengths.iter().all(|(length, _)| length % 2 == shortest % 2) { 2 } else { 1 };
    let width = ((longest - shortest) / step + 1).div_ceil(MOST_BARS) * step;
    let label = |low: usize| match (low + width - step).min(longest) {
        high if high == low => low.to_string(),
        high => format!("{low}-{high}"),
    };
    let mut bins: Vec<_> = (shortest..=longest).step_by(width).map(|low| (label(low), UBig::ZERO)).collect();
    for (length, paths) in lengths {
        bins[(length - shortest) / width].1 += paths;
    }
    bins
}

fn percent(paths: &UBig, all: &UBig) -> String {
    match scale(paths, all, 1000) {
        0 if paths.is_zero() => "0%".to_owned(),
        0 => "<0.1%".to_owned(),
        1000 if paths != all => ">99.9%".to_owned(),
        tenths => format!("{}.{}%", tenths / 10, tenths % 10),
    }
}

/// `part / whole` of `full`, to the nearest integer. Counts can be far too large for a float.
fn scale(part: &UBig, whole: &UBig, full: usize) -> usize {
    usize::try_from((part * full + whole / 2u8) / whole).unwrap_or(full)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_in_proportion_and_a_missing_length_is_a_gap() {
        let lengths = [(3, 6u8), (5, 1), (9, 3)].map(|(length, paths)| (length, UBig::from(paths)));
        let rows = ["", "length   share", "     3   60.0% █████████", "     5   10.0% █▌", "     7      0%"];
        assert_eq!(chart(&lengths, 25), rows.join("\n") + "\n     9   30.0% ████▌\n");
        assert_eq!(chart(&[], 25), "");
    }

    #[test]
    fn many_huge_counts_are_binned_evenly_and_fit() {
        let lengths: Vec<_> = (0..3200).map(|step| (1000 + 2 * step, UBig::from(10u8).pow(3000))).collect();
        let text = chart(&lengths, 60);
        let bars: Vec<_> = text.lines().skip(2).collect();
        assert_eq!(bars.len(), MOST_BARS);
        assert!(bars[0].starts_with("1000-1198") && bars[31].starts_with("7200-7398"), "{text}");
        assert!(bars.iter().all(|bar| bar.contains(" 3.1% ") && bar.chars().count() == 59), "{text}");
    }

    #[test]
    fn a_rare_length_still_has_a_bar() {
        let text = chart(&[(1, UBig::ONE), (2, UBig::ONE << 5000)], 0);
        assert!(text.ends_with("1   <0.1% ▏\n     2  >99.9% █\n"), "{text}");
    }
}
