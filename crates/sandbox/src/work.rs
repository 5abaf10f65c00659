//! One student's work. Sources are copied into a folder of ours, and built there.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use grading::{Call, End, Limit, Program, Request, Run, Submission};
use itertools::Itertools;
use tempfile::TempDir;

use crate::files::{check_executable, copy_file, files_in, is_executable_script};
use crate::files::{read_start, write_executable};
use crate::language::{Building, Language, Source, first_error};
use crate::meter::Limits;
use crate::readable::own_folder;
use crate::runner::{Job, Sandbox};

const MOST_FILES_READ: usize = 20;
const BUILD_TIME: Duration = Duration::from_secs(60);
/// A script may take this many times the CPU time and the output of one game.
const SCRIPT_SCALE: u32 = 24;

/// A folder, a source file or an executable, ready to be built and run.
#[derive(Debug)]
pub struct Work<'a> {
    sandbox: &'a Sandbox,
    original: PathBuf,
    copy: TempDir,
    /// Within the copy. An executable is run where it is, and has none.
    files: Vec<PathBuf>,
    sources: Vec<Source>,
    /// Where the given files go and runs start: beside the sources, which may lie in a subfolder.
    start: PathBuf,
    readable: Vec<PathBuf>,
}

impl<'a> Work<'a> {
    /// Takes in what is at `path`, and leaves that as it is.
    pub fn new(sandbox: &'a Sandbox, path: &Path) -> io::Result<Self> {
        let copy = sandbox.new_folder()?;
        let readable = vec![copy.path().to_owned()];
        let (files, sources, start) = Default::default();
        let original = path::absolute(path)?;
        let mut work = Self {
            sandbox,
            original,
            copy,
            files,
            sources,
            start,
            readable,
        };
        if path.is_dir() {
            fs::read_dir(path)?;
            work.take_in(
                files_in(path)?
                    .into_iter()
                    .map(|file| (path.join(&file), file)),
            )?;
        } else if Language::of(path).is_some() && !is_executable_script(path)? {
            work.take_in([(path.to_owned(), path.file_name().unwrap_or_default().into())])?;
        } else {
            check_executable(&read_start(path)?).map_err(io::Error::other)?;
            work.readable.push(work.original.clone());
            work.readable
                .extend(own_folder(path, &sandbox.settings.submissions));
        }
        Ok(work)
    }

    /// Copies each file to its place, and then the given ones.
    fn take_in(&mut self, files: impl IntoIterator<Item = (PathBuf, PathBuf)>) -> io::Result<()> {
        let mut files: Vec<(PathBuf, PathBuf)> = files.into_iter().collect();
        let first_source = files.iter().find(|(_, to)| Language::of(to).is_some());
        self.start = first_source
            .and_then(|(_, to)| to.parent())
            .unwrap_or(Path::new(""))
            .into();
        for given in &self.sandbox.settings.given {
            let place = self.start.join(given.file_name().unwrap_or_default());
            files.retain(|(_, to)| *to != place);
            files.push((given.clone(), place));
        }
        for (from, to) in files {
            copy_file(&from, &self.copy.path().join(&to))?;
            if let Some(language) = Language::of(&to) {
                let text = String::from_utf8_lossy(&read_start(&from)?).into_owned();
                self.sources.push(Source {
                    path: to.clone(),
                    text,
                    language,
                });
            }
            self.files.push(to);
        }
        Ok(())
    }

    /// A new folder with the submission's files, for one run to change as it likes.
    fn new_home(&self) -> io::Result<TempDir> {
        let home = self.sandbox.new_folder()?;
        for file in &self.files {
            // A build may have put a link in its place.
            if !self
                .copy
                .path()
                .join(file)
                .canonicalize()?
                .starts_with(&self.copy)
            {
                return Err(io::Error::other("its build changed its files"));
            }
            copy_file(&self.copy.path().join(file), &home.path().join(file))?;
        }
        Ok(home)
    }

    fn source_at(&self, path: Option<&Path>) -> Option<&Source> {
        self.sources
            .iter()
            .find(|source| Some(&*source.path) == path)
    }

    /// Runs a compiler, or the like, in the copy. Gives its first error, if the source has one.
    fn run_tool(&self, command: Vec<OsString>) -> io::Result<Option<String>> {
        let name = command[0].to_string_lossy().into_owned();
        let limits = Limits {
            output_mib: 64,
            is_long: true,
            ..Limits::new(BUILD_TIME)
        };
        let run = self.sandbox.run(Job {
            limits,
            ..self.sandbox.job(command, self.copy.path())
        });
        let run = run.map_err(|error| io::Error::other(format!("it needs {name}: {error}")))?;
        match (run.end, first_error(&run.stderr)) {
            (End::Returned(0), _) => Ok(None),
            (_, Some(error)) => Ok(Some(error)),
            (End::Stopped(Limit::Cpu | Limit::Memory, _), _) => Ok(Some(run.end.to_string())),
            _ => Err(io::Error::other(format!("{name} {}", run.ending()))),
        }
    }

    /// Puts a stand-in in the place of `program`'s source in `home`, and gives the script that this
    /// will start. One that did not build prints two made-up figures.
    fn put_stand_in(&self, program: &Program, source: &Source, home: &Path) -> io::Result<PathBuf> {
        // What was built from the source before must not be run in its place.
        for file in self
            .files
            .iter()
            .filter(|file| file.file_stem() == source.path.file_stem())
        {
            if read_start(&home.join(file))?.contains(&0) {
                fs::remove_file(home.join(file))?;
            }
        }
        fs::write(home.join(&source.path), source.stand_in())?;
        let quoted =
            |word: &OsString| format!("'{}' ", word.to_string_lossy().replace('\'', r"'\''"));
        let real = match &program.command {
            Ok(command) => command.iter().map(quoted).join("") + "\"$@\"",
            Err(_) => "echo 9.625; echo 8.125".to_owned(),
        };
        let script = home.join(".stand_in");
        let named = source.named_files().join(" ");
        let body = include_str!("stand_in.sh");
        let text = format!("#!/bin/sh\nreal() {{ {real}; }}\nnamed='{named}'\n{body}");
        write_executable(&script, text.as_bytes()).and(Ok(script))
    }
}

impl Submission for Work<'_> {
    fn is_folder(&self) -> bool {
        self.original.is_dir()
    }

    fn find(&self, name: &str, or_only: bool) -> Vec<PathBuf> {
        if !self.is_folder() {
            let source = self.sources.first().map(|source| &source.path);
            return vec![source.unwrap_or(&self.original).clone()];
        }
        let named = |name: &str| {
            self.sources
                .iter()
                .find(|source| simple(source.stem()) == simple(name))
        };
        let is_program = |source: &&Source| source.is_program(&self.sources);
        let main = named("main").filter(|_| or_only);
        // A class of that name may only serve the real program.
        if let Some(source) = named(name)
            .filter(|own| is_program(own) || main.is_none())
            .or(main)
        {
            return vec![source.path.clone()];
        } else if !or_only {
            return Vec::new();
        }
        let mut programs = self.sources.iter().filter(is_program).collect_vec();
        if programs.is_empty() {
            programs.extend(self.sources.first());
        }
        programs.iter().map(|source| source.path.clone()).collect()
    }

    fn build(&self, path: &Path) -> io::Result<Program> {
        let Some(main) = self.source_at(Some(path)) else {
            return Ok(Program {
                source: None,
                command: Ok(vec![path.into()]),
            });
        };
        let is_helper =
            |other: &&Source| std::ptr::eq(other.language, main.language) && other.path != path;
        let command = (main.language.build)(&Building {
            main,
            helpers: self.sources.iter().filter(is_helper).collect(),
            root: self.copy.path(),
            folders: self
                .files
                .iter()
                .filter_map(|file| file.parent())
                .sorted()
                .dedup()
                .collect(),
            output: tempfile::tempdir_in(&self.copy)?.keep(),
            tool: &|command| self.run_tool(command),
        })?;
        Ok(Program {
            source: Some(path.into()),
            command,
        })
    }

    fn run(&self, program: &Program, request: &Request) -> io::Result<Run> {
        let home = self.new_home()?;
        let start = home.path().join(&self.start);
        if let Some((name, text)) = request.file {
            let named = self
                .source_at(program.source.as_deref())
                .into_iter()
                .flat_map(Source::named_files);
            named
                .chain([name])
                .try_for_each(|name| fs::write(start.join(name), text))?;
        }
        // A Python program may write beside its own file, so it gets this run's copy of that.
        let main = program.source.clone().unwrap_or_default();
        let (built, own) = (self.copy.path().join(&main), home.path().join(&main));
        let mut command = program.command.clone().map_err(io::Error::other)?;
        for word in &mut command {
            if *word == built {
                *word = own.clone().into();
            }
        }
        command.extend(request.arguments.iter().map(OsString::from));
        let mut job = self.sandbox.job(command, home.path());
        if request.is_brief {
            job.limits.wall = 2 * job.limits.cpu;
        }
        let input = request.input.unwrap_or(job.input);
        let job = Job {
            start: &start,
            readable: &self.readable,
            input,
            ..job
        };
        let run = self.sandbox.run(job)?;
        let is_written = |file: &PathBuf| {
            let changed = file.metadata().and_then(|about| about.modified());
            changed.is_ok_and(|time| time != SystemTime::UNIX_EPOCH) && Language::of(file).is_none()
        };
        let files = files_in(home.path()).unwrap_or_default().into_iter();
        let written = files.map(|file| home.path().join(file)).filter(is_written);
        let files = written
            .take(MOST_FILES_READ)
            .flat_map(|file| read_start(&file))
            .collect();
        Ok(Run { files, ..run })
    }

    fn script(&self, name: &str) -> Option<PathBuf> {
        let file_name =
            |file: &Path| simple(&file.file_name().unwrap_or_default().to_string_lossy());
        let scripts = self
            .files
            .iter()
            .filter(|file| file_name(file).starts_with(&simple(name)));
        // A longer name is the script's output, or an older copy.
        scripts.min_by_key(|file| file.as_os_str().len()).cloned()
    }

    fn run_script(&self, script: &Path, watched: &Program) -> io::Result<(Run, Vec<Call>)> {
        let home = self.new_home()?;
        let script = home.path().join(script);
        // Saving on Windows is no fault of the script's.
        let text = String::from_utf8_lossy(&fs::read(&script)?).replace("\r\n", "\n");
        let text = text.trim_start_matches('\u{feff}');
        fs::write(&script, text)?;
        // Where the script was written, sh may be bash.
        let interpreter = match text.lines().next().and_then(|line| line.strip_prefix("#!")) {
            Some(line) if !line.contains("/sh") && !line.contains("bash") => None,
            None if Language::of(&script).is_some() => Some("python3".into()),
            _ => Some("bash".into()),
        };
        let command = interpreter
            .into_iter()
            .chain([script.clone().into()])
            .collect();
        let mut job = self.sandbox.job(command, home.path());
        let path = [&[".".into()], &self.sandbox.path[..]].concat();
        job.variables.push((
            "PATH",
            std::env::join_paths(path).map_err(io::Error::other)?,
        ));
        if let Some(source) = self.source_at(watched.source.as_deref()) {
            let stand_in = self.put_stand_in(watched, source, home.path())?;
            job.variables
                .extend([("STAND_IN", stand_in.into()), ("CALLS", home.path().into())]);
        }
        job.limits.is_long = true;
        job.limits.cpu *= SCRIPT_SCALE;
        job.limits.output_mib *= SCRIPT_SCALE as usize;
        let start = script.parent().unwrap_or(home.path());
        let run = self.sandbox.run(Job {
            start,
            readable: &self.readable,
            ..job
        })?;
        Ok((run, calls_noted_in(&home.path().join(".calls"))))
    }
}

/// Reads the notes of stand_in.sh. The script could have put anything in their place.
fn calls_noted_in(notes: &Path) -> Vec<Call> {
    let is_file = notes.symlink_metadata().is_ok_and(|about| about.is_file());
    let notes = if is_file {
        fs::read(notes).unwrap_or_default()
    } else {
        Vec::new()
    };
    let call = |note: &str| {
        let (inputs, output) = note.split_once("\n@output\n").unwrap_or((note, ""));
        let inputs = inputs
            .split("\n@input\n")
            .skip(1)
            .map(str::to_owned)
            .collect();
        Call {
            inputs,
            output: output.to_owned(),
        }
    };
    String::from_utf8_lossy(&notes)
        .split("@call\n")
        .skip(1)
        .map(call)
        .collect()
}

/// A name without case or separators, so that `ClockSolitaire` is `clock_solitaire`.
fn simple(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "")
}
