//! Verdicts on files of real games, fair and spoiled.

use std::io::Write;

use clock::{DeckSize, Experiment, Game, GameRange, Rules};
use rayon::prelude::*;

use super::*;

fn results(size: DeckSize, seed: u64, games: usize) -> Vec<u8> {
    let mut results = Vec::new();
    let games = GameRange::new(seed, 1, games as u64).unwrap();
    let keep = |more: &[u8]| results.write_all(more);
    Experiment::run_with(Rules::new(size), games, keep).unwrap();
    results
}

fn judge(size: DeckSize, results: impl IntoIterator<Item = i64>) -> Verdict {
    let mut sample = Results::new(Rules::new(size));
    results
        .into_iter()
        .for_each(|result| sample.add(result.into()));
    sample.verdict()
}

/// What a program might print.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Program {
    Fair,
    Making(Mistake),
    StoppingAtKing(usize),
    /// Seeded by seconds plus milliseconds, and taking about so many microseconds a game.
    FewSeeds(usize),
    LeavingOutQueens,
    PrintingOneForAWin,
    RoundingToEven,
}

fn file(program: Program, seed: u64, games: usize) -> Vec<i64> {
    let fair = |games| {
        results(DeckSize::FULL, seed, games)
            .into_iter()
            .map(i64::from)
    };
    let range = GameRange::new(seed, 1, games as u64).unwrap();
    let each = |result: &dyn Fn(&Game, usize) -> usize| {
        let played = (0..range.count()).map(|at| Rules::STANDARD.deal(range.at(at)));
        played
            .map(|game| result(&game, game.turned().len()) as i64)
            .collect()
    };
    match program {
        Program::Fair => fair(games).collect(),
        Program::Making(Mistake::FaceUp) => fair(games).map(|left| 52 - left).collect(),
        Program::Making(Mistake::OneTooMany) => fair(games).map(|left| left + 1).collect(),
        Program::Making(Mistake::OneTooFew) => fair(games).map(|left| left - 1).collect(),
        Program::Making(Mistake::NeverWinning) => fair(2 * games)
            .filter(|&left| left > 0)
            .take(games)
            .collect(),
        Program::Making(Mistake::WinFlags) => {
            fair(games).map(|left| i64::from(left == 0)).collect()
        }
        Program::Making(Mistake::PilesNotCards) => each(&|game, moves| {
            (1..13)
                .filter(|&pile| game.face_down_at(pile, moves) > 0)
                .count()
        }),
        Program::Making(Mistake::EarlyKing) => {
            file(Program::StoppingAtKing(1 + seed as usize % 3), seed, games)
        }
        // The mildest case seen: one launch in four gets the seed of the one before.
        Program::Making(Mistake::RepeatedSeeds) => {
            let fair: Vec<i64> = fair(games).collect();
            (0..games).map(|at| fair[at - at / 4]).collect()
        }
        Program::StoppingAtKing(king) => each(&|game, _| {
            51 - game
                .moves()
                .enumerate()
                .filter(|(_, step)| step.to == 13)
                .nth(king - 1)
                .unwrap()
                .0
        }),
        Program::FewSeeds(pace) => {
            let by_seed: Vec<i64> = fair(1002 + games / 200).collect();
            let mut jitter = cards::Generator::new(range.last());
            let mut now = 1000 * (usize::from(jitter.draw()) % 1000);
            let next = |_| {
                now += pace * (90 + usize::from(jitter.draw()) % 21) / 100;
                by_seed[now / 1_000_000 + now / 1000 % 1000]
            };
            (0..games).map(next).collect()
        }
        Program::LeavingOutQueens => {
            each(&|game, moves| game.face_down() - game.face_down_at(12, moves))
        }
        Program::PrintingOneForAWin => fair(games).map(|left| left.max(1)).collect(),
        Program::RoundingToEven => fair(games).map(|left| left / 2 * 2).collect(),
    }
}

const MISTAKES: [Mistake; 8] = [
    Mistake::FaceUp,
    Mistake::OneTooMany,
    Mistake::OneTooFew,
    Mistake::NeverWinning,
    Mistake::RepeatedSeeds,
    Mistake::PilesNotCards,
    Mistake::WinFlags,
    Mistake::EarlyKing,
];

/// The shares of `files` files that are rejected, and rejected with `mistake` named.
fn rates(program: Program, mistake: Mistake, games: usize, files: u64) -> (f64, f64) {
    let outcomes = (0..files).into_par_iter().map(|seed| {
        let verdict = judge(DeckSize::FULL, file(program, seed, games));
        let is_named = verdict.mistakes.contains(&mistake);
        (
            u64::from(verdict.consistent() == Some(false)),
            u64::from(is_named),
        )
    });
    let (rejected, named) = outcomes.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    (rejected as f64 / files as f64, named as f64 / files as f64)
}

#[test]
fn each_mistake_is_caught_and_named_in_100_games() {
    for mistake in MISTAKES {
        let (rejected, named) = rates(Program::Making(mistake), mistake, 100, 200);
        assert!(named > 0.95, "{mistake:?}");
        assert!(
            if mistake == Mistake::RepeatedSeeds {
                rejected <= 0.02
            } else {
                rejected > 0.95
            },
            "{mistake:?}"
        );
    }
}

#[test]
fn fair_files_of_any_deck_are_rarely_rejected() {
    for (ranks, suits) in [(13, 4), (2, 4), (2, 1), (6, 2)] {
        let size = DeckSize::new(ranks, suits).unwrap();
        let is_rejected = |&seed: &u64| {
            judge(size, results(size, seed, 100).into_iter().map(i64::from)).consistent()
                != Some(true)
        };
        assert!((0..4000).filter(is_rejected).count() <= 10, "{size:?}");
    }
}

#[test]
fn small_files_get_a_verdict_only_for_an_impossible_result() {
    assert_eq!(
        judge(DeckSize::FULL, file(Program::Fair, 1, 49)).consistent(),
        None
    );
    assert_eq!(
        judge(DeckSize::FULL, file(Program::Fair, 1, 50)).consistent(),
        Some(true)
    );
    assert_eq!(judge(DeckSize::FULL, [48]).consistent(), None);
    for impossible in [-1, 49, i64::MAX, i64::MIN] {
        assert_eq!(
            judge(DeckSize::FULL, [3, impossible]).consistent(),
            Some(false)
        );
    }
}

#[test]
fn sorting_is_no_fault_and_one_game_over_and_over_is_rejected_for_its_seed() {
    let mut sorted = file(Program::Fair, 1, 1000);
    sorted.sort();
    assert_eq!(
        judge(DeckSize::FULL, sorted.clone()).consistent(),
        Some(true)
    );
    assert_eq!(
        judge(DeckSize::FULL, sorted.into_iter().rev()).consistent(),
        Some(true)
    );
    let mut as_text = file(Program::Fair, 1, 1000);
    as_text.sort_by_key(i64::to_string);
    assert_eq!(judge(DeckSize::FULL, as_text).consistent(), Some(true));
    for games in [50, 100, 1000] {
        let verdict = judge(DeckSize::FULL, vec![7; games]);
        assert_eq!(
            (verdict.consistent(), verdict.mistakes),
            (Some(false), vec![Mistake::RepeatedSeeds])
        );
    }
}

#[test]
fn one_stray_value_is_blamed_on_no_mistake() {
    let verdict = judge(
        DeckSize::FULL,
        file(Program::Fair, 1, 1000).into_iter().chain([49]),
    );
    assert_eq!(
        (verdict.consistent(), verdict.mistakes),
        (Some(false), vec![])
    );
}

#[test]
fn the_exercises_own_seed_is_hardly_ever_rejected() {
    for pace in [700, 1000, 2000, 3000] {
        for (games, files) in [(100, 500), (1000, 300), (10_000, 100)] {
            let (rejected, named) = rates(
                Program::FewSeeds(pace),
                Mistake::RepeatedSeeds,
                games,
                files,
            );
            assert!(rejected <= 0.02, "{pace} {games}: {rejected}");
            assert!(named > 0.9 || games < 10_000, "{pace}: {named}");
        }
    }
}

#[test]
fn a_named_mistake_is_rejected_whatever_the_seeds() {
    let slips: [fn(i64) -> i64; 3] = [|left| left + 1, |left| left.max(1), |left| left.min(1)];
    for (seed, slip) in (0..90).zip(slips.iter().cycle()) {
        let results = file(Program::FewSeeds(700 + 25 * seed), seed as u64, 1000);
        assert_eq!(
            judge(DeckSize::FULL, results.into_iter().map(slip)).consistent(),
            Some(false),
            "{seed}"
        );
    }
}

#[test]
fn wrong_totals_are_not_blamed_on_the_seeds() {
    let unnamed = [
        Program::LeavingOutQueens,
        Program::PrintingOneForAWin,
        Program::RoundingToEven,
    ];
    for program in unnamed
        .into_iter()
        .chain([Mistake::PilesNotCards, Mistake::WinFlags].map(Program::Making))
    {
        assert_eq!(
            rates(program, Mistake::RepeatedSeeds, 100_000, 2),
            (1.0, 0.0),
            "{program:?}"
        );
    }
    let (rejected, named) = rates(
        Program::PrintingOneForAWin,
        Mistake::RepeatedSeeds,
        1000,
        100,
    );
    assert_eq!(rejected, 1.0);
    assert!(named < 0.03, "{named}");
}
