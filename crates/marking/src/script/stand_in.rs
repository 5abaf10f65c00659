//! Watching a script's calls of one program. That program's source is swapped for a few lines that
//! start `stand_in.sh`, however the script builds them. That notes the call, and runs the real one.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use itertools::Itertools;

use crate::build::{Launch, Program};
use crate::files::File;
use crate::language::{Language, java_package};
use crate::work::Work;

const IN_C: &str = r#"#include <stdlib.h>
#include <unistd.h>
int main(int count, char **words) { return count + execv(getenv("STAND_IN"), words); }
"#;
/// Another program may import it, and then gets the real one.
const IN_PYTHON: &str = r#"#!/usr/bin/env python3
import os, sys
if __name__ == "__main__":
    os.execv(os.environ["STAND_IN"], sys.argv)
exec(compile(open(os.environ["REAL_SOURCE"], "rb").read(), __file__, "exec"))
"#;
const MAIN_IN_JAVA: &str = r#"public static void main(String[] words) throws Exception {
    ProcessBuilder process = new ProcessBuilder(words).inheritIO();
    process.command().add(0, System.getenv("STAND_IN"));
    System.exit(process.start().waitFor());
}"#;
/// For a program that does not compile, so that the script can still be marked.
const MADE_UP_FIGURES: &str = "echo 9.625; echo 8.125";

/// One call of a program by a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    /// The text of each file that it was given, or else its stdin. Empty if it had neither.
    pub(crate) inputs: Vec<String>,
    /// How many arguments it was given.
    pub(crate) arguments: usize,
    /// What it printed.
    pub(crate) output: String,
}

impl Call {
    /// Reads the `notes` of stand_in.sh.
    pub(super) fn all_in(notes: &str) -> Vec<Self> {
        notes.split("@call ").skip(1).map(Self::of).collect()
    }

    fn of(note: &str) -> Self {
        let (inputs, output) = note.split_once("\n@output\n").unwrap_or((note, ""));
        Self {
            inputs: inputs
                .split("\n@input\n")
                .skip(1)
                .map(str::to_owned)
                .collect(),
            arguments: note
                .lines()
                .next()
                .and_then(|count| count.parse().ok())
                .unwrap_or(0),
            output: output.to_owned(),
        }
    }
}

/// The program whose calls are noted.
pub(crate) struct WatchedProgram<'a> {
    pub(crate) source: &'a File,
    /// `None` if it does not compile.
    pub(crate) program: Option<&'a Program>,
}

impl WatchedProgram<'_> {
    /// Puts the stand-in into a script's `home`, and gives the variables that it needs.
    pub(super) fn put_stand_in(
        &self,
        work: &Work,
        home: &Path,
        notes: &Path,
    ) -> io::Result<Vec<(&'static str, OsString)>> {
        fs::write(home.join(&self.source.path), self.swapped_source())?;
        let real = match self.program {
            Some(program) => {
                let words = program.command(work.site.path());
                let words = words
                    .iter()
                    .map(|word| cli::shell_text(word.as_encoded_bytes()))
                    .join(" ");
                format!("{words} \"$@\"")
            }
            None => MADE_UP_FIGURES.to_owned(),
        };
        let script = notes.join("stand_in");
        let text = format!(
            "#!/usr/bin/env bash\nreal() {{ {real}; }}\n{}",
            include_str!("stand_in.sh")
        );
        sandbox::write_executable(&script, text.as_bytes())?;
        let real_source = work.site.path().join(&self.source.path);
        Ok(vec![
            ("STAND_IN", script.into()),
            ("REAL_SOURCE", real_source.into()),
        ])
    }

    fn swapped_source(&self) -> String {
        match self.source.language() {
            Some(Language::Java) => {
                let package =
                    java_package(&self.source.text).map(|name| format!("package {name};"));
                format!(
                    "{}\nclass {} {{ {MAIN_IN_JAVA} }}\n",
                    package.unwrap_or_default(),
                    self.java_class()
                )
            }
            Some(Language::Python) => IN_PYTHON.to_owned(),
            Some(Language::C) | None => IN_C.to_owned(),
        }
    }

    /// Without its package.
    fn java_class(&self) -> &str {
        match self.program.map(|program| &program.launch) {
            Some(Launch::Java { main_class, .. }) => {
                main_class.rsplit('.').next().unwrap_or(main_class)
            }
            _ => self.source.stem(),
        }
    }
}
