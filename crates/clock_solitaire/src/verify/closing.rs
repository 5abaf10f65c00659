//! What a program says after its last move: its total, and whether it won.

use grading::transcript::{Clause, is_among, wording};

const FACE_DOWN: &str = "down facedown remain remains remaining remained left leftover hidden covered \
    unturned unflipped unplayed unrevealed unseen unopened untouched stuck";
const A_RESULT: &str = "total score result";
const ABOUT_A_TOTAL: &str = "card cards face facing faced lying piles stacks table board clock not never t \
    weren didn did get turned flipped played revealed up lost lose sorry out";
const OTHER_COUNTS: &str = "up faceup turned flipped played revealed exposed drawn drew placed moved \
    uncovered dealt deck move moves step steps turn turns flips round rounds iterations won win";
const OTHER_THINGS: &str = "king kings piles stacks moves steps turns rounds games o oclock";
const ONE_PILE: &str = "pile stack hour position slot spot index bucket clock";
const PILE_NAMES: &str = "ace aces two twos three threes four fours five fives six sixes seven sevens \
    eight eights nine nines ten tens jack jacks queen queens centre center middle j q k";

/// How surely a number is the count of face-down cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sense {
    /// `Moves: 40`
    Other,
    /// Words that say nothing, or none.
    Unknown,
    /// `Score: 12`, or `12 cards left in the deck`.
    Likely,
    /// `Total = 12`
    Total,
    /// `12 cards remain`
    FaceDown,
}

pub(super) struct Amount {
    pub(super) value: i64,
    pub(super) line: usize,
    pub(super) sense: Sense,
    /// Equal for the same message in each game.
    pub(super) wording: u64,
    pub(super) is_of_piles: bool,
    /// Whether the same message comes before or during play.
    pub(super) is_elsewhere: bool,
}

#[derive(Default)]
pub(super) struct Closing {
    pub(super) amounts: Vec<Amount>,
    /// The lines that claim a win, and a loss.
    pub(super) win: Option<usize>,
    pub(super) loss: Option<usize>,
    /// Whether anything at all is said.
    pub(super) has_text: bool,
}

impl Closing {
    /// `is_elsewhere` tells the wordings that also come before or during play, and so are no result.
    pub(super) fn read(lines: &[(usize, &str)], is_elsewhere: impl Fn(u64) -> bool) -> Self {
        let mut closing = Self::default();
        let wordings: Vec<u64> = lines.iter().map(|&(_, text)| wording([text])).collect();
        for (&(line, text), &wording) in lines.iter().zip(&wordings) {
            let (clauses, is_elsewhere) = (Clause::all_in(text), is_elsewhere(wording));
            closing.has_text |= !is_elsewhere && !clauses.is_empty();
            let is_alone = wordings.iter().filter(|&&other| other == wording).count() == 1;
            let is_of_one_pile =
                clauses.iter().any(|clause| clause.has_numbered(ONE_PILE) && !clause.has(A_RESULT));
            let is_list = clauses.iter().map(|clause| clause.amounts("").len()).sum::<usize>() > 4;
            // `Winner:` and `Win?` are answered on the next line.
            let is_heading = text.trim_end().ends_with([':', '?']) && clauses.len() == 1;
            for clause in &clauses {
                if !is_elsewhere && !is_heading && !clause.is_summary() {
                    closing.win =
                        closing.win.or(claims(clause, "won win winner victory").then_some(line));
                    closing.loss = closing
                        .loss
                        .or(claims(clause, "lost lose loser loss defeat").then_some(line));
                }
                let value = match clause.amounts(OTHER_THINGS)[..] {
                    _ if clause.is_summary() || clause.has(PILE_NAMES) => continue,
                    [.., last] if is_list && clause.has(A_RESULT) => last,
                    [only]
                        if !is_list
                            && !is_of_one_pile
                            && (is_alone || clause.has(A_RESULT) || is_elsewhere) =>
                    {
                        only
                    }
                    _ => continue,
                };
                let sense = if is_elsewhere || is_list || !is_alone {
                    Sense::Other
                } else {
                    sense_of(clause)
                };
                closing.amounts.push(Amount {
                    value,
                    line,
                    sense,
                    wording,
                    is_elsewhere,
                    is_of_piles: clause.has("piles stacks hours positions slots"),
                });
            }
        }
        closing
    }
}

fn sense_of(clause: &Clause) -> Sense {
    let is_denied = clause.has("not never t");
    // `Face cards` are something else.
    let is_plain = clause.has_only(&[FACE_DOWN, A_RESULT, ABOUT_A_TOTAL])
        && (clause.has("down up") || !clause.has("face"));
    let or_likely = |sense| if is_plain { sense } else { Sense::Likely };
    match () {
        () if clause.has("king kings pile") && !clause.has(A_RESULT) => Sense::Other,
        () if counts_other_things(clause) => Sense::Other,
        () if clause.has(OTHER_COUNTS) && !is_denied && !clause.has(FACE_DOWN) => Sense::Other,
        () if clause.has(FACE_DOWN) || is_denied && clause.has(OTHER_COUNTS) => {
            or_likely(Sense::FaceDown)
        }
        () if clause.has("total") && !clause.has("score lost") => or_likely(Sense::Total),
        () if clause.has(A_RESULT) && is_plain => Sense::Likely,
        () => Sense::Unknown,
    }
}

/// As `Tries left` and `Total piles` do.
fn counts_other_things(clause: &Clause) -> bool {
    let words: Vec<&str> = clause.words().collect();
    let is_plural = |word: &str| word.ends_with('s') && !is_among(word, "is was has remains");
    let is_counted = |pair: &[&str]| {
        is_plural(pair[0]) && is_among(pair[1], "left remain remaining")
            || is_plural(pair[1]) && is_among(pair[0], "total remaining")
    };
    !clause.has("card cards") && words.windows(2).any(is_counted)
}

/// Whether `clause` flatly says one of `outcomes`: `You won!` or `Result: WIN`, but not `You
/// won't win`, `Won: false`, `The clock wins` or `I win`.
fn claims(clause: &Clause, outcomes: &str) -> bool {
    let fillers = "you ve have has re are we the this that game is was it s a result outcome status player \
        congratulations sorry yes true over final";
    let words: Vec<&str> = clause.words().collect();
    let is_flat = words.iter().all(|word| is_among(word, outcomes) || is_among(word, fillers))
        && clause.amounts("").is_empty();
    let goes_on = matches!(words[..], ["you", outcome, "with" | "in" | "after", ..] if is_among(outcome, outcomes));
    clause.has(outcomes) && (is_flat || goes_on)
}
