//! Judging what another program printed, by replaying its deals. docs/grading.md has the method,
//! and the `grading` crate the words.
//!
//! | File | Job |
//! |---|---|
//! | `halves`, `notation` | The cards in a line, however they are written |
//! | `split` | Cutting a transcript into games |
//! | `arrangement` | Which card of a deal lies where |
//! | `view`, `boards`, `turns` | Which cards after a deal are the ones being turned |
//! | `layout`, `summary` | How much this program prints, and how |
//! | `follow` | One printed game beside its replay |
//! | `details` | What is printed with each move |
//! | `closing`, `pile_counts`, `total`, `wins` | What is printed after the last move |
//! | `shuffle` | Whether the deals differ, and are fair |
//! | `games` | What all the games show together |

mod arrangement;
mod boards;
pub(crate) mod checks;
mod closing;
mod details;
mod follow;
pub(crate) mod games;
mod halves;
mod layout;
pub(crate) mod notation;
mod pile_counts;
pub(crate) mod shuffle;
mod split;
mod summary;
#[cfg(test)]
mod tests;
mod total;
mod turns;
mod view;
pub(crate) mod wins;

use grading::{Checklist, Judge, Transcript};

use crate::rules::Rules;
use games::Games;

/// ```
/// use clock_solitaire::Rules;
/// use grading::{Judge, Transcript};
///
/// let checklist = Rules::STANDARD.verify(&Transcript::new("Hello".to_owned()).unwrap());
/// assert_eq!((checklist.games, checklist.correct()), (Some(0), None));
/// ```
impl Judge for Rules {
    fn blank(&self) -> Checklist {
        Checklist::new(&checks::GAME)
    }

    fn verify(&self, transcript: &Transcript) -> Checklist {
        let mut checklist = self.blank();
        let games = Games::judge(transcript, *self, &mut checklist);
        shuffle::judge_fairness(&games.deals, self.size(), &mut checklist);
        checklist
    }
}
