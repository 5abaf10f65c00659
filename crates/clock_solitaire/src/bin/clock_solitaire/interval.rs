//! An interval in words, with no more digits than it has.

/// Past so many decimals, a float has no more to show.
const MAX_PLACES: usize = 12;

/// The decimals that show half the width of an interval to two digits.
pub(crate) fn places([low, high]: [f64; 2]) -> usize {
    let reach = (high - low) / 2.0;
    (0..MAX_PLACES)
        .find(|&places| reach * 10f64.powi(places as i32) >= 10.0)
        .unwrap_or(MAX_PLACES)
}

/// Both `ends`, each with its `unit`.
pub(crate) fn text(ends: [f64; 2], unit: &str) -> String {
    let places = places(ends);
    let [low, high] = ends;
    format!("{low:.places$}{unit} to {high:.places$}{unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrower_interval_has_more_digits() {
        assert_eq!(text([2.3804, 16.8196], ""), "2.4 to 16.8");
        assert_eq!(text([9.59949, 9.60051], ""), "9.59949 to 9.60051");
        assert_eq!(text([0.0, 43.448], "%"), "0% to 43%");
    }
}
