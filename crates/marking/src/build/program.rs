//! A program that is ready to run.

use std::ffi::OsString;
use std::fmt;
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

/// One way to compile C or C++.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compiler {
    pub(crate) name: &'static str,
    /// Its other name on most systems.
    pub(crate) alias: &'static str,
    /// What `-x` calls its language.
    pub(super) language: &'static str,
    pub(crate) flags: &'static str,
}

impl Compiler {
    pub(super) const fn c(flags: &'static str) -> Self {
        Self {
            name: "gcc",
            alias: "cc",
            language: "c",
            flags,
        }
    }

    pub(super) const fn cpp(flags: &'static str) -> Self {
        Self {
            name: "g++",
            alias: "c++",
            language: "c++",
            flags,
        }
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(format!("{} {}", self.name, self.flags).trim_end())
    }
}

/// A compiled C or C++ source.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub(super) source: PathBuf,
    pub(super) file: PathBuf,
    pub(super) compiler: Compiler,
}

/// How a program is started.
#[derive(Clone, Debug)]
pub(crate) enum Launch {
    /// It was handed in ready to run.
    Executable,
    /// The first of the `objects` is that of its main source.
    Linked {
        executable: PathBuf,
        objects: Vec<Object>,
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

    /// The compilers that its sources needed, where the default did not do.
    pub(crate) fn special_compilers(&self) -> Vec<Compiler> {
        let Launch::Linked { objects, .. } = &self.launch else {
            return Vec::new();
        };
        let compilers = objects.iter().map(|object| object.compiler);
        compilers
            .filter(|compiler| !compiler.flags.is_empty())
            .collect()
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
