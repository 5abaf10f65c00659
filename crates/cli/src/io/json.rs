//! A result as JSON.

use std::fmt::Display;

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

use super::text::drives_a_terminal;

/// An object whose keys stay in the order that they were added.
#[derive(Default)]
pub struct Json(Vec<String>);

impl Json {
    /// With one more key.
    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        let value = serde_json::to_string(&value).expect("only maps can fail");
        self.0.push(format!("\"{key}\":{value}"));
        self
    }

    /// With all the keys of `other` too.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    fn text(&self) -> String {
        format!("{{{}}}", self.0.join(","))
    }

    pub(crate) fn into_line(self) -> String {
        let text = self.text() + "\n";
        if text.is_ascii() && !text.contains('\x7f') {
            return text;
        }
        // JSON allows some codes that would drive a terminal.
        let escaped = |letter: char| match letter > '~' && drives_a_terminal(letter) {
            true => format!("\\u{:04x}", u32::from(letter)),
            false => letter.to_string(),
        };
        text.chars().map(escaped).collect()
    }
}

/// A `decimal` with every digit kept, where a double would lose some.
pub fn number(decimal: impl Display) -> Box<RawValue> {
    RawValue::from_string(decimal.to_string()).expect("a decimal is valid JSON")
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.text())
            .map_err(S::Error::custom)?
            .serialize(serializer)
    }
}
