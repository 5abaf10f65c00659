//! The flags of the number reader, which `stats` and `clock_solitaire check` both take.

use clap::Args;

use super::count::parse_count;
use crate::io::text::shell_text;

/// As they were typed. This crate cannot name `stats::ReadOptions`, since `stats` depends on it.
#[derive(Args, Clone, Debug)]
pub struct ReadFlags {
    /// Read this column of a table; numbers count from 1
    #[arg(long, value_name = "NAME|NUMBER", value_parser = parse_column)]
    pub column: Option<String>,
    /// Say what a comma between digits means
    #[arg(long, value_name = "MEANING", value_parser = ["list", "decimal", "thousands"])]
    pub comma: Option<String>,
    /// Drop the first N lines of each file
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub skip: Option<u64>,
    /// Pass over rows that have no number where one is due
    #[arg(long)]
    pub skip_bad: bool,
    /// Take TEXT, as a whole cell or line, for a missing value; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub missing: Vec<String>,
    /// Say what to do with rows that sum up a table
    #[arg(long, value_name = "ACTION", value_parser = ["skip", "keep"])]
    pub totals: Option<String>,
    /// Read lines that start with # like any other
    #[arg(long)]
    pub no_comments: bool,
}

impl ReadFlags {
    /// Each flag that was given, with its value if it takes one.
    pub fn given(&self) -> Vec<(&'static str, Option<String>)> {
        let Self { column, comma, skip, skip_bad, missing, totals, no_comments } = self.clone();
        let skip = skip.map(|lines| lines.to_string());
        let single = [("column", column), ("comma", comma), ("skip", skip), ("totals", totals)];
        let mut given: Vec<_> = single.into_iter().filter(|(_, value)| value.is_some()).collect();
        given.extend(missing.into_iter().map(|mark| ("missing", Some(mark))));
        given.extend(no_comments.then_some(("no-comments", None)));
        given.extend(skip_bad.then_some(("skip-bad", None)));
        given
    }

    /// The flags as they would be typed, each after a space.
    pub fn arguments(&self) -> String {
        let typed = |(flag, value): (&str, Option<String>)| match value {
            Some(value) => format!(" --{flag}={}", shell_text(value.as_bytes())),
            None => format!(" --{flag}"),
        };
        self.given().into_iter().map(typed).collect()
    }
}

fn parse_column(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" | "0" => Err("give a column's name, or its number from 1"),
        name => Ok(name.to_owned()),
    }
}
