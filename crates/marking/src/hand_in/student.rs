//! The names that Canvas and Moodle give to the files of a download.

use std::fmt;
use std::path::{Path, PathBuf};

use super::archive;
use crate::language::Language;

/// Stands between the ID and the kind of submission in Moodle's names.
const MOODLE_MARK: &str = "_assignsubmission_";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Student {
    pub(crate) name: String,
    pub(crate) id: String,
    /// Only Canvas says.
    pub(crate) is_late: Option<bool>,
}

impl fmt::Display for Student {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let late = if self.is_late == Some(true) {
            ", late"
        } else {
            ""
        };
        write!(out, "{} ({}{late})", self.name, self.id)
    }
}

/// A file or folder of a download, whose name says whose it is.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Owned {
    pub(super) student: Student,
    /// What the student called it.
    pub(super) name: PathBuf,
    /// Canvas's number for the file, which is higher for a later one.
    pub(super) upload: u64,
    /// Its path in the download, up to the part that names the student.
    pub(super) outermost: PathBuf,
}

impl Owned {
    /// The owner of `path` is named by the first of its parts that names anyone.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let mut outermost = PathBuf::new();
        let mut parts = path.iter();
        while let Some(part) = parts.next() {
            outermost.push(part);
            let part = part.to_string_lossy();
            if let Some(mut owned) = Self::from_moodle(&part).or_else(|| Self::from_canvas(&part)) {
                owned.name.extend(parts);
                return Some(Self { outermost, ..owned });
            }
        }
        None
    }

    /// `Full Name_id_assignsubmission_file`, and then perhaps `_` and the file's own name.
    fn from_moodle(text: &str) -> Option<Self> {
        let (person, rest) = text.split_once(MOODLE_MARK)?;
        let (name, id) = person.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let (_kind, file) = rest.split_once('_').unwrap_or((rest, ""));
        let student = Student {
            name: name.to_owned(),
            id: id.to_owned(),
            is_late: None,
        };
        Some(Self {
            student,
            name: file.into(),
            upload: 0,
            outermost: PathBuf::new(),
        })
    }

    /// `name_[LATE_]userid_fileid_file`.
    fn from_canvas(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split('_').collect();
        let ids = words
            .windows(2)
            .skip(1)
            .position(|pair| pair.iter().all(|word| is_number(word)));
        let (mut name, rest) = words.split_at(1 + ids?);
        let [id, upload, file @ ..] = rest else {
            return None;
        };
        let is_late = name.len() > 1 && name[name.len() - 1].eq_ignore_ascii_case("late");
        if is_late {
            name = &name[..name.len() - 1];
        }
        let file = Some(file.join("_")).filter(|file| !file.is_empty())?;
        let student = Student {
            name: name.join("_"),
            id: (*id).to_owned(),
            is_late: Some(is_late),
        };
        Some(Self {
            student,
            name: without_copy_number(&file).into(),
            upload: upload.parse().ok()?,
            outermost: PathBuf::new(),
        })
    }
}

/// Canvas adds `-1`, `-2` and so on before the extension of a file that is handed in again.
fn without_copy_number(name: &str) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    match stem.rsplit_once('-') {
        Some((own, number)) if !own.is_empty() && is_number(number) => format!("{own}{extension}"),
        _ => name.to_owned(),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a file of this name is a source, or could hold some.
pub(super) fn may_be_work(name: &Path) -> bool {
    let own_name = Owned::of(name).map_or(name.to_owned(), |owned| owned.name);
    Language::of(&own_name).is_some() || archive::is_one(&own_name)
}

/// Whether `names` are those of a download. A student's `games_5_100_log` may look like one name.
pub(super) fn are_mostly_owned(names: &[PathBuf]) -> bool {
    let owned = names
        .iter()
        .filter(|name| Owned::of(name).is_some())
        .count();
    2 * owned > names.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_student_and_the_files_own_name() {
        for (path, student, name) in [
            (
                "lee_101_9001_clock_solitaire.cc",
                "lee (101)",
                "clock_solitaire.cc",
            ),
            (
                "de_la_cruz_LATE_102_9002_hw5-12.py",
                "de_la_cruz (102, late)",
                "hw5.py",
            ),
            ("late_3_4_proj1_script-1", "late (3)", "proj1_script"),
            (
                "all/lee_1_2_hw_5_6_a.tar-1.gz",
                "lee (1)",
                "hw_5_6_a.tar.gz",
            ),
            (
                "Ann É_201_assignsubmission_file_/src/a-1.py",
                "Ann É (201)",
                "src/a-1.py",
            ),
            (
                "Ann_B_202_assignsubmission_file/a.py",
                "Ann_B (202)",
                "a.py",
            ),
            (
                "Cy_203_assignsubmission_file_my_game.py",
                "Cy (203)",
                "my_game.py",
            ),
        ] {
            let owned = Owned::of(Path::new(path)).unwrap();
            assert_eq!(
                (owned.student.to_string(), owned.name),
                (student.to_owned(), name.into())
            );
        }
        for path in [
            "stats.cc",
            "5_100_1000.txt",
            "games_5_100",
            "hw_5_final_2.py",
        ] {
            assert_eq!(Owned::of(Path::new(path)), None, "{path}");
        }
    }
}
