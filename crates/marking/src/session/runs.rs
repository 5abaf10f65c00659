//! Playing a program's games, and the checks that both exercises make of those runs.

use grading::{Check, END, FINISHES, Finding, FindingKind, State, Transcript, numbers_in};

use super::Session;
use crate::build::Program;
use crate::excerpt::last_lines;
use crate::games::{self, GameProgram, PlayedGames};
use crate::language::Language;
use crate::mark::Failure;
use crate::obstacle::Obstacle;
use crate::plan::Outlook;
use crate::run::Run;
use crate::work::Request;

/// A run that did not play its game and end by itself.
struct UnfinishedRun {
    run: Run,
    last_line: Option<usize>,
}

impl Session<'_> {
    /// Plays as many games of `program` as are due, in place of any played so far. `judge` says
    /// what more games could show.
    pub(crate) fn play(
        &mut self,
        program: &Program,
        arguments: &[&str],
        judge: &dyn Fn(&Transcript) -> Outlook,
    ) -> Result<(), Obstacle> {
        self.games = PlayedGames::play(&GameProgram {
            work: self.work,
            program,
            arguments,
            judge,
            on_game: self.on_game,
        })?;
        Ok(())
    }

    /// Whether the user said how many games to play.
    pub(crate) fn are_games_chosen(&self) -> bool {
        self.work.machine.choices.games.is_some()
    }

    /// Whether the games have read input, and `--input` has this `number`.
    pub(crate) fn has_read_number(&self, number: u32) -> bool {
        let mut numbers = self.work.machine.choices.input.lines().flat_map(numbers_in);
        self.games.runs.iter().any(|run| run.has_read_input) && numbers.any(|other| other == number)
    }

    /// Runs `program` once it is due a new seed.
    pub(crate) fn run_in_a_new_second(
        &self,
        program: &Program,
        request: &Request,
    ) -> Result<Run, Obstacle> {
        games::wait_for_a_new_second();
        self.work.run(program, request)
    }

    /// Adds `fault`, and keeps the end of the `run` that showed it, with the `command` that it was.
    pub(crate) fn reject(&mut self, fault: Finding, command: &str, run: &Run) {
        self.checklist.add(fault);
        let failure = Failure::new(command, run);
        let is_known = self
            .failures
            .iter()
            .any(|other| other.heading == failure.heading);
        if !is_known {
            self.failures.push(failure);
        }
    }

    /// Says why `run` settles nothing, and shows the end of what it printed.
    pub(crate) fn doubt(&mut self, message: String, run: &Run) {
        self.checklist.add(Finding {
            excerpt: last_lines(run),
            ..Finding::remark(FindingKind::Doubtful, None, message)
        });
    }

    /// Decides what `fresh`, the check for a new game in each run, still leaves open.
    pub(crate) fn check_freshness(&mut self, fresh: Check, kind: FindingKind) {
        let runs = self.games.runs.len();
        if runs == 1 {
            self.checklist.excuse(fresh);
        } else if self.checklist.games > Some(0) && self.games.never_vary() {
            let message = format!("All {runs} runs print the same. Seed differently in each run.");
            self.checklist.add(fresh.fault(kind, None, message));
        }
    }

    /// Decides `finishes`. `end_lines` has a line of each game that was played to its end. After
    /// that an error code is no fault.
    pub(crate) fn check_finishes(&mut self, end_lines: &[usize]) {
        let Some(UnfinishedRun { run, last_line }) = self.worst_unfinished(end_lines) else {
            self.checklist.confirm(FINISHES);
            return self.note_unused_input();
        };
        self.show(&[FINISHES], &last_lines(&run));
        let mut what = format!("A run {}.", run.ending());
        // Python reads a module only when it is imported, and a newer one may know its syntax.
        if run.stderr.contains("SyntaxError")
            && let Some(version) = self.work.machine.versions().get(&Language::Python)
        {
            what += &format!(" It was run with {version}.");
        }
        match run.excuse() {
            Some(excuse) => self.doubt(format!("{what} {excuse}"), &run),
            None => {
                let message = format!("{what} It should play its game and end by itself.");
                let fault = FINISHES.fault(FindingKind::DoesNotFinish, last_line, message);
                self.reject(fault, "A run with no arguments", &run);
            }
        }
    }

    /// The first unfinished run that has no excuse, or else the first that has one.
    fn worst_unfinished(&self, end_lines: &[usize]) -> Option<UnfinishedRun> {
        let mut first_excused = None;
        for (run, section) in self.games.runs.iter().zip(self.games.transcript.sections()) {
            let has_ended = end_lines
                .iter()
                .any(|line| section.lines.contains(&(line - 1)));
            if run.has_finished(has_ended) {
                continue;
            }
            let unfinished = UnfinishedRun {
                run: run.clone(),
                last_line: section.last_line(),
            };
            if run.excuse().is_none() {
                return Some(unfinished);
            }
            first_excused.get_or_insert(unfinished);
        }
        first_excused
    }

    fn note_unused_input(&mut self) {
        if self.checklist.state(END) != State::NotSeen {
            return;
        }
        let reader = self.games.runs.iter().find(|run| run.has_read_input);
        if let Some(run) = reader.cloned() {
            let message = "It read input. If it needs answers, give them with --input FILE.";
            self.doubt(message.to_owned(), &run);
        }
    }
}
