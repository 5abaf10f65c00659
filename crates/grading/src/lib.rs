//! Judges what a program for either game has printed. It opens no file and starts no process.
//!
//! [`clock`] and [`piles`] judge printed games, and [`results`] a list of the clock's totals. The
//! other files are what they share.
//!
//! A [`Judge`] cuts a [`Transcript`] into `Line`s, replays each game, and collects `Evidence`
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

mod beside;
mod check;
mod checklist;
pub mod clock;
mod evidence;
mod finding;
mod hashes;
mod kind;
mod line;
pub mod piles;
mod repeats;
pub mod results;
mod transcript;
mod words;

pub use check::{COMPILES, Check, END, FINISHES, MOVES, Needs, State};
pub use checklist::Checklist;
pub use finding::Finding;
pub use hashes::Shape;
pub use kind::FindingKind;
pub use line::{numbers_in, shapes_in};
pub use transcript::{Section, TooManyLines, Transcript};
pub use words::PlainWords;

use checklist::MAX_FAILURES;
use evidence::{Evidence, Fit, Observation};
use hashes::{Label, Slot, hash};
use line::{Kind, Line, Score, Token, once_only};
use repeats::Repeats;

/// Knows one exercise.
pub trait Judge: Sync {
    /// A checklist with nothing seen.
    fn blank(&self) -> Checklist;

    /// Judges what one program printed.
    fn verify(&self, transcript: &Transcript) -> Checklist;
}
