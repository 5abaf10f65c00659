//! What a judge may ask of a student's work. The `sandbox` crate carries it out.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::run::Run;

/// A folder, a source file or an executable. Every error is ours, and none the student's.
pub trait Submission {
    /// Whether it is a folder, and so should hold the whole exercise.
    fn is_folder(&self) -> bool;

    /// The files that may be a folder's program called `name`, or with `or_only` its only one. Any
    /// other submission is its own program.
    fn find(&self, name: &str, or_only: bool) -> Vec<PathBuf>;

    /// Builds one that was found.
    fn build(&self, main: &Path) -> io::Result<Program>;

    /// Runs `program` once, in a folder of its own.
    fn run(&self, program: &Program, request: &Request) -> io::Result<Run>;

    /// The script whose name starts with `name`.
    fn script(&self, name: &str) -> Option<PathBuf>;

    /// Runs `script`, and notes each call that it makes of the program `watched`.
    fn run_script(&self, script: &Path, watched: &Program) -> io::Result<(Run, Vec<Call>)>;
}

/// One program of a submission.
#[derive(Clone, Debug)]
pub struct Program {
    /// Its main file, within the submission. `None` if it was handed in as an executable.
    pub source: Option<PathBuf>,
    /// What starts it, or the compiler's first error.
    pub command: Result<Vec<OsString>, String>,
}

/// What one run is given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// Its arguments.
    pub arguments: &'a [&'a str],
    /// Its stdin, in place of the usual.
    pub input: Option<&'a str>,
    /// The name and text of a file to put in its folder. The text also goes in each file that the
    /// program's source names.
    pub file: Option<(&'a str, &'a str)>,
    /// Whether it should only print a message, and so need not be waited for as a game is.
    pub is_brief: bool,
}

/// One call of a program by a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The text of each file that it was given, or else its stdin. Empty if it had neither.
    pub inputs: Vec<String>,
    /// What it printed.
    pub output: String,
}
