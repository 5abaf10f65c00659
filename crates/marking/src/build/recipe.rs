//! How a student can build their program as we did.

use std::path::Path;

use cli::shell_word;
use itertools::Itertools;

use super::program::{Launch, Program};
use crate::files::{File, Files};
use crate::language::{Language, extension_of};

/// One command, to be run at the top of the submission.
#[derive(Debug)]
pub(crate) struct Recipe {
    pub(crate) command: String,
    /// The name and the version of the compiler or interpreter.
    pub(crate) tool: String,
}

/// The command for `main` and the other `files`. It has no `program` if it does not compile.
pub(crate) fn command_for(main: &File, program: Option<&Program>, files: &Files) -> String {
    match main.language() {
        Some(Language::C) => command_for_c(main, program, files),
        Some(Language::Java) => format!("javac {}", shell_word(&main.path)),
        Some(Language::Python) | None => format!("python3 {}", shell_word(&main.path)),
    }
}

fn command_for_c(main: &File, program: Option<&Program>, files: &Files) -> String {
    let sources: Vec<&Path> = match program.map(|program| &program.launch) {
        Some(Launch::Linked { objects, .. }) => {
            objects.iter().map(|object| &*object.source).collect()
        }
        _ => {
            let helpers = files.sources_in(Language::C).filter(|file| {
                file.path != main.path
                    && file.folder() == main.folder()
                    && !Language::C.has_main(&file.text)
            });
            [main]
                .into_iter()
                .chain(helpers)
                .map(|file| &*file.path)
                .collect()
        }
    };
    let special = program.and_then(|program| program.special_compilers().first().copied());
    let usual = if extension_of(&main.path) == "c" {
        "gcc"
    } else {
        "g++"
    };
    let compiler = special.map_or(usual.to_owned(), |compiler| compiler.to_string());
    let headers = files
        .own()
        .filter(|file| file.language().is_none() && Language::of_code(&file.path).is_some());
    let folders = headers
        .map(File::folder)
        .unique()
        .filter(|&folder| folder != main.folder());
    let mut words = vec![compiler];
    words.extend(folders.map(|folder| format!("-I {}", shell_word(&Path::new(".").join(folder)))));
    words.extend(sources.into_iter().map(shell_word));
    words.push(format!("-lm -o {}", shell_word(Path::new(main.stem()))));
    words.join(" ")
}
