//! Running one command, from its start to the end of its last child.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, fs, thread};

use grading::{End, Run};
use tempfile::TempDir;

use crate::meter::{Limits, Meter};
use crate::readable;

/// Asks our own program to confine itself.
pub(crate) const CONFINE_FLAG: &str = "--confine-and-run";
/// Starts what that prints if it cannot, or cannot start the command.
pub(crate) const OUR_ERROR: &str = "\0sandbox: ";
const KEPT_BYTES: usize = 4 << 20;
const POLL: Duration = Duration::from_millis(2);
/// A signal's number on Linux and macOS, its name, and what a shell says of it.
const CRASHES: [(i32, &str, &str); 6] = [
    (4, "SIGILL", "Illegal instruction"),
    (6, "SIGABRT", "Aborted"),
    (8, "SIGFPE", "Floating point exception"),
    (9, "SIGKILL", "Killed"),
    (11, "SIGSEGV", "Segmentation fault"),
    (25, "SIGXFSZ, for a file that is too large", "File size limit exceeded"),
];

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

/// What can be done to all the runs at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// End them, remove their folders, and start no more.
    Kill,
    /// Stop them for now.
    Suspend,
    /// Let them go on.
    Resume,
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
        settings.readable.extend(readable::for_all(&path, &settings.submissions));
        let root = private_folder(&env::temp_dir().canonicalize()?)?;
        Ok(Self { settings, path, root, running: Mutex::default() })
    }

    /// Fails, with the reason, if runs are to be confined and cannot be.
    pub fn try_confinement(&self) -> io::Result<()> {
        if !self.settings.is_confined {
            Ok(())
        } else if cfg!(target_os = "linux") {
            let run = self.run(self.job(Vec::new(), self.new_folder()?.path()))?;
            if run.end == End::Returned(0) { Ok(()) } else { Err(io::Error::other(run.ending())) }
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
        let Settings { timeout, ref input, .. } = self.settings;
        let limits = Limits { cpu: timeout, silence: timeout, wall: 30 * timeout, output_mib: 4 };
        Job { command, home, start: home, readable: &[], variables: Vec::new(), input, limits }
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
        let mut child =
            command.stdin(input.try_clone()?).stdout(stdout).stderr(Stdio::piped()).spawn()?;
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
        Ok(Run { stdout, stderr, files: Vec::new(), end, has_read_input })
    }

    fn command(&self, job: &Job) -> io::Result<Command> {
        let mut command;
        if self.settings.is_confined {
            command = Command::new("/proc/self/exe");
            command.arg(CONFINE_FLAG).arg(job.limits.cpu.as_secs().to_string());
            command.args(&self.settings.readable).args(job.readable).arg("--").args(&job.command);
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
        command.env("PATH", env::join_paths(&self.path).map_err(io::Error::other)?);
        command.envs([("HOME", job.home), ("TMPDIR", job.home)]);
        command.envs([("TERM", "dumb"), ("LANG", "C.UTF-8")]).envs(job.variables.clone());
        Ok(command)
    }
}

/// Collects stdout and stderr until `child` has ended or passed a limit.
fn watch(child: &mut Child, screen: File, mut meter: Meter) -> io::Result<(End, [String; 2])> {
    // Inside a container, /proc may know the child by another number.
    let listed = fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
    let group = listed.trim().parse().unwrap_or(child.id());
    let (sender, chunks) = mpsc::sync_channel(16);
    forward(screen, 0, sender.clone())?;
    forward(child.stderr.take().expect("it is piped"), 1, sender)?;
    let mut output = [Vec::new(), Vec::new()];
    let (mut status, mut limit) = (None, None);
    while limit.is_none() {
        match chunks.recv_timeout(10 * POLL) {
            Ok((stream, bytes)) => {
                meter.count_output(bytes.len());
                let room = KEPT_BYTES - output[stream].len();
                output[stream].extend_from_slice(&bytes[..bytes.len().min(room)]);
            }
            Err(RecvTimeoutError::Disconnected) if status.is_some() => break,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if status.is_none() {
            // Its children would hold the terminal open.
            status = child.try_wait()?.inspect(|_| send(child.id(), Signal::Kill));
        }
        limit = meter.passed_limit(group);
    }
    let output = output.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let end = match (status, limit) {
        (_, Some(end @ End::Stopped(grading::Limit::Output, _))) | (None, Some(end)) => end,
        (status, _) => ending(status.unwrap_or_default(), &output[1]),
    };
    Ok((end, output))
}

/// A wrapper script gives its child's crash as 128 plus the signal, or only mentions it.
fn ending(status: ExitStatus, stderr: &str) -> End {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    // There abort() complains and returns 3.
    #[cfg(windows)]
    let signal = (status.code() == Some(3) && !stderr.is_empty()).then_some(6);
    let is_mentioned = |words: &str| {
        let by_bash = |line: &str| line.contains(": line ") && line.contains(&format!(" {words} "));
        stderr.lines().any(|line| line.trim_end_matches(" (core dumped)") == words || by_bash(line))
    };
    let crash = CRASHES.iter().find(|&&(number, _, words)| {
        signal == Some(number) || status.code() == Some(128 + number) || is_mentioned(words)
    });
    match (crash, status.code()) {
        (Some((_, name, _)), _) => End::Crashed(name),
        (None, Some(..-0xffff)) => End::Crashed("an exception"),
        (None, Some(code)) => End::Returned(code),
        (None, None) => End::Crashed("a signal"),
    }
}

/// Sends what comes down `pipe` from a thread of its own, as reading a pipe has no time limit.
fn forward(
    mut pipe: impl Read + Send + 'static,
    stream: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let copy = move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..length].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(copy).map(drop)
}

fn end(child: &mut Child) {
    // The child first, since it may not have made its group yet.
    let _ = child.kill();
    send(child.id(), Signal::Kill);
    let _ = child.wait();
}

/// A version manager's `python3` is a slow script that looks for its settings in the home folder.
fn real_python() -> Option<PathBuf> {
    let ask = ["-I", "-c", "import os, sys; print(os.path.dirname(sys.executable))"];
    let answer = Command::new("python3").args(ask).stdin(Stdio::null()).output().ok()?;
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

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Our end of a raw terminal, and the run's. C holds back what it prints to a pipe, and a crash
/// would lose that.
#[cfg(unix)]
fn terminal() -> io::Result<(File, Stdio)> {
    use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};
    let ends = nix::pty::openpty(None, None)?;
    let mut settings = tcgetattr(&ends.slave)?;
    cfmakeraw(&mut settings);
    tcsetattr(&ends.slave, SetArg::TCSANOW, &settings)?;
    // Unlike the originals, the copies are not inherited.
    Ok((ends.master.try_clone()?.into(), ends.slave.try_clone()?.into()))
}

#[cfg(windows)]
fn terminal() -> io::Result<(File, Stdio)> {
    let (reader, writer) = io::pipe()?;
    Ok((std::os::windows::io::OwnedHandle::from(reader).into(), writer.into()))
}

/// To `process` and its children.
#[cfg(unix)]
fn send(process: u32, signal: Signal) {
    use nix::sys::signal::{SIGCONT, SIGKILL, SIGSTOP, killpg};
    let signal = match signal {
        Signal::Kill => SIGKILL,
        Signal::Suspend => SIGSTOP,
        Signal::Resume => SIGCONT,
    };
    let _ = killpg(nix::unistd::Pid::from_raw(process as i32), signal);
}

/// Windows has no Ctrl-Z, so the signal is always to kill.
#[cfg(windows)]
fn send(process: u32, _: Signal) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &process.to_string()]).output();
}
