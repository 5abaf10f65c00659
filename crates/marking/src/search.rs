//! Finding which file is a part of the exercise, by building and trying the candidates.

use std::path::Path;

use grading::{Checklist, State};
use itertools::Itertools;

use crate::build::Program;
use crate::candidates::{Candidate, Standing};
use crate::control;
use crate::files::File;
use crate::obstacle::{BuildError, Obstacle};
use crate::part::Part;
use crate::run::Run;
use crate::work::Work;

/// Further candidates are not tried, since each costs a build.
const MAX_CANDIDATES: usize = 8;

/// How a program did in one try at a part's job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trial {
    /// It does the job, with no fault so far.
    Right,
    /// It does the job, wrongly.
    Faulty,
    /// It fails before the job shows.
    Failed,
    /// It ends well, and prints enough for a game, but none that can be followed.
    Unfollowed,
    /// It ends well, but does something else.
    Idle,
    /// It does the job of another part.
    AnotherPart,
}

impl Trial {
    /// Of a `run` that was to play a game, and what a judge has made of that.
    pub(crate) fn of_game(run: &Run, checklist: &Checklist, has_room_for_a_game: bool) -> Self {
        // Any card game prints cards, so the judge must have settled something.
        let is_the_game = checklist
            .checks
            .iter()
            .any(|&(_, state)| state != State::NotSeen);
        match (is_the_game, run.has_succeeded()) {
            (true, true) if checklist.correct() != Some(false) => Self::Right,
            (true, _) => Self::Faulty,
            // A wrong game may be followed after one deal and not after the next.
            (false, true) if has_room_for_a_game => Self::Unfollowed,
            (false, true) => Self::Idle,
            (false, false) => Self::Failed,
        }
    }

    pub(crate) fn does_the_job(self) -> bool {
        matches!(self, Self::Right | Self::Faulty)
    }
}

/// What came of one candidate.
#[derive(Debug)]
pub(crate) enum Outcome {
    /// The trial is `None` if there was no other candidate to choose.
    Built(Program, Option<Trial>),
    /// With the compiler's first error.
    Broken(String),
    /// This machine could not build or start it.
    Blocked(Obstacle),
}

#[derive(Debug)]
pub(crate) struct Attempt<'a> {
    pub(crate) candidate: Candidate<'a>,
    pub(crate) outcome: Outcome,
    /// The run in which it was tried.
    pub(crate) run: Option<Run>,
}

impl Attempt<'_> {
    pub(crate) fn path(&self) -> &Path {
        &self.candidate.file.path
    }

    pub(crate) fn trial(&self) -> Option<Trial> {
        match self.outcome {
            Outcome::Built(_, trial) => trial,
            Outcome::Broken(_) | Outcome::Blocked(_) => Some(Trial::Failed),
        }
    }

    pub(crate) fn does_the_job(&self) -> bool {
        self.trial().is_some_and(Trial::does_the_job)
    }

    /// Whether its name does not mark it as a module or a test.
    pub(crate) fn is_likely(&self) -> bool {
        self.candidate.standing < Standing::Imported
    }

    /// Whether it does the job, or its trial leaves that open.
    pub(crate) fn may_be_the_part(&self) -> bool {
        let is_open = matches!(self.trial(), Some(Trial::Failed | Trial::Unfollowed));
        self.does_the_job() || (is_open && self.is_likely())
    }

    /// Whether its name, or lying nearer the top under the same name, puts it before `other`.
    pub(crate) fn outranks(&self, other: &Candidate) -> bool {
        let depth_of = |candidate: &Candidate| candidate.file.path.iter().count();
        let is_nearer = depth_of(&self.candidate) < depth_of(other);
        self.is_the_part_by_name() && (other.standing != Standing::Named || is_nearer)
    }

    fn is_named(&self) -> bool {
        self.candidate.standing == Standing::Named
    }

    /// A file with the part's name answers for its failure, whatever older copy would do better.
    fn is_the_part_by_name(&self) -> bool {
        self.is_named() && !matches!(self.trial(), Some(Trial::Idle | Trial::AnotherPart))
    }
}

/// What a report says of `source`, in which the compiler has found an `error`. It names the
/// compiler, since a newer one may accept the source.
pub(crate) fn does_not_compile(work: &Work, source: &File, error: &str) -> String {
    let tool = work.machine.tool_for(source).unwrap_or_default();
    format!(
        "{} does not compile with {tool}: {error:.300}",
        source.path.display()
    )
}

/// Tries a program once.
pub(crate) type Try<'a> = &'a dyn Fn(&Work, &Program) -> Result<(Trial, Run), Obstacle>;

/// Builds `candidate` without trying it.
pub(crate) fn build<'a>(work: &Work, candidate: Candidate<'a>) -> Attempt<'a> {
    let control = control::rule_out_machine(work.machine, candidate.file);
    let outcome = match control
        .map_err(BuildError::from)
        .and_then(|()| work.build(candidate.file))
    {
        Ok(program) => Outcome::Built(program, None),
        Err(BuildError::DoesNotCompile { first_error }) => Outcome::Broken(first_error),
        Err(BuildError::Machine(obstacle)) => Outcome::Blocked(obstacle),
    };
    Attempt {
        candidate,
        outcome,
        run: None,
    }
}

/// Builds and tries the `candidates`, as far as the choice among them needs.
pub(crate) fn try_all<'a>(
    work: &Work,
    part: &Part,
    candidates: &[Candidate<'a>],
    try_once: Try,
) -> Vec<Attempt<'a>> {
    let mut attempts: Vec<Attempt> = Vec::new();
    for &candidate in candidates.iter().take(MAX_CANDIDATES) {
        let is_settled_by_name = attempts.iter().any(|attempt| attempt.outranks(&candidate));
        let is_spare = match candidate.standing {
            Standing::Named | Standing::Main | Standing::Plain => false,
            Standing::Imported | Standing::Test => attempts.iter().any(Attempt::does_the_job),
            Standing::Superseded => attempts.iter().any(Attempt::may_be_the_part),
        };
        if is_settled_by_name || is_spare {
            break;
        }
        let mut attempt = build(work, candidate);
        let has_fitting_name = attempt.is_named() || !part.is_name_required;
        let is_sure_choice = candidates.len() == 1 && has_fitting_name;
        if !is_sure_choice && let Outcome::Built(program, trial) = &mut attempt.outcome {
            match try_once(work, program) {
                Ok((result, run)) => {
                    *trial = Some(result);
                    attempt.run = Some(run);
                }
                Err(error) => attempt.outcome = Outcome::Blocked(error),
            }
        }
        attempts.push(attempt);
    }
    attempts
}

/// The index of the attempt that is the part, if any is.
pub(crate) fn choose(attempts: &[Attempt], is_the_game: bool) -> Option<usize> {
    const PREFERENCES: [fn(&Attempt) -> bool; 5] = [
        |attempt| attempt.is_named() && attempt.does_the_job(),
        |attempt| attempt.is_the_part_by_name(),
        |attempt| attempt.trial() == Some(Trial::Right),
        |attempt| attempt.does_the_job(),
        |attempt| attempt.is_named(),
    ];
    for is_preferred in PREFERENCES {
        if let Some(index) = attempts.iter().position(is_preferred) {
            return Some(index);
        }
    }
    // Any stray program would do as a later part, so only the game is taken on no evidence.
    only_candidate(attempts).filter(|_| is_the_game)
}

/// The index of the one attempt that could be meant, beside tests and helpers that do nothing.
fn only_candidate(attempts: &[Attempt]) -> Option<usize> {
    let could_be_meant = |attempt: &Attempt| match attempt.trial() {
        Some(Trial::AnotherPart) => false,
        Some(Trial::Unfollowed | Trial::Idle) => attempt.is_likely(),
        _ => attempt.candidate.standing < Standing::Test || attempts.len() == 1,
    };
    attempts.iter().positions(could_be_meant).exactly_one().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::Launch;

    #[test]
    fn the_program_is_the_one_that_does_the_job() {
        use Standing::{Imported, Main, Named, Plain};
        use Trial::{Failed, Faulty, Idle, Right, Unfollowed};
        let file = File::new("a.py", b"").unwrap();
        let attempt = |&(standing, trial): &(Standing, Trial)| Attempt {
            candidate: Candidate {
                file: &file,
                standing,
            },
            outcome: Outcome::Built(
                Program {
                    file: file.path.clone(),
                    launch: Launch::Python,
                },
                Some(trial),
            ),
            run: None,
        };
        for (tried, as_a_later_part, as_the_game) in [
            (&[(Named, Idle), (Plain, Faulty)][..], Some(1), Some(1)),
            (&[(Named, Faulty), (Plain, Right)], Some(0), Some(0)),
            (&[(Named, Failed), (Plain, Right)], Some(0), Some(0)),
            (&[(Named, Unfollowed), (Plain, Right)], Some(0), Some(0)),
            (&[(Plain, Unfollowed), (Plain, Faulty)], Some(1), Some(1)),
            (
                &[(Main, Failed), (Plain, Faulty), (Plain, Right)],
                Some(2),
                Some(2),
            ),
            (&[(Named, Idle), (Plain, Failed)], Some(0), Some(0)),
            (&[(Main, Failed), (Plain, Idle)], None, None),
            (&[(Plain, Idle)], None, Some(0)),
            (&[(Plain, Failed), (Imported, Idle)], None, Some(0)),
            (&[(Plain, Idle), (Imported, Failed)], None, None),
            (&[(Plain, Trial::AnotherPart)], None, None),
            (&[], None, None),
        ] {
            let attempts = tried.iter().map(attempt).collect_vec();
            assert_eq!(
                [choose(&attempts, false), choose(&attempts, true)],
                [as_a_later_part, as_the_game],
                "{tried:?}"
            );
        }
    }
}
