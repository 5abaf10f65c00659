//! One student's work, ready to be built and run. Each run gets a fresh copy of its files.

use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Instant, SystemTime};
use std::{env, fs};

use sandbox::{Folder, Job, Limits};
use walkdir::WalkDir;

use crate::build::{self, Launch, Program, Site};
use crate::files::{File, Files};
use crate::hand_in::Submission;
use crate::includes::{self, Miscased};
use crate::language::Language;
use crate::machine::Machine;
use crate::obstacle::{BuildError, Obstacle};
use crate::outside;
use crate::run::{Run, Written};

/// So much is read of what a run leaves in its folder.
const MAX_WRITTEN_FILES: usize = 20;
const MAX_WRITTEN_BYTES: u64 = 1 << 12;

/// What one run is given.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request<'a> {
    /// Its arguments.
    pub(crate) arguments: &'a [&'a str],
    /// Its stdin, in place of the usual.
    pub(crate) input: Option<&'a str>,
    /// The name and the text of a file to put in its folder.
    pub(crate) file: Option<(&'a str, &'a str)>,
    /// Whether it should only print a message, and so need not be waited for as a game is.
    pub(crate) is_brief: bool,
}

/// What kind of thing was handed in.
#[derive(Debug)]
pub(crate) enum Form {
    /// It should hold the whole exercise.
    Folder,
    /// This one source is the game.
    Source(PathBuf),
    /// This is the game, with its text if it is a script.
    Executable(PathBuf, Option<String>),
}

/// A folder, a source file or an executable.
pub(crate) struct Work<'a> {
    pub(crate) machine: &'a Machine,
    pub(crate) form: Form,
    pub(crate) files: Files,
    pub(crate) site: Site<'a>,
    /// The first include that differs from its file in letter case.
    pub(crate) miscased: Option<Miscased>,
    readable: Vec<PathBuf>,
}

impl<'a> Work<'a> {
    pub(crate) fn new(machine: &'a Machine, content: Submission) -> io::Result<Self> {
        let mut readable = Vec::new();
        let (form, files) = match content {
            Submission::Folder(files) => (Form::Folder, machine.given.add_to(&files)),
            Submission::Source { main, files } => {
                (Form::Source(main), machine.given.add_to(&files))
            }
            Submission::Executable { path, script } => {
                readable.push(path.clone());
                readable.extend(machine.folder_to_share(&path));
                (Form::Executable(path, script), Files::default())
            }
        };
        let (files, miscased) = includes::with_right_case(files);
        let site = Site::new(machine, &files)?;
        readable.push(site.path().to_owned());
        Ok(Self {
            machine,
            form,
            files,
            site,
            miscased,
            readable,
        })
    }

    /// Whether it should hold the whole exercise, and not only the game.
    pub(crate) fn is_folder(&self) -> bool {
        matches!(self.form, Form::Folder)
    }

    pub(crate) fn build(&self, source: &File) -> Result<Program, BuildError> {
        match build::build(&self.site, source, &self.files) {
            Err(BuildError::DoesNotCompile { first_error }) => {
                self.rule_out_missing(&first_error)?;
                let first_error = first_error.replace(&prefix_of(self.site.path()), "");
                Err(BuildError::DoesNotCompile { first_error })
            }
            built => built,
        }
    }

    /// The header, module or package that a tool has `said` is missing, unless it was handed in.
    pub(crate) fn missing_in(&self, said: &str) -> Option<String> {
        Language::ALL.into_iter().find_map(|language| {
            let name = language.missing_in(said)?;
            (!self.files.provide(language, name)).then(|| name.to_owned())
        })
    }

    fn rule_out_missing(&self, said: &str) -> Result<(), Obstacle> {
        match self.missing_in(said) {
            Some(name) if !matches!(self.form, Form::Executable(..)) => {
                Err(Obstacle::Missing { name })
            }
            _ => Ok(()),
        }
    }

    /// Runs `program` once, in a folder of its own.
    pub(crate) fn run(&self, program: &Program, request: &Request) -> Result<Run, Obstacle> {
        let started = Instant::now();
        let home = self.new_home()?;
        let mut command = program.command(home.path());
        command.extend(request.arguments.iter().map(Into::into));
        let mut job = self.job(command, &home, program.folder());
        if let Some((name, text)) = request.file {
            fs::write(job.start.join(name), text)?;
        }
        job.input = request.input.unwrap_or(job.input);
        if request.is_brief {
            job.limits.wall = 2 * job.limits.cpu;
        }
        if let Launch::Python = program.launch {
            // It may import its modules by their paths from any folder above it.
            let roots = program
                .folder()
                .ancestors()
                .map(|folder| home.path().join(folder));
            job.variables.push(("PYTHONPATH", env::join_paths(roots)?));
        }
        let preparation = started.elapsed();

        let mut run = self.run_job(job)?;
        if !run.has_succeeded() {
            self.rule_out_missing(&run.stderr)?;
        }
        run.duration += preparation;
        run.files = self.written_in(home.path());
        run.outside_path = self.outside_path(program);
        Ok(run)
    }

    /// A new folder with the submission's files, for one run to change as it likes.
    pub(crate) fn new_home(&self) -> io::Result<Folder> {
        let home = self.machine.sandbox.new_folder()?;
        self.files.write(home.path())?;
        Ok(home)
    }

    /// One with the limits and the input of a game, which starts in `folder` of its `home`.
    pub(crate) fn job<'b>(
        &'b self,
        command: Vec<std::ffi::OsString>,
        home: &'b Folder,
        folder: &Path,
    ) -> Job<'b> {
        let choices = &self.machine.choices;
        Job {
            start: home.path().join(folder),
            readable: self.readable.clone(),
            input: &choices.input,
            ..Job::new(command, home.path(), Limits::new(choices.timeout))
        }
    }

    pub(crate) fn run_job(&self, job: Job) -> Result<Run, Obstacle> {
        let mut own_folders = vec![job.home, self.site.path(), &self.machine.given.folder];
        if let Form::Executable(path, _) = &self.form {
            own_folders.extend(path.parent().filter(|folder| folder.parent().is_some()));
        }
        let own_folders: Vec<String> = own_folders.into_iter().map(prefix_of).collect();
        Ok(Run::new(self.machine.run(job)?, &own_folders))
    }

    /// The start of each file that a run wrote in its `home`. Of one that was handed in and has
    /// grown, also what was added.
    fn written_in(&self, home: &Path) -> Vec<Written> {
        let mut written = Vec::new();
        for entry in WalkDir::new(home).sort_by_file_name().into_iter().flatten() {
            let changed = entry
                .metadata()
                .ok()
                .and_then(|about| about.modified().ok());
            let is_data = entry.file_type().is_file() && Language::of_code(entry.path()).is_none();
            if !is_data || changed == Some(SystemTime::UNIX_EPOCH) {
                continue;
            }
            let old = entry
                .path()
                .strip_prefix(home)
                .ok()
                .and_then(|path| self.files.get(path));
            let old = old.map_or(&[][..], File::bytes);
            let Ok(bytes) = read_start(entry.path(), old.len() as u64 + MAX_WRITTEN_BYTES) else {
                continue;
            };
            let added = bytes
                .strip_prefix(old)
                .filter(|_| !old.is_empty())
                .map(<[u8]>::to_vec);
            let name = entry.file_name().to_string_lossy();
            let contents = [bytes].into_iter().chain(added);
            written.extend(contents.map(|bytes| Written {
                name: name.to_string(),
                bytes,
            }));
            if written.len() >= MAX_WRITTEN_FILES {
                break;
            }
        }
        written
    }

    fn outside_path(&self, program: &Program) -> Option<String> {
        let start = program.folder();
        if let Form::Executable(_, script) = &self.form {
            let text = script.as_deref().unwrap_or_default();
            return self.first_out_of_reach(outside::paths_in_script(text, start));
        }
        let main = self.files.get(&program.file)?;
        let language = main.language()?;
        let may_be_a_helper = |file: &&File| {
            let is_another_program = language != Language::Python && language.has_main(&file.text);
            Language::of_code(&file.path) == Some(language) && !is_another_program
        };
        let sources = [main]
            .into_iter()
            .chain(self.files.own().filter(may_be_a_helper));
        self.first_out_of_reach(
            sources
                .flat_map(|file| outside::paths_in_source(file, start))
                .collect(),
        )
    }

    pub(crate) fn first_out_of_reach(&self, paths: Vec<&str>) -> Option<String> {
        let is_own = |path: &str| {
            self.readable
                .iter()
                .any(|own| Path::new(path).starts_with(own))
        };
        let mut others = paths.into_iter().filter(|path| !is_own(path));
        others
            .find(|path| outside::is_out_of_reach(path, &self.machine.sandbox))
            .map(str::to_owned)
    }
}

/// What the path of each file in `folder` starts with.
fn prefix_of(folder: &Path) -> String {
    format!("{}{MAIN_SEPARATOR}", folder.display())
}

fn read_start(file: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(file)?
        .take(max_bytes)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
