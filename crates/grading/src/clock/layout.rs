//! Finding the way of reading a transcript that explains the most of it.

use std::cmp::Reverse;
use std::collections::HashMap;

use cards::{Card, Deck, Rank};
use clock::Game;
use clock::Rules;

use super::arrangement::{Arrangement, replay};
use super::split::{Printed, Reader, Span, has_rows_of};
use super::summary::{has_near_score, names_total, stops_at_the_end, stops_somewhere};
use super::tokens::cards_of;
use super::turns::{Omissions, Turn, agreement, right_moves};
use super::view::View;
use crate::{Kind, Label, Line, Token};

/// The layout is chosen on the first games.
pub(super) const SAMPLE_GAMES: usize = 20;
const SAMPLE_BYTES: usize = 1 << 20;
/// So many scores do not follow a replay by chance.
const ENOUGH_SCORES: usize = 5;
/// A wrong reading may explain a few games whole by chance, but not one game of so many.
const GAMES_A_WHOLE_ONE: usize = 4;
/// A turn that agrees with its deal outweighs so many that do not, since a bug spoils several.
const AGREEMENT_WEIGHT: isize = 4;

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
    Moves(Arrangement, View, Omissions),
    /// The deal, and then only the last board, the last card or a score.
    Summary(Arrangement),
    /// The deal and one score, in too few games to rule out chance.
    Score(Arrangement),
    /// The deal, and nothing that follows from it.
    Deal,
    /// Each move, but no deal.
    NoDeal(View),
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
    match commonest_label(reader).map(View::First) {
        Some(view) => (
            Layout::NoDeal(view),
            reader.split_at_ends(|line| view.cards(line).next()),
        ),
        None => (Layout::Deal, Vec::new()),
    }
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
    view: View,
    omissions: Omissions,
    /// The turns whose card lies where the turn before leads.
    agreeing: usize,
    disagreeing: usize,
    whole_games: usize,
}

/// How much of a sample a reading explains. More moves come first, since omissions could also
/// hide an early end.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Explained {
    moves: usize,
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
        let deal = &self.games[0].deal;
        let size = self.rules.size();
        has_rows_of(deal, size.suits()) || has_rows_of(deal, size.ranks())
    }

    fn replays(&self, arrangement: &Arrangement) -> impl Iterator<Item = Option<Game>> {
        self.deals
            .iter()
            .map(|deal| replay(&arrangement.piles(deal), self.rules))
    }

    fn with_moves(&self) -> Option<Layout> {
        let readings = View::all(&self.games)
            .into_iter()
            .filter_map(|view| self.read(view));
        let believable = readings.filter(|reading| self.is_believable(reading));
        let best = first_best(believable, |reading| self.merit_of(reading))?;
        Some(Layout::Moves(
            best.arrangement.clone(),
            best.view,
            best.omissions,
        ))
    }

    /// The whole games that `reading` explains come first, and then its turns.
    fn merit_of(&self, reading: &Reading) -> (usize, isize) {
        let is_beyond_chance = GAMES_A_WHOLE_ONE * reading.whole_games >= self.games.len();
        let whole_games = if is_beyond_chance {
            reading.whole_games
        } else {
            0
        };
        (
            whole_games,
            AGREEMENT_WEIGHT * reading.agreeing as isize - reading.disagreeing as isize,
        )
    }

    /// The best reading in which `view` finds the cards turned.
    fn read(&self, view: View) -> Option<Reading<'_>> {
        let turns: Vec<Vec<Turn>> = self.games.iter().map(|game| view.turns(game)).collect();
        if turns.iter().all(|turns| turns.len() <= 1) {
            return None;
        }
        let arrangement = first_best(self.arrangements.iter(), |one| {
            self.count_agreeing(one, &turns)
        })?;
        let agreeing = self.count_agreeing(arrangement, &turns);
        let disagreeing = turns.iter().map(Vec::len).sum::<usize>() - agreeing;

        let replays: Vec<Option<Game>> = self.replays(arrangement).collect();
        let omissions = first_best(Omissions::all(), |omissions| {
            explained(omissions, &replays, &turns)
        })?;
        let whole_games = explained(&omissions, &replays, &turns).whole_games;
        Some(Reading {
            arrangement,
            view,
            omissions,
            agreeing,
            disagreeing,
            whole_games,
        })
    }

    fn count_agreeing(&self, arrangement: &Arrangement, turns: &[Vec<Turn>]) -> usize {
        let games = self.deals.iter().zip(turns);
        games
            .flat_map(|(deal, turns)| agreement(arrangement.piles(deal), turns))
            .filter(|&agrees| agrees)
            .count()
    }

    fn is_believable(&self, reading: &Reading) -> bool {
        let is_whole_deck = Deck::from_cards(self.rules.size(), &self.deals[0]).is_some();
        if !is_whole_deck && reading.agreeing < WITHOUT_A_WHOLE_DECK {
            return false;
        }
        let is_in_rank_order = reading.arrangement.order.is_sorted();
        let threshold = if is_in_rank_order {
            IN_RANK_ORDER
        } else {
            IN_ANOTHER_ORDER
        };
        let explains_each_move = is_in_rank_order && reading.disagreeing == 0;
        let explains_each_game = reading.whole_games == self.games.len();
        if explains_each_move || explains_each_game {
            reading.agreeing >= threshold.to_explain
        } else {
            reading.agreeing >= threshold.to_accuse && reading.agreeing > 2 * reading.disagreeing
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
            return self
                .fitting(stops_somewhere)
                .or_else(|| self.fitting(has_near_score))
                .map(Layout::Summary);
        }
        let with_total = self
            .fitting(|printed, game| stops_at_the_end(printed, game) && names_total(printed, game));
        // A misread board can make every card seem moved, so a board alone proves no win.
        let proven = with_total.or_else(|| {
            self.fitting(stops_at_the_end)
                .filter(|one| self.has_a_loss(one))
        });
        proven
            .map(Layout::Summary)
            .or_else(|| self.fitting(names_total).map(Layout::Score))
    }

    fn has_a_loss(&self, arrangement: &Arrangement) -> bool {
        self.replays(arrangement)
            .flatten()
            .any(|game| game.face_down() > 0)
    }

    /// An arrangement under which every game `fits`. A nearly won board fits several, and then all
    /// must give the same totals.
    fn fitting(&self, fits: fn(&Printed, &Game) -> bool) -> Option<Arrangement> {
        let tried = if self.games.len() < ENOUGH_SCORES {
            Arrangement::USUAL
        } else {
            usize::MAX
        };
        let arrangements = self.arrangements.iter().take(tried);
        let mut fitting =
            arrangements.filter_map(|one| Some((one, self.totals_if_all_fit(one, fits)?)));
        let (first, first_totals) = fitting.next()?;
        fitting
            .all(|(_, totals)| totals == first_totals)
            .then(|| first.clone())
    }

    fn totals_if_all_fit(
        &self,
        arrangement: &Arrangement,
        fits: fn(&Printed, &Game) -> bool,
    ) -> Option<Vec<usize>> {
        let mut totals = Vec::new();
        for (printed, game) in self.games.iter().zip(self.replays(arrangement)) {
            totals.push(game.filter(|game| fits(printed, game))?.face_down());
        }
        Some(totals)
    }
}

fn explained(omissions: &Omissions, replays: &[Option<Game>], turns: &[Vec<Turn>]) -> Explained {
    let mut explained = Explained::default();
    let mut short_games = 0;
    let mut right_starts = 0;
    let mut wrong_starts = 0;
    for (game, turns) in replays.iter().zip(turns) {
        let Some(game) = game else { continue };
        let shown = omissions.shown(game);
        let right = right_moves(game, &shown, turns).len();
        explained.moves += right;
        right_starts += usize::from(right > 0);
        wrong_starts += usize::from(right == 0 && !turns.is_empty());
        if right > 0 && right == shown.len() {
            explained.whole_games += 1;
        } else if right > 0 && right == turns.len() {
            short_games += 1;
        }
    }
    // A game that starts at the wrong pile looks, once in 13 times, as if its first move were left out.
    if wrong_starts > right_starts {
        return Explained::default();
    }
    // Omissions explain nothing if more games still stop short: in one of 13, the last two kings adjoin.
    if short_games > explained.whole_games {
        explained.whole_games = 0;
    }
    explained
}

/// Of equals the first, which is the most usual.
fn first_best<T, K: Ord>(items: impl Iterator<Item = T>, merit: impl Fn(&T) -> K) -> Option<T> {
    items.min_by_key(|item| Reverse(merit(item)))
}

/// The cards that one label has stood before.
#[derive(Default)]
struct LabelUse {
    cards: Vec<u32>,
    /// How many of those it had not lately stood before, less the others.
    novelty: isize,
}

/// The word that most often stands before a lone card that it has not lately stood before.
fn commonest_label(reader: &Reader) -> Option<Label> {
    let lines = reader.game_lines(0..reader.transcript.lines());
    let lists = lines.iter().flat_map(|line| line.lists(Kind::Card));
    let lone_cards: Vec<&Token> = lists.filter(|list| list.len() == 1).flatten().collect();
    let mut uses: HashMap<Label, LabelUse> = HashMap::new();
    for token in &lone_cards {
        let used = uses.entry(token.label).or_default();
        let is_repeat = used
            .cards
            .iter()
            .rev()
            .take(Rank::ALL.len())
            .any(|&card| card == token.value);
        used.novelty += if is_repeat { -1 } else { 1 };
        used.cards.push(token.value);
    }
    first_best(lone_cards.iter().map(|token| token.label), |label| {
        uses[label].novelty
    })
}
