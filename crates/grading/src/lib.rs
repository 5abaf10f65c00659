//! What judging other people's programs needs, whichever game they play.

mod class;
#[allow(missing_docs)]
pub mod transcript;

pub use class::{Class, Grade, Verdict};
