//! Reading an argument that is one program: a source or an executable.

use std::fs;
use std::io::Read;
use std::path::{self, Path, PathBuf};

use super::allowance::Allowance;
use super::error::IntakeError;
use super::intake::Submission;
use super::tree::{is_left_out, name_from};
use crate::files::{File, Files};
use crate::language::Language;

/// So much of an executable is read, to tell its kind and the paths that it names.
const START_BYTES: u64 = 1 << 16;

/// `arguments` are all that are being marked, none of which is another's neighbour.
pub(super) fn read(path: &Path, arguments: &[PathBuf]) -> Result<Submission, IntakeError> {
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
        return Err(IntakeError::Crlf);
    }
    if cfg!(target_os = "linux") && start.contains(&0) && !start.starts_with(b"\x7fELF") {
        return Err(IntakeError::OtherSystem);
    }
    if !may_execute(path) {
        return Err(IntakeError::NotExecutable);
    }
    let script = is_script.then(|| String::from_utf8_lossy(&start).into_owned());
    Ok(Submission::Executable {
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
fn read_source(
    path: &Path,
    language: Language,
    arguments: &[PathBuf],
) -> Result<Submission, IntakeError> {
    let main = name_from(path.file_name().unwrap_or_default().as_encoded_bytes());
    let mut allowance = Allowance::SUBMISSION;
    let mut files = Vec::from_iter(File::new(&main, &allowance.read(fs::File::open(path)?)?));
    let place = path::absolute(path)?;
    let neighbours = place.parent().into_iter().flat_map(fs::read_dir);
    for entry in neighbours.flatten().flatten() {
        let name = name_from(entry.file_name().as_encoded_bytes());
        let is_code =
            Language::of_code(Path::new(&name)) == Some(language) && entry.file_type()?.is_file();
        let is_being_marked = arguments.contains(&path.with_file_name(entry.file_name()));
        if is_code
            && !is_being_marked
            && !is_left_out(&name)
            && let Ok(file) = fs::File::open(entry.path())
        {
            files.extend(File::new(name, &allowance.read(file)?));
        }
    }
    Ok(Submission::Source {
        main: main.into(),
        files: Files::new(files),
    })
}
