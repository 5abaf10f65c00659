//! Transcripts of real games in many layouts: right, with a bug, and spoiled at random.

use cards::{Card, Deck, DeckSize, GameId, Generator};
use clock::Game;
use itertools::Itertools;

use super::checks::{DEAL, DESTINATIONS, END, FACE_UP_LISTS, PILE_COUNTS, TOTAL};
use super::*;
use crate::State;

fn verify(text: &str, rules: Rules) -> Checklist {
    rules.verify(&Transcript::new(text.to_owned()).unwrap())
}

type Name = fn(Card) -> String;

const RANKS: [&str; 13] = [
    "Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King",
];
const NAMES: [Name; 6] = [
    |card| card.to_string(),
    |card| card.to_string().to_lowercase().replace('t', "10"),
    |card| {
        format!(
            "\x1b[31m{}{}\x1b[0m",
            card.suit.symbol(),
            card.rank.letter()
        )
    },
    |card| format!("{} of {:?}", RANKS[card.rank.number() - 1], card.suit),
    |card| format!("{:?} of {:?}", card.rank, card.suit).to_lowercase(),
    |card| format!("{:?} {:?}", card.suit, card.rank),
];
const LAYOUTS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    EarlyKing,
    ThirdKing,
    PlaysOn,
    StartsAtOne,
    SwapsJackAndQueen,
    RepeatsACard,
    OneTooMany,
    AlwaysWins,
    SameDeal,
    NeverStays,
    GoesTooFar,
    StaysAtTheCentre,
    LeavesTheCard,
}

fn id(seed: u64, number: u64) -> GameId {
    GameId {
        seed,
        number: number.try_into().unwrap(),
    }
}

/// One game, played apart from the library.
fn print(bug: Bug, mut game: GameId, layout: usize, name: Name) -> String {
    game = if bug == Bug::SameDeal {
        id(game.seed, 1)
    } else {
        game
    };
    let mut deck = Deck::shuffled(DeckSize::FULL, game).cards().to_vec();
    if bug == Bug::RepeatsACard {
        deck[0] = deck[1];
    } else if bug == Bug::NeverStays {
        let mut generator = Generator::new(game);
        deck.sort();
        (1..52)
            .rev()
            .for_each(|at| deck.swap(at, usize::from(generator.draw()) % at));
    }
    // Top card last.
    let mut piles: Vec<Vec<Card>> = deck.chunks(4).map(<[Card]>::to_vec).collect();
    let names = |cards: &mut dyn Iterator<Item = &Card>, between| {
        cards
            .map(|&card| name(card))
            .collect::<Vec<_>>()
            .join(between)
    };
    let row = |pile: usize| names(&mut piles[pile].iter(), ", ");
    let deal: Vec<String> = match layout {
        0 => (0..13)
            .map(|pile| format!("{} (4): [{}]", RANKS[pile], row(pile)))
            .collect(),
        1 => (0..13)
            .map(|pile| format!("Pile {pile}: {}", row((pile + 12) % 13)))
            .collect(),
        2 => (0..4)
            .rev()
            .map(|depth| names(&mut piles.iter().map(|pile| &pile[depth]), "\t"))
            .collect(),
        3 => piles
            .iter()
            .zip(1..)
            .map(|(pile, n)| format!("Stack {n}\n{}", names(&mut pile.iter().rev(), "\n")))
            .collect(),
        _ => (0..52)
            .map(|at| format!("Dealt {} to {}", name(piles[at % 13][at / 13]), at % 13 + 1))
            .collect(),
    };
    let mut text = format!(
        "Game {}: 13 piles, 4 face down in each\n{}\n",
        game.number,
        deal.join("\n")
    );
    let (mut pile, mut kings) = (if bug == Bug::StartsAtOne { 0 } else { 12 }, 0);
    let mut moves = 0;
    while let Some(card) = piles[pile].pop() {
        moves += 1;
        if bug == Bug::LeavesTheCard && moves < 52 {
            piles[pile].push(card);
        }
        pile = card.rank.number() - 1;
        if bug == Bug::GoesTooFar {
            pile = (pile + 1) % 13;
        }
        kings += usize::from(pile == 12);
        text += &format!(
            "Drew {} as the next card, for pile {}\nCards left: {}\n",
            name(card),
            if layout < 3 {
                RANKS[pile].to_owned()
            } else {
                format!("{:?}", card.rank)
            },
            piles.concat().len()
        );
        match (bug, pile, kings) {
            (Bug::EarlyKing, _, 2) | (Bug::ThirdKing, _, 3) => break,
            (Bug::PlaysOn, 12, 4) => {
                pile = piles.iter().position(|pile| !pile.is_empty()).unwrap_or(12)
            }
            (Bug::SwapsJackAndQueen, 10 | 11, _) => pile = 21 - pile,
            (Bug::StaysAtTheCentre, ..) => pile = 12,
            (Bug::LeavesTheCard, ..) if moves == 52 => break,
            _ => {}
        }
    }
    let total = piles.concat().len();
    text += &format!("Never seen: {}\n", names(&mut piles.iter().flatten(), " "));
    text += &format!(
        "After 4 kings, {} of 52 are still face down.\n",
        total + usize::from(bug == Bug::OneTooMany)
    );
    text + if total == 0 || bug == Bug::AlwaysWins {
        "You won!\n"
    } else {
        "You won't win this one.\n"
    }
}

fn transcript(bug: Bug, seed: u64, games: u64) -> String {
    let (layout, name) = (seed as usize % LAYOUTS, NAMES[seed as usize % NAMES.len()]);
    (1..=games)
        .map(|number| print(bug, id(seed, number), layout, name))
        .collect()
}

fn kinds(checklist: &Checklist) -> Vec<&str> {
    checklist
        .findings
        .iter()
        .map(|finding| finding.kind.name())
        .collect()
}

#[test]
fn details_are_judged_only_where_a_move_has_its_own_line() {
    let game = Rules::STANDARD.deal(id(1, 1));
    let row = |pile| {
        game.pile(pile)
            .iter()
            .map(|card| format!("{card} "))
            .collect::<String>()
    };
    let deal: String = (1..=13).map(|pile| row(pile) + "\n").collect();
    for (moves_a_line, state) in [
        (1, State::Confirmed),
        (2, State::NotSeen),
        (52, State::NotSeen),
    ] {
        let moves: Vec<_> = game
            .moves()
            .map(|step| format!("Drew {} for {}. ", step.card, step.to))
            .collect();
        let lines: Vec<_> = moves.chunks(moves_a_line).map(<[_]>::concat).collect();
        let checklist = verify(&(deal.clone() + &lines.join("\n")), Rules::STANDARD);
        assert_eq!(checklist.correct(), Some(true), "{moves_a_line}");
        assert_eq!(checklist.state(DESTINATIONS), state, "{moves_a_line}");
    }
}

#[test]
fn right_games_pass_in_every_layout_and_notation() {
    for (seed, games) in (0..60).map(|seed| (seed, if seed < 30 { 1 } else { 20 })) {
        let checklist = verify(&transcript(Bug::None, seed, games), Rules::STANDARD);
        assert_eq!(
            (checklist.correct(), checklist.games, kinds(&checklist)),
            (Some(true), Some(games), vec![]),
            "{seed}"
        );
    }
}

/// Lost games, each closed with `closing`, in which `TOTAL` stands for the total plus `slip`.
fn closed_with(closing: &str, slip: usize, games: usize) -> Checklist {
    let all = (1..).map(|number| print(Bug::None, id(0, number), 0, NAMES[0]));
    let close = |text: String| {
        let (moves, rest) = text.split_once("After 4 kings, ").unwrap();
        let total: usize = rest.split(' ').next().unwrap().parse().unwrap();
        let closing = closing.replace("TOTAL", &(total + slip).to_string());
        (total > 1).then(|| format!("{moves}{closing}\n"))
    };
    verify(
        &all.filter_map(close).take(games).collect::<String>(),
        Rules::STANDARD,
    )
}

#[test]
fn other_closing_lines_are_no_result() {
    for closing in [
        "Result: win = 0",
        "Tries left: 0",
        "Total piles completed: 0",
        "Result: 0",
        "Result saved to out_3.txt",
        "Cards remaining in deck: 0",
        "To win you need 0 cards face down.",
        "Press 1 to see the remaining cards",
        "Remaining: 40 %",
        "Bankroll left: $97",
        "High score: 49",
        "Total number of cards: 52",
        "Total lost: 1",
        "Wins: 0\nLosses: 1\nTotal: 1",
        "Face cards left: 0",
        "Winner:\nComputer",
        "I win!",
    ] {
        for games in [1, 2, 20] {
            assert_eq!(
                closed_with(closing, 0, games).correct(),
                Some(true),
                "{closing} {games}"
            );
        }
    }
}

#[test]
fn any_wrong_total_is_named_in_plain_words_and_a_usual_slip_in_others() {
    for (closing, slip) in [
        ("You lost with TOTAL cards left on the table", 7),
        ("Unflipped cards at end of game: TOTAL", 7),
        ("Total = TOTAL", 7),
        ("TOTAL poor cards stayed hidden", 1),
        ("Score: TOTAL", 1),
        ("Verdeckte Karten: TOTAL", 1),
    ] {
        // Other words need enough games to show that the number moves with the total.
        for games in if slip == 1 { [20, 30] } else { [1, 20] } {
            assert_eq!(
                kinds(&closed_with(closing, 0, games)),
                [""; 0],
                "{closing} {games}"
            );
            assert_eq!(
                kinds(&closed_with(closing, slip, games)),
                ["wrong_total"],
                "{closing} {games}"
            );
        }
    }
}

#[test]
fn each_bug_is_named() {
    for (bug, kind, games, seeds) in [
        (Bug::EarlyKing, "early_end", 8, 10),
        (Bug::PlaysOn, "late_end", 8, 10),
        (Bug::StartsAtOne, "wrong_move", 8, 10),
        (Bug::SwapsJackAndQueen, "wrong_move", 8, 10),
        (Bug::RepeatsACard, "repeated_card", 2, 10),
        (Bug::OneTooMany, "wrong_total", 10, 10),
        (Bug::AlwaysWins, "wrong_win", 4, 10),
        (Bug::SameDeal, "same_deal", 3, 10),
        (Bug::NeverStays, "biased_shuffle", 600, 1),
    ] {
        for seed in 0..seeds {
            let checklist = verify(&transcript(bug, seed, games), Rules::STANDARD);
            assert_eq!(
                checklist.correct(),
                Some(false),
                "{bug:?} {seed} {checklist:?}"
            );
            assert!(
                kinds(&checklist).contains(&kind),
                "{bug:?} {seed} {checklist:?}"
            );
        }
    }
}

#[test]
fn a_start_at_pile_1_is_not_taken_for_a_first_move_that_is_left_out() {
    for seed in 0..40 {
        let checklist = verify(&transcript(Bug::StartsAtOne, seed, 8), Rules::STANDARD);
        let message = &checklist.findings[0].message;
        assert!(message.contains("starts at pile 1"), "{seed} {message}");
    }
}

#[test]
fn a_game_that_goes_astray_at_once_is_told_its_first_wrong_move() {
    for (bug, words) in [
        (Bug::GoesTooFar, "belongs"),
        (Bug::StaysAtTheCentre, "should move on"),
        (Bug::LeavesTheCard, "again"),
    ] {
        for seed in 0..30 {
            // By chance, the 4 may be near each game's total in some order of the piles.
            let text = transcript(bug, seed, 12).replace("After 4 kings, ", "");
            // With 48 cards left over, their list would be taken for part of another deal.
            let text = text
                .lines()
                .filter(|line| !line.starts_with("Never"))
                .join("\n");
            let checklist = verify(&text, Rules::STANDARD);
            let first = checklist.faults().next();
            // Four moves do not prove that a card a line is a deal.
            let is_a_table = seed as usize % LAYOUTS < 3;
            if bug == Bug::StaysAtTheCentre && !is_a_table {
                assert_eq!(checklist.correct(), None, "{seed}");
                continue;
            }
            assert!(
                first.is_some_and(|fault| fault.message.contains(words)),
                "{bug:?} {seed} {checklist:?}"
            );
        }
    }
}

#[test]
fn a_stop_at_the_third_king_is_not_taken_for_an_unnamed_last_move() {
    for seed in 0..20 {
        let text = transcript(Bug::ThirdKing, seed, 20).replace("After 4 kings, ", "");
        let checklist = verify(&text.replace("of 52 are", "cards are"), Rules::STANDARD);
        assert_eq!(checklist.all_in(State::Wrong), [END], "{seed}");
    }
}

#[test]
fn a_fair_shuffle_passes_and_some_repeats_are_only_a_remark() {
    let checklist = verify(
        &(transcript(Bug::None, 0, 600) + &transcript(Bug::None, 0, 300)),
        Rules::STANDARD,
    );
    assert_eq!(
        (checklist.correct(), kinds(&checklist)),
        (Some(true), vec!["repeated_deals"])
    );
}

#[test]
fn a_printed_deck_or_board_never_gets_a_right_program_accused() {
    for seed in 0..60 {
        let game = Rules::STANDARD.deal(id(seed, 1));
        let name = NAMES[seed as usize % NAMES.len()];
        let board = |moves: usize| -> String {
            let row = |pile: usize| {
                let down = game.pile(pile)[4 - game.face_down_at(pile, moves)..]
                    .iter()
                    .copied();
                format!(
                    "{pile}: {}\n",
                    down.chain(game.face_up_at(pile, moves))
                        .map(name)
                        .collect::<Vec<_>>()
                        .join(" ")
                )
            };
            (1..=13).map(row).collect::<String>() + &format!("Face down: {}\n", 52 - moves)
        };
        let deck: String = Deck::shuffled(DeckSize::FULL, id(seed, 1))
            .cards()
            .iter()
            .map(|&card| name(card) + "\n")
            .collect();
        let moves = |after: &dyn Fn(usize) -> String| -> String {
            game.turned()
                .iter()
                .zip(1..)
                .map(|(&card, made)| format!("Turned {}\n{}", name(card), after(made)))
                .collect()
        };
        let plain = moves(&|_| String::new());
        assert_eq!(
            verify(
                &format!("{deck}Dealing\n{}{plain}", board(0)),
                Rules::STANDARD
            )
            .correct(),
            Some(true),
            "{seed}"
        );
        for text in [
            board(0) + &moves(&board),
            (0..=game.turned().len()).map(board).collect(),
            plain,
        ] {
            assert_ne!(
                verify(&text, Rules::STANDARD).correct(),
                Some(false),
                "{text}"
            );
        }
    }
}

#[test]
fn a_last_board_that_fits_several_deals_never_accuses() {
    let list = |cards: &[Card]| {
        cards
            .iter()
            .map(|&card| NAMES[0](card) + " ")
            .collect::<String>()
    };
    let mut totals_seen = 0;
    for seed in 0..150 {
        let game = Rules::STANDARD.deal(id(seed, 1));
        let moves = game.turned().len();
        let deal: String = (1..=13)
            .map(|pile| format!("Pile {pile}: {}\n", list(game.pile(pile))))
            .collect();
        // Open, with the face-down cards covered, and with every card covered.
        for (shows_down, shows_up) in [(true, true), (false, true), (false, false)] {
            let row = |pile: usize| {
                let down = &game.pile(pile)[4 - game.face_down_at(pile, moves)..];
                let down = if shows_down {
                    list(down)
                } else {
                    "XX ".repeat(down.len())
                };
                let up: Vec<Card> = game.face_up_at(pile, moves).filter(|_| shows_up).collect();
                format!("Pile {pile}: {} / {down}\n", list(&up))
            };
            let board: String = (1..=13).map(row).collect();
            let result = if moves == 52 { "You won!" } else { "You lost." };
            for closing in [
                format!("{} cards left", game.face_down()),
                result.to_owned(),
            ] {
                let text = format!("{deal}The end\n{board}{closing}\n");
                let checklist = verify(&text, Rules::STANDARD);
                assert_ne!(checklist.correct(), Some(false), "{text}");
                assert_eq!(checklist.state(DEAL), State::Confirmed, "{text}");
                totals_seen += usize::from(checklist.state(TOTAL) == State::Confirmed);
            }
        }
    }
    assert_eq!(totals_seen, 450, "half of the texts print a total");
}

#[test]
fn neither_a_won_board_nor_one_card_a_game_is_read_as_more() {
    let name = NAMES[0];
    let won = (1..)
        .map(|number| Rules::STANDARD.deal(id(0, number)))
        .find(|game| game.face_down() == 0)
        .unwrap();
    let without_deal = |game: &Game| -> String {
        let row = |pile, made| {
            format!(
                "{pile}: {}\n",
                game.face_up_at(pile, made)
                    .map(|card| name(card) + " ")
                    .collect::<String>()
            )
        };
        let step = |(&card, made)| {
            format!(
                "Drew {}\n{}",
                name(card),
                (1..=13).map(|pile| row(pile, made)).collect::<String>()
            )
        };
        game.turned().iter().zip(1..).map(step).collect::<String>() + "Game over\n"
    };
    let summed_up = |game: GameId| {
        let deck: Vec<String> = Deck::shuffled(DeckSize::FULL, game)
            .cards()
            .iter()
            .map(|&card| name(card))
            .collect();
        let turned = Rules::STANDARD.deal(game).turned().to_vec();
        let rows: String = deck.chunks(13).map(|row| row.join(" ") + "\n").collect();
        format!(
            "{rows}{},{}\n",
            turned.len(),
            name(turned[turned.len() - 1])
        )
    };
    let mut followed = 0;
    for seed in 0..300 {
        let mut texts = vec![summed_up(id(seed, 1)) + &summed_up(id(seed, 2))];
        if seed < 30 {
            texts.push(without_deal(&won) + &without_deal(&Rules::STANDARD.deal(id(seed, 1))));
        }
        for text in texts {
            let checklist = verify(&text, Rules::STANDARD);
            assert_ne!(checklist.correct(), Some(false), "{text}");
            let is_confirmed = |check| checklist.state(check) == State::Confirmed;
            followed += usize::from(
                checklist.games == Some(2) && [DEAL, END].map(is_confirmed).contains(&true),
            );
        }
    }
    assert_eq!(followed, 330);
}

#[test]
fn a_deal_that_is_cut_short_is_no_move_of_the_game_before() {
    // The deal and the moves come from one print statement: each shows the pile in play.
    let print = |game: Game| {
        let row = |pile: usize, made: usize| {
            let cards = &game.pile(pile)[4 - game.face_down_at(pile, made)..];
            format!("Pile {pile}: {}\n", cards.iter().join(" "))
        };
        let deal = (1..=13).map(|pile| row(pile, 0)).join("");
        let moves = game
            .moves()
            .enumerate()
            .map(|(made, step)| row(step.from, made))
            .join("");
        format!("{deal}Playing\n{moves}Game over\n")
    };
    for seed in 0..60 {
        let [first, next] = [1, 2].map(|number| print(Rules::STANDARD.deal(id(seed, number))));
        assert_eq!(
            verify(&first, Rules::STANDARD).correct(),
            Some(true),
            "{seed}"
        );
        let text = first
            + &next
                .split_inclusive('\n')
                .take(1 + seed as usize % 12)
                .join("");
        assert_ne!(
            verify(&text, Rules::STANDARD).correct(),
            Some(false),
            "{text}"
        );
    }
}

/// Each pile's cards after so many `moves`, with the face-up ones first.
fn rows_after(game: &Game, moves: usize) -> String {
    let row = |pile: usize| {
        let down = &game.pile(pile)[4 - game.face_down_at(pile, moves)..];
        let mut cards = game.face_up_at(pile, moves).chain(down.iter().copied());
        format!("Pile {pile}: {}\n", cards.join(" "))
    };
    (1..=13).map(row).join("")
}

#[test]
fn the_end_of_a_deal_and_the_start_of_a_board_are_no_deal() {
    for seed in 0..40 {
        let game = Rules::STANDARD.deal(id(seed, 1));
        let deal = rows_after(&game, 0);
        let end_of_deal = deal.lines().skip(1 + seed as usize % 12).join("\n");
        let last_board = rows_after(&game, game.turned().len());
        let text = format!("{end_of_deal}\nThe end\n{last_board}");
        let checklist = verify(&text, Rules::STANDARD);
        assert_ne!(checklist.correct(), Some(false), "{text}");
    }
}

#[test]
fn boards_that_are_cut_at_either_end_are_not_accused() {
    for seed in 0..100 {
        let game = Rules::STANDARD.deal(id(seed, 1));
        let board = |moves: usize| format!("Step {moves}\n{}", rows_after(&game, moves));
        let boards: Vec<String> = (0..=game.turned().len()).map(board).collect();
        let cut = 2 + seed as usize % (boards.len() - 2);
        let without_top = format!("Pile 13: KC\n{}", boards[cut..].concat());
        for text in [without_top, boards[..cut].concat()] {
            let checklist = verify(&text, Rules::STANDARD);
            assert_ne!(checklist.correct(), Some(false), "{text}");
        }
    }
}

#[test]
fn half_a_line_is_no_score() {
    let game = Rules::STANDARD.deal(id(1, 1));
    let deal = (1..=13)
        .map(|pile| game.pile(pile).iter().join(" "))
        .join("\n");
    let moves = game
        .moves()
        .take(12)
        .map(|step| format!("Drew {}", step.card))
        .join("\n");
    let text = format!("{deal}\n{moves}\nAt pile 12");
    assert_eq!(verify(&text, Rules::STANDARD).correct(), None);
    assert_eq!(
        kinds(&verify(&(text + "\n"), Rules::STANDARD)),
        ["early_end"]
    );
}

#[test]
fn a_cut_file_is_not_accused_and_no_spoiled_one_panics() {
    let mut generator = Generator::new(id(1, 1));
    let mut below = |bound: usize| usize::from(generator.draw()) % bound;
    for seed in 0..200 {
        let text = transcript(Bug::None, seed, 2);
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let cut = lines[..below(lines.len())].join("\n");
        // One king and a count are all that a program that stops at the first king prints.
        let is_one_move = cut.matches("Drew").count() == 1;
        assert!(
            is_one_move || verify(&cut, Rules::STANDARD).correct() != Some(false),
            "{cut}"
        );
        for _ in 0..1 + below(5) {
            let (one, other) = (below(lines.len()), below(lines.len()));
            match below(4) {
                0 => lines.swap(one, other),
                1 => _ = lines.drain(one..lines.len().min(one + 1 + other % 20)),
                2 => lines.insert(one, lines[other].clone()),
                _ => {
                    lines[one] = lines[one]
                        .chars()
                        .skip(other % 9)
                        .chain("é♠ 99999999999999999999 of\x1b[".chars())
                        .collect()
                }
            }
        }
        let size = if seed % 4 == 0 {
            DeckSize::new(2 + below(12), 1 + below(4)).unwrap()
        } else {
            DeckSize::FULL
        };
        let checklist = verify(&lines.join("\n"), Rules::new(size));
        assert!(
            checklist
                .findings
                .iter()
                .all(|finding| finding.line <= Some(lines.len()))
        );
    }
}

#[test]
fn right_games_through_random_layouts_and_noise_are_never_rejected() {
    const NOISE: [&str; 9] = [
        "Try --second-chance for better odds",
        "A card looks like AS or 10 of Hearts",
        "Total cards: 52",
        "You win if 4 kings come last",
        "Time: 0.25 s",
        "Games won: 0",
        "----------",
        "",
        "Press Enter to go on",
    ];
    let mut generator = Generator::new(id(2, 1));
    let mut below = |bound: usize| usize::from(generator.draw()) % bound;
    let mut passed = 0;
    for seed in 0..120 {
        let name = NAMES[below(NAMES.len())];
        let names = |cards: Vec<Card>| cards.into_iter().map(name).collect::<Vec<_>>().join(", ");
        let [before, between, after] = [(); 3].map(|()| NOISE[below(NOISE.len())]);
        let [shows_deal, names_cards, shows_boards, shows_lists] =
            [5, 4, 2, 2].map(|odds| below(odds) > 0);
        let [first_number, unnamed, shows_face_up, score] = [2, 2, 2, 3].map(&mut below);
        let mut text = String::new();
        for number in 1..=[1, 2, 6][below(3)] {
            let game = Rules::STANDARD.deal(id(seed, number));
            let board = |moves: usize| -> String {
                let row = |pile: usize| {
                    let mut cards = game.pile(pile)[4 - game.face_down_at(pile, moves)..].to_vec();
                    cards.extend(game.face_up_at(pile, moves * shows_face_up));
                    format!("Pile {}: {}\n", pile - 1 + first_number, names(cards))
                };
                (1..=13).map(row).collect()
            };
            text += &format!(
                "{before}\n{}",
                if shows_deal { board(0) } else { String::new() }
            );
            for (step, made) in game.moves().zip(1..).skip(unnamed) {
                if names_cards {
                    text += &format!(
                        "Drew {} for pile {}\n",
                        name(step.card),
                        step.to - 1 + first_number
                    );
                }
                if shows_lists {
                    text += &format!(
                        "Face-up cards: {}\n",
                        names(game.face_up_at(step.to, made).collect())
                    );
                }
                text += &format!(
                    "{}{between}\n",
                    if shows_boards && shows_deal {
                        board(made)
                    } else {
                        String::new()
                    }
                );
            }
            let piles_left = (1..=13)
                .filter(|&pile| game.face_down_at(pile, 52) > 0)
                .count();
            let score = [game.face_down(), game.turned().len(), piles_left][score];
            let result = if game.face_down() == 0 {
                "You won!"
            } else {
                "You lost."
            };
            text += &format!("Score: {score}\n{result}\n{after}\n");
        }
        let checklist = verify(&text, Rules::STANDARD);
        assert_ne!(checklist.correct(), Some(false), "{text}{checklist:?}");
        passed += usize::from(checklist.correct().is_some());
    }
    assert!(passed > 75, "{passed}");
}

#[test]
fn a_transcript_without_its_top_is_never_rejected() {
    for (seed, games) in (0..30).chain([91]).map(|seed| (seed, 1 + seed % 2)) {
        let text = transcript(Bug::None, seed, games);
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        for first in (1..lines.len()).step_by(5) {
            let cut = lines[first..].concat();
            let within_a_line: String = cut.chars().skip(first % 7).collect();
            for cut in [cut, within_a_line] {
                let checklist = verify(&cut, Rules::STANDARD);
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

/// Twenty whole runs. Each prints its deal, then `step` for each move, then `closing` of the counts.
fn runs(step: fn(Card, &[Card]) -> String, closing: fn(&[usize]) -> String) -> Checklist {
    let mut transcript = Transcript::default();
    for number in 1..=20 {
        let game = Rules::STANDARD.deal(id(3, number));
        let mut text: String = (1..=13)
            .map(|pile| format!("Pile {pile}: {}\n", game.pile(pile).iter().join(" ")))
            .collect();
        for (made, one) in game.moves().enumerate() {
            text += &step(one.card, &game.face_up_at(one.to, made + 1).collect_vec());
        }
        text += &closing(
            &(1..=13)
                .map(|pile| game.face_down_at(pile, 52))
                .collect_vec(),
        );
        transcript.push_whole_run(&text).unwrap();
    }
    Rules::STANDARD.verify(&transcript)
}

fn usual_step(card: Card, face_up: &[Card]) -> String {
    format!(
        "Drew {card} for {}\nShowing: {}\n",
        card.rank.number(),
        face_up.iter().join(" ")
    )
}

fn usual_closing(counts: &[usize]) -> String {
    format!(
        "Hidden: {counts:?}\nIn all -> {}\n",
        counts.iter().sum::<usize>()
    )
}

#[test]
fn a_list_is_wrong_only_where_no_line_could_hold_it() {
    type Step = fn(Card, &[Card]) -> String;
    let cases: [(Step, State); 5] = [
        (usual_step, State::Confirmed),
        (
            |card, up| {
                format!(
                    "{card} | {} | {}\n",
                    card.rank.number(),
                    up.iter().join(" ")
                )
            },
            State::Confirmed,
        ),
        (
            |card, up| {
                format!(
                    "Drew {card} for {}\nShowing:\n  {}\n",
                    card.rank.number(),
                    up.iter().join("\n  ")
                )
            },
            State::Confirmed,
        ),
        (
            |card, up| {
                format!(
                    "Drew {card} for {}\nSuits {}\n",
                    card.rank.number(),
                    up.iter().map(|card| card.suit.symbol()).join("")
                )
            },
            State::NotSeen,
        ),
        (
            |card, up| {
                format!(
                    "Drew {card} for {}, now {} up\n",
                    card.rank.number(),
                    up.len()
                )
            },
            State::Wrong,
        ),
    ];
    for (number, (step, state)) in cases.into_iter().enumerate() {
        let checklist = runs(step, usual_closing);
        assert_eq!(
            [FACE_UP_LISTS, DESTINATIONS].map(|check| checklist.state(check)),
            [state, State::Confirmed],
            "{number}"
        );
    }
}

#[test]
fn counts_and_a_total_are_wrong_only_where_no_reading_fits() {
    use State::{Confirmed, NotSeen, Wrong};
    type Ending = fn(&[usize]) -> String;
    let cases: [(Ending, [State; 2]); 9] = [
        (usual_closing, [Confirmed, Confirmed]),
        (
            |counts| {
                let piles = counts
                    .iter()
                    .zip(1..)
                    .map(|(count, pile)| format!("pile {pile} = {count}"));
                format!(
                    "{}, total = {}",
                    piles.format(", "),
                    counts.iter().sum::<usize>()
                )
            },
            [Confirmed, Confirmed],
        ),
        (
            |counts| {
                counts
                    .iter()
                    .zip(1..)
                    .map(|(count, pile)| format!("({pile})={count} "))
                    .collect()
            },
            [Confirmed, Wrong],
        ),
        (
            |counts| format!("In all -> {}", counts.iter().sum::<usize>()),
            [Wrong, Confirmed],
        ),
        (
            |counts| usual_closing(counts).replace("> ", "> -"),
            [Confirmed, Wrong],
        ),
        (
            |counts| {
                format!(
                    "Hidden: {counts:?}\nIn all -> {}",
                    counts[..11].iter().sum::<usize>()
                )
            },
            [Confirmed, Wrong],
        ),
        (
            |counts| {
                format!(
                    "Hidden: {counts:?}\nIn all -> {}",
                    3 * counts.iter().sum::<usize>()
                )
            },
            [Confirmed, Wrong],
        ),
        (
            |counts| {
                format!(
                    "Hidden: {counts:?}\nTurned {}",
                    52 - counts.iter().sum::<usize>()
                )
            },
            [Confirmed, NotSeen],
        ),
        (
            |counts| {
                counts.iter().map(|&count| "#".repeat(count)).join("|")
                    + &format!("\nIn all -> {}", counts.iter().sum::<usize>())
            },
            [NotSeen, Confirmed],
        ),
    ];
    for (number, (closing, states)) in cases.into_iter().enumerate() {
        let checklist = runs(usual_step, closing);
        assert_eq!(
            [PILE_COUNTS, TOTAL].map(|check| checklist.state(check)),
            states,
            "{number}"
        );
    }
}

#[test]
fn a_game_whose_moves_all_go_unnamed_is_no_game() {
    // Four kings in the centre end the game, and this program does not name kings.
    let print = |piles: Vec<Vec<Card>>| {
        let game = arrangement::replay(&piles, Rules::STANDARD).unwrap();
        let deal = piles
            .iter()
            .map(|pile| format!("Pile: {}\n", pile.iter().join(" ")));
        let moves = game
            .moves()
            .filter(|step| step.to != 13)
            .map(|step| format!("Turned {}\n", step.card));
        deal.chain(moves).collect::<String>()
    };
    let usual = Rules::STANDARD.deal(id(1, 1));
    let text = print((1..=13).map(|pile| usual.pile(pile).to_vec()).collect())
        + &print(
            Deck::ordered(DeckSize::FULL)
                .cards()
                .chunks(4)
                .map(<[Card]>::to_vec)
                .collect(),
        );
    assert_eq!(verify(&text, Rules::STANDARD).games, Some(1));
}
