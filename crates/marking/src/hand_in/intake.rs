//! Reading what one student handed in. Nothing of theirs is changed.

use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::ops::ControlFlow;
use std::path::{self, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::allowance::Allowance;
use super::archive::{self, Member};
use crate::files::{File, Files};
use crate::language::Language;

/// An archive may hold an archive that holds one.
const MAX_NESTING: usize = 3;
/// So much of an executable is read, to tell its kind and the paths that it names.
const START_BYTES: u64 = 1 << 16;
/// macOS adds the first to an archive. The second holds the libraries of a Python environment.
const TOOLS_FOLDERS: [&str; 2] = ["__MACOSX", "site-packages"];

/// Where a hand-in lies.
#[derive(Debug)]
pub(crate) enum Origin {
    /// A folder, an archive, a source or an executable.
    Argument(PathBuf),
    /// One student's part of a download.
    Entries(Vec<Entry>),
    /// It could not be unpacked, for this reason.
    Unreadable(String),
}

/// A file or a folder in a download.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(super) place: PathBuf,
    /// What the student called it.
    pub(super) name: PathBuf,
    /// Of two files with one name, that with the higher number was handed in later.
    pub(super) upload: u64,
}

/// What a hand-in holds.
#[derive(Debug)]
pub(crate) enum Content {
    /// Files that should hold the whole exercise.
    Folder(Files),
    /// One source that was named, among its neighbours.
    Source { main: PathBuf, files: Files },
    /// A program that is run where it is. A script comes with the start of its text.
    Executable {
        path: PathBuf,
        script: Option<String>,
    },
}

impl Origin {
    /// `arguments` are all that are being marked, none of which is another's neighbour.
    pub(crate) fn read(&self, arguments: &[PathBuf]) -> io::Result<Content> {
        let mut intake = Intake::default();
        match self {
            Self::Unreadable(reason) => return Err(io::Error::other(reason.clone())),
            Self::Entries(entries) => intake.add_entries(entries.clone())?,
            Self::Argument(path) if path.is_dir() => intake.add_folder(path, Path::new(""))?,
            Self::Argument(path) if archive::is_one(path) => {
                intake.add_archive(BufReader::new(fs::File::open(path)?), Path::new(""))?;
            }
            Self::Argument(path) => return read_program(path, arguments),
        }
        intake.finish().map(Content::Folder)
    }
}

/// Whether `path` leads through a hidden name, or through a folder that a tool has filled.
pub(super) fn is_left_out(path: &Path) -> bool {
    for part in path {
        let is_hidden = part.as_encoded_bytes().starts_with(b".");
        let is_tools_folder = TOOLS_FOLDERS.iter().any(|&folder| part == folder);
        if is_hidden || is_tools_folder {
            return true;
        }
    }
    false
}

fn read_program(path: &Path, arguments: &[PathBuf]) -> io::Result<Content> {
    let mut start = Vec::new();
    fs::File::open(path)?
        .take(START_BYTES)
        .read_to_end(&mut start)?;
    let is_script = start.starts_with(b"#!");
    let first_line = start
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    let has_crlf = is_script && first_line.ends_with(b"\r");
    // A script that can be started is run where it is, so that it finds the files beside it.
    let starts_by_itself = is_script && !has_crlf && may_execute(path);
    if let Some(language) = Language::of(path).filter(|_| !starts_by_itself) {
        return read_source(path, language, arguments);
    }
    // The system would report these two mistakes in riddles.
    if has_crlf {
        return Err(io::Error::other(
            "it was saved with CRLF (Windows) line ends; save it with LF",
        ));
    }
    if cfg!(target_os = "linux") && start.contains(&0) && !start.starts_with(b"\x7fELF") {
        return Err(io::Error::other(
            "it is no program for this system, and no zip or tar; give its folder of sources",
        ));
    }
    if !may_execute(path) {
        return Err(io::Error::other(
            "it is no source in C, C++, Python or Java, and is not executable",
        ));
    }
    let script = is_script.then(|| String::from_utf8_lossy(&start).into_owned());
    Ok(Content::Executable {
        path: path::absolute(path)?,
        script,
    })
}

#[cfg(unix)]
fn may_execute(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.metadata().is_ok_and(|about| about.mode() & 0o111 != 0)
}

#[cfg(windows)]
fn may_execute(path: &Path) -> bool {
    Language::of(path).is_none()
}

/// Only code in the same language is taken along, since the folder may be anyone's.
fn read_source(path: &Path, language: Language, arguments: &[PathBuf]) -> io::Result<Content> {
    let main = PathBuf::from(path.file_name().unwrap_or_default());
    let mut intake = Intake::default();
    intake.add_file(fs::File::open(path)?, main.clone())?;
    let place = path::absolute(path)?;
    let neighbours = place
        .parent()
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    for entry in neighbours {
        let name = PathBuf::from(entry.file_name());
        let is_code = Language::of_code(&name) == Some(language) && entry.file_type()?.is_file();
        let is_being_marked = arguments.contains(&path.with_file_name(&name));
        if is_code
            && !is_being_marked
            && !is_left_out(&name)
            && let Ok(file) = fs::File::open(entry.path())
        {
            intake.add_file(file, name)?;
        }
    }
    Ok(Content::Source {
        main,
        files: intake.finish()?,
    })
}

/// The files so far.
struct Intake {
    files: Vec<File>,
    allowance: Allowance,
    /// How many archives are being unpacked, one inside the other.
    nesting: usize,
    foreign_archive: Option<PathBuf>,
}

impl Default for Intake {
    fn default() -> Self {
        Self {
            files: Vec::new(),
            allowance: Allowance::SUBMISSION,
            nesting: 0,
            foreign_archive: None,
        }
    }
}

impl Intake {
    fn add_entries(&mut self, mut entries: Vec<Entry>) -> io::Result<()> {
        entries.sort_by_key(|entry| entry.upload);
        for Entry { place, name, .. } in entries {
            if place.is_dir() {
                self.add_folder(&place, &name)?;
            } else if !is_left_out(&name) && name.file_name().is_some() {
                self.add_file(fs::File::open(place)?, name)?;
            }
        }
        Ok(())
    }

    /// Links and hidden files are left out. The folder is called `name` in the submission.
    fn add_folder(&mut self, folder: &Path, name: &Path) -> io::Result<()> {
        let is_shown =
            |entry: &DirEntry| entry.depth() == 0 || !is_left_out(Path::new(entry.file_name()));
        for entry in WalkDir::new(folder).into_iter().filter_entry(is_shown) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let inner = entry
                    .path()
                    .strip_prefix(folder)
                    .map_err(io::Error::other)?;
                let file = fs::File::open(entry.path()).map_err(|error| about(inner, &error))?;
                self.add_file(file, name.join(inner))?;
            } else if entry.depth() > 0 {
                self.allowance.spend(0)?;
            }
        }
        Ok(())
    }

    /// An archive is taken as a folder of its name.
    fn add_file(&mut self, file: impl Read, name: PathBuf) -> io::Result<()> {
        let bytes = self.allowance.read(file)?;
        if archive::is_one(&name) && self.nesting < MAX_NESTING {
            return self
                .add_archive(Cursor::new(bytes), &name)
                .map_err(|error| about(&name, &error));
        }
        if archive::is_foreign(&name) {
            self.foreign_archive = Some(name);
        } else {
            self.files.extend(File::new(name, &bytes));
        }
        Ok(())
    }

    fn add_archive(&mut self, archive: impl Read + Seek, folder: &Path) -> io::Result<()> {
        self.nesting += 1;
        archive::read(
            archive,
            Allowance::SUBMISSION,
            &mut |Member { name, content }| {
                if !is_left_out(&name) {
                    self.add_file(content?, folder.join(name))?;
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        self.nesting -= 1;
        Ok(())
    }

    fn finish(self) -> io::Result<Files> {
        let has_source = self.files.iter().any(|file| file.language().is_some());
        match self.foreign_archive {
            Some(name) if !has_source => {
                Err(about(&name, &"only zip, tar and tar.gz can be unpacked"))
            }
            _ => Ok(Files::new(self.files)),
        }
    }
}

fn about(name: &Path, error: &dyn std::fmt::Display) -> io::Error {
    io::Error::other(format!("{}: {error}", name.display()))
}
