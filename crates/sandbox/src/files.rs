//! Listing, copying and reading the files of a submission.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use crate::language::Language;

const MAX_FOLDER_MIB: u64 = 64;
const MAX_FILES: usize = 2000;
/// How much is read of a file that a run leaves, or of a source.
const READ_BYTES: u64 = 1 << 18;

/// The files in `root`, nearest first. Links and hidden files are left out.
pub(crate) fn files_in(root: &Path) -> io::Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| {
        !entry.path_is_symlink() && !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(root)
        .min_depth(1)
        .into_iter()
        .filter_entry(is_shown)
        .flatten();
    let (mut files, mut bytes) = (Vec::new(), 0);
    for (index, entry) in entries.enumerate() {
        bytes += entry.metadata()?.len();
        if entry.file_type().is_file() {
            files.extend(entry.path().strip_prefix(root).map(Path::to_owned));
        }
        if index == MAX_FILES || bytes > MAX_FOLDER_MIB << 20 {
            let limit = format!("{MAX_FOLDER_MIB} MiB or {MAX_FILES} files");
            return Err(io::Error::other(format!(
                "the folder is past the limit of {limit}"
            )));
        }
    }
    files.sort_by_key(|file| (file.components().count(), file.clone()));
    Ok(files)
}

/// All but sources are dated back, so that make builds them again and a change shows.
pub(crate) fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    let copy = write_executable(to, &fs::read(from)?)?;
    if Language::of(to).is_none() {
        copy.set_modified(SystemTime::UNIX_EPOCH)
    } else {
        Ok(())
    }
}

/// Handing work in often loses the right to execute, so every copy gets it.
pub(crate) fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    let mut file = options.write(true).create_new(true).open(path)?;
    io::Write::write_all(&mut file, bytes).and(Ok(file))
}

pub(crate) fn read_start(file: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?
        .take(READ_BYTES)
        .read_to_end(&mut bytes)
        .and(Ok(bytes))
}

/// Names the two mistakes that the system would report in riddles.
pub(crate) fn check_executable(start: &[u8]) -> Result<(), &'static str> {
    let first_line = start
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    if start.starts_with(b"#!") && first_line.ends_with(b"\r") {
        Err("it was saved with CRLF (Windows) line ends; save it with LF")
    } else if cfg!(target_os = "linux") && start.contains(&0) && !start.starts_with(b"\x7fELF") {
        Err("it is an archive, or a program for another system; give its folder of sources")
    } else {
        Ok(())
    }
}

/// Such a file is run where it is, so that it finds the files beside it.
pub(crate) fn is_executable_script(path: &Path) -> io::Result<bool> {
    #[cfg(unix)]
    let may_execute = std::os::unix::fs::MetadataExt::mode(&path.metadata()?) & 0o111 != 0;
    #[cfg(windows)]
    let may_execute = false;
    let start = read_start(path)?;
    Ok(may_execute && start.starts_with(b"#!") && check_executable(&start).is_ok())
}
