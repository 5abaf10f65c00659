//! `triangle_piles` and its subcommands.

use serde_json::json;

use crate::shell::{Shell, after, numbers};

#[test]
fn the_worked_examples_print_exactly() {
    let shell = Shell::new();
    let expected =
        "number of cards: 10\n8\t2\n7\t2\t1\n6\t3\t1\n5\t3\t2\n4\t3\t2\t1\nNumber of rounds: 5\n";
    for start in [
        "--start 8,2",
        "--start 2 8",
        "--start '[8, 0, 2]'",
        "10 --start '2, 8'",
        "--start 8,2 --animate",
    ] {
        assert_eq!(shell.out(&format!("triangle_piles {start}")), expected);
    }
    for (start, rounds) in [("34,7,3,1", "26"), ("3,2,1", "1")] {
        assert_eq!(
            after(
                &shell.out(&format!("triangle_piles --start {start}")),
                "rounds: "
            ),
            rounds
        );
    }
}

#[test]
fn a_random_start_shows_its_seed_and_ends_on_the_staircase() {
    let shell = Shell::new();
    let outcome = shell.run("triangle_piles");
    assert!(
        outcome
            .stdout
            .contains("\n9\t8\t7\t6\t5\t4\t3\t2\t1\nNumber of rounds")
    );
    let seed = after(&outcome.stderr, "Seed: ").trim_end_matches(", game 1");
    assert_eq!(
        shell.out(&format!("triangle_piles 45 --seed {seed}")),
        outcome.stdout
    );
}

#[test]
fn errors_have_their_required_words_and_codes() {
    Shell::new().refuses(&[
        (
            "triangle_piles 5",
            1,
            "Error: the number 5 is not a triangular number\nTry 3 or 6, or add --cycle",
        ),
        ("triangle_piles --start 4,1", 1, "the number 5 is not"),
        ("triangle_piles 5 7", 0, "Error: too many parameters.\n"),
        (
            "triangle_piles 6 -7 1e3",
            0,
            "Error: too many parameters.\n",
        ),
        ("triangle_piles sensus 45", 2, "sensus"),
        ("triangle_piles 45 abc", 0, "Error: too many parameters.\n"),
        ("triangle_piles inf nan", 2, "inf"),
        ("triangle_piles 0", 1, "from 1 up"),
        ("triangle_piles -3", 1, "from 1 up"),
        ("triangle_piles 2.5", 1, "whole"),
        ("triangle_piles 10011", 1, "10,000"),
        ("triangle_piles 99999999999999999999999", 1, "10,000"),
        ("triangle_piles --start 65536,6", 1, "10,000"),
        ("triangle_piles --start 3,-1,3", 1, "\"-1\""),
        ("triangle_piles predecessors 0", 1, "PILES"),
        ("triangle_piles census 9..3", 1, "3..9"),
        ("triangle_piles census 1..211", 1, "210"),
        ("triangle_piles census 8,2", 2, "the total"),
        ("triangle_piles --start ,", 1, "at least one"),
        ("triangle_piles 10 --start 3 3", 1, "6 cards, not 10"),
        ("triangle_piles --game 2", 2, "--seed"),
        ("triangle_piles census 211", 1, "simulate"),
        ("triangle_piles census many", 2, "many"),
        ("triangle_piles graph 31", 1, "30"),
    ]);
}

#[test]
fn a_cycle_is_played_until_it_would_repeat() {
    assert_eq!(
        Shell::new().json("triangle_piles --start 1,1,1,1 --cycle"),
        json!({
            "cards": 4, "seed": null, "game": null, "positions": [[1, 1, 1, 1], [4], [3, 1], [2, 2], [2, 1, 1]],
            "rounds": 5, "moves": 2, "cycle_length": 3, "energy": [6, 6, 4, 4, 4],
        })
    );
}

#[test]
fn replay_commands_give_the_stated_length() {
    let shell = Shell::new();
    for line in [
        "census 45",
        "census 17",
        "census 1",
        "simulate 50 500 --seed 1",
        "simulate 10 20 --seed 2",
    ] {
        let text = shell.out(&format!("triangle_piles {line}"));
        let game = shell.json(&format!(
            "triangle_piles {}",
            after(&text, "): triangle_piles ")
        ));
        assert!(
            after(&text, &format!("({} move", game["moves"]))
                .contains(&format!(" {} round", game["rounds"]))
        );
        assert_eq!(
            after(&text, "Most moves: ").split(',').next().unwrap(),
            game["moves"].to_string()
        );
    }
}

#[test]
fn threads_change_nothing() {
    let shell = Shell::new();
    for line in ["census 70", "simulate 60 3000 --seed 4"] {
        let [one, many] =
            [1, 7].map(|threads| shell.out(&format!("triangle_piles {line} --threads {threads}")));
        assert_eq!(one, many);
    }
}

#[test]
fn a_simulation_agrees_with_the_census() {
    let shell = Shell::new();
    let census = shell.json("triangle_piles census 45");
    let sample = shell.json("triangle_piles simulate 45 40000 --seed 1");
    let (levels, counts) = (numbers(&census["levels"]), numbers(&sample["counts"]));
    assert_eq!(levels.len(), counts.len());
    for (level, count) in levels.into_iter().zip(counts) {
        let expected = level as f64 * 40_000.0 / 89_134.0;
        assert!((count as f64 - expected).abs() < 4.0 * expected.sqrt() + 1.0);
    }
}

#[test]
fn the_graph_has_every_move_and_marks_its_ends() {
    let graph = Shell::new().out("triangle_piles graph 8");
    let count = |text| graph.matches(text).count();
    assert_eq!(
        (
            count("->"),
            count("class=cycle"),
            count("class=garden_of_eden")
        ),
        (22, 6, 7)
    );
    assert!(graph.contains("\"8\" -> \"7,1\""));
}

#[test]
fn a_range_gives_a_table_that_stats_can_read() {
    let shell = Shell::new();
    // The partitions of 1 to 6 are 1, 2, 3, 5, 7 and 11.
    assert_eq!(
        shell.json("triangle_piles census 1..6 | stats --column partitions")["sum"],
        29
    );
    assert_eq!(
        shell.json("triangle_piles census 16..17")["censuses"][1],
        shell.json("triangle_piles census 17")
    );
    assert_eq!(
        shell.json("triangle_piles census 8")["cycles"][1],
        json!({ "positions": [[4, 2, 2], [3, 3, 1, 1]], "basin": 7 })
    );
}

#[test]
fn predecessors_are_listed_or_there_are_none() {
    let shell = Shell::new();
    assert_eq!(
        shell.out("triangle_piles predecessors 1 2 3 4"),
        "4,3,2,1\n5,3,2\n"
    );
    assert!(
        shell
            .out("triangle_piles predecessors 1,1,1")
            .contains("Garden of Eden")
    );
    assert_eq!(
        shell.json("triangle_piles predecessors 2,2"),
        json!({ "position": [2, 2], "predecessors": [[3, 1]] })
    );
}

#[test]
fn a_simulation_can_be_split() {
    let shell = Shell::new();
    let moves = |flags: &str| {
        shell.out(&format!(
            "triangle_piles simulate 210 --seed 4 -o - {flags}"
        ))
    };
    assert_eq!(moves("60") + &moves("40 --first 61"), moves("100"));
    assert_eq!(
        moves("1 --first 7").trim(),
        shell.json("triangle_piles 210 --seed 4 --game 7")["moves"].to_string()
    );
}

#[test]
fn theory_gives_the_published_figures_and_says_what_is_proved() {
    let shell = Shell::new();
    let triangular = shell.json("triangle_piles theory 45");
    let census = shell.json("triangle_piles census 45");
    for key in [
        "cards",
        "partitions",
        "garden_of_eden",
        "max_moves",
        "worst_start",
    ] {
        assert_eq!(triangular[key], census[key], "{key}");
    }
    let other = shell.json("triangle_piles theory 1000");
    assert_eq!(
        other["partitions"].to_string(),
        "24061467864032622473692149727991"
    );
    assert_eq!(
        [&triangular["is_proved"], &other["is_proved"]],
        [true, false]
    );
    assert!(other.get("worst_start").is_none());
    shell.refuses(&[("triangle_piles theory 10001", 1, "limit")]);
}
