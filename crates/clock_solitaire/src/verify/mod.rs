//! Judging what another program printed, by replaying its deals. docs/grading.md has the method.

mod arrangement;
mod closing;
mod details;
mod follow;
mod layout;
mod notation;
mod runs;
mod shuffle;
mod split;
#[cfg(test)]
mod tests;
mod turns;
mod wins;

use std::collections::HashSet;

use grading::{Checklist, Evidence, Finding, Judge, Line, Session, Transcript};

use crate::rules::Rules;
use closing::Closing;
use follow::{Outcome, Played};
use layout::Layout;
use notation::{Notation, cards_of};
use split::Reader;
use wins::Wins;

/// After so many games that are wrong or unclear, the rest are only counted.
const MOST_FAILURES: usize = 300;

/// ```
/// use clock_solitaire::Rules;
/// use grading::{Judge, Transcript};
///
/// let checklist = Rules::STANDARD.verify(&Transcript::new("Hello".to_owned()).unwrap());
/// assert_eq!((checklist.games, checklist.correct()), (Some(0), None));
/// ```
impl Judge for Rules {
    const CHECKS: &[&str] = &[
        "deal",
        "moves",
        "destinations",
        "face_up_lists",
        "end",
        "pile_counts",
        "total",
        "win_message",
        "fresh_deals",
        "shuffle",
    ];
    const RUN_CHECKS: &[&str] = &["finishes", "result_file"];

    fn verify(&self, transcript: &Transcript) -> Checklist {
        judge(transcript, *self).0
    }

    fn verify_runs(&self, session: &Session) -> Checklist {
        let (mut checklist, totals) = judge(&session.transcript, *self);
        runs::judge(session, &totals, &mut checklist);
        checklist
    }
}

/// The checklist, and for each game that was played rightly a line of it and its total.
fn judge(transcript: &Transcript, rules: Rules) -> (Checklist, Vec<(usize, usize)>) {
    let size = rules.size();
    let reader = Reader { transcript, notation: Notation::of(transcript, size), size };
    let (layout, spans) = layout::find(&reader, rules);
    let before_games = reader.game_lines(0..spans.first().map_or(0, |span| span.deal.start));
    let mut pooled = Pooled {
        opening: before_games.iter().map(|line| line.shape).collect(),
        ..Pooled::default()
    };

    let mut faults: Vec<(&str, Finding)> = Vec::new();
    let mut unclear = Vec::new();
    let mut deals = Vec::new();
    let mut unplayed = Vec::new();
    for span in &spans {
        if faults.len() + unclear.len() == MOST_FAILURES {
            break;
        }
        let printed = reader.printed(span);
        let deal = printed.deal.first().map(|line| (line.number, cards_of(&printed.deal)));
        match follow::follow(&printed, &layout, rules) {
            Outcome::Unplayed => unplayed.extend(deal),
            Outcome::Unclear(line) => unclear.push(line),
            Outcome::Wrong(check, finding) => {
                faults.push((check, finding));
                deals.extend(deal.filter(|_| check != "deal"));
            }
            Outcome::Played(played) => {
                pooled.add(&played, &printed.rest, &layout);
                deals.extend(deal);
            }
        }
    }
    // Among games that are played, a deal with no moves is only the deck on show.
    let mut games = spans.len() - unplayed.len();
    if deals.is_empty() && unclear.is_empty() {
        games = spans.len();
        deals = unplayed;
    }

    let mut checklist = rules.blank();
    checklist.games = Some(games as u64);
    let is_every_game = |count: usize| count == games && games > 0;
    let wrong_ends = faults.iter().filter(|(check, _)| *check == "end").count();
    let shows_moves = matches!(layout, Layout::Moves(..));
    checklist.confirm("deal", is_every_game(deals.len()));
    checklist.confirm("moves", shows_moves && is_every_game(pooled.totals.len() + wrong_ends));
    checklist.confirm("end", is_every_game(pooled.ends_shown));
    let totals = std::mem::take(&mut pooled.totals);
    // Where many games cannot be followed, the others may be misread too.
    if unclear.len() <= faults.len() || 3 * unclear.len() < faults.len() + totals.len() {
        faults.into_iter().for_each(|(check, finding)| checklist.reject(check, finding));
        pooled.settle(transcript.lines(), &mut checklist);
        shuffle::judge(&deals, size, &mut checklist);
    }
    if checklist.correct().is_none() {
        let message = match layout {
            _ if games == 0 => {
                "No game was found: no whole deck is printed, and no cards are turned."
            }
            _ if !unclear.is_empty() => "The game cannot be followed past this line.",
            Layout::NoDeal(_) => "The deal is not printed, so the moves cannot be checked.",
            _ => "No moves were found after the deal. Print each card as it is turned.",
        };
        checklist.add(Finding::new("unclear", unclear.first().copied(), message.to_owned()));
    }
    (checklist, totals)
}

/// What the games that were played rightly show, taken together.
#[derive(Default)]
struct Pooled {
    /// The shapes of the lines before the first game.
    opening: HashSet<u64>,
    totals: Vec<(usize, usize)>,
    ends_shown: usize,
    destinations: Evidence,
    face_up_lists: Evidence,
    pile_counts: Evidence,
    total: Evidence,
    wins: Wins,
}

impl Pooled {
    /// `lines` are those after the deal.
    fn add(&mut self, Played { game, moves, shows_end }: &Played, lines: &[Line], layout: &Layout) {
        for (place, &(index, at)) in moves.iter().enumerate() {
            let end = moves.get(place + 1).map_or(at + 1, |&(_, next)| next);
            // On a line with several moves, there is no telling which a detail belongs to.
            if end == at || place > 0 && moves[place - 1].1 == at {
                continue;
            }
            details::add_destination(game, index, &lines[at..end], &mut self.destinations);
            details::add_face_up_list(game, index, &lines[at..end], &mut self.face_up_lists);
        }
        let last_move = moves.last().map_or(0, |&(_, at)| at);
        let closing = Closing::new(lines, last_move, &self.opening);
        closing.add_total(game, !matches!(layout, Layout::NoDeal(_)), &mut self.total);
        if let Layout::Moves(arrangement, ..) | Layout::Summary(arrangement) = layout {
            closing.add_pile_counts(game, &arrangement.order, &mut self.pile_counts);
        }
        // Without a deal, the last card of a won game may have gone unnamed.
        if game.face_down() != 1 || !matches!(layout, Layout::NoDeal(_)) {
            self.wins.add(&closing, game.face_down());
        }
        self.totals.push((lines[last_move].number, game.face_down()));
        self.ends_shown += usize::from(*shows_end);
    }

    fn settle(self, last_line: usize, checklist: &mut Checklist) {
        self.destinations.settle("destinations", checklist);
        self.face_up_lists.settle("face_up_lists", checklist);
        self.pile_counts.settle("pile_counts", checklist);
        self.total.settle("total", checklist);
        self.wins.settle(last_line, checklist);
    }
}
