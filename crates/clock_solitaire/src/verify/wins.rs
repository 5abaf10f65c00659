//! Whether won games say so, and lost ones do not.

use std::collections::HashSet;

use grading::{Checklist, Finding};

use super::checks::WIN_MESSAGE;
use super::closing::{Claim, Closing};

/// What the games so far have said about winning.
#[derive(Default)]
pub(super) struct Wins {
    untrue: Vec<Finding>,
    has_said_won: bool,
    has_said_lost: bool,
    /// The shapes of the lines that close lost games.
    after_losses: HashSet<u64>,
    /// For each won game that does not plainly say so, its last line and its closing shapes.
    unannounced: Vec<(usize, Vec<u64>)>,
}

impl Wins {
    /// `face_down` is the right total.
    pub(super) fn add(&mut self, closing: &Closing, face_down: usize) {
        let is_won = face_down == 0;
        let lines = || {
            closing
                .lines
                .iter()
                .filter(|line| !closing.is_in_play(line))
        };
        let says = |claim: Claim| lines().find(|line| Claim::of(line) == Some(claim));
        match (is_won, says(Claim::Won), says(Claim::Lost)) {
            (true, Some(_), _) => self.has_said_won = true,
            (true, None, Some(line)) => {
                let message = "This says that the game was lost, but every card was turned.";
                self.untrue
                    .push(WIN_MESSAGE.fault("wrong_loss", line.number, message));
            }
            (true, None, None) => {
                let shapes = lines().map(|line| line.shape).collect();
                self.unannounced
                    .extend(lines().next_back().map(|last| (last.number, shapes)));
            }
            (false, Some(line), _) => {
                let message = format!(
                    "This says that the game was won, but the cards left face down number {face_down}."
                );
                self.untrue
                    .push(WIN_MESSAGE.fault("wrong_win", line.number, message));
            }
            (false, None, said_lost) => {
                self.has_said_lost |= said_lost.is_some();
                self.after_losses.extend(lines().map(|line| line.shape));
            }
        }
    }

    pub(super) fn decide(&self, last_line: usize, checklist: &mut Checklist) {
        // A line that no lost game has may announce the win in other words, and the file may be cut.
        let is_silent = |(line, shapes): &&(usize, Vec<u64>)| {
            *line < last_line && shapes.iter().all(|shape| self.after_losses.contains(shape))
        };
        let silent = self.unannounced.iter().find(is_silent);
        if let Some(&(line, _)) = silent.filter(|_| self.has_said_lost) {
            checklist.add(unannounced(line));
        }
        self.untrue
            .iter()
            .for_each(|finding| checklist.add(finding.clone()));
        checklist.confirm(WIN_MESSAGE, self.has_said_won);
    }
}

pub(super) fn unannounced(line: usize) -> Finding {
    let message = "Every card was turned, but the program does not print \"You won\".";
    WIN_MESSAGE.fault("no_win_message", line, message)
}
