//! Finding the way of reading a transcript that explains the most of it.

use std::cmp::Reverse;
use std::collections::HashMap;

use cards::{Card, Deck};
use grading::{Kind, Line, once_only};

use super::arrangement::Arrangement;
use super::closing::{Score, TOTAL_WORDS};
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

/// How many turns must agree with the deals before a reading is believed.
struct Threshold {
    /// Where it explains the games.
    to_explain: usize,
    /// Where it would accuse. Rows of a last board, whose face-up cards lead to the next row, can
    /// agree in part.
    to_accuse: usize,
}

const IN_RANK_ORDER: Threshold = Threshold {
    to_explain: 2,
    to_accuse: 8,
};
/// There are many other orders, so a few cards fit one or another by chance.
const IN_ANOTHER_ORDER: Threshold = Threshold {
    to_explain: 4,
    to_accuse: 20,
};
/// Cards that are no whole deck may be no deal either.
const WITHOUT_A_WHOLE_DECK: usize = 8;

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

/// The layout of the transcript, and its games. The layouts that show the most are tried first.
pub(super) fn find(reader: &Reader, rules: Rules) -> (Layout, Vec<Span>) {
    let deals = reader.candidate_deals();
    let samples: Vec<Sample> = deals
        .iter()
        .filter_map(|deal| Sample::new(reader, deal, rules))
        .collect();
    for try_layout in [Sample::with_moves, Sample::with_summary] {
        for sample in &samples {
            if let Some(layout) = try_layout(sample) {
                return (layout, sample.all_games(reader));
            }
        }
    }
    if let Some(sample) = samples.first().filter(|sample| sample.is_a_table()) {
        return (Layout::Deal, sample.all_games(reader));
    }
    let Some(source) = commonest_label(reader) else {
        return (Layout::Deal, Vec::new());
    };
    (
        Layout::NoDeal(source),
        reader.split_at_ends(|line| source.cards(line).next()),
    )
}

/// The first games, if their deals are printed like one stretch of lines.
struct Sample<'a> {
    rules: Rules,
    games: Vec<Printed<'a>>,
    deals: Vec<Vec<Card>>,
    arrangements: Vec<Arrangement>,
}

/// One way to find the moves, and how well it fits a sample.
struct Reading<'a> {
    arrangement: &'a Arrangement,
    source: Source,
    omissions: Omissions,
    /// The turns whose card lies where the turn before leads, and the others.
    agreeing: usize,
    disagreeing: usize,
    /// The games that it explains from end to end.
    whole_games: usize,
}

impl<'a> Sample<'a> {
    fn new(reader: &Reader<'a>, deal: &[Line], rules: Rules) -> Option<Self> {
        let spans = reader.split_at_deals(deal, reader.transcript.end_within(0, SAMPLE_BYTES));
        let games: Vec<Printed> = spans
            .iter()
            .take(SAMPLE_GAMES)
            .map(|span| reader.printed(span))
            .collect();
        let deals = games.iter().map(|game| cards_of(&game.deal)).collect();
        let arrangements = Arrangement::all(&games.first()?.deal, rules.size());
        Some(Self {
            rules,
            games,
            deals,
            arrangements,
        })
    }

    fn all_games(&self, reader: &Reader) -> Vec<Span> {
        reader.split_at_deals(&self.games[0].deal, reader.transcript.lines())
    }

    /// Whether the deal can only be one: a row for each pile, or a column.
    fn is_a_table(&self) -> bool {
        let (deal, size) = (&self.games[0].deal, self.rules.size());
        has_rows_of(deal, size.suits()) || has_rows_of(deal, size.ranks())
    }

    fn replays(&self, arrangement: &Arrangement) -> impl Iterator<Item = Option<Game>> {
        self.deals
            .iter()
            .map(|deal| replay(&arrangement.piles(deal), self.rules))
    }

    /// The reading that explains the most whole games, and then the most turns. A few games among
    /// many may be whole by chance.
    fn with_moves(&self) -> Option<Layout> {
        let readings = Source::all(&self.games)
            .into_iter()
            .filter_map(|source| self.read(source));
        let best = first_best(
            readings.filter(|reading| self.is_believable(reading)),
            |reading| {
                let whole_games =
                    Some(reading.whole_games).filter(|whole| 4 * whole >= self.games.len());
                (
                    whole_games,
                    4 * reading.agreeing as isize - reading.disagreeing as isize,
                )
            },
        )?;
        Some(Layout::Moves(
            best.arrangement.clone(),
            best.source,
            best.omissions,
        ))
    }

    /// The best reading in which `source` shows the cards turned.
    fn read(&self, source: Source) -> Option<Reading<'_>> {
        let turns: Vec<Vec<Turn>> = self.games.iter().map(|game| source.turns(game)).collect();
        turns.iter().find(|turns| turns.len() > 1)?;
        let count_agreeing = |arrangement: &&Arrangement| {
            let games = self.deals.iter().zip(&turns);
            let all = games.flat_map(|(deal, turns)| agreement(arrangement.piles(deal), turns));
            all.filter(|&agrees| agrees).count()
        };
        let arrangement = first_best(self.arrangements.iter(), count_agreeing)?;
        let agreeing = count_agreeing(&arrangement);
        let disagreeing = turns.iter().map(Vec::len).sum::<usize>() - agreeing;

        let replays: Vec<Option<Game>> = self.replays(arrangement).collect();
        // Omissions could also hide an early end, so the most moves come first. They explain
        // nothing if more games still stop short: in one game of 13 the last two kings adjoin.
        let explained = |omissions: &Omissions| {
            let (mut moves, mut whole_games, mut short_games) = (0, 0, 0);
            for (game, turns) in replays.iter().zip(&turns) {
                let Some(game) = game else { continue };
                let shown = omissions.shown(game);
                let right = right_moves(game, &shown, turns).len();
                moves += right;
                whole_games += usize::from(right == shown.len() && right > 0);
                short_games +=
                    usize::from(right == turns.len() && (1..shown.len()).contains(&right));
            }
            (
                moves,
                if short_games > whole_games {
                    0
                } else {
                    whole_games
                },
            )
        };
        let omissions = first_best(Omissions::all(), explained)?;
        let (_, whole_games) = explained(&omissions);
        Some(Reading {
            arrangement,
            source,
            omissions,
            agreeing,
            disagreeing,
            whole_games,
        })
    }

    fn is_believable(&self, reading: &Reading) -> bool {
        let Reading {
            agreeing,
            disagreeing,
            whole_games,
            ..
        } = *reading;
        let is_usual = reading.arrangement.order.is_sorted();
        let threshold = if is_usual {
            IN_RANK_ORDER
        } else {
            IN_ANOTHER_ORDER
        };
        let is_whole_deck = Deck::from_cards(self.rules.size(), &self.deals[0]).is_some();
        if !is_whole_deck && agreeing < WITHOUT_A_WHOLE_DECK {
            false
        } else if disagreeing == 0 && is_usual || whole_games == self.games.len() {
            agreeing >= threshold.to_explain
        } else {
            agreeing >= threshold.to_accuse && agreeing > 2 * disagreeing
        }
    }

    /// The arrangement under which every game's summary lies on its replay.
    fn with_summary(&self) -> Option<Layout> {
        // The moves of a won game are a whole deck too.
        let ends_with_a_king = self.deals[0].last()?.rank.number() == self.rules.size().ranks();
        if ends_with_a_king && !self.is_a_table() {
            return None;
        }
        if self.games.len() >= ENOUGH_SCORES {
            let stops_somewhere = |printed: &Printed, game: &Game| stop(printed, game).is_some();
            let found = self
                .fitting(stops_somewhere)
                .or_else(|| self.fitting(has_near_score));
            return found.map(Layout::Summary);
        }
        // A misread board can make every card seem moved, so a board alone proves no win.
        let has_a_loss = |arrangement: &Arrangement| {
            self.replays(arrangement)
                .flatten()
                .any(|game| game.face_down() > 0)
        };
        self.fitting(|printed, game| stops_at_the_end(printed, game) && names_total(printed, game))
            .or_else(|| self.fitting(stops_at_the_end).filter(has_a_loss))
            .map(Layout::Summary)
            .or_else(|| self.fitting(names_total).map(Layout::Score))
    }

    /// An arrangement under which every game `fits`. A nearly won board fits several, and then all
    /// must give the same totals.
    fn fitting(&self, fits: fn(&Printed, &Game) -> bool) -> Option<Arrangement> {
        let tried = if self.games.len() < ENOUGH_SCORES {
            Arrangement::USUAL
        } else {
            usize::MAX
        };
        let totals = |arrangement: &Arrangement| -> Option<Vec<usize>> {
            let total = |(printed, game): (_, Option<Game>)| {
                Some(game.filter(|game| fits(printed, game))?.face_down())
            };
            self.games
                .iter()
                .zip(self.replays(arrangement))
                .map(total)
                .collect()
        };
        let mut all = self
            .arrangements
            .iter()
            .take(tried)
            .filter_map(|one| Some((one, totals(one)?)));
        let (first, first_totals) = all.next()?;
        all.all(|(_, totals)| totals == first_totals)
            .then(|| first.clone())
    }
}

fn stops_at_the_end(printed: &Printed, game: &Game) -> bool {
    stop(printed, game) == Some(game.turned().len())
}

fn names_total(printed: &Printed, game: &Game) -> bool {
    scores(printed).any(|score| score.value == game.face_down() && TOTAL_WORDS.fit(score.words))
}

fn has_near_score(printed: &Printed, game: &Game) -> bool {
    let is_near = |score: usize| score.abs_diff(game.face_down()) <= 1;
    scores(printed).any(|score| is_near(score.value) || score.value == game.turned().len())
}

/// Of equals the first, which is the most usual.
fn first_best<T, K: Ord>(items: impl Iterator<Item = T>, score: impl Fn(&T) -> K) -> Option<T> {
    items.min_by_key(|item| Reverse(score(item)))
}

/// The numbers printed once after the deal.
pub(super) fn scores<'a>(printed: &Printed<'a>) -> impl Iterator<Item = Score<'a>> {
    once_only(&printed.rest).flat_map(Score::all_in)
}

/// After how many moves of `game` the printed one stops, going by its last board or its last card.
pub(super) fn stop(printed: &Printed, game: &Game) -> Option<usize> {
    stop_by_board(printed, game).or_else(|| stop_by_card(printed, game))
}

fn stop_by_board(printed: &Printed, game: &Game) -> Option<usize> {
    let (_, gone) = boards(printed).pop().filter(|(_, gone)| !gone.is_empty())?;
    (1..=game.turned().len()).rfind(|&moves| {
        let mut moved = game.moves().take(moves).filter(|step| step.from != step.to);
        // A board of face-down cards alone also loses those that stay at their pile.
        moved.all(|step| gone.contains(&step.card))
            && gone
                .iter()
                .all(|card| game.turned()[..moves].contains(card))
    })
}

/// The card must be named with the count of moves that it came at.
fn stop_by_card(printed: &Printed, game: &Game) -> Option<usize> {
    let mut singles = once_only(&printed.rest).filter(|line| line.all(Kind::Card).count() == 1);
    let last = cards_of(std::slice::from_ref(singles.next()?))[0];
    let moves = 1 + game.turned().iter().position(|&card| card == last)?;
    scores(printed)
        .any(|score| score.value == moves)
        .then_some(moves)
}

/// The word that most often stands before a card that it has not lately stood before.
fn commonest_label(reader: &Reader) -> Option<Source> {
    let lines = reader.game_lines(0..reader.transcript.lines());
    let singles = || {
        lines
            .iter()
            .flat_map(|line| line.lists(Kind::Card))
            .filter(|list| list.len() == 1)
    };
    let mut seen: HashMap<u64, (isize, Vec<u32>)> = HashMap::new();
    for token in singles().flatten() {
        let (score, cards) = seen.entry(token.label).or_default();
        *score += if cards.iter().rev().take(13).any(|&card| card == token.value) {
            -1
        } else {
            1
        };
        cards.push(token.value);
    }
    first_best(singles().map(|list| list[0].label), |label| seen[label].0).map(Source::First)
}

/// The game that `piles` give, each with its top card first, if they make a whole deck.
pub(super) fn replay(piles: &[Vec<Card>], rules: Rules) -> Option<Game> {
    let rounds = (0..rules.size().suits()).rev();
    let cards: Vec<Card> = rounds
        .flat_map(|depth| piles.iter().map(move |pile| pile[depth]))
        .collect();
    rules.play(&Deck::from_cards(rules.size(), &cards)?)
}
