//! The record of one run of a program.

use std::fmt;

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
    /// Seconds in all. A right program may pause for long, so this is never a fault.
    Wall,
    /// MiB printed.
    Output,
    /// MiB of memory.
    Memory,
    /// Processes and threads at one time.
    Processes,
}

impl fmt::Display for End {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Returned(code) => write!(out, "returned {code}"),
            Self::Crashed(name) => write!(out, "crashed with {name}"),
            Self::Stopped(Limit::Cpu, most) => write!(out, "used more than {most} s of CPU time"),
            Self::Stopped(Limit::Silence, most) => write!(out, "did nothing for {most} s"),
            Self::Stopped(Limit::Wall, most) => write!(out, "was still running after {most} s"),
            Self::Stopped(Limit::Output, most) => write!(out, "printed more than {most} MiB"),
            Self::Stopped(Limit::Memory, most) => write!(out, "used over {most} MiB of memory"),
            Self::Stopped(Limit::Processes, most) => write!(out, "started over {most} processes"),
        }
    }
}

/// What one run left behind.
#[derive(Clone, Debug)]
pub struct Run {
    /// What it printed, up to 4 MiB.
    pub stdout: String,
    /// What it complained of.
    pub stderr: String,
    /// The start of each file that it wrote in its folder.
    pub files: Vec<Vec<u8>>,
    /// How it ended.
    pub end: End,
    /// Whether it read from stdin.
    pub has_read_input: bool,
}

impl Run {
    /// Whether it ended by itself and without a crash.
    pub fn has_returned(&self) -> bool {
        matches!(self.end, End::Returned(_))
    }

    /// Whether it ended by itself, and not with both an error code and a complaint. That is how
    /// Python and Java end on an exception.
    pub fn has_succeeded(&self) -> bool {
        self.end == End::Returned(0) || self.has_returned() && self.stderr.trim().is_empty()
    }

    /// Why a failure of this run may not be the program's fault.
    pub fn excuse(&self) -> Option<&'static str> {
        Some(match self.end {
            _ if self.has_read_input => {
                "It read input, so it may need other answers: give them with --input FILE."
            }
            _ if self.was_denied() => {
                "It may write only in its own folder; --allow-read lets it read more."
            }
            End::Returned(127) => "A program that it needs may be missing, or need --allow-read.",
            End::Stopped(Limit::Wall, _) => "It may only be slow: give a longer --timeout.",
            _ => return None,
        })
    }

    /// Whether the sandbox may have kept it from a file.
    pub fn was_denied(&self) -> bool {
        self.stderr.contains("Permission denied")
    }

    /// How it ended and what it said, to follow a subject: `crashed with SIGABRT, saying "..."`.
    pub fn ending(&self) -> String {
        // The frames of a stack trace are indented, and so is the message of a C++ exception.
        let lines = || self.stderr.lines().filter(|line| !line.trim().is_empty());
        let unindented = || lines().filter(|line| !line.starts_with([' ', '\t']));
        let names_an_error = |line: &&str| {
            ["error", "exception", "assert"]
                .iter()
                .any(|word| line.to_lowercase().contains(word))
        };
        let complaint = (lines().find(|line| line.contains("what():")))
            .or_else(|| unindented().rfind(names_an_error))
            .or_else(|| unindented().next_back());
        match complaint {
            Some(text) => format!("{}, saying \"{:.200}\"", self.end, text.trim()),
            None => self.end.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exception_is_quoted_by_its_message() {
        for (stderr, quoted) in [
            (
                "Traceback:\n  File \"a.py\"\n    x[3]\nIndexError: no 3\n",
                "IndexError: no 3",
            ),
            (
                "Exception in thread \"main\" a.B: no 3\n\tat A.main(A.java:3)\n",
                "a.B: no 3",
            ),
            (
                "terminate called after 'std::range_error'\n  what():  no 3\nAborted\n",
                "no 3",
            ),
        ] {
            let (stdout, stderr, end) = (String::new(), stderr.to_owned(), End::Returned(1));
            let run = Run {
                stdout,
                stderr,
                files: Vec::new(),
                end,
                has_read_input: false,
            };
            assert!(
                run.ending().ends_with(&format!("{quoted}\"")),
                "{}",
                run.ending()
            );
        }
    }
}
