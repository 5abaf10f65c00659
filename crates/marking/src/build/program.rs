//! A program that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Java would otherwise take a quarter of the machine's memory, and start slowly.
pub(super) const JAVA_FLAGS: [&str; 3] =
    ["-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"];

/// One program of a submission.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Its main source within the submission, or the executable that was handed in.
    pub(crate) file: PathBuf,
    pub(crate) launch: Launch,
}

/// How a program is started.
#[derive(Clone, Debug)]
pub(crate) enum Launch {
    /// It was handed in ready to run.
    Executable,
    /// `standard` is the flag that a C++ source needed, if the compiler's default did not do.
    Linked {
        executable: PathBuf,
        standard: Option<&'static str>,
    },
    Python,
    /// `python3 -m NAME`, started in the folder `root`.
    PythonModule {
        root: PathBuf,
        name: String,
    },
    Java {
        classes: PathBuf,
        main_class: String,
    },
}

impl Program {
    /// The command that starts it, from a copy of the submission in `root`.
    pub(crate) fn command(&self, root: &Path) -> Vec<OsString> {
        match &self.launch {
            Launch::Executable => vec![self.file.clone().into()],
            Launch::Linked { executable, .. } => vec![executable.into()],
            Launch::Python => vec!["python3".into(), "-B".into(), root.join(&self.file).into()],
            Launch::PythonModule { name, .. } => {
                ["python3", "-B", "-m", name].map(OsString::from).into()
            }
            Launch::Java {
                classes,
                main_class,
            } => {
                let mut command = vec![OsString::from("java")];
                command.extend(JAVA_FLAGS.map(OsString::from));
                command.extend(["-cp".into(), classes.into(), main_class.into()]);
                command
            }
        }
    }

    /// The folder, within the submission, where it starts.
    pub(crate) fn folder(&self) -> &Path {
        match &self.launch {
            Launch::Executable => Path::new(""),
            Launch::PythonModule { root, .. } => root,
            _ => self.file.parent().unwrap_or(Path::new("")),
        }
    }
}
