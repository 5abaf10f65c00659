//! The few lines of a program's output that let a person decide at a glance.

use std::ops::Range;

use grading::Transcript;
use itertools::Itertools;

use crate::run::Run;

/// So many lines are shown with a finding.
const USUAL_LINES: usize = 10;
const MAX_WIDTH: usize = 200;
const OMISSION: &str = "...";

/// The lines that one run has printed, but for blank ones.
pub(crate) struct Printout<'a>(Vec<&'a str>);

impl<'a> Printout<'a> {
    pub(crate) fn of_text(text: &'a str) -> Self {
        Self(
            text.lines()
                .filter(|line| !line.trim().is_empty())
                .collect(),
        )
    }

    /// The lines of `transcript` with these `indices`.
    pub(crate) fn of_lines(transcript: &'a Transcript, indices: Range<usize>) -> Self {
        Self(
            transcript
                .filled(indices)
                .map(|index| transcript.line(index))
                .collect(),
        )
    }

    /// The run with this `index`, or nothing if there is none.
    pub(crate) fn of_run(transcript: &'a Transcript, index: usize) -> Self {
        let section = transcript.sections().get(index);
        Self::of_lines(
            transcript,
            section.map_or(0..0, |section| section.lines.clone()),
        )
    }

    pub(crate) fn first(&self, count: usize) -> Vec<String> {
        self.stretch(0, count)
    }

    pub(crate) fn middle(&self, count: usize) -> Vec<String> {
        self.stretch(self.0.len().saturating_sub(count) / 2, count)
    }

    pub(crate) fn last(&self, count: usize) -> Vec<String> {
        self.stretch(self.0.len().saturating_sub(count), count)
    }

    /// A few lines from its start, its middle and its end.
    pub(crate) fn outline(&self) -> Vec<String> {
        if self.0.len() <= USUAL_LINES {
            return self.first(USUAL_LINES);
        }
        let lines = [self.first(3), self.middle(4), self.last(3)].concat();
        lines
            .into_iter()
            .dedup_by(|one, next| one == OMISSION && next == OMISSION)
            .collect()
    }

    /// Up to `count` lines from `start` on, with a mark for those before and after.
    fn stretch(&self, start: usize, count: usize) -> Vec<String> {
        let end = self.0.len().min(start + count);
        let before = (start > 0).then_some(OMISSION);
        let after = (end < self.0.len()).then_some(OMISSION);
        let lines = before.iter().chain(&self.0[start..end]).chain(&after);
        lines.map(|line| shortened(line)).collect()
    }
}

/// The end of what `run` printed.
pub(crate) fn last_lines(run: &Run) -> Vec<String> {
    Printout::of_text(&run.all_printed()).last(USUAL_LINES)
}

/// The lines of `transcript` around that of this `number`, within its run.
pub(crate) fn around(transcript: &Transcript, number: usize) -> Vec<String> {
    let Some(run) = transcript.sections().get(transcript.section_of(number - 1)) else {
        return Vec::new();
    };
    let start = number.saturating_sub(USUAL_LINES / 2).max(run.lines.start);
    Printout::of_lines(transcript, start..run.lines.end).first(USUAL_LINES)
}

/// The first few lines of the first two runs.
pub(crate) fn two_starts(transcript: &Transcript) -> Vec<String> {
    let runs = 0..transcript.sections().len().min(2);
    let start_of = |index: usize| {
        let heading = format!("[run {}]", index + 1);
        [vec![heading], Printout::of_run(transcript, index).first(4)].concat()
    };
    runs.flat_map(start_of).collect()
}

pub(crate) fn shortened(line: &str) -> String {
    format!("{:.MAX_WIDTH$}", line.replace('\t', " ").trim_end())
}
