//! All the games of a transcript, and what they show together.

use std::collections::HashSet;
use std::ops::Range;

use piles::Partition;

use super::checks::{COUNT, END, MOVES, START};
use super::ending::{Closing, Ending};
use super::follow::{self, Followed};
use super::layout::{Layout, lines, sample_of};
use super::numbers::{self, Count};
use super::position::{Position, is_staircase};
use super::starts;
use super::top::Top;
use crate::{
    Checklist, Evidence, Finding, FindingKind, Kind, Line, MAX_FAILURES, Section, Shape, State,
    Transcript, once_only,
};

/// So many lines before and after a game are searched for its numbers.
const LINES_AROUND: usize = 60;
/// So many lines between two games are searched for one that is not played.
const MAX_GAP_LINES: usize = 600;
/// The number of the last round may stand so many lines above its position.
const LINES_ABOVE_A_POSITION: usize = 3;
/// Starts that are listed beside more than this share of the games are a menu to choose from.
const MENU_PERCENT: usize = 75;
/// A shorter list with a minus sign may be anything.
const MIN_PILES_WITH_A_NEGATIVE: usize = 3;
/// Other text has lists of a few cards that follow one another by chance. Games of that size count
/// only if they make up one line of so many.
const MAX_CHANCE_CARDS: u16 = 15;
const LINES_A_SMALL_MOVE: usize = 8;

pub(super) struct Games<'a> {
    transcript: &'a Transcript,
    layout: &'a Layout,
    top: Top<'a>,
    pub(super) starts: Vec<Position>,
    /// The last line of each game that reached its end.
    pub(super) end_lines: Vec<usize>,
    /// The lines from each game's start to its last position, in all.
    lines_of_play: usize,
    /// One for each game that is wrong or unclear.
    failures: Vec<Finding>,
    /// The stretches of lines between games, by their index.
    gaps: Vec<Range<usize>>,
    /// The first line of each run that has no game.
    empty_runs: Vec<usize>,
    /// The games that came after too many failures, and were not judged.
    only_counted: usize,
    /// The shapes of the lines before the first game, which therefore close no game.
    opening: HashSet<Shape>,
    /// Of the numbers that may announce the cards.
    announced: Evidence,
    /// Of the numbers that may count the rounds.
    counts: Evidence,
    /// The last line of each finished game that has no number near its count.
    without_a_count: Vec<usize>,
}

impl<'a> Games<'a> {
    /// Follows all the games, and decides all that a transcript can show.
    pub(super) fn judge(
        transcript: &'a Transcript,
        layout: &'a Layout,
        checklist: &mut Checklist,
    ) -> Self {
        let mut games = Self::new(transcript, layout);
        for section in transcript.sections() {
            games.add_section(section);
        }
        if games.may_be_chance() {
            games = Self::new(transcript, layout);
        }
        games.decide(checklist);
        games
    }

    fn new(transcript: &'a Transcript, layout: &'a Layout) -> Self {
        Self {
            transcript,
            layout,
            top: Top { transcript, layout },
            starts: Vec::new(),
            end_lines: Vec::new(),
            lines_of_play: 0,
            failures: Vec::new(),
            gaps: Vec::new(),
            empty_runs: Vec::new(),
            only_counted: 0,
            opening: HashSet::new(),
            announced: Evidence::default(),
            counts: Evidence::default(),
            without_a_count: Vec::new(),
        }
    }

    fn add_section(&mut self, section: &Section) {
        let mut gap_start = section.lines.start;
        follow::games(
            self.transcript,
            section.lines.clone(),
            self.layout,
            |game, end| {
                if self.failures.len() >= MAX_FAILURES {
                    self.only_counted += 1;
                } else if self.add(game, gap_start..end, section) {
                    self.gaps.push(gap_start..game.start.line - 1);
                    gap_start = game.last.last_line;
                }
            },
        );
        let rest = gap_start..section.lines.end;
        // A deal may be the staircase itself, and then there is no move to find.
        let has_no_game = rest == section.lines && !self.positions_in(&rest).iter().any(is_final);
        if has_no_game {
            self.empty_runs.push(self.transcript.first_line_of(section));
        }
        self.gaps.push(rest);
    }

    /// Takes in `game`, with the lines `around` it in its `section`. Says whether it is a game.
    fn add(&mut self, game: &Followed, around: Range<usize>, section: &Section) -> bool {
        let start = game.start.line - 1;
        let end = game.last.last_line;
        let mut before = self.lines_in(around.start.max(start.saturating_sub(LINES_AROUND))..start);
        before.retain(|line| !self.top.may_be_fragment(line, game));
        if self.starts.is_empty() {
            self.opening = before.iter().map(|line| line.shape).collect();
        }
        let mut after = self.lines_in(end..around.end.min(end + LINES_AROUND));
        after.retain(|line| !self.opens_a_game(line));
        let closing = Closing {
            last_words: after
                .iter()
                .filter(|line| self.is_last_word(line))
                .collect(),
            ends_run: around.end == section.lines.end && !section.may_be_cut,
        };
        // Half a line may look like a wrong move.
        let is_cut = game
            .stray
            .iter()
            .any(|stray| !self.transcript.is_whole(stray.position.last_line - 1));
        match Ending::of(game, &closing) {
            Ending::NoGame => return false,
            Ending::Failed(_) if is_cut || self.top.may_cut_the_start_of(game) => {
                self.failures.push(Finding::unclear(end))
            }
            Ending::Failed(failure) => self.failures.push(failure),
            Ending::Finished => self.add_finished(game, &before, &after, around),
        }
        // In a list, the start is known only if the game from it goes right.
        if !game.is_listed || game.stray.is_none() {
            let mut opening = before;
            opening.retain(|line| self.opening.contains(&line.shape));
            numbers::add_cards(game, &opening, &mut self.announced);
        }
        self.lines_of_play += end - start;
        self.starts.push(game.start.clone());
        true
    }

    fn add_finished(
        &mut self,
        game: &Followed,
        before: &[Line],
        after: &[Line],
        around: Range<usize>,
    ) {
        self.end_lines.push(game.last.last_line);
        if !game.due.cards().is_triangular() {
            return;
        }
        let mut count = Count::of(game, before);
        let is_first = self.starts.is_empty();
        if is_first && self.top.may_hide_moves_of(game, before) {
            count = count.or_more(game);
        }
        count.add(after, self.layout, &mut self.counts);

        if self.transcript.is_complete() && !self.has_room_for(&count, game, &around) {
            self.without_a_count.push(around.end);
        }
    }

    /// Whether some line `around` `game` could hold its `count`: one before its start, one that is
    /// printed only once in play, or one from its last round on.
    fn has_room_for(&self, count: &Count, game: &Followed, around: &Range<usize>) -> bool {
        let lines = self.lines_in(around.clone());
        let last_round = game.last.line.saturating_sub(LINES_ABOVE_A_POSITION);
        let play = game.start.line..last_round;
        let mut outside_play = lines.iter().filter(|line| !play.contains(&line.number));
        let mut asides = once_only(&lines).filter(|line| line.number > game.start.last_line);
        outside_play.any(|line| count.may_be_in(line)) || asides.any(|line| count.may_be_in(line))
    }

    fn opens_a_game(&self, line: &Line) -> bool {
        self.opening.contains(&line.shape) && self.layout.is_boundary(line)
    }

    fn is_last_word(&self, line: &Line) -> bool {
        self.layout.is_boundary(line)
            && line.has_words()
            && self.transcript.is_whole(line.number - 1)
    }

    /// Whether all the games are small, and few beside the other lines with numbers.
    fn may_be_chance(&self) -> bool {
        let are_small = self
            .starts
            .iter()
            .all(|start| start.cards() <= MAX_CHANCE_CARDS);
        if self.starts.is_empty() || !are_small {
            return false;
        }
        let with_numbers = sample_of(self.transcript).filter(|line| !line.tokens.is_empty());
        LINES_A_SMALL_MOVE * self.lines_of_play < with_numbers.count()
    }

    fn decide(&self, checklist: &mut Checklist) {
        let games = self.starts.len();
        checklist.games = Some((games + self.only_counted) as u64);
        if checklist.add_failures(&self.failures, self.end_lines.len()) {
            self.decide_count(checklist);
            starts::judge(&self.starts, checklist);
            if !self.transcript.is_saved() {
                starts::judge_lengths(&self.starts, checklist);
            }
        }
        self.announced.decide(START, checklist);

        let odd_game = self.odd_game();
        let are_all_followed =
            games > 0 && self.only_counted == 0 && self.failures.iter().all(Finding::is_fault);
        let are_all_finished = games > 0 && self.end_lines.len() == games && odd_game.is_none();
        checklist.confirm_if(MOVES, are_all_followed);
        checklist.confirm_if(END, are_all_finished);
        if checklist.state(MOVES) != State::Confirmed
            && let Some(line) = first_negative_pile(self.transcript)
        {
            let message = "A pile has fewer than no cards. Take none from an empty pile.";
            checklist.add(MOVES.fault(FindingKind::WrongMove, line, message));
        }
        if self.failures.is_empty() {
            let cause = match games {
                0 => "No game was found: no list of piles follows from another by a move.",
                _ => "The game that starts here does not reach the staircase.",
            };
            checklist.add(Finding::remark(FindingKind::Unclear, odd_game, cause));
        }
    }

    fn decide_count(&self, checklist: &mut Checklist) {
        self.counts.decide_closing(COUNT, checklist);
        // In a few games, some other number is near the count by chance.
        if 2 * self.without_a_count.len() > self.end_lines.len() {
            checklist.add_if_not_seen(COUNT.not_printed(self.without_a_count[0]));
        }
    }

    /// The line of a game that is unlike the others: it has no staircase to reach, or no moves.
    fn odd_game(&self) -> Option<usize> {
        let has_staircase = |start: &&Position| start.piles.cards().is_triangular();
        let model = self.starts.iter().find(has_staircase)?;
        let without_staircase = self.starts.iter().find(|start| !has_staircase(start));
        let odd_start = self
            .unplayed_start(model)
            .or(without_staircase.map(|start| start.line));
        odd_start.or(self.empty_runs.first().copied())
    }

    /// The line of a start that is printed like `model`, and from which no move is made.
    fn unplayed_start(&self, model: &Position) -> Option<usize> {
        let played: HashSet<&Partition> = self.starts.iter().map(|start| &start.piles).collect();
        let mut unplayed = Vec::new();
        for gap in &self.gaps {
            let positions = self.positions_in(gap);
            let alike = positions
                .iter()
                .filter(|one| one.slot == model.slot && one.cards() == model.cards());
            let mut starts = alike.filter(|position| !is_final(position));
            // A game that starts with one pile may be found only from its first move on.
            let start = starts
                .find(|one| !played.contains(&one.piles) && !played.contains(&one.piles.next()));
            unplayed.extend(start.map(|start| start.line));
        }
        let is_a_menu = 100 * unplayed.len() > MENU_PERCENT * self.starts.len();
        unplayed.first().copied().filter(|_| !is_a_menu)
    }

    fn lines_in(&self, range: Range<usize>) -> Vec<Line<'a>> {
        lines(self.transcript, range).collect()
    }

    /// The positions on the first lines of `range`.
    fn positions_in(&self, range: &Range<usize>) -> Vec<Position> {
        let first_lines = range.start..range.end.min(range.start + MAX_GAP_LINES);
        self.layout.positions(self.transcript, first_lines)
    }
}

/// Whether a game from here would have no move to print, or only that to the staircase.
fn is_final(position: &Position) -> bool {
    position.has_several_piles() && is_staircase(&position.piles.next())
}

/// The first line whose list has a negative number, from a print statement that began with none.
fn first_negative_pile(transcript: &Transcript) -> Option<usize> {
    let mut began_well = HashSet::new();
    for line in sample_of(transcript) {
        let Some(list) = line
            .lists(Kind::Number)
            .find(|list| list.len() >= MIN_PILES_WITH_A_NEGATIVE)
        else {
            continue;
        };
        let negatives = list.iter().filter(|token| token.is_negative).count();
        if negatives == 0 {
            began_well.insert(line.shape);
        } else if negatives < list.len() && began_well.contains(&line.shape) {
            return Some(line.number);
        }
    }
    None
}
