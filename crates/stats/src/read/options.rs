//! What the user tells the reader.

/// What a comma between digits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comma {
    /// `1,5` is 1 and 5.
    List,
    /// `1,5` is one and a half.
    Decimal,
    /// `1,500` is fifteen hundred.
    Thousands,
}

/// What to do with rows whose label has a word such as total or mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Totals {
    /// Pass over them, with a note.
    Skip,
    /// Read them like any other.
    Keep,
}

/// What the reader cannot know from the text alone.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Lines to drop from the top.
    pub skip: u64,
    /// A table's column, by its name or its number from 1.
    pub column: Option<String>,
    /// What commas mean. Without it, one that could mean two things is an error.
    pub comma: Option<Comma>,
    /// More marks for a missing value. Each stands for a whole cell or a whole line.
    pub missing: Vec<String>,
    /// Without it, a row that is surely a total is an error.
    pub totals: Option<Totals>,
    /// Whether `#` is ordinary text.
    pub no_comments: bool,
}
