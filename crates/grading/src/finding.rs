//! What a judge has to say about a program.

use std::fmt::Display;

use crate::check::Check;
use crate::kind::FindingKind;

/// A fault, or a remark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// For programs to match on.
    pub kind: FindingKind,
    /// Where it shows, from 1.
    pub line: Option<usize>,
    /// What was printed, and what was right.
    pub message: String,
    /// The requirement that it shows to be wrong. A remark has none.
    pub breaks: Option<Check>,
    /// A few lines to decide by: of the output, or of its moves beside the right ones.
    pub excerpt: Vec<String>,
    /// A command that plays the game in which it shows, rightly.
    pub replay: Option<String>,
}

impl Finding {
    /// A remark, about `line` if about any.
    pub fn remark(
        kind: FindingKind,
        line: impl Into<Option<usize>>,
        message: impl Display,
    ) -> Self {
        Self {
            kind,
            line: line.into(),
            message: message.to_string(),
            breaks: None,
            excerpt: Vec::new(),
            replay: None,
        }
    }

    /// The remark that a game leaves the replay at `line`, and may only be misread.
    pub(crate) fn unclear(line: usize) -> Self {
        Self::remark(
            FindingKind::Unclear,
            line,
            "The game cannot be followed past this line.",
        )
    }

    /// Whether it makes a check wrong.
    pub fn is_fault(&self) -> bool {
        self.breaks.is_some()
    }

    /// Whether it would only repeat `other`.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let is_about_the_same = !self.kind.is_about_a_part() || self.message == other.message;
        self.kind == other.kind && self.breaks == other.breaks && is_about_the_same
    }
}

impl Check {
    /// A finding that makes this check wrong, on `line` if on any.
    pub fn fault(
        self,
        kind: FindingKind,
        line: impl Into<Option<usize>>,
        message: impl Display,
    ) -> Finding {
        Finding {
            breaks: Some(self),
            ..Finding::remark(kind, line, message)
        }
    }

    /// The fault that no line is left that could hold what this check requires.
    pub fn not_printed(self, line: impl Into<Option<usize>>) -> Finding {
        self.fault(
            FindingKind::NotPrinted,
            line,
            format!("The program does not print {}.", self.look_for),
        )
    }
}
