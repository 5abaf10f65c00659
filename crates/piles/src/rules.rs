//! Which game is played.

/// The rules of Bulgarian solitaire, which has no variants.
#[derive(Clone, Copy, Debug)]
pub struct Rules;
