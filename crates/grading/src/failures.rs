//! The games of a transcript that are wrong, or cannot be followed.

use crate::checklist::{Check, Checklist, Finding};

/// Those found so far.
#[derive(Debug, Default)]
pub struct Failures {
    /// The requirement that each wrong game breaks, and how.
    pub faults: Vec<(Check, Finding)>,
    /// The lines past which games cannot be followed.
    pub unclear: Vec<usize>,
}

impl Failures {
    /// Whether there are so many that further games are only counted.
    pub fn are_enough(&self) -> bool {
        self.faults.len() + self.unclear.len() >= 300
    }

    /// Rejects the faults, and says so. Where many games cannot be followed beside the `right`
    /// ones, the others may be misread too, and then none is accused.
    pub fn accuse(&self, right: usize, checklist: &mut Checklist) -> bool {
        let (unclear, wrong) = (self.unclear.len(), self.faults.len());
        let is_sure = unclear <= wrong || 3 * unclear < wrong + right;
        if is_sure {
            for (check, finding) in &self.faults {
                checklist.reject(*check, finding.clone());
            }
        }
        is_sure
    }

    /// Says why there is no verdict, if there is none: an unclear game, or else the `other` cause.
    pub fn explain(&self, (line, other): (Option<usize>, &str), checklist: &mut Checklist) {
        let unclear = self.unclear.first().copied();
        let cause = unclear.map_or(other, |_| "The game cannot be followed past this line.");
        if checklist.correct().is_none() {
            checklist.add(Finding::new("unclear", unclear.or(line), cause));
        }
    }
}
