//! The names that Canvas, Moodle and Blackboard give to the files of a download.
//!
//! | System | Name |
//! |---|---|
//! | Canvas | `name_[LATE_]userid_fileid_file`, or `name_[LATE_]userid_link.html` or `_text.html` |
//! | Canvas, anonymous | The same, with `[LATE_]anon_ID` for the student |
//! | Canvas, a quiz | `nameuserid_question_QID_fileid_file` |
//! | Moodle | `Full Name_id_assignsubmission_file`, as a folder or in front of a file's name |
//! | Blackboard | `Assignment_username_attempt_YYYY-MM-DD-HH-MM-SS_file` |

use std::fmt;

const MOODLE_MARK: &str = "_assignsubmission_";
const BLACKBOARD_MARK: &str = "_attempt_";
/// Blackboard's time of an attempt, with a 0 for each digit.
const BLACKBOARD_TIME: &str = "0000-00-00-00-00-00";
/// Canvas writes one of these for a link or a text that was handed in in place of files.
const CANVAS_PAGES: [&str; 2] = ["link.html", "text.html"];
/// In `ann_2026_10_03.py` and `games_5_100_plot.py`, a smaller number stands where Canvas has that
/// of the file. Canvas has seldom had fewer files.
const MIN_TELLING_NUMBER: u64 = 1000;

/// File systems allow 255 bytes, of which the IDs and the extension take some.
const MAX_NAME_BYTES: usize = 150;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Student {
    pub(crate) name: String,
    pub(crate) id: String,
    /// Only Canvas says.
    pub(crate) is_late: Option<bool>,
}

impl Student {
    /// What `system` takes back as feedback. Canvas needs the number of one `file` of the student's.
    pub(super) fn feedback_name(&self, system: System, file: Option<u64>) -> String {
        let end = (0..=MAX_NAME_BYTES).rfind(|&end| self.name.is_char_boundary(end));
        let name = &self.name[..end.unwrap_or(0)];
        let id = &self.id;
        match (system, file) {
            // Canvas takes the first field of digits for the user's ID.
            (System::Canvas, Some(file)) if name.split('_').any(is_number) => {
                format!("student_{id}_{file}_feedback")
            }
            (System::Canvas, Some(file)) => format!("{name}_{id}_{file}_feedback"),
            (System::Canvas, None) => format!("{name}_{id}"),
            (System::Moodle, _) => format!("{name}_{id}{MOODLE_MARK}file_feedback"),
            (System::Blackboard, _) => name.to_owned(),
        }
    }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    Canvas,
    Moodle,
    Blackboard,
}

/// What the name of a file or folder in a download says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SystemName {
    pub(super) system: System,
    pub(super) student: Student,
    /// What the student called it. Empty for a folder that the system made.
    pub(super) own_name: String,
    /// Canvas's number for the file, or the time of Blackboard's attempt. A later one is higher.
    pub(super) number: Option<u64>,
}

impl SystemName {
    /// `is_plain_file` is false of a folder, which Canvas never makes.
    pub(super) fn of(name: &str, is_plain_file: bool) -> Option<Self> {
        let by_any_system = Self::from_moodle(name).or_else(|| Self::from_blackboard(name));
        if by_any_system.is_some() || !is_plain_file {
            return by_any_system;
        }
        let words: Vec<&str> = name.split('_').collect();
        Self::from_anonymous_canvas(&words).or_else(|| Self::from_canvas(&words))
    }

    /// Whether a person's own name for a file, with a date or a count in it, would look the same.
    pub(super) fn is_doubtful(&self) -> bool {
        self.number.is_some_and(is_small)
    }

    fn from_moodle(name: &str) -> Option<Self> {
        let (person, rest) = name.split_once(MOODLE_MARK)?;
        let (name, id) = person.rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let (_kind, own_name) = rest.split_once('_').unwrap_or((rest, ""));
        Some(Self {
            system: System::Moodle,
            student: Student {
                name: name.to_owned(),
                id: id.to_owned(),
                is_late: None,
            },
            own_name: own_name.to_owned(),
            number: None,
        })
    }

    /// The student's name still has the assignment's in front, since either may have a `_`.
    fn from_blackboard(name: &str) -> Option<Self> {
        let (person, time, rest) = name.match_indices(BLACKBOARD_MARK).find_map(|(at, mark)| {
            let (time, rest) = name[at + mark.len()..].split_at_checked(BLACKBOARD_TIME.len())?;
            let form = time.replace(|character: char| character.is_ascii_digit(), "0");
            (form == BLACKBOARD_TIME).then_some((&name[..at], time, rest))
        })?;
        // Each attempt also has a receipt, whose name ends right after the time.
        let own_name = match rest.strip_prefix('_') {
            Some(own_name) => own_name.to_owned(),
            None => format!("attempt{rest}"),
        };
        Some(Self {
            system: System::Blackboard,
            student: Student {
                name: person.to_owned(),
                id: person.to_owned(),
                is_late: None,
            },
            own_name,
            number: time.replace('-', "").parse().ok(),
        })
    }

    fn from_anonymous_canvas(words: &[&str]) -> Option<Self> {
        let (is_late, id, rest) = match words {
            ["LATE", "anon", id, rest @ ..] => (true, id, rest),
            ["anon", id, rest @ ..] if *id != "LATE" => (false, id, rest),
            _ => return None,
        };
        let student = Student {
            name: "anon".to_owned(),
            id: (*id).to_owned(),
            is_late: Some(is_late),
        };
        Self::of_canvas_file(student, rest)
    }

    /// The user's ID is the first number that a file's number or a page follows.
    fn from_canvas(words: &[&str]) -> Option<Self> {
        (1..words.len()).find_map(|place| {
            let (name, [id, rest @ ..]) = words.split_at(place) else {
                return None;
            };
            if !is_number(id) {
                return None;
            }
            let student = quiz_student(name).unwrap_or_else(|| canvas_student(name, id));
            Self::of_canvas_file(student, rest)
        })
    }

    /// `words` are those after the student's part of the name.
    fn of_canvas_file(student: Student, words: &[&str]) -> Option<Self> {
        let (number, own_name) = match words {
            [page] if CANVAS_PAGES.contains(page) => (None, (*page).to_owned()),
            [number, rest @ ..] if is_number(number) => {
                (Some(number.parse().ok()?), rest.join("_"))
            }
            _ => return None,
        };
        (!own_name.is_empty()).then_some(Self {
            system: System::Canvas,
            student,
            own_name,
            number,
        })
    }
}

/// Whether the `number` of an upload may well be part of a date or a count instead.
pub(super) fn is_small(number: u64) -> bool {
    number < MIN_TELLING_NUMBER
}

fn canvas_student(words: &[&str], id: &str) -> Student {
    let (name, is_late) = match words {
        [name @ .., last] if !name.is_empty() && last.eq_ignore_ascii_case("late") => (name, true),
        _ => (words, false),
    };
    Student {
        name: name.join("_"),
        id: id.to_owned(),
        is_late: Some(is_late),
    }
}

/// The student of `nameuserid_question`.
fn quiz_student(words: &[&str]) -> Option<Student> {
    let person = words.strip_suffix(&["question"])?.join("_");
    let name = person.trim_end_matches(|last: char| last.is_ascii_digit());
    let id = &person[name.len()..];
    is_number(id).then(|| Student {
        name: name.to_owned(),
        id: id.to_owned(),
        is_late: None,
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_student_and_the_files_own_name() {
        for (name, student, own_name) in [
            ("lee_101_9001_a_5_6_b.cc", "lee (101)", "a_5_6_b.cc"),
            ("de_la_LATE_102_9002_a-1.py", "de_la (102, late)", "a-1.py"),
            ("late_3_4_proj1_script", "late (3)", "proj1_script"),
            ("20231001_7_9001_a.py", "20231001 (7)", "a.py"),
            ("lee_LATE_101_link.html", "lee (101, late)", "link.html"),
            ("anon_aB3xZ_9001_a_1_2_b.py", "anon (aB3xZ)", "a_1_2_b.py"),
            (
                "LATE_anon_12345_text.html",
                "anon (12345, late)",
                "text.html",
            ),
            ("anon_LATE_7_9001_a.py", "anon (7, late)", "a.py"),
            ("lee101_question_777_9001_a.py", "lee (101)", "a.py"),
            ("Ann É_201_assignsubmission_file_", "Ann É (201)", ""),
            (". B_202_assignsubmission_onlinetext", ". B (202)", ""),
            (
                "Cy_3_assignsubmission_file_a_1_2_b.py",
                "Cy (3)",
                "a_1_2_b.py",
            ),
            (
                "Hw_5_7_attempt_2026-10-05-09-30-00_a.py",
                "Hw_5_7 (Hw_5_7)",
                "a.py",
            ),
            (
                "Hw_bo_attempt_2026-10-05-09-30-00.txt",
                "Hw_bo (Hw_bo)",
                "attempt.txt",
            ),
        ] {
            let found = SystemName::of(name, true).unwrap();
            assert_eq!(
                [found.student.to_string(), found.own_name],
                [student, own_name]
            );
        }
        for name in [
            "stats.cc",
            "5_100_1000.txt",
            "games_5_100",
            "hw_5_final_2.py",
        ] {
            assert_eq!(SystemName::of(name, true), None, "{name}");
        }
        assert_eq!(SystemName::of("ann_2026_10_03", false), None);
    }
}
