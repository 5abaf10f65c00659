//! Author:  Clocksolitaire maintainers
//! Date:    2026-12-25
//! Project: Project 1: Clock Solitaire
//! Program: stats
//! Purpose: Prints the exact count, mean and standard deviation of the numbers in a file.

mod arguments;
mod data;
mod each;
mod report;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use arguments::Arguments;

fn main() -> ExitCode {
    cli::run(|arguments| run(arguments).and(Ok(ExitCode::SUCCESS)))
}

fn run(mut arguments: Arguments) -> Result<()> {
    if arguments.files.is_empty() {
        if io::stdin().is_terminal() {
            let usage = Arguments::command().render_help();
            return Err(cli::usage_error(format_args!(
                "name a file to read\n\n{usage}"
            )));
        }
        arguments.files.push(PathBuf::from("-"));
    }
    if arguments.each {
        each::run(&arguments)
    } else {
        report::run(&arguments)
    }
}
