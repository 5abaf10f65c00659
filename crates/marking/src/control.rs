//! Ruling out this machine before a student's source is tried: a trivial program in its language
//! builds and runs in the same way.

use crate::files::{File, Files};
use crate::hand_in::Submission;
use crate::language::Language;
use crate::machine::Machine;
use crate::obstacle::{BuildError, Obstacle};
use crate::run::Run;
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
    let mut versions = machine.versions();
    if versions.contains_key(&language) {
        return Ok(());
    }
    let failure = match run_trivial(machine, language) {
        Ok(run) => match version_in(&run) {
            Some(version) => {
                versions.insert(language, version.to_owned());
                return Ok(());
            }
            None => format!("it {}", run.ending()),
        },
        Err(BuildError::Machine(Obstacle::DiskFull)) => return Err(Obstacle::DiskFull),
        Err(error) => error.to_string(),
    };
    Err(Obstacle::BrokenTools {
        language: language.name(),
        failure,
    })
}

fn run_trivial(machine: &Machine, language: Language) -> Result<Run, BuildError> {
    let (name, text) = language.trivial_program();
    let source = File::of_any_kind(name.into(), text.as_bytes());
    let work = Work::new(
        machine,
        Submission::Folder(Files::new(vec![source.clone()])),
    )?;
    Ok(work.run(&work.build(&source)?, &Request::default())?)
}

/// `None` if the `run` of a trivial program has failed.
fn version_in(run: &Run) -> Option<&str> {
    let last_line = run.stdout.trim_end().lines().last()?;
    last_line
        .strip_prefix("ok ")
        .filter(|_| run.has_succeeded())
}
