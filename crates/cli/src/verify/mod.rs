//! `verify`: judging transcripts, or running programs and judging those.

mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use grading::{Checklist, Judge, Runner, Session, Transcript};
use serde::Serialize;

use crate::io::class::ClassReport;
use crate::io::input::Input;
use crate::io::output::{OutputFile, print_with};
use crate::io::progress::Progress;
use crate::io::report::{Format, Report};
use crate::io::text::printable;
use crate::system::{self, Stop};
use report::Verified;

/// More programs than this are run in several rounds, which bounds threads and open files.
const AT_ONCE: usize = 100;

/// The flags of `verify`.
#[derive(Args, Debug)]
pub struct Verify {
    /// What one program printed, up to 64 MiB (- is stdin); with --run, the program itself
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Run each FILE. There is no sandbox: it can do all that you can
    #[arg(long)]
    run: bool,
    /// Games to run of each program, a second apart
    #[arg(long, value_name = "N", default_value_t = 20, requires = "run", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    runs: u64,
    /// End a run after this time, or after 4 MiB of output
    #[arg(long, value_name = "SECONDS", default_value = "5", requires = "run", value_parser = parse_seconds)]
    timeout: Duration,
    /// Save each program's transcript in this folder
    #[arg(long, value_name = "DIR", requires = "run")]
    keep: Option<PathBuf>,
    /// Print a gradebook for a spreadsheet, one row a file
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    format: Format,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds from 0.001 to 3600")
}

impl Verify {
    /// Judges the files and writes the report. The fields of `rules` go into its JSON.
    pub fn run<J: Judge>(&self, judge: &J, rules: impl Serialize) -> Result<ExitCode> {
        let outcomes = if self.run {
            self.run_programs(J::EXTRA_RUNS, &|session| judge.verify_runs(session))?
        } else {
            self.files.iter().map(|path| judge_file(judge, path)).collect()
        };
        let paths = self.files.iter().map(PathBuf::as_path);
        let report =
            ClassReport::new(paths.zip(outcomes), |error| Verified::failed(judge, error), rules);
        if self.csv {
            print_with(|out| report::write_gradebook(out, &report.class))?;
            Ok(report.status())
        } else {
            self.format.write(|| Ok(report))
        }
    }

    fn run_programs(
        &self,
        extra_runs: &[&[&str]],
        judge: &(dyn Fn(&Session) -> Checklist + Sync),
    ) -> Result<Vec<Result<Verified>>> {
        let kept = self.kept_paths()?;
        let runner = Arc::new(Runner::new(self.timeout));
        let to_stop = Arc::clone(&runner);
        system::on_stop(move |stop| {
            if stop == Stop::Exit {
                to_stop.stop();
            }
        })?;
        let progress = Progress::start(self.runs * self.files.len() as u64);
        let grade = |index: usize| {
            let session = self.record(&runner, &self.files[index], extra_runs, &progress)?;
            let kept = kept[index].as_deref();
            if let Some(path) = kept {
                let mut file = OutputFile::create(path, "--keep")?;
                file.write(session.transcript.text().as_bytes())?;
                file.finish()?;
            }
            Ok(Verified::of_runs(judge(&session), &session.transcript, kept))
        };
        let mut outcomes = Vec::new();
        while outcomes.len() < self.files.len() {
            thread::scope(|scope| {
                let mut threads = Vec::new();
                for index in (outcomes.len()..self.files.len()).take(AT_ONCE) {
                    // Each takes its turn within the second.
                    thread::sleep(Duration::from_secs(1) / AT_ONCE as u32);
                    threads.push(scope.spawn(move || grade(index)));
                }
                for thread in threads {
                    outcomes.push(thread.join().unwrap_or_else(|_| bail!("the judge failed")));
                }
            });
        }
        // After Ctrl-C the runs end early, and must not be reported.
        drop(system::hold_off_stops());
        Ok(outcomes)
    }

    fn record(
        &self,
        runner: &Runner,
        program: &Path,
        extra_runs: &[&[&str]],
        progress: &Progress,
    ) -> Result<Session> {
        let session =
            Session::record(runner, program, self.runs, extra_runs, || progress.advance(1));
        let played = session.as_ref().map_or(0, |session| session.games.len() as u64);
        progress.advance(self.runs - played);
        session.with_context(|| format!("cannot run {}", printable(&program.to_string_lossy())))
    }

    /// Where each program's transcript goes: `class/ann/a.out` gives `class_ann_a.out.txt`.
    fn kept_paths(&self) -> Result<Vec<Option<PathBuf>>> {
        let Some(folder) = &self.keep else { return Ok(vec![None; self.files.len()]) };
        fs::create_dir_all(folder).with_context(|| {
            format!("cannot make the folder {}", printable(&folder.to_string_lossy()))
        })?;
        let mut paths: Vec<Option<PathBuf>> = Vec::new();
        for program in &self.files {
            let name = program.to_string_lossy().replace(['/', '\\', ':'], "_");
            let mut name = name.trim_start_matches(['.', '_']).to_owned();
            while paths.contains(&Some(folder.join(format!("{name}.txt")))) {
                name.push('_');
            }
            let path = folder.join(format!("{name}.txt"));
            let is_input = |file: &PathBuf| {
                path.exists() && Input::open(file).is_ok_and(|input| input.is_at(&path))
            };
            ensure!(
                !self.files.iter().any(is_input),
                "--keep would replace one of the programs; give it another folder"
            );
            paths.push(Some(path));
        }
        Ok(paths)
    }
}

fn judge_file<J: Judge>(judge: &J, path: &Path) -> Result<Verified> {
    let input = Input::open(path)?;
    let transcript = Transcript::new(input.read_whole()?).context(input.name)?;
    Ok(Verified::of_file::<J>(judge.verify(&transcript)))
}
