//! What judging other people's programs needs, whichever game they play. It starts no process.
//!
//! A [`Judge`] cuts a [`Transcript`] into [`Line`]s, replays each game, and collects [`Evidence`]
//! of which printed numbers follow the replay. The outcome is a [`Checklist`]. To get a transcript,
//! it asks a [`Submission`] for [`Run`]s, and a [`Session`] keeps them.

mod checklist;
mod evidence;
mod line;
mod run;
mod session;
mod submission;
mod transcript;

pub use checklist::{Check, Checklist, END, FINISHES, Finding, MOST_FAILURES, MOVES, Needs, State};
pub use evidence::{Evidence, Fit, Observation};
pub use line::{Kind, Line, PlainWords, Token, hash, once_only};
pub use run::{End, Limit, Run};
pub use session::Session;
pub use submission::{Call, Program, Request, Submission};
pub use transcript::{Part, Transcript};

/// Knows one exercise.
pub trait Judge: Sync {
    /// A checklist with nothing seen.
    fn blank(&self) -> Checklist;

    /// Judges what one program printed.
    fn verify(&self, transcript: &Transcript) -> Checklist;

    /// Builds and runs what one student handed in, and fills in the session's checklist. An
    /// error is never the student's.
    fn examine(&self, session: &mut Session) -> std::io::Result<()>;
}
