//! What a subcommand returns, and the one place that writes it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::io::content::Content;
use crate::io::json;
use crate::io::message::{tell, usage_error};
use crate::io::output::{OutputFile, is_same_place, is_stdout, print_with};
use crate::io::terminal::Style;

/// A finished result. Its serialized fields are its JSON.
pub trait Report: Serialize {
    /// The result for people to read.
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()>;

    /// The exit code that goes with it.
    fn status(&self) -> ExitCode {
        ExitCode::SUCCESS
    }

    /// Whether `-o` has taken stdout, so that the text must go to stderr.
    fn goes_to_stderr(&self) -> bool {
        false
    }
}

/// A report that can also be a picture.
pub trait Pictured: Report {
    /// The text of an SVG file.
    fn picture(&self) -> String;
}

/// The `--json` flag.
#[derive(Args, Debug, Default)]
pub struct Format {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Runs a subcommand and writes its report.
    pub fn write<R: Report>(&self, run: impl FnOnce() -> Result<R>) -> Result<ExitCode> {
        self.show(&run()?, false)
    }

    fn show(&self, report: &impl Report, goes_to_stderr: bool) -> Result<ExitCode> {
        if self.json {
            print_with(|out| json::write(out, report))?;
        } else if goes_to_stderr || report.goes_to_stderr() {
            let mut text = Vec::new();
            report.text(&mut text, Style::PLAIN)?;
            tell(String::from_utf8_lossy(&text).trim_end());
        } else {
            print_with(|out| report.text(out, Style::of_stdout()))?;
        }
        Ok(report.status())
    }

    /// Refuses an output that would land in the middle of the JSON.
    fn allow(&self, output: Option<&Path>) -> Result<()> {
        if self.json && output.is_some_and(is_stdout) {
            return Err(usage_error("--json needs stdout to itself; give -o or --svg a file"));
        }
        Ok(())
    }
}

/// The `--json` and `--svg` flags.
#[derive(Args, Debug)]
pub struct ChartFormat {
    /// The form of the report itself.
    #[command(flatten)]
    pub report: Format,
    /// Also draw it as an SVG picture; with -, the report goes to stderr
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

impl ChartFormat {
    /// Runs a subcommand, and writes its picture and its report.
    pub fn write<R: Pictured>(&self, run: impl FnOnce() -> Result<R>) -> Result<ExitCode> {
        let Some(path) = &self.svg else { return self.report.write(run) };
        self.report.allow(Some(path))?;
        // First, so that a wrong path costs no long run.
        let mut file = OutputFile::create(path, Content::Picture)?;
        file.remove_on_interrupt()?;
        let report = run()?;
        file.write(report.picture().as_bytes())?;
        file.finish()?;
        self.report.show(&report, is_stdout(path))
    }

    /// Refuses an `-o` that would land on the picture or in the JSON.
    pub fn allow(&self, output: Option<&Path>) -> Result<()> {
        if output.zip(self.svg.as_deref()).is_some_and(|(output, svg)| is_same_place(output, svg)) {
            return Err(usage_error("-o and --svg need a file each"));
        }
        self.report.allow(output)
    }
}
