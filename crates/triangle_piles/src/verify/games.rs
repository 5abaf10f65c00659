//! All the games of a transcript, and what they show together.

use std::collections::HashSet;
use std::ops::Range;

use grading::{
    Check, Checklist, END, Evidence, Finding, Kind, Line, MOVES, Part, State, Transcript, hash,
};

use super::ending::Ending;
use super::format::{Format, lines};
use super::track::{self, Track};
use super::view::Position;
use super::{COUNT, FRESH_STARTS, START, numbers};

/// How many lines before and after a game are searched for its numbers.
const AROUND: usize = 60;
/// After so many games that are wrong or unclear, the rest are only counted.
const MOST_FAILURES: usize = 300;

pub(super) struct Games<'a> {
    transcript: &'a Transcript,
    pub(super) format: &'a Format,
    pub(super) starts: Vec<Position>,
    /// The last line of each game that reached its end.
    pub(super) end_lines: Vec<usize>,
    faults: Vec<(Check, Finding)>,
    /// The lines past which games cannot be followed.
    unclear: Vec<usize>,
    /// The stretches of lines between games, by their index.
    gaps: Vec<Range<usize>>,
    /// The first line of each run that has no game.
    empty_runs: Vec<usize>,
    only_counted: usize,
    /// The shapes of the lines before the first game, which therefore close no game.
    introduction: HashSet<u64>,
    announced: Evidence,
    counts: Evidence,
}

impl<'a> Games<'a> {
    pub(super) fn of(transcript: &'a Transcript, format: &'a Format) -> Self {
        let (starts, end_lines, faults, unclear, gaps, empty_runs) = Default::default();
        let (only_counted, introduction, announced, counts) = Default::default();
        let mut games = Self {
            transcript,
            format,
            starts,
            end_lines,
            faults,
            unclear,
            gaps,
            empty_runs,
            only_counted,
            introduction,
            announced,
            counts,
        };
        transcript.parts().iter().for_each(|part| games.add_part(part));
        games
    }

    fn add_part(&mut self, part: &Part) {
        let mut gap_start = part.lines.start;
        track::games(self.transcript, part.lines.clone(), self.format, |game, end| {
            let gap = gap_start..game.start.line - 1;
            if self.faults.len() + self.unclear.len() == MOST_FAILURES {
                self.only_counted += 1;
            } else if self.add(game, gap.clone(), end, end == part.lines.end && !part.may_be_cut) {
                self.gaps.push(gap);
                gap_start = game.last.last_line;
            }
        });
        let rest = gap_start..part.lines.end;
        // A deal may be the staircase itself, and then there is no move to find.
        if rest == part.lines && !self.positions(rest.clone()).iter().any(is_final) {
            self.empty_runs.push(self.transcript.lines().min(rest.start + 1));
        }
        self.gaps.push(rest);
    }

    /// Takes in `game`, whose text follows `gap` and reaches to `end`. Says whether it is a game.
    fn add(&mut self, game: &Track, gap: Range<usize>, end: usize, ends_run: bool) -> bool {
        let Self { transcript, format, .. } = *self;
        let before: Vec<Line> =
            lines(transcript, gap.start.max(gap.end.saturating_sub(AROUND))..gap.end).collect();
        if self.starts.is_empty() {
            self.introduction = before.iter().map(|line| line.shape).collect();
        }
        let is_introduction = |line: &Line| self.introduction.contains(&line.shape);
        let opening: Vec<Line> =
            before.iter().filter(|line| is_introduction(line)).cloned().collect();
        let after = game.last.last_line;
        let mut closing: Vec<Line> = lines(transcript, after..end.min(after + AROUND)).collect();
        closing.retain(|line| !is_introduction(line) || !format.is_boundary(line));
        let is_last_word = |line: &&Line| {
            format.is_boundary(line) && line.has_words() && transcript.is_whole(line.number - 1)
        };
        match Ending::of(game, &closing.iter().filter(is_last_word).collect::<Vec<_>>(), ends_run) {
            Ending::NoGame => return false,
            Ending::Unclear => self.unclear.push(after),
            Ending::Wrong(check, finding) => self.faults.push((check, finding)),
            Ending::Finished => {
                self.end_lines.push(after);
                if game.next.cards().is_triangular() {
                    numbers::add_count(game, [&before, &closing], format, &mut self.counts);
                }
            }
        }
        // In a list, the start is known only if the game from it goes right.
        if !game.is_listed || game.stray.is_none() {
            numbers::add_cards(game, &opening, &mut self.announced);
        }
        self.starts.push(game.start.clone());
        true
    }

    fn positions(&self, range: Range<usize>) -> Vec<Position> {
        let mut found = Vec::new();
        let first_lines = range.start..range.end.min(range.start + 10 * AROUND);
        self.format.find(self.transcript, first_lines, |position| found.push(position));
        found
    }

    pub(super) fn decide(&self, checklist: &mut Checklist) {
        let games = self.starts.len();
        checklist.games = Some((games + self.only_counted) as u64);
        // Where many games cannot be followed, the others may be misread too.
        if self.unclear.len() <= self.faults.len() || 4 * self.unclear.len() < games {
            for (check, finding) in &self.faults {
                checklist.reject(*check, finding.clone());
            }
            self.counts.decide(COUNT, checklist);
            self.decide_freshness(checklist);
        }
        self.announced.decide(START, checklist);
        let odd_game = self.odd_game();
        let are_all_followed = games > 0 && self.unclear.len() + self.only_counted == 0;
        checklist.confirm(MOVES, are_all_followed);
        checklist.confirm(END, games > 0 && self.end_lines.len() == games && odd_game.is_none());
        if checklist.state(MOVES) != State::Confirmed
            && let Some(line) = first_negative_pile(self.transcript)
        {
            let message =
                "A pile has fewer than no cards. Take none from an empty pile.".to_owned();
            checklist.reject(MOVES, Finding::new("wrong_move", line, message));
        }
        if checklist.correct().is_none() {
            let (line, message) = match (games, self.unclear.first()) {
                (0, _) => {
                    (None, "No game was found: no list of piles follows from another by a move.")
                }
                (_, Some(&line)) => (Some(line), "The game cannot be followed past this line."),
                _ => (odd_game, "The game that starts here does not reach the staircase."),
            };
            checklist.add(Finding::new("unclear", line, message.to_owned()));
        }
    }

    /// The line of a game that is unlike the others: it has no staircase to reach, or no moves.
    fn odd_game(&self) -> Option<usize> {
        let model = self.starts.iter().find(|start| start.piles.cards().is_triangular())?;
        let lopsided = self.starts.iter().find(|start| !start.piles.cards().is_triangular());
        let played: HashSet<_> = self.starts.iter().map(|start| &start.piles).collect();
        let is_unplayed = |position: &Position| {
            position.slot == model.slot
                && position.piles.cards() == model.piles.cards()
                // A game that starts with one pile may be found only from its first move on.
                && [&position.piles, &position.piles.next()].iter().all(|it| !played.contains(it))
                && !is_final(position)
        };
        let unplayed =
            |gap: &Range<usize>| self.positions(gap.clone()).into_iter().find(is_unplayed);
        let unplayed: Vec<Position> = self.gaps.iter().filter_map(unplayed).collect();
        // What is printed with most games is a menu or an example.
        let lone = unplayed.first().filter(|_| 4 * unplayed.len() <= 3 * self.starts.len());
        lone.or(lopsided).map(|start| start.line).or(self.empty_runs.first().copied())
    }

    fn decide_freshness(&self, checklist: &mut Checklist) {
        // Roughly the natural logarithm of the odds against two programs dealing one start by chance.
        let rarity =
            |start: &Position| (f64::from(start.piles.cards().get()).sqrt() - 1.8).max(0.0);
        let Some((first, others)) = self.starts.split_first() else { return };
        if self.starts.iter().map(rarity).sum::<f64>() >= 4.8 {
            let piles = self.starts.iter().flat_map(|start| start.piles.piles());
            checklist.fingerprint = Some(hash(piles.map(|&pile| pile.into())));
        }
        if others.iter().any(|start| start.piles != first.piles) {
            checklist.confirm(FRESH_STARTS, true);
        } else if others.iter().map(rarity).sum::<f64>() >= 9.0 {
            let message = format!(
                "All {} games have the same start. Seed once, and differently in each run.",
                self.starts.len()
            );
            checklist.reject(FRESH_STARTS, Finding::new("same_start", others[0].line, message));
        }
    }
}

/// Whether a game from here would have no move to print, or only that to the staircase.
fn is_final(position: &Position) -> bool {
    position.piles.piles().len() > 1 && track::is_staircase(&position.piles.next())
}

/// The first line whose list has a negative number, from a print statement that began with none.
fn first_negative_pile(transcript: &Transcript) -> Option<usize> {
    let mut began_well = HashSet::new();
    let mut first_lines = lines(transcript, 0..transcript.end_within(0, 1 << 19));
    let line = first_lines.find(|line| {
        let Some(list) = line.lists(Kind::Number).find(|list| list.len() > 2) else { return false };
        let has_minus = |before: &str| {
            before
                .strip_suffix('-')
                .is_some_and(|rest| rest.is_empty() || rest.ends_with([' ', '\t', '[', ',']))
        };
        let negatives =
            list.iter().filter(|token| has_minus(&line.text[..token.span.start])).count();
        if negatives == 0 {
            began_well.insert(line.shape);
        }
        (1..list.len()).contains(&negatives) && began_well.contains(&line.shape)
    });
    line.map(|line| line.number)
}
