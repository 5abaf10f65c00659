//! The flags of `verify`, and the way from them to its report.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use cli::{Format, Input, Json, Stop, shown};
use grading::{Judge, Transcript};
use sandbox::Signal;

use crate::exercise::Exercise;
use crate::files::File;
use crate::hand_in::Course;
use crate::isolate::isolated;
use crate::machine::{Choices, Machine};
use crate::mark::Mark;
use crate::report::{self, Keeper, StudentRow};
use crate::{class, hand_in};

/// Enough for a pause after each move of the longest game.
const ENTER_PRESSES: usize = 10_000;
const RUNNING: &str = "With --run";

/// Replay the games that another program printed, and check each requirement
#[derive(Args, Debug)]
#[group(skip)]
pub struct Verify {
    /// What one program printed (- is stdin); with --run, a class's download, or one student's
    /// folder, archive, source file or executable
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Build and run each FILE in a sandbox
    #[arg(long)]
    run: bool,
    /// Print a gradebook for a spreadsheet, one row a student
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    format: Format,
    /// Put this file with each student's sources; may be repeated
    #[arg(long, value_name = "FILE", requires = "run", help_heading = RUNNING)]
    with: Vec<PathBuf>,
    /// Save each student's report and games, and review.html, in this folder
    #[arg(long, value_name = "DIR", requires = "run", help_heading = RUNNING)]
    keep: Option<PathBuf>,
    /// Mark only this part, as at a checkpoint
    #[arg(long, value_name = "PART", value_parser = ["game"], requires = "run", help_heading = RUNNING)]
    only: Option<String>,
    /// Games to run of each program [default: 20 to 300, as time allows]
    #[arg(long, value_name = "N", requires = "run", help_heading = RUNNING)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    runs: Option<u16>,
    /// End a run after this much CPU time, or as long without output or CPU time
    #[arg(long, value_name = "SECONDS", default_value = "5", requires = "run")]
    #[arg(value_parser = parse_seconds, help_heading = RUNNING)]
    timeout: Duration,
    /// Give each run this file as stdin [default: presses of Enter]
    #[arg(long, value_name = "FILE", requires = "run", help_heading = RUNNING)]
    input: Option<PathBuf>,
    /// Let runs read this folder too; may be repeated
    #[arg(long, value_name = "DIR", requires = "run", help_heading = RUNNING)]
    allow_read: Vec<PathBuf>,
    /// Do not confine the runs: they can do all that you can
    #[arg(long, requires = "run", help_heading = RUNNING)]
    no_sandbox: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.001..=3600.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give seconds from 0.001 to 3600"),
    }
}

impl Verify {
    /// Judges the files and writes the report. The `rules` go into its JSON.
    pub fn run(&self, exercise: Exercise, rules: Json) -> Result<ExitCode> {
        let rows = if self.run {
            self.mark_class(exercise)?
        } else {
            self.files
                .iter()
                .map(|path| judge_file(exercise.judge(), path))
                .collect()
        };
        let blank = exercise.judge().blank();
        if self.csv {
            cli::print(report::gradebook(&rows, &blank))?;
            Ok(report::of_class(&rows, &blank).status())
        } else {
            report::of_class(&rows, &blank).write(&self.format, rules)
        }
    }

    fn mark_class(&self, exercise: Exercise) -> Result<Vec<StudentRow>> {
        let machine = self.open_machine()?;
        let keeper = self.keep.as_deref().map(Keeper::open).transpose()?;
        let downloads = machine.sandbox.new_folder()?;
        let kept = self.keep.as_ref().and_then(|kept| kept.canonicalize().ok());
        let course = Course {
            parts: exercise.parts(),
            given: &machine.given,
            kept: kept.as_deref(),
        };
        let hand_ins = hand_in::gather(&self.files, &course, downloads.path())?;
        let rows = class::mark_all(exercise, &machine, &hand_ins, keeper.as_ref())?;
        if let Some(keeper) = keeper {
            keeper.finish(&rows, &exercise.judge().blank());
        }
        Ok(rows)
    }

    /// The machine's folders are removed when it is dropped, or on Ctrl-C.
    fn open_machine(&self) -> Result<Arc<Machine>> {
        let choices = Choices {
            is_confined: !self.no_sandbox,
            timeout: self.timeout,
            input: match &self.input {
                Some(path) => Input::open(path)?.read_whole()?.replace("\r\n", "\n"),
                None => "\n".repeat(ENTER_PRESSES),
            },
            is_only_game: self.only.is_some(),
            games: self.runs.map(usize::from),
            arguments: self.files.clone(),
            readable: self
                .allow_read
                .iter()
                .map(|path| found(path))
                .collect::<Result<_>>()?,
        };
        let given = self
            .with
            .iter()
            .map(|path| read_given(path))
            .collect::<Result<_>>()?;
        let machine = Machine::new(choices, given)
            .context("cannot make a folder for the runs; set TMPDIR")?;
        let machine = Arc::new(machine);
        let if_still_open = Arc::downgrade(&machine);
        cli::on_stop(move |stop| {
            if let Some(machine) = if_still_open.upgrade() {
                machine.sandbox.signal_all(signal_for(stop));
            }
        })?;
        if let Err(cause) = machine.sandbox.try_confinement() {
            bail!(
                "this system cannot confine programs, so none was run: {cause}\n\
                 Give --no-sandbox for programs that you trust. For others, use the \
                 container in docs/grading.md."
            );
        }
        Ok(machine)
    }
}

fn signal_for(stop: Stop) -> Signal {
    match stop {
        Stop::Kill => Signal::Kill,
        Stop::Suspend => Signal::Suspend,
        Stop::Resume => Signal::Resume,
    }
}

fn found(path: &Path) -> Result<PathBuf> {
    path.canonicalize()
        .with_context(|| format!("cannot read {}", shown(path)))
}

fn read_given(path: &Path) -> Result<File> {
    ensure!(found(path)?.is_file(), "--with takes files, one at a time");
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(File::given(path.file_name().unwrap_or_default(), &bytes))
}

fn judge_file(judge: &dyn Judge, path: &Path) -> StudentRow {
    let mark = Input::open(path).and_then(|input| {
        let transcript = Transcript::new(input.read_whole()?).context(input.name.clone())?;
        let checklist = isolated(|| Ok(judge.verify(&transcript))).context(input.name)?;
        Ok(Mark {
            checklist,
            ..Mark::default()
        })
    });
    StudentRow {
        title: cli::Input::name_of(path),
        path: path.to_owned(),
        student: None,
        mark,
        transcript: None,
        report: None,
    }
}
