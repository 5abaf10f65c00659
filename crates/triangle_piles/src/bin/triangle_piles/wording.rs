//! Phrases and charts that several reports share.

use cli::{Chart, counted};
use stats::Frequencies;
use triangle_piles::{CardCount, Game};

/// Moves and rounds differ by the cycle's length, so a user who replays `game` needs both.
pub(crate) fn length_of(game: &Game) -> String {
    let rounds = game.positions().len();
    format!("{}, {}", counted(game.moves() as u64, "move"), counted(rounds as u64, "round"))
}

/// The command that plays `start`, given as arguments.
pub(crate) fn replay(start: &str, cards: CardCount) -> String {
    format!("triangle_piles {start}{}", if cards.is_triangular() { "" } else { " --cycle" })
}

pub(crate) fn moves_histogram(counts: &[u64], heading: &str) -> Chart {
    const MOST_ROWS: usize = 25;
    Chart::histogram(["Moves", heading], Frequencies::of_counts(counts).bins(MOST_ROWS))
}
