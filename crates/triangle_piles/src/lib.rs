//! The library of `triangle_piles` is the crate [`piles`], which holds the game alone.

pub use piles::*;
