//! The requirements of an exercise.

/// One requirement of an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    /// As in JSON and the gradebook.
    pub name: &'static str,
    /// What it takes to see it.
    pub needs: Needs,
    /// What it is about, in words for a teacher or a student.
    pub look_for: &'static str,
}

/// What it takes to see whether a requirement holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Needs {
    /// What the program printed.
    Text,
    /// Running the program.
    Run,
    /// More games than are ever run.
    HundredsOfGames,
}

impl Check {
    /// For the constants that name the checks.
    pub const fn new(name: &'static str, needs: Needs, look_for: &'static str) -> Self {
        Self {
            name,
            needs,
            look_for,
        }
    }
}

/// Both games' moves follow the rules.
pub const MOVES: Check = Check::new("moves", Needs::Text, "each move");
/// Both games stop where they should.
pub const END: Check = Check::new("end", Needs::Text, "where each game stops");
/// No run crashes or hangs.
pub const FINISHES: Check = Check::new("finishes", Needs::Run, "ending with no crash or hang");
/// Each source builds.
pub const COMPILES: Check = Check::new("compiles", Needs::Run, "compiling");

/// What is known of one requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It was seen to hold.
    Confirmed,
    /// It was seen to fail.
    Wrong,
    /// The text does not settle it.
    NotSeen,
}

impl State {
    /// As in JSON and the gradebook.
    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Wrong => "wrong",
            Self::NotSeen => "not_seen",
        }
    }
}
