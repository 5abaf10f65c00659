//! One game of the clock: the narration, the result file and given deals.

use serde_json::json;

use crate::shell::{Shell, after};

const RANKS: &str = "A23456789TJQK";

/// A listing in which pile n gets the four cards of rank `ranks[n - 1]`.
fn deal(ranks: &str) -> String {
    let row = |suit| {
        ranks
            .chars()
            .rev()
            .map(|rank| format!("{rank}{suit}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    "CDHS"
        .chars()
        .map(|suit| row(suit) + "\n")
        .collect::<String>()
        + "#\n"
}

/// Every pile points to the next, so the play goes round four times.
const ROUND_THE_CLOCK: &str = "23456789TJQKA";
const KINGS_IN_THE_CENTRE: &str = RANKS;
const THREE_PILE_LOOP: &str = "2475689T3JQKA";

/// Plays the narrated deal afresh, checks every line against that, and returns the total.
fn check_narration(text: &str) -> usize {
    let sections: Vec<Vec<&str>> = text
        .split("\n\n")
        .map(|part| part.lines().skip(1).collect())
        .collect();
    let mut piles: Vec<Vec<&str>> = Vec::new();
    for line in &sections[1] {
        let cards = after(line, " [").trim_end_matches(" (centre)");
        piles.push(
            cards
                .split([' ', ']'])
                .filter(|card| !card.is_empty())
                .rev()
                .collect(),
        );
    }
    let mut all = piles.concat();
    all.sort();
    all.dedup();
    assert_eq!((all.len(), piles.len()), (52, 13));
    let mut face_up = vec![Vec::new(); 13];
    let (mut pile, mut moves) = (12, Vec::new());
    while face_up[12].len() < 4 {
        let card = piles[pile].pop().unwrap();
        let next = RANKS.find(&card.replace("10", "T")[..1]).unwrap();
        face_up[next].push(card);
        let (number, from, to, shown) =
            (moves.len() + 1, pile + 1, next + 1, face_up[next].join(" "));
        moves.push(format!(
            "  {number:2}. {card:>3} from pile {from:2} to pile {to:2}, face up there: {shown}"
        ));
        pile = next;
    }
    assert_eq!(sections[2], moves);
    let left: Vec<_> = (0..13)
        .map(|pile| format!("  Pile {:2}: {}", pile + 1, piles[pile].len()))
        .collect();
    assert_eq!(sections[3], left);
    let total = piles.concat().len();
    assert_eq!(after(text, "Total face down: "), total.to_string());
    assert_eq!(
        (text.contains("You won!"), text.contains("You lost")),
        (total == 0, total > 0)
    );
    total
}

#[test]
fn the_narration_holds_up_and_matches_the_result_file() {
    let shell = Shell::new();
    let mut wins = 0;
    for game in 1..=40 {
        let text = shell.out(&format!("clock_solitaire --seed 1 --game {game}"));
        let total = check_narration(&text);
        assert_eq!(shell.read("clock_result.txt"), format!("{total}\n"));
        assert!(text.is_ascii());
        wins += usize::from(total == 0);
    }
    assert!(wins > 0);
}

#[test]
fn every_replay_command_replays() {
    let shell = Shell::new();
    shell.write("it's $(a) deal", deal(ROUND_THE_CLOCK));
    for line in [
        "clock_solitaire",
        "clock_solitaire --ranks 5 --suits 2",
        "clock_solitaire --deal it*",
        "clock_solitaire --suits 3 --print-deal | clock_solitaire --deal - --suits 3",
    ] {
        let text = shell.out(line);
        assert_eq!(shell.out(after(&text, "Replay: ")), text);
    }
    let quiet = shell.run("clock_solitaire --quiet -o -");
    let seed = after(&quiet.stderr, "Seed: ");
    assert_eq!(
        shell.out(&format!("clock_solitaire --seed {seed} --quiet -o -")),
        quiet.stdout
    );
}

#[test]
fn named_deals_win_and_lose() {
    let shell = Shell::new();
    for (ranks, answer, ending) in [
        (ROUND_THE_CLOCK, "52,KS\n", "You won!"),
        (
            KINGS_IN_THE_CENTRE,
            "04,KS\n",
            "Pile 12 waits for the queen at its own bottom.",
        ),
        (
            THREE_PILE_LOOP,
            "40,KS\n",
            "Pile 3 waits for the 3 at the bottom of pile 9,\n    pile 9 for pile 7, and pile 7 for pile 3.",
        ),
    ] {
        shell.write("deal", deal(ranks));
        assert_eq!(shell.out("clock_solitaire --deal deal --uva"), answer);
        let text = shell.out("clock_solitaire --deal deal");
        check_narration(&text);
        assert!(text.contains(ending), "{text}");
    }
}

#[test]
fn several_decks_get_a_line_each_however_they_are_saved() {
    let shell = Shell::new();
    let clean = deal(THREE_PILE_LOOP) + &deal(ROUND_THE_CLOCK);
    let typed = clean
        .replace('T', "10")
        .replace('H', "♥")
        .replace(' ', ", ")
        .replace('#', "")
        .to_lowercase();
    let windows = format!("\u{feff}{}", typed.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        clean.as_bytes(),
        typed.as_bytes(),
        windows.as_bytes(),
        &utf16,
    ] {
        shell.write("deal", bytes);
        assert_eq!(
            shell.out("clock_solitaire --deal deal --uva -o result"),
            "40,KS\n52,KS\n"
        );
        assert_eq!(shell.read("result"), "12\n0\n");
    }
}

#[test]
fn a_printed_deal_is_the_same_game_and_writes_no_file() {
    let shell = Shell::new();
    let mut game = shell.json("clock_solitaire --seed 1");
    // The first cards dealt, JS and KD, lie at the bottom of piles 1 and 2.
    assert_eq!(
        (&game["piles"][0][3], &game["piles"][1][3]),
        (&json!("JS"), &json!("KD"))
    );
    assert_eq!(
        (&game["seed"], &game["game"], &game["ranks"]),
        (&json!(1), &json!(1), &json!(13))
    );
    assert_eq!(game["turned"][0], game["piles"][12][0]);
    (game["seed"], game["game"]) = (json!(null), json!(null));
    assert_eq!(
        shell.json("clock_solitaire --seed 1 --print-deal | clock_solitaire --deal -"),
        game
    );
    assert_eq!(shell.list("."), "");
}

#[test]
fn mistakes_are_refused_and_lose_nothing() {
    let shell = Shell::new();
    let good = deal(ROUND_THE_CLOCK);
    shell.write("deal", &good);
    shell.write("clock_result.txt", "99\n");
    shell.refuses(&[
        ("clock_solitaire --game 2", 2, "--seed"),
        ("clock_solitaire --seed 1 --game 0", 2, "--game"),
        ("clock_solitaire --seed -1", 2, "--seed"),
        ("clock_solitaire --ranks 14", 2, "--ranks"),
        ("clock_solitaire --json -o -", 2, "-o"),
        ("clock_solitaire --json --uva", 2, "--uva"),
        ("clock_solitaire simulat 5", 2, "simulate"),
        ("clock_solitaire -o no/folder", 1, "cannot write no/folder"),
        ("clock_solitaire --deal absent", 1, "absent"),
        ("clock_solitaire --deal deal -o ./deal", 1, "not replaced"),
        (
            "ln -s deal link; clock_solitaire --deal deal -o link",
            1,
            "not replaced",
        ),
        ("clock_solitaire --deal - -o deal < deal", 1, "not replaced"),
        (
            "sed s/7D/7C/ deal | clock_solitaire --deal -",
            1,
            "line 2: 7C is repeated",
        ),
        (
            "sed s/7D// deal | clock_solitaire --deal -",
            1,
            "missing 7D",
        ),
        (
            "cat deal deal | clock_solitaire --deal - --json",
            1,
            "2 decks",
        ),
        ("clock_solitaire simulate 1e15 -o folder/", 1, "folder"),
    ]);
    assert_eq!(
        (shell.read("deal"), shell.read("clock_result.txt")),
        (good, "99\n".into())
    );
}
