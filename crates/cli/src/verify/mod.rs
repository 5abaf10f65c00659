//! `verify`: judging transcripts, or running programs and judging those.

mod keep;
mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use grading::{Checklist, Judge, Session, Transcript};
use rayon::prelude::*;
use sandbox::{Sandbox, Settings, Work};

use crate::io::class::ClassReport;
use crate::io::input::Input;
use crate::io::json::Json;
use crate::io::output::print;
use crate::io::progress::Progress;
use crate::io::report::Format;
use crate::io::text::shown;
use crate::system;
use keep::Place;

/// So many students are marked at once. Most of the time their programs wait for a new second.
const AT_ONCE: usize = 100;
/// Enough for a pause after each move of the longest game.
const ENTER_PRESSES: usize = 10_000;

/// Replay the games that another program printed, and check each requirement
#[derive(Args, Debug)]
#[group(skip)]
pub struct Verify {
    /// What one program printed (- is stdin); with --run, a folder, a source file or an executable
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Build and run each FILE in a sandbox
    #[arg(long)]
    run: bool,
    /// Put this file with each student's sources; may be repeated
    #[arg(long, value_name = "FILE", requires = "run")]
    with: Vec<PathBuf>,
    /// Games to run of each program [default: 20, and more until a clock game is won]
    #[arg(long, value_name = "N", requires = "run")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    runs: Option<u16>,
    /// End a run after this much CPU time, or as long without output or CPU time
    #[arg(long, value_name = "SECONDS", default_value = "5", requires = "run")]
    #[arg(value_parser = parse_seconds)]
    timeout: Duration,
    /// Give each run this file as stdin [default: presses of Enter]
    #[arg(long, value_name = "FILE", requires = "run")]
    input: Option<PathBuf>,
    /// Save each student's report and transcript in this folder
    #[arg(long, value_name = "DIR", requires = "run")]
    keep: Option<PathBuf>,
    /// Let runs read this folder too; may be repeated
    #[arg(long, value_name = "DIR", requires = "run")]
    allow_read: Vec<PathBuf>,
    /// Do not confine the runs: they can do all that you can
    #[arg(long, requires = "run")]
    no_sandbox: bool,
    /// Print a gradebook for a spreadsheet, one row a FILE
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    format: Format,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give seconds from 0.001 to 3600")
}

impl Verify {
    /// Judges the files and writes the report. The `rules` go into its JSON.
    pub fn run(&self, judge: &dyn Judge, rules: Json) -> Result<ExitCode> {
        let sandbox = self.run.then(|| self.open_sandbox()).transpose()?;
        let places = |folder: &PathBuf| keep::places(folder, &self.files);
        let places = self.keep.as_ref().map_or(Ok(Vec::new()), places)?;
        let class = match sandbox {
            Some(sandbox) => self.mark_all(judge, &sandbox, &places)?,
            None => self
                .files
                .iter()
                .map(|path| judge_file(judge, path))
                .collect(),
        };
        let blank = judge.blank();
        let gradebook = self
            .csv
            .then(|| report::gradebook(&self.files, &class, &blank));
        let overview = report::overview(&class, &blank);
        let grades = class.into_iter().enumerate().map(|(index, checklist)| {
            Ok(report::grade(
                &checklist?,
                places.get(index).map(Place::name),
            ))
        });
        let failed = |error| report::json(&blank).with("error", error);
        let mut report = ClassReport::new(&self.files, grades, failed);
        if let Some(gradebook) = gradebook {
            return print(gradebook).and(Ok(report.status));
        } else if self.files.len() > 1 {
            report.text += &overview;
        }
        report.write(&self.format, rules)
    }

    fn mark_all(
        &self,
        judge: &dyn Judge,
        sandbox: &Sandbox,
        places: &[Place],
    ) -> Result<Vec<Result<Checklist>>> {
        let games = self.runs.map_or(Session::USUAL_GAMES, usize::from) as u64;
        let progress = Progress::start(games * self.files.len() as u64);
        let mark = |(index, path): (usize, &PathBuf)| {
            let name = shown(path);
            let work = Work::new(sandbox, path).with_context(|| format!("cannot run {name}"))?;
            let on_game = |played: usize| progress.advance((played as u64 <= games).into());
            let mut session = Session::new(&work, self.runs.map(usize::from), &on_game);
            let marked = session
                .mark(judge)
                .with_context(|| format!("cannot run {name}"));
            progress.advance(games.saturating_sub(session.games.len() as u64));
            marked?;
            if let Some(place) = places.get(index) {
                place.write(&name, &session)?;
            }
            Ok(session.checklist)
        };
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.files.len().min(AT_ONCE));
        let mark_each = || {
            self.files
                .par_iter()
                .enumerate()
                .with_max_len(1)
                .map(mark)
                .collect()
        };
        let outcomes = threads.build()?.install(mark_each);
        // After Ctrl-C the runs end early, and must not be reported.
        drop(system::hold_off_stops());
        Ok(outcomes)
    }

    /// The sandbox removes its folder when it is dropped, or on Ctrl-C.
    fn open_sandbox(&self) -> Result<Arc<Sandbox>> {
        let found = |path: &PathBuf| {
            path.canonicalize()
                .context(format!("cannot read {}", shown(path)))
        };
        for path in &self.with {
            ensure!(found(path)?.is_file(), "--with takes files, one at a time");
        }
        let sandbox = Arc::new(Sandbox::new(Settings {
            is_confined: !self.no_sandbox,
            timeout: self.timeout,
            input: match &self.input {
                Some(path) => Input::open(path)?.read_whole()?.replace("\r\n", "\n"),
                None => "\n".repeat(ENTER_PRESSES),
            },
            submissions: self.files.clone(),
            readable: self.allow_read.iter().map(found).collect::<Result<_>>()?,
            given: self.with.clone(),
        })?);
        let weak = Arc::downgrade(&sandbox);
        system::on_stop(move |signal| {
            weak.upgrade()
                .iter()
                .for_each(|runs| runs.signal_all(signal))
        })?;
        if let Err(cause) = sandbox.try_confinement() {
            bail!(
                "this system cannot confine programs, so none was run: {cause}\n\
                 Give --no-sandbox for programs that you trust. For others, give it inside a \
                 container; docs/grading.md has the recipe."
            );
        }
        Ok(sandbox)
    }
}

fn judge_file(judge: &dyn Judge, path: &Path) -> Result<Checklist> {
    let input = Input::open(path)?;
    let transcript = Transcript::new(input.read_whole()?).context(input.name)?;
    Ok(judge.verify(&transcript))
}
