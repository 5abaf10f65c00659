//! Errors and notes as values, and all their wording.

use std::{fmt, io};

use crate::ParseDecimalError;

/// How many characters of the user's text a message shows.
pub(super) const SHOWN: usize = 60;

/// Something about a line of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Remark<K> {
    pub(super) kind: K,
    /// Counted from 1; 0 for the whole file.
    pub(super) line: u64,
    pub(super) text: String,
}

pub(super) type Fault = Remark<Problem>;
pub(super) type Note = Remark<Notice>;

impl<K> Remark<K> {
    pub(super) fn new(kind: K, line: u64, text: &str) -> Self {
        Self { kind, line, text: excerpt(text) }
    }
}

/// The start of `text` on one line, with one character more than is shown if there is more.
pub(super) fn excerpt(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_ascii_whitespace() || letter == '\u{feff}');
    let spaced = words.filter(|word| !word.is_empty()).flat_map(|word| [" ", word]);
    spaced.flat_map(str::chars).skip(1).take(SHOWN + 1).collect()
}

/// A table's column: its index, and its name if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Column(pub(super) usize, pub(super) String);

/// Why a file is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    Io(String),
    Number(ParseDecimalError),
    /// The value lacks the sign that the others have.
    Unit(char),
    Comma,
    Point,
    /// In a cell, as in `1 234`.
    Spaces,
    /// Between loose numbers, as in `1 050`.
    PaddedGroup {
        may_join: bool,
    },
    Width {
        wanted: usize,
        found: usize,
    },
    OpenQuote {
        most_mib: usize,
    },
    TooLong {
        most_mib: usize,
    },
    Total {
        may_keep: bool,
    },
    MismatchedHeader,
    SeveralColumns(Vec<Column>),
    SameName(Vec<Column>),
    NoColumn(Vec<Column>),
    NoHeader {
        width: usize,
    },
    OnlyText,
    OnlyComments,
    OnlyTotals,
    OnlyMissing(u64),
    Empty {
        after_skip: bool,
    },
}

/// What was passed over or decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    Title,
    MoreTitles,
    Units,
    OnlyNumeric(Column),
    Named(Column),
    AfterLabels,
    RowNames,
    MayBeHeader,
    Unit(char),
    Comment,
    Rule,
    Repeated,
    SpansLines,
    TotalRead,
    TotalSkipped,
    SpacedNumber,
    AllNumbers { numbers: u64, lines: u64 },
    Missing(u64),
}

/// What the reader passed over or decided, which the user should hear of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// How many values were empty or marked as missing.
    pub skipped: u64,
    /// One sentence each. They quote the input as it is, control codes included.
    pub notes: Vec<String>,
}

/// Input that could not be read with certainty. The message names the line, the text and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(super) fault: Box<Fault>,
    /// The lines above the data, if the fault lies among them.
    pub(super) skip: Option<u64>,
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

impl ReadError {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ReadErrorKind {
        use Problem::*;
        match self.fault.kind {
            Io(_) => ReadErrorKind::Io,
            Number(_) | Unit(_) | Width { .. } | OpenQuote { .. } => ReadErrorKind::BadRow,
            Comma | Point | Spaces | PaddedGroup { .. } => ReadErrorKind::Ambiguous,
            Total { .. } => ReadErrorKind::Total,
            TooLong { .. } => ReadErrorKind::TooLong,
            OnlyText | OnlyComments | OnlyTotals | OnlyMissing(_) | Empty { .. } => {
                ReadErrorKind::Empty
            }
            _ => ReadErrorKind::Column,
        }
    }

    /// The line at fault, counted from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        Some(self.fault.line).filter(|&line| line > 0)
    }

    /// The notes made before the error.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self { fault: Box::new(fault), skip: None, notes: Vec::new() }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Fault::new(Problem::Io(error.to_string()), 0, "").into()
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        let (cause, way_out) = self.fault.cause_and_way_out();
        let skip = self
            .skip
            .map(|lines| format!("if the data starts at line {}, give --skip {lines}", lines + 1));
        let ways: Vec<String> = match self.fault.kind {
            Problem::SeveralColumns(_) => way_out.into_iter().chain(skip).collect(),
            _ => skip.into_iter().chain(way_out).collect(),
        };
        write!(f, "{cause}{}{}", if ways.is_empty() { "" } else { "; " }, ways.join("; or "))
    }
}

impl Fault {
    fn cause_and_way_out(&self) -> (String, Option<String>) {
        let text = quote(&self.text);
        let mark =
            format!("--missing '{}'", format!("{:.SHOWN$}", self.text).replace('\'', r"'\''"));
        let pass_over = format!("to pass over it, give {mark}");
        let (cause, way_out): (&str, &str) = match &self.kind {
            Problem::Io(cause) => (cause, ""),
            _ if self.text.contains('\0') => ("this is binary data, not text", ""),
            Problem::Number(error) => (&format!("{text} is {error}"), &pass_over),
            Problem::Unit(sign) => {
                (&format!("{text} lacks the {sign} of the other values"), &pass_over)
            }
            Problem::Comma => (
                &format!("{text} has a comma that could mean two things"),
                "say which with --comma list|decimal|thousands, or choose a --column",
            ),
            Problem::Point => (
                &format!("{text} has a point, which is ambiguous with --comma decimal"),
                &format!("leave that flag out, or {pass_over}"),
            ),
            Problem::Spaces => (
                &format!("{text} is ambiguous: its spaces may separate thousands"),
                &format!("give --comma thousands or --comma decimal if they do, or {pass_over}"),
            ),
            Problem::PaddedGroup { may_join } => (
                &format!("{text} is ambiguous: its space may separate thousands"),
                match may_join {
                    true => {
                        "give --comma thousands if so, or --comma list if these are separate numbers"
                    }
                    false => "give --comma list if these are separate numbers",
                },
            ),
            Problem::Width { wanted, found } => (
                &format!("{text} does not have the table's {wanted} columns, but {found}"),
                &pass_over,
            ),
            Problem::OpenQuote { most_mib } => (
                &format!(
                    "{text} has a quote that is not closed at a cell's end within {most_mib} MiB"
                ),
                &pass_over,
            ),
            Problem::TooLong { most_mib } => (
                &format!("a table's row is limited to {most_mib} MiB"),
                &format!("to start after it, give --skip {}", self.line),
            ),
            Problem::Total { may_keep } => (
                &format!("{text} looks like a row of totals, not data"),
                match may_keep {
                    true => {
                        "give --totals skip to leave such rows out, or --totals keep to read them"
                    }
                    false => "give --totals skip to leave such rows out",
                },
            ),
            Problem::MismatchedHeader => (
                &format!("{text} looks like a header, but does not match the rows under it"),
                &format!("give --skip {} and choose a --column by number", self.line),
            ),
            Problem::SeveralColumns(columns) => (
                &format!("the table has several numeric columns: {}", list(columns)),
                "choose one with --column NAME|NUMBER",
            ),
            Problem::SameName(columns) => (
                &format!("several columns are called {text}"),
                &format!("give --column a number to choose among {}", list(columns)),
            ),
            Problem::NoColumn(columns) => (
                &format!(
                    "there is no column {}",
                    if self.text.is_empty() { "of numbers" } else { &text }
                ),
                &format!("--column can choose {}", list(columns)),
            ),
            Problem::NoHeader { width } => (
                &format!("there is no column {text}: no header has that name"),
                &format!("--column takes a number up to {width}"),
            ),
            Problem::OnlyText => (
                &format!("{text} is not a number, and no numbers follow it"),
                match self.text.contains(char::is_numeric) {
                    true => "for a table without a header, choose a --column",
                    false => "",
                },
            ),
            Problem::OnlyComments => (
                "there are no numbers, only comments",
                "give --no-comments to read lines that start with #",
            ),
            Problem::OnlyTotals => {
                ("there are no numbers, only totals", "give --totals keep to read them")
            }
            Problem::OnlyMissing(count) => {
                (&format!("there are no numbers, only {}", missing(*count)), "")
            }
            Problem::Empty { after_skip: true } => {
                ("--skip leaves no numbers", "give a smaller one")
            }
            Problem::Empty { after_skip: false } => ("there are no numbers: the data is empty", ""),
        };
        (cause.to_owned(), (!way_out.is_empty()).then(|| way_out.to_owned()))
    }
}

impl Note {
    /// The note in words, where it is the first of `count` like it.
    pub(super) fn sentence(&self, count: u64) -> String {
        let (line, text) = (self.line, quote(&self.text));
        let lines = match count {
            ..=1 => format!("line {line}"),
            _ => format!("line {line} and {} more", count - 1),
        };
        match &self.kind {
            Notice::Title => format!("skipped {lines} as a title or header: {text}"),
            Notice::MoreTitles => format!("skipped more text above the data, down to {lines}"),
            Notice::Units => format!("skipped {lines} as a row of units: {text}"),
            Notice::OnlyNumeric(column) => format!("reading column {column}, the only numeric one"),
            Notice::Named(column) => format!("reading column {column}, as named on {lines}"),
            Notice::AfterLabels => format!("reading the number after each label, as in {text}"),
            Notice::RowNames => {
                format!(
                    "the header on {lines} is one cell short, so column 1 is taken as row names"
                )
            }
            Notice::MayBeHeader => {
                format!("{lines} is read as data: {text}; if it is a header, give --skip {line}")
            }
            Notice::Unit(sign) => format!("dropped the {sign} from every value"),
            Notice::Comment => {
                format!(
                    "skipped the comment on {lines}: {text}; --no-comments makes # ordinary text"
                )
            }
            Notice::Rule => format!("skipped {lines} as a table rule or code fence: {text}"),
            Notice::Repeated => format!("skipped {lines} as a repeated header: {text}"),
            Notice::SpansLines => {
                format!("a quoted cell runs over several lines in the row at {lines}: {text}")
            }
            Notice::TotalRead => format!(
                "read {lines} as data, though the label has a word for a total: {text}; \
                 --totals skip|keep settles it"
            ),
            Notice::TotalSkipped => format!("skipped {lines} as totals: {text}"),
            Notice::SpacedNumber => format!(
                "line {line}: {text} is ambiguous: it is read as separate numbers, \
                 so remove the spaces if they separate thousands"
            ),
            Notice::AllNumbers { numbers, lines } => format!(
                "read all {numbers} numbers, from {lines} lines; if this is a table, choose a --column"
            ),
            Notice::Missing(count) => format!("skipped {}", missing(*count)),
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 + 1)?;
        if self.1.is_empty() { Ok(()) } else { write!(f, " {}", quote(&self.1)) }
    }
}

fn list(columns: &[Column]) -> String {
    const LISTED: usize = 30;
    let listed: Vec<String> = columns.iter().take(LISTED).map(Column::to_string).collect();
    listed.join(", ") + if columns.len() > LISTED { ", ..." } else { "" }
}

fn missing(count: u64) -> String {
    format!("{count} empty or missing value{}", if count == 1 { "" } else { "s" })
}

fn quote(text: &str) -> String {
    format!("\"{text:.SHOWN$}{}\"", if text.chars().count() > SHOWN { "..." } else { "" })
}
