//! Starting one command with its folder, its input and its limits.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

use grading::{End, Run};
use tempfile::TempDir;

use crate::meter::{Limits, Meter, lock};
use crate::process::{Signal, end, send, terminal, watch};
use crate::readable;

/// Asks our own program to confine itself.
pub(crate) const CONFINE_FLAG: &str = "--confine-and-run";
/// Starts what that prints if it cannot, or cannot start the command.
pub(crate) const OUR_ERROR: &str = "\0sandbox: ";

/// What the user asked for.
#[derive(Debug)]
pub struct Settings {
    /// Without this a run can do all that the user can.
    pub is_confined: bool,
    /// The CPU time of one game.
    pub timeout: Duration,
    /// Each run's stdin.
    pub input: String,
    /// The whole class, none of which may read another.
    pub submissions: Vec<PathBuf>,
    /// What every run may read besides.
    pub readable: Vec<PathBuf>,
    /// The files to put with each student's sources.
    pub given: Vec<PathBuf>,
}

/// Runs commands, from any number of threads.
#[derive(Debug)]
pub struct Sandbox {
    pub(crate) settings: Settings,
    /// Where runs look for programs.
    pub(crate) path: Vec<PathBuf>,
    root: TempDir,
    running: Mutex<HashSet<u32>>,
}

/// One command, and what it is given.
pub(crate) struct Job<'a> {
    pub(crate) command: Vec<OsString>,
    /// The only place where it may write.
    pub(crate) home: &'a Path,
    /// Where it starts, within its home.
    pub(crate) start: &'a Path,
    pub(crate) readable: &'a [PathBuf],
    pub(crate) variables: Vec<(&'a str, OsString)>,
    pub(crate) input: &'a str,
    pub(crate) limits: Limits,
}

impl Sandbox {
    /// Makes the folder that holds all the runs.
    pub fn new(mut settings: Settings) -> io::Result<Self> {
        let mut path: Vec<PathBuf> = real_python().into_iter().collect();
        path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        path.retain(|folder| folder.is_absolute());
        settings
            .readable
            .extend(readable::for_all(&path, &settings.submissions));
        let root = private_folder(&env::temp_dir().canonicalize()?)?;
        Ok(Self {
            settings,
            path,
            root,
            running: Mutex::default(),
        })
    }

    /// Fails, with the reason, if runs are to be confined and cannot be.
    pub fn try_confinement(&self) -> io::Result<()> {
        if !self.settings.is_confined {
            Ok(())
        } else if cfg!(target_os = "linux") {
            let run = self.run(self.job(Vec::new(), self.new_folder()?.path()))?;
            if run.end == End::Returned(0) {
                Ok(())
            } else {
                Err(io::Error::other(run.ending()))
            }
        } else {
            Err(io::Error::other("the sandbox needs Linux"))
        }
    }

    /// Sends `signal` to every run.
    pub fn signal_all(&self, signal: Signal) {
        let running = lock(&self.running);
        running.iter().for_each(|&process| send(process, signal));
        if signal == Signal::Kill {
            // The lock stays taken, so that nothing starts in the moment that we have left.
            std::mem::forget(running);
            // Another thread may still be copying a submission in.
            (0..20).find(|_| fs::remove_dir_all(&self.root).is_ok());
        }
    }

    pub(crate) fn new_folder(&self) -> io::Result<TempDir> {
        private_folder(self.root.path())
    }

    /// With the limits of one game, and the usual input.
    pub(crate) fn job<'a>(&'a self, command: Vec<OsString>, home: &'a Path) -> Job<'a> {
        let Settings {
            timeout, ref input, ..
        } = self.settings;
        let limits = Limits::new(timeout);
        Job {
            command,
            home,
            start: home,
            readable: &[],
            variables: Vec::new(),
            input,
            limits,
        }
    }

    /// The run's `files` are left empty.
    pub(crate) fn run(&self, job: Job) -> io::Result<Run> {
        // A file, whose offset will show whether it was read.
        let mut input = tempfile::tempfile_in(&self.root)?;
        input.write_all(job.input.as_bytes())?;
        input.rewind()?;
        let mut command = self.command(&job)?;
        let meter = Meter::start(job.limits);

        // Under the lock, so that every process is known and none inherits another's terminal.
        let mut running = lock(&self.running);
        let (screen, stdout) = terminal()?;
        let mut child = command
            .stdin(input.try_clone()?)
            .stdout(stdout)
            .stderr(Stdio::piped())
            .spawn()?;
        running.insert(child.id());
        drop((command, running));

        let watched = watch(&mut child, screen, meter);
        end(&mut child);
        lock(&self.running).remove(&child.id());
        let (end, [stdout, stderr]) = watched?;
        if let Some(error) = stderr.strip_prefix(OUR_ERROR) {
            return Err(io::Error::other(error));
        }
        let has_read_input = input.stream_position()? > 0;
        Ok(Run {
            stdout,
            stderr,
            files: Vec::new(),
            end,
            has_read_input,
        })
    }

    fn command(&self, job: &Job) -> io::Result<Command> {
        let mut command;
        if self.settings.is_confined {
            command = Command::new("/proc/self/exe");
            command
                .arg(CONFINE_FLAG)
                .arg(job.limits.cpu.as_secs().to_string());
            command
                .args(&self.settings.readable)
                .args(job.readable)
                .arg("--")
                .args(&job.command);
        } else {
            command = Command::new(&job.command[0]);
            command.args(&job.command[1..]);
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        command.current_dir(job.start).env_clear();
        // Compilers from a cluster's modules need the first, and all of Windows the second.
        for name in ["LD_LIBRARY_PATH", "SystemRoot"] {
            command.envs(env::var_os(name).map(|value| (name, value)));
        }
        command.env(
            "PATH",
            env::join_paths(&self.path).map_err(io::Error::other)?,
        );
        command.envs([("HOME", job.home), ("TMPDIR", job.home)]);
        command
            .envs([("TERM", "dumb"), ("LANG", "C.UTF-8")])
            .envs(job.variables.clone());
        Ok(command)
    }
}

/// A version manager's `python3` is a slow script that looks for its settings in the home folder.
fn real_python() -> Option<PathBuf> {
    let ask = [
        "-I",
        "-c",
        "import os, sys; print(os.path.dirname(sys.executable))",
    ];
    let answer = Command::new("python3")
        .args(ask)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let folder = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim_end());
    let is_on_path = env::split_paths(&env::var_os("PATH")?).any(|other| other == folder);
    (!is_on_path).then_some(folder)
}

fn private_folder(parent: &Path) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("verify-").tempdir_in(parent)
}
