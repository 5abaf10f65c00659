//! The way in and out of every program: its arguments and its exit code.

use std::process::ExitCode;

use anyhow::{Error, Result};
use clap::Parser;

use crate::generate;
use crate::io::message::complain;
use crate::io::output::print;
use crate::system;

/// Parses the command line, runs `program` and turns any failure into a message and a status.
pub fn run<A: Parser>(program: fn(A) -> Result<ExitCode>) -> ExitCode {
    sandbox::enter_if_asked();
    let outcome = match A::command().arg(generate::flag()).try_get_matches_from(system::arguments())
    {
        Ok(matches) => match generate::requested(&matches) {
            Some(kind) => generate::write(kind, A::command()).map(|()| ExitCode::SUCCESS),
            None => A::from_arg_matches(&matches).map_err(Error::from).and_then(program),
        },
        Err(help) if !help.use_stderr() => print(help.render()).map(|()| ExitCode::SUCCESS),
        Err(error) => Err(error.into()),
    };
    outcome.unwrap_or_else(|error| complain(&error))
}
