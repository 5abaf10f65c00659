//! Marking one student's work, part by part.

use std::io;
use std::path::Path;

use grading::{
    COMPILES, Check, Checklist, END, FINISHES, Finding, FindingKind, Judge, State, Transcript,
};
use itertools::Itertools;

use crate::build::{Launch, Program};
use crate::candidates::{self, Candidate, Standing};
use crate::control;
use crate::files::File;
use crate::games::{self, Games, Table};
use crate::mark::{self, Failure, Mark, PartMark, Status};
use crate::part::Part;
use crate::plan::Outlook;
use crate::run::Run;
use crate::script::{self, ScriptRun, Watched};
use crate::search::{self, Attempt, Outcome, Trial, Try};
use crate::work::{Form, Request, Work};

/// Each script costs a thousand games, so further ones are not tried.
const MAX_SCRIPTS: usize = 3;
/// A report lists so many of a folder's files.
const MAX_LISTED: usize = 5;

/// A judge that also knows how its exercise is handed in, and how to try it.
pub trait Exercise: Judge {
    /// All that is handed in, the game first.
    fn parts(&self) -> &'static [Part];

    /// Marks each part. An error means that the work cannot be marked as one student's.
    fn examine(&self, session: &mut Session) -> io::Result<()>;
}

/// Marks a program that has been built. An error is never the student's.
pub(crate) type Examine<'a> = &'a dyn Fn(&mut Session, &Program) -> io::Result<()>;

/// The marking of one submission.
pub struct Session<'a> {
    /// What is being marked.
    pub work: &'a Work<'a>,
    /// The marks so far.
    pub checklist: Checklist,
    /// The usual games, once they are played.
    pub games: Games,
    all_parts: &'static [Part],
    /// Whether a download has said that all of it is one student's.
    is_one_student: bool,
    parts: Vec<PartMark>,
    failures: Vec<Failure>,
    on_game: &'a dyn Fn(),
}

impl<'a> Session<'a> {
    /// Has `exercise` examine `work`. `on_game` is told of each game that is played.
    pub(crate) fn mark(
        exercise: &dyn Exercise,
        work: &'a Work<'a>,
        is_one_student: bool,
        on_game: &'a dyn Fn(),
    ) -> io::Result<Mark> {
        let mut session = Self {
            work,
            checklist: exercise.blank().for_runs(),
            games: Games::default(),
            all_parts: exercise.parts(),
            is_one_student,
            parts: Vec::new(),
            failures: Vec::new(),
            on_game,
        };
        if !matches!(work.form, Form::Executable(..)) {
            session.checklist.list(&[COMPILES]);
        }
        exercise.examine(&mut session)?;
        session.finish()
    }

    fn finish(mut self) -> io::Result<Mark> {
        let is_built = |mark: &PartMark| mark.program().is_some();
        let is_blocked =
            |mark: &PartMark| matches!(mark.status, Status::Blocked) && self.is_source(mark);
        if !matches!(self.work.form, Form::Executable(..)) {
            let all_compile = self.parts.iter().any(is_built) && !self.parts.iter().any(is_blocked);
            self.checklist.confirm_if(COMPILES, all_compile);
        }
        // Programs that seed from the clock and run in the same second deal the same games.
        self.checklist.fingerprint = None;
        if self.parts.len() == 1 {
            self.parts.clear();
        }
        let mut mark = Mark {
            checklist: self.checklist,
            parts: self.parts,
            failures: self.failures,
            ..Mark::default()
        };
        mark.keep_games(&self.games, self.work.machine.choices.games)?;
        if mark.checklist.correct().is_none() {
            mark.ask_for_a_look(&self.all_parts[0]);
        }
        Ok(mark)
    }

    fn is_source(&self, mark: &PartMark) -> bool {
        self.file_of(mark)
            .is_some_and(|file| file.language().is_some())
    }

    fn file_of(&self, mark: &PartMark) -> Option<&'a File> {
        self.work.files.get(mark.file.as_ref()?)
    }

    /// Finds the program that is `part`, with `try_once` to tell among several, and has it examined.
    pub fn mark_program(&mut self, part: &Part, try_once: Try, examine: Examine) -> io::Result<()> {
        self.checklist.list(part.checks);
        let work = self.work;
        let mut attempts = match &work.form {
            Form::Executable(path, _) => {
                let program = Program {
                    file: path.clone(),
                    launch: Launch::Executable,
                };
                self.settle(part, path, |session| {
                    session.examine_built(program, examine)
                });
                return Ok(());
            }
            Form::Source(path) => {
                let named = work.files.get(path).map(|file| Candidate {
                    file,
                    standing: Standing::Named,
                });
                named
                    .map(|candidate| search::build(work, candidate))
                    .into_iter()
                    .collect()
            }
            Form::Folder => self.search(part, try_once)?,
        };
        let Some(index) = search::choose(part, &attempts) else {
            self.note_absence(part, &attempts);
            return Ok(());
        };
        let chosen = attempts.remove(index);
        let path = &chosen.candidate.file.path;
        self.note_choice(part, path, &attempts);
        self.settle(part, path, |session| match chosen.outcome {
            Outcome::Built(program, _) => session.examine_built(program, examine),
            Outcome::Blocked(cause) => Err(cause),
            Outcome::Broken(error) => {
                let message = format!("{} does not compile: {error:.300}", path.display());
                session
                    .checklist
                    .add(COMPILES.fault(FindingKind::DoesNotCompile, None, message));
                Ok(Status::Broken)
            }
        });
        Ok(())
    }

    fn examine_built(&mut self, program: Program, examine: Examine) -> io::Result<Status> {
        examine(self, &program)?;
        Ok(Status::Ran(Some(program)))
    }

    fn search(&self, part: &Part, try_once: Try) -> io::Result<Vec<Attempt<'a>>> {
        let mut candidates = candidates::programs(&self.work.files, part, self.all_parts);
        candidates.retain(|one| {
            self.parts
                .iter()
                .all(|mark| mark.file.as_ref() != Some(&one.file.path))
        });
        if candidates.is_empty() {
            // A source that has lost its `main` should still be told so.
            let sources = self
                .work
                .files
                .own()
                .filter(|file| file.language().is_some());
            let named = sources.filter(|file| part.is_called(file.stem()));
            candidates.extend(named.map(|file| Candidate {
                file,
                standing: Standing::Named,
            }));
        }
        let attempts = search::try_all(self.work, part, &candidates, try_once);
        let submissions = search::separate_submissions(self.work, &attempts);
        if submissions.is_empty() || self.is_one_student {
            return Ok(attempts);
        }
        Err(io::Error::other(format!(
            "it holds several submissions, such as {}; name each of them, as FOLDER/* does",
            cli::join_with_and(submissions.iter().take(2))
        )))
    }

    /// Says why no file was taken for `part`, unless there simply is none.
    fn note_absence(&mut self, part: &Part, attempts: &[Attempt]) {
        self.parts.push(PartMark {
            part: *part,
            file: None,
            status: Status::Absent,
        });
        let mut likely = attempts
            .iter()
            .filter(|attempt| attempt.candidate.standing < Standing::Imported);
        let doubt = likely.find_map(|attempt| match &attempt.outcome {
            Outcome::Broken(error) => Some(format!(
                "{} does not compile: {error:.300}",
                attempt.path().display()
            )),
            Outcome::Blocked(cause) => Some(format!(
                "{} cannot be tried: {cause}",
                attempt.path().display()
            )),
            Outcome::Built(_, Some(Trial::Failed)) => Some(format!(
                "{} fails when it is tried.",
                attempt.path().display()
            )),
            Outcome::Built(..) => None,
        });
        let message = match doubt {
            Some(doubt) => format!("No program does the job of {}. {doubt}", part.name),
            None if part.is_name_required => return,
            None => {
                let names = self
                    .work
                    .files
                    .own()
                    .take(MAX_LISTED)
                    .map(File::name)
                    .join(", ");
                let only = if names.is_empty() {
                    names
                } else {
                    format!(", only {names}")
                };
                format!("The folder has no program in C, C++, Python or Java{only}.")
            }
        };
        self.checklist
            .add(Finding::remark(FindingKind::NoProgram, None, message));
    }

    fn note_choice(&mut self, part: &Part, chosen: &Path, others: &[Attempt]) {
        let rivals = others.iter().filter(|other| {
            other.does_the_job()
                || other.candidate.standing < Standing::Imported
                    && !matches!(other.outcome, Outcome::Built(..))
        });
        let rivals = rivals.map(|other| other.path().display()).collect_vec();
        if !rivals.is_empty() {
            let (chosen, rivals) = (chosen.display(), cli::join_with_and(rivals));
            let message = format!("{chosen} was marked as {}, and not {rivals}.", part.name);
            self.checklist
                .add(Finding::remark(FindingKind::SeveralPrograms, None, message));
        }
    }

    /// Has `examine` mark `part`, which is `file`. If this machine may be to blame for what that
    /// finds, the part is not seen.
    fn settle(
        &mut self,
        part: &Part,
        file: &Path,
        examine: impl FnOnce(&mut Self) -> io::Result<Status>,
    ) {
        let before = self.checklist.clone();
        let failures_before = self.failures.len();
        let outcome = examine(self).and_then(|status| {
            let has_new_fault = self.checklist.faults().count() > before.faults().count();
            let is_open = self
                .checklist
                .still_due()
                .iter()
                .any(|check| part.checks.contains(check));
            if has_new_fault || is_open && !self.work.symptoms.borrow().complaints.trim().is_empty()
            {
                control::rule_out_machine(self.work, &self.sources_behind(file, &status))?;
            }
            Ok(status)
        });
        let status = outcome.unwrap_or_else(|cause| {
            self.checklist = before;
            self.failures.truncate(failures_before);
            self.note_obstacle(file, &cause);
            Status::Blocked
        });
        self.work.symptoms.take();
        self.parts.push(PartMark {
            part: *part,
            file: Some(file.to_owned()),
            status,
        });
    }

    /// The sources whose tools `file` needs. A script needs those of all the programs.
    fn sources_behind(&self, file: &Path, status: &Status) -> Vec<&'a File> {
        let mut sources = Vec::from_iter(self.work.files.get(file));
        if let Status::Ran(None) = status {
            sources.extend(self.parts.iter().filter_map(|mark| self.file_of(mark)));
        }
        sources
    }

    fn note_obstacle(&mut self, file: &Path, cause: &io::Error) {
        let name = file.file_name().unwrap_or_default().display();
        let message = if self.work.machine.sandbox.root().forbids_programs() {
            format!(
                "{name} was not marked: the temporary folder is mounted noexec; set TMPDIR to another."
            )
        } else {
            format!("{name} was not marked: {cause}.")
        };
        self.checklist
            .add(Finding::remark(FindingKind::CannotRun, None, message));
    }

    /// Finds the script that is `part`, by whether it calls the program that is `watched`, and has
    /// its run examined. It is run only if the game runs, and the watched program is there.
    pub fn mark_script(
        &mut self,
        part: &Part,
        watched: &Part,
        examine: &dyn Fn(&mut Session, &ScriptRun),
    ) {
        self.checklist.list(part.checks);
        let scripts = candidates::scripts(&self.work.files, part);
        let named = scripts
            .first()
            .filter(|script| script.standing == Standing::Named);
        let mut chosen = named.map(|script| (script.file, None));
        for script in scripts.iter().take(MAX_SCRIPTS) {
            let Some(run) = self.run_script(script.file, watched) else {
                break;
            };
            let calls_it = run.as_ref().is_ok_and(|run| !run.calls.is_empty());
            if calls_it || matches!(chosen, Some((_, None))) {
                chosen = Some((script.file, Some(run)));
            }
            if calls_it {
                break;
            }
        }
        let Some((file, run)) = chosen else {
            return self.note_absence(part, &[]);
        };
        if file.had_crlf {
            let message = format!(
                "{} has CRLF (Windows) line ends, so it would not run on Linux. It was marked with LF; save it so.",
                file.path.display()
            );
            self.checklist
                .add(Finding::remark(FindingKind::Crlf, None, message));
        }
        match run {
            Some(run) => self.settle(part, &file.path, |session| {
                examine(session, &run?);
                Ok(Status::Ran(None))
            }),
            None => self.parts.push(PartMark {
                part: *part,
                file: Some(file.path.clone()),
                status: Status::Blocked,
            }),
        }
    }

    fn run_script(&self, script: &File, watched: &Part) -> Option<io::Result<ScriptRun>> {
        self.mark_of(&self.all_parts[0])?
            .program()
            .filter(|_| !self.games.is_hopeless())?;
        let mark = self
            .mark_of(watched)
            .filter(|mark| !matches!(mark.status, Status::Blocked))?;
        let watched = Watched {
            source: self.file_of(mark)?,
            program: mark.program(),
        };
        let programs = self
            .parts
            .iter()
            .filter_map(PartMark::program)
            .collect_vec();
        let mut run = script::run(self.work, script, &watched, &programs);
        if let Ok(ScriptRun { run, .. }) = &mut run {
            // The script fails too, if the game cannot reach the file that it leaves its result in.
            let of_game = self
                .games
                .runs
                .first()
                .and_then(|game| game.outside_path.clone());
            run.outside_path = run.outside_path.take().or(of_game);
        }
        Some(run)
    }

    fn mark_of(&self, part: &Part) -> Option<&PartMark> {
        self.parts.iter().find(|mark| mark.part == *part)
    }

    /// Makes `check` hold if each part is there under its own name.
    pub fn check_names(&mut self, check: Check) {
        let mut complaints = Vec::new();
        for PartMark { part, file, .. } in &self.parts {
            let is_named = |file: &File| part.is_called(file.stem());
            let has_named_source = self
                .work
                .files
                .own()
                .any(|file| is_named(file) && file.language().is_some());
            let has_named_script =
                candidates::scripts(&self.work.files, part)
                    .iter()
                    .any(|script| {
                        script.standing == Standing::Named
                            && Some(&script.file.path) == file.as_ref()
                    });
            match file {
                _ if has_named_source || has_named_script => {}
                Some(file) => {
                    complaints.push(format!("{} should be called {}", file.display(), part.name))
                }
                None => complaints.push(format!("{} is not handed in", part.name)),
            }
        }
        self.checklist.confirm(check);
        if !complaints.is_empty() {
            let message = format!("{}.", cli::join_with_and(complaints));
            self.checklist
                .add(check.fault(FindingKind::MissingFile, None, message));
        }
    }

    /// Plays as many games of `program` as are due, in place of any played so far. `judge` says
    /// what more games could show.
    pub fn play(
        &mut self,
        program: &Program,
        arguments: &[&str],
        judge: &dyn Fn(&Transcript) -> Outlook,
    ) -> io::Result<()> {
        self.games = Games::play(&Table {
            work: self.work,
            program,
            arguments,
            judge,
            on_game: self.on_game,
        })?;
        Ok(())
    }

    /// Whether the user said how many games to play.
    pub fn are_games_chosen(&self) -> bool {
        self.work.machine.choices.games.is_some()
    }

    /// Runs `program` once it is due a new seed.
    pub fn run_in_a_new_second(&self, program: &Program, request: &Request) -> io::Result<Run> {
        games::wait_for_a_new_second();
        self.work.run(program, request)
    }

    /// Adds `fault`, and keeps the end of the `run` that showed it, with the `command` that it was.
    pub fn reject(&mut self, fault: Finding, command: &str, run: &Run) {
        self.checklist.add(fault);
        let failure = Failure::new(command, run);
        if self
            .failures
            .iter()
            .all(|other| other.heading != failure.heading)
        {
            self.failures.push(failure);
        }
    }

    /// Says why `run` settles nothing, and shows the end of what it printed.
    pub fn doubt(&mut self, message: String, run: &Run) {
        let finding = Finding::remark(FindingKind::Doubtful, None, message);
        self.checklist.add(Finding {
            excerpt: mark::last_lines(run),
            ..finding
        });
    }

    /// Decides what `fresh`, the check for a new game in each run, still leaves open.
    pub fn check_freshness(&mut self, fresh: Check, kind: FindingKind) {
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
    pub fn check_finishes(&mut self, end_lines: &[usize]) {
        let mut unfinished = Vec::new();
        for (run, part) in self.games.runs.iter().zip(self.games.transcript.parts()) {
            let has_ended = end_lines
                .iter()
                .any(|line| part.lines.contains(&(line - 1)));
            let has_finished = run.has_succeeded() || run.has_returned() && has_ended;
            if !has_finished {
                unfinished.push((run, part.last_line()));
            }
        }
        let without_excuse = unfinished.iter().find(|(run, _)| run.excuse().is_none());
        let Some((run, line)) = without_excuse
            .or(unfinished.first())
            .map(|&(run, line)| (run.clone(), line))
        else {
            self.checklist.confirm(FINISHES);
            return self.note_unused_input();
        };
        let what = format!("A run {}.", run.ending());
        match run.excuse() {
            Some(excuse) => self.doubt(format!("{what} {excuse}"), &run),
            None => {
                let message = format!("{what} It should play its game and end by itself.");
                self.reject(
                    FINISHES.fault(FindingKind::DoesNotFinish, line, message),
                    "A run with no arguments",
                    &run,
                );
            }
        }
    }

    fn note_unused_input(&mut self) {
        let reader = self
            .games
            .runs
            .iter()
            .find(|run| run.has_read_input)
            .cloned();
        if let Some(run) = reader.filter(|_| self.checklist.state(END) == State::NotSeen) {
            self.doubt(
                "It read input. If it needs answers, give them with --input FILE.".to_owned(),
                &run,
            );
        }
    }
}
