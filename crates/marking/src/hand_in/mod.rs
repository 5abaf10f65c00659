//! From the arguments of `verify --run` to one hand-in for each row of the gradebook.

mod allowance;
mod archive;
mod download;
mod intake;
mod student;

use std::fs;
use std::path::{Path, PathBuf};

use sandbox::Folder;

use crate::given::Given;
pub(crate) use intake::{Content, Origin};
use intake::{Entry, is_left_out};
pub(crate) use student::Student;
use student::{Owned, may_be_work};

/// What one student handed in.
#[derive(Debug)]
pub(crate) struct HandIn {
    /// The argument, or the student's first file in a download.
    pub(crate) path: PathBuf,
    /// Known only in a download.
    pub(crate) student: Option<Student>,
    pub(crate) origin: Origin,
}

impl HandIn {
    fn anonymous(path: &Path, origin: Origin) -> Self {
        Self {
            path: path.to_owned(),
            student: None,
            origin,
        }
    }

    /// Whether it is the work of `student` in the download that holds `path`.
    fn is_of(&self, student: &Student, path: &Path) -> bool {
        let has_id = self
            .student
            .as_ref()
            .is_some_and(|own| own.id == student.id);
        has_id && self.path.parent() == path.parent()
    }

    /// What to call it in a report.
    pub(crate) fn title(&self) -> String {
        match &self.student {
            Some(student) => student.to_string(),
            None => cli::shown(&self.path),
        }
    }
}

/// Downloads are unpacked into `scratch`. Whatever cannot be read still gets its row.
pub(crate) fn gather(arguments: &[PathBuf], given: &Given, scratch: &Folder) -> Vec<HandIn> {
    let mut class = Class::default();
    for path in arguments {
        if let Some(owned) = owner_of(path) {
            class.add(path, owned, Ok(path.clone()));
        } else if let Some(entries) = unpacked_download(path, given) {
            class.add_all(path, entries);
        } else if download::is_one(path, given) {
            match download::unpack(path, scratch) {
                Ok(entries) => class.add_all(path, entries),
                Err(error) => class.rows.push(HandIn::anonymous(
                    path,
                    Origin::Unreadable(error.to_string()),
                )),
            }
        } else {
            class
                .rows
                .push(HandIn::anonymous(path, Origin::Argument(path.clone())));
        }
    }
    class.rows
}

fn owner_of(path: &Path) -> Option<Owned> {
    Owned::of(Path::new(path.file_name()?))
}

/// The names in `folder`, each with where it is, if they are those of a download.
fn unpacked_download(folder: &Path, given: &Given) -> Option<Vec<download::Unpacked>> {
    let mut entries = Vec::new();
    let mut work = Vec::new();
    for entry in fs::read_dir(folder).ok()?.flatten() {
        let name = PathBuf::from(entry.file_name());
        let kind = entry.file_type().ok()?;
        if is_left_out(&name) || kind.is_symlink() || given.has(&name) {
            continue;
        }
        if kind.is_dir() || may_be_work(&name) {
            work.push(name.clone());
        }
        entries.push(download::Unpacked {
            name,
            place: Ok(entry.path()),
        });
    }
    student::are_mostly_owned(&work).then_some(entries)
}

#[derive(Default)]
struct Class {
    rows: Vec<HandIn>,
}

impl Class {
    fn add_all(&mut self, download: &Path, mut entries: Vec<download::Unpacked>) {
        entries.sort_by(|one, other| one.name.cmp(&other.name));
        let mut ownerless = Vec::new();
        for entry in entries {
            match Owned::of(&entry.name) {
                Some(owned) => self.add(&download.join(&owned.outermost), owned, entry.place),
                None => ownerless.push(entry.name),
            }
        }
        if let Some(first) = ownerless.first() {
            let files = cli::counted(ownerless.len() as u64, "file");
            let download = cli::shown(download);
            let first = cli::shown(first);
            cli::note(format_args!(
                "{download}: passed over {files} with no student's name, such as {first}"
            ));
        }
    }

    /// Adds what lies at `place` to its student's row. It is called `path` in its download.
    fn add(&mut self, path: &Path, owned: Owned, place: Result<PathBuf, String>) {
        let known = self
            .rows
            .iter()
            .position(|row| row.is_of(&owned.student, path));
        let index = known.unwrap_or(self.rows.len());
        if known.is_none() {
            let student = Some(owned.student.clone());
            self.rows.push(HandIn {
                path: path.to_owned(),
                student,
                origin: Origin::Entries(Vec::new()),
            });
        }
        let row = &mut self.rows[index];
        if owned.student.is_late == Some(true) {
            row.student = Some(owned.student);
        }
        match (place, &mut row.origin) {
            (Err(error), origin) => *origin = Origin::Unreadable(error),
            (Ok(place), Origin::Entries(entries)) => entries.push(Entry {
                place,
                name: owned.name,
                upload: owned.upload,
            }),
            (Ok(_), _) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_student_gets_one_row_by_their_id() {
        let mut class = Class::default();
        for path in [
            "a/lee_1_7_x.py",
            "a/lee_2_8_x.py",
            "a/lee_LATE_1_9_y.py",
            "b/lee_1_7_x.py",
        ]
        .map(Path::new)
        {
            class.add(path, owner_of(path).unwrap(), Ok(path.to_owned()));
        }
        let titles: Vec<String> = class.rows.iter().map(HandIn::title).collect();
        assert_eq!(titles, ["lee (1, late)", "lee (2)", "lee (1)"]);
        assert!(matches!(&class.rows[0].origin, Origin::Entries(entries) if entries.len() == 2));
    }
}
