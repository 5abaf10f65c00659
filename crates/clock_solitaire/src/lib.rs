//! The library of `clock_solitaire` is the crate [`clock`], which holds the game alone.

pub use clock::*;
