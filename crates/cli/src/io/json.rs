//! A result as JSON.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::text::drives_a_terminal;

/// An object whose keys stay in the order that they were added.
#[derive(Clone, Default)]
pub struct Json(Vec<(&'static str, Box<RawValue>)>);

impl Json {
    /// This object with one more key.
    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        let value = to_raw_value(&value).expect("every key is a string");
        self.0.push((key, value));
        self
    }

    /// This object with all the keys of `other` too.
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(crate) fn into_line(self) -> String {
        let text = serde_json::to_string(&self).expect("every key is a string");
        let mut line = String::with_capacity(text.len() + 1);
        for character in text.chars() {
            // JSON allows some codes that would drive a terminal.
            if character > '~' && drives_a_terminal(character) {
                line += &format!("\\u{:04x}", u32::from(character));
            } else {
                line.push(character);
            }
        }
        line + "\n"
    }
}

/// A `decimal` with every digit kept, where a double would lose some.
pub fn number(decimal: impl Display) -> Box<RawValue> {
    RawValue::from_string(decimal.to_string()).expect("a decimal is valid JSON")
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
