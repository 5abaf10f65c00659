//! Starting commands, from any number of threads.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, io};

use crate::cores::Cores;
use crate::folder::{self, Folder};
use crate::job::{Job, Limits};
use crate::meter::Meter;
use crate::run::{End, Run};
use crate::signal::{self, Signal};
use crate::stand_ins::StandIns;
use crate::streams::{Input, terminal};
use crate::watch::{Watched, watch};
use crate::{launch, lock};

/// Compilers from a cluster's modules need the first, and all of Windows the second.
const INHERITED_VARIABLES: [&str; 2] = ["LD_LIBRARY_PATH", "SystemRoot"];
/// Each of these names a run's own folder. Windows looks at the last two.
const HOME_VARIABLES: [&str; 4] = ["HOME", "TMPDIR", "TMP", "TEMP"];
/// On Ctrl-C, another thread may still be writing into a folder that is being removed.
const MAX_REMOVALS: usize = 20;
const TRIAL_TIME: Duration = Duration::from_secs(60);

/// What holds for every run.
#[derive(Debug)]
pub struct Settings {
    /// Without this a run can do all that the user can.
    pub is_confined: bool,
    /// Where runs look for programs.
    pub path: Vec<PathBuf>,
    /// What runs may read.
    pub readable: Vec<PathBuf>,
}

/// Runs commands. All their folders are removed when this is dropped.
#[derive(Debug)]
pub struct Sandbox {
    settings: Settings,
    root: Folder,
    stand_ins: Option<StandIns>,
    cores: Cores,
    running: Mutex<HashSet<u32>>,
}

impl Sandbox {
    /// Makes the folder that holds all the runs, in the system's temporary one.
    pub fn new(mut settings: Settings) -> io::Result<Self> {
        let root = Folder::new(&env::temp_dir().canonicalize()?)?;
        let mut stand_ins = None;
        if settings.is_confined {
            let written = StandIns::write(root.path(), &settings.path)?;
            settings.path.insert(0, written.folder.clone());
            settings.readable.push(written.folder.clone());
            stand_ins = Some(written);
        }
        Ok(Self {
            settings,
            root,
            stand_ins,
            cores: Cores::new(),
            running: Mutex::default(),
        })
    }

    /// Fails, with the reason, if runs are to be confined and cannot be.
    pub fn try_confinement(&self) -> io::Result<()> {
        if !self.settings.is_confined {
            return Ok(());
        }
        if !cfg!(target_os = "linux") {
            return Err(io::Error::other("the sandbox needs Linux"));
        }
        let home = self.new_folder()?;
        let run = self.run(&Job::new(Vec::new(), home.path(), Limits::new(TRIAL_TIME)))?;
        match run.end {
            End::Returned(0) => Ok(()),
            end => Err(io::Error::other(format!("a trial {end}"))),
        }
    }

    /// The folder that holds all the others.
    pub fn root(&self) -> &Folder {
        &self.root
    }

    /// A new folder, for a run's home or for what it is given.
    pub fn new_folder(&self) -> io::Result<Folder> {
        Folder::new(self.root.path())
    }

    /// The file that runs start by this `name`, if there is one.
    pub fn find_program(&self, name: &str) -> Option<PathBuf> {
        let name = format!("{name}{}", env::consts::EXE_SUFFIX);
        let mut files = self.settings.path.iter().map(|folder| folder.join(&name));
        files.find(|file| file.is_file())
    }

    /// Whether `path` lies in a place that every run may read.
    pub fn may_read(&self, path: &Path) -> bool {
        self.settings
            .readable
            .iter()
            .any(|place| path.starts_with(place))
    }

    /// Runs `job` once a core is free. An error means that its command could not be started.
    pub fn run(&self, job: &Job) -> io::Result<Run> {
        let command = self.command(job)?;
        let core = self.cores.take();
        let started = Instant::now();
        let input = Input::new(job.input)?;
        let (mut child, screen) = self.start(command, &input)?;
        let watched = watch(&mut child, screen, Meter::new(job.limits, job.home, core));
        signal::end(&mut child);
        lock(&self.running).remove(&child.id());

        let Watched {
            end,
            stdout,
            stderr,
        } = watched?;
        if let Some(error) = launch::error_in(&stderr) {
            return Err(error);
        }
        Ok(Run {
            stdout,
            stderr,
            end,
            has_read_input: input.was_read()?,
            duration: started.elapsed(),
        })
    }

    /// Sends `signal` to every run.
    pub fn signal_all(&self, signal: Signal) {
        let running = lock(&self.running);
        for &process in running.iter() {
            signal::send(process, signal);
        }
        if signal == Signal::Kill {
            // The lock stays taken, so that nothing starts in the moment that we have left.
            std::mem::forget(running);
            for _ in 0..MAX_REMOVALS {
                if folder::remove(self.root.path()).is_ok() {
                    break;
                }
            }
        }
    }

    /// Gives the new process, and our end of its stdout.
    fn start(&self, mut command: Command, input: &Input) -> io::Result<(Child, File)> {
        // Under the lock, every process is known and none inherits another's terminal.
        let mut running = lock(&self.running);
        let (screen, stdout) = terminal()?;
        command
            .stdin(input.for_child()?)
            .stdout(stdout)
            .stderr(Stdio::piped());
        let child = command.spawn()?;
        running.insert(child.id());
        Ok((child, screen))
    }

    fn command(&self, job: &Job) -> io::Result<Command> {
        let mut command = if self.settings.is_confined {
            let readable: Vec<&PathBuf> =
                self.settings.readable.iter().chain(&job.readable).collect();
            launch::confined(&job.command, job.limits.cpu.as_secs(), &readable)
        } else {
            unconfined(job)
        };
        command.current_dir(&job.start).env_clear();
        for name in INHERITED_VARIABLES {
            command.envs(env::var_os(name).map(|value| (name, value)));
        }
        command.envs(HOME_VARIABLES.map(|name| (name, job.home)));
        let path = env::join_paths(job.path.iter().chain(&self.settings.path));
        command.env("PATH", path.map_err(io::Error::other)?);
        command.env("TERM", "dumb").env("LANG", "C.UTF-8");
        command.envs(self.stand_ins.iter().flat_map(StandIns::variables));
        command.envs(job.variables.clone());
        Ok(command)
    }
}

fn unconfined(job: &Job) -> Command {
    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}
