//! What the judges of both games share. It knows no game, opens no file and starts no process.
//!
//! A [`Judge`] cuts a [`Transcript`] into [`Line`]s, replays each game, and collects [`Evidence`]
//! of which printed numbers follow the replay. The outcome is a [`Checklist`].
//!
//! Both judges use these words:
//!
//! | Word | Meaning |
//! |---|---|
//! | shape | The words of a line. Lines of one shape come from one print statement |
//! | slot | One place for a number or a list in one shape |
//! | layout | Which slots show the game itself |
//! | opening, closing | The lines before a game's first move, and after its last |
//! | in play | Of a shape: also seen between two moves |
//! | fault, remark | A finding that makes a check wrong, and one that does not |

mod check;
mod checklist;
mod evidence;
mod finding;
mod kind;
mod line;
mod repeats;
mod transcript;
mod words;

pub use check::{COMPILES, Check, END, FINISHES, MOVES, Needs, State};
pub use checklist::{Checklist, MAX_FAILURES};
pub use evidence::{Evidence, Fit, Observation};
pub use finding::Finding;
pub use kind::FindingKind;
pub use line::{Kind, Line, Score, Token, hash, once_only};
pub use repeats::Repeats;
pub use transcript::{Part, Transcript};
pub use words::PlainWords;

/// Knows one exercise.
pub trait Judge: Sync {
    /// A checklist with nothing seen.
    fn blank(&self) -> Checklist;

    /// Judges what one program printed.
    fn verify(&self, transcript: &Transcript) -> Checklist;
}
