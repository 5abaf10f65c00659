//! Whether won games say so, and lost ones do not.

use std::collections::HashSet;

use super::checks::WIN_MESSAGE;
use super::closing::{Claim, Closing};
use crate::{Checklist, Finding, FindingKind, Line, Shape};

/// What the games so far have said about winning.
#[derive(Default)]
pub(super) struct Wins {
    untrue: Vec<Finding>,
    has_said_won: bool,
    has_said_lost: bool,
    /// The shapes of the lines that close lost games.
    after_losses: HashSet<Shape>,
    unannounced: Vec<Unannounced>,
}

/// A won game that does not plainly say so.
struct Unannounced {
    last_line: usize,
    closing_shapes: Vec<Shape>,
}

impl Wins {
    /// `face_down` is the right total.
    pub(super) fn add(&mut self, closing: &Closing, face_down: usize) {
        let lines: Vec<&Line> = closing
            .lines
            .iter()
            .filter(|line| !closing.is_in_play(line))
            .collect();
        if face_down == 0 {
            self.add_win(&lines);
        } else {
            self.add_loss(&lines, face_down);
        }
    }

    fn add_win(&mut self, lines: &[&Line]) {
        if line_that_says(Claim::Won, lines).is_some() {
            self.has_said_won = true;
        } else if let Some(line) = line_that_says(Claim::Lost, lines) {
            let message = "This says that the game was lost, but every card was turned.";
            self.untrue
                .push(WIN_MESSAGE.fault(FindingKind::WrongLoss, line, message));
        } else if let Some(last) = lines.last() {
            let closing_shapes = lines.iter().map(|line| line.shape).collect();
            self.unannounced.push(Unannounced {
                last_line: last.number,
                closing_shapes,
            });
        }
    }

    fn add_loss(&mut self, lines: &[&Line], face_down: usize) {
        if let Some(line) = line_that_says(Claim::Won, lines) {
            let message = format!(
                "This says that the game was won, but the cards left face down number {face_down}."
            );
            self.untrue
                .push(WIN_MESSAGE.fault(FindingKind::WrongWin, line, message));
        } else {
            self.has_said_lost |= line_that_says(Claim::Lost, lines).is_some();
            self.after_losses
                .extend(lines.iter().map(|line| line.shape));
        }
    }

    /// `last_line` is that of the transcript.
    pub(super) fn decide(&self, last_line: usize, checklist: &mut Checklist) {
        let silent = self
            .unannounced
            .iter()
            .find(|win| self.is_silent(win, last_line));
        if let Some(win) = silent.filter(|_| self.has_said_lost) {
            checklist.add(no_win_message(win.last_line));
        }
        for finding in &self.untrue {
            checklist.add(finding.clone());
        }
        checklist.confirm_if(WIN_MESSAGE, self.has_said_won);
    }

    fn is_silent(&self, win: &Unannounced, last_line: usize) -> bool {
        let may_be_cut = win.last_line >= last_line;
        // A line that no lost game has may announce the win in other words.
        let has_own_line = win
            .closing_shapes
            .iter()
            .any(|shape| !self.after_losses.contains(shape));
        !may_be_cut && !has_own_line
    }
}

fn line_that_says(claim: Claim, lines: &[&Line]) -> Option<usize> {
    lines
        .iter()
        .find(|line| Claim::of(line) == Some(claim))
        .map(|line| line.number)
}

/// The fault of a won game whose run ends at `line` without saying so.
pub fn no_win_message(line: usize) -> Finding {
    let message = "Every card was turned, but the program does not print \"You won\".";
    WIN_MESSAGE.fault(FindingKind::NoWinMessage, line, message)
}
