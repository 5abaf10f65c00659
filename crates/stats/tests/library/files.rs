//! Files as people save them: the right values, or an error that names the cause.

use clap::Parser;
use stats::ReadOptions;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    options: ReadOptions,
}

fn options(flags: &str) -> ReadOptions {
    let flags = flags
        .split("--")
        .skip(1)
        .map(|flag| format!("--{}", flag.trim().replacen(' ', "=", 1)));
    Flags::parse_from(["stats".to_owned()].into_iter().chain(flags)).options
}

/// The values read and the notes, or the error. `flags` are as on the command line.
fn read(text: impl AsRef<[u8]>, flags: &str) -> Result<(String, String), String> {
    let options = options(flags);
    let mut values = Vec::new();
    let remarks = stats::read_each(text.as_ref(), &options, |number| {
        values.push(number.to_string())
    });
    Ok((
        values.join(" "),
        remarks.map_err(|error| error.to_string())?.notes.join("\n"),
    ))
}

#[test]
fn clean_in_all_but_form() {
    for text in [
        "10\r20\r60",
        "\n  10\t\r\n\r\n20 \n \n60",
        "\"10\"\n'20'\n\"60\"\n",
        "10 20\n60\n",
        "10, 20, 60\n",
        "10,20,60,\n",
        "[10, 20,\n 60]\n",
        "10;20;60\n",
        "\"10\",\"20\",\"60\"\n",
        "10,\n20,\n60,\n",
        "010\n+20.0\n6.000000000000000000e+01\n",
        "10\u{a0}\n\u{feff}20\n60\n\u{1a}",
    ] {
        assert_eq!(
            read(text, ""),
            Ok(("10 20 60".into(), String::new())),
            "{text:?}"
        );
    }
    assert_eq!(read("\u{2212}5\n1e\u{2212}1", "").unwrap().0, "-5 0.1");
}

#[test]
fn a_note_tells_only_of_what_holds_no_value() {
    for (text, note) in [
        (
            "Results of 100 games\n\nleft\n10\n20\n60",
            "\"Results of 100 games\"",
        ),
        ("cards left\n10\n20\n60", "\"cards left\""),
        ("NA\n10\nn/a\n20\nNULL\nnan\n\"\"\n60", "skipped 5"),
        ("10,,20,60", "skipped 1"),
        ("10\n#N/A\n20\n60", "skipped 1"),
        ("Scores: 10, 20, 60", "label: \"Scores:\""),
        ("x <- c(10, 20,\n  60)", "x <- c"),
        ("Results of 3 games\n10\n20\n60", "Results of 3 games"),
        ("Report\n\"\"\nleft\n\"\"\n10\n20\n60", "skipped 1"),
        ("10\n20\n######\n60", "line 3"),
        ("name;left\na;10\nb;\nc;20\nd;60\n;", "skipped 2"),
        (
            "| name | left |\n|---|---|\n| a | 10 |\n| b | 20 |\n| c | 60 |",
            "rule",
        ),
        ("sep=;\nname;left\na;10\nb;20\nc;60", "sep="),
        ("Results,\n,\nname,left\na,10\nb,20\nc,60", "\"Results,\""),
        (
            "By,Ann\nDate,2026-01-05\n\nname,left\na,10\nb,20\nc,60",
            "line 1 and 1 more",
        ),
        (
            "# run 3\n10 # first\n20\n#\n60\n",
            "line 1 and 2 more as a comment",
        ),
        (
            "a,left\nx,10\ny,20\na,left\nz,60",
            "line 4 as a repeated header",
        ),
        (
            "```text\n10\n20\n-----\n60\n```",
            "line 1 and 2 more as a table rule",
        ),
        ("name,mass\n,kg\na,10\nb,20\nc,60", "kg"),
        ("name,left\nann,\nb,10\nc,20\nd,60", "skipped 1 empty"),
        ("Game 1: 10\nGame 2: 20\nGame 3: 60", "Game"),
        ("Ann Lee: 10\nBo: 20\nCy: NA\nDi: 60", "skipped 1"),
        ("left=10\nleft=20\nleft=60", "left="),
        (
            "Game 1: 10 cards left\nGame 2: 20 cards left\nGame 3: 60 cards left",
            "cards left",
        ),
        (
            "Total of game 1: 10\nTotal of game 2: 20\nTotal of game 3: 60",
            "Total of game",
        ),
        ("10ms\n20ms\n60ms", "dropped the \"ms\""),
        ("10 %\n20 %\n60 %", "%"),
        ("£10\n£20.00\n£60", "£"),
        ("who;cost\na;10 €\nb;20 €\nc;60 €", "€"),
    ] {
        let (values, notes) = read(text, "").unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(values, "10 20 60", "{text:?}");
        assert!(notes.contains(note), "{text:?}: {notes}");
    }
    assert_eq!(read(b"r\xe9sultat\n10", "").unwrap().0, "10");
}

#[test]
fn what_has_one_reading_needs_no_flag_and_no_note() {
    for (text, values) in [
        ("1 2 3\n4 5 6", "1 2 3 4 5 6"),
        ("145 160 172 138\n181", "145 160 172 138 181"),
        ("100 200 300", "100 200 300"),
        ("1,2,3\n4,5,6", "1 2 3 4 5 6"),
        ("[[3, 1],\n [2, 4]]", "3 1 2 4"),
        ("Ann-88\nBo-92", "88 92"),
        ("film,left\nTotal Recall,10\nUp,20\nJaws,60", "10 20 60"),
        ("name,left\nAnn,10\nBo,20\nMax,60", "10 20 60"),
        ("kind,n\ngood,5\naverage,9\ngood,1\naverage,4", "5 9 1 4"),
        ("name\tleft\nAnn Lee\t10\nb\t20", "10 20"),
        ("Ann Lee    10\nBo         20\nCy Jo Ho   60", "10 20 60"),
        (
            "name,left,\n\"Lee, \"\"A\"\"\",10,\n\"two\nlines\",20,\nc,\"60\",",
            "10 20 60",
        ),
        ("name,left\na,10,\nb,20,", "10 20"),
        (",left\n3,10\n7,20\n8,60", "10 20 60"),
        (
            "day,left\n2026-01-05,10\n2026-01-06,20\n2026-01-07,30",
            "10 20 30",
        ),
        ("time temp\n10:00 20.5\n10:05 21", "20.5 21"),
        ("name;left\na;1,5\nb;-2.000,25", "1.5 -2000.25"),
        ("\"1,5\"\n\"2,25\"", "1.5 2.25"),
        ("1.250\n2.500", "1.25 2.5"),
        ("5\n1\u{202f}234", "5 1234"),
        ("a,5\nb,5\nc,5\nd,5", "5 5 5 5"),
        ("a,20\nb,22\nc,27\nd,23", "20 22 27 23"),
        ("left\n0 10\n1 20\n2 60", "10 20 60"),
        ("name,left,note\na,10\nb,20,late\nc,60", "10 20 60"),
        ("name,left\na,10\n,20\nc,65", "10 20 65"),
    ] {
        assert_eq!(
            read(text, ""),
            Ok((values.into(), String::new())),
            "{text:?}"
        );
    }
    assert_eq!(
        read("$1,250.50\n-$800.00\n$-2,000", "").unwrap().0,
        "1250.5 -800 -2000"
    );
}

#[test]
fn what_has_two_readings_is_refused_with_a_flag_that_works() {
    for (text, flags, flag) in [
        ("100 games of clock\n-----\n10\n20\n60", "", "--skip 1"),
        ("Seed: 4711\n10\n20\n60", "", "--skip 1"),
        (
            "Seed: 4711\nGame 1: 10\nGame 2: 20\nGame 3: 60",
            "",
            "--skip 1",
        ),
        ("Report 2026\n\nAnn 10\nBo 20\nCy 60", "", "--skip 1"),
        ("2019\n10\n20\n60", "", "--skip 1"),
        (
            "150,4,red\n5,10,1\n4,20,2\n3,60,1",
            "--column 2",
            "--skip 1",
        ),
        (
            "id,0,1,2\na,10,2,5\nb,20,7,1\nc,60,1,1",
            "--column 2",
            "--skip 1",
        ),
        ("1 10\n2 20\n3 60", "", "--column 2"),
        ("10\n20\n60\nTotal: 90", "", "--totals skip"),
        ("who,left\nOut of,70\na,10\nb,20\nc,60", "", "--totals skip"),
        ("who,left\na,10\nb,20\nc,60\nSD,26.46", "", "--totals skip"),
        (
            "who,left\na,10\nb,20\nc,60\nHighest,60\nLowest,10\nMean,30",
            "",
            "--totals skip",
        ),
        ("who,left,note\na,10,x\nb,20,\nc,60,\nd,5", "", "--skip-bad"),
        ("# game left\n5 10\n2 20\n9 60", "", "--column 2"),
        ("a,b,c\n10,20,60", "", "--comma list"),
        ("Lost 10\nWon 20\nLost 60", "", "--column 2"),
        ("5071 10\n5013 20\n5090 60", "", "--column 2"),
        ("who,left\nAll,90\na,10\nb,20\nc,60", "", "--totals skip"),
        (
            "who,left\na,10\nb,20\nc,60\nCount,3\nMean,30",
            "",
            "--totals skip",
        ),
        (
            "who,left\na,10\nb,20\nc,60\nTotal,90\nRange,50",
            "",
            "--totals skip",
        ),
        ("10,20\n60", "", "--comma list"),
        ("name,left\na,10\n#1,99\nb,20\nc,60", "", "--skip-bad"),
        ("left\n10\n20\nleft\n60", "", "--skip-bad"),
        (
            "mark,left\ngood,10\naverage,20\npoor,60",
            "",
            "--totals keep",
        ),
        (
            "name,left\na,10\nb,20\nc,60\nMoyenne,30\nEcart,26.5",
            "",
            "--totals skip",
        ),
    ] {
        let error = read(text, flags).expect_err(text);
        assert!(
            error.contains(flag.split(' ').next().unwrap()),
            "{text}\n{error}"
        );
        let values = read(text, &format!("{flags} {flag}")).map(|read| read.0);
        assert_eq!(values, Ok("10 20 60".into()), "{text}");
    }
    assert!(
        read("a,1\nb,2\nc,4\nSchnitt,2.33", "")
            .unwrap_err()
            .contains("--totals")
    );
    for text in [
        "500 GB\n2 TB",
        "EUR 10\nUSD 20",
        "(5)\n(7)",
        "<5\n<7",
        "a;1.200\nb;2.500",
    ] {
        assert!(read(text, "").is_err(), "{text}");
    }
}

#[test]
fn flags_settle_what_is_ambiguous() {
    for (text, flags, values) in [
        ("game, Left \n1,10\n2,20", "--column LEFT", "10 20"),
        ("game,left\n1,10\n2,20", "--column 2", "10 20"),
        ("#,left\n1,10\n2,20", "--column left", "10 20"),
        ("game,2023,2024\n1,10,5\n2,20,6", "--column 2023", "10 20"),
        (",0\n0,10\n1,20", "--column 2", "10 20"),
        ("cards left\n10\n20", "--column cards left", "10 20"),
        ("left\n10\n20", "--column 1", "10 20"),
        (
            "Some results here\n1 10\n2 20\n7 60",
            "--column 2",
            "10 20 60",
        ),
        ("Ann Lee,10\nBo,20", "--column 2", "10 20"),
        ("1,10\n2,20", "--column 2", "10 20"),
        ("1 1,5\n2 2,5", "--column 2 --comma decimal", "1.5 2.5"),
        ("name,left\na,\"1,5\"\nb,2", "--comma decimal", "1.5 2"),
        (
            "name;left\na;1 000,5\nb;2.000,5",
            "--comma decimal",
            "1000.5 2000.5",
        ),
        (
            "1,000.5\n-1,200,000\n7",
            "--comma thousands",
            "1000.5 -1200000 7",
        ),
        ("1,5\n2,5", "--comma list", "1 5 2 5"),
        ("1 000", "--comma list", "1 0"),
        ("100 games\n10\n20", "--skip 1", "10 20"),
        ("1 000\n2 500", "--comma thousands", "1000 2500"),
        ("-$1,200.50\n$3", "--comma thousands", "-1200.5 3"),
        ("# Results, run 3\n1,5\n2,5", "--comma decimal", "1.5 2.5"),
        ("2018 2019 2020\n1 10 5\n2 20 6", "--column 2", "10 20"),
        (
            "id,2018,2019\na,10,5\nid,2018,2019\nb,20,6",
            "--column 2018",
            "10 20",
        ),
        ("ann,1950,1951\nbo,1960,1980", "--column 2", "1950 1960"),
        ("ann,1,2,3\nbo,4,5,6", "--column 2", "1 4"),
        ("town,0-17,18-64\na,10,5\nb,20,6", "--column 2", "10 20"),
        ("10\n-999.0\n?\n20", "--missing -999 --missing ?", "10 20"),
        ("ann,absent\nbo,10\ncy,20", "--missing absent", "10 20"),
        (
            "file n\na.txt 10\nmean.txt 20",
            "--column n --totals keep",
            "10 20",
        ),
        ("1,10\n2,20\nMax,20", "--column 2 --totals keep", "10 20 20"),
        ("10\n20\nGrand total: 30", "--totals skip", "10 20"),
        (
            "# game,left\n#1,10\n#2,20",
            "--no-comments --column left",
            "10 20",
        ),
    ] {
        assert_eq!(
            read(text, flags).map(|read| read.0),
            Ok(values.into()),
            "{text:?} {flags}"
        );
    }
}

#[test]
fn doubt_is_an_error_that_names_the_cause() {
    for (text, flags, cause) in [
        ("", "", "no numbers"),
        ("NA\n", "", "no numbers"),
        ("left\n", "", "no numbers"),
        ("10\r\n20\r\noops\r\n", "", "line 3: \"oops\""),
        ("1,2,oops,4", "", "oops"),
        ("4 oops 1 2\n3", "", "\"oops\""),
        ("10\n1e401", "", "400"),
        ("10\n\0\0", "", "binary"),
        ("10\n20\nmean 15", "", "line 3"),
        ("name,left\na,1,5\nb,2,5", "", "may be a header"),
        (
            "x y name\n1 5 Ann Lee\n2 7 Bo Ng",
            "--column x",
            "not the name",
        ),
        ("10\n#Div/0!\n20", "", "#Div/0!"),
        ("game,left\n1,NA\n2,", "", "--column"),
        ("10 #¡VALOR!\n20", "", "#¡VALOR!"),
        ("1,5", "", "--comma"),
        ("1,000", "", "--comma"),
        ("100,200,300", "", "--comma"),
        ("100 200\n400 500", "", "--comma thousands"),
        ("(1,234)\n(2,500)", "--comma thousands", "(1,234)"),
        (",0,1\n0,8.5,2.5\n1,9.5,4.5", "--column 1", "'#1'"),
        ("value\n1,5\n2,5", "", "--comma"),
        ("1 1,5\n2 2,5", "--column 2", "--comma"),
        ("1,5\n2.5", "--comma decimal", "\"2.5\""),
        ("1,000\n2,5", "--comma thousands", "\"2,5\""),
        ("1 000\n2 500", "", "--comma"),
        ("game,left\n1,10\n2,20", "", "1 \"game\", 2 \"left\""),
        ("game,left\n1,1O\n2,2O", "", "--column"),
        ("game,left\n1,$10\n2,$20", "", "--column"),
        ("10 ms\n2 s\n30 ms", "", "--skip-bad"),
        ("[1] 10 20", "", "[1]"),
        ("a b c\n1 2 3\n4 5 6\n7 9", "--column b", "line 4"),
        ("x\ny\n5 z", "--skip-bad", "no numbers"),
        ("Score: 1,5\nScore: 2,5", "", "--comma"),
        ("ann,10,5\nbo,20,6", "", "--column"),
        (",name\n4,ann\n7,bo", "", "--column"),
        ("Results of 100 games", "", "not a number"),
        ("Total left: 10\nTotal left: 20\nTotal: 30", "", "line 3"),
        ("team,left\na,10\nEast Total,10\n,\n# end", "", "line 3"),
        ("who,rate\na,10%\nb,20%\nc,0.6", "", "with the \"%\""),
        (
            "game,left\n1,10",
            "--column right",
            "\"right\" is not the name",
        ),
        ("a,a\n1,10", "--column a", "2 \"a\""),
        ("1 10\n2 20", "--column 3", "one of 1, 2"),
        ("a,10\nb,oops\nc,30", "--column 2", "line 2: \"oops\""),
        ("name,left\na,10\nb,1,000\nc,5", "", "line 3"),
        ("name left\na 10\n20\nc 5", "", "labels"),
        ("name,left\na,10\nGrand Total:,10", "", "totals"),
        ("game,left\n1,10\nAverage,10", "--column left", "totals"),
        ("name,left\na,1\nb,2\n\"c,10\nd,20\n\"e\",30", "", "line 4"),
    ] {
        let error = read(text, flags).expect_err(text);
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_spoiled_first_value_is_no_title() {
    for first in [
        "1O",
        "l0",
        "$10",
        "€10",
        "10%",
        "10 ms",
        "(10)",
        "inf",
        "-Infinity",
        "#DIV/0!",
        "１０",
    ] {
        let error = read(format!("{first}\n20\n60"), "").expect_err(first);
        assert!(error.starts_with("line 1:"), "{error}");
        assert!(error.contains("--skip 1"), "{error}");
    }
}

#[test]
fn a_columns_number_is_not_mistaken_for_a_value_or_a_word() {
    let table = "a,b,c,why\n1,2,10,x\n1,2,20,I won 3 games\n1,2,60,y\n4,4,NA,z\n5,5,NA,a b c d";
    assert_eq!(read(table, "--column 3"), read("10\n20\n60\nNA\nNA", ""));
    let error = read("1,10\n3,20\n5,60\n7,80", "--column 3").unwrap_err();
    assert!(error.contains("one of 1, 2"), "{error}");
    assert!(
        read("who,left\nann,inf\nbo,20\ncy,60", "")
            .unwrap_err()
            .starts_with("line 2")
    );
}

#[test]
fn the_way_out_that_an_error_names_works() {
    let footer = "Source: a survey that has a rather long name, made over many years, 2026";
    for (text, flags, flag) in [
        ("10\n20\nSeed 5\n60".into(), "", "--skip-bad"),
        (
            "name\tleft\na\t10\n\"b\t5\nc\t20\nd\t60".into(),
            "",
            "--skip-bad",
        ),
        (
            "name,left\na,10\nb,20\nc,60\nSum,90".into(),
            "",
            "--totals skip",
        ),
        (
            "name,left\n#1,10\n#2,20\n#3,60".into(),
            "--column left",
            "--no-comments",
        ),
        (
            format!("name,left\na,10\nb,20\nc,60\n{footer}"),
            "",
            "--skip-bad",
        ),
    ] {
        let error = read(&text, flags).expect_err(&text);
        assert!(
            error.contains(flag.split(' ').next().unwrap()),
            "{text}\n{error}"
        );
        let values = read(&text, &format!("{flags} {flag}")).map(|read| read.0);
        assert_eq!(values, Ok("10 20 60".into()), "{text}");
    }
}

#[test]
fn a_named_column_is_found_under_any_amount_of_prose() {
    let prose: String = (1..=60)
        .map(|n| format!("{n}, {} and 4.5 were seen in {}\n", n * n, 1900 + n))
        .collect();
    let text = format!("{prose}\nname,left\na,10\nb,20\nc,60");
    assert_eq!(read(text, "--column left").unwrap().0, "10 20 60");
}

#[test]
fn a_total_is_seen_at_the_end_of_a_long_table() {
    let rows: String = (1..=90_000).map(|run| format!("{run},2\n")).collect();
    for (last, message) in [("Max,2", "--totals"), (",180000", "--totals")] {
        let options = options("--column 2");
        let outcome = stats::read_summary((rows.clone() + last).as_bytes(), &options);
        let said = outcome.map_or_else(|error| error.to_string(), |read| read.1.notes.join(""));
        assert!(said.contains(message), "{said}");
        assert!(said.contains("line 90001"), "{said}");
    }
}

#[test]
fn a_bad_byte_is_no_digit_and_no_space() {
    let text = [&b"1\n".repeat(200_000)[..], b"5\xa0000\n"].concat();
    let error = stats::read_summary(&text[..], &ReadOptions::default()).unwrap_err();
    assert!(error.to_string().starts_with("line 200001"), "{error}");
}

#[test]
fn a_footer_is_found_however_long_the_rows_are() {
    let remark = "x".repeat(700_000);
    let rows = ["a,10", "b,20", "c,60", "Mittel,30", "Streuung,26.5"];
    let text: String = rows.iter().map(|row| format!("{row},{remark}\n")).collect();
    let text = format!("name,left,remark\n{text}");
    assert!(
        read(&text, "--column left")
            .unwrap_err()
            .starts_with("line 5")
    );
    assert_eq!(
        read(&text, "--column left --totals skip").unwrap().0,
        "10 20 60"
    );
}

#[test]
fn only_totals_skip_searches_the_whole_file() {
    let group = "a,1\nb,4\n".repeat(50_000) + "Team total,250000\n";
    let text = format!("name,left\n{}c,7\n", group.repeat(4));
    let (summary, remarks) =
        stats::read_summary(text.as_bytes(), &options("--totals skip")).unwrap();
    assert_eq!(summary.sum(), 1_000_007.into());
    assert!(
        remarks.notes[0].starts_with("skipped line 100002 and 3 more"),
        "{remarks:?}"
    );
}

#[test]
fn advice_names_no_flag_that_was_given_or_would_fail() {
    let error = read("name\ta\tb\nann\t1\t2\nbo\t3\t4", "--comma list").unwrap_err();
    assert!(
        error.contains("--column") && !error.contains("--comma"),
        "{error}"
    );
    let error = read("1,5\n2,5", "").unwrap_err();
    assert!(
        error.contains("--comma decimal") && !error.contains("thousands"),
        "{error}"
    );
    let error = read("Lost 12\nWon 0\nLost 7", "").unwrap_err();
    assert!(
        error.find("--column 2") < error.find("--skip-bad") && error.contains("--column 2"),
        "{error}"
    );
}

#[test]
fn random_lists_are_refused_in_under_one_file_of_100() {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};
    let mut random = rand::rngs::Xoshiro128PlusPlus::seed_from_u64(1);
    for (values, count, width) in [
        (2, 20, 2),
        (6, 10, 5),
        (6, 12, 3),
        (49, 4, 2),
        (49, 100, 10),
        (1000, 11, 5),
        (1000, 20, 10),
        (1000, 16, 4),
    ] {
        let mut refused = 0;
        for _ in 0..1000 {
            let numbers = (0..count)
                .map(|_| random.random_range(1..=values))
                .collect_vec();
            let text = numbers
                .chunks(width)
                .map(|row| row.iter().join(" "))
                .join("\n");
            match read(&text, "") {
                Ok((read, _)) => assert_eq!(read, numbers.iter().join(" ")),
                Err(_) => refused += 1,
            }
        }
        assert!(
            refused < 10,
            "{refused} of 1000: {count} up to {values}, {width} a line"
        );
    }
}

#[test]
fn advice_leads_to_no_wrong_result() {
    for (text, flags, bad_advice) in [
        ("10\n20\n22\nTotal: 52", "", "--missing"),
        ("10 4\n20 9\nSeed 5", "", "--missing"),
        ("name,left\na,10\nb,?\nc,?\nd,?", "", "--skip-bad"),
    ] {
        let error = read(text, flags).expect_err(text);
        assert!(
            error.contains("; give --") && !error.contains(bad_advice),
            "{error}"
        );
    }
}

#[test]
fn each_groups_average_is_left_out_and_none_of_its_rows() {
    let text = "lab,who,left\nx,a,10\nx,b,21\nx,Average,15.5\ny,c,60\ny,d,8\ny,Average,34";
    assert!(read(text, "").unwrap_err().contains("--totals"));
    assert_eq!(read(text, "--totals skip").unwrap().0, "10 21 60 8");
}

#[test]
fn the_first_rows_may_be_long() {
    for remark in [
        "x".repeat(300_000),
        format!("\"{}\"", "x\n".repeat(200_000)),
    ] {
        let text = format!("name,remark,left\na,{remark},10\nb,{remark},20\nc,,60");
        for flags in ["", "--column left", "--column 3"] {
            assert_eq!(read(&text, flags).map(|read| read.0), Ok("10 20 60".into()));
        }
    }
}

#[test]
fn every_row_may_start_with_a_long_text() {
    let rows = [10, 20, 60].map(|left| format!("{},{left}\n", "word ".repeat(60_000)));
    let text = format!("remark,left\n{}", rows.concat());
    assert_eq!(read(&text, "").map(|read| read.0), Ok("10 20 60".into()));
}

/// A class is read whole or refused, and with the flag that a refusal names it is read whole.
#[test]
fn no_row_of_data_is_ever_dropped() {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};
    let mut random = rand::rngs::Xoshiro128PlusPlus::seed_from_u64(2);
    let mut refused_without_cause = 0;
    for _ in 0..20_000 {
        let (low, high, step) =
            [(2, 10, 1.0), (50, 100, 1.0), (4, 40, 0.5)][random.random_range(0..3)];
        let marks = (0..random.random_range(4..30))
            .map(|_| f64::from(random.random_range(low..=high)) * step)
            .collect_vec();
        let sum: f64 = marks.iter().sum();
        let mean = sum / marks.len() as f64;
        let top = ["", "", "Out of,100\n", "Full marks,100\n"][random.random_range(0..4)];
        let footer = match random.random_range(0..7) {
            0 => format!("Average,{mean:.0}\n"),
            1 => format!("Total,{sum}\n"),
            2 => format!(
                "Count,{}\nClass average,{mean:.1}\nStd. Dev.,2\n",
                marks.len()
            ),
            3 => format!(",\nMedian,{}\nPass rate,0.9\n", marks[0]),
            4 => format!(",{mean:.2}\n"),
            _ => String::new(),
        };
        let rows = marks.iter().enumerate().map(|(row, mark)| {
            let note = if row % 5 == 1 { ",late" } else { "" };
            format!(
                "Student {},{mark}{note}\n",
                char::from(b'A' + row as u8 % 26)
            )
        });
        let text = format!("Name,Quiz,Note\n{top}{}{footer}", rows.collect::<String>());
        let values =
            |flags: &str| read(&text, &format!("--column Quiz {flags}")).map(|read| read.0);
        let all = Ok(marks.iter().join(" "));
        if !footer.is_empty() {
            assert!(values("").unwrap_err().contains("--totals"), "{text}");
            assert_eq!(values("--totals skip"), all, "{text}");
        } else if top.is_empty() && values("") != all {
            assert_eq!(values("--totals keep"), all, "{text}");
            assert!(values("").is_err(), "{text}");
            refused_without_cause += 1;
        }
    }
    assert!(refused_without_cause < 20, "{refused_without_cause}");
}
