//! The batches of results that a script hands to `stats`.

use cli::counted;
use itertools::Itertools;

use super::figure::{Figure, Measure, right_figures, whole_number};
use crate::script::Call;

/// The exercise asks for batches of so many games.
pub(super) const SIZES: [usize; 3] = [5, 100, 1000];
/// A smaller batch says too little of the games that it comes from.
const MIN_RESULTS: usize = 50;

/// The results of which `stats` is to give one mean.
#[derive(Debug, PartialEq)]
pub(super) struct Batch {
    pub(super) size: usize,
    /// `None` unless all the results are bare numbers.
    results: Option<Vec<i64>>,
}

impl Batch {
    /// The batches in all the `calls` of `stats`. The files of one call are one batch, unless there
    /// are too few calls for that.
    pub(super) fn all_in(calls: &[Call]) -> Vec<Self> {
        let mut texts = Vec::new();
        for call in calls.iter().filter(|call| !call.inputs.is_empty()) {
            if calls.len() < SIZES.len() {
                texts.extend(call.inputs.iter().cloned());
            } else {
                texts.push(call.inputs.join("\n"));
            }
        }
        // A script may call stats once for each figure.
        texts.iter().map(|text| Self::of(text)).dedup().collect()
    }

    fn of(text: &str) -> Self {
        let pieces = text.split([' ', '\t', '\r', '\n', ',']);
        let words = pieces.filter(|word| !word.is_empty()).collect_vec();
        let has_labels = text.contains(char::is_alphabetic);
        let size = if has_labels {
            let with_numbers = text.lines().filter(|line| line.contains(char::is_numeric));
            with_numbers.count()
        } else {
            words.len()
        };
        let results = words.into_iter().map(whole_number).collect();
        Self { size, results }
    }

    /// Its size and its figures, for a person to compare with.
    pub(super) fn describe(&self) -> String {
        let figures = self.results.as_deref().map(right_figures);
        format!(
            "[stats was given {}: {}]",
            counted(self.size as u64, "result"),
            figures.unwrap_or("not all numbers".to_owned())
        )
    }

    /// Whether the true mean and deviation of its results are among the `figures`.
    pub(super) fn is_summed_up_in(&self, figures: &[Figure]) -> bool {
        let Some(results) = &self.results else {
            return false;
        };
        let shows = |measure: Measure| measure.is_plainly_among(figures, results);
        shows(Measure::Mean) && Measure::DEVIATIONS.into_iter().any(shows)
    }

    /// Whether the `figures` that sum it up have each other's labels.
    pub(super) fn has_swapped_labels_in(&self, figures: &[Figure]) -> bool {
        let results = self.results.as_deref().unwrap_or_default();
        let mut deviations = Measure::DEVIATIONS.into_iter();
        Measure::Mean.is_only_called(Measure::SampleDeviation, results, figures)
            && deviations.all(|deviation| deviation.is_only_called(Measure::Mean, results, figures))
    }
}

pub(super) fn have_right_sizes(batches: &[Batch]) -> bool {
    batches.iter().map(|batch| batch.size).sorted().eq(SIZES)
}

/// The results of the largest batch that can be read, if they are enough to say something.
pub(super) fn largest_results(batches: &[Batch]) -> Option<&[i64]> {
    let readable = batches.iter().filter_map(|batch| batch.results.as_deref());
    let largest = readable.max_by_key(|results| results.len())?;
    (largest.len() >= MIN_RESULTS).then_some(largest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_is_a_call_or_else_a_file() {
        for (calls, sizes) in [
            (&[&["1\n2\n"][..], &["3 4 5"], &["6"]][..], &[2, 3, 1][..]),
            (&[&["1", "1"], &["3", "4", "5"], &["6"]], &[2, 3, 1]),
            (&[&["1 2", "3 4 5", "6"]], &[2, 3, 1]),
            (&[&["1 2"], &["1 2"], &["6"], &["6"]], &[2, 1]),
            (&[&[], &[], &[]], &[]),
        ] {
            let call = |inputs: &&[&str]| Call {
                inputs: inputs.iter().map(|&text| text.to_owned()).collect(),
                arguments: inputs.len(),
                output: String::new(),
            };
            let batches = Batch::all_in(&calls.iter().map(call).collect_vec());
            let found = batches.iter().map(|batch| batch.size).collect_vec();
            assert_eq!(found, sizes, "{calls:?}");
        }
    }
}
