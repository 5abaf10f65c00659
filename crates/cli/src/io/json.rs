//! A result as JSON.

use std::fmt::{self, Display, Write};

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::text::drives_a_terminal;

/// An object whose keys stay in the order that they were added.
#[derive(Clone, Default)]
pub struct Json(Vec<(&'static str, Box<RawValue>)>);

impl Json {
    /// With one more key.
    pub fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        self.0.push((key, to_raw_value(&value).expect("no value of ours is a map")));
        self
    }

    /// With all the keys of `other` too.
    pub fn and(self, other: Self) -> Self {
        Self([self.0, other.0].concat())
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

impl Display for Json {
    /// JSON allows some codes that would drive a terminal, so those are escaped too.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = serde_json::to_string(self).map_err(|_| fmt::Error)?;
        text.chars().try_for_each(|letter| match drives_a_terminal(letter) {
            true => write!(f, "\\u{:04x}", u32::from(letter)),
            false => f.write_char(letter),
        })
    }
}
