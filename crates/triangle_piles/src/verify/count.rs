//! The count of rounds that a program gives at the end of a game.

use std::collections::HashMap;
use std::ops::Range;

use grading::transcript::{Clause, wording};

const ROUNDS: &str = "round rounds move moves step steps iteration iterations turn turns \
    generations transformations";
/// These are as often said of other things.
const COUNTING: &str = "pass passes cycles loops plays times count took takes needed";
const ABOUT_A_COUNT: &str = "take taken played made used required performed reach reached get solve solved \
    finish win won until before last position configuration state staircase bulgarian";
const OTHER_THINGS: &str = "card cards pile piles stacks games";
/// A count is looked for in so many lines after a game.
const CLOSING_LINES: usize = 60;

pub(super) struct Count {
    pub(super) value: i64,
    pub(super) line: usize,
    /// Whether its words say that it counts rounds or the like.
    pub(super) is_named: bool,
    /// Whether they leave no doubt that these are the rounds of this game.
    pub(super) is_plain: bool,
}

/// A wording and its number of letters, which tells `Rounds: 9` from `Round 9`.
type Phrase = (u64, usize);

fn phrase(text: &str) -> Phrase {
    (wording([text]), text.matches(char::is_alphabetic).count())
}

pub(super) struct Counts<'a> {
    lines: &'a [&'a str],
    /// For each phrase, how often it comes in all, and how often before or during play.
    uses: HashMap<Phrase, [usize; 2]>,
}

impl<'a> Counts<'a> {
    /// `during` are the lines, from 1, that lie before the first game or within a move.
    pub(super) fn new(lines: &'a [&'a str], during: impl Iterator<Item = usize>) -> Self {
        let mut uses: HashMap<Phrase, [usize; 2]> = HashMap::new();
        lines.iter().for_each(|&text| uses.entry(phrase(text)).or_default()[0] += 1);
        during.for_each(|line| uses.entry(phrase(lines[line - 1])).or_default()[1] += 1);
        Self { lines, uses }
    }

    /// How many lines have the phrase of `line`.
    pub(super) fn uses_of(&self, line: usize) -> usize {
        self.uses[&phrase(self.lines[line - 1])][0]
    }

    /// The numbers on `lines` that might be a final count.
    pub(super) fn on(&self, lines: Range<usize>) -> Vec<Count> {
        let mut counts = Vec::new();
        for line in lines.take(CLOSING_LINES) {
            let text = self.lines[line - 1];
            let [all, during] = self.uses[&phrase(text)];
            let is_bare_number = text.trim().parse::<u32>().is_ok();
            if 3 * during > all && !is_bare_number {
                continue;
            }
            let clauses = Clause::all_in(text);
            let is_list =
                clauses.iter().filter(|clause| clause.words().next().is_none()).count() > 1;
            for clause in clauses.iter().filter(|clause| !clause.is_summary()) {
                let is_named = (clause.has(ROUNDS) || clause.has(COUNTING)) && !clause.has("cycle");
                let value = match clause.amounts(OTHER_THINGS)[..] {
                    [only] if !is_list && (is_named || !clause.has(OTHER_THINGS)) => Some(only),
                    _ => clause.number_of(ROUNDS).or(clause.number_of(COUNTING)),
                };
                if let Some(value) = value {
                    counts.push(Count { value, line, is_named, is_plain: is_plain(clause) });
                }
            }
        }
        counts
    }
}

/// As `Number of rounds: 40` and `The pattern emerged after 40 rounds` are, but not `Step 4` or `It
/// gives up after 1000 rounds`.
fn is_plain(clause: &Clause) -> bool {
    let is_past = clause.words().any(|word| word.ends_with("ed") || word == "took");
    let is_bare = clause.has(ROUNDS) && clause.has_only(&[ROUNDS, COUNTING, ABOUT_A_COUNT]);
    let is_told = is_past && clause.has_number_between("in after took needed", ROUNDS);
    (is_bare || is_told) && !clause.has_numbered("step") && !clause.has("cycle")
}
