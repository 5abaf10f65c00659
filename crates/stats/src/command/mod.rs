//! The `stats` program: reads the files, then reports.

mod arguments;
mod report;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use cli::Input;
use stats::{Frequencies, Summary};

use arguments::Arguments;

/// All that was read.
#[derive(Default)]
struct Data {
    summary: Summary,
    /// Kept only where quantiles or a histogram need it.
    frequencies: Frequencies,
    skipped: u64,
}

pub(crate) fn run(mut arguments: Arguments) -> Result<ExitCode> {
    if arguments.files.is_empty() {
        if io::stdin().is_terminal() {
            let usage = Arguments::command().render_help();
            return Err(cli::usage_error(format_args!("name a file to read\n\n{usage}")));
        }
        arguments.files.push(PathBuf::from("-"));
    }
    let mut data = Data::default();
    for path in &arguments.files {
        data.read(path, &arguments)?;
    }
    if arguments.files.len() > 1 {
        cli::note(format_args!("{} files were read as one set", arguments.files.len()));
    }
    cli::print(if arguments.json {
        report::json(&data, &arguments)
    } else {
        report::text(&data, &arguments)
    })?;
    Ok(ExitCode::SUCCESS)
}

impl Data {
    fn read(&mut self, path: &Path, arguments: &Arguments) -> Result<()> {
        let options = arguments.reading.options();
        let input = Input::open(path)?;
        let remarks = input.read(|text| {
            if arguments.quantiles || arguments.histogram {
                return Ok(stats::read_each(text, &options, |number| {
                    self.summary.add(&number);
                    self.frequencies.add(number);
                })?);
            }
            let (summary, remarks) = stats::read_summary(text, &options)?;
            self.summary.merge(summary);
            Ok(remarks)
        })?;
        input.note_all(&remarks.notes);
        self.skipped += remarks.skipped;
        Ok(())
    }
}
