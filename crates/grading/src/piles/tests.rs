//! Transcripts of games in many layouts: right, with a bug, and spoiled at random.

use cards::{GameId, Generator};
use piles::{Game, Partition};

use super::checks::COUNT;
use super::*;

fn verify(text: &str) -> Checklist {
    Rules.verify(&Transcript::new(text.to_owned()).unwrap())
}

type Printing = fn(usize, &[u16]) -> String;

fn spaced(piles: &[u16]) -> String {
    piles.iter().map(|pile| format!("{pile:3}")).collect()
}

fn numbered(piles: &[u16], form: &str, between: &str) -> String {
    let fill = |(size, number): (&u16, u32)| {
        form.replace('N', &number.to_string())
            .replace('S', &size.to_string())
    };
    piles
        .iter()
        .zip(1..)
        .map(fill)
        .collect::<Vec<_>>()
        .join(between)
}

const LAYOUTS: [Printing; 10] = [
    |_, piles| spaced(piles),
    |round, piles| format!("Round {round}: {piles:?}"),
    |round, piles| format!("[{round}]Current: {} 0 0 (45 cards)", spaced(piles)),
    |round, piles| format!("{round}\t{}", spaced(piles)),
    |round, piles| format!("{round} | {} | {}", spaced(piles), piles.len()),
    |round, piles| {
        format!(
            "-- Step {round} --\n{}\nsorted: {}",
            spaced(piles),
            Partition::new(piles.to_vec()).map_or(String::new(), |piles| piles.join(","))
        )
    },
    |_, piles| {
        format!(
            "{}\nless one: {}",
            spaced(piles),
            spaced(
                &piles
                    .iter()
                    .map(|pile| pile.saturating_sub(1))
                    .collect::<Vec<_>>()
            )
        )
    },
    |round, piles| {
        format!(
            "Round {round}\n{}",
            numbered(piles, "Pile N: S cards", "\n")
        )
    },
    |round, piles| format!("Round {round}: {}", numbered(piles, "N:S", " ")),
    |_, piles| {
        format!(
            "{}\n{}",
            spaced(piles),
            numbered(piles, "Pile N loses 1 card", "\n")
        )
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    CountsEmptyPiles,
    NewPileTooSmall,
    StopsEarly,
    WrongCount,
    SameStart,
}

fn id(seed: u64, number: u64) -> GameId {
    GameId {
        seed,
        number: number.try_into().unwrap(),
    }
}

/// Games played apart from the library. Odd seeds count the moves.
fn transcript(bug: Bug, seed: u64, games: u64) -> String {
    let mut text = String::new();
    for number in 1..=games {
        let start = Partition::random(45, id(seed, if bug == Bug::SameStart { 1 } else { number }));
        let (mut piles, mut rounds) = (start.unwrap().piles().to_vec(), 0);
        text += &format!("Game {number}, 2026-01-05\nnumber of cards: 45\n");
        loop {
            text += &(LAYOUTS[seed as usize % LAYOUTS.len()](rounds, &piles) + "\n");
            rounds += 1;
            if (1..=9).all(|size| piles.contains(&size))
                || rounds == if bug == Bug::StopsEarly { 4 } else { 80 }
            {
                break;
            }
            let before = piles.len() as u16;
            piles
                .iter_mut()
                .for_each(|pile| *pile = pile.saturating_sub(1));
            piles.retain(|&pile| pile > 0 || bug == Bug::CountsEmptyPiles);
            piles.push(if bug == Bug::NewPileTooSmall {
                piles.len() as u16
            } else {
                before
            });
        }
        text += &format!(
            "Done after {} rounds.\n",
            rounds - seed as usize % 2 + if bug == Bug::WrongCount { 3 } else { 0 }
        );
    }
    text
}

fn kinds(checklist: &Checklist) -> Vec<&str> {
    checklist
        .findings
        .iter()
        .map(|finding| finding.kind.name())
        .collect()
}

#[test]
fn right_games_pass_and_their_count_is_confirmed() {
    for (seed, games) in (0..48).map(|seed| (seed, if seed < 24 { 1 } else { 20 })) {
        let checklist = verify(&transcript(Bug::None, seed, games));
        assert_eq!(checklist.state(COUNT), crate::State::Confirmed, "{seed}");
        assert_eq!(
            (checklist.correct(), checklist.games, kinds(&checklist)),
            (Some(true), Some(games), vec![]),
            "{seed}"
        );
    }
}

#[test]
fn each_bug_is_named() {
    for (bug, kind) in [
        (Bug::CountsEmptyPiles, "wrong_move"),
        (Bug::NewPileTooSmall, "wrong_move"),
        (Bug::StopsEarly, "early_end"),
        (Bug::WrongCount, "wrong_count"),
        (Bug::SameStart, "same_start"),
    ] {
        for seed in 0..18 {
            let checklist = verify(&transcript(bug, seed, 3));
            assert_eq!(
                (checklist.correct(), kinds(&checklist)),
                (Some(false), vec![kind]),
                "{bug:?} {seed} {checklist:?}"
            );
        }
    }
}

#[test]
fn a_pile_is_not_taken_for_a_label_where_new_piles_have_the_wrong_size() {
    for (seed, slip, has_rounds) in itertools::iproduct!(0..40, [-1, 1], [false, true]) {
        let mut text = String::new();
        for number in 1..=8 {
            let start = Partition::random(45, id(seed, number)).unwrap();
            let mut piles = start.piles().to_vec();
            text += "number of cards: 45\n";
            for round in 0..25 {
                if has_rounds {
                    text += &round.to_string();
                }
                text += &(spaced(&piles) + "\n");
                let new_pile = (piles.len() as u16).saturating_add_signed(slip);
                let next = piles.iter().map(|pile| pile - 1).chain([new_pile]);
                piles = Partition::new(next).unwrap().piles().to_vec();
            }
        }
        let checklist = verify(&text);
        assert_eq!(kinds(&checklist), ["wrong_move"], "{seed} {slip}");
    }
}

#[test]
fn the_first_wrong_line_is_named_with_the_right_position() {
    let finding = &verify("cards: 10\n8 2\n7 1 2\n6 1 2\n5 1 2\n").findings[0];
    assert_eq!(
        (finding.line, &*finding.message),
        (
            Some(4),
            "6 2 1 does not follow from 7 2 1: it should be 6 3 1."
        )
    );
}

#[test]
fn what_cannot_be_followed_gets_no_verdict() {
    let table: String = (0..200)
        .map(|n| format!("{}, {}, {}\n", n * 7 % 23, n * n % 31, n % 9))
        .collect();
    for text in [
        "",
        "Pile 1: 8\nPile 2: 2",
        "8 2\n7 2 1\n6 3 1\n",
        "8 2\n7 2 1\n...\n4 3 2 1\n5 rounds",
        &table,
    ] {
        assert_eq!(verify(text).correct(), None, "{text}");
    }
}

#[test]
fn right_games_in_strange_layouts_are_not_accused() {
    let layouts: [fn(&[u16]) -> String; 4] = [
        |piles| piles.chunks(5).map(spaced).collect::<Vec<_>>().join("\n"),
        |piles| numbered(piles, "S", "\n"),
        |piles| numbered(piles, "N\tS", "\n"),
        |piles| numbered(piles, "Pile N has S cards", "\n\n"),
    ];
    let mut passed = 0;
    for (seed, layout) in (0..200).zip(layouts.iter().cycle()) {
        let game =
            Game::play(Partition::random([10, 28, 45][seed as usize % 3], id(seed, 1)).unwrap());
        let rounds = game.positions().iter().enumerate();
        let text: String = rounds
            .map(|(round, position)| format!("Round {round}\n{}\n", layout(position.piles())))
            .collect();
        let text = format!("{text}Rounds: {}\n", game.moves());
        let verdict = verify(&text).correct();
        assert_ne!(verdict, Some(false), "{text}");
        passed += usize::from(verdict.is_some());
    }
    assert!(passed > 190, "{passed} of 200");
}

#[test]
fn a_whole_game_may_stand_on_one_line() {
    let print = |game: Game| {
        let lists: Vec<String> = game
            .positions()
            .iter()
            .map(|piles| piles.join(" "))
            .collect();
        format!("{}\n{} steps\n", lists.join(" -> "), game.moves())
    };
    for seed in 0..40 {
        let starts = (1..=3).map(|number| Partition::random(45, id(seed, number)).unwrap());
        let text: String = starts.map(Game::play).map(print).collect();
        assert_eq!(verify(&text).correct(), Some(true), "{text}");
    }
}

#[test]
fn a_start_of_one_pile_in_words_of_its_own_is_played() {
    let print = |start: &[u16]| {
        let game = Game::play(Partition::new(start.to_vec()).unwrap());
        let moves = game.positions()[1..]
            .iter()
            .map(|piles| format!("Now: {:?}\n", piles.piles()));
        format!(
            "Start: {start:?}\n{}{} moves\n",
            moves.collect::<String>(),
            game.moves()
        )
    };
    let text = [&[20, 25][..], &[40, 5], &[45], &[30, 9, 6]]
        .map(print)
        .concat();
    assert_eq!(verify(&text).correct(), Some(true));
}

#[test]
fn a_wrong_game_does_not_pass_by_meeting_a_cycle() {
    // Each new pile is one short. With the number of piles in front, three moves look right.
    let text = "6 12 10 7 5 4 4\n7 11 9 6 5 4 3 3\n8 10 8 6 5 4 3 2 2\n9 9 7 7 5 4 3 2 1 1\n\
                8 8 8 6 6 4 3 2 1\n8 7 7 7 5 5 3 2 1\n";
    assert_eq!(verify(text).correct(), None);
}

#[test]
fn two_starts_that_follow_by_chance_are_no_game() {
    let summary = |start| format!("Start: {start}\nEnd: 4 3 2 1\n");
    let text = ["7 2 1", "6 3 1", "8 2"].map(summary).concat();
    assert_eq!(verify(&text).correct(), None);
}

#[test]
fn a_last_pile_is_not_taken_for_the_number_of_piles() {
    let random: Vec<_> = (1..=60)
        .map(|number| Partition::random(10, id(1, number)).unwrap())
        .collect();
    // From these, every position of five piles ends in a 4.
    let chosen = [[3, 3, 2, 2], [4, 2, 2, 2]]
        .repeat(4)
        .into_iter()
        .map(|piles| Partition::new(piles).unwrap())
        .collect();
    // In both forms the wording changes with the number of piles.
    for (starts, form, between) in [(random, "Pile N: S", ", "), (chosen, "S", " and ")] {
        let mut text = String::new();
        for game in starts
            .into_iter()
            .map(Game::play)
            .filter(|game| game.moves() > 0)
        {
            let mut piles = game.positions()[0].piles().to_vec();
            for _ in 0..=game.moves() {
                text += &(numbered(&piles, form, between) + "\n");
                piles = piles
                    .iter()
                    .map(|pile| pile - 1)
                    .filter(|&pile| pile > 0)
                    .chain([piles.len() as u16])
                    .collect();
            }
            text += &format!("{} moves\n", game.moves());
        }
        assert_eq!(verify(&text).correct(), Some(true), "{form}");
    }
}

#[test]
fn other_numbers_around_a_right_game_do_no_harm() {
    for text in [
        "5 1\n4 2\n3 1 2\nCards: 6  Rounds: 2\n",
        "Start:\n5 1\n#2 4 2\n#3 3 1 2\n",
        "Start:\n6 3 1\n2 5 2 3\n3 4 1 2 3\n",
        "Round 0, 6 cards\n5.0 1.0\nRound 1, 6 cards\n4.0 2.0\nRound 2, 6 cards\n3.0 1.0 2.0\n",
        "8 2\n7 2 1\n6 3 1\n5 3 2\n4 moves",
        &("After 0 moves: 3 2 1\n".repeat(9)
            + "After 0 moves: 5 1\nAfter 1 moves: 4 2\nAfter 2 moves: 3 2 1"),
        "Goal: 1-4\n5 3 2\n4 2 1 3\n",
        "1: 4\n2: 2\n\n1: 3\n2: 1\n3: 2\n1 move, of 6 at most\n",
    ] {
        assert_eq!(verify(text).correct(), Some(true), "{text}");
    }
}

#[test]
fn one_count_is_wrong_only_in_plain_words() {
    let play = |start: [u16; 2]| {
        let game = Game::play(Partition::new(start).unwrap());
        game.positions()
            .iter()
            .map(|position| position.join(" ") + "\n")
            .collect::<String>()
    };
    let (short, long) = (play([8, 2]), play([30, 15]));
    assert_eq!(short.lines().count(), 5);
    for (closing, is_right) in [
        ("Press 1 to play another round", true),
        ("It never takes more than 12 rounds", true),
        ("Moves allowed: 1000", true),
        ("It took 30 microseconds", true),
        ("Card count: 10", true),
        ("Step 20 done", true),
        ("It gives up after 1000 rounds", true),
        ("Cycles: 0", true),
        ("Number of rounds in this game: 30", false),
        ("Solved after 30 rounds", false),
    ] {
        assert_eq!(
            verify(&format!("{short}{closing}\n")).correct(),
            Some(is_right),
            "{closing}"
        );
    }
    let twice = format!("{short}Record: 7 rounds\n{long}Record: 7 rounds\n");
    assert_eq!(verify(&twice).correct(), Some(true));
}

#[test]
fn a_final_count_is_told_from_a_rounds_heading() {
    let text = "Round 0\n5 1\nRound 1\n4 2\nRound 2\n3 1 2\nRounds: 9\n";
    assert_eq!(kinds(&verify(text)), ["wrong_count"]);
}

#[test]
fn half_a_line_is_no_wrong_move() {
    let text = "2 2 2 3 4 5 6 7 14\n1 1 1 2 3 4 5 6 9 13\n1 2 3 4 5 8 12 1";
    assert_eq!(verify(text).correct(), None);
    assert_eq!(kinds(&verify(&format!("{text}\n"))), ["wrong_move"]);
}

#[test]
fn a_cut_file_is_not_accused_and_no_spoiled_one_panics() {
    let mut generator = Generator::new(id(1, 1));
    let mut below = |bound: usize| usize::from(generator.draw()) % bound;
    for seed in 0..300 {
        let mut lines: Vec<String> = transcript(Bug::None, seed, 2)
            .lines()
            .map(str::to_owned)
            .collect();
        let cut = lines[..below(lines.len())].join("\n");
        assert_ne!(
            verify(&cut).correct(),
            Some(false),
            "{cut}{:?}",
            verify(&cut)
        );
        for _ in 0..1 + below(9) {
            let (one, other) = (below(lines.len()), below(lines.len()));
            match below(4) {
                0 => lines.swap(one, other),
                1 => _ = lines.drain(one..lines.len().min(one + 1 + other % 5)),
                2 => lines.insert(one, lines[other].clone()),
                _ => {
                    lines[one] +=
                        [" é-1", " 99999999999999999999", " 9999 => 1", " 0 rounds"][other % 4]
                }
            }
        }
        assert!(
            verify(&lines.join("\n"))
                .findings
                .iter()
                .all(|finding| finding.line <= Some(lines.len()))
        );
    }
}

#[test]
fn right_games_through_random_layouts_and_noise_are_never_rejected() {
    const NOISE: [&str; 9] = [
        "1) 44 1\n2) 43 2\n3) random",
        "Goal: 1 2 3 4 5 6 7 8 9",
        "Time: 0.25 s",
        "Your guess is 30 rounds",
        "Seed 12345",
        "----------",
        "",
        "Press Enter to go on",
        "There are 9 piles in the end",
    ];
    let mut generator = Generator::new(id(2, 1));
    let mut below = |bound: usize| usize::from(generator.draw()) % bound;
    let mut passed = 0;
    for seed in 0..400 {
        let layout = LAYOUTS[below(LAYOUTS.len())];
        // The menu comes only before or after a game.
        let [before, between, after] =
            [0, 1, 0].map(|first| NOISE[first + below(NOISE.len() - first)]);
        let (cards, extra_rounds) = ([6, 10, 45, 55][below(4)], below(2));
        let mut text = String::new();
        for number in 1..=[1, 2, 12][below(3)] {
            let game = Game::play(Partition::random(cards, id(seed, number)).unwrap());
            text += &format!("{before}\nCards: {cards}\n");
            for (round, position) in game.positions().iter().enumerate() {
                text += &format!(
                    "{}\n{between}\n",
                    layout(round, position.piles()).replace("45 cards", "all")
                );
            }
            text += &format!("Rounds: {}\n{after}\n", game.moves() + extra_rounds);
        }
        let checklist = verify(&text);
        assert_ne!(checklist.correct(), Some(false), "{text}{checklist:?}");
        passed += usize::from(checklist.correct().is_some());
    }
    assert!(passed > 300, "{passed}");
}

#[test]
fn a_transcript_without_its_top_is_never_rejected() {
    // In the later seeds, half a first line happens to look like a start or a heading.
    let seeds = (0..36).chain([51, 57, 95, 527, 572]);
    for (seed, games) in seeds.map(|seed| (seed, 1 + seed / 18 % 2)) {
        let text = transcript(Bug::None, seed, games);
        let step = text.len() / 40;
        for start in (0..text.len()).step_by(step) {
            let next_line = text[start..]
                .find('\n')
                .map_or(start, |end| start + end + 1);
            for cut in [&text[start..], &text[next_line..]] {
                let checklist = verify(cut);
                assert_ne!(
                    checklist.correct(),
                    Some(false),
                    "{cut}{:?}",
                    checklist.findings
                );
            }
        }
    }
}

#[test]
fn a_negative_count_is_wrong() {
    assert_eq!(
        kinds(&verify("Cards: 6\n5 1\n4 2\n3 2 1\nRounds: -3\n")),
        ["wrong_count"]
    );
}

#[test]
fn only_whole_runs_can_lack_a_count_or_a_random_number_of_piles() {
    let mut runs = Transcript::default();
    for small in 1..=12 {
        let game = Game::play(Partition::new([45 - small, small]).unwrap());
        let text: String = game
            .positions()
            .iter()
            .map(|piles| piles.join(" ") + "\n")
            .collect();
        runs.push_whole_run(&text).unwrap();
    }
    assert_eq!(
        kinds(&Rules.verify(&runs)),
        ["same_pile_count", "not_printed"]
    );
    assert_eq!(verify(runs.text()).correct(), Some(true));
    runs.note_other_output();
    assert_eq!(kinds(&Rules.verify(&runs)), ["same_pile_count"]);
}

#[test]
fn a_count_between_the_start_and_the_moves_is_not_missing() {
    let mut runs = Transcript::default();
    for small in 1..=12 {
        let game = Game::play(Partition::new([45 - small, small]).unwrap());
        let mut lines: Vec<String> = game
            .positions()
            .iter()
            .map(|piles| piles.join(" "))
            .collect();
        lines.insert(1, format!("This takes {} rounds", game.moves()));
        runs.push_whole_run(&lines.join("\n")).unwrap();
    }
    assert_eq!(Rules.verify(&runs).state(COUNT), crate::State::NotSeen);
}
