//! `--svg`, `--batch` and `--each`.

use serde_json::json;

use crate::shell::{Shell, after};

/// The words of each text element.
fn texts(svg: &str) -> Vec<&str> {
    svg.split("</text>")
        .filter_map(|part| Some(part.rsplit_once("<text ")?.1.split_once('>')?.1))
        .collect()
}

#[test]
fn each_picture_names_the_command_that_makes_it_again() {
    let shell = Shell::new();
    shell.write("my data", "a;left\n1;1,5\n2;-\n3;7\n");
    shell.write("gaps", "1\n--json\n5\n");
    for line in [
        "clock_solitaire -o /dev/null",
        "clock_solitaire --ranks 6 --suits 2 --second-chance -o /dev/null",
        "triangle_piles 28",
        "triangle_piles --start 20,15,6,4",
        "triangle_piles 17 --cycle",
        "clock_solitaire odds --second-chance",
        "clock_solitaire simulate 500 --first 9 --ranks 5",
        "clock_solitaire simulate 500 --batch 5 --json",
        "triangle_piles simulate 50 200 --threads 3",
        "triangle_piles census 1",
        "stats 'my data' --column left --comma decimal --missing - --decimals 1",
        "stats 'my data' --column=left --missing '' --missing - --json",
        "stats gaps --missing --json",
    ] {
        shell.out(&format!("{line} --svg=first.svg"));
        let svg = shell.read("first.svg");
        let program = line.split(' ').next().unwrap();
        let command = texts(&svg)
            .into_iter()
            .find(|text| text.starts_with(program))
            .unwrap();
        assert!(shell.out(&format!("{command} --svg -")) == svg, "{line}");
        assert!(!svg.contains("NaN"), "{svg}");
        assert!(!svg.contains("inf"), "{svg}");
    }
}

#[test]
fn a_report_that_moves_to_stderr_stays_the_same() {
    let shell = Shell::new();
    let line = "triangle_piles --start 8,2";
    assert_eq!(
        shell.run(&format!("{line} --svg -")).stderr,
        shell.out(line)
    );
}

#[test]
fn the_manual_shows_todays_pictures() {
    for (command, file) in [
        ("clock_solitaire --seed 1 -o /dev/null", "clock_game"),
        ("triangle_piles --start 8,2", "pile_game"),
        ("clock_solitaire simulate 1000 --seed 9", "simulate_1000"),
        (
            "clock_solitaire simulate 30000 --seed 1 --batch 1000 --running",
            "running_means",
        ),
    ] {
        Shell::new().out(&format!(
            "{command} --svg - | cmp - \"$ROOT/docs/{file}.svg\""
        ));
    }
}

#[test]
fn bars_stand_in_proportion_and_names_stay_text() {
    let shell = Shell::new();
    shell.write("<b>&\x1b.csv", "<i>\n1\n1\n1\n1\n3\n");
    let svg = shell.out("stats *.csv --column '<i>' --svg -");
    assert!(texts(&svg).contains(&r"5 values from &lt;b&gt;&amp;\u{1b}.csv"));
    assert!(texts(&svg).contains(&"&lt;i&gt;"));
    let heights = svg
        .lines()
        .filter(|line| line.starts_with("<rect x"))
        .map(|line| after(line, "height=\"").split('"').next().unwrap());
    assert_eq!(heights.take(2).collect::<Vec<_>>(), ["460.0", "115.0"]);
}

#[test]
fn a_picture_overwrites_nothing_by_mistake() {
    let shell = Shell::new();
    shell.write("data.svg", "1\n");
    shell.refuses(&[
        ("stats data.svg --svg ./data.svg", 1, "not replaced"),
        ("stats absent --svg new.svg", 1, "absent"),
        ("stats data.svg --svg new.png", 1, "rsvg-convert"),
        ("stats data.svg --svg - --json", 2, "--svg"),
        (
            "clock_solitaire simulate 5 -o new --svg ./new",
            2,
            "a file each",
        ),
        (
            "clock_solitaire simulate 1e15 --svg no/folder.svg",
            1,
            "--svg",
        ),
        ("triangle_piles census 3..5 --svg new", 2, "range"),
    ]);
    assert_eq!(
        (shell.list("."), shell.read("data.svg")),
        ("data.svg".into(), "1\n".into())
    );
}

#[test]
fn batch_means_are_those_of_the_games_cut_in_files() {
    let shell = Shell::new();
    let batches =
        &shell.json("clock_solitaire simulate 1000 --seed 1 --batch 100 -o games")["batches"];
    let means = shell
        .json("split -l 100 games 'part '; stats --each part* --decimals 2 | stats --column mean");
    assert_eq!(
        (&batches["mean"], &batches["sd"], &batches["count"]),
        (&means["mean"], &means["sd"], &json!(10))
    );
    assert_eq!(batches["exact_sd"].to_string(), "0.82365041127896002526");
    let mut entry = shell.json("stats --each games 'part aa' --quantiles")["files"][1].take();
    assert_eq!(
        entry.as_object_mut().unwrap().remove("file"),
        Some(json!("part aa"))
    );
    assert_eq!(entry, shell.json("stats 'part aa' --quantiles"));
    shell.refuses(&[(
        "clock_solitaire simulate 1001 --batch 100",
        2,
        "such as 1000",
    )]);
}
