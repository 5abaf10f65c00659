//! A game told in words, so that anyone can check it by eye.

use std::io::{self, Write};

use cli::Style;
use clock_solitaire::{Card, Game, Move, Swap};

/// The deal, every move, and what is left in each pile.
pub(crate) fn write_play(out: &mut dyn Write, game: &Game, style: Style) -> io::Result<()> {
    let piles = 1..=game.centre();
    let suffix = |pile: usize| {
        if pile == game.centre() { " (centre)" } else { "" }
    };
    writeln!(out, "\nThe deal, with each pile's top card in brackets:")?;
    for pile in piles.clone() {
        let cards = game.pile(pile);
        let under: String =
            cards[1..].iter().map(|&card| format!(" {}", name(card, style))).collect();
        writeln!(out, "  Pile {pile:2}: [{}]{under}{}", name(cards[0], style), suffix(pile))?;
    }
    writeln!(out, "\nThe moves:")?;
    for (Move { card, from, to, .. }, number) in game.moves().zip(1..) {
        if let Some(Swap { king, pile, .. }) = game.swap().filter(|swap| swap.after + 1 == number) {
            let (king, card) = (name(king, style), name(card, style));
            writeln!(
                out,
                "  Second chance: {king} is swapped with {card}, the bottom card of pile {pile}."
            )?;
        }
        let face_up: Vec<String> =
            game.face_up_at(to, number).map(|card| name(card, style)).collect();
        let card = name(card, style);
        let face_up = face_up.join(" ");
        writeln!(
            out,
            "  {number:2}. {card} from pile {from:2} to pile {to:2}, face up there: {face_up}"
        )?;
    }
    writeln!(out, "\nCards left face down:")?;
    for pile in piles {
        writeln!(out, "  Pile {pile:2}: {}", game.face_down_at(pile, game.turned().len()))?;
    }
    writeln!(out)
}

/// The total, the win or the reason for the loss, and how to see it again.
pub(crate) fn ending(game: &Game, replay: &str) -> String {
    let reasons: Vec<String> = game.loops().iter().map(|piles| describe_loop(piles)).collect();
    let outcome = match game.face_down() {
        0 => "You won!".to_owned(),
        _ => format!("You lost: {}.", reasons.join(",\n      and ")),
    };
    format!("Total face down: {}\n{outcome}\nReplay: {replay}\n", game.face_down())
}

fn describe_loop(piles: &[usize]) -> String {
    match piles {
        [pile] => format!("the bottom card of pile {pile} points at its own pile"),
        _ => format!("the bottom cards of piles {} point at each other", cli::join_with_and(piles)),
    }
}

fn name(card: Card, style: Style) -> String {
    let text = if style.fancy { with_symbol(card) } else { card.to_string() };
    if card.suit.is_red() { style.red(text) } else { text }
}

pub(crate) fn with_symbol(card: Card) -> String {
    format!("{}{}", card.rank.letter(), card.suit.symbol())
}
