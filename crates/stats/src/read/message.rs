//! Errors and notes.

use std::{fmt, io};

use itertools::Itertools;

use super::way_out::WayOut;

/// A message shows so many characters of the user's text, and lists so many columns.
const MAX_SHOWN: usize = 60;
const MAX_LISTED: usize = 30;

/// What the reader passed over or chose, which the user should hear of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// How many values were empty or marked as missing, and how many rows were skipped as bad.
    pub skipped: u64,
    /// How many of those were bad rows.
    pub(super) bad: u64,
    /// One sentence each. They quote the input as it is, control codes included.
    pub notes: Vec<String>,
    /// The heading over the numbers, if they have one.
    pub name: Option<String>,
    /// The text that was dropped from every value. Empty for bare numbers.
    pub unit: String,
}

/// Input that has no reading, or several. The message names the line, the text and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// Counted from 1; 0 for the whole file.
    pub(super) line: u64,
    pub(super) cause: String,
    pub(super) ways_out: Vec<WayOut>,
}

impl ReadError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self {
            line: 0,
            cause: cause.into(),
            ways_out: Vec::new(),
        }
    }

    /// An error that quotes `text`, and then says `what` of it.
    pub(super) fn about(text: &str, what: impl fmt::Display) -> Self {
        if text.contains('\0') {
            Self::new("this is binary data, not text")
        } else {
            Self::new(format!("{} {what}", quote(text)))
        }
    }

    /// The error about a row with no number where one is due.
    pub(super) fn bad_row(text: &str, what: impl fmt::Display) -> Self {
        Self::about(text, what).or_give([WayOut::Missing, WayOut::SkipBad])
    }

    /// The error about a whole `row` that cannot be read. Marking part of it as missing would not do.
    pub(super) fn unfit_row(row: &str, what: impl fmt::Display) -> Self {
        Self::about(row, what).or_give([WayOut::SkipBad])
    }

    /// The error about a `row` that cannot be read, and is called a total or the like.
    pub(super) fn bad_summary_row(row: &str) -> Self {
        Self::unfit_row(row, "is no row like the others, and may sum them up")
            .or_give([WayOut::SkipTotals])
    }

    /// The error about `text` whose commas, points or spaces may mean several things.
    pub(super) fn ambiguous(text: &str) -> Self {
        Self::about(text, "has more than one reading").or_give(WayOut::COMMAS)
    }

    /// The error about `text` that starts with `#`, and stands where a value would.
    pub(super) fn doubtful_comment(text: &str) -> Self {
        Self::bad_row(text, "starts with # but may be data").or_give([WayOut::NoComments])
    }

    /// The error about a `row` that may be a total, a mean or the like.
    pub(super) fn summary_row(row: &str) -> Self {
        Self::about(row, "may sum up other rows").or_give([WayOut::KeepTotals, WayOut::SkipTotals])
    }

    /// This error with more `ways_out`.
    pub(super) fn or_give(mut self, ways_out: impl IntoIterator<Item = WayOut>) -> Self {
        self.ways_out.extend(ways_out);
        self.ways_out.sort();
        self
    }

    pub(super) fn at(self, line: u64) -> Self {
        Self { line, ..self }
    }

    pub(super) fn is_bad_row(&self) -> bool {
        self.ways_out.contains(&WayOut::SkipBad)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 0 {
            write!(out, "line {}: ", self.line)?;
        }
        write!(out, "{}", self.cause)?;
        if !self.ways_out.is_empty() {
            write!(out, "; give {}", self.ways_out.iter().format(", or "))?;
        } else if self.line > 0 && !self.cause.contains("; give") {
            write!(out, "; no flag reads it, so change that line in the file")?;
        }
        Ok(())
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string())
    }
}

/// What a line is passed over as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skipped {
    Title,
    Heading,
    RepeatedHeader,
    Label,
    Comment,
    Rule,
    Totals,
    Bad,
}

impl Skipped {
    fn words(self) -> &'static str {
        match self {
            Self::Title => "a title",
            Self::Heading => "a heading",
            Self::RepeatedHeader => "a repeated header",
            Self::Label => "a label",
            Self::Comment => "a comment",
            Self::Rule => "a table rule or code fence",
            Self::Totals => "totals",
            Self::Bad => "bad",
        }
    }
}

/// The first line that was skipped as one kind of thing, and how many were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Note {
    pub(super) kind: Skipped,
    pub(super) line: u64,
    pub(super) quoted: String,
    pub(super) count: u64,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Skipped::Label => write!(out, "skipped the start of line {}", self.line)?,
            _ => write!(out, "skipped line {}", self.line)?,
        }
        if self.count > 1 {
            write!(out, " and {} more", self.count - 1)?;
        }
        write!(out, " as {}: {}", self.kind.words(), self.quoted)
    }
}

/// The start of `text`, on one line and in quotes.
pub(super) fn quote(text: &str) -> String {
    let words =
        text.split(|character: char| character.is_ascii_whitespace() || character == '\u{feff}');
    let start = words
        .filter(|word| !word.is_empty())
        .take(MAX_SHOWN)
        .join(" ");
    let is_cut = start.chars().nth(MAX_SHOWN).is_some();
    let omission = if is_cut { "..." } else { "" };
    format!("\"{start:.MAX_SHOWN$}{omission}\"")
}

/// The columns of a table by their number, and by their name where `names` has one.
pub(super) fn list_columns(width: usize, names: &[&str]) -> String {
    let mut columns = Vec::new();
    for place in 1..=width.min(MAX_LISTED) {
        columns.push(match names.get(place - 1) {
            Some(name) if !name.is_empty() => format!("{place} {}", quote(name)),
            _ => place.to_string(),
        });
    }
    if width > MAX_LISTED {
        columns.push("...".to_owned());
    }
    columns.join(", ")
}
