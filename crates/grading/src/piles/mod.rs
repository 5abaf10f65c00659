//! Judging what another program printed, by replaying its starts. docs/grading.md has the method,
//! and the top of this crate the words.
//!
//! | File | Job |
//! |---|---|
//! | `view`, `position` | The ways in which a position may be printed |
//! | `layout` | The one that this program uses |
//! | `follow`, `ending` | One printed game beside its replay |
//! | `numbers` | The cards announced before a game, and the count after it |
//! | `starts` | Whether the starts differ |
//! | `top` | What a saved transcript may have lost at its top |
//! | `games` | What all the games show together |
//! | `usual` | Reading a run with arguments as the usual games are read |

pub mod checks;
mod ending;
mod follow;
mod games;
mod layout;
mod numbers;
mod position;
mod starts;
#[cfg(test)]
mod tests;
mod top;
mod usual;
mod view;

use piles::Rules;

use crate::{Checklist, Judge, Transcript};
use games::Games;
use layout::Layout;
pub use usual::{Start, USUAL_CARDS, UsualOutput, lines_with_a_list, lists_cards, wraps_positions};

/// ```
/// use grading::{Judge, Transcript};
///
/// let transcript = Transcript::new("5 1\n4 2\n3 2 1\nRounds: 3\n".to_owned()).unwrap();
/// assert_eq!(piles::Rules.verify(&transcript).correct(), Some(true));
/// ```
impl Judge for Rules {
    fn blank(&self) -> Checklist {
        Checklist::new(&checks::ALL)
    }

    fn verify(&self, transcript: &Transcript) -> Checklist {
        let mut checklist = self.blank();
        Games::judge(transcript, &Layout::of(transcript), &mut checklist);
        checklist
    }
}
