//! The rows of a class. Two files join one row only if a system has named one student on both.

use std::path::{Path, PathBuf};

use super::intake::Upload;
use super::names::{Student, System, SystemName, is_small};
use super::tree::Node;

/// Whose work a row holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// A system has named them.
    Student(Student, System),
    /// Whoever has this argument or this folder.
    Unnamed,
    /// It lies in a download, beside the students' work.
    Nobody,
}

/// Where a hand-in lies.
#[derive(Debug)]
pub(crate) enum Origin {
    /// An argument that is a source or an executable.
    Program,
    Uploads(Vec<Upload>),
}

/// What one row of the gradebook is about.
#[derive(Debug)]
pub(crate) struct HandIn {
    /// The argument, or the student's folder or first file in a download.
    pub(crate) path: PathBuf,
    pub(crate) owner: Owner,
    pub(super) origin: Origin,
}

impl HandIn {
    /// All of `node`, which lies at `path`.
    pub(super) fn whole(path: PathBuf, node: Node, owner: Owner) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let origin = Origin::Uploads(vec![Upload::plain(&name, node)]);
        Self {
            path,
            owner,
            origin,
        }
    }

    pub(crate) fn student(&self) -> Option<&Student> {
        match &self.owner {
            Owner::Student(student, _) => Some(student),
            Owner::Unnamed | Owner::Nobody => None,
        }
    }

    /// What to call it in a report.
    pub(crate) fn title(&self) -> String {
        match self.student() {
            Some(student) => student.to_string(),
            None => cli::shown(&self.path),
        }
    }

    /// The start of a name under which its system takes a file back as feedback.
    pub(crate) fn feedback_name(&self) -> Option<String> {
        let (Owner::Student(student, system), Origin::Uploads(uploads)) =
            (&self.owner, &self.origin)
        else {
            return None;
        };
        let latest_file = uploads.iter().filter_map(|upload| upload.number).max();
        Some(student.feedback_name(*system, latest_file))
    }

    /// Whether the names that gave it its student may only have dates or counts in them.
    pub(super) fn has_doubtful_names(&self) -> bool {
        let Origin::Uploads(uploads) = &self.origin else {
            return false;
        };
        let mut numbers = uploads.iter().map(|upload| upload.number);
        numbers.all(|number| number.is_some_and(is_small))
    }

    /// Whether the file at `path`, whose `name` a system gave, is this student's too.
    fn takes(&self, path: &Path, name: &SystemName) -> bool {
        let (Some(student), Origin::Uploads(uploads)) = (self.student(), &self.origin) else {
            return false;
        };
        let is_same_student = student.id == name.student.id && student.name == name.student.name;
        // Canvas numbers each file once, so `hw_2026_10_03.py` and `hw_2026_10_04.py` are not its.
        let repeats_a_number =
            name.is_doubtful() && uploads.iter().any(|upload| upload.number == name.number);
        is_same_student && !repeats_a_number && self.path.parent() == path.parent()
    }
}

/// Adds `node`, which lies at `path` under a system's `name`, to its student's row among the `rows`.
pub(super) fn add_upload(rows: &mut Vec<HandIn>, path: PathBuf, name: SystemName, node: Node) {
    let known = rows.iter().rposition(|row| row.takes(&path, &name));
    let owner = Owner::Student(name.student.clone(), name.system);
    if known.is_none() {
        rows.push(HandIn {
            path,
            owner: owner.clone(),
            origin: Origin::Uploads(Vec::new()),
        });
    }
    let index = known.unwrap_or(rows.len() - 1);
    let row = &mut rows[index];
    if name.student.is_late == Some(true) {
        row.owner = owner;
    }
    if let Origin::Uploads(uploads) = &mut row.origin {
        let is_nameless_file = name.own_name.is_empty() && matches!(node, Node::File(_));
        uploads.push(Upload {
            name: if is_nameless_file {
                "file".to_owned()
            } else {
                name.own_name
            },
            node,
            number: name.number,
            may_be_a_copy: name.system == System::Canvas,
        });
    }
}

/// Blackboard puts the assignment's name before each user's. It is the start that they all share.
pub(super) fn drop_assignment_name(rows: &mut [HandIn]) {
    let mut students: Vec<&mut Student> = Vec::new();
    for row in rows {
        if let Owner::Student(student, System::Blackboard) = &mut row.owner {
            students.push(student);
        }
    }
    let Some(first) = students.first().map(|student| student.name.clone()) else {
        return;
    };
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| {
        let mut rests = students
            .iter()
            .map(|student| student.name.strip_prefix(*start));
        rests.all(|rest| rest.is_some_and(|rest| !rest.is_empty()))
    };
    let length = starts.find(is_shared).map_or(0, str::len);
    for student in students {
        student.name.drain(..length);
        student.id.clone_from(&student.name);
    }
}
