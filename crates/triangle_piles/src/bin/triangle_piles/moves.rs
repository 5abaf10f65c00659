//! What `census` and `simulate` both say about games' lengths.

use cli::{Bar, Chart, counted};
use stats::{Frequencies, Summary};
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

/// The most bars in a report's text.
pub(crate) const MOST_BARS: usize = 25;

/// How many `things` took 0, 1, 2, ... moves.
pub(crate) fn moves_histogram(counts: &[u64], things: &str, most_bars: usize) -> Chart {
    let bins = Frequencies::of_counts(counts).histogram(most_bars);
    let bars = bins.into_iter().map(|bin| Bar::counting(bin.label, bin.start, bin.count));
    let summary = Summary::of_counts(counts);
    Chart {
        mean: Some(summary.figures(summary.sample_sd(), None).mean),
        axes: ["Moves to a cycle".into(), things.into()],
        ..Chart::new(&["Moves", things], bars.collect())
    }
}
