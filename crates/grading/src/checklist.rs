//! For each requirement, whether it was confirmed, wrong or not seen.

use std::fmt::Display;

use itertools::Itertools;

/// After so many games that are wrong or unclear, further ones are only counted.
pub const MOST_FAILURES: usize = 300;

/// One requirement of an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    /// As in JSON and the gradebook.
    pub name: &'static str,
    /// What it takes to see it.
    pub needs: Needs,
    /// What a person should look for if it is not seen.
    pub look_for: &'static str,
}

/// What it takes to see whether a requirement holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Needs {
    /// What the program printed.
    Text,
    /// Running the program.
    Run,
    /// More games than are ever run.
    HundredsOfGames,
}

impl Check {
    /// For the constants that name the checks.
    pub const fn new(name: &'static str, needs: Needs, look_for: &'static str) -> Self {
        Self {
            name,
            needs,
            look_for,
        }
    }

    /// A finding that makes it wrong, on `line` if on any.
    pub fn fault(
        self,
        kind: &'static str,
        line: impl Into<Option<usize>>,
        message: impl Display,
    ) -> Finding {
        Finding {
            breaks: Some(self),
            ..Finding::new(kind, line, message)
        }
    }
}

/// Both games' moves follow the rules.
pub const MOVES: Check = Check::new("moves", Needs::Text, "each move");
/// Both games stop where they should.
pub const END: Check = Check::new("end", Needs::Text, "where each game stops");
/// No run crashes or hangs.
pub const FINISHES: Check = Check::new("finishes", Needs::Run, "whether it ends by itself");
pub(crate) const COMPILES: Check = Check::new("compiles", Needs::Run, "whether it builds");

/// What is known of one requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It was seen to hold.
    Confirmed,
    /// It was seen to fail.
    Wrong,
    /// The text does not settle it.
    NotSeen,
}

impl State {
    /// As in JSON and the gradebook.
    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Wrong => "wrong",
            Self::NotSeen => "not_seen",
        }
    }
}

/// A fault, or a remark.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// A name for programs to match on, such as `wrong_move`.
    pub kind: &'static str,
    /// Where it shows, from 1.
    pub line: Option<usize>,
    /// What was printed, and what was right.
    pub message: String,
    /// The requirement that it shows to be wrong. A remark has none.
    pub breaks: Option<Check>,
}

impl Finding {
    /// A remark, about `line` if about any.
    pub fn new(kind: &'static str, line: impl Into<Option<usize>>, message: impl Display) -> Self {
        Self {
            kind,
            line: line.into(),
            message: message.to_string(),
            breaks: None,
        }
    }

    /// The remark that a game leaves the replay at `line`, and may only be misread.
    pub fn unclear(line: usize) -> Self {
        Self::new(
            "unclear",
            line,
            "The game cannot be followed past this line.",
        )
    }
}

/// What a judge makes of one program.
#[derive(Clone, Debug, Default)]
pub struct Checklist {
    /// How many games were found. `None` if the program or its output could not be read.
    pub games: Option<u64>,
    /// Each requirement, in the order of a game.
    pub checks: Vec<(Check, State)>,
    /// The first of each kind: faults before remarks, and each in the order of their lines.
    pub findings: Vec<Finding>,
    /// Equal for programs that played the same games. `None` if chance could explain that.
    pub fingerprint: Option<u64>,
    /// Whether the program was run, so that every check is due.
    pub(crate) was_run: bool,
    /// The checks that so few games cannot show.
    excused: Vec<Check>,
}

impl Checklist {
    /// One with none of `checks` seen.
    pub fn new(checks: &[Check]) -> Self {
        let checks = checks
            .iter()
            .map(|&check| (check, State::NotSeen))
            .collect();
        Self {
            checks,
            ..Self::default()
        }
    }

    /// What is known of `check`.
    pub fn state(&self, check: Check) -> State {
        self.checks
            .iter()
            .find(|entry| entry.0 == check)
            .map_or(State::NotSeen, |entry| entry.1)
    }

    /// The checks in `state`. Of those not seen, only the ones that were tried.
    pub fn all_in(&self, state: State) -> Vec<Check> {
        let untried = if self.was_run {
            Needs::HundredsOfGames
        } else {
            Needs::Run
        };
        let checks = self
            .checks
            .iter()
            .filter(|entry| entry.1 == state)
            .map(|entry| entry.0);
        checks
            .filter(|check| state != State::NotSeen || check.needs != untried)
            .collect()
    }

    /// The checks that stand between a program with no fault and a pass.
    pub fn still_due(&self) -> Vec<Check> {
        let mut due = self.all_in(State::NotSeen);
        due.retain(|check| !self.excused.contains(check));
        due.retain(|check| self.was_run || [MOVES, END].contains(check));
        due
    }

    /// False if any check is wrong, and true if all that are due are confirmed.
    pub fn correct(&self) -> Option<bool> {
        let has_fault = !self.all_in(State::Wrong).is_empty();
        if has_fault {
            Some(false)
        } else {
            self.still_due().is_empty().then_some(true)
        }
    }

    /// Puts `check` on the list, and confirms it if it `holds` and was not found wrong.
    pub fn confirm(&mut self, check: Check, holds: bool) {
        let state = self.entry(check);
        if holds && *state == State::NotSeen {
            *state = State::Confirmed;
        }
    }

    /// Adds the `failures` of a transcript's games, and says whether they are believed. Where many
    /// cannot be followed beside the `right` ones, the others may be misread too.
    pub fn add_failures(&mut self, failures: &[Finding], right: usize) -> bool {
        let wrong = failures
            .iter()
            .filter(|failure| failure.breaks.is_some())
            .count();
        let unclear = failures.len() - wrong;
        let is_sure = unclear <= wrong || 3 * unclear < wrong + right;
        let believed = failures
            .iter()
            .filter(|failure| is_sure || failure.breaks.is_none());
        believed.for_each(|failure| self.add(failure.clone()));
        is_sure
    }

    /// Lets the program pass with `check` not seen, because the games were too few to show it.
    pub fn excuse(&mut self, check: Check) {
        self.excused.push(check);
    }

    /// Marks as wrong what `finding` breaks, and keeps it if it is the first of its kind.
    pub fn add(&mut self, finding: Finding) {
        if let Some(check) = finding.breaks {
            *self.entry(check) = State::Wrong;
        }
        self.findings.push(finding);
        let has_verdict = self.correct().is_some();
        self.findings
            .retain(|one| one.kind != "unclear" || !has_verdict);
        self.findings
            .sort_by_key(|one| (one.breaks.is_none(), one.line.unwrap_or(usize::MAX)));
        self.findings = self.findings.drain(..).unique_by(|one| one.kind).collect();
    }

    fn entry(&mut self, check: Check) -> &mut State {
        let place = self
            .checks
            .iter()
            .position(|entry| entry.0 == check)
            .unwrap_or_else(|| {
                self.checks.push((check, State::NotSeen));
                self.checks.len() - 1
            });
        &mut self.checks[place].1
    }
}
