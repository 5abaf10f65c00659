//! Ruling out this machine before a student's source is tried: a trivial program in its language
//! builds and runs in the same way.

use std::sync::PoisonError;

use crate::files::{File, Files};
use crate::hand_in::Submission;
use crate::language::Language;
use crate::machine::Machine;
use crate::obstacle::{BuildError, Obstacle};
use crate::shebang::Shebang;
use crate::work::{Request, Work};

/// Fails, with the cause, if this machine cannot try `source` fairly.
pub(crate) fn rule_out_machine(machine: &Machine, source: &File) -> Result<(), Obstacle> {
    let interpreter = Shebang::of(&source.text).map_or("", |shebang| shebang.interpreter);
    if interpreter.starts_with("python2") {
        return Err(Obstacle::OlderPython {
            interpreter: interpreter.to_owned(),
        });
    }
    source
        .language()
        .map_or(Ok(()), |language| check_tools(machine, language))
}

/// A language is tried once for a class. A failure may pass, so it is not remembered.
fn check_tools(machine: &Machine, language: Language) -> Result<(), Obstacle> {
    let mut working = machine
        .working_languages
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    if working.contains(&language) {
        return Ok(());
    }
    let failure = match failure_of_trivial(machine, language) {
        Ok(None) => {
            working.push(language);
            return Ok(());
        }
        Ok(Some(failure)) => failure,
        Err(BuildError::Machine(Obstacle::DiskFull)) => return Err(Obstacle::DiskFull),
        Err(error) => error.to_string(),
    };
    Err(Obstacle::BrokenTools {
        language: language.name(),
        failure,
    })
}

/// How the run of a trivial program has failed, if it has.
fn failure_of_trivial(machine: &Machine, language: Language) -> Result<Option<String>, BuildError> {
    let (name, text) = language.trivial_program();
    let source = File::of_any_kind(name.into(), text.as_bytes());
    let work = Work::new(
        machine,
        Submission::Folder(Files::new(vec![source.clone()])),
    )?;
    let run = work.run(&work.build(&source)?, &Request::default())?;
    let has_worked = run.has_succeeded() && run.stdout.trim_end().ends_with("ok");
    Ok((!has_worked).then(|| format!("it {}", run.ending())))
}
