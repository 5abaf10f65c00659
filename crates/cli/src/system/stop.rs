//! The ways in which a user stops a program.

/// What is about to happen to the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It ends, as on Ctrl-C.
    Kill,
    /// It is stopped for now, as on Ctrl-Z.
    Suspend,
    /// It goes on.
    Resume,
}
