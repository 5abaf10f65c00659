//! The built programs and the scripts, run from a shell as a user would.

mod clock_play;
mod clock_study;
mod containers;
mod conventions;
mod docs;
mod downloads;
mod feedback;
mod figures;
mod folders;
mod grading;
mod hand_ins;
mod package;
mod piles;
mod released;
mod running;
mod sandbox;
mod script;
mod shell;
mod stats;
mod terminal;
