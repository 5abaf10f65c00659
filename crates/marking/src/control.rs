//! Ruling out this machine before a failure counts against a student: the disk has room, a
//! trivial program builds and runs in the same way, and no tool has said that something is missing.

use std::io;

use itertools::Itertools;

use crate::files::{File, Files};
use crate::hand_in::Content;
use crate::language::Language;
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
        try_trivial(work.machine, language)?;
        let missing = language.missing_in(&symptoms.complaints);
        if let Some(name) = missing.filter(|name| !work.files.provide(language, name)) {
            return Err(io::Error::other(format!(
                "it needs {name:.80}, which is neither handed in nor on this machine; install it, or give it with --with"
            )));
        }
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

fn try_trivial(machine: &Machine, language: Language) -> io::Result<()> {
    let failure = match failure_of_trivial(machine, language) {
        Ok(None) => return Ok(()),
        Ok(Some(failure)) => failure,
        Err(error) => error.to_string(),
    };
    let language = language.name();
    Err(io::Error::other(format!(
        "even a trivial program in {language} fails on this machine: {failure:.200}"
    )))
}

fn failure_of_trivial(machine: &Machine, language: Language) -> io::Result<Option<String>> {
    let (name, text) = language.trivial_program();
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
