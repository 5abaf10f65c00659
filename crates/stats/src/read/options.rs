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

/// What to do with rows that sum up a table.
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
    /// Whether to pass over rows that have no number where one is due.
    pub skip_bad: bool,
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

impl ReadOptions {
    /// The options that these flags of the `stats` program set. `None` if one is not among them.
    ///
    /// ```
    /// let flags = [("comma", Some("decimal".to_owned())), ("no-comments", None)];
    /// let options = stats::ReadOptions::from_flags(flags).unwrap();
    /// assert_eq!(options.comma, Some(stats::Comma::Decimal));
    /// ```
    pub fn from_flags<'a>(
        flags: impl IntoIterator<Item = (&'a str, Option<String>)>,
    ) -> Option<Self> {
        let mut options = Self::default();
        for (flag, value) in flags {
            match (flag, value.as_deref()) {
                ("skip", Some(lines)) => options.skip = lines.parse().ok()?,
                ("column", Some(_)) => options.column = value,
                ("comma", Some("list")) => options.comma = Some(Comma::List),
                ("comma", Some("decimal")) => options.comma = Some(Comma::Decimal),
                ("comma", Some("thousands")) => options.comma = Some(Comma::Thousands),
                ("missing", Some(_)) => options.missing.extend(value),
                ("totals", Some("skip")) => options.totals = Some(Totals::Skip),
                ("totals", Some("keep")) => options.totals = Some(Totals::Keep),
                ("skip-bad", None) => options.skip_bad = true,
                ("no-comments", None) => options.no_comments = true,
                _ => return None,
            }
        }
        Some(options)
    }
}
