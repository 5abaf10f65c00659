//! One printed game beside its replay: the deal, the moves and the end.

use std::collections::HashSet;

use cards::{Card, Deck, DeckSize};
use clock::Game;
use clock::Rules;
use itertools::Itertools;

use super::arrangement::replay;
use super::checks::{DEAL, END, MOVES};
use super::closing::{Claim, Closing};
use super::layout::Layout;
use super::lesson;
use super::split::{Border, Printed};
use super::summary;
use super::tokens::{card, cards_of};
use super::turns::{Omissions, RightMove, Turn, agreement, right_moves};
use crate::{Finding, FindingKind, Kind, Line, Shape};

/// What comes of one printed game.
pub(super) enum Ending {
    Finished(Box<RightGame>),
    /// Nothing after the deal is a move.
    NoGame,
    /// It is wrong, or unclear.
    Failed(Finding),
}

/// A game that was played rightly.
pub(super) struct RightGame {
    pub(super) game: Game,
    /// Those that are printed.
    pub(super) moves: Vec<RightMove>,
    /// Whether the text proves where it ended.
    pub(super) shows_end: bool,
}

impl RightGame {
    /// The index of the line of its last move, among those after the deal.
    pub(super) fn last_move(&self) -> usize {
        self.moves.last().map_or(0, |last| last.at)
    }

    fn finished(self) -> Ending {
        Ending::Finished(Box::new(self))
    }
}

fn unclear_at(line: &Line) -> Ending {
    Ending::Failed(Finding::unclear(line.number))
}

pub(super) fn follow(printed: &Printed, layout: &Layout, rules: Rules) -> Ending {
    let dealt = cards_of(&printed.deal);
    if let Some(first) = printed.deal.first()
        && Deck::from_cards(rules.size(), &dealt).is_none()
    {
        return repeated_card(&printed.deal, rules.size())
            .map_or(unclear_at(first), Ending::Failed);
    }
    let Some(first_line) = printed.rest.first() else {
        return Ending::NoGame;
    };
    let ending = match layout {
        Layout::Moves(arrangement, view, omissions) => {
            let piles = arrangement.piles(&dealt);
            replay(&piles, rules).map(|game| {
                let turns = without_asides(view.turns(printed), piles, &game, &printed.rest);
                match follow_moves(printed, game.clone(), &turns, omissions) {
                    Ending::Failed(fault) if fault.is_fault() => {
                        Ending::Failed(lesson::with_replay(fault, &game, rules))
                    }
                    ending => ending,
                }
            })
        }
        Layout::Summary(arrangement) => {
            replay(&arrangement.piles(&dealt), rules).map(|game| follow_summary(printed, game))
        }
        Layout::Score(arrangement) => {
            let game = replay(&arrangement.piles(&dealt), rules);
            game.map(|game| {
                RightGame {
                    game,
                    moves: Vec::new(),
                    shows_end: false,
                }
                .finished()
            })
        }
        Layout::NoDeal(view) => {
            let turns = view.turns(printed);
            let game =
                piles_that_give(&turns, rules.size()).and_then(|piles| replay(&piles, rules));
            game.map(|game| follow_without_deal(printed, game, &turns))
        }
        Layout::Deal => Some(Ending::NoGame),
    };
    ending.unwrap_or(unclear_at(first_line))
}

fn repeated_card(deal: &[Line], size: DeckSize) -> Option<Finding> {
    let dealt = cards_of(deal);
    let mut missing = Deck::ordered(size).cards().to_vec();
    let is_in_deck = dealt.iter().all(|card| missing.contains(card));
    missing.retain(|card| !dealt.contains(card));
    // Two ranks or suits may only be written alike.
    let is_whole_rank =
        missing.len() == size.suits() && missing.iter().map(|card| card.rank).all_equal();
    let is_whole_suit =
        missing.len() == size.ranks() && missing.iter().map(|card| card.suit).all_equal();
    if !is_in_deck || is_whole_rank || is_whole_suit {
        return None;
    }
    let mut seen = HashSet::new();
    for line in deal {
        if let Some(again) = line
            .all(Kind::Card)
            .map(card)
            .find(|&card| !seen.insert(card))
        {
            let message = format!(
                "{again:#} is dealt twice, and {:#} is missing.",
                missing.first()?
            );
            return Some(DEAL.fault(FindingKind::RepeatedCard, line.number, message));
        }
    }
    None
}

/// Leaves out cards from print statements that never show a right move, such as a list of those
/// left over.
fn without_asides(
    mut turns: Vec<Turn>,
    piles: Vec<Vec<Card>>,
    game: &Game,
    lines: &[Line],
) -> Vec<Turn> {
    let mut right_shapes: HashSet<Shape> = HashSet::new();
    for (index, agrees) in agreement(piles, &turns).into_iter().enumerate() {
        let turn = turns[index];
        let is_right = game
            .turned()
            .get(index)
            .is_some_and(|&due| agrees || due == turn.card);
        if is_right {
            right_shapes.insert(lines[turn.at].shape);
        }
    }
    turns.retain(|turn| {
        right_shapes.contains(&lines[turn.at].shape) || game.turned().contains(&turn.card)
    });
    turns
}

fn follow_moves(printed: &Printed, game: Game, turns: &[Turn], omissions: &Omissions) -> Ending {
    let shown = omissions.shown(&game);
    let moves = right_moves(&game, &shown, turns);
    let due = shown.get(moves.len()).copied();
    let next_turn = turns.get(moves.len());
    let so_far = RightGame {
        game,
        moves,
        shows_end: true,
    };
    let parting = Parting {
        printed,
        so_far: &so_far,
        closing: Closing::new(&printed.rest, so_far.last_move(), &HashSet::new()),
    };
    match (due, next_turn) {
        (Some(_), None) if so_far.moves.is_empty() => Ending::NoGame,
        (Some(due), None) => parting.without_move(due),
        (Some(due), Some(turn)) => parting.at_another_card(due, turn),
        (None, Some(turn)) if parting.is_extra(turn) => parting.after_the_end(turn),
        (None, _) => so_far.finished(),
    }
}

/// The place where the printed moves and the replay part.
struct Parting<'a> {
    printed: &'a Printed<'a>,
    so_far: &'a RightGame,
    closing: Closing<'a>,
}

impl Parting<'_> {
    fn game(&self) -> &Game {
        &self.so_far.game
    }

    /// The lines from the last right move on.
    fn lines(&self) -> &[Line<'_>] {
        &self.printed.rest[self.so_far.last_move()..]
    }

    /// The lines from the last right move to `turn`.
    fn lines_up_to(&self, turn: &Turn) -> &[Line<'_>] {
        &self.printed.rest[self.so_far.last_move()..=turn.at]
    }

    fn has_right_total(&self) -> bool {
        self.closing.states(self.game().face_down())
    }

    /// Lines that are not in play, such as `...` or a heading, set the next card apart.
    fn runs_on_to(&self, turn: &Turn) -> bool {
        self.so_far.moves.len() < 2
            || self
                .lines_up_to(turn)
                .iter()
                .all(|line| self.closing.is_in_play(line))
    }

    /// The move of index `due` is not printed, and nor is any other.
    fn without_move(&self, due: usize) -> Ending {
        let game = self.game();
        let made = self.so_far.moves.last().map_or(0, |last| last.index) + 1;
        let left = game.size().cards() - made;
        let stops_at_a_king = game.turned()[made - 1].rank.number() == game.centre();
        // After one move, a running count cannot be told from a score.
        let can_have_score = made > 1 || stops_at_a_king;
        let has_score = can_have_score && (self.closing.states(made) || self.closing.states(left));
        let has_claim = self.lines().iter().any(|line| Claim::of(line).is_some());
        let has_stopped = match self.printed.border {
            Border::Cut => false,
            Border::NextGame => stops_at_a_king,
            Border::EndOfRun => {
                stops_at_a_king || !cards_of(self.lines()).contains(&game.turned()[due])
            }
        };
        let is_over = has_score || has_claim || has_stopped;
        if is_over && !self.has_right_total() {
            early_end(game, made, &self.lines()[0])
        } else {
            unclear_at(&self.lines()[0])
        }
    }

    /// `turn` stands where the move of index `due` should.
    fn at_another_card(&self, due: usize, turn: &Turn) -> Ending {
        let game = self.game();
        let line = &self.printed.rest[turn.at];
        let due_card = game.turned()[due];
        let is_first = self.so_far.moves.is_empty();
        let mut lists = self
            .lines_up_to(turn)
            .iter()
            .flat_map(|line| line.lists(Kind::Card));
        let is_named_otherwise =
            !is_first && lists.any(|list| list.len() == 1 && card(&list[0]) == due_card);
        let has_skipped_some = !self.runs_on_to(turn) && self.has_right_total();
        if is_named_otherwise || has_skipped_some {
            return unclear_at(line);
        }
        let outer_pile = (1..game.centre()).find(|&pile| game.pile(pile)[0] == turn.card);
        let message = match outer_pile.filter(|_| is_first) {
            Some(pile) => format!("Play starts at pile {pile}, not at the centre."),
            None => {
                let pile = game.moves().nth(due).map_or(0, |step| step.from);
                format!(
                    "Move {} turns {:#}, but it should turn {due_card:#}, the top card of pile {pile}.",
                    due + 1,
                    turn.card
                )
            }
        };
        let fault = MOVES.fault(FindingKind::WrongMove, line.number, message);
        Ending::Failed(lesson::with_moves(
            fault,
            game,
            due,
            format!("{:#}", turn.card),
        ))
    }

    /// Whether `turn`, which follows the last move, turns a card that should stay face down.
    fn is_extra(&self, turn: &Turn) -> bool {
        !self.game().turned().contains(&turn.card) && !self.has_right_total()
    }

    fn after_the_end(&self, turn: &Turn) -> Ending {
        let line = &self.printed.rest[turn.at];
        let may_be_next_deal =
            self.printed.border == Border::Cut && self.printed.deal[0].shape == line.shape;
        let is_an_aside = !self.runs_on_to(turn) && self.lines()[0].shape != line.shape;
        if may_be_next_deal || is_an_aside {
            return unclear_at(line);
        }
        let message = format!(
            "{:#} is turned, but the game has ended with the last king.",
            turn.card
        );
        Ending::Failed(END.fault(FindingKind::LateEnd, line.number, message))
    }
}

fn follow_summary(printed: &Printed, game: Game) -> Ending {
    let moves = game.turned().len();
    let has_right_score = summary::has_right_score(printed, &game);
    let made = summary::moves_made(printed, &game);
    // The last board may be printed before the last move.
    if let Some(made) = made.filter(|made| made + 1 < moves && !has_right_score) {
        let mut lines = printed.rest.iter().filter(|line| line.has_words());
        let line = lines.rfind(|line| line.numbers().any(|number| number as usize == made));
        return early_end(&game, made, line.unwrap_or(&printed.rest[0]));
    }
    RightGame {
        game,
        moves: Vec::new(),
        shows_end: made == Some(moves) || has_right_score,
    }
    .finished()
}

/// One of the deals in which `turns` are the first moves.
fn piles_that_give(turns: &[Turn], size: DeckSize) -> Option<Vec<Vec<Card>>> {
    let mut piles = vec![Vec::new(); size.ranks()];
    let mut pile = size.ranks() - 1;
    for turn in turns {
        let cards = piles
            .get_mut(pile)
            .filter(|cards| cards.len() < size.suits())?;
        cards.push(turn.card);
        pile = turn.card.rank.number() - 1;
    }
    let deck = Deck::ordered(size);
    let mut others = deck
        .cards()
        .iter()
        .filter(|&&card| turns.iter().all(|turn| turn.card != card));
    for cards in &mut piles {
        cards.extend(others.by_ref().take(size.suits() - cards.len()));
    }
    Some(piles)
}

/// `game` starts with `turns`. Whatever it turns after them is made up.
fn follow_without_deal(printed: &Printed, game: Game, turns: &[Turn]) -> Ending {
    let Some(last) = turns.last() else {
        return Ending::NoGame;
    };
    if turns.len() == game.turned().len() && game.swap().is_none() {
        let moves = turns
            .iter()
            .enumerate()
            .map(|(index, turn)| RightMove { index, at: turn.at });
        return RightGame {
            game,
            moves: moves.collect(),
            shows_end: true,
        }
        .finished();
    }
    let closing = Closing::new(&printed.rest, last.at, &HashSet::new());
    let stops_short = turns.len() < game.turned().len();
    if stops_short && closing.names_total(game.size().cards() - turns.len()) {
        early_end(&game, turns.len(), &printed.rest[last.at])
    } else {
        unclear_at(&printed.rest[last.at])
    }
}

fn early_end(game: &Game, made: usize, line: &Line) -> Ending {
    let face_up = game.face_up_at(game.centre(), made).count();
    let kings = game.size().suits();
    let message = format!(
        "The game stops after move {made}, with {face_up} of the {kings} kings face up. It should go on to the last."
    );
    Ending::Failed(END.fault(FindingKind::EarlyEnd, line.number, message))
}
