//! The numbers among a line's words, and what those words say of them.

/// The words and whole numbers between two punctuation marks, in lower case.
pub struct Clause(Vec<String>);

/// Words after which a number names something, and counts nothing.
const NAMING: &str = "game trial run simulation test attempt deal hand seed of no";
const FILLERS: &str = "a an the this that it there you your we i s ve is are was were be been has have had \
    of in on at to with for and after all still now number num no n amount count counter sum total final \
    game solitaire over end ends ended finished done complete completed";

impl Clause {
    /// No message about a result is longer than this.
    const LONGEST_LINE: usize = 400;

    pub fn all_in(line: &str) -> Vec<Self> {
        let line =
            if line.len() > Self::LONGEST_LINE { String::new() } else { line.to_lowercase() };
        let (mut clauses, mut words, mut word) = (Vec::new(), Vec::new(), String::new());
        let line = with_fields_apart(&line.replace(" %", "%"));
        let mut letters = line.chars().chain(['.']).peekable();
        while let Some(letter) = letters.next() {
            // `9.6`, `1,000`, `3/10` and `8%` stay whole, and so are no whole numbers.
            let is_in_number = word.ends_with(char::is_numeric)
                && (letter == '%'
                    || ".,:".contains(letter) && letters.peek().is_some_and(char::is_ascii_digit));
            // So do `-1` and `out_3`.
            let is_tied = "-_".contains(letter)
                && !word.ends_with(char::is_numeric)
                && letters.peek().is_some_and(char::is_ascii_digit);
            if letter.is_alphanumeric() || is_in_number || is_tied {
                word.push(letter);
                continue;
            }
            words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
            if letter == '/' {
                words.push("of".to_owned());
            } else if ":=".contains(letter)
                && matches!(&words[..], [.., before, last] if last == "game" && is_among(before, "this the of"))
            {
                // `Rounds in this game: 40` does not name game 40.
                words.push("is".to_owned());
            } else if ",;.!|()".contains(letter) && !words.is_empty() {
                clauses.push(Self(std::mem::take(&mut words)));
            }
        }
        clauses
    }

    /// Whether it has one of `words`, which are separated by spaces.
    pub fn has(&self, words: &str) -> bool {
        self.0.iter().any(|word| is_among(word, words))
    }

    /// Whether it has no words but those of `lists`, and those that any result may be told in.
    /// One other word, as in `Rounds allowed`, can make its number something else.
    pub fn has_only(&self, lists: &[&str]) -> bool {
        let is_listed = |word| lists.iter().any(|list| is_among(word, list));
        self.words().all(|word| is_listed(word) || is_among(word, FILLERS))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(|word| word.starts_with(char::is_alphabetic))
    }

    /// Whether one of `words` has a number right after it, as in `pile 3`.
    pub fn has_numbered(&self, words: &str) -> bool {
        self.0.windows(2).any(|pair| is_among(&pair[0], words) && pair[1].parse::<i64>().is_ok())
    }

    /// The number right before one of `words`, as in `26 rounds`.
    pub fn number_of(&self, words: &str) -> Option<i64> {
        self.0
            .windows(2)
            .filter(|pair| is_among(&pair[1], words))
            .find_map(|pair| pair[0].parse().ok())
    }

    /// Whether a number stands between one of `before` and one of `after`, as in `in 26 rounds`.
    pub fn has_number_between(&self, before: &str, after: &str) -> bool {
        self.0.windows(3).any(|three| {
            is_among(&three[0], before)
                && three[1].parse::<i64>().is_ok()
                && is_among(&three[2], after)
        })
    }

    /// Its numbers, except those that name something or that count one of `other_things`.
    pub fn amounts(&self, other_things: &str) -> Vec<i64> {
        let is_at =
            |at: usize, words: &str| self.0.get(at).is_some_and(|word| is_among(word, words));
        let numbers =
            self.0.iter().enumerate().filter_map(|(at, word)| Some((at, word.parse().ok()?)));
        let is_amount = |at: usize| {
            // `a total of 12`, but `3 of 52`.
            let is_total_of =
                is_at(at.wrapping_sub(1), "of") && is_at(at.wrapping_sub(2), "total score count");
            (is_total_of || !is_at(at.wrapping_sub(1), NAMING)) && !is_at(at + 1, other_things)
        };
        numbers.filter(|&(at, _)| is_amount(at)).map(|(_, number)| number).collect()
    }

    /// Whether it is about several games, or about time.
    pub fn is_summary(&self) -> bool {
        self.has(
            "games trials runs simulations average avg mean median deviation max maximum min minimum \
             most least less fewer fewest best worst longest shortest far running cumulative \
             overall bound limit expected time elapsed ms sec second seconds milliseconds seed wins \
             losses rate percent cent",
        )
    }
}

/// Puts a semicolon between the fields of `cards: 45 rounds: 40`.
fn with_fields_apart(line: &str) -> String {
    let parts: Vec<&str> = line.split_inclusive([':', '=']).collect();
    let has_value = |at: usize| {
        parts.get(at).is_some_and(|part| part.trim_start().starts_with(char::is_numeric))
    };
    let apart = |(at, part): (usize, &&str)| match part.trim_start().split_once(char::is_whitespace)
    {
        Some((value, label)) if at > 0 && has_value(at) && has_value(at + 1) => {
            format!(" {value};{label}")
        }
        _ => (*part).to_owned(),
    };
    parts.iter().enumerate().map(apart).collect()
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_told_from_other_numbers() {
        let amounts = |line| {
            Clause::all_in(line).iter().map(|clause| clause.amounts("kings")).collect::<Vec<_>>()
        };
        assert_eq!(
            amounts("Game #3: 12 of 52 left, 4 kings; mean 9.6 (8%)"),
            [vec![12], vec![], vec![], vec![]]
        );
        assert_eq!(amounts("A total of 7. Face-down: -1/52"), [[7], [-1]]);
        assert_eq!(amounts("Kings: 4  Left = 12"), [[4], [12]]);
        assert_eq!(amounts("Left in this game: 12, or 23 %, in out_3"), [vec![12], vec![], vec![]]);
    }
}
