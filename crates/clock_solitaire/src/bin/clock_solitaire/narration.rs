//! A game told in words, so that anyone can check it by eye.

use cli::Style;
use clock_solitaire::{Card, DeckSize, Game, Move};
use itertools::Itertools;

/// So many links of a loop fit on a line.
const LINKS_A_LINE: usize = 3;

/// The deal, every move, and what is left in each pile.
pub(crate) fn play(game: &Game, style: Style) -> String {
    let mut text = "\nThe deal, with each pile's top card in brackets:\n".to_owned();
    for pile in 1..=game.centre() {
        text += &pile_line(game, pile, style);
    }
    text += "\nThe moves:\n";
    for (step, number) in game.moves().zip(1..) {
        if let Some(swap) = game.swap().filter(|swap| swap.after + 1 == number) {
            text += &format!(
                "  Second chance: {} is swapped with {}, the bottom card of pile {}.\n",
                name(swap.king, style),
                name(step.card, style),
                swap.pile
            );
        }
        text += &move_line(game, step, number, style);
    }
    text += "\nCards left face down:\n";
    for pile in 1..=game.centre() {
        let face_down = game.face_down_at(pile, game.turned().len());
        text += &format!("  Pile {pile:2}: {face_down}\n");
    }
    text
}

fn pile_line(game: &Game, pile: usize, style: Style) -> String {
    let cards = game.pile(pile);
    let mut line = format!(
        "  Pile {pile:2}: {}[{}]",
        padding(game, cards[0]),
        name(cards[0], style)
    );
    for &card in &cards[1..] {
        line += &format!(" {}{}", padding(game, card), name(card, style));
    }
    if pile == game.centre() {
        line += " (centre)";
    }
    line + "\n"
}

fn move_line(game: &Game, step: Move, number: usize, style: Style) -> String {
    let Move { card, from, to, .. } = step;
    let face_up = game
        .face_up_at(to, number)
        .map(|card| name(card, style))
        .join(" ");
    format!(
        "  {number:2}. {}{} from pile {from:2} to pile {to:2}, face up there: {face_up}\n",
        padding(game, card),
        name(card, style)
    )
}

/// In a deck with tens, other cards are padded to their width.
fn padding(game: &Game, card: Card) -> &'static str {
    if game.centre() >= 10 && card.rank.number() != 10 {
        " "
    } else {
        ""
    }
}

/// The total, the win or the reason for the loss, and how to see it again.
pub(crate) fn ending(game: &Game, replay: &str) -> String {
    let total = game.face_down();
    let outcome = if total == 0 {
        "You won!\n".to_owned()
    } else {
        loss(game)
    };
    format!("Total face down: {total}\n{outcome}Replay: {replay}\n")
}

fn loss(game: &Game) -> String {
    let which = if game.size().suits() == DeckSize::FULL.suits() {
        "fourth"
    } else {
        "last"
    };
    let mut text = format!(
        "You lost: the {which} {} came with cards still face down.\n\
         Why: a pile's bottom card is turned only when all of the pile's rank have come.\n",
        rank_name(game.centre())
    );
    for piles in game.loops() {
        text += &describe_loop(&piles);
    }
    text
}

/// The bottom card of each of `piles` names the next, which therefore waits for it.
fn describe_loop(piles: &[usize]) -> String {
    let waiting = piles[0];
    let rank = rank_name(waiting);
    let holders = piles.iter().rev().copied().collect_vec();
    if piles.len() == 1 {
        return format!("  Pile {waiting} waits for the {rank} at its own bottom.\n");
    }
    let mut text = format!(
        "  Pile {waiting} waits for the {rank} at the bottom of pile {}",
        holders[0]
    );
    for (index, (pile, holder)) in holders.iter().tuple_windows().enumerate() {
        text += if index % LINKS_A_LINE == 0 {
            ",\n    "
        } else {
            ", "
        };
        if *holder == waiting {
            text += "and ";
        }
        text += &format!("pile {pile} for pile {holder}");
    }
    text + ".\n"
}

fn rank_name(number: usize) -> String {
    match number {
        1 => "ace".to_owned(),
        11 => "jack".to_owned(),
        12 => "queen".to_owned(),
        13 => "king".to_owned(),
        _ => number.to_string(),
    }
}

fn name(card: Card, style: Style) -> String {
    let text = if style.fancy {
        with_symbol(card)
    } else {
        format!("{card:#}")
    };
    if card.suit.is_red() {
        style.red(text)
    } else {
        text
    }
}

pub(crate) fn with_symbol(card: Card) -> String {
    match card.rank.number() {
        10 => format!("10{}", card.suit.symbol()),
        _ => format!("{}{}", card.rank.letter(), card.suit.symbol()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pile_of_a_loop_waits_for_the_one_that_holds_its_card() {
        assert_eq!(
            describe_loop(&[1]),
            "  Pile 1 waits for the ace at its own bottom.\n"
        );
        assert_eq!(
            describe_loop(&[4, 12, 5]),
            "  Pile 4 waits for the 4 at the bottom of pile 5,\n    pile 5 for pile 12, and pile 12 for pile 4.\n"
        );
    }
}
