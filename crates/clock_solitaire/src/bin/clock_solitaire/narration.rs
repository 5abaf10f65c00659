//! A game told in words, so that anyone can check it by eye.

use cli::Style;
use clock_solitaire::{Card, Game, Move, Swap};
use itertools::Itertools;

/// The deal, every move, and what is left in each pile.
pub(crate) fn play(game: &Game, style: Style) -> String {
    let piles = 1..=game.centre();
    let suffix = |pile: usize| {
        if pile == game.centre() {
            " (centre)"
        } else {
            ""
        }
    };
    // In a deck with tens, other cards are padded to their width.
    let padding = |card: Card| {
        if game.centre() >= 10 && card.rank.number() != 10 {
            " "
        } else {
            ""
        }
    };
    let padded = |card: Card| format!("{}{}", padding(card), name(card, style));
    let mut text = "\nThe deal, with each pile's top card in brackets:\n".to_owned();
    for pile in piles.clone() {
        let cards = game.pile(pile);
        let under: String = cards[1..]
            .iter()
            .map(|&card| format!(" {}", padded(card)))
            .collect();
        let top = format!("{}[{}]", padding(cards[0]), name(cards[0], style));
        text += &format!("  Pile {pile:2}: {top}{under}{}\n", suffix(pile));
    }
    text += "\nThe moves:\n";
    for (Move { card, from, to, .. }, number) in game.moves().zip(1..) {
        if let Some(Swap { king, pile, .. }) = game.swap().filter(|swap| swap.after + 1 == number) {
            let (king, card) = (name(king, style), name(card, style));
            let bottom = format!("the bottom card of pile {pile}");
            text += &format!("  Second chance: {king} is swapped with {card}, {bottom}.\n");
        }
        text += &format!(
            "  {number:2}. {} from pile {from:2} to pile {to:2}, ",
            padded(card)
        );
        let face_up = game
            .face_up_at(to, number)
            .map(|card| format!(" {}", name(card, style)));
        text += &format!("face up there:{}\n", face_up.collect::<String>());
    }
    text += "\nCards left face down:\n";
    for pile in piles {
        text += &format!(
            "  Pile {pile:2}: {}\n",
            game.face_down_at(pile, game.turned().len())
        );
    }
    text
}

/// The total, the win or the reason for the loss, and how to see it again.
pub(crate) fn ending(game: &Game, replay: &str) -> String {
    let reasons: String = game
        .loops()
        .iter()
        .map(|piles| describe_loop(piles))
        .collect();
    let outcome = match game.face_down() {
        0 => "You won!".to_owned(),
        _ => format!("You lost: some bottom cards form a loop.{reasons}"),
    };
    format!(
        "Total face down: {}\n{outcome}\nReplay: {replay}\n",
        game.face_down()
    )
}

/// The bottom card of each of `piles` names the next.
fn describe_loop(piles: &[usize]) -> String {
    let step = |(index, (pile, next)): (usize, (&usize, &usize))| {
        let rank = match next {
            1 => "an ace".to_owned(),
            8 => "an 8".to_owned(),
            11 => "a jack".to_owned(),
            12 => "a queen".to_owned(),
            number => format!("a {number}"),
        };
        match index {
            0 => format!("\n  Pile {pile}'s bottom card is {rank}"),
            _ if index % 3 == 0 => format!(",\n    pile {pile}'s is {rank}"),
            _ => format!(", pile {pile}'s is {rank}"),
        }
    };
    piles
        .iter()
        .circular_tuple_windows()
        .enumerate()
        .map(step)
        .collect::<String>()
        + "."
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
    format!("{card:#}").replace(card.suit.letter(), &card.suit.symbol().to_string())
}
