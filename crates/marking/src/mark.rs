//! What is kept of one student's marking, or of one saved transcript's.

use std::collections::HashMap;
use std::path::PathBuf;

use grading::{Check, Checklist, Finding, FindingKind, State, Transcript};
use itertools::Itertools;

use crate::build::{Program, Recipe};
use crate::excerpt::{self, Printout, last_lines, shortened};
use crate::games::{self, PlayedGames};
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::plan::MIN_GAMES;
use crate::prologue::Prologue;
use crate::run::Run;

/// Unless the user chose how many games to play, the transcript has so many beside those cited.
const KEPT_GAMES: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Mark {
    pub(crate) checklist: Checklist,
    /// Empty unless a folder was marked.
    pub(crate) parts: Vec<PartMark>,
    /// The first games, and those that the findings cite.
    pub(crate) transcript: Transcript,
    pub(crate) failures: Vec<Failure>,
    /// For each check, the lines by which a person can decide it.
    pub(crate) deciding_lines: HashMap<Check, Vec<String>>,
    pub(crate) prologues: Vec<Prologue>,
    pub(crate) recipes: Vec<Recipe>,
}

/// What became of one part of the exercise.
#[derive(Clone, Debug)]
pub(crate) struct PartMark {
    pub(crate) part: Part,
    /// The file that was taken for it.
    pub(crate) file: Option<PathBuf>,
    pub(crate) status: Status,
}

#[derive(Clone, Debug)]
pub(crate) enum Status {
    Absent,
    /// Some files might be it, but none was seen to do its job.
    Unrecognised,
    /// It does not compile.
    Broken,
    /// It could not be tried, through no fault of its own.
    Blocked,
    /// It was run. A script has no program.
    Ran(Option<Program>),
}

impl PartMark {
    pub(crate) fn program(&self) -> Option<&Program> {
        match &self.status {
            Status::Ran(program) => program.as_ref(),
            _ => None,
        }
    }

    /// What `checklist` says of this part as a whole.
    pub(crate) fn state(&self, checklist: &Checklist) -> State {
        let has_any =
            |checks: Vec<Check>| checks.iter().any(|check| self.part.checks.contains(check));
        if matches!(self.status, Status::Broken) || has_any(checklist.all_in(State::Wrong)) {
            State::Wrong
        } else if has_any(checklist.still_due()) {
            State::NotSeen
        } else {
            State::Confirmed
        }
    }
}

/// A run that showed a fault.
#[derive(Debug)]
pub(crate) struct Failure {
    /// What was run, and how that ended.
    pub(crate) heading: String,
    pub(crate) last_lines: Vec<String>,
}

impl Failure {
    pub(crate) fn new(command: &str, run: &Run) -> Self {
        Self {
            heading: format!("{command} {}", run.end),
            last_lines: last_lines(run),
        }
    }
}

impl Mark {
    /// Keeps the `games` that a person needs, and makes the findings cite their lines in those.
    pub(crate) fn keep_games(
        &mut self,
        games: &PlayedGames,
        chosen: Option<usize>,
    ) -> Result<(), Obstacle> {
        let all = &games.transcript;
        let first_games = chosen.map_or(KEPT_GAMES, |chosen| chosen.min(MIN_GAMES));
        let cited = self
            .checklist
            .findings
            .iter()
            .filter_map(|finding| finding.line);
        let cited = cited.map(|line| all.section_of(line - 1));
        let kept = (0..first_games)
            .chain(cited)
            .filter(|&index| index < games.runs.len())
            .sorted()
            .dedup()
            .collect_vec();
        for &index in &kept {
            games::add_to(&mut self.transcript, &games.runs[index])?;
        }
        for finding in &mut self.checklist.findings {
            let Some(line) = finding.line else { continue };
            let game = all.section_of(line - 1);
            finding.line = kept.binary_search(&game).ok().map(|place| {
                line - all.sections()[game].lines.start
                    + self.transcript.sections()[place].lines.start
            });
            let text = finding
                .line
                .map_or("", |line| self.transcript.line(line - 1).trim());
            if !text.is_empty() {
                finding.message += &format!(" The line is \"{}\".", shortened(text));
            }
        }
        Ok(())
    }

    /// The checks that are left to a person. A part that is absent or does not compile has none.
    pub(crate) fn open_checks(&self) -> Vec<Check> {
        let is_settled = |check: &Check| {
            let mut parts = self
                .parts
                .iter()
                .filter(|mark| mark.part.checks.contains(check));
            parts.any(|mark| matches!(mark.status, Status::Absent | Status::Broken))
        };
        let mut open = self.checklist.still_due();
        open.retain(|check| !is_settled(check));
        open
    }

    /// Says what is left to a person. A check of the `game` comes with a few lines of one.
    pub(crate) fn ask_for_a_look(&mut self, game: &Part) {
        let open = self.open_checks();
        if open.is_empty() {
            return;
        }
        let findings = &self.checklist.findings;
        let has_excerpt = findings.iter().any(|finding| !finding.excerpt.is_empty());
        let needs_excerpt = !has_excerpt && open.iter().any(|check| game.checks.contains(check));
        let unclear = findings
            .iter()
            .find(|finding| finding.kind == FindingKind::Unclear);
        let excerpt = match (unclear.and_then(|finding| finding.line), &open[..]) {
            _ if !needs_excerpt => Vec::new(),
            (Some(line), _) => excerpt::around(&self.transcript, line),
            (None, [only]) => self.deciding_lines.get(only).cloned().unwrap_or_default(),
            (None, _) => Printout::of_run(&self.transcript, 0).outline(),
        };
        let things = open.iter().map(|check| check.look_for).join("; ");
        let finding = Finding::remark(
            FindingKind::NotSeen,
            None,
            format!("Check by eye: {things}."),
        );
        self.checklist.add(Finding { excerpt, ..finding });
    }
}
