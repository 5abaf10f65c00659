//! For each requirement, whether it was confirmed, wrong or not seen.

use crate::check::{Check, END, MOVES, Needs, State};
use crate::finding::Finding;
use crate::kind::FindingKind;

/// After so many games that are wrong or unclear, further ones are only counted.
pub(crate) const MAX_FAILURES: usize = 300;
/// One game in so many may be unclear before the others are doubted too.
const GAMES_AN_UNCLEAR_ONE: usize = 4;

/// What a judge makes of one program.
#[derive(Clone, Debug, Default)]
pub struct Checklist {
    /// How many games were found. `None` if the program or its output could not be read.
    pub games: Option<u64>,
    /// Each requirement, in the order of a game.
    pub checks: Vec<(Check, State)>,
    /// The first of each kind: faults in the order of their lines, and then remarks.
    pub findings: Vec<Finding>,
    /// Equal for programs that played the same games. `None` if chance could explain that.
    pub fingerprint: Option<u64>,
    /// Whether the program is run, so that every check is due.
    is_run: bool,
    /// The checks that so few games cannot show.
    excused: Vec<Check>,
    /// Whether a person must look, even if every check is confirmed.
    is_pass_withheld: bool,
}

impl Checklist {
    /// One with none of `checks` seen.
    pub fn new(checks: &[Check]) -> Self {
        let mut checklist = Self::default();
        checklist.list(checks);
        checklist
    }

    /// The same for a program that is run, of which every check is due.
    pub fn for_runs(self) -> Self {
        Self {
            is_run: true,
            games: Some(0),
            ..self
        }
    }

    /// Puts `checks` on the list, as not seen unless they are on it already.
    pub fn list(&mut self, checks: &[Check]) {
        for &check in checks {
            self.state_mut(check);
        }
    }

    /// What is known of `check`.
    pub fn state(&self, check: Check) -> State {
        let entry = self.checks.iter().find(|(other, _)| *other == check);
        entry.map_or(State::NotSeen, |&(_, state)| state)
    }

    /// The checks in `state`. Of those not seen, only the ones that were tried.
    pub fn all_in(&self, state: State) -> Vec<Check> {
        let untried = if self.is_run {
            Needs::HundredsOfGames
        } else {
            Needs::Run
        };
        let entries = self.checks.iter().filter(|(_, other)| *other == state);
        let checks = entries.map(|&(check, _)| check);
        checks
            .filter(|check| state != State::NotSeen || check.needs != untried)
            .collect()
    }

    /// The checks that stand between a program with no fault and a pass.
    pub fn still_due(&self) -> Vec<Check> {
        let mut due = self.all_in(State::NotSeen);
        due.retain(|check| !self.excused.contains(check));
        due.retain(|check| self.is_run || [MOVES, END].contains(check));
        due
    }

    /// The findings that make a check wrong.
    pub fn faults(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_fault())
    }

    /// False if any check is wrong, and true if all that are due are confirmed.
    pub fn correct(&self) -> Option<bool> {
        if self.faults().next().is_some() {
            return Some(false);
        }
        (self.still_due().is_empty() && !self.is_pass_withheld).then_some(true)
    }

    /// Confirms `check`, unless it was found wrong.
    pub fn confirm(&mut self, check: Check) {
        let state = self.state_mut(check);
        if *state == State::NotSeen {
            *state = State::Confirmed;
        }
    }

    /// Confirms `check` if it `holds`, and was not found wrong.
    pub fn confirm_if(&mut self, check: Check, holds: bool) {
        if holds {
            self.confirm(check);
        }
    }

    /// Leaves the verdict to a person, unless a fault is found.
    pub fn withhold_pass(&mut self) {
        self.is_pass_withheld = true;
    }

    /// Lets the program pass with `check` not seen, because the games were too few to show it.
    pub fn excuse(&mut self, check: Check) {
        self.excused.push(check);
    }

    /// Marks as wrong what `finding` breaks, and keeps it if it is the first of its kind.
    pub fn add(&mut self, finding: Finding) {
        if let Some(check) = finding.breaks {
            *self.state_mut(check) = State::Wrong;
        }
        match self
            .findings
            .iter_mut()
            .find(|other| other.is_like(&finding))
        {
            Some(other) if place_of(&finding) < place_of(other) => *other = finding,
            Some(_) => {}
            None => self.findings.push(finding),
        }
        self.findings.sort_by_key(place_of);
        let are_games_settled = [MOVES, END]
            .iter()
            .all(|&check| self.state(check) == State::Confirmed);
        if are_games_settled || self.correct().is_some() {
            self.findings.retain(|one| one.kind != FindingKind::Unclear);
        }
    }

    /// Takes back what was decided of `check`, with any faults. It is then not seen.
    pub fn withdraw(&mut self, check: Check) {
        self.findings
            .retain(|finding| finding.breaks != Some(check));
        *self.state_mut(check) = State::NotSeen;
    }

    /// Adds `fault` only if nothing else has settled its check.
    pub(crate) fn add_if_not_seen(&mut self, fault: Finding) {
        if fault
            .breaks
            .is_some_and(|check| self.state(check) == State::NotSeen)
        {
            self.add(fault);
        }
    }

    /// Adds the `failures` of a transcript's games, and says whether they are believed. Where many
    /// cannot be followed beside the `right` ones, the others may be misread too.
    pub(crate) fn add_failures(&mut self, failures: &[Finding], right: usize) -> bool {
        let wrong = failures.iter().filter(|failure| failure.is_fault()).count();
        let unclear = failures.len() - wrong;
        let are_few_unclear = GAMES_AN_UNCLEAR_ONE * unclear < failures.len() + right;
        let is_believed = unclear <= wrong || are_few_unclear;
        for failure in failures {
            if is_believed || !failure.is_fault() {
                self.add(failure.clone());
            }
        }
        is_believed
    }

    fn state_mut(&mut self, check: Check) -> &mut State {
        let place = self.checks.iter().position(|(other, _)| *other == check);
        let place = place.unwrap_or(self.checks.len());
        if place == self.checks.len() {
            self.checks.push((check, State::NotSeen));
        }
        &mut self.checks[place].1
    }
}

/// Faults come first, by their lines. Remarks follow by their kinds.
fn place_of(finding: &Finding) -> (Option<FindingKind>, usize) {
    let kind_of_remark = (!finding.is_fault()).then_some(finding.kind);
    (kind_of_remark, finding.line.unwrap_or(usize::MAX))
}
