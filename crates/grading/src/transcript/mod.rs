//! What judging a printed game needs, whichever game it is: its lines, the numbers among its
//! words, and the findings.

mod clause;

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

pub use clause::{Clause, is_among};

/// What `verify` makes of one file.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub games: u64,
    /// `None` if the games cannot be followed with certainty.
    pub correct: Option<bool>,
    /// The first of each kind.
    pub findings: Vec<Finding>,
    /// Equal for files that hold the same games.
    pub fingerprint: u64,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: &'static str,
    pub line: Option<usize>,
    pub message: String,
    /// How many more games have it.
    pub more: u64,
}

impl Judgement {
    pub fn remark(&mut self, kind: &'static str, line: Option<usize>, message: String) {
        match self.findings.iter_mut().find(|finding| finding.kind == kind) {
            Some(first) => first.more += 1,
            None => self.findings.push(Finding { kind, line, message, more: 0 }),
        }
    }

    pub fn fault(&mut self, kind: &'static str, line: Option<usize>, message: String) {
        self.correct = Some(false);
        self.remark(kind, line, message);
    }

    /// Withholds the verdict, and with it any accusation.
    pub fn unclear(self, line: Option<usize>, message: String) -> Self {
        Self {
            correct: None,
            findings: vec![Finding { kind: "unclear", line, message, more: 0 }],
            ..self
        }
    }
}

pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// `text` with plain line ends, and without the codes that colour it.
pub fn clean(text: &str) -> Cow<'_, str> {
    if !text.contains(['\r', '\x1b']) {
        return text.into();
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default().to_owned();
    let without_code = |part| {
        let rest = str::trim_start_matches(part, |letter| matches!(letter, '0'..='?'));
        rest.strip_prefix(|letter| matches!(letter, '@'..='~')).unwrap_or(rest)
    };
    parts.map(without_code).fold(first, |text, part| text + part).into()
}

/// The wording of a line: equal for lines that differ only in numbers, marks and plurals.
pub fn wording<'a>(pieces: impl IntoIterator<Item = &'a str>) -> u64 {
    let words =
        pieces.into_iter().flat_map(|piece| piece.split(|letter: char| !letter.is_alphabetic()));
    let letters = words.flat_map(|word| word.trim_end_matches('s').bytes());
    letters.fold(0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_and_line_ends_are_cleaned() {
        assert_eq!(clean("\x1b[1;31m10♥\x1b[0m\r\n\x1b[\nb\rc"), "10♥\n\nb\nc");
        assert_eq!(wording(["Pile 1: 1 card"]), wording(["Pile 12", "[3] cards"]));
    }
}
