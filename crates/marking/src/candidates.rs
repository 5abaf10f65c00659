//! The files that may be a part of the exercise. Names only put them in order.

use std::path::Path;

use itertools::Itertools;

use crate::files::{File, Files};
use crate::language::{Language, extension_of};
use crate::part::{Part, simplified};

const SCRIPT_EXTENSIONS: [&str; 7] = ["sh", "bash", "csh", "tcsh", "zsh", "ksh", "command"];
const BUILD_FILES: [&str; 2] = ["Makefile", "CMakeLists.txt"];

/// How likely a file is to be the part, from the likeliest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It has the part's name.
    Named,
    /// It is called `main`.
    Main,
    Plain,
    /// Another program imports it.
    Imported,
    /// It is named like a test.
    Test,
    /// A later upload seems to take its place.
    Superseded,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<'a> {
    pub(crate) file: &'a File,
    pub(crate) standing: Standing,
}

impl<'a> Candidate<'a> {
    pub(crate) fn named(file: &'a File) -> Self {
        Self {
            file,
            standing: Standing::Named,
        }
    }

    fn plain(file: &'a File) -> Self {
        Self {
            file,
            standing: Standing::Plain,
        }
    }
}

/// The student's sources that have the name of `part`, whether or not they could be started.
pub(crate) fn named_sources<'a>(files: &'a Files, part: &Part) -> Vec<Candidate<'a>> {
    let sources = files.own().filter(|file| file.language().is_some());
    let named = sources.filter(|file| part.is_called(file.stem()));
    named.map(Candidate::named).collect()
}

/// The student's sources that could be started, but for those named after another of `all_parts`.
pub(crate) fn programs<'a>(
    files: &'a Files,
    part: &Part,
    all_parts: &[Part],
) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for file in files.own() {
        let has_main = file
            .language()
            .is_some_and(|language| language.has_main(&file.text));
        let standing = standing_of(file, part, files);
        let is_another_part = all_parts
            .iter()
            .any(|other| other != part && is_named_after(file, other));
        let may_be_this_part = standing == Standing::Named || !is_another_part;
        if has_main && may_be_this_part {
            candidates.push(Candidate { file, standing });
        }
    }
    in_order(candidates)
}

/// The student's scripts that have the name of `part`, or else all others.
pub(crate) fn scripts<'a>(files: &'a Files, part: &Part) -> Vec<Candidate<'a>> {
    let named = files.own().filter(|file| is_named_script(file, part));
    let named = named.map(Candidate::named).collect_vec();
    if !named.is_empty() {
        return in_order(named);
    }
    let others = files.own().filter(|file| may_be_a_script(file));
    in_order(others.map(Candidate::plain).collect())
}

/// The nearest first among equals, and `game.cc` before `game_old.cc`.
fn in_order(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by_key(|one| {
        (
            one.standing,
            one.file.is_superseded,
            one.file.path.iter().count(),
            one.file.name().len(),
        )
    });
    candidates
}

fn standing_of(file: &File, part: &Part, files: &Files) -> Standing {
    if file.is_superseded {
        Standing::Superseded
    } else if part.is_called(file.stem()) {
        Standing::Named
    } else if is_test(file) {
        Standing::Test
    } else if is_called_main(file) {
        Standing::Main
    } else if is_imported(file, files) {
        Standing::Imported
    } else {
        Standing::Plain
    }
}

/// As `stats.cc` and `stats/main.cc` are after `stats`.
fn is_named_after(file: &File, part: &Part) -> bool {
    let folder = file
        .folder()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let is_main_of_its_folder = part.is_called(&folder) && is_called_main(file);
    part.is_called(file.stem()) || is_main_of_its_folder
}

/// As `Main.java` and `__main__.py` are.
fn is_called_main(file: &File) -> bool {
    file.stem().trim_matches('_').eq_ignore_ascii_case("main")
}

fn is_test(file: &File) -> bool {
    let path = file.path.with_extension("");
    path.iter().map(|name| name.to_string_lossy()).any(|name| {
        let singular = name.trim_end_matches('s');
        name.to_lowercase().starts_with("test")
            || singular.ends_with("_test")
            || singular.ends_with("Test")
    })
}

fn is_imported(file: &File, files: &Files) -> bool {
    let importers = files
        .sources_in(Language::Python)
        .filter(|other| !is_test(other));
    let mut imports = importers.flat_map(|other| Language::Python.imports(&other.text));
    file.language() == Some(Language::Python) && imports.any(|import| import == file.stem())
}

/// `proj1_script.md` is a note about the script, and `proj1_script~` or `.bak` an older copy.
fn is_named_script(file: &File, part: &Part) -> bool {
    let extension = extension_of(&file.path);
    let is_saved_as_text = extension == "txt" && file.text.starts_with("#!");
    let has_fitting_extension =
        matches!(&*extension, "" | "py") || SCRIPT_EXTENSIONS.contains(&&*extension);
    part.is_called(file.stem()) && (has_fitting_extension || is_saved_as_text)
}

pub(crate) fn may_be_a_script(file: &File) -> bool {
    let extension = extension_of(&file.path);
    let says_so =
        simplified(file.stem()).contains("script") && matches!(&*extension, "" | "py" | "txt");
    // Only the extension is asked: Python without one may be a script as well as a source.
    let starts_by_itself = file.text.starts_with("#!") && Language::of(&file.path).is_none();
    says_so || starts_by_itself || SCRIPT_EXTENSIONS.contains(&&*extension)
}

/// Whether `files` have a source that could be started as `part`, and is no test.
pub(crate) fn may_hold(files: &Files, part: &Part, all_parts: &[Part]) -> bool {
    let found = programs(files, part, all_parts);
    found.iter().any(|one| one.standing != Standing::Test)
}

/// Whether a file at `path` may be a source, a script or a build file.
pub(crate) fn may_be_code(path: &Path) -> bool {
    let extension = extension_of(path);
    let may_be_script = extension.is_empty() || SCRIPT_EXTENSIONS.contains(&&*extension);
    Language::of(path).is_some() || may_be_script || is_build_file(path)
}

/// Whether `file` is a source, a script or a build file, which may make one program of several folders.
pub(crate) fn may_build_or_run(file: &File) -> bool {
    file.language().is_some() || may_be_a_script(file) || is_build_file(&file.path)
}

fn is_build_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    BUILD_FILES
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn part(name: &'static str) -> Part {
        Part {
            title: "",
            name,
            is_name_required: true,
            checks: &[],
        }
    }

    const PARTS: [Part; 3] = [part("clock_solitaire"), part("stats"), part("proj1_script")];
    const MAIN: &str = "int main() {}";

    fn paths(candidates: &[Candidate]) -> String {
        candidates
            .iter()
            .map(|one| one.file.path.display())
            .join(" ")
    }

    #[test]
    fn programs_are_put_in_order_by_their_names() {
        for (files, in_order) in [
            (
                &[
                    ("a.cc", MAIN),
                    ("main.cc", MAIN),
                    ("old/ClockSolitaire.java", MAIN),
                ][..],
                "old/ClockSolitaire.java main.cc a.cc",
            ),
            (
                &[
                    ("clock_solitaire.cc", "void play() {}"),
                    ("go.cc", MAIN),
                    ("stats.cc", MAIN),
                ],
                "go.cc",
            ),
            (
                &[
                    ("game_old.cc", MAIN),
                    ("game.cc", MAIN),
                    ("stats/main.cc", MAIN),
                ],
                "game.cc game_old.cc",
            ),
            (
                &[
                    ("test_it.py", "import latest"),
                    ("latest.py", "import rules"),
                    ("rules.py", ""),
                ],
                "latest.py rules.py test_it.py",
            ),
            (
                &[
                    ("tests/a.cc", MAIN),
                    ("BTest.java", MAIN),
                    ("src/deep/game.cc", MAIN),
                ],
                "src/deep/game.cc BTest.java tests/a.cc",
            ),
        ] {
            assert_eq!(
                paths(&programs(&Files::of(files), &PARTS[0], &PARTS)),
                in_order
            );
        }
    }

    #[test]
    fn notes_and_older_copies_are_not_the_script() {
        let others = [
            ("proj1_script~", "#!/bin/sh"),
            ("proj1_script.md", "# Notes"),
            ("run.sh", ""),
            ("notes", ""),
        ];
        assert_eq!(
            paths(&scripts(&Files::of(&others), &PARTS[2])),
            "run.sh proj1_script~"
        );
        let with_named = [&others[..], &[("Proj1_Script.sh", "")]].concat();
        assert_eq!(
            paths(&scripts(&Files::of(&with_named), &PARTS[2])),
            "Proj1_Script.sh"
        );
    }
}
