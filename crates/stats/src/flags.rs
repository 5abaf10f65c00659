//! The flags for [`ReadOptions`], which `stats` and `clock_solitaire check` share.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{Comma, ReadOptions};

#[doc(hidden)]
#[derive(Args, Debug)]
pub struct ReadFlags {
    /// Read this column of a table; numbers count from 1
    #[arg(long, value_name = "NAME|NUMBER", value_parser = parse_column)]
    column: Option<String>,
    /// Say what a comma between digits means
    #[arg(long, value_name = "MEANING", value_parser = comma_parser())]
    comma: Option<Comma>,
    /// Drop the first N lines of each file
    #[arg(long, value_name = "N", value_parser = cli::parse_count, allow_negative_numbers = true)]
    skip: Option<u64>,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { skip: self.skip.unwrap_or(0), column: self.column.clone(), comma: self.comma }
    }
}

fn parse_column(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" | "0" => Err("give a column's name, or its number from 1"),
        name => Ok(name.to_owned()),
    }
}

fn comma_parser() -> impl TypedValueParser<Value = Comma> {
    PossibleValuesParser::new(["list", "decimal", "thousands"]).map(|name| match name.as_str() {
        "list" => Comma::List,
        "decimal" => Comma::Decimal,
        _ => Comma::Thousands,
    })
}
