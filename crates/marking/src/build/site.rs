//! The copy of a submission in which compilers run.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sandbox::{End, Folder, Job, Limit, Limits};

use super::program::Object;
use crate::files::Files;
use crate::machine::Machine;
use crate::obstacle::{BuildError, Obstacle};

const BUILD_TIME: Duration = Duration::from_secs(60);
/// One mistake in a C++ template can take many pages to tell.
const BUILD_OUTPUT_MIB: u32 = 64;
/// A line with one of these is an error of a compiler or of a linker.
const ERROR_MARKS: [&str; 4] = [
    "error:",
    "Error:",
    "undefined reference",
    "multiple definition",
];

pub(crate) struct Site<'a> {
    machine: &'a Machine,
    folder: Folder,
    outputs: Cell<usize>,
    /// What each source has been compiled to, since one helper may serve several programs.
    pub(super) objects: RefCell<HashMap<PathBuf, Object>>,
}

impl<'a> Site<'a> {
    pub(crate) fn new(machine: &'a Machine, files: &Files) -> io::Result<Self> {
        let folder = machine.sandbox.new_folder()?;
        files.write(folder.path())?;
        Ok(Self {
            machine,
            folder,
            outputs: Cell::new(0),
            objects: RefCell::default(),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A new path for something that is built. It is hidden, as no file of the student's is.
    pub(super) fn new_output(&self, extension: &str) -> PathBuf {
        self.outputs.set(self.outputs.get() + 1);
        self.path()
            .join(format!(".built{}.{extension}", self.outputs.get()))
    }

    /// Runs a compiler or the like, and gives its first error if it fails.
    pub(super) fn run_tool(&self, command: Vec<OsString>) -> Result<(), BuildError> {
        let tool = command[0].display().to_string();
        let limits = Limits {
            output_mib: BUILD_OUTPUT_MIB,
            ..Limits::new(BUILD_TIME)
        };
        let run = self.machine.run(Job::new(command, self.path(), limits))?;
        match run.end {
            End::Returned(0) => Ok(()),
            // Only the machine can make a compiler wait, or kill it.
            End::Stopped(Limit::Wall | Limit::Silence, _) | End::Crashed(_) => {
                Err(Obstacle::ToolStopped { tool, end: run.end }.into())
            }
            end => Err(BuildError::DoesNotCompile {
                first_error: first_error(&run.stderr).unwrap_or(format!("{tool} {end}")),
            }),
        }
    }
}

/// A command of these `words`, which have spaces between them, and then `more`.
pub(super) fn command<const N: usize>(words: &str, more: [&Path; N]) -> Vec<OsString> {
    words
        .split(' ')
        .map(OsString::from)
        .chain(more.map(OsString::from))
        .collect()
}

/// The first error in what a compiler said, with the place that Python gives some lines before.
fn first_error(said: &str) -> Option<String> {
    let error = said
        .lines()
        .find(|line| ERROR_MARKS.iter().any(|mark| line.contains(mark)))?;
    let error = error.trim().trim_start_matches("./");
    match said
        .lines()
        .find_map(|line| line.trim().strip_prefix("File "))
    {
        Some(place) => Some(format!("{}: {error}", place.replace("\"./", "\""))),
        None => Some(error.to_owned()),
    }
}
