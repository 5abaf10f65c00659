//! Flags and argument types that more than one program takes.

pub(crate) mod count;
pub(crate) mod games;
pub(crate) mod many_games;
