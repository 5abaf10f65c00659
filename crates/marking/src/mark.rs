//! What is kept of one student's marking, or of one saved transcript's.

use std::path::PathBuf;

use grading::{Check, Checklist, Finding, FindingKind, State, Transcript};
use itertools::Itertools;

use crate::build::Program;
use crate::games::{self, PlayedGames};
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::plan::MIN_GAMES;
use crate::run::Run;

/// Unless the user chose how many games to play, the transcript has so many beside those cited.
const KEPT_GAMES: usize = 3;
/// So many lines of output let a person decide at a glance.
const EXCERPT_LINES: usize = 10;
const MAX_EXCERPT_WIDTH: usize = 200;
const OMISSION: &str = "...";

#[derive(Debug, Default)]
pub(crate) struct Mark {
    pub(crate) checklist: Checklist,
    /// Empty unless a folder was to hold several parts.
    pub(crate) parts: Vec<PartMark>,
    /// The first games, and those that the findings cite.
    pub(crate) transcript: Transcript,
    pub(crate) failures: Vec<Failure>,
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

/// The end of what `run` printed.
pub(crate) fn last_lines(run: &Run) -> Vec<String> {
    let printed = run.all_printed();
    let lines = printed
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect_vec();
    let first = lines.len().saturating_sub(EXCERPT_LINES);
    let omission = (first > 0).then_some(OMISSION);
    omission
        .iter()
        .chain(&lines[first..])
        .map(|line| shortened(line))
        .collect()
}

fn shortened(line: &str) -> String {
    format!("{:.MAX_EXCERPT_WIDTH$}", line.replace('\t', " ").trim_end())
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

    /// Says what stands between a program with no fault and a pass. A check of the `game` comes
    /// with a few lines of one.
    pub(crate) fn ask_for_a_look(&mut self, game: &Part) {
        let due = self.checklist.still_due();
        let findings = &self.checklist.findings;
        let has_excerpt = findings.iter().any(|finding| !finding.excerpt.is_empty());
        let mut excerpt = Vec::new();
        if !has_excerpt && due.iter().any(|check| game.checks.contains(check)) {
            let unclear = findings
                .iter()
                .find(|finding| finding.kind == FindingKind::Unclear);
            excerpt = self.excerpt(unclear.and_then(|finding| finding.line));
        }
        let things = due.iter().map(|check| check.look_for).join("; ");
        let finding = Finding::remark(
            FindingKind::NotSeen,
            None,
            format!("Check by eye: {things}."),
        );
        self.checklist.add(Finding { excerpt, ..finding });
    }

    /// The lines around `line`, or else from the start, the middle and the end of the first game.
    fn excerpt(&self, line: Option<usize>) -> Vec<String> {
        let Some(game) = self
            .transcript
            .sections()
            .get(self.transcript.section_of(line.unwrap_or(1) - 1))
        else {
            return Vec::new();
        };
        let filled = self.transcript.filled(game.lines.clone()).collect_vec();
        let count = filled.len();
        let stretches = match line {
            _ if count <= EXCERPT_LINES => vec![&filled[..]],
            Some(line) => {
                let middle = filled.partition_point(|&index| index < line);
                let first = middle
                    .saturating_sub(EXCERPT_LINES / 2)
                    .min(count - EXCERPT_LINES);
                vec![&filled[first..first + EXCERPT_LINES]]
            }
            None => vec![
                &filled[..3],
                &filled[count / 2 - 2..count / 2 + 2],
                &filled[count - 3..],
            ],
        };
        let texts = stretches.iter().map(|stretch| {
            stretch
                .iter()
                .map(|&index| shortened(self.transcript.line(index)))
                .collect_vec()
        });
        texts.collect_vec().join(&OMISSION.to_owned())
    }
}
