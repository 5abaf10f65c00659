//! Judging the games that another program printed: the [`lists`] of its [`numbers`], the [`chain`] of
//! moves among them, and each game's final [`count`].

mod chain;
mod count;
mod lists;
mod numbers;
#[cfg(test)]
mod tests;

use grading::transcript::{Judgement, clean, fingerprint};

use crate::partition::Partition;
use chain::{Chain, Chains, End, is_staircase, resembles};
use count::{Count, Counts};
use lists::Listed;

/// Replays each game in `text`.
pub fn verify(text: &str) -> Judgement {
    let text = clean(text);
    let lines: Vec<&str> = text.lines().collect();
    let lists = lists::read(&lines);
    let full: Vec<&Listed> = lists.iter().filter(|list| !list.is_lone).collect();
    let is_move = |from: &Partition, to: &Partition| {
        !is_staircase(from) && (from == to || from.next() == *to || resembles(from, to))
    };
    // A half-made move may come between two positions.
    let moves = (0..full.len()).filter_map(|at| {
        let (from, later) = (&full[at].position, &full[at + 1..]);
        let next = later.iter().take(3).find(|to| from.next() == to.position).or(later.first());
        let to = next.filter(|to| is_move(from, &to.position))?;
        Some((at, full[at].line + 1..=to.line))
    });
    let opening = 1..full.first().map_or(0, |first| first.line);
    let counts = Counts::new(&lines, moves.clone().flat_map(|(_, lines)| lines).chain(opening));
    let chains = Chains { lists: &lists, counts: &counts, line_count: lines.len() };
    let games = chains.all();
    // Among other numbers, a few would look like a move by chance.
    let fills_file = lists.len() <= 12 * games.iter().map(|game| game.moves + 1).sum::<usize>();
    let is_convincing =
        |game: &Chain| game.moves > 2 || fills_file && matches!(game.end, End::Reached);
    let is_this_game = games.iter().any(is_convincing)
        || moves.take_while(|&(at, _)| at < 20).count() >= (full.len() / 4).clamp(2, 4);
    if games.is_empty() || !is_this_game {
        let message = "No game was found. It takes each position as a list of numbers on one line, such as 20 15 6 4 or Round 3: [4, 6, 15, 20].";
        return Judgement::default().unclear(None, message.to_owned());
    }
    let starts: Vec<&Partition> = games.iter().map(|game| &lists[game.start].position).collect();
    let judgement = Judgement {
        games: games.len() as u64,
        correct: Some(true),
        findings: Vec::new(),
        fingerprint: fingerprint(&starts),
    };
    let mentions_cycle = ["cycle", "repeat"].iter().any(|word| text.to_lowercase().contains(word));
    Judge {
        chains,
        lines: &lines,
        mentions_cycle,
        judgement,
        unclear: Vec::new(),
        near_misses: Vec::new(),
        counted: [0; 2],
    }
    .judge(&games, &starts)
}

struct Judge<'a> {
    chains: Chains<'a>,
    lines: &'a [&'a str],
    mentions_cycle: bool,
    judgement: Judgement,
    /// The line and the reason, for each game that cannot be judged.
    unclear: Vec<(usize, String)>,
    /// The same for each number that is nearly a game's count, and may be meant as that.
    near_misses: Vec<(usize, String)>,
    /// How many games count the moves, and the rounds.
    counted: [usize; 2],
}

impl Judge<'_> {
    fn judge(mut self, games: &[Chain], starts: &[&Partition]) -> Judgement {
        let lists = self.chains.lists;
        for (game, index) in games.iter().zip(1..) {
            let end = games.get(index).map_or(self.lines.len() + 1, |next| lists[next.start].line);
            self.judge_game(game, end, games.len());
        }
        // With few cards, a few games may start alike by chance.
        let is_unlikely =
            (games.len() - 1) as f64 * (f64::from(starts[0].cards().get()).sqrt() - 1.8) >= 4.8;
        if is_unlikely && starts.iter().all(|start| *start == starts[0]) {
            let message = format!(
                "All {} games start from {}. Seed only once, and differently in each run.",
                games.len(),
                starts[0].join(" ")
            );
            self.judgement.fault("same_start", Some(lists[games[1].start].line), message);
        }
        let Self { mut judgement, unclear, near_misses, counted, .. } = self;
        // Another number would not be near in game after game.
        if 2 * near_misses.len() > games.len() {
            for (line, message) in near_misses {
                judgement.fault("wrong_count", Some(line), message);
            }
        }
        // A fault stands only if nearly all the file was understood.
        if let Some((line, reason)) = unclear.first()
            && (judgement.correct == Some(true) || 4 * unclear.len() > games.len())
        {
            return judgement.unclear(Some(*line), reason.clone());
        }
        let remark = match counted {
            _ if judgement.correct == Some(false) => return judgement,
            [0, 0] => ("no_count", "No final count was found, so only the moves were checked."),
            [moves, rounds] if moves > rounds => {
                ("counts_moves", "The final count is of moves, one less than the positions.")
            }
            _ => ("counts_rounds", "The final count is of rounds: the positions, with the start."),
        };
        judgement.remark(remark.0, None, remark.1.to_owned());
        judgement
    }

    /// `end` is the line on which the next game starts.
    fn judge_game(&mut self, game: &Chain, end: usize, games: usize) {
        let Listed { line, position, slot, .. } = &self.chains.lists[game.last];
        let (line, due, cards) = (*line, position.next(), position.cards().get());
        let (shown, due_shown) = (position.join(" "), due.join(" "));
        match game.end {
            End::Reached if is_staircase(position) || self.mentions_cycle => {
                self.judge_count(game, end, games)
            }
            End::Reached => self
                .unclear
                .push((line, format!("The moves are right, but {cards} cards make no staircase."))),
            End::CutOff => self
                .unclear
                .push((line, format!("The file ends before the game does: {due_shown} is next."))),
            End::Stopped if is_staircase(&due) => {
                self.unclear.push((
                    line,
                    "The moves are right, but the staircase, which is next, is not printed."
                        .to_owned(),
                ));
            }
            // Where play goes on, a round's heading was taken for the final count.
            End::Stopped
                if self.chains.goes_on(game.last)
                    || self.is_abridged(line, end)
                    || game.moves == 0 && games == 1 =>
            {
                self.unclear.push((line, not_followed(&due)))
            }
            End::Stopped => {
                let message = format!(
                    "The game stops at {shown}, which is not the staircase: {due_shown} is next."
                );
                self.judgement.fault("early_end", Some(line), message);
            }
            End::Broken(stray) => {
                let found = &self.chains.lists[stray];
                let is_sure = resembles(position, &found.position)
                    || found.slot == *slot && game.moves > 0
                    || found.position.cards() == position.cards() && self.chains.goes_on(stray);
                if !is_sure
                    || self.chains.is_wrapped(game.last)
                    || self.is_abridged(line, found.line)
                {
                    return self.unclear.push((found.line, not_followed(&due)));
                }
                let message = format!(
                    "{} does not follow from {shown} on line {line}: it should be {due_shown}.",
                    found.position.join(" ")
                );
                self.judgement.fault("wrong_move", Some(found.line), message);
            }
        }
    }

    /// Whether dots stand for rounds left out between two lines.
    fn is_abridged(&self, after: usize, before: usize) -> bool {
        let between = self.lines.get(after..before - 1).unwrap_or_default();
        between.iter().any(|line| {
            ["...", ". . .", "…"].iter().any(|dots| line.trim_start().starts_with(dots))
        })
    }

    fn judge_count(&mut self, game: &Chain, end: usize, games: usize) {
        let (lists, all_counts) = (self.chains.lists, self.chains.counts);
        let (start, last) = (&lists[game.start], &lists[game.last]);
        // A lone number before 44 1 may be a start of one pile, or the number of cards.
        let mut before = lists[..game.start].iter().rev().take(12).take_while(|list| list.is_lone);
        let lone_start = before.find(|list| list.position.next() == start.position);
        let is_surely_start = lone_start.is_some_and(|list| list.slot == start.slot);
        let moves = (game.moves + usize::from(is_surely_start)) as i64;
        // Some programs stop only when a move has changed nothing.
        let mut after = lists[game.last + 1..].iter().take_while(|list| list.line < end);
        let has_idle_move =
            after.any(|list| list.slot == last.slot && list.position == last.position);
        let most =
            game.moves as i64 + 1 + i64::from(lone_start.is_some()) + i64::from(has_idle_move);
        let mut counts = all_counts.on(last.line + 1..end);
        counts.sort_by_key(|count| !count.is_named);
        if let Some(right) =
            counts.iter().find(|count| (game.moves as i64..=most).contains(&count.value))
        {
            self.counted[usize::from(right.value > moves)] += 1;
            return;
        }
        let others = [last.position.cards().get().into(), last.position.piles().len() as i64];
        let is_near = |count: &&Count| {
            (count.is_named || counts.len() == 1 && moves > 10)
                && count.value > 1
                && (count.value - moves).abs() <= 3
                && !others.contains(&count.value)
        };
        // A message that few games have sums them up, or is about something else.
        let is_usual = |line: usize| games < 3 || 2 * all_counts.uses_of(line) > games;
        let plain = counts.iter().find(|count| count.is_plain && is_usual(count.line));
        let wrong = plain.or(counts.iter().find(is_near));
        if let Some(count) = wrong.filter(|_| is_staircase(&last.position)) {
            let message = format!(
                "The count is given as {}, but the game takes {moves} moves, which is {} rounds.",
                count.value,
                moves + 1
            );
            match plain {
                Some(_) => self.judgement.fault("wrong_count", Some(count.line), message),
                None => self.near_misses.push((count.line, message)),
            }
        }
    }
}

fn not_followed(due: &Partition) -> String {
    format!(
        "The game could not be followed: {} was looked for, as a list on one line.",
        due.join(" ")
    )
}
