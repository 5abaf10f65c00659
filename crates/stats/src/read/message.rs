//! Errors and notes.

use std::{fmt, io};

use itertools::Itertools;

/// How many characters of the user's text a message shows.
const SHOWN: usize = 60;

/// What the reader passed over or chose, which the user should hear of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// How many values were empty or marked as missing, and how many rows were skipped as bad.
    pub skipped: u64,
    /// One sentence each. They quote the input as it is, control codes included.
    pub notes: Vec<String>,
    /// The heading over the numbers, if they have one.
    pub name: Option<String>,
    /// The text that was dropped from every value. Empty for bare numbers.
    pub unit: String,
}

/// Input that has no reading, or several. The message names the line, the text and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", if *line > 0 { format!("line {line}: ") } else { String::new() })]
pub struct ReadError {
    /// Counted from 1; 0 for the whole file.
    pub(super) line: u64,
    pub(super) message: String,
    /// Whether `--skip-bad` passes over the row.
    pub(super) is_bad_row: bool,
}

impl ReadError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            line: 0,
            message: message.into(),
            is_bad_row: false,
        }
    }

    /// An error that quotes `text`, and then says `what` of it.
    pub(super) fn about(text: &str, what: impl fmt::Display) -> Self {
        Self::new(match text.contains('\0') {
            true => "this is binary data, not text".to_owned(),
            false => format!("{} {what}", quote(text)),
        })
    }

    /// Likewise, for a row with no number where one is due.
    pub(super) fn bad_row(text: &str, what: impl fmt::Display) -> Self {
        Self {
            is_bad_row: true,
            ..Self::about(text, what)
        }
    }

    pub(super) fn at(self, line: u64) -> Self {
        Self { line, ..self }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string())
    }
}

/// The first line that was skipped as one kind of thing, and how many were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Note {
    pub(super) kind: &'static str,
    pub(super) line: u64,
    pub(super) quoted: String,
    pub(super) count: u64,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            kind,
            line,
            quoted,
            count,
        } = self;
        let more = if *count > 1 {
            format!(" and {} more", count - 1)
        } else {
            String::new()
        };
        write!(f, "skipped line {line}{more} as {kind}: {quoted}")
    }
}

/// The start of `text`, on one line and in quotes.
pub(super) fn quote(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_ascii_whitespace() || letter == '\u{feff}');
    let spaced = words
        .filter(|word| !word.is_empty())
        .flat_map(|word| [" ", word]);
    let start: String = spaced
        .flat_map(str::chars)
        .skip(1)
        .take(SHOWN + 1)
        .collect();
    format!(
        "\"{start:.SHOWN$}{}\"",
        if start.chars().count() > SHOWN {
            "..."
        } else {
            ""
        }
    )
}

/// The columns of a table by their number, and by their name where `names` has one.
pub(super) fn list_columns(width: usize, names: &[String]) -> String {
    const LISTED: usize = 30;
    let describe = |column: usize| match names.get(column).filter(|name| !name.is_empty()) {
        Some(name) => format!("{} {}", column + 1, quote(name)),
        None => (column + 1).to_string(),
    };
    (0..width.min(LISTED)).map(describe).join(", ") + if width > LISTED { ", ..." } else { "" }
}
