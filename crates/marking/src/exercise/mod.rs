//! How each exercise is handed in, and how it is tried.

mod clock;
mod piles;

use grading::Judge;

use crate::mark::Mark;
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::session::Session;
use crate::work::Work;

/// What the students were asked to write.
#[derive(Clone, Copy, Debug)]
pub enum Exercise {
    /// Project 1: Clock Solitaire by these rules, `stats` and a script.
    Clock(::clock::Rules),
    /// Bulgarian solitaire.
    Piles,
}

impl Exercise {
    pub(crate) fn judge(&self) -> &dyn Judge {
        match self {
            Self::Clock(rules) => rules,
            Self::Piles => &::piles::Rules,
        }
    }

    /// All that is handed in, the game first.
    pub(crate) fn parts(self) -> &'static [Part] {
        match self {
            Self::Clock(_) => &clock::PARTS,
            Self::Piles => &piles::PARTS,
        }
    }

    /// Marks each part of `work`. `on_game` is told of each game that is played.
    pub(crate) fn mark(self, work: &Work, on_game: &dyn Fn()) -> Result<Mark, Obstacle> {
        let mut session = Session::new(work, self.judge().blank(), self.parts(), on_game);
        match self {
            Self::Clock(rules) => {
                clock::examine(rules, &mut session, work.machine.choices.is_only_game)
            }
            Self::Piles => piles::examine(&mut session),
        }
        session.finish()
    }
}
