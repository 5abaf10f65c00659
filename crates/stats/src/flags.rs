//! What the three command lines need of this crate: the flags for [`ReadOptions`], and bins as bars.

use std::fmt::Debug;
use std::io::Read;

use anyhow::Context;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cli::{Bar, Input, grouped, shell_text};

use crate::{Bin, Comma, ReadError, ReadOptions, Remarks, Totals};

#[doc(hidden)]
#[derive(Args, Debug)]
pub struct ReadFlags {
    /// Read this column of a table; numbers count from 1
    #[arg(long, value_name = "NAME|NUMBER", value_parser = parse_column)]
    column: Option<String>,
    /// Say what a comma between digits means
    #[arg(long, value_name = "MEANING", value_parser = one_of(COMMAS))]
    comma: Option<Comma>,
    /// Drop the first N lines of each file
    #[arg(long, value_name = "N", value_parser = cli::parse_count, allow_negative_numbers = true)]
    skip: Option<u64>,
    /// Take TEXT, as a cell or a whole line, for a missing value; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    missing: Vec<String>,
    /// Say what to do with rows labelled total, sum, mean and the like
    #[arg(long, value_name = "ACTION", value_parser = one_of([("skip", Totals::Skip), ("keep", Totals::Keep)]))]
    totals: Option<Totals>,
    /// Read lines that start with # like any other
    #[arg(long)]
    no_comments: bool,
}

const COMMAS: [(&str, Comma); 3] =
    [("list", Comma::List), ("decimal", Comma::Decimal), ("thousands", Comma::Thousands)];

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            skip: self.skip.unwrap_or(0),
            column: self.column.clone(),
            comma: self.comma,
            missing: self.missing.clone(),
            totals: self.totals,
            no_comments: self.no_comments,
        }
    }

    /// The flags as they would be typed, each after a space.
    pub fn arguments(&self) -> String {
        let name = |choice: &dyn Debug| format!("{choice:?}").to_lowercase();
        let valued = [
            ("column", self.column.clone()),
            ("comma", self.comma.map(|comma| name(&comma))),
            ("skip", self.skip.map(|lines| lines.to_string())),
            ("totals", self.totals.map(|totals| name(&totals))),
        ];
        let valued = valued
            .into_iter()
            .chain(self.missing.iter().map(|mark| ("missing", Some(mark.clone()))));
        let words = valued.filter_map(|(flag, value)| {
            Some(format!(" --{flag}={}", shell_text(value?.as_bytes())))
        });
        words.chain(self.no_comments.then(|| " --no-comments".to_owned())).collect()
    }

    /// Runs `reader` on `input`, and tells the user its notes, also those made before an error.
    pub fn read<T>(
        &self,
        input: &Input,
        reader: impl FnOnce(&mut (dyn Read + Send), &ReadOptions) -> Result<(T, Remarks), ReadError>,
    ) -> anyhow::Result<(T, Remarks)> {
        let outcome = input.read(|text| Ok(reader(text, &self.options())))?;
        input.note_all(
            outcome.as_ref().map_or_else(ReadError::notes, |(_, remarks)| &remarks.notes),
        );
        outcome.with_context(|| input.name.clone())
    }
}

fn parse_column(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" | "0" => Err("give a column's name, or its number from 1"),
        name => Ok(name.to_owned()),
    }
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |given| {
        choices.iter().find(|(name, _)| *name == given).expect("clap checks the name").1
    })
}

impl From<Bin> for Bar {
    fn from(Bin { label, count, start, last_digits, is_one_value }: Bin) -> Self {
        Self {
            cells: vec![label, grouped(count)],
            amount: count as f64,
            expected: None,
            start,
            last_digits,
            is_one_value,
        }
    }
}
