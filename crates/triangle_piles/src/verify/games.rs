//! All the games of a transcript, and what they show together.

use std::collections::HashSet;
use std::ops::Range;

use grading::{Checklist, END, Evidence, Finding, Kind, Line, MOVES, Part};
use grading::{MOST_FAILURES, State, Transcript, hash};

use super::ending::Ending;
use super::format::{Format, lines};
use super::track::{self, Track};
use super::view::Position;
use super::{COUNT, FRESH_STARTS, START, numbers};

/// How many lines before and after a game are searched for its numbers.
const AROUND: usize = 60;

/// The text, and how its games are printed.
type Text<'a> = (&'a Transcript, &'a Format);

#[derive(Default)]
pub(super) struct Games {
    pub(super) starts: Vec<Position>,
    /// The last line of each game that reached its end.
    pub(super) end_lines: Vec<usize>,
    /// One for each game that is wrong or unclear.
    failures: Vec<Finding>,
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

impl Games {
    /// Follows all the games, and decides all that a transcript can show.
    pub(super) fn judge(text @ (transcript, _): Text, checklist: &mut Checklist) -> Self {
        let mut games = Self::default();
        transcript
            .parts()
            .iter()
            .for_each(|part| games.add_part(text, part));
        games.decide(text, checklist);
        games
    }

    fn add_part(&mut self, text @ (transcript, format): Text, part: &Part) {
        let mut gap_start = part.lines.start;
        track::games(transcript, part.lines.clone(), format, |game, end| {
            let gap = gap_start..game.start.line - 1;
            let ends_run = end == part.lines.end && !part.may_be_cut;
            if self.failures.len() >= MOST_FAILURES {
                self.only_counted += 1;
            } else if self.add(text, game, gap.start..end, ends_run) {
                self.gaps.push(gap);
                gap_start = game.last.last_line;
            }
        });
        let rest = gap_start..part.lines.end;
        // A deal may be the staircase itself, and then there is no move to find.
        if rest == part.lines && !positions(text, &rest).iter().any(is_final) {
            self.empty_runs.push(transcript.lines().min(rest.start + 1));
        }
        self.gaps.push(rest);
    }

    /// Takes in `game`, with the lines `around` it. Says whether it is a game.
    fn add(&mut self, text: Text, game: &Track, around: Range<usize>, ends_run: bool) -> bool {
        let (transcript, format) = text;
        let (start, after) = (game.start.line - 1, game.last.last_line);
        let before: Vec<Line> = lines(
            transcript,
            around.start.max(start.saturating_sub(AROUND))..start,
        )
        .collect();
        if self.starts.is_empty() {
            self.introduction = before.iter().map(|line| line.shape).collect();
        }
        let is_introduction = |line: &Line| self.introduction.contains(&line.shape);
        let opening: Vec<Line> = before
            .iter()
            .filter(|line| is_introduction(line))
            .cloned()
            .collect();
        let mut closing: Vec<Line> =
            lines(transcript, after..around.end.min(after + AROUND)).collect();
        closing.retain(|line| !is_introduction(line) || !format.is_boundary(line));
        let is_last_word = |line: &&Line| {
            format.is_boundary(line) && line.has_words() && transcript.is_whole(line.number - 1)
        };
        // Half a line may look like a wrong move.
        let is_cut = game
            .stray
            .iter()
            .any(|(stray, _)| !transcript.is_whole(stray.last_line - 1));
        match Ending::of(
            game,
            &closing.iter().filter(is_last_word).collect::<Vec<_>>(),
            ends_run,
        ) {
            Ending::NoGame => return false,
            Ending::Failed(_) if is_cut => self.failures.push(Finding::unclear(after)),
            Ending::Failed(failure) => self.failures.push(failure),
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

    fn decide(&self, text @ (transcript, _): Text, checklist: &mut Checklist) {
        let games = self.starts.len();
        checklist.games = Some((games + self.only_counted) as u64);
        if checklist.add_failures(&self.failures, self.end_lines.len()) {
            self.counts.decide(COUNT, checklist);
            self.decide_freshness(checklist);
        }
        self.announced.decide(START, checklist);
        let odd_game = self.odd_game(text);
        let are_clear = self.failures.iter().all(|failure| failure.breaks.is_some());
        checklist.confirm(MOVES, games > 0 && are_clear && self.only_counted == 0);
        checklist.confirm(
            END,
            games > 0 && self.end_lines.len() == games && odd_game.is_none(),
        );
        if checklist.state(MOVES) != State::Confirmed
            && let Some(line) = first_negative_pile(transcript)
        {
            let message = "A pile has fewer than no cards. Take none from an empty pile.";
            checklist.add(MOVES.fault("wrong_move", line, message));
        }
        let cause = match games {
            0 => "No game was found: no list of piles follows from another by a move.",
            _ => "The game that starts here does not reach the staircase.",
        };
        if self.failures.is_empty() {
            checklist.add(Finding::new("unclear", odd_game, cause));
        }
    }

    /// The line of a game that is unlike the others: it has no staircase to reach, or no moves.
    fn odd_game(&self, text: Text) -> Option<usize> {
        let model = self
            .starts
            .iter()
            .find(|start| start.piles.cards().is_triangular())?;
        let lopsided = self
            .starts
            .iter()
            .find(|start| !start.piles.cards().is_triangular());
        let played: HashSet<_> = self.starts.iter().map(|start| &start.piles).collect();
        let is_unplayed = |position: &Position| {
            position.slot == model.slot
                && position.piles.cards() == model.piles.cards()
                // A game that starts with one pile may be found only from its first move on.
                && !played.contains(&position.piles)
                && !played.contains(&position.piles.next())
                && !is_final(position)
        };
        let unplayed = |gap| positions(text, gap).into_iter().find(is_unplayed);
        let unplayed: Vec<Position> = self.gaps.iter().filter_map(unplayed).collect();
        // What is printed with most games is a menu or an example.
        let lone = unplayed
            .first()
            .filter(|_| 4 * unplayed.len() <= 3 * self.starts.len());
        lone.or(lopsided)
            .map(|start| start.line)
            .or(self.empty_runs.first().copied())
    }

    fn decide_freshness(&self, checklist: &mut Checklist) {
        // Roughly the natural logarithm of the odds against two programs dealing one start by chance.
        let rarity =
            |start: &Position| (f64::from(start.piles.cards().get()).sqrt() - 1.8).max(0.0);
        let Some((first, others)) = self.starts.split_first() else {
            return;
        };
        if self.starts.iter().map(rarity).sum::<f64>() >= 4.8 {
            let piles = self.starts.iter().flat_map(|start| start.piles.piles());
            checklist.fingerprint = Some(hash(piles.map(|&pile| pile.into())));
        }
        if others.iter().any(|start| start.piles != first.piles) {
            checklist.confirm(FRESH_STARTS, true);
        } else if others.iter().map(rarity).sum::<f64>() >= 9.0 {
            let message = "All the games have the same start. Seed once, differently in each run.";
            checklist.add(FRESH_STARTS.fault("same_start", others[0].line, message));
        }
    }
}

/// Those on the first lines of `range`.
fn positions((transcript, format): Text, range: &Range<usize>) -> Vec<Position> {
    let mut found = Vec::new();
    let first_lines = range.start..range.end.min(range.start + 10 * AROUND);
    format.find(transcript, first_lines, |position| found.push(position));
    found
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
        let Some(list) = line.lists(Kind::Number).find(|list| list.len() > 2) else {
            return false;
        };
        let signs = list
            .iter()
            .filter_map(|token| line.text[..token.span.start].strip_suffix('-'));
        let is_minus = |before: &&str| before.is_empty() || before.ends_with([' ', '\t', '[', ',']);
        let negatives = signs.filter(is_minus).count();
        if negatives == 0 {
            began_well.insert(line.shape);
        }
        (1..list.len()).contains(&negatives) && began_well.contains(&line.shape)
    });
    line.map(|line| line.number)
}
