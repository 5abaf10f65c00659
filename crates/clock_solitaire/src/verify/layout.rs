//! Finding the way of reading a transcript that explains the most of it.

use std::collections::HashMap;

use cards::{Card, Deck};
use grading::{Kind, Line, once_only};

use super::arrangement::Arrangement;
use super::closing::TOTAL;
use super::notation::cards_of;
use super::split::{Printed, Reader, Span, has_rows_of};
use super::turns::{Omissions, Source, Turn, agreement, boards, right_moves};
use crate::game::Game;
use crate::rules::Rules;

/// The layout is chosen on the first games.
const SAMPLE_GAMES: usize = 20;
const SAMPLE_BYTES: usize = 1 << 20;
/// So many scores do not follow a replay by chance.
const ENOUGH_SCORES: usize = 5;

/// How much a program prints, and how.
pub(super) enum Layout {
    /// The deal and each move.
    Moves(Arrangement, Source, Omissions),
    /// The deal, and then only the last board, the last card or a score.
    Summary(Arrangement),
    /// The deal and one score, in too few games to rule out chance.
    Score(Arrangement),
    /// The deal, and nothing that follows from it.
    Deal,
    /// Each move, but no deal.
    NoDeal(Source),
}

/// The layout of the transcript, and its games.
pub(super) fn find(reader: &Reader, rules: Rules) -> (Layout, Vec<Span>) {
    let sample_end = reader.transcript.end_within(0, SAMPLE_BYTES);
    let samples: Vec<Vec<Printed>> = (reader.candidate_deals().iter())
        .map(|model| {
            let spans = reader.split_at_deals(model, sample_end);
            spans.iter().take(SAMPLE_GAMES).map(|span| reader.printed(span)).collect()
        })
        .filter(|games: &Vec<Printed>| !games.is_empty())
        .collect();
    let found = (samples.iter().find_map(|games| Some((with_moves(games, rules)?, games))))
        .or_else(|| samples.iter().find_map(|games| Some((with_summary(games, rules)?, games))))
        .or_else(|| {
            let games = samples.first().filter(|games| is_a_table(&games[0].deal, rules))?;
            Some((Layout::Deal, games))
        });
    match (found, commonest_label(reader)) {
        (Some((layout, games)), _) => {
            (layout, reader.split_at_deals(&games[0].deal, reader.transcript.lines()))
        }
        (None, Some(source)) => {
            (Layout::NoDeal(source), reader.split_at_ends(|line| source.cards(line).next()))
        }
        (None, None) => (Layout::Deal, Vec::new()),
    }
}

/// Of equals the first, which is the most usual.
fn first_best<T, K: Ord>(items: impl Iterator<Item = T>, score: impl Fn(&T) -> K) -> Option<T> {
    items.min_by_key(|item| std::cmp::Reverse(score(item)))
}

/// The best reading of the moves, if its turns agree with the deals too well for chance.
fn with_moves(games: &[Printed], rules: Rules) -> Option<Layout> {
    let arrangements = Arrangement::all(&games[0].deal, rules.size());
    let deals: Vec<Vec<Card>> = games.iter().map(|game| cards_of(&game.deal)).collect();
    let is_whole_deck = Deck::from_cards(rules.size(), &deals[0]).is_ok();
    let readings = Source::all(games).into_iter().filter_map(|source| {
        let turns: Vec<Vec<Turn>> = games.iter().map(|game| source.turns(game)).collect();
        let agreeing = |arrangement: &Arrangement| {
            let each = deals
                .iter()
                .zip(&turns)
                .map(|(deal, turns)| agreement(arrangement.piles(deal), turns));
            each.flatten().filter(|&agrees| agrees).count()
        };
        let arrangement = first_best(arrangements.iter(), |arrangement| agreeing(arrangement))?;
        let right = agreeing(arrangement);
        let wrong = turns.iter().map(Vec::len).sum::<usize>() - right;
        let is_usual = arrangement.order.is_sorted();
        // Out of the usual order, a few cards fit one arrangement or another by chance.
        let fewest = if !is_whole_deck {
            8
        } else if is_usual {
            2
        } else {
            4
        };
        if right < fewest || turns.iter().all(|turns| turns.len() < 2) {
            return None;
        }
        let replays = deals.iter().map(|deal| replay(&arrangement.piles(deal), rules));
        let played: Vec<(Game, &Vec<Turn>)> =
            replays.zip(&turns).filter_map(|(game, turns)| Some((game?, turns))).collect();
        let explained = |omissions: &Omissions| {
            played.iter().fold((0, 0), |(games, moves), (game, turns)| {
                let shown = omissions.shown(game);
                let right = right_moves(game, &shown, turns).len();
                (games + usize::from(right == shown.len() && right > 0), moves + right)
            })
        };
        // Omissions could also hide a game that stops early, so the most moves come first.
        let omissions = first_best(Omissions::all(), |omissions| {
            (explained(omissions).1, explained(omissions).0)
        })?;
        let is_explained = wrong == 0 && is_usual || explained(&omissions).0 == games.len();
        // Rows of a last board, whose face-up cards lead to the next row, can agree in part.
        let fewest_to_accuse = if is_usual { 8 } else { 20 };
        if !is_explained && (right < fewest_to_accuse || right <= 2 * wrong) {
            return None;
        }
        // Games that fit from end to end count first, and then how well the turns agree.
        let score = (explained(&omissions).0, 4 * right as isize - wrong as isize);
        Some((score, Layout::Moves(arrangement.clone(), source, omissions)))
    });
    first_best(readings, |reading| reading.0).map(|(_, layout)| layout)
}

/// The arrangement under which every game's summary lies on its replay.
fn with_summary(games: &[Printed], rules: Rules) -> Option<Layout> {
    let arrangements = Arrangement::all(&games[0].deal, rules.size());
    // The moves of a won game are a whole deck too.
    let last_card = cards_of(&games[0].deal).pop()?;
    if last_card.rank.number() == rules.size().ranks() && !is_a_table(&games[0].deal, rules) {
        return None;
    }
    let usual = &arrangements[..Arrangement::USUAL];
    let tried = if games.len() < ENOUGH_SCORES { usual } else { &arrangements };
    let game_of = |arrangement: &Arrangement, printed: &Printed| {
        replay(&arrangement.piles(&cards_of(&printed.deal)), rules)
    };
    // Only if all arrangements that fit give the same totals: a nearly won board fits several.
    let fitting = |fits: &dyn Fn(&Printed, &Game) -> bool| {
        let total = |arrangement: &Arrangement, printed: &Printed| {
            let game = game_of(arrangement, printed)?;
            fits(printed, &game).then(|| game.face_down())
        };
        let mut all = tried.iter().filter_map(|arrangement| {
            let totals: Option<Vec<usize>> =
                games.iter().map(|printed| total(arrangement, printed)).collect();
            Some((arrangement, totals?))
        });
        let (first, totals) = all.next()?;
        all.all(|other| other.1 == totals).then(|| first.clone())
    };
    if games.len() >= ENOUGH_SCORES {
        let is_near = |printed: &Printed, game: &Game| {
            scores(printed).any(|(score, _)| {
                score.abs_diff(game.face_down()) <= 1 || score == game.turned().len()
            })
        };
        let fits = |printed: &Printed, game: &Game| stop(printed, game).is_some();
        return fitting(&fits).or_else(|| fitting(&is_near)).map(Layout::Summary);
    }
    let is_total = |printed: &Printed, game: &Game| {
        scores(printed).any(|(score, words)| score == game.face_down() && TOTAL.fit(words))
    };
    let ends = |printed: &Printed, game: &Game| stop(printed, game) == Some(game.turned().len());
    let summary = fitting(&|printed, game| ends(printed, game) && is_total(printed, game));
    // A misread board can make every card seem moved, so a board alone proves no win.
    let is_lost = |arrangement: &Arrangement| {
        let mut replays = games.iter().filter_map(|printed| game_of(arrangement, printed));
        replays.any(|game| game.face_down() > 0)
    };
    let summary = summary.or_else(|| fitting(&ends).filter(is_lost)).map(Layout::Summary);
    summary.or_else(|| fitting(&is_total).map(Layout::Score))
}

/// The numbers printed once after the deal, with their words.
pub(super) fn scores<'a>(printed: &Printed<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    once_only(&printed.rest)
        .flat_map(Line::described_numbers)
        .map(|(_, value, words)| (value as usize, words))
}

/// After how many moves of `game` the last board stands, or the card named with that count came.
pub(super) fn stop(printed: &Printed, game: &Game) -> Option<usize> {
    let on_board =
        boards(printed).pop().filter(|(_, gone)| !gone.is_empty()).and_then(|(_, gone)| {
            let moved = |moves: usize| {
                game.moves().take(moves).filter(|step| step.from != step.to).map(|step| step.card)
            };
            let fits = |moves: &usize| {
                // A board of face-down cards alone also loses those that stay at their pile.
                let turned = &game.turned()[..*moves];
                moved(*moves).all(|card| gone.contains(&card))
                    && gone.iter().all(|card| turned.contains(card))
            };
            (1..=game.turned().len()).rfind(fits)
        });
    on_board.or_else(|| {
        let mut singles = once_only(&printed.rest).filter(|line| line.all(Kind::Card).count() == 1);
        let last = cards_of(std::slice::from_ref(singles.next()?))[0];
        let moves = 1 + game.turned().iter().position(|&card| card == last)?;
        scores(printed).any(|(score, _)| score == moves).then_some(moves)
    })
}

/// Whether `deal` can only be one: a row for each pile, or a column.
fn is_a_table(deal: &[Line], rules: Rules) -> bool {
    has_rows_of(deal, rules.size().suits()) || has_rows_of(deal, rules.size().ranks())
}

/// The word that most often stands before a card that it has not lately stood before.
fn commonest_label(reader: &Reader) -> Option<Source> {
    let lines = reader.game_lines(0..reader.transcript.lines());
    let singles =
        || lines.iter().flat_map(|line| line.lists(Kind::Card)).filter(|list| list.len() == 1);
    let mut seen: HashMap<u64, (isize, Vec<u32>)> = HashMap::new();
    for token in singles().flatten() {
        let (score, cards) = seen.entry(token.label).or_default();
        *score += if cards.iter().rev().take(13).any(|&card| card == token.value) { -1 } else { 1 };
        cards.push(token.value);
    }
    first_best(singles().map(|list| list[0].label), |label| seen[label].0).map(Source::First)
}

/// The game that `piles` give, each with its top card first, if they make a whole deck.
pub(super) fn replay(piles: &[Vec<Card>], rules: Rules) -> Option<Game> {
    let rounds = (0..rules.size().suits()).rev();
    let cards: Vec<Card> =
        rounds.flat_map(|depth| piles.iter().map(move |pile| pile[depth])).collect();
    rules.play(&Deck::from_cards(rules.size(), &cards).ok()?)
}
