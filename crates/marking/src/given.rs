//! The files of `--with`. A path to one of them means that file, wherever it points.

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::files::{File, Files};
use crate::language::Language;

/// In a script, a path starts after one of these.
const BEFORE_A_PATH: [char; 11] = [' ', '\t', '\n', '=', '<', '>', ';', '|', '&', ',', '`'];
const QUOTES: [char; 2] = ['"', '\''];

/// The files that the teacher gives to every student.
#[derive(Debug, Default)]
pub(crate) struct Given {
    files: Files,
    /// A folder that holds them, and that every run may read.
    pub(crate) folder: PathBuf,
}

impl Given {
    /// Writes the `files` into `folder`.
    pub(crate) fn new(files: Vec<File>, folder: &Path) -> io::Result<Self> {
        let files = Files::new(files);
        files.write(folder)?;
        Ok(Self {
            files,
            folder: folder.to_owned(),
        })
    }

    pub(crate) fn has(&self, name: &Path) -> bool {
        self.files.get(name).is_some()
    }

    /// The student's files, with the given ones beside all their code and in place of their copies.
    pub(crate) fn add_to(&self, own: &Files) -> Files {
        let mut files = own.all().to_vec();
        for file in &mut files {
            for given in self.files.all() {
                file.text = self.redirected(file, given.name(), own);
                file.text = self.redirected(file, &format!("{}.*", given.stem()), own);
            }
        }
        let code = own
            .all()
            .iter()
            .filter(|file| Language::of_code(&file.path).is_some());
        let folders = code.map(File::folder).chain([Path::new("")]).unique();
        for (folder, given) in folders.cartesian_product(self.files.all()) {
            files.push(given.given_in(folder));
        }
        Files::new(files)
    }

    /// The text of `file`, with each path to another place's `name` leading to the given file.
    /// The name may be a pattern such as `card.*`.
    fn redirected(&self, file: &File, name: &str, own: &Files) -> String {
        // A pattern may also mean files that the student's script makes.
        let may_have_own_copy =
            name.ends_with('*') || own.all().iter().any(|other| other.name() == name);
        let language = Language::of_code(&file.path);
        let ending = format!("/{name}");
        let mut text = String::new();
        let mut rest = file.text.as_str();
        while let Some((before, after)) = rest.split_once(&ending) {
            let (lead, folder) = before.split_at(start_of_path(before, language));
            let is_longer_name =
                after.starts_with(|next: char| next.is_alphanumeric() || "._-+".contains(next));
            let is_absolute = folder.trim_start_matches(QUOTES).starts_with(['/', '~']);
            let leads_to_own_copy = may_have_own_copy && !is_absolute;
            text += lead;
            if is_longer_name || leads_to_own_copy {
                text += folder;
                text += &ending;
            } else if language == Some(Language::C) {
                // A header that is included by two paths might count as two.
                text += name;
            } else {
                text.extend(folder.matches(QUOTES));
                text += &self.folder.join(name).to_string_lossy();
            }
            rest = after;
        }
        text + rest
    }
}

/// Where the path starts that `text` ends in.
fn start_of_path(text: &str, language: Option<Language>) -> usize {
    // A shell may quote part of a path, but in C a quote always comes before it.
    let is_c = language == Some(Language::C);
    let is_before_path =
        |character: char| BEFORE_A_PATH.contains(&character) || is_c && character == '"';
    let start = text.rfind(is_before_path).map_or(0, |at| at + 1);
    // The bracket of `run("...` or `(cp` is no part of a path, as that of `$(DIR)` is.
    let word = &text[start..];
    let open_bracket = word
        .rfind(['(', '['])
        .filter(|&at| !word[at..].contains([')', ']']));
    start + open_bracket.map_or(0, |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_given(own: &[(&str, &str)]) -> Files {
        let files = Files::of(&[("card.h", "given"), ("card.cc", "given")]);
        Given {
            files,
            folder: "/given".into(),
        }
        .add_to(&Files::of(own))
    }

    #[test]
    fn a_path_to_a_given_file_means_that_file() {
        for (name, text, redirected) in [
            ("a.cc", "#include \"/home/c/card.h\"", "#include \"card.h\""),
            ("a.cc", "#include <../card.h>", "#include <card.h>"),
            ("a.cc", "#include \"x/card.hpp\"", "#include \"x/card.hpp\""),
            (
                "run",
                "g++ a.cc ~course/p1/card.cc -o a",
                "g++ a.cc /given/card.cc -o a",
            ),
            (
                "run",
                "C=\"$DIR\"/card.cc; cp '/x/card.h' .",
                "C=\"\"/given/card.cc; cp '/given/card.h' .",
            ),
            (
                "run",
                "cp ~course/card.* .; rm obj/card.*",
                "cp /given/card.* .; rm obj/card.*",
            ),
            ("Makefile", "a: $(DIR)/card.cc", "a: /given/card.cc"),
            (
                "run.py",
                "copy(\"/x/card.cc\", '.')",
                "copy(\"/given/card.cc\", '.')",
            ),
        ] {
            assert_eq!(
                with_given(&[(name, text)])
                    .get(Path::new(name))
                    .unwrap()
                    .text,
                redirected
            );
        }
    }

    #[test]
    fn a_given_file_takes_the_place_of_the_students_copy() {
        let files = with_given(&[("Makefile", "a: src/card.cc"), ("src/card.cc", "changed")]);
        let text = |path| files.get(Path::new(path)).unwrap().text.as_str();
        assert_eq!(
            [text("Makefile"), text("src/card.cc"), text("src/card.h")],
            ["a: src/card.cc", "given", "given"]
        );
        assert_eq!(files.own().count(), 1);
    }
}
