//! What a person should look at in a script whose figures are those of its batches.

use clock::Law;
use clock::Rules;
use itertools::Itertools;

use super::batch::{Batch, SIZES, largest_results};
use super::figure::{Figure, Measure};
use crate::script::ScriptRun;

/// The first oddity of `script`, which shows these `figures` for these `batches`.
pub(super) fn find(
    rules: Rules,
    script: &ScriptRun,
    batches: &[Batch],
    figures: &[Figure],
) -> Option<String> {
    let has_swapped_labels = batches
        .iter()
        .any(|batch| batch.has_swapped_labels_in(figures));
    if has_swapped_labels {
        return Some("The script seems to swap the labels of the mean and the deviation.".into());
    }
    if let Some(size) = size_named_twice(script) {
        return Some(format!(
            "The script seems to say of two batches that they have {size} games."
        ));
    }
    let mean = mean_far_from(&rules.law(), batches)?;
    Some(format!(
        "The script's results have the mean {mean:.1}, so they may not be the totals of games."
    ))
}

/// A size that the script names more than once while it never names another, as when a heading
/// was copied and not changed.
fn size_named_twice(script: &ScriptRun) -> Option<usize> {
    let text = script.own_lines().join("\n").replace(',', "");
    let times = Figure::all_in(&text)
        .iter()
        .filter_map(|figure| as_batch_size(figure.value))
        .counts();
    if times.len() == SIZES.len() {
        return None;
    }
    let repeated = times.into_iter().filter(|&(_, count)| count > 1);
    repeated.map(|(size, _)| size).min()
}

fn as_batch_size(number: f64) -> Option<usize> {
    SIZES.into_iter().find(|&size| size as f64 == number)
}

/// The mean of the largest batch, if it is off by a whole deviation of one game. Neither chance
/// nor repeated seeds move it that far.
fn mean_far_from(law: &Law, batches: &[Batch]) -> Option<f64> {
    let mean = Measure::Mean.of(largest_results(batches)?);
    let is_far = (mean - law.mean().to_f64()).abs() > law.sd().to_f64();
    is_far.then_some(mean)
}
