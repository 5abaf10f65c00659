//! The means and deviations that a student's programs print.

use std::str::FromStr;

use grading::PlainWords;
use stats::Summary;

/// A program may work in single precision, and so be off by this share.
const MARGIN: f64 = 2e-5;
const MEAN_WORDS: PlainWords = PlainWords {
    key: "mean average avg mu",
    filler: "",
};
const DEVIATION_WORDS: PlainWords = PlainWords {
    key: "deviation dev sd std stdev stddev sigma",
    filler: "",
};

/// What `stats` is to work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Mean,
    SampleDeviation,
    PopulationDeviation,
}

impl Measure {
    pub(super) const ALL: [Self; 3] =
        [Self::Mean, Self::SampleDeviation, Self::PopulationDeviation];
    /// The exercise allows either deviation.
    pub(super) const DEVIATIONS: [Self; 2] = [Self::SampleDeviation, Self::PopulationDeviation];

    pub(super) fn of(self, values: &[i64]) -> f64 {
        let summary = Summary::of_tally(values.iter().map(|&value| (value, 1)));
        let exact = match self {
            Self::Mean => summary.mean(),
            Self::SampleDeviation => summary.sample_sd(),
            Self::PopulationDeviation => summary.population_sd(),
        };
        exact.map_or(f64::NAN, |exact| exact.to_f64())
    }

    /// Whether one of the `figures` is this measure of the `values`. A whole number may be one of the
    /// values that is printed again, so it counts only if it is exact or is labelled so.
    pub(super) fn is_plainly_among(self, figures: &[Figure], values: &[i64]) -> bool {
        let right = self.of(values);
        let mut shown = figures.iter().filter(|figure| figure.is(right));
        shown.any(|figure| {
            figure.unit < 1.0 || figure.value == right || self.is_named_in(figure.label)
        })
    }

    /// Whether each of the `figures` that is this measure of the `values` is labelled as the `other`.
    pub(super) fn is_only_called(self, other: Self, values: &[i64], figures: &[Figure]) -> bool {
        let right = self.of(values);
        let mut shown = figures.iter().filter(|figure| figure.is(right));
        shown.all(|figure| other.is_named_in(figure.label) && !self.is_named_in(figure.label))
    }

    /// Whether `label` has a word for this measure.
    fn is_named_in(self, label: &str) -> bool {
        match self {
            Self::Mean => MEAN_WORDS.has_key(label),
            Self::SampleDeviation | Self::PopulationDeviation => DEVIATION_WORDS.has_key(label),
        }
    }
}

/// The measures of these `values`, for a person to compare with.
pub(super) fn right_figures(values: &[i64]) -> String {
    let [mean, sample, population] = Measure::ALL.map(|measure| measure.of(values));
    if values.len() == 1 {
        return format!("mean {mean:.3}");
    }
    format!("mean {mean:.3}, deviation {sample:.3} or {population:.3}")
}

/// A number as it was printed.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub(super) value: f64,
    /// The worth of its last digit.
    unit: f64,
    /// The text before it on its line, back to the number before.
    label: &'a str,
}

impl<'a> Figure<'a> {
    /// All the numbers in `text`. A comma between digits is read both as a point and as a gap.
    pub(super) fn all_in(text: &'a str) -> Vec<Self> {
        let mut figures = Vec::new();
        for mut rest in text.lines() {
            while let Some((label, word, after)) = split_at_number(rest) {
                figures.extend(
                    word.split(',')
                        .filter_map(|number| Self::parse(number, label)),
                );
                if word.contains(',') {
                    figures.extend(Self::parse(&word.replace(',', "."), label));
                }
                rest = after;
            }
        }
        figures
    }

    fn parse(number: &str, label: &'a str) -> Option<Self> {
        let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let decimals = digits
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len());
        let unit = libm::exp10(exponent.parse::<f64>().ok()? - decimals as f64);
        Some(Self {
            value: number.parse().ok()?,
            unit,
            label,
        })
    }

    pub(super) fn any_is(figures: &[Self], right: f64) -> bool {
        figures.iter().any(|figure| figure.is(right))
    }

    /// Whether this is `right` to the digits printed. Decimals may be cut off, but a whole number
    /// must be rounded.
    pub(super) fn is(self, right: f64) -> bool {
        let reach = if self.unit < 1.0 { self.unit } else { 0.5 };
        (self.value - right).abs() < reach + right.abs() * MARGIN
    }
}

/// The whole number that `word` is. A program that counts in floating point writes `16.0`.
pub(super) fn whole_number<T: FromStr>(word: &str) -> Option<T> {
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}

/// The text before the first number of `line`, that number with its sign, and the rest.
fn split_at_number(line: &str) -> Option<(&str, &str, &str)> {
    let first_digit = line.find(|character: char| character.is_ascii_digit())?;
    let tail = &line[first_digit..];
    let length = tail
        .find(|next: char| !next.is_ascii_digit() && !".,eE+-".contains(next))
        .unwrap_or(tail.len());
    let end = first_digit
        + tail[..length]
            .trim_end_matches(|last: char| !last.is_ascii_digit())
            .len();

    // `.5` and `-5` are numbers only at the start of a word, and not in `Dev.5` or `+/-5`.
    let before = &line[..first_digit];
    let prefixes = ["-.", "-", "."]
        .into_iter()
        .filter_map(|prefix| before.strip_suffix(prefix));
    let mut labels =
        prefixes.filter(|label| label.is_empty() || label.ends_with([' ', '\t', '=', '(', '[']));
    let label = labels.next().unwrap_or(before);
    Some((label, &line[label.len()..end], &line[end..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_right_to_the_digits_printed() {
        let shows = |text| Figure::all_in(text).iter().any(|figure| figure.is(26.875));
        for text in [
            "mean=26.875.",
            "27",
            "26.9",
            "26.87",
            "26,88",
            "2.6875e+01",
            "8,26.875,3",
            "+/-26.9",
            "Dev.26.9",
            "is .26875e2",
        ] {
            assert!(shows(text), "{text}");
        }
        for text in [
            "26",
            "26.0",
            "27.00",
            "26.7",
            "268.75",
            "nan",
            "Mean: -26.875",
            "(1e-15+26.875j)",
        ] {
            assert!(!shows(text), "{text}");
        }
    }
}
