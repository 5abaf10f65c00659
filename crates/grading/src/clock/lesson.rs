//! What helps a student to find a wrong move: the right moves, and the game to replay.

use cards::DeckSize;
use clock::{Game, Rules};
use itertools::Itertools;

use crate::beside::{self, Compared, MOVES_SHOWN};
use crate::finding::Finding;

/// `fault` with the last moves of `game` up to that of index `wrong`, which is `printed` instead.
pub(super) fn with_moves(fault: Finding, game: &Game, wrong: usize, printed: String) -> Finding {
    let moves = game.moves().zip(1..).take(wrong + 1);
    let mut compared: Vec<Compared> = moves
        .skip((wrong + 1).saturating_sub(MOVES_SHOWN))
        .map(|(step, number)| Compared {
            number,
            printed: format!("{:#}", step.card),
            right: format!(
                "{:#} from pile {} to pile {}",
                step.card, step.from, step.to
            ),
        })
        .collect();
    if let Some(last) = compared.last_mut() {
        last.printed = printed;
    }
    Finding {
        excerpt: beside::table(&compared),
        ..fault
    }
}

/// `fault` with the command that narrates `game`, which is played by these `rules`.
pub(super) fn with_replay(fault: Finding, game: &Game, rules: Rules) -> Finding {
    let size = rules.size();
    let mut from_the_bottom = Vec::new();
    for depth in 0..size.suits() {
        let piles = (1..=game.centre()).rev();
        from_the_bottom.extend(piles.map(|pile| game.pile(pile)[depth]));
    }
    let deck = from_the_bottom.iter().format(" ");
    let mut command = format!("echo {deck} | clock_solitaire --deal -");
    if size != DeckSize::FULL {
        command += &format!(" --ranks {} --suits {}", size.ranks(), size.suits());
    }
    if rules.has_second_chance() {
        command += " --second-chance";
    }
    Finding {
        replay: Some(command),
        ..fault
    }
}
