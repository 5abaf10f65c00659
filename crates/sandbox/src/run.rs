//! The record of one run of a command.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

/// The signals that end a faulty program. Each has the same number on Linux and macOS.
const CRASHES: [(i32, &str); 6] = [
    (4, "SIGILL"),
    (6, "SIGABRT"),
    (8, "SIGFPE"),
    (9, "SIGKILL"),
    (11, "SIGSEGV"),
    (25, "SIGXFSZ, for a file that is too large"),
];
/// A shell gives its child's crash as this plus the signal.
const SHELL_SIGNAL_BASE: i32 = 128;
/// What `abort()` returns on Windows.
const WINDOWS_ABORT: i32 = 3;
/// Windows gives an exception as a code with its top bit set.
const MIN_PLAIN_CODE: i32 = -0xffff;

/// What one run left behind.
#[derive(Clone, Debug)]
pub struct Run {
    /// What it printed, up to 4 MiB.
    pub stdout: String,
    /// What it complained of, up to 4 MiB.
    pub stderr: String,
    /// How it ended.
    pub end: End,
    /// Whether it read from stdin.
    pub has_read_input: bool,
    /// How long it took, once a core was free for it.
    pub duration: Duration,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// By itself, with this exit code.
    Returned(i32),
    /// By the signal or the exception of this name.
    Crashed(&'static str),
    /// It was ended at a limit, given in that limit's unit.
    Stopped(Limit, f64),
}

/// What a run may use up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Seconds of CPU time.
    Cpu,
    /// Seconds on end with neither output nor CPU time.
    Silence,
    /// Seconds in all.
    Wall,
    /// MiB printed.
    Output,
    /// MiB of memory.
    Memory,
    /// Processes and threads at one time.
    Processes,
    /// MiB in its folder.
    Folder,
}

impl End {
    /// The end of a process that was not stopped at a limit.
    pub(crate) fn of(status: ExitStatus, stderr: &str) -> Self {
        let Some(code) = status.code() else {
            let name = signal_of(status).and_then(crash_named);
            return Self::Crashed(name.unwrap_or("a signal"));
        };
        let has_aborted_on_windows = cfg!(windows) && code == WINDOWS_ABORT && !stderr.is_empty();
        if has_aborted_on_windows {
            return Self::Crashed("SIGABRT");
        }
        if code < MIN_PLAIN_CODE {
            return Self::Crashed("an exception");
        }
        crash_named(code - SHELL_SIGNAL_BASE).map_or(Self::Returned(code), Self::Crashed)
    }
}

fn crash_named(signal: i32) -> Option<&'static str> {
    let (_, name) = CRASHES.into_iter().find(|&(number, _)| number == signal)?;
    Some(name)
}

#[cfg(unix)]
fn signal_of(status: ExitStatus) -> Option<i32> {
    std::os::unix::process::ExitStatusExt::signal(&status)
}

#[cfg(windows)]
fn signal_of(_: ExitStatus) -> Option<i32> {
    None
}

impl fmt::Display for End {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Returned(code) => write!(out, "returned {code}"),
            Self::Crashed(name) => write!(out, "crashed with {name}"),
            Self::Stopped(Limit::Cpu, max) => write!(out, "used more than {max} s of CPU time"),
            Self::Stopped(Limit::Silence, max) => write!(out, "did nothing for {max} s"),
            Self::Stopped(Limit::Wall, max) => write!(out, "was still running after {max} s"),
            Self::Stopped(Limit::Output, max) => write!(out, "printed more than {max} MiB"),
            Self::Stopped(Limit::Memory, max) => write!(out, "used over {max} MiB of memory"),
            Self::Stopped(Limit::Processes, max) => write!(out, "started over {max} processes"),
            Self::Stopped(Limit::Folder, max) => write!(out, "wrote over {max} MiB of files"),
        }
    }
}
