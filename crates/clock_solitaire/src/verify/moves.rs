//! Comparing the cards that a program turned with those that its deal gives.

use cards::Card;

use super::games::{Page, Printed, Turn};
use crate::game::{Game, Move};

/// So many right moves in a row cannot be chance.
const CONVINCING: usize = 6;

/// How the printed moves stand to the right ones.
#[derive(Clone, Copy)]
pub(super) enum Course {
    /// The turns after the first `used` come after the game's end.
    Right {
        used: usize,
    },
    /// The first `used` turns are right, and then play stops.
    Short {
        used: usize,
    },
    Wrong {
        index: usize,
        due: Move,
    },
    Unclear,
}

/// `agreement` tells for each turn whether it follows from the one before.
pub(super) fn compare(page: &Page, printed: &Printed, game: &Game, agreement: &[bool]) -> Course {
    let (mut moves, turns): (Vec<Move>, _) = (game.moves().collect(), &printed.turns);
    // A swapped king is first named when it is swapped.
    if let Some(swap) = game.swap() {
        moves[swap.after..].rotate_right(1);
    }
    // Some programs word a king, the first card or one that stays at its pile without naming it.
    type Filter<'a> = dyn Fn(usize, &Move) -> bool + 'a;
    let left_out: [&Filter; 5] = [
        &|_, _| false,
        &|at, _| at == 0,
        &|at, _| at + 1 == moves.len(),
        &|_, step| step.to == game.centre(),
        &|_, step| step.to == step.from,
    ];
    for (is_left_out, least) in left_out.into_iter().zip([1, 3, 3, 3, 3]) {
        let named: Vec<Card> = moves
            .iter()
            .enumerate()
            .filter(|(at, step)| !is_left_out(*at, step))
            .map(|(_, step)| step.card)
            .collect();
        if named.len() >= least && turns.iter().take(named.len()).map(|turn| &turn.card).eq(&named)
        {
            return Course::Right { used: named.len() };
        }
    }
    let index = turns.iter().zip(&moves).take_while(|(turn, step)| turn.card == step.card).count();
    let Some(stray) = turns.get(index) else {
        return if index > 0 { Course::Short { used: index } } else { Course::Unclear };
    };
    let is_like_move = |other: &Turn| {
        turns
            .iter()
            .take(if index == 0 { 2 } else { index })
            .any(|turn| page.lines[turn.line].shape.wording == page.lines[other.line].shape.wording)
    };
    // Cards shown when the game is over are on lines of another kind, and follow no order.
    let played = turns
        .iter()
        .zip(agreement)
        .rposition(|(turn, &agrees)| agrees && is_like_move(turn))
        .map_or(0, |last| last + 1);
    let played = played.max(turns.iter().take_while(|turn| is_like_move(turn)).count());
    let agreed = agreement[..played].iter().filter(|&&agrees| agrees).count();
    let is_alone = page.lines[stray.line].shape.cards <= 2
        || index > 0 && page.lines[turns[index - 1].line].shape.cards > 2;
    let is_mostly_right = agreed >= 3 && 10 * agreed >= 7 * played;
    match () {
        () if played > index
            && (is_mostly_right || index >= 3 * CONVINCING)
            && (is_alone || is_like_move(stray)) =>
        {
            Course::Wrong { index, due: moves[index] }
        }
        () if index >= CONVINCING && !is_like_move(stray) => Course::Short { used: index },
        () => Course::Unclear,
    }
}
