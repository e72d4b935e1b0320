//! From independent runs to an estimate and its 95% interval. All numbers are natural logarithms.

/// With fewer runs that found a path, or a wider spread of them, the rare large runs that decide the mean may
/// well be missing.
const FEWEST_RUNS: usize = 6;
const MOST_SPREAD: f64 = 2.5;

/// The lower end, the mean and the upper end. `None` if the runs do not support an interval.
///
/// Runs are products of many factors, so near to log-normal, and Cox's interval for such a mean is wider than
/// Student's where they are skewed. It is put round the plain mean too, which alone is unbiased.
pub fn interval(runs: &[f64]) -> Option<[f64; 3]> {
    let living: Vec<f64> = runs.iter().copied().filter(|run| run.is_finite()).collect();
    let (count, share) = (living.len() as f64, living.len() as f64 / runs.len() as f64);
    let centre = living.iter().sum::<f64>() / count;
    let variance = living.iter().map(|run| (run - centre).powi(2)).sum::<f64>() / (count - 1.0);
    if living.len() < FEWEST_RUNS || share < 0.75 || variance.sqrt() > MOST_SPREAD {
        return None;
    }
    let mean = centre + (living.iter().map(|run| (run - centre).exp()).sum::<f64>() / runs.len() as f64).ln();
    let modelled = centre + variance / 2.0 + share.ln();
    let error = ((variance + 1.0 - share) / count + variance.powi(2) / (2.0 * (count - 1.0))).sqrt();
    let reach = student(count - 1.0) * error + ROUNDING;
    Some([mean.min(modelled) - reach, mean, mean.max(modelled) + reach])
}

/// What single-precision weights may be off by, even if all runs agree.
const ROUNDING: f64 = 1e-4;

/// The 97.5th percentile of Student's distribution, by Fisher's series. From 5 degrees on it is right to 1%.
fn student(degrees: f64) -> f64 {
    1.96 + 2.372 / degrees + 2.823 / degrees.powi(2) + 2.556 / degrees.powi(3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dead_or_wild_runs_give_no_interval() {
        let even: Vec<f64> = (0..16).map(|run| 100.0 + 0.01 * f64::from(run)).collect();
        let [low, mean, high] = interval(&even).unwrap();
        assert!((mean - 100.076).abs() < 1e-3 && (high - low - 0.051).abs() < 1e-3);
        assert_eq!(interval(&even[..5]), None);
        assert_eq!(interval(&[&even[..10], &[f64::NEG_INFINITY; 6]].concat()), None);
        assert_eq!(interval(&[f64::NEG_INFINITY; 16]), None);
        assert_eq!(interval(&(0..16).map(f64::from).collect::<Vec<_>>()), None);
    }
}
