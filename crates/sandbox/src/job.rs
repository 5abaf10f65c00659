//! One command, and all that it is given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A program may pause for this many times its CPU time.
const WALL_TIME_SCALE: u32 = 30;
const USUAL_OUTPUT_MIB: u32 = 4;

/// The limits that differ from job to job. Those on memory, processes and files are fixed.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time, of all its processes together.
    pub cpu: Duration,
    /// Time on end with neither output nor CPU time.
    pub silence: Duration,
    /// Time in all.
    pub wall: Duration,
    /// What it may print on stdout and stderr together.
    pub output_mib: u32,
}

impl Limits {
    /// The usual limits for a command that may take so much `cpu` time.
    pub fn new(cpu: Duration) -> Self {
        Self {
            cpu,
            silence: cpu,
            wall: WALL_TIME_SCALE * cpu,
            output_mib: USUAL_OUTPUT_MIB,
        }
    }
}

/// A command to run.
#[derive(Clone, Debug)]
pub struct Job<'a> {
    /// The program, and then its arguments.
    pub command: Vec<OsString>,
    /// The only folder where it may write.
    pub home: &'a Path,
    /// Where it starts, within its home.
    pub start: PathBuf,
    /// What it may read, besides its home and what every run may.
    pub readable: Vec<PathBuf>,
    /// Where it looks for programs, before the places where every run does.
    pub path: Vec<PathBuf>,
    /// Its environment, besides the few variables that every run has.
    pub variables: Vec<(&'static str, OsString)>,
    /// Its stdin.
    pub input: &'a str,
    /// When it is ended.
    pub limits: Limits,
}

impl<'a> Job<'a> {
    /// One that starts in its `home`, with no input.
    pub fn new(command: Vec<OsString>, home: &'a Path, limits: Limits) -> Self {
        Self {
            command,
            home,
            start: home.to_owned(),
            readable: Vec::new(),
            path: Vec::new(),
            variables: Vec::new(),
            input: "",
            limits,
        }
    }
}
