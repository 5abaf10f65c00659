//! How many games are played of one program.

use std::time::Duration;

/// Unless the user chooses, at least so many games are played.
pub(crate) const MIN_GAMES: usize = 20;
/// In so many games, a fault that shows in one game of 30 is missed once in 25,000 times.
const MAX_CHEAP_GAMES: usize = 300;
/// Games are cheap while together they have taken less than this.
const CHEAP: Duration = Duration::from_secs(5);
/// So many clock games are all lost once in 15,000 times.
const MAX_GAMES_FOR_A_WIN: usize = 120;
/// While a win is awaited, the games are judged again after so many more.
const GAMES_BETWEEN_LOOKS: usize = 4;
/// A program that has hit a limit so often would only take more time.
const MAX_STOPPED_RUNS: usize = 2;
/// No game is added to a transcript of this size, so that it stays within its limits.
const MAX_BYTES: usize = 32 << 20;
const MAX_LINES: usize = 1_000_000;
/// A transcript of this size takes long enough to judge, so further games are not cheap.
const MAX_CHEAP_BYTES: usize = 8 << 20;

/// What a judge expects of further games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlook {
    /// They may show a fault that is rare.
    Open,
    /// They may also show the first win.
    AwaitsWin,
    /// They would show nothing, since those so far cannot be followed.
    Pointless,
    /// Most of those so far repeat another.
    Repeats,
}

/// What a judge has found in the runs so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameCounts {
    /// How many runs there were.
    pub(crate) runs: usize,
    /// The games that were followed to their end.
    pub(crate) followed: usize,
    /// The games whose start was seen.
    pub(crate) dealt: usize,
    /// How many of those starts differ.
    pub(crate) different: usize,
}

impl Outlook {
    /// What the `counts` say, in any game.
    pub(crate) fn of(counts: GameCounts) -> Self {
        let do_most_repeat = counts.dealt > 1 && 2 * counts.different <= counts.dealt;
        let are_most_followed = 2 * counts.followed > counts.runs;
        if do_most_repeat {
            Self::Repeats
        } else if are_most_followed {
            Self::Open
        } else {
            Self::Pointless
        }
    }
}

/// The games so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Played {
    pub(crate) games: usize,
    /// The time of the runs, and of waiting for new seconds. Waiting for a core is not counted.
    pub(crate) cost: Duration,
    pub(crate) stopped_runs: usize,
    pub(crate) bytes: usize,
    pub(crate) lines: usize,
}

impl Played {
    /// Whether the program keeps hitting a limit.
    pub(crate) fn is_hopeless(self) -> bool {
        self.stopped_runs >= MAX_STOPPED_RUNS
    }

    fn is_cheap(self) -> bool {
        self.games < MAX_CHEAP_GAMES && self.cost < CHEAP && self.bytes < MAX_CHEAP_BYTES
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// How many games the user asked for, if they did.
    pub(crate) chosen: Option<usize>,
}

impl Plan {
    pub(crate) fn wants_more(self, played: Played, outlook: Outlook) -> bool {
        if played.is_hopeless() || played.bytes > MAX_BYTES || played.lines > MAX_LINES {
            return false;
        }
        if let Some(chosen) = self.chosen {
            return played.games < chosen;
        }
        played.games < MIN_GAMES
            || match outlook {
                Outlook::Open => played.is_cheap(),
                Outlook::AwaitsWin => played.is_cheap() || played.games < MAX_GAMES_FOR_A_WIN,
                Outlook::Pointless | Outlook::Repeats => false,
            }
    }

    /// Whether a judge should now be asked for a new outlook. That takes time too.
    pub(crate) fn wants_outlook(self, played: Played, outlook: Outlook) -> bool {
        let first_look = self.chosen.unwrap_or(MIN_GAMES).min(MIN_GAMES);
        let plays_only_for_a_win =
            self.chosen.is_none() && outlook == Outlook::AwaitsWin && !played.is_cheap();
        let is_later_look =
            plays_only_for_a_win && played.games.is_multiple_of(GAMES_BETWEEN_LOOKS);
        played.games == first_look || is_later_look
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The games that are played if each takes so many `milliseconds`, and the first win is game `win`.
    fn games(chosen: Option<usize>, milliseconds: u64, win: usize, settled: Outlook) -> usize {
        let plan = Plan { chosen };
        let mut played = Played::default();
        let mut outlook = Outlook::Open;
        while plan.wants_more(played, outlook) {
            played.games += 1;
            played.cost += Duration::from_millis(milliseconds);
            if plan.wants_outlook(played, outlook) {
                outlook = if played.games < win {
                    Outlook::AwaitsWin
                } else {
                    settled
                };
            }
        }
        played.games
    }

    #[test]
    fn games_are_played_while_they_are_cheap_or_a_win_is_awaited() {
        for (chosen, milliseconds, win, outlook, played) in [
            (None, 5, 1, Outlook::Open, 300),
            (None, 50, 1, Outlook::Open, 100),
            (None, 1000, 1, Outlook::Open, 20),
            (None, 1000, 30, Outlook::Open, 32),
            (None, 1000, 999, Outlook::Open, 120),
            (None, 5, 1, Outlook::Pointless, 20),
            (None, 5, 1, Outlook::Repeats, 20),
            (Some(3), 5, 999, Outlook::Open, 3),
            (Some(500), 1000, 1, Outlook::Repeats, 500),
        ] {
            assert_eq!(
                games(chosen, milliseconds, win, outlook),
                played,
                "{chosen:?} {milliseconds} {win}"
            );
        }
    }

    #[test]
    fn a_program_that_hits_a_limit_twice_plays_no_more() {
        let played = |stopped_runs| Played {
            games: 2,
            stopped_runs,
            ..Played::default()
        };
        assert!(Plan { chosen: Some(9) }.wants_more(played(1), Outlook::Open));
        assert!(!Plan { chosen: Some(9) }.wants_more(played(2), Outlook::Open));
    }
}
