//! Judging the games that another program printed.
//!
//! [`notation`] finds the cards, [`games`] the deals, and [`arrangement`] the piles. Then the
//! [`moves`], each game's [`closing`] words and [`ending`], and the [`shuffle`] are judged. Each
//! step accuses only where no other reading would make the program right.

mod arrangement;
mod closing;
mod ending;
mod games;
mod moves;
mod notation;
mod shuffle;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use cards::{Card, Deck};
use grading::transcript::{Judgement, clean, fingerprint, wording};

use crate::game::Game;
use crate::rules::Rules;
use arrangement::Arrangement;
use closing::Closing;
use ending::Ending;
use games::{Page, Printed};
use moves::Course;
use notation::Notation;

/// The first games decide how a file is read.
const SAMPLED_GAMES: usize = 12;
const SAMPLED_BYTES: usize = 256 * 1024;
/// A game's result is looked for in so many lines after its last move.
const CLOSING_LINES: usize = 200;

/// Replays each game in `text`.
pub fn verify(text: &str, rules: Rules) -> Judgement {
    let (text, size) = (clean(text), rules.size());
    // Our own narration names its variant.
    let is_watch = text.contains("--second-chance");
    let rules = if is_watch { rules.with_second_chance() } else { rules };
    let top = &text[..(0..=text.len().min(SAMPLED_BYTES))
        .rfind(|&end| text.is_char_boundary(end))
        .unwrap_or(0)];
    let notations = Notation::both(top, size);
    let readings = notations
        .iter()
        .filter_map(|notation| Some((best_reading(&Page::read(top, notation, size))?, notation)));
    let Some((Reading { layout, arrangement, .. }, notation)) =
        readings.min_by_key(|(reading, _)| Reverse(reading.agreed))
    else {
        let (piles, depth) = (size.ranks(), size.suits());
        let message = format!(
            "No deal was found. It takes all {piles} piles of {depth} cards, as rows, columns or one card a line, \
             and then the moves, with cards written like TS, 10s, S10 or ten of spades."
        );
        return Judgement::default().unclear(None, message);
    };
    let page = Page::read(&text, notation, size);
    let games = page.games(&layout, usize::MAX);
    Replay { rules, page: &page, arrangement, lines: text.lines().collect() }.judge(&games)
}

/// The lines of a deal, how its cards lie, and how many moves that explains.
struct Reading {
    layout: Range<usize>,
    arrangement: Arrangement,
    agreed: usize,
}

fn best_reading(page: &Page) -> Option<Reading> {
    let readings = page.layouts().into_iter().flat_map(|layout| {
        let games = page.games(&layout, SAMPLED_GAMES);
        Arrangement::all(&page.lines[layout.clone()], page.size).into_iter().map(
            move |arrangement| {
                let agreed = games
                    .iter()
                    .flat_map(|game| arrangement.agreement(page, game))
                    .filter(|&agrees| agrees)
                    .count();
                Reading { layout: layout.clone(), arrangement, agreed }
            },
        )
    });
    readings.min_by_key(|reading| Reverse(reading.agreed))
}

struct Replay<'a> {
    rules: Rules,
    page: &'a Page,
    arrangement: Arrangement,
    lines: Vec<&'a str>,
}

impl Replay<'_> {
    fn judge(&self, games: &[Printed]) -> Judgement {
        let mut judgement =
            Judgement { games: games.len() as u64, correct: Some(true), ..Judgement::default() };
        let (mut deals, mut endings, mut unclear) = (Vec::new(), Vec::new(), Vec::new());
        let top = games.first().map_or(0, |first| self.number_of(first.deal.end - 1));
        let opening: HashSet<u64> = self.lines[..top].iter().map(|&line| wording([line])).collect();
        for (printed, index) in games.iter().zip(1..) {
            let (cards, line) =
                (self.arrangement.deck(self.page, printed), self.number_of(printed.deal.start));
            let agreement = self.arrangement.agreement(self.page, printed);
            let Some(game) = Deck::from_cards(self.page.size, &cards)
                .ok()
                .and_then(|deck| self.rules.play(&deck))
            else {
                match self.page.is_tabular(printed.deal.clone()) && agreement.starts_with(&[true])
                    || agreement.starts_with(&[true; 4])
                {
                    true => self.blame_deck(printed, &cards, &mut judgement),
                    false => unclear.push(line),
                }
                continue;
            };
            deals.push((line, cards));
            match moves::compare(self.page, printed, &game, &agreement) {
                Course::Unclear => unclear.push(line),
                Course::Wrong { index, due } => {
                    let (turn, (from, card)) = (printed.turns[index], (due.from, due.card));
                    let message = format!(
                        "Move {} turns {}, but the right card is {card}, from pile {from}.",
                        index + 1,
                        turn.card
                    );
                    judgement.fault("wrong_move", Some(self.number_of(turn.line)), message);
                }
                course @ (Course::Right { used } | Course::Short { used }) => {
                    let stopped_after = matches!(course, Course::Short { .. }).then_some(used);
                    let ending = self.ending(printed, game, used, &opening);
                    endings.push(Ending {
                        stopped_after,
                        is_followed: index < games.len(),
                        ..ending
                    });
                }
            }
        }
        judgement.fingerprint =
            fingerprint(deals.iter().map(|(_, cards)| cards).collect::<Vec<_>>());
        unclear.extend(ending::judge(&endings, &mut judgement));
        shuffle::judge(&deals, self.page.size, &mut judgement);
        judgement.findings.sort_by_key(|finding| finding.line.unwrap_or(usize::MAX));
        // A fault stands only if nearly all the file was understood.
        if games.is_empty()
            || !unclear.is_empty()
                && (judgement.correct == Some(true) || 4 * unclear.len() > games.len())
        {
            let message = "This game could not be followed to its end. After the deal, each card should first be named \
                when it is turned; a board that shows face-down cards, or a file that is cut off, prevents a verdict.";
            return judgement.unclear(unclear.into_iter().min(), message.to_owned());
        }
        judgement
    }

    fn number_of(&self, line: usize) -> usize {
        self.page.lines[line].number
    }

    fn blame_deck(&self, printed: &Printed, cards: &[Card], judgement: &mut Judgement) {
        let deal = printed.deal.clone();
        let missing = Deck::from_cards(self.page.size, cards)
            .err()
            .map_or(String::new(), |error| error.to_string());
        let (line, repeat) = match self.page.first_repeat(deal.clone()) {
            Some(at) => {
                let line =
                    deal.clone().find(|&line| self.page.cards_of(deal.start..line + 1).len() > at);
                (line, format!("{} is dealt twice", self.page.cards_of(deal.clone())[at]))
            }
            None => (None, "A card is from another deck".to_owned()),
        };
        judgement.fault(
            "repeated_card",
            Some(self.number_of(line.unwrap_or(deal.start))),
            format!("{repeat}, and {missing}."),
        );
    }

    /// How `printed` goes on after its first `used` turns.
    fn ending(&self, printed: &Printed, game: Game, used: usize, opening: &HashSet<u64>) -> Ending {
        let (turns, shape) = (&printed.turns, |line: usize| self.page.lines[line].shape);
        let (first_line, last_line) =
            (self.number_of(printed.deal.end - 1), self.number_of(turns[used - 1].line));
        let is_like_move =
            |line: usize| turns[1..used].iter().any(|turn| shape(turn.line) == shape(line));
        let is_close = |line: usize| {
            self.number_of(line) - last_line <= 3 + 2 * (last_line - first_line) / used
        };
        let late = turns.get(used).filter(|turn| {
            turns[used..].iter().take(2).all(|turn| is_like_move(turn.line))
                && is_close(turn.line)
                && !game.turned().contains(&turn.card)
        });
        let during: HashSet<u64> =
            self.lines[first_line..last_line].iter().map(|&line| wording([line])).collect();
        let after = self.lines[last_line..self.lines.len().min(printed.end - 1).max(last_line)]
            .iter()
            .copied();
        let has_cards = |number: usize| {
            self.page.lines.binary_search_by_key(&number, |line| line.number).is_ok()
        };
        let after: Vec<(usize, &str)> = (last_line + 1..)
            .zip(after)
            .take(CLOSING_LINES)
            .filter(|&(number, text)| !text.trim().is_empty() && !has_cards(number))
            .collect();
        // A line without words has no wording to know it by.
        let closing = Closing::read(&after, |wording| {
            wording != 0 && (opening.contains(&wording) || during.contains(&wording))
        });
        let late_line = late.map(|turn| self.number_of(turn.line));
        Ending { game, stopped_after: None, last_line, late_line, is_followed: false, closing }
    }
}
