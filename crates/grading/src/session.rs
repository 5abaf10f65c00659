//! All the runs of one submission.

use std::time::{Duration, Instant};
use std::{io, thread};

use itertools::Itertools;

use crate::checklist::{COMPILES, Check, Checklist, FINISHES, Finding, Needs};
use crate::run::{End, Limit, Run};
use crate::submission::{Program, Request, Submission};
use crate::transcript::Transcript;
use crate::{Judge, State};

/// Many programs take their seed from the time in seconds.
const BETWEEN_RUNS: Duration = Duration::from_millis(1010);
/// Two runs may get one seed by chance, but not this many.
const ENOUGH_TO_COMPARE: usize = 4;
/// How much is kept of endless output.
const KEPT_BYTES: usize = 1 << 18;
/// No further game is played once the transcript has this size, so it stays within its limits.
const ENOUGH_BYTES: usize = 32 << 20;
const ENOUGH_LINES: usize = 1_000_000;

/// The runs of one submission, and what they printed.
pub struct Session<'a> {
    /// What is being marked.
    pub submission: &'a dyn Submission,
    /// How many games the user asked for, if they did.
    pub chosen_games: Option<usize>,
    /// The marks so far.
    pub checklist: Checklist,
    /// The runs with no argument.
    pub games: Vec<Run>,
    /// What those printed, with a part for each.
    pub transcript: Transcript,
    /// The runs that showed a fault, each with its command.
    pub failures: Vec<(String, Run)>,
    on_game: &'a dyn Fn(usize),
    last_end: Option<Instant>,
}

impl<'a> Session<'a> {
    /// How many games are played unless the user says.
    pub const USUAL_GAMES: usize = 20;

    /// `on_game` is told after each game how many have been played.
    pub fn new(
        submission: &'a dyn Submission,
        chosen_games: Option<usize>,
        on_game: &'a dyn Fn(usize),
    ) -> Self {
        let (checklist, games, transcript, failures, last_end) = Default::default();
        Self {
            submission,
            chosen_games,
            checklist,
            games,
            transcript,
            failures,
            on_game,
            last_end,
        }
    }

    /// Has `judge` examine the submission, and says what is left to look at by eye.
    pub fn mark(&mut self, judge: &dyn Judge) -> io::Result<()> {
        self.checklist = judge.blank();
        self.checklist.games = Some(0);
        judge.examine(self)?;
        let checklist = &mut self.checklist;
        checklist.was_run = true;
        // Programs that seed from the clock and run in the same second deal the same games.
        checklist.fingerprint = None;
        if checklist.correct().is_none() {
            let due = checklist
                .still_due()
                .iter()
                .map(|check| check.look_for)
                .join("; ");
            checklist.add(Finding::new(
                "not_seen",
                None,
                format!("Check by eye: {due}."),
            ));
        }
        if let Some(Finding {
            line: Some(line),
            breaks: Some(_),
            ..
        }) = checklist.findings.first()
        {
            let index = self.transcript.part_of(line - 1);
            let given = format!("Run {}, with no arguments", index + 1);
            self.failures.insert(0, (given, self.games[index].clone()));
        }
        for finding in &mut checklist.findings {
            let line = finding
                .line
                .map_or("", |line| self.transcript.line(line - 1).trim());
            if !line.is_empty() {
                finding.message += &format!(" The line is \"{:.200}\".", line.replace('\t', " "));
            }
        }
        Ok(())
    }

    /// Builds the program that [`Submission::find`] gives, and decides `compiles`. If its file is
    /// missing, all the checks that are `due` of it are wrong.
    pub fn build(
        &mut self,
        name: &str,
        or_only: bool,
        due: &[Check],
    ) -> io::Result<Option<Program>> {
        let checklist = &mut self.checklist;
        match &self.submission.find(name, or_only)[..] {
            [main] => {
                let program = self.submission.build(main)?;
                if let Err(error) = &program.command {
                    let message = format!("It does not compile: {error:.300}");
                    checklist.add(COMPILES.fault("does_not_compile", None, message));
                } else if program.source.is_some() {
                    checklist.confirm(COMPILES, true);
                }
                return Ok(Some(program));
            }
            [] => {
                let file = if or_only {
                    "program".to_owned()
                } else {
                    format!("{name}.*")
                };
                let message = format!("The folder has no {file} in C, C++, Python or Java.");
                for &check in due
                    .iter()
                    .filter(|check| check.needs != Needs::HundredsOfGames)
                {
                    checklist.add(check.fault("missing_file", None, &message));
                }
            }
            files => {
                let files = files.iter().map(|file| file.display()).format(", ");
                let message = format!("Several files may be the program; name one of {files}.");
                checklist.confirm(COMPILES, false);
                checklist.add(Finding::new("several_programs", None, message));
            }
        }
        Ok(None)
    }

    /// Plays the usual games, or those chosen, and a few more if all have printed the same.
    pub fn play(&mut self, program: &Program) -> io::Result<()> {
        self.play_more(program, self.chosen_games.unwrap_or(Self::USUAL_GAMES))?;
        if self.all_print_the_same() {
            self.play_more(program, ENOUGH_TO_COMPARE.saturating_sub(self.games.len()))?;
        }
        Ok(())
    }

    /// Says whether all were played. None is once the program has hit a limit twice.
    pub fn play_more(&mut self, program: &Program, games: usize) -> io::Result<bool> {
        for _ in 0..games {
            let is_long = self.transcript.text().len() > ENOUGH_BYTES
                || self.transcript.lines() > ENOUGH_LINES;
            if is_long || self.is_hopeless() {
                return Ok(false);
            }
            let mut run = self.run_in_a_new_second(program, &[])?;
            if !run.has_returned() {
                let is_endless = matches!(run.end, End::Stopped(Limit::Output, _));
                let kept = if is_endless {
                    KEPT_BYTES
                } else {
                    run.stdout.len()
                };
                // The last line may be unfinished.
                let last_break = run
                    .stdout
                    .bytes()
                    .take(kept)
                    .rposition(|byte| byte == b'\n');
                let whole = last_break.map_or(0, |at| at + 1);
                run.stdout = run.stdout[..whole].to_owned();
            }
            let may_be_cut = !run.has_succeeded() || run.has_read_input;
            self.transcript.push(&run.stdout, may_be_cut)?;
            self.games.push(run);
            (self.on_game)(self.games.len());
        }
        Ok(true)
    }

    /// Whether two games have hit a limit, so that further runs would only take time.
    pub fn is_hopeless(&self) -> bool {
        self.games
            .iter()
            .filter(|run| matches!(run.end, End::Stopped(..)))
            .count()
            >= 2
    }

    /// Runs `program` once it is due a new seed.
    pub fn run_in_a_new_second(&mut self, program: &Program, words: &[&str]) -> io::Result<Run> {
        let waited = self.last_end.map_or(BETWEEN_RUNS, |end| end.elapsed());
        thread::sleep(BETWEEN_RUNS.saturating_sub(waited));
        let run = self.submission.run(
            program,
            &Request {
                arguments: words,
                ..Request::default()
            },
        );
        // From its end, since it may have waited for a core before it took its seed.
        self.last_end = Some(Instant::now());
        run
    }

    /// Adds `fault`, and keeps the `run` that showed it, with the `command` that it was.
    pub fn reject(&mut self, fault: Finding, command: String, run: &Run) {
        self.checklist.add(fault);
        if self.failures.iter().all(|(other, _)| *other != command) {
            self.failures.push((command, run.clone()));
        }
    }

    fn all_print_the_same(&self) -> bool {
        self.games.len() > 1
            && self
                .games
                .iter()
                .all(|run| run.stdout == self.games[0].stdout)
    }

    /// Decides what `fresh`, the check for a new game in each run, still leaves open.
    pub fn check_freshness(&mut self, fresh: Check, kind: &'static str) {
        let runs = self.games.len();
        let can_compare = runs >= ENOUGH_TO_COMPARE && self.checklist.games > Some(0);
        if runs == 1 {
            self.checklist.excuse(fresh);
        } else if can_compare && self.all_print_the_same() {
            let message = format!("All {runs} runs print the same. Seed differently in each run.");
            self.checklist.add(fresh.fault(kind, None, message));
        }
    }

    /// Decides `finishes`. `end_lines` has a line of each game that was played to its end. After
    /// that an error code is no fault, unless an exception comes with it.
    pub fn check_finishes(&mut self, end_lines: &[usize]) {
        let checklist = &mut self.checklist;
        let mut all_finish = true;
        for ((run, part), number) in self.games.iter().zip(self.transcript.parts()).zip(1..) {
            let has_ended = end_lines
                .iter()
                .any(|line| part.lines.contains(&(line - 1)));
            let has_thrown = run.stderr.contains("Traceback") || run.stderr.contains("Exception");
            if run.has_succeeded() || run.has_returned() && has_ended && !has_thrown {
                continue;
            }
            all_finish = false;
            let line = part.lines.clone().last().map(|index| index + 1);
            let advice = run
                .excuse()
                .unwrap_or("It should play its game and end by itself.");
            let message = format!("Run {number} {}. {advice}", run.ending());
            match run.excuse() {
                Some(_) => checklist.add(Finding::new("may_not_finish", None, message)),
                None => checklist.add(FINISHES.fault("does_not_finish", line, message)),
            }
        }
        checklist.confirm(FINISHES, all_finish);
        let has_read_input = self.games.iter().any(|run| run.has_read_input);
        if all_finish && has_read_input && checklist.state(crate::END) == State::NotSeen {
            let message = "It read input. If it needs answers, give them with --input FILE.";
            checklist.add(Finding::new("reads_input", None, message));
        }
    }
}
