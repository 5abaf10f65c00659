//! What several commands say about moves.

use charts::{Chart, Landmark};
use cli::counted;
use stats::{Bin, Summary};
use triangle_piles::{CardCount, Game, Partition};

/// Moves and rounds differ by the cycle's length, so a user who replays `game` needs both.
pub(crate) fn length_of(game: &Game) -> String {
    let rounds = game.positions().len();
    format!(
        "{}, {}",
        counted(game.moves() as u64, "move"),
        counted(rounds as u64, "round")
    )
}

/// The command that plays `start`, given as arguments.
pub(crate) fn replay(start: &str, cards: CardCount) -> String {
    let cycle = if cards.is_triangular() {
        ""
    } else {
        " --cycle"
    };
    format!("triangle_piles {start}{cycle}")
}

/// Where a game of so many `cards` ends.
pub(crate) fn goal(cards: u16) -> &'static str {
    let is_triangular = CardCount::new(cards.into()).is_ok_and(CardCount::is_triangular);
    if is_triangular {
        "the staircase"
    } else {
        "a cycle"
    }
}

/// The place, among the piles `after` a move, of the one that it made. On a tie that is the
/// leftmost, since a move lays it down on the left and sorting slides it no further than it must.
pub(crate) fn new_pile(before: &Partition, after: &Partition) -> usize {
    after
        .piles()
        .partition_point(|&pile| usize::from(pile) > before.piles().len())
}

/// The most bars in a report's text.
pub(crate) const MAX_BARS: usize = 25;

/// How many `things` took 0, 1, 2, ... moves.
pub(crate) fn moves_histogram(cards: u16, counts: &[u64], things: &str, max_bars: usize) -> Chart {
    // The counts stop short at the most moves, so a last bar that reached past it would look low.
    let bins = Bin::ending_with(counts, max_bars).into_iter();
    let bars = bins.map(|(bin, count)| bin.bar().counting(count));
    let summary = Summary::of_counts(counts);
    let figures = summary.figures(summary.sample_sd(), None);
    Chart {
        mean: Some(Landmark::new(figures.mean_value, figures.mean)),
        axes: [format!("Moves to {}", goal(cards)), things.into()],
        ..Chart::new(&["Moves", things], bars.collect())
    }
}
