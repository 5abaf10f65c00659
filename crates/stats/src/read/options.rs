//! What the user tells the reader. With the feature `cli`, these are the flags themselves.

/// What a comma between digits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Comma {
    /// Every number is data: 1,5 is 1 and 5
    List,
    /// 1,5 is one and a half
    Decimal,
    /// 1,500 is fifteen hundred, and so is 1 500
    Thousands,
}

/// What to do with rows that may sum up a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Totals {
    /// Pass over them
    Skip,
    /// Read them like any other
    Keep,
}

/// What the reader cannot know from the text alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Reading other files"))]
#[non_exhaustive]
pub struct ReadOptions {
    /// Read this column of a table; numbers count from 1. "2" is only a name, and #2 only a place
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME|NUMBER", value_parser = parse_column))]
    pub column: Option<String>,
    /// Say what a comma between digits means; list says that every number is data
    #[cfg_attr(feature = "cli", arg(long, value_name = "MEANING"))]
    pub comma: Option<Comma>,
    /// Drop the first N lines of each file
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = cli::parse_count))]
    #[cfg_attr(
        feature = "cli",
        arg(default_value_t = 0, allow_negative_numbers = true)
    )]
    pub skip: u64,
    /// Pass over rows that have no number where one is due
    #[cfg_attr(feature = "cli", arg(long))]
    pub skip_bad: bool,
    /// Take TEXT, as a whole cell or line, for a missing value; may be repeated
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "TEXT", allow_hyphen_values = true)
    )]
    pub missing: Vec<String>,
    /// Say what to do with rows that may sum up a table
    #[cfg_attr(feature = "cli", arg(long, value_name = "ACTION"))]
    pub totals: Option<Totals>,
    /// Read lines that start with # like any other
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_comments: bool,
}

impl ReadOptions {
    /// Whether the user has said that a comma or a space may stand inside a number.
    pub(super) fn has_marks_in_numbers(&self) -> bool {
        matches!(self.comma, Some(Comma::Decimal | Comma::Thousands))
    }
}

#[cfg(feature = "cli")]
fn parse_column(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" | "#0" => Err("give a column's name, or its number from 1"),
        "0" => Err("columns count from 1; for one that is called 0, give '\"0\"'"),
        name => Ok(name.to_owned()),
    }
}
