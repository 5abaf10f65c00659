//! Judging what another program printed, by replaying its starts. docs/grading.md has the method,
//! and the `grading` crate the words.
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

pub(crate) mod checks;
mod ending;
mod follow;
pub(crate) mod games;
pub(crate) mod layout;
mod numbers;
pub(crate) mod position;
pub(crate) mod starts;
#[cfg(test)]
mod tests;
mod top;
mod view;

use grading::{Checklist, Judge, Transcript};

use games::Games;
use layout::Layout;

/// The exercise, as the judge of programs that were written for it.
///
/// ```
/// use grading::{Judge, Transcript};
///
/// let transcript = Transcript::new("5 1\n4 2\n3 2 1\nRounds: 3\n".to_owned()).unwrap();
/// assert_eq!(triangle_piles::Rules.verify(&transcript).correct(), Some(true));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rules;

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
