//! One student, or one saved transcript, in a report.

use std::path::PathBuf;

use anyhow::Result;
use grading::{Check, Checklist};
use itertools::Itertools;

use crate::hand_in::Student;
use crate::mark::Mark;

#[derive(Debug)]
pub(crate) struct StudentRow {
    /// What the text calls it.
    pub(crate) title: String,
    pub(crate) path: PathBuf,
    pub(crate) student: Option<Student>,
    pub(crate) mark: Result<Mark>,
    /// Where `--keep` has saved its games.
    pub(crate) transcript: Option<PathBuf>,
    /// Where `--keep` has saved its report.
    pub(crate) report: Option<PathBuf>,
}

/// Every check that one of the `rows` has. Those with the most come first, since they have them in
/// the order of the exercise.
pub(super) fn checks_of(rows: &[StudentRow], blank: &Checklist) -> Vec<Check> {
    let checklists = rows
        .iter()
        .flat_map(|row| &row.mark)
        .map(|mark| &mark.checklist);
    let longest_first = checklists
        .chain([blank])
        .sorted_by_key(|list| std::cmp::Reverse(list.checks.len()));
    longest_first
        .flat_map(|list| &list.checks)
        .map(|&(check, _)| check)
        .unique()
        .collect()
}
