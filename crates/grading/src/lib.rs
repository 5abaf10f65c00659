//! What judging other people's programs needs, whichever game they play.
//!
//! A [`Judge`] cuts a [`Transcript`] into [`Line`]s, replays each game, and collects [`Evidence`]
//! of which printed numbers follow the replay. The outcome is a [`Checklist`]. A [`Runner`] makes
//! the transcript by running the program.

mod checklist;
mod class;
mod evidence;
mod line;
mod runner;
mod session;
mod transcript;

pub use checklist::{Checklist, Finding, State};
pub use class::{Class, Grade, Verdict};
pub use evidence::{Evidence, Fit, Sighting};
pub use line::{Kind, Line, PlainWords, Token, hash, once_only};
pub use runner::{End, Run, Runner};
pub use session::Session;
pub use transcript::{TooLong, Transcript};

/// Knows one exercise.
pub trait Judge: Sync {
    /// The requirements that a transcript can show.
    const CHECKS: &[&str];
    /// Those that only running the program can show.
    const RUN_CHECKS: &[&str];
    /// The arguments of each run that is needed beside the ordinary games.
    const EXTRA_RUNS: &[&[&str]] = &[];

    /// Judges what one program printed.
    fn verify(&self, transcript: &Transcript) -> Checklist;

    /// Judges the runs of one program.
    fn verify_runs(&self, session: &Session) -> Checklist;

    /// A checklist with nothing seen.
    fn blank(&self) -> Checklist {
        Checklist::new(Self::CHECKS.iter().chain(Self::RUN_CHECKS).copied())
    }
}
