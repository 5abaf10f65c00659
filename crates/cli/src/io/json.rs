//! Writing a report as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;

/// A decimal with every digit kept, where a double would lose some.
#[derive(Serialize)]
pub struct Number(Box<RawValue>);

impl Number {
    /// `decimal` must print as a plain number.
    pub fn new(decimal: impl Display) -> Self {
        Self(RawValue::from_string(decimal.to_string()).expect("a decimal is valid JSON"))
    }
}

pub(crate) fn write(out: &mut dyn Write, report: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, report)?;
    writeln!(out)
}
