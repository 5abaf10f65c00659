//! Errors and notes.

use std::{fmt, io};

/// How many characters of the user's text a message shows.
const SHOWN: usize = 60;

/// What the reader passed over or decided, which the user should hear of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// How many values were empty or marked as missing, and how many rows were skipped as bad.
    pub skipped: u64,
    /// One sentence each. They quote the input as it is, control codes included.
    pub notes: Vec<String>,
}

/// Input that could not be read with certainty. The message names the line, the text and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    /// Counted from 1; 0 for the whole file.
    pub(super) line: u64,
    pub(super) message: String,
    pub(super) notes: Vec<String>,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The source failed.
    Io,
    /// A row holds no number where one is due.
    BadRow,
    /// Text could be read in two ways.
    Ambiguous,
    /// A row looks like a total, not data.
    Total,
    /// The column to read is absent, or is one of several.
    Column,
    /// A row is past the limit on its length.
    TooLong,
    /// There are no numbers.
    Empty,
}

impl ReadErrorKind {
    /// An error that is `message` alone.
    pub(super) fn because(self, message: impl Into<String>) -> ReadError {
        ReadError { kind: self, line: 0, message: message.into(), notes: Vec::new() }
    }

    /// An error that quotes `text`, and then says `what` of it.
    pub(super) fn about(self, text: &str, what: impl fmt::Display) -> ReadError {
        self.because(match text.contains('\0') {
            true => "this is binary data, not text".to_owned(),
            false => format!("{} {what}", quote(text)),
        })
    }
}

impl ReadError {
    pub(super) fn at(self, line: u64) -> Self {
        Self { line, ..self }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        Some(self.line).filter(|&line| line > 0)
    }

    /// The notes made before the error.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        ReadErrorKind::Io.because(error.to_string())
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// The first line of one kind, and how many there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Note {
    /// With `{line}`, `{lines}` and `{text}` to fill in.
    pub(super) template: &'static str,
    pub(super) line: u64,
    pub(super) quoted: String,
    pub(super) count: u64,
}

impl Note {
    pub(super) const COMMENT: &str =
        "skipped the comment on {lines}: {text}; --no-comments makes # ordinary text";
    pub(super) const SPANS_LINES: &str =
        "a quoted cell runs over several lines in the row at {lines}: {text}";
    pub(super) const TOTALS: &str = "skipped {lines} as totals: {text}";

    pub(super) fn new(template: &'static str, line: u64, text: &str) -> Self {
        Self { template, line, quoted: quote(text), count: 1 }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more =
            if self.count > 1 { format!(" and {} more", self.count - 1) } else { String::new() };
        let lines = format!("line {}{more}", self.line);
        let numbered =
            self.template.replace("{lines}", &lines).replace("{line}", &self.line.to_string());
        f.write_str(&numbered.replace("{text}", &self.quoted))
    }
}

/// The start of `text`, on one line and in quotes.
pub(super) fn quote(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_ascii_whitespace() || letter == '\u{feff}');
    let spaced = words.filter(|word| !word.is_empty()).flat_map(|word| [" ", word]);
    let start: String = spaced.flat_map(str::chars).skip(1).take(SHOWN + 1).collect();
    format!("\"{start:.SHOWN$}{}\"", if start.chars().count() > SHOWN { "..." } else { "" })
}

/// Columns by their number, and by their name where `names` has one.
pub(super) fn list_columns(columns: &[usize], names: &[String]) -> String {
    const LISTED: usize = 30;
    let describe = |&column: &usize| match names.get(column).filter(|name| !name.is_empty()) {
        Some(name) => format!("{} {}", column + 1, quote(name)),
        None => (column + 1).to_string(),
    };
    let listed: Vec<String> = columns.iter().take(LISTED).map(describe).collect();
    listed.join(", ") + if columns.len() > LISTED { ", ..." } else { "" }
}
