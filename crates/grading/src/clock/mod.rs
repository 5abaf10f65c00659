//! Judging what another program printed, by replaying its deals. docs/grading.md has the method,
//! and the top of this crate the words.
//!
//! | File | Job |
//! |---|---|
//! | `tokens` | The cards in a line |
//! | `split` | Cutting a transcript into games |
//! | `arrangement` | Which card of a deal lies where |
//! | `view`, `boards`, `turns` | Which cards after a deal are the ones being turned |
//! | `layout`, `summary` | How much this program prints, and how |
//! | `follow` | One printed game beside its replay |
//! | `top` | The first game of a file that may have lost its top |
//! | `astray`, `labels` | Games that leave the rules too soon for a replay to explain them |
//! | `lesson` | The right moves beside a wrong one, and the command that replays the game |
//! | `details` | What is printed with each move |
//! | `closing`, `pile_counts`, `total`, `wins` | What is printed after the last move |
//! | `shuffle` | Whether the deals differ, and are fair |
//! | `games` | What all the games show together |

mod arrangement;
mod astray;
mod boards;
pub mod checks;
mod closing;
mod details;
mod follow;
mod games;
mod labels;
mod layout;
mod lesson;
mod pile_counts;
mod shuffle;
mod split;
mod summary;
#[cfg(test)]
mod tests;
mod tokens;
mod top;
mod total;
mod turns;
mod view;
mod wins;

use clock::Rules;

use crate::{Checklist, Judge, Transcript};
pub use games::{Finished, Games};
pub use wins::no_win_message;

/// ```
/// use clock::Rules;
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
        games.judge_shuffle(*self, &mut checklist);
        checklist
    }
}
