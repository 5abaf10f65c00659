//! One student's files, as plain values.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::language::{Import, Language, java_package};
use crate::shebang::Shebang;

/// Any longer text that is no code is a log, which would only slow down each run.
const MAX_TEXT_BYTES: usize = 1 << 18;

/// A text file.
#[derive(Clone, Debug)]
pub(crate) struct File {
    /// Within the submission, as the student knows it.
    pub(crate) path: PathBuf,
    /// With LF line ends.
    pub(crate) text: String,
    pub(crate) had_crlf: bool,
    /// Whether it came by `--with`, and not from the student.
    pub(crate) is_given: bool,
    /// The bytes of a given file that is no text, such as a library.
    binary: Option<Vec<u8>>,
}

impl File {
    /// `None` for a log or a binary file. So all that is run is built from its sources.
    pub(crate) fn new(path: impl Into<PathBuf>, bytes: &[u8]) -> Option<Self> {
        let path: PathBuf = path.into();
        let is_code = Language::of_code(&path).is_some();
        if !is_code && bytes.len() > MAX_TEXT_BYTES {
            return None;
        }
        // javac refuses a source that is not in the encoding that it expects.
        let (mut text, _, is_not_unicode) = UTF_8.decode(bytes);
        if is_not_unicode {
            (text, _, _) = WINDOWS_1252.decode(bytes);
        }
        if !is_code && text.contains('\0') {
            return None;
        }
        Some(Self {
            path,
            had_crlf: text.contains("\r\n"),
            text: text.replace("\r\n", "\n"),
            is_given: false,
            binary: None,
        })
    }

    /// A file of `--with`, which may be of any kind.
    pub(crate) fn given(name: &OsStr, bytes: &[u8]) -> Self {
        let file = Self::new(name, bytes).unwrap_or_else(|| Self {
            path: name.into(),
            text: String::new(),
            had_crlf: false,
            is_given: true,
            binary: Some(bytes.to_vec()),
        });
        file.given_in(Path::new(""))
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
        let bytes = self.binary.as_deref().unwrap_or(self.text.as_bytes());
        let copy = sandbox::write_executable(&root.join(&self.path), bytes)?;
        if Language::of_code(&self.path).is_none() {
            copy.set_modified(SystemTime::UNIX_EPOCH)?;
        }
        Ok(())
    }
}

/// The text files of one submission, those nearest its top first.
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

    /// Whether `import` asks for one of these files, and not for something of the machine's.
    pub(crate) fn provide(&self, language: Language, import: &Import) -> bool {
        let name = import.name.as_str();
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
    fn text_is_read_however_it_was_saved_and_binary_files_are_left_out() {
        for bytes in [
            &b"\xc3\xa9\n"[..],
            b"\xef\xbb\xbf\xc3\xa9\r\n",
            b"\xe9\r\n",
            b"\xff\xfe\xe9\0\n\0",
        ] {
            assert_eq!(File::new("A.java", bytes).unwrap().text, "é\n");
        }
        assert!(File::new("stats", b"\x7fELF\0").is_none());
    }
}
