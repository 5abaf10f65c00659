//! Judging what another program printed, by replaying its deals. docs/grading.md has the method.

mod arrangement;
mod checks;
mod closing;
mod details;
mod follow;
mod layout;
mod notation;
mod pile_counts;
mod result_file;
mod runs;
mod script;
mod shuffle;
mod split;
mod stats_program;
#[cfg(test)]
mod tests;
mod turns;
mod wins;

use std::collections::HashSet;
use std::io;

use cards::Card;
use grading::{Checklist, Evidence, Finding, Judge, Line, MOST_FAILURES, Session, Transcript};

use crate::rules::Rules;
use checks::{DEAL, DESTINATIONS, END, FACE_UP_LISTS, MOVES, PILE_COUNTS, TOTAL};
use closing::Closing;
use follow::{Followed, RightGame};
use layout::Layout;
use notation::{Notation, cards_of};
use split::{Printed, Reader};
use wins::Wins;

/// ```
/// use clock_solitaire::Rules;
/// use grading::{Judge, Transcript};
///
/// let checklist = Rules::STANDARD.verify(&Transcript::new("Hello".to_owned()).unwrap());
/// assert_eq!((checklist.games, checklist.correct()), (Some(0), None));
/// ```
impl Judge for Rules {
    fn blank(&self) -> Checklist {
        Checklist::new(&checks::GAME)
    }

    fn verify(&self, transcript: &Transcript) -> Checklist {
        let mut checklist = self.blank();
        judge(transcript, *self, &mut checklist);
        checklist
    }

    fn examine(&self, session: &mut Session) -> io::Result<()> {
        runs::examine(*self, session)
    }
}

/// The right total of a game that was played rightly.
#[derive(Clone, Copy)]
struct Total {
    /// That of its last move.
    line: usize,
    face_down: usize,
}

/// Decides all that a transcript can show.
fn judge(transcript: &Transcript, rules: Rules, checklist: &mut Checklist) -> Vec<Total> {
    let size = rules.size();
    let reader = Reader {
        transcript,
        notation: Notation::of(transcript, size),
        size,
    };
    let (layout, spans) = layout::find(&reader, rules);
    let before_games = reader.game_lines(0..spans.first().map_or(0, |span| span.deal.start));
    let opening = before_games.iter().map(|line| line.shape).collect();
    let mut games = Games {
        opening,
        ..Games::default()
    };
    for span in &spans {
        if games.failures.len() >= MOST_FAILURES {
            break;
        }
        let mut printed = reader.printed(span);
        let mut followed = follow::follow(&printed, &layout, rules);
        // A line that may be cut short does not make a game wrong.
        let is_cut = |line: &mut Line| !transcript.is_whole(line.number - 1);
        if matches!(
            followed,
            Err(Finding {
                breaks: Some(_),
                ..
            })
        ) && printed.rest.pop_if(is_cut).is_some()
        {
            followed = follow::follow(&printed, &layout, rules);
        }
        if !matches!(followed, Ok(None)) {
            games
                .parts_with_a_game
                .insert(transcript.part_of(span.deal.start));
        }
        games.add(&printed, followed, &layout);
    }

    let passed_over = games.first_passed_over(transcript);
    // Among games that are played, a deal with no moves is only the deck on show.
    let mut count = spans.len() - games.unplayed.len();
    if games.deals.is_empty() && games.failures.iter().all(|one| one.breaks.is_some()) {
        count = spans.len();
        games.deals = std::mem::take(&mut games.unplayed);
    }
    checklist.games = Some(count as u64);
    let is_every_game = |some: usize| some == count && count > 0 && passed_over.is_none();
    let wrong_ends = games
        .failures
        .iter()
        .filter(|one| one.breaks == Some(END))
        .count();
    let shows_moves = matches!(layout, Layout::Moves(..));
    checklist.confirm(DEAL, is_every_game(games.deals.len()));
    checklist.confirm(
        MOVES,
        shows_moves && is_every_game(games.totals.len() + wrong_ends),
    );
    checklist.confirm(END, is_every_game(games.ends_shown));
    if checklist.add_failures(&games.failures, games.totals.len()) {
        games.destinations.decide(DESTINATIONS, checklist);
        games.face_up_lists.decide(FACE_UP_LISTS, checklist);
        games.pile_counts.decide(PILE_COUNTS, checklist);
        games.total.decide(TOTAL, checklist);
        games.wins.decide(transcript.lines(), checklist);
        shuffle::judge(&games.deals, size, transcript.parts().len() > 1, checklist);
    }
    let cause = match layout {
        _ if count == 0 => "No game was found: no whole deck is printed, and no cards are turned.",
        _ if passed_over.is_some() => "No game is played from here, though others are.",
        Layout::NoDeal(_) => "The deal is not printed, so the moves cannot be checked.",
        _ => "No moves were found after the deal. Print each card as it is turned.",
    };
    if games.failures.is_empty() {
        checklist.add(Finding::new("unclear", passed_over, cause));
    }
    games.totals
}

/// What the games so far show, taken together.
#[derive(Default)]
struct Games {
    /// The shapes of the lines before the first game.
    opening: HashSet<u64>,
    /// The whole decks that were played and that were not, each with its first line.
    deals: Vec<(usize, Vec<Card>)>,
    unplayed: Vec<(usize, Vec<Card>)>,
    parts_with_a_game: HashSet<usize>,
    /// One for each game that is wrong or unclear.
    failures: Vec<Finding>,
    totals: Vec<Total>,
    ends_shown: usize,
    destinations: Evidence,
    face_up_lists: Evidence,
    pile_counts: Evidence,
    total: Evidence,
    wins: Wins,
}

impl Games {
    fn add(&mut self, printed: &Printed, followed: Followed, layout: &Layout) {
        let deal = printed
            .deal
            .first()
            .map(|line| (line.number, cards_of(&printed.deal)));
        match followed {
            Ok(None) => self.unplayed.extend(deal),
            Err(failure) => {
                if failure.breaks.is_some_and(|check| check != DEAL) {
                    self.deals.extend(deal);
                }
                self.failures.push(failure);
            }
            Ok(Some(right)) => {
                self.add_moves(&right, &printed.rest);
                self.add_closing(&right, &printed.rest, layout);
                self.deals.extend(deal);
            }
        }
    }

    /// `lines` are those after the deal.
    fn add_moves(&mut self, RightGame { game, moves, .. }: &RightGame, lines: &[Line]) {
        for (place, &(index, at)) in moves.iter().enumerate() {
            let end = moves.get(place + 1).map_or(at + 1, |&(_, next)| next);
            // On a line with several moves, there is no telling which a detail belongs to.
            if end == at || place > 0 && moves[place - 1].1 == at {
                continue;
            }
            details::add_destination(game, index, &lines[at..end], &mut self.destinations);
            details::add_face_up_list(game, index, &lines[at..end], &mut self.face_up_lists);
        }
    }

    fn add_closing(&mut self, right: &RightGame, lines: &[Line], layout: &Layout) {
        let RightGame {
            game,
            moves,
            shows_end,
        } = right;
        let has_deal = !matches!(layout, Layout::NoDeal(_));
        let last_move = moves.last().map_or(0, |&(_, at)| at);
        let closing = Closing::new(lines, last_move, &self.opening);
        closing.add_total(game, has_deal, &mut self.total);
        if let Layout::Moves(arrangement, ..) | Layout::Summary(arrangement) = layout {
            pile_counts::add(&closing, game, &arrangement.order, &mut self.pile_counts);
        }
        // Without a deal, the last card of a won game may have gone unnamed.
        if game.face_down() != 1 || has_deal {
            self.wins.add(&closing, game.face_down());
        }
        self.totals.push(Total {
            line: lines[last_move].number,
            face_down: game.face_down(),
        });
        self.ends_shown += usize::from(*shows_end);
    }

    /// Where a game is missing among those played: a run with none, or a deal with no moves. A deck
    /// that is only on show comes first of all, or with every game.
    fn first_passed_over(&self, transcript: &Transcript) -> Option<usize> {
        let first_game = self.totals.first()?.line;
        let mut parts = transcript.parts().iter().enumerate();
        let empty_run = parts.find(|(index, _)| !self.parts_with_a_game.contains(index));
        let mut unplayed = self.unplayed.iter().map(|&(line, _)| line);
        let is_rare = self.unplayed.len() < self.deals.len();
        let lone_deal = unplayed.find(|&line| is_rare && line > first_game);
        lone_deal.or(empty_run.map(|(_, part)| transcript.lines().min(part.lines.start + 1)))
    }
}
