//! Whose failure it is, when a student's work cannot be built or run.

use std::env::JoinPathsError;
use std::io;

use grading::TooManyLines;
use sandbox::End;

/// What keeps this machine from trying a program. It never counts against a student.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    OddPath(#[from] JoinPathsError),
    #[error(transparent)]
    TooManyLines(#[from] TooManyLines),
    #[error("the disk is full; make room, or set TMPDIR")]
    DiskFull,
    #[error("the temporary folder is mounted noexec; set TMPDIR to another")]
    ProgramsForbidden,
    #[error("{program} cannot be started: {cause}")]
    CannotStart { program: String, cause: io::Error },
    #[error("{tool} {end}")]
    ToolStopped { tool: String, end: End },
    #[error("even a trivial program in {language} fails on this machine: {failure:.200}")]
    BrokenTools {
        language: &'static str,
        failure: String,
    },
    #[error("it is written for {interpreter}, and we run python3")]
    OlderPython { interpreter: String },
    #[error(
        "it needs {name:.80}, which is neither handed in nor on this machine; install it, or give it with --with"
    )]
    Missing { name: String },
}

/// Why a source gave no program.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BuildError {
    /// This is the student's fault.
    #[error("{first_error}")]
    DoesNotCompile { first_error: String },
    #[error(transparent)]
    Machine(#[from] Obstacle),
}

impl BuildError {
    /// An `earlier` error says more to the student, unless this one is the machine's.
    pub(crate) fn or_earlier(self, earlier: impl Into<Option<Self>>) -> Self {
        match self {
            Self::DoesNotCompile { .. } => earlier.into().unwrap_or(self),
            Self::Machine(_) => self,
        }
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Machine(error.into())
    }
}
