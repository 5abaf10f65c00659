//! Errors and notes, on stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Error;
use clap::error::ErrorKind;

use crate::io::text::printable;

/// Shows `error` and gives the exit status that goes with it.
pub fn complain(error: &Error) -> ExitCode {
    let closed_pipe = error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe);
    if closed_pipe {
        ExitCode::SUCCESS
    } else if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let message = usage.render().to_string();
        tell(format_args!(
            "Error: {}",
            message.trim_start_matches("error: ").trim_end()
        ));
        ExitCode::from(2)
    } else {
        tell(format_args!("Error: {error:#}"));
        ExitCode::FAILURE
    }
}

/// Bad usage that clap cannot see for itself. It exits 2.
pub fn usage_error(message: impl Display) -> Error {
    clap::Error::raw(ErrorKind::InvalidValue, message).into()
}

/// Tells the user something beside the result.
pub fn note(message: impl Display) {
    tell(format_args!("Note: {message}"));
}

/// Writes a line to stderr, with any control codes in it made visible.
pub fn tell(message: impl Display) {
    let lines: Vec<String> = message.to_string().split('\n').map(printable).collect();
    // With stderr gone there is nobody left to tell.
    let _ = io::stderr().write_all((lines.join("\n") + "\n").as_bytes());
}
