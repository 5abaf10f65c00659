//! One student's files, as plain values.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::language::{Language, extension_of, java_package};
use crate::shebang::Shebang;

/// Any longer text that is no code is data or a log, and is passed on as it is.
const MAX_TEXT_BYTES: usize = 1 << 18;
/// How compiled files start: on Linux, macOS (two ways) and Windows, a Java class, and a library.
const COMPILED_STARTS: [&[u8]; 6] = [
    b"\x7fELF",
    b"\xcf\xfa\xed\xfe",
    b"\xce\xfa\xed\xfe",
    b"MZ\x90",
    b"\xca\xfe\xba\xbe",
    b"!<arch>",
];

/// One file of a submission.
#[derive(Clone, Debug)]
pub(crate) struct File {
    /// Within the submission, as the student knows it.
    pub(crate) path: PathBuf,
    /// With LF line ends. Empty if the file is passed on as it is.
    pub(crate) text: String,
    pub(crate) had_crlf: bool,
    /// Whether it came by `--with`, and not from the student.
    pub(crate) is_given: bool,
    /// Whether a later upload seems to take its place.
    pub(crate) is_superseded: bool,
    /// The bytes of a file that is long or is no text.
    raw: Option<Arc<[u8]>>,
}

impl File {
    /// `None` for a compiled file, so that all that is run is built from its sources.
    pub(crate) fn new(path: impl Into<PathBuf>, bytes: &[u8]) -> Option<Self> {
        let path: PathBuf = path.into();
        let is_compiled = COMPILED_STARTS.iter().any(|start| bytes.starts_with(start));
        (!is_compiled && extension_of(&path) != "pyc").then(|| Self::of_any_kind(path, bytes))
    }

    /// A file of `--with`, which may be a compiled one too.
    pub(crate) fn given(name: &OsStr, bytes: &[u8]) -> Self {
        Self::of_any_kind(name.into(), bytes).given_in(Path::new(""))
    }

    pub(crate) fn of_any_kind(path: PathBuf, bytes: &[u8]) -> Self {
        let is_code = Language::of_code(&path).is_some();
        let text = (is_code || bytes.len() <= MAX_TEXT_BYTES).then(|| decoded(bytes));
        let text = text.filter(|text| is_code || !text.contains('\0'));
        let raw = text.is_none().then(|| bytes.into());
        let text = text.unwrap_or_default();
        Self {
            path,
            had_crlf: text.contains("\r\n"),
            text: text.replace("\r\n", "\n"),
            is_given: false,
            is_superseded: false,
            raw,
        }
    }

    /// What a run finds in it.
    pub(crate) fn bytes(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// This file as one that the teacher has put into `folder`.
    pub(crate) fn given_in(&self, folder: &Path) -> Self {
        Self {
            path: folder.join(&self.path),
            is_given: true,
            ..self.clone()
        }
    }

    /// `None` unless it is a source. One with no extension may name Python in its first line.
    pub(crate) fn language(&self) -> Option<Language> {
        if self.path.extension().is_some() {
            return Language::of(&self.path);
        }
        let interpreter = Shebang::of(&self.text)?.interpreter;
        interpreter
            .starts_with("python")
            .then_some(Language::Python)
    }

    pub(crate) fn name(&self) -> &str {
        self.path
            .file_name()
            .and_then(|name| name.to_str())
            .unwrap_or_default()
    }

    pub(crate) fn stem(&self) -> &str {
        self.path
            .file_stem()
            .and_then(|stem| stem.to_str())
            .unwrap_or_default()
    }

    /// Within the submission, and empty for its top.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The path with `./` in front, so that a tool cannot take it for a flag.
    pub(crate) fn as_argument(&self) -> PathBuf {
        Path::new(".").join(&self.path)
    }

    /// Writes it into `root`, executable, since handing work in often loses that right. All but
    /// code is dated back, so that it shows if a run changes the file.
    fn write(&self, root: &Path) -> io::Result<()> {
        fs::create_dir_all(root.join(self.folder()))?;
        let copy = sandbox::write_executable(&root.join(&self.path), self.bytes())?;
        if Language::of_code(&self.path).is_none() {
            copy.set_modified(SystemTime::UNIX_EPOCH)?;
        }
        Ok(())
    }
}

/// javac refuses a source that is not in the encoding that it expects.
fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _, is_not_unicode) = UTF_8.decode(bytes);
    if is_not_unicode {
        WINDOWS_1252.decode(bytes).0
    } else {
        text
    }
}

/// The files of one submission, those nearest its top first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files(Vec<File>);

impl Files {
    /// Of two files with one path, the later is kept.
    pub(crate) fn new(mut files: Vec<File>) -> Self {
        files.reverse();
        files.sort_by_key(|file| (file.path.components().count(), file.path.clone()));
        files.dedup_by(|one, other| one.path == other.path);
        Self(files)
    }

    pub(crate) fn all(&self) -> &[File] {
        &self.0
    }

    /// Those that the student handed in.
    pub(crate) fn own(&self) -> impl Iterator<Item = &File> {
        self.0.iter().filter(|file| !file.is_given)
    }

    pub(crate) fn sources_in(&self, language: Language) -> impl Iterator<Item = &File> {
        self.0
            .iter()
            .filter(move |file| file.language() == Some(language))
    }

    pub(crate) fn get(&self, path: &Path) -> Option<&File> {
        self.0.iter().find(|file| file.path == path)
    }

    /// Whether the import of this `name` asks for one of these files, and not for something of the machine's.
    pub(crate) fn provide(&self, language: Language, name: &str) -> bool {
        self.0.iter().any(|file| match language {
            Language::C => Path::new(name).ends_with(file.name()),
            Language::Python => file.path.with_extension("").iter().any(|part| part == name),
            Language::Java => java_package(&file.text) == Some(name),
        })
    }

    pub(crate) fn write(&self, root: &Path) -> io::Result<()> {
        self.0.iter().try_for_each(|file| file.write(root))
    }

    /// From each file's path and text.
    #[cfg(test)]
    pub(crate) fn of(files: &[(&str, &str)]) -> Self {
        Self::new(
            files
                .iter()
                .filter_map(|(path, text)| File::new(path, text.as_bytes()))
                .collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_however_it_was_saved_and_compiled_files_are_left_out() {
        for bytes in [
            &b"\xc3\xa9\n"[..],
            b"\xef\xbb\xbf\xc3\xa9\r\n",
            b"\xe9\r\n",
            b"\xff\xfe\xe9\0\n\0",
        ] {
            assert_eq!(File::new("A.java", bytes).unwrap().text, "é\n");
        }
        assert!(File::new("stats", b"\x7fELF\0").is_none());
        for data in [b"\x89PNG\r\n\0".to_vec(), b"word\r\n".repeat(100_000)] {
            assert_eq!(File::new("data", &data).unwrap().bytes(), data);
        }
    }
}
