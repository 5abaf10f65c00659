//! Ruling out this machine before a failure counts against a student: the disk has room, and a
//! trivial program that asks for the same things builds and runs in the same way.

use std::io;

use itertools::Itertools;

use crate::files::{File, Files};
use crate::hand_in::Content;
use crate::language::{Import, Language};
use crate::machine::Machine;
use crate::shebang::Shebang;
use crate::work::{Request, Work};

/// Fails, with the cause, if this machine may be why `sources` of `work` went wrong.
pub(crate) fn rule_out_machine(work: &Work, sources: &[&File]) -> io::Result<()> {
    let symptoms = work.symptoms.take();
    if symptoms.was_disk_full {
        return Err(io::Error::other(
            "the disk is full; make room, or set TMPDIR",
        ));
    }
    for source in sources {
        check_interpreter(source)?;
    }
    for language in sources
        .iter()
        .filter_map(|source| source.language())
        .dedup()
    {
        let imports = suspect_imports(&work.files, language, &symptoms.complaints);
        if try_trivial(work.machine, language, &imports).is_ok() {
            continue;
        }
        try_trivial(work.machine, language, &[])?;
        let is_missing = |import: &&Import| {
            try_trivial(work.machine, language, std::slice::from_ref(import)).is_err()
        };
        let names = imports
            .iter()
            .filter(is_missing)
            .map(|import| &import.name)
            .join(", ");
        return Err(io::Error::other(format!(
            "it needs {names}, which is neither handed in nor on this machine; install it, or give it with --with"
        )));
    }
    Ok(())
}

/// We run all Python as Python 3.
fn check_interpreter(source: &File) -> io::Result<()> {
    match Shebang::of(&source.text) {
        Some(Shebang { interpreter, .. }) if interpreter.starts_with("python2") => {
            Err(io::Error::other(format!(
                "it is written for {interpreter}, and we run python3"
            )))
        }
        _ => Ok(()),
    }
}

/// What the student's code asks of the machine, and a failure has named. Other imports may be
/// optional, or a spare file's.
fn suspect_imports(files: &Files, language: Language, complaints: &str) -> Vec<Import> {
    let code = files
        .all()
        .iter()
        .filter(|file| file.language().or(Language::of_code(&file.path)) == Some(language));
    let imports = code.flat_map(|file| language.imports(&file.text));
    let suspects = imports
        .filter(|import| complaints.contains(&import.name) && !files.provide(language, import));
    suspects.unique_by(|import| import.name.clone()).collect()
}

fn try_trivial(machine: &Machine, language: Language, imports: &[Import]) -> io::Result<()> {
    let failure = match failure_of_trivial(machine, language, imports) {
        Ok(None) => return Ok(()),
        Ok(Some(failure)) => failure,
        Err(error) => error.to_string(),
    };
    let language = language.name();
    Err(io::Error::other(format!(
        "even a trivial program in {language} fails on this machine: {failure:.200}"
    )))
}

fn failure_of_trivial(
    machine: &Machine,
    language: Language,
    imports: &[Import],
) -> io::Result<Option<String>> {
    let (name, text) = language.trivial_program(imports);
    let source = File::new(name, text.as_bytes()).ok_or(io::ErrorKind::InvalidData)?;
    let work = Work::new(machine, Content::Folder(Files::new(vec![source.clone()])))?;
    let program = match work.build(&source)? {
        Ok(program) => program,
        Err(error) => return Ok(Some(error)),
    };
    let run = work.run(&program, &Request::default())?;
    let has_worked = run.has_succeeded() && run.stdout.trim_end().ends_with("ok");
    Ok((!has_worked).then(|| format!("it {}", run.ending())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_is_suspect_if_it_is_not_handed_in_and_a_failure_names_it() {
        let files = Files::of(&[("a.py", "import numpy, rules, colorama"), ("rules.py", "")]);
        let suspects = suspect_imports(
            &files,
            Language::Python,
            "rules.py: No module named 'numpy'",
        );
        assert_eq!(
            suspects.iter().map(|import| &import.line).collect_vec(),
            ["import numpy"]
        );
    }
}
