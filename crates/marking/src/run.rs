//! One run of a student's program, and what can be told from it.

use std::time::Duration;

use itertools::Itertools;
use sandbox::{End, Limit};

use crate::language::EXCEPTION_BANNERS;
use crate::outside::tells_of_a_refusal;

/// What a shell returns when it cannot find a command.
const NOT_FOUND: i32 = 127;
/// Compilers and runtimes begin a line that is no error with one of these, after its place.
const ASIDES: [&str; 3] = ["note:", "warning:", ": In "];
const ERROR_WORDS: [&str; 3] = ["error", "exception", "assert"];

/// A file that a run has written.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub(crate) name: String,
    /// What it holds, or the start of that.
    pub(crate) bytes: Vec<u8>,
}

/// What one run left behind. None of its text names a folder of ours.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// What it printed.
    pub(crate) stdout: String,
    /// What it complained of. This is quoted. It accuses only by announcing an uncaught exception.
    pub(crate) stderr: String,
    /// How it ended.
    pub(crate) end: End,
    /// Whether it read from stdin.
    pub(crate) has_read_input: bool,
    /// What it wrote in its folder.
    pub(crate) files: Vec<Written>,
    /// A place outside the sandbox that it may have needed.
    pub(crate) outside_path: Option<String>,
    pub(crate) duration: Duration,
}

impl Run {
    /// `own_folders` are taken out of every path that it printed.
    pub(crate) fn new(run: sandbox::Run, own_folders: &[String]) -> Self {
        // Python and Java give an uncaught exception no status of its own, but they announce it.
        let has_banner = EXCEPTION_BANNERS
            .iter()
            .any(|banner| run.stderr.contains(banner));
        let end = match run.end {
            End::Returned(1) if has_banner => End::Crashed("an exception"),
            end => end,
        };
        Self {
            stdout: without_folders(run.stdout, own_folders),
            stderr: without_folders(run.stderr, own_folders),
            end,
            has_read_input: run.has_read_input,
            files: Vec::new(),
            outside_path: None,
            duration: run.duration,
        }
    }

    /// Whether it ended by itself and without a crash.
    pub(crate) fn has_returned(&self) -> bool {
        matches!(self.end, End::Returned(_))
    }

    /// Whether it was ended at a limit.
    pub(crate) fn was_stopped(&self) -> bool {
        matches!(self.end, End::Stopped(..))
    }

    /// Whether it returned, and not with both an error code and a complaint. A code alone may be
    /// its result.
    pub(crate) fn has_succeeded(&self) -> bool {
        match self.end {
            End::Returned(0) => true,
            End::Returned(_) => self.stderr.trim().is_empty(),
            End::Crashed(_) | End::Stopped(..) => false,
        }
    }

    /// Whether it has done its work. A game that `has_ended` excuses an error on the way out.
    pub(crate) fn has_finished(&self, has_ended: bool) -> bool {
        let has_returned_at_the_end = self.has_returned() && has_ended;
        self.has_succeeded() || has_returned_at_the_end
    }

    /// Why a failure of this run may not be the program's fault.
    pub(crate) fn excuse(&self) -> Option<String> {
        if self.has_read_input {
            return Some(
                "It read input, so it may need other answers: give them with --input FILE.".into(),
            );
        }
        match self.end {
            End::Returned(NOT_FOUND) if self.refusal_excuse().is_none() => {
                Some("A program that it needs may be missing, or need --allow-read.".into())
            }
            End::Stopped(Limit::Wall, _) => self.limit_excuse(),
            _ => self.outside_excuse(),
        }
    }

    /// Why the limit that it was stopped at may not be its fault.
    pub(crate) fn limit_excuse(&self) -> Option<String> {
        let excuse = match self.end {
            End::Returned(_) | End::Crashed(_) => return None,
            End::Stopped(Limit::Cpu | Limit::Silence | Limit::Wall, _) => {
                "It may only be slow: give a longer --timeout."
            }
            End::Stopped(..) => "That limit is the sandbox's, and not the exercise's.",
        };
        Some(excuse.to_owned())
    }

    /// Why the sandbox may be at fault, going by the system's own words.
    pub(crate) fn refusal_excuse(&self) -> Option<String> {
        let was_refused = tells_of_a_refusal(&self.stderr) || tells_of_a_refusal(&self.stdout);
        let excuse = "The sandbox may have refused it a file or a call. If you trust it, mark it with --no-sandbox.";
        was_refused.then(|| excuse.to_owned())
    }

    /// Why the sandbox may have kept it from a file or a call.
    pub(crate) fn outside_excuse(&self) -> Option<String> {
        if let Some(excuse) = self.refusal_excuse() {
            return Some(excuse);
        }
        let path = self.outside_path.as_ref()?;
        Some(format!(
            "It may need {path:.80}, but it can write only in its own folder, and read only what --allow-read adds."
        ))
    }

    /// How it ended and what it said, to follow a subject: `crashed with SIGABRT, saying "..."`.
    pub(crate) fn ending(&self) -> String {
        match self.complaint() {
            Some(text) => format!("{}, saying \"{text:.200}\"", self.end),
            None => self.end.to_string(),
        }
    }

    /// The line of its stderr that says best what went wrong.
    pub(crate) fn complaint(&self) -> Option<&str> {
        complaint_in(&self.stderr)
    }

    /// All that it wrote: to stdout, to stderr and to its files.
    pub(crate) fn everywhere(&self) -> String {
        let files = self
            .files
            .iter()
            .map(|file| String::from_utf8_lossy(&file.bytes));
        format!("{}\n{}\n{}", self.stdout, self.stderr, files.format("\n"))
    }

    /// Its output, and after that its stderr if that has more than a compiler's warnings.
    pub(crate) fn all_printed(&self) -> String {
        let mut printed = self.stdout.trim().to_owned();
        if self.complaint().is_some() {
            // A script repeats a complaint for each game, which would hide the first one.
            printed += "\n";
            printed += &self.stderr.lines().unique().join("\n");
        }
        printed
    }
}

fn without_folders(mut text: String, folders: &[String]) -> String {
    for folder in folders {
        text = text.replace(folder, "");
    }
    text
}

fn complaint_in(stderr: &str) -> Option<&str> {
    if let Some(message) = stderr.lines().find(|line| line.contains("what():")) {
        return Some(message.trim());
    }
    let statements: Vec<&str> = stderr.lines().filter(|line| is_statement(line)).collect();
    // What follows the first error is often only its result.
    let error = statements.iter().find(|line| names_an_error(line));
    error.or(statements.last()).copied()
}

/// The frames of a stack trace are indented, and so is the code that a compiler quotes.
fn is_statement(line: &str) -> bool {
    let is_aside = ASIDES.iter().any(|mark| line.contains(mark)) || line.starts_with("In file");
    !line.is_empty() && !line.starts_with([' ', '\t']) && !is_aside
}

fn names_an_error(line: &str) -> bool {
    let line = line.to_lowercase();
    ERROR_WORDS.iter().any(|word| line.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_that_matters_is_quoted() {
        let warning = "a.cc: In function 'int main()':\na.cc:2: warning: old\n  2 | ftime(&t);\nb.h:3: note: here\n";
        for (stderr, quoted) in [
            (
                "Traceback:\n  File \"a.py\"\n    x[3]\nIndexError: no 3\n",
                Some("IndexError: no 3"),
            ),
            (
                "Exception in thread a.B: no 3\n\tat A.main(A.java:3)\n",
                Some("Exception in thread a.B: no 3"),
            ),
            (
                "terminate called after 'std::range_error'\n  what():  no 3\nAborted\n",
                Some("what():  no 3"),
            ),
            (
                &format!("cat: all: No such file\n{warning}"),
                Some("cat: all: No such file"),
            ),
            (warning, None),
        ] {
            assert_eq!(complaint_in(stderr), quoted);
        }
    }
}
