//! For each requirement, whether it was confirmed, wrong or not seen.

use serde::{Serialize, Serializer};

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

/// A fault, or a hint that needs action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// A name for programs to match on, such as `wrong_move`.
    pub kind: &'static str,
    /// Where it shows, from 1.
    pub line: Option<usize>,
    /// What was printed, and what was right.
    pub message: String,
}

impl Finding {
    /// One that shows on `line`, if on any.
    pub fn new(kind: &'static str, line: impl Into<Option<usize>>, message: String) -> Self {
        Self { kind, line: line.into(), message }
    }
}

/// What a judge makes of one program.
#[derive(Clone, Debug, Serialize)]
pub struct Checklist {
    /// How many games were found. `None` if the program or its output could not be read.
    pub games: Option<u64>,
    #[serde(serialize_with = "as_map")]
    checks: Vec<(&'static str, State)>,
    /// The first of each kind.
    pub findings: Vec<Finding>,
    /// Equal for programs that played the same games. `None` if chance could explain that.
    #[serde(skip)]
    pub fingerprint: Option<u64>,
}

fn as_map<S: Serializer>(checks: &[(&str, State)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(checks.iter().map(|(check, state)| (check, state.name())))
}

impl Checklist {
    pub(crate) fn new(names: impl Iterator<Item = &'static str>) -> Self {
        let checks = names.map(|name| (name, State::NotSeen)).collect();
        Self { games: None, checks, findings: Vec::new(), fingerprint: None }
    }

    /// Each requirement, in the order of a game.
    pub fn checks(&self) -> &[(&'static str, State)] {
        &self.checks
    }

    /// The names of the requirements in `state`.
    pub fn named(&self, state: State) -> Vec<&'static str> {
        self.checks.iter().filter(|check| check.1 == state).map(|check| check.0).collect()
    }

    /// Whether the requirement `name` is in `state`.
    pub fn is(&self, name: &str, state: State) -> bool {
        self.checks.contains(&(name, state))
    }

    /// False if any check is wrong, true if none is and both moves and end are confirmed.
    pub fn correct(&self) -> Option<bool> {
        if self.named(State::Wrong).is_empty() {
            (self.is("moves", State::Confirmed) && self.is("end", State::Confirmed)).then_some(true)
        } else {
            Some(false)
        }
    }

    /// Confirms `name` if it `holds`, unless it was found wrong.
    pub fn confirm(&mut self, name: &str, holds: bool) {
        if holds && self.is(name, State::NotSeen) {
            self.set(name, State::Confirmed);
        }
    }

    /// Marks `name` as wrong.
    pub fn reject(&mut self, name: &str, finding: Finding) {
        self.set(name, State::Wrong);
        // There is a verdict now.
        self.findings.retain(|other| other.kind != "unclear");
        self.add(finding);
    }

    /// Keeps `finding` if it is the first of its kind.
    pub fn add(&mut self, finding: Finding) {
        if self.findings.iter().all(|other| other.kind != finding.kind) {
            self.findings.push(finding);
        }
    }

    fn set(&mut self, name: &str, state: State) {
        self.checks.iter_mut().filter(|check| check.0 == name).for_each(|check| check.1 = state);
    }
}
