//! The one place that writes a result: as text or as JSON, and perhaps as a picture too.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::io::content::Content;
use crate::io::json::Json;
use crate::io::message::{tell, usage_error};
use crate::io::output::{OutputFile, is_same_place, is_stdout, print_if_read};
use crate::io::terminal::Style;

/// The `--json` flag.
#[derive(Args, Debug)]
pub struct Format {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Makes and prints the form that was asked for.
    pub fn write<T: Display>(
        &self,
        json: impl FnOnce() -> Json,
        text: impl FnOnce(Style) -> T,
    ) -> Result<()> {
        self.write_if_read(json, text).map(drop)
    }

    /// Like [`Self::write`], and says whether the reader is still there.
    fn write_if_read<T: Display>(
        &self,
        json: impl FnOnce() -> Json,
        text: impl FnOnce(Style) -> T,
    ) -> Result<bool> {
        if self.json {
            print_if_read(json().into_line())
        } else {
            print_if_read(text(Style::of_stdout()))
        }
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
    /// Refuses a picture and an `-o` that would land on each other, or in the JSON. Says whether
    /// either takes stdout.
    pub fn allow(&self, output: Option<&Path>) -> Result<bool> {
        let svg = self.svg.as_deref();
        let is_shared = output
            .zip(svg)
            .is_some_and(|(output, svg)| is_same_place(output, svg));
        ensure!(!is_shared, usage_error("-o and --svg need a file each"));
        let takes_stdout = output.is_some_and(is_stdout) || svg.is_some_and(is_stdout);
        let advice = "--json needs stdout to itself; give -o or --svg a file";
        ensure!(!(takes_stdout && self.report.json), usage_error(advice));
        Ok(takes_stdout)
    }

    /// Opens the places for a result. This comes before the work, so that a wrong path costs no long run. `output` is that of `-o`.
    pub fn open(&self, output: Option<&Path>) -> Result<Report<'_>> {
        let goes_to_stderr = self.allow(output)?;
        let picture = self
            .svg
            .as_deref()
            .map(|path| OutputFile::for_long_job(path, Content::Picture))
            .transpose()?;
        Ok(Report {
            format: &self.report,
            picture,
            goes_to_stderr,
            last_word: None,
        })
    }
}

/// The places that await a result.
pub struct Report<'a> {
    format: &'a Format,
    picture: Option<OutputFile>,
    goes_to_stderr: bool,
    last_word: Option<String>,
}

impl Report<'_> {
    /// Puts a `message` on stderr after the report, unless the report's reader has gone away.
    pub fn followed_by(self, message: String) -> Self {
        Self {
            last_word: Some(message),
            ..self
        }
    }

    /// Writes the forms that were asked for.
    pub fn write<T: Display>(
        self,
        json: impl FnOnce() -> Json,
        text: impl FnOnce(Style) -> T,
        picture: impl FnOnce() -> String,
    ) -> Result<()> {
        if let Some(mut file) = self.picture {
            file.write(Content::Picture.sealed(&picture()).as_bytes())?;
            file.finish()?;
        }
        let is_read = if self.goes_to_stderr {
            // With stderr gone there is nobody left to tell.
            write!(BufWriter::new(io::stderr()), "{}", text(Style::PLAIN)).is_ok()
        } else {
            self.format.write_if_read(json, text)?
        };
        if let Some(message) = self.last_word.filter(|_| is_read) {
            tell(message);
        }
        Ok(())
    }
}
