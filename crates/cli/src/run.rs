//! The way in and out of every program: its arguments and its exit code.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::generate::{self, completions};
use crate::io::message::complain;
use crate::io::output::print;
use crate::system;

const MAX_HELP_COLUMNS: usize = 80;

/// Parses the command line, runs `program` and turns any failure into a message and a status.
pub fn run<A: Parser>(program: fn(A) -> Result<ExitCode>) -> ExitCode {
    parse_and_run(program).unwrap_or_else(|error| complain(&error))
}

fn parse_and_run<A: Parser>(program: fn(A) -> Result<ExitCode>) -> Result<ExitCode> {
    let command = || {
        A::command()
            .arg(generate::flag())
            .max_term_width(MAX_HELP_COLUMNS)
    };
    let words: Vec<OsString> = system::arguments().collect();
    if let [_, flag, line] = &words[..]
        && flag == completions::FLAG
    {
        return completions::complete(command(), &line.to_string_lossy());
    }
    let matches = match command().try_get_matches_from(words) {
        Err(help) if !help.use_stderr() => return print(help.render()).and(Ok(ExitCode::SUCCESS)),
        parsed => parsed?,
    };
    match matches.get_one::<String>(generate::NAME) {
        Some(kind) => generate::write(kind, command()).and(Ok(ExitCode::SUCCESS)),
        None => program(A::from_arg_matches(&matches)?),
    }
}
