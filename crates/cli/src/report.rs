//! What a subcommand returns, and the one place that writes it.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::message::{tell, usage_error};
use crate::output::{is_stdout, print, print_with};
use crate::terminal::Style;

/// A finished result, which can be put in each format.
pub trait Report {
    /// The result for people to read.
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()>;

    /// The result as one JSON object.
    fn json(&self) -> impl Display;

    /// The exit code that goes with it.
    fn status(&self) -> ExitCode {
        ExitCode::SUCCESS
    }

    /// Whether `-o` has taken stdout, so that the text must go to stderr.
    fn is_aside(&self) -> bool {
        false
    }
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
        let report = run()?;
        if self.json {
            print(format_args!("{}\n", report.json()))?;
        } else if report.is_aside() {
            let mut text = Vec::new();
            report.text(&mut text, Style::PLAIN)?;
            tell(String::from_utf8_lossy(&text).trim_end());
        } else {
            print_with(|out| report.text(out, Style::of_stdout()))?;
        }
        Ok(report.status())
    }

    /// Refuses an `-o` that would land in the middle of the JSON.
    pub fn allow(&self, output: Option<&Path>) -> Result<()> {
        if self.json && output.is_some_and(is_stdout) {
            return Err(usage_error("--json needs stdout to itself; give -o a file"));
        }
        Ok(())
    }
}
