//! One printed game beside its replay: the deal, the moves and the end.

use std::collections::HashSet;

use cards::{Card, Deck};
use grading::{Finding, Kind, Line};

use super::checks::{DEAL, END, MOVES};
use super::closing::{Claim, Closing};
use super::layout::{Layout, replay, scores, stop};
use super::notation::{card, cards_of};
use super::split::{Border, Printed};
use super::turns::{Omissions, Turn, agreement, right_moves};
use crate::game::Game;
use crate::rules::Rules;

/// A right game, or `None` if nothing after the deal is a move. Otherwise it is wrong or unclear.
pub(super) type Followed = Result<Option<RightGame>, Finding>;

/// A game that was played rightly.
pub(super) struct RightGame {
    pub(super) game: Game,
    /// For each move shown, its index and that of its line after the deal.
    pub(super) moves: Vec<(usize, usize)>,
    /// Whether the text proves where it ended.
    pub(super) shows_end: bool,
}

pub(super) fn follow(printed: &Printed, layout: &Layout, rules: Rules) -> Followed {
    let dealt = cards_of(&printed.deal);
    if let Some(first) = printed.deal.first()
        && Deck::from_cards(rules.size(), &dealt).is_none()
    {
        return Err(repeated_card(&printed.deal, rules).unwrap_or(Finding::unclear(first.number)));
    }
    let unclear = || Finding::unclear(printed.rest.first().map_or(1, |line| line.number));
    match layout {
        Layout::Moves(arrangement, source, omissions) => {
            let piles = arrangement.piles(&dealt);
            let game = replay(&piles, rules).ok_or_else(unclear)?;
            let turns = without_asides(source.turns(printed), piles, &game, &printed.rest);
            follow_moves(printed, game, &turns, *omissions)
        }
        Layout::Summary(arrangement) | Layout::Score(arrangement) => {
            let game = replay(&arrangement.piles(&dealt), rules).ok_or_else(unclear)?;
            follow_summary(printed, game, matches!(layout, Layout::Summary(_)))
        }
        Layout::NoDeal(source) => {
            let turns = source.turns(printed);
            let game = piles_that_give(&turns, rules).and_then(|piles| replay(&piles, rules));
            follow_without_deal(printed, game.ok_or_else(unclear)?, &turns)
        }
        Layout::Deal => Ok(None),
    }
}

fn repeated_card(deal: &[Line], rules: Rules) -> Option<Finding> {
    let dealt = cards_of(deal);
    let mut missing = Deck::ordered(rules.size()).cards().to_vec();
    let is_in_deck = dealt.iter().all(|card| missing.contains(card));
    missing.retain(|card| !dealt.contains(card));
    // Two ranks or suits may only be written alike.
    let is_whole_rank = missing.len() == rules.size().suits()
        && missing.iter().all(|card| card.rank == missing[0].rank);
    let is_whole_suit = missing.len() == rules.size().ranks()
        && missing.iter().all(|card| card.suit == missing[0].suit);
    if !is_in_deck || is_whole_rank || is_whole_suit {
        return None;
    }
    let mut seen = HashSet::new();
    deal.iter().find_map(|line| {
        let again = line
            .all(Kind::Card)
            .map(card)
            .find(|&card| !seen.insert(card))?;
        let message = format!(
            "{again:#} is dealt twice, and {:#} is missing.",
            missing.first()?
        );
        Some(DEAL.fault("repeated_card", line.number, message))
    })
}

/// Leaves out cards from print statements that never show a right move, such as a list of those
/// left over.
fn without_asides(
    mut turns: Vec<Turn>,
    piles: Vec<Vec<Card>>,
    game: &Game,
    lines: &[Line],
) -> Vec<Turn> {
    let agrees = agreement(piles, &turns);
    let is_right = |&(index, turn): &(usize, &Turn)| {
        game.turned().get(index) == Some(&turn.card) || agrees[index] && index < game.turned().len()
    };
    let proven: HashSet<u64> = turns
        .iter()
        .enumerate()
        .filter(is_right)
        .map(|(_, turn)| lines[turn.at].shape)
        .collect();
    turns.retain(|turn| {
        proven.contains(&lines[turn.at].shape) || game.turned().contains(&turn.card)
    });
    turns
}

fn follow_moves(printed: &Printed, game: Game, turns: &[Turn], omissions: Omissions) -> Followed {
    let lines = &printed.rest;
    let shown = omissions.shown(&game);
    let moves = right_moves(&game, &shown, turns);
    let last_line = moves.last().map_or(0, |&(_, at)| at);
    let closing = Closing::new(lines, last_line, &HashSet::new());
    let has_right_score = closing.states(game.face_down());
    // Lines of a kind not seen in play, such as `...` or a heading, set the next card apart.
    let runs_on_to = |turn: &Turn| {
        moves.len() < 2
            || lines[last_line..=turn.at]
                .iter()
                .all(|line| closing.is_in_play(line))
    };

    match (shown.get(moves.len()), turns.get(moves.len())) {
        (Some(_), None) if moves.is_empty() => Ok(None),
        (Some(&index), None) => {
            let made = moves[moves.len() - 1].0 + 1;
            let left = game.size().cards() - made;
            let stops_at_a_king = game.turned()[made - 1].rank.number() == game.centre();
            // After one move, a running count cannot be told from a score.
            let has_score =
                (made > 1 || stops_at_a_king) && (closing.states(made) || closing.states(left));
            let has_claim = lines[last_line..]
                .iter()
                .any(|line| Claim::of(line).is_some());
            let has_stopped = match printed.border {
                Border::Cut => false,
                Border::NextGame => stops_at_a_king,
                Border::EndOfRun => {
                    stops_at_a_king
                        || !cards_of(&lines[last_line..]).contains(&game.turned()[index])
                }
            };
            if !has_right_score && (has_score || has_claim || has_stopped) {
                early_end(&game, made, &lines[last_line])
            } else {
                Err(Finding::unclear(lines[last_line].number))
            }
        }
        (Some(&index), Some(turn)) => {
            let due = game.turned()[index];
            let between = lines[last_line..=turn.at]
                .iter()
                .flat_map(|line| line.lists(Kind::Card));
            let is_named_otherwise = between
                .filter(|list| list.len() == 1)
                .any(|list| card(&list[0]) == due);
            if is_named_otherwise && !moves.is_empty() || !runs_on_to(turn) && has_right_score {
                return Err(Finding::unclear(lines[turn.at].number));
            }
            let pile = game.moves().nth(index).map_or(0, |step| step.from);
            let message = match wrong_start(&game, turns).filter(|_| moves.is_empty()) {
                Some(pile) => format!("Play starts at pile {pile}, not at the centre."),
                None => format!(
                    "Move {} turns {:#}, but it should turn {due:#}, the top card of pile {pile}.",
                    index + 1,
                    turn.card
                ),
            };
            Err(MOVES.fault("wrong_move", lines[turn.at].number, message))
        }
        (None, Some(turn)) if !game.turned().contains(&turn.card) && !has_right_score => {
            let next_shape = lines[turn.at].shape;
            let may_be_next_deal =
                printed.border == Border::Cut && printed.deal[0].shape == next_shape;
            if may_be_next_deal || !runs_on_to(turn) && lines[last_line].shape != next_shape {
                return Err(Finding::unclear(lines[turn.at].number));
            }
            let message = format!(
                "{:#} is turned, but the game ended with the last king on line {}.",
                turn.card, lines[last_line].number
            );
            Err(END.fault("late_end", lines[turn.at].number, message))
        }
        (None, _) => Ok(Some(RightGame {
            game,
            moves,
            shows_end: true,
        })),
    }
}

/// The outer pile whose top card is turned first.
fn wrong_start(game: &Game, turns: &[Turn]) -> Option<usize> {
    (1..game.centre()).find(|&pile| game.pile(pile)[0] == turns[0].card)
}

fn follow_summary(printed: &Printed, game: Game, is_beyond_chance: bool) -> Followed {
    let moves = game.turned().len();
    let has_right_score =
        scores(printed).any(|score| score.value == moves || score.value == game.face_down());
    let stop = stop(printed, &game);
    match (stop, printed.rest.last()) {
        (_, None) => Ok(None),
        // The last board may be printed before the last move.
        (Some(made), Some(_)) if made + 1 < moves && is_beyond_chance && !has_right_score => {
            let states_it = |line: &&Line| {
                line.numbers().any(|number| number as usize == made) && line.has_words()
            };
            let line = printed
                .rest
                .iter()
                .rfind(states_it)
                .unwrap_or(&printed.rest[0]);
            early_end(&game, made, line)
        }
        _ => {
            let shows_end = is_beyond_chance && (stop == Some(moves) || has_right_score);
            Ok(Some(RightGame {
                game,
                moves: Vec::new(),
                shows_end,
            }))
        }
    }
}

/// One of the deals in which `turns` are the first moves.
fn piles_that_give(turns: &[Turn], rules: Rules) -> Option<Vec<Vec<Card>>> {
    let size = rules.size();
    let mut piles = vec![Vec::new(); size.ranks()];
    let mut pile = size.ranks() - 1;
    for turn in turns {
        piles
            .get_mut(pile)
            .filter(|cards| cards.len() < size.suits())?
            .push(turn.card);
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
fn follow_without_deal(printed: &Printed, game: Game, turns: &[Turn]) -> Followed {
    let Some(last) = turns.last() else {
        return Ok(None);
    };
    if turns.len() == game.turned().len() && game.swap().is_none() {
        let moves = turns.iter().map(|turn| turn.at).enumerate().collect();
        return Ok(Some(RightGame {
            game,
            moves,
            shows_end: true,
        }));
    }
    let closing = Closing::new(&printed.rest, last.at, &HashSet::new());
    if turns.len() < game.turned().len() && closing.names_total(game.size().cards() - turns.len()) {
        early_end(&game, turns.len(), &printed.rest[last.at])
    } else {
        Err(Finding::unclear(printed.rest[last.at].number))
    }
}

fn early_end(game: &Game, made: usize, line: &Line) -> Followed {
    let message = format!(
        "The game stops after move {made}, with {} of the {} kings face up. It should go on to the last.",
        game.face_up_at(game.centre(), made).count(),
        game.size().suits()
    );
    Err(END.fault("early_end", line.number, message))
}
