//! All the games of a transcript, and what they show together.

use std::collections::HashSet;

use clock::Rules;

use super::astray;
use super::checks::{DEAL, END, MOVES};
use super::closing::Closing;
use super::details::{Details, PrintedMove};
use super::follow::{Ending, RightGame, follow};
use super::layout::{self, Layout, SAMPLE_GAMES};
use super::pile_counts::PileCounts;
use super::shuffle::{self, Deal};
use super::split::{Printed, Reader, Span};
use super::tokens::cards_of;
use super::top;
use super::total::Totals;
use super::wins::Wins;
use crate::{Checklist, Finding, FindingKind, Line, MAX_FAILURES, Shape, Transcript};

/// No notation has a card in fewer bytes.
const MIN_CARD_BYTES: usize = 2;

/// A game that was played rightly.
#[derive(Clone, Debug)]
pub struct Finished {
    /// The line of its last move.
    pub line: usize,
    /// Its right total.
    pub face_down: usize,
    /// The cards left face down in each pile.
    pub counts: Vec<usize>,
    /// The line of the move that comes two before its last.
    pub late_move_line: usize,
}

/// What is known of the games, once they are judged.
#[derive(Default)]
pub struct Games {
    /// The whole decks that were played. Empty if the games may be misread.
    deals: Vec<Deal>,
    /// Those that were played rightly.
    pub finished: Vec<Finished>,
}

impl Games {
    /// How many whole decks were played.
    pub fn dealt(&self) -> usize {
        self.deals.len()
    }

    /// How many of those differ.
    pub fn different(&self) -> usize {
        shuffle::different(&self.deals).len()
    }

    /// Tests whether any card favours any place, if there are enough deals.
    pub fn judge_shuffle(&self, rules: Rules, checklist: &mut Checklist) {
        shuffle::judge_fairness(&self.deals, rules.size(), checklist);
    }

    /// Follows all the games, and decides all that a transcript can show but the shuffle.
    pub fn judge(transcript: &Transcript, rules: Rules, checklist: &mut Checklist) -> Self {
        let reader = Reader::new(transcript, rules.size());
        let (layout, spans) = layout::find(&reader, rules);
        let before = reader.game_lines(0..spans.first().map_or(0, |span| span.deal.start));
        let mut judging = Judging {
            transcript,
            rules,
            layout: &layout,
            opening: before.iter().map(|line| line.shape).collect(),
            seen: Seen::default(),
        };
        for (index, span) in spans.iter().enumerate() {
            if judging.seen.failures.len() >= MAX_FAILURES {
                break;
            }
            let mut printed = reader.printed(span);
            let mut ending = judging.follow(&mut printed);
            if index == 0 && transcript.is_saved() {
                ending = top::allow_for_a_cut(ending, &printed, &before, &reader);
            }
            judging.add(span, &printed, ending);
        }
        judging.look_for_games_astray(&reader, &spans);
        judging.decide(&spans, checklist)
    }
}

/// Drops a last line that may be cut short, and says whether there was one.
fn drop_half_line(printed: &mut Printed, transcript: &Transcript) -> bool {
    let is_half = |line: &mut Line| !transcript.is_whole(line.number - 1);
    printed.rest.pop_if(is_half).is_some()
}

struct Judging<'a> {
    transcript: &'a Transcript,
    rules: Rules,
    layout: &'a Layout,
    /// The shapes of the lines before the first game.
    opening: HashSet<Shape>,
    seen: Seen,
}

/// What the games so far show.
#[derive(Default)]
struct Seen {
    games: Games,
    /// The whole decks that no move follows.
    unplayed: Vec<Deal>,
    sections_with_a_game: HashSet<usize>,
    /// One for each game that is wrong or unclear.
    failures: Vec<Finding>,
    ends_shown: usize,
    details: Details,
    pile_counts: PileCounts,
    totals: Totals,
    wins: Wins,
}

impl Judging<'_> {
    /// A last line that may be cut short does not make a game wrong, and is then dropped.
    fn follow(&self, printed: &mut Printed) -> Ending {
        let ending = follow(printed, self.layout, self.rules);
        let is_wrong = matches!(&ending, Ending::Failed(failure) if failure.is_fault());
        if is_wrong && drop_half_line(printed, self.transcript) {
            return follow(printed, self.layout, self.rules);
        }
        ending
    }

    fn add(&mut self, span: &Span, printed: &Printed, ending: Ending) {
        let deal = printed.deal.first().map(|first| Deal {
            line: first.number,
            cards: cards_of(&printed.deal),
        });
        match ending {
            Ending::NoGame => return self.seen.unplayed.extend(deal),
            Ending::Failed(failure) => {
                let is_deal_right = failure.breaks.is_some_and(|check| check != DEAL);
                self.seen.games.deals.extend(deal.filter(|_| is_deal_right));
                self.seen.failures.push(failure);
            }
            Ending::Finished(right) => {
                self.add_moves(&right, &printed.rest);
                self.add_closing(&right, &printed.rest);
                self.seen.games.deals.extend(deal);
            }
        }
        self.seen
            .sections_with_a_game
            .insert(self.transcript.section_of(span.deal.start));
    }

    /// `lines` are those after the deal.
    fn add_moves(&mut self, right: &RightGame, lines: &[Line]) {
        let is_complete = self.transcript.is_complete();
        for (place, step) in right.moves.iter().enumerate() {
            let next = right.moves.get(place + 1);
            let end = next.map_or(step.at + 1, |next| next.at);
            // On a line with several moves, there is no telling which a detail belongs to.
            let shares_with_next = end == step.at;
            let shares_with_previous = place > 0 && right.moves[place - 1].at == step.at;
            if shares_with_next || shares_with_previous {
                continue;
            }
            let printed = PrintedMove {
                game: &right.game,
                index: step.index,
                lines: &lines[step.at..end],
            };
            self.seen.details.add(&printed);
            if is_complete && next.is_some() {
                self.seen.details.add_outline(&printed);
            }
        }
    }

    fn add_closing(&mut self, right: &RightGame, lines: &[Line]) {
        let seen = &mut self.seen;
        let game = &right.game;
        let face_down = game.face_down();
        let closing = Closing::new(lines, right.last_move(), &self.opening);
        seen.totals.add(&closing, game, self.layout);
        if let Layout::Moves(arrangement, ..) | Layout::Summary(arrangement) = self.layout {
            seen.pile_counts.add(&closing, game, &arrangement.order);
        }
        // Without a deal, the last card of a won game may have gone unnamed.
        let may_be_won = face_down == 1 && matches!(self.layout, Layout::NoDeal(_));
        if !may_be_won {
            seen.wins.add(&closing, face_down);
        }
        seen.games.finished.push(Finished {
            line: lines[right.last_move()].number,
            face_down,
            counts: (1..=game.centre())
                .map(|pile| game.face_down_at(pile, game.turned().len()))
                .collect(),
            late_move_line: lines[right.moves.iter().rev().nth(2).map_or(0, |step| step.at)].number,
        });
        seen.ends_shown += usize::from(right.shows_end);
    }

    /// Whether the replay leaves so many of the `games` unexplained that they may have gone astray.
    fn may_be_astray(&self, games: usize) -> bool {
        let arrangement = match self.layout {
            Layout::Moves(arrangement, ..) => arrangement,
            Layout::Deal => return true,
            Layout::Summary(_) | Layout::Score(_) | Layout::NoDeal(_) => return false,
        };
        let is_half_or_more = |count: usize| 2 * count >= games;
        let failures = self.seen.failures.iter();
        let wrong_moves = failures.filter(|failure| failure.breaks == Some(MOVES));
        // With the piles in another order, a wrong rule may pass for a wrong start.
        let names_the_fault = arrangement.order.is_sorted() && is_half_or_more(wrong_moves.count());
        let follows_the_games = is_half_or_more(self.seen.games.finished.len());
        !names_the_fault && !follows_the_games
    }

    /// Where the replay explains few games, their first wrong move takes the place of its findings.
    fn look_for_games_astray(&mut self, reader: &Reader, spans: &[Span]) {
        if !self.may_be_astray(spans.len()) {
            return;
        }
        let sample = spans.iter().take(SAMPLE_GAMES).map(|span| {
            let mut printed = reader.printed(span);
            drop_half_line(&mut printed, self.transcript);
            printed
        });
        if let Some(fault) = astray::first_fault(&sample.collect::<Vec<_>>(), self.rules) {
            let failures = &mut self.seen.failures;
            failures.retain(|failure| failure.breaks == Some(DEAL));
            failures.push(fault);
        }
    }

    fn decide(mut self, spans: &[Span], checklist: &mut Checklist) -> Games {
        let passed_over = self.first_passed_over();
        let count = self.count_games(spans);
        checklist.games = Some(count as u64);
        if count > 0 && passed_over.is_none() {
            self.confirm_play(count, checklist);
        }
        let is_read_rightly =
            checklist.add_failures(&self.seen.failures, self.seen.games.finished.len());
        if is_read_rightly {
            self.decide_the_rest(checklist);
        } else {
            self.seen.games.deals.clear();
        }
        if self.has_no_room_for_a_deal(spans) {
            checklist.add(DEAL.not_printed(spans[0].deal.start + 1));
        }
        if self.seen.failures.is_empty() {
            let cause = self.cause_of_doubt(count, passed_over);
            checklist.add(Finding::remark(FindingKind::Unclear, passed_over, cause));
        }
        self.seen.games
    }

    /// Among games that are played, a deal with no moves is only the deck on show. If none is
    /// played, such deals become the games.
    fn count_games(&mut self, spans: &[Span]) -> usize {
        let seen = &mut self.seen;
        let is_none_played =
            seen.games.deals.is_empty() && seen.failures.iter().all(Finding::is_fault);
        if is_none_played {
            seen.games.deals = std::mem::take(&mut seen.unplayed);
        }
        spans.len() - seen.unplayed.len()
    }

    /// Confirms the deal, the moves and the end, each if all `count` games show it.
    fn confirm_play(&self, count: usize, checklist: &mut Checklist) {
        let seen = &self.seen;
        let wrong_ends = seen.failures.iter().filter(|one| one.breaks == Some(END));
        let with_right_moves = seen.games.finished.len() + wrong_ends.count();
        let shows_moves = matches!(self.layout, Layout::Moves(..));
        checklist.confirm_if(DEAL, seen.games.deals.len() == count);
        checklist.confirm_if(MOVES, shows_moves && with_right_moves == count);
        checklist.confirm_if(END, seen.ends_shown == count);
    }

    /// Decides the checks that rest on the replays.
    fn decide_the_rest(&mut self, checklist: &mut Checklist) {
        let seen = &mut self.seen;
        seen.details.decide(checklist);
        seen.pile_counts.decide(self.transcript, checklist);
        seen.totals.decide(self.transcript, checklist);
        seen.wins.decide(self.transcript.lines(), checklist);
        shuffle::judge_freshness(
            &seen.games.deals,
            self.rules.size(),
            self.transcript,
            checklist,
        );
    }

    /// What to say if `count` games with no failure still get no verdict.
    fn cause_of_doubt(&self, count: usize, passed_over: Option<usize>) -> &'static str {
        if count == 0 {
            "No game was found: no whole deck is printed, and no cards are turned."
        } else if passed_over.is_some() {
            "No game is played from here, though others are."
        } else if matches!(self.layout, Layout::NoDeal(_)) {
            "The deal is not printed, so the moves cannot be checked."
        } else {
            "No moves were found after the deal. Print each card as it is turned."
        }
    }

    /// Whether whole games are played, and the first has too little before its first move.
    fn has_no_room_for_a_deal(&self, spans: &[Span]) -> bool {
        let are_all_finished = !spans.is_empty() && self.seen.games.finished.len() == spans.len();
        let shows_only_moves = matches!(self.layout, Layout::NoDeal(_)) && are_all_finished;
        let end_of_a_deal = self
            .transcript
            .end_within(0, MIN_CARD_BYTES * self.rules.size().cards());
        shows_only_moves && self.transcript.is_complete() && spans[0].deal.start <= end_of_a_deal
    }

    /// Where a game is missing among those played: a run with none, or a deal with no moves. A deck
    /// that is only on show comes first of all, or with every game.
    fn first_passed_over(&self) -> Option<usize> {
        let Seen {
            games,
            unplayed,
            sections_with_a_game,
            ..
        } = &self.seen;
        let first_game = games.finished.first()?.line;
        let is_rare = unplayed.len() < games.deals.len();
        let lone_deal = unplayed
            .iter()
            .map(|deal| deal.line)
            .find(|&line| is_rare && line > first_game);
        let sections = self.transcript.sections();
        let empty_run = (0..sections.len()).find(|index| !sections_with_a_game.contains(index));
        lone_deal.or(empty_run.map(|index| self.transcript.first_line_of(&sections[index])))
    }
}
