//! What all the runs of a class share: the sandbox, the tools and the user's choices.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, io};

use sandbox::{Folder, Job, Sandbox, Settings};

use crate::files::File;
use crate::given::Given;
use crate::language::{Language, TOOLS};
use crate::obstacle::Obstacle;

/// Many systems have no `python`, or mean Python 2 by it.
const PYTHON: &str = "#!/bin/sh\nexec python3 \"$@\"\n";

/// With less room than this on the disk, a compiler or a script may have run out of it.
const MIN_FREE_BYTES: u64 = 16 << 20;

/// What the user asked for.
#[derive(Debug)]
pub(crate) struct Choices {
    pub(crate) is_confined: bool,
    /// The CPU time of one game.
    pub(crate) timeout: Duration,
    /// The stdin of a game or a script.
    pub(crate) input: String,
    /// Whether only the game is due, as at a checkpoint.
    pub(crate) is_only_game: bool,
    /// How many games to play, if the user said.
    pub(crate) games: Option<usize>,
    /// All that is being marked, none of which may read another.
    pub(crate) arguments: Vec<PathBuf>,
    /// What every run may read besides the system.
    pub(crate) readable: Vec<PathBuf>,
}

#[derive(Debug)]
pub(crate) struct Machine {
    pub(crate) choices: Choices,
    pub(crate) given: Given,
    versions: Mutex<HashMap<Language, String>>,
    given_folder: Folder,
    tools: Folder,
    pub(crate) sandbox: Sandbox,
}

impl Machine {
    pub(crate) fn new(choices: Choices, given: Vec<File>) -> io::Result<Self> {
        let mut path: Vec<PathBuf> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        if let Some(folder) = real_python().filter(|folder| !path.contains(folder)) {
            path.insert(0, folder);
        }
        path.retain(|folder| folder.is_absolute());
        let mut readable = sandbox::system_and_tools(&path, &TOOLS, &choices.arguments);
        readable.extend(choices.readable.iter().cloned());
        let sandbox = Sandbox::new(Settings {
            is_confined: choices.is_confined,
            path,
            readable,
        })?;

        let tools = sandbox.new_folder()?;
        sandbox::write_executable(&tools.path().join("python"), PYTHON.as_bytes())?;
        let given_folder = sandbox.new_folder()?;
        let given = Given::new(given, given_folder.path())?;
        Ok(Self {
            choices,
            given,
            versions: Mutex::default(),
            given_folder,
            tools,
            sandbox,
        })
    }

    /// The compiler or interpreter of each language in which a trivial program has worked.
    pub(crate) fn versions(&self) -> MutexGuard<'_, HashMap<Language, String>> {
        self.versions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The name and the version of what builds `source`, once that has been tried.
    pub(crate) fn tool_for(&self, source: &File) -> Option<String> {
        self.versions().get(&source.language()?).cloned()
    }

    /// Runs `job` with our tools and the given files within its reach.
    pub(crate) fn run(&self, mut job: Job) -> Result<sandbox::Run, Obstacle> {
        job.path.push(self.tools.path().to_owned());
        job.readable
            .extend([&self.tools, &self.given_folder].map(|folder| folder.path().to_owned()));
        let outcome = self.sandbox.run(&job);
        let free_bytes = self.sandbox.root().free_bytes();
        if free_bytes.is_some_and(|free| free < MIN_FREE_BYTES) {
            return Err(Obstacle::DiskFull);
        }
        outcome.map_err(|cause| {
            let program = Path::new(&job.command[0]).file_name().unwrap_or_default();
            Obstacle::CannotStart {
                program: program.display().to_string(),
                cause,
            }
        })
    }

    /// The folder of `executable`, unless it holds another submission or the user's home.
    pub(crate) fn folder_to_share(&self, executable: &Path) -> Option<PathBuf> {
        let folder = folder_of(executable)?;
        let is_another =
            |argument: &&PathBuf| std::path::absolute(argument).ok().as_deref() != Some(executable);
        let others = self.choices.arguments.iter().filter(is_another);
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        let mut private = others.filter_map(|other| folder_of(other)).chain(home);
        let is_shared = private.any(|path| path.starts_with(&folder));
        (!is_shared).then_some(folder)
    }
}

fn folder_of(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file)
        .ok()?
        .parent()?
        .canonicalize()
        .ok()
}

/// A version manager's `python3` is a slow script that looks for its settings in the home folder.
fn real_python() -> Option<PathBuf> {
    let question = "import os, sys; print(os.path.dirname(sys.executable))";
    let answer = Command::new("python3")
        .args(["-I", "-c", question])
        .stdin(Stdio::null())
        .output()
        .ok()?;
    Some(String::from_utf8(answer.stdout).ok()?.trim_end().into())
}
