//! Writing a report as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::RawValue;

use super::text::drives_a_terminal;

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
    report.serialize(&mut Serializer::with_formatter(&mut *out, Escaping))?;
    writeln!(out)
}

/// JSON allows some codes that would drive a terminal.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.chars().try_for_each(|letter| match drives_a_terminal(letter) {
            true => write!(out, "\\u{:04x}", u32::from(letter)),
            false => out.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}
