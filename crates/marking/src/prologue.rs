//! The opening comment of each file, which is left to the teacher.

use std::path::PathBuf;

use crate::candidates::may_be_a_script;
use crate::excerpt::shortened;
use crate::files::{File, Files};
use crate::language::{Language, extension_of};

/// A page of 300 students stays light with these limits.
const MAX_FILES: usize = 12;
const MAX_LINES: usize = 25;
/// How a comment of several lines starts and ends.
const BLOCKS: [(&str, &str); 3] = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")];

/// How one file of a student's opens.
#[derive(Debug)]
pub(crate) struct Prologue {
    pub(crate) file: PathBuf,
    pub(crate) language: &'static str,
    /// Empty if it starts with code.
    pub(crate) comment: Vec<String>,
}

impl Prologue {
    /// One for each source, header and script that the student handed in.
    pub(crate) fn all_in(files: &Files) -> Vec<Self> {
        files.own().filter_map(Self::of).take(MAX_FILES).collect()
    }

    fn of(file: &File) -> Option<Self> {
        let language = file.language().or(Language::of_code(&file.path));
        let name = match (language, extension_of(&file.path).as_str()) {
            (Some(Language::C), "c") => "C",
            (Some(Language::C), "h") => "C or C++",
            (Some(language), _) => language.name(),
            (None, _) if may_be_a_script(file) => "script",
            (None, _) => return None,
        };
        let line_mark = match language {
            Some(Language::C | Language::Java) => "//",
            Some(Language::Python) | None => "#",
        };
        Some(Self {
            file: file.path.clone(),
            language: name,
            comment: opening_comment(&file.text, line_mark),
        })
    }
}

/// The comments that `text` has before any code. `line_mark` starts one that ends with its line.
fn opening_comment(text: &str, line_mark: &str) -> Vec<String> {
    let mut comment = Vec::new();
    let mut awaited_end: Option<&str> = None;
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with("#!"));
    for line in lines.take(MAX_LINES) {
        let mut rest = line.trim_start();
        if awaited_end.is_none() && !rest.starts_with(line_mark) {
            let Some(&(start, end)) = BLOCKS.iter().find(|(start, _)| rest.starts_with(start))
            else {
                break;
            };
            rest = &rest[start.len()..];
            awaited_end = Some(end);
        }
        awaited_end.take_if(|end| rest.contains(*end));
        comment.push(shortened(line));
    }
    comment
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prologue_ends_where_the_code_starts() {
        for (name, text, comment) in [
            (
                "a.cc",
                "/* Ann\n   Lee */\n\n// Clock\n#include <x>\n// later",
                "/* Ann|   Lee */|// Clock",
            ),
            (
                "a.py",
                "#!/bin/python\n\"\"\"Ann\nLee\n\"\"\"\nimport os",
                "\"\"\"Ann|Lee|\"\"\"",
            ),
            ("a.py", "'''Ann'''\nx = 1", "'''Ann'''"),
            ("run.sh", "#!/bin/sh\n# Ann\nls", "# Ann"),
            ("A.java", "class A {} // Ann", ""),
        ] {
            let prologues = Prologue::all_in(&Files::of(&[(name, text), ("notes.txt", "# Notes")]));
            assert_eq!(prologues.len(), 1);
            assert_eq!(prologues[0].comment.join("|"), comment);
        }
    }
}
