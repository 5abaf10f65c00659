//! Running someone's program once, within limits. This is no sandbox.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

const MAX_OUTPUT_MIB: usize = 4;
/// How much is kept of endless output, and of each file left behind.
const KEPT_BYTES: usize = 1 << 18;
const MAX_FILES: usize = 20;
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for the last output, if a process that has left the group holds the pipe.
const LAST_OUTPUT: Duration = Duration::from_millis(500);

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// By itself, with this exit code.
    Returned(i32),
    /// By a signal or an exception.
    Crashed(ExitStatus),
    /// At this time limit.
    TimedOut(Duration),
    /// At the limit on output.
    TooMuchOutput,
}

impl fmt::Display for End {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Returned(code) => write!(out, "returned {code}"),
            Self::Crashed(status) => write!(out, "crashed with {status}"),
            Self::TimedOut(limit) => {
                write!(out, "was still running after {} s", limit.as_secs_f64())
            }
            Self::TooMuchOutput => write!(out, "printed more than {MAX_OUTPUT_MIB} MiB"),
        }
    }
}

/// What one run left behind.
#[derive(Clone, Debug)]
pub struct Run {
    /// What it printed.
    pub stdout: String,
    /// What it complained of.
    pub stderr: String,
    /// The start of each file in its folder.
    pub files: Vec<Vec<u8>>,
    /// How it ended.
    pub end: End,
}

impl Run {
    /// Whether it ended by itself and without a crash.
    pub fn has_returned(&self) -> bool {
        matches!(self.end, End::Returned(_))
    }
}

/// Runs programs, from any number of threads.
#[derive(Debug)]
pub struct Runner {
    timeout: Duration,
    /// The folder of each running process. `None` once stopped.
    running: Mutex<Option<HashMap<u32, PathBuf>>>,
}

impl Runner {
    /// One that ends each run after `timeout`.
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, running: Mutex::new(Some(HashMap::new())) }
    }

    /// Ends all runs, removes their folders, and starts no more.
    pub fn stop(&self) {
        for (process, folder) in self.running().take().into_iter().flatten() {
            kill_with_children(process);
            let _ = fs::remove_dir_all(folder);
        }
    }

    /// Runs `program` in a new empty folder, with nothing on its stdin.
    pub fn run(&self, program: &Path, arguments: &[&str]) -> io::Result<Run> {
        let mut command = Command::new(path::absolute(program)?);
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        // Under the lock, so that `stop` knows of every folder and process.
        let mut lock = self.running();
        let running = lock.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let folder = tempfile::Builder::new().prefix("verify-").tempdir()?;
        let mut child = command.current_dir(&folder).spawn()?;
        running.insert(child.id(), folder.path().to_owned());
        drop(lock);

        let watched = self.watch(&mut child);
        kill_with_children(child.id());
        let _ = child.kill();
        let _ = child.wait();
        let files = read_files(folder.path());
        drop(folder);
        self.running().as_mut().map(|running| running.remove(&child.id()));

        let (end, output) = watched?;
        let [stdout, stderr] = output.map(|bytes| io::read_to_string(decoding::decode(&bytes[..])));
        Ok(Run { stdout: stdout?, stderr: stderr?, files, end })
    }

    /// Collects stdout and stderr until `child` ends or reaches a limit.
    fn watch(&self, child: &mut Child) -> io::Result<(End, [Vec<u8>; 2])> {
        let (sender, chunks) = mpsc::sync_channel(4);
        child.stdout.take().map(|pipe| forward(pipe, 0, sender.clone())).transpose()?;
        child.stderr.take().map(|pipe| forward(pipe, 1, sender)).transpose()?;
        let mut output = [Vec::new(), Vec::new()];
        let started = Instant::now();
        let mut ended: Option<(End, Instant)> = None;
        loop {
            let received = chunks.recv_timeout(POLL);
            if let Ok((stream, bytes)) = &received {
                output[*stream].extend_from_slice(bytes);
            }
            if output[0].len() + output[1].len() > MAX_OUTPUT_MIB << 20 {
                output.iter_mut().for_each(|bytes| bytes.truncate(KEPT_BYTES));
                return Ok((End::TooMuchOutput, output));
            }
            let is_closed = received == Err(RecvTimeoutError::Disconnected);
            if let Some((end, at)) = ended {
                if is_closed || received.is_err() && at.elapsed() > LAST_OUTPUT {
                    return Ok((end, output));
                }
            } else if let Some(status) = child.try_wait()? {
                kill_with_children(child.id());
                // Windows reports an exception as a negative code.
                let code = status.code().filter(|&code| code >= -0xffff);
                ended = Some((code.map_or(End::Crashed(status), End::Returned), Instant::now()));
            } else if is_closed {
                thread::sleep(POLL);
            }
            if started.elapsed() > self.timeout + ended.map_or(Duration::ZERO, |_| LAST_OUTPUT) {
                return Ok((ended.map_or(End::TimedOut(self.timeout), |(end, _)| end), output));
            }
        }
    }

    fn running(&self) -> MutexGuard<'_, Option<HashMap<u32, PathBuf>>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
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

fn read_files(folder: &Path) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let read = |entry: fs::DirEntry| {
        let mut bytes = Vec::new();
        File::open(entry.path()).ok()?.take(KEPT_BYTES as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    };
    files.take(MAX_FILES).filter_map(read).collect()
}

#[cfg(unix)]
fn kill_with_children(process: u32) {
    use nix::sys::signal::{Signal, killpg};
    let _ = killpg(nix::unistd::Pid::from_raw(process as i32), Signal::SIGKILL);
}

#[cfg(windows)]
fn kill_with_children(process: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &process.to_string()]).output();
}
