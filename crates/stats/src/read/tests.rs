//! The fast and parallel paths against the general reader, wherever the blocks are cut.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::dialect::Dialect;
use super::gather::Gatherer;
use super::*;

type Outcome = Result<(String, Remarks), ReadError>;

fn describe(summary: &Summary) -> String {
    let sd = summary.population_sd().map(|sd| sd.round(40));
    format!(
        "{} {} {:?} {:?} {sd:?}",
        summary.count(),
        summary.sum(),
        summary.min(),
        summary.max()
    )
}

fn dialect_of<'a>(mut text: &[u8], options: &'a ReadOptions) -> Dialect<'a> {
    let head = Head::read(&mut text, options).unwrap();
    sniff::start(&head).unwrap().dialect
}

fn read_with(
    text: &[u8],
    options: &ReadOptions,
    size: usize,
    change: impl Fn(&mut Dialect),
) -> Outcome {
    let mut rest = text;
    let head = Head::read(&mut rest, options)?;
    let Start {
        mut dialect,
        above,
        offset,
    } = sniff::start(&head)?;
    change(&mut dialect);
    let mut ignore = drop;
    let reader = Reader::new(&dialect, above, Keep::Nothing, &mut ignore);
    let blocks = Blocks::new(head.bytes[offset..].chain(rest), size, &dialect.layout);
    let (summary, remarks) = parallel::read(reader, blocks)?;
    Ok((describe(&summary), remarks))
}

/// Reads in order and in one block, with every row through the careful path.
fn general_with(text: &[u8], options: &ReadOptions) -> Outcome {
    read_with(text, options, text.len() + 1, |dialect| {
        dialect.level = None
    })
}

fn general(text: &[u8]) -> Outcome {
    general_with(text, &ReadOptions::default())
}

/// Reads on all threads, on one of the instruction sets, with even the head cut into blocks of `size`.
fn in_blocks_with(text: &[u8], options: &ReadOptions, size: usize) -> Outcome {
    let levels = testing::instruction_sets();
    read_with(text, options, size, |dialect| {
        dialect.level = Some(levels[(size + text.len()) % levels.len()])
    })
}

fn in_blocks(text: &[u8], size: usize) -> Outcome {
    in_blocks_with(text, &ReadOptions::default(), size)
}

fn integer_lines(random: &mut Xoshiro128PlusPlus, lines: usize) -> Vec<u8> {
    let longest = random.random_range(1..=15);
    let mut text = Vec::new();
    for _ in 0..lines {
        text.extend(random.random_bool(0.3).then_some(b'-'));
        (0..random.random_range(1..=longest))
            .for_each(|_| text.push(random.random_range(b'0'..=b'9')));
        text.extend(["\n", "\n", "\r\n", "\r", "\n\n"][random.random_range(0..5)].bytes());
    }
    text
}

fn spoil(random: &mut Xoshiro128PlusPlus, text: &mut [u8], from: usize) {
    let likely = b"-\n\r09 ,.#e:/";
    let byte = if random.random() {
        random.random()
    } else {
        likely[random.random_range(0..likely.len())]
    };
    text[random.random_range(from..text.len())] = byte;
}

#[test]
fn the_quick_reader_agrees_with_the_careful_one_on_spoiled_lists() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for _ in 0..400 {
        let lines = random.random_range(600..1500);
        let mut text = integer_lines(&mut random, lines);
        spoil(&mut random, &mut text, 0);
        assert_eq!(
            in_blocks(&text, BLOCK_BYTES),
            general(&text),
            "{}",
            text.escape_ascii()
        );
    }
}

#[test]
fn the_quick_reader_takes_ordinary_rows_and_holds_at_its_limits() {
    let options = ReadOptions {
        column: Some("x".into()),
        ..ReadOptions::default()
    };
    for (header, row) in [
        ("x", "0\n"),
        ("x", "2251799813685247\r\n"),
        ("x", "-2251799813685247\n\n"),
        ("x", "2251799813685248\r"),
        ("x", "-9223372036854775807\n"),
        ("a,x", "Summer,1.5e-03\nb,NA\n"),
        ("a,x,", "\"b, c\",\"7\",\r\n"),
        ("a x b", "  1  -2.5 c \n"),
    ] {
        let rows = row.repeat(BLOCK_BYTES / 4 / row.len());
        let text = format!("{header}\n{rows}").into_bytes();
        let options = if header == "x" {
            &ReadOptions::default()
        } else {
            &options
        };
        assert_eq!(
            in_blocks_with(&text, options, BLOCK_BYTES),
            general_with(&text, options)
        );

        let dialect = dialect_of(&text, options);
        let mut quick = quick::Quick::new(&dialect).unwrap();
        let mut sink = Gatherer::new(Keep::Nothing);
        let end = quick.read(
            rows.as_bytes(),
            40 * row.len(),
            &mut Default::default(),
            &mut sink,
        );
        assert!(end > rows.len() - 100, "{row:?}");
    }
}

#[test]
fn the_quick_reader_finds_the_column_and_any_ragged_row_at_every_width() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(11);
    for width in [2, 3, 5, 17, 64, 65, 150].repeat(20) {
        let marks: &[&str] = if random.random() {
            &[","]
        } else {
            &[" ", " ", "\t", "    "]
        };
        let padding = if marks.len() > 1 { 80 } else { 1 };
        let mut text = (0..width)
            .map(|at| format!("c{at}"))
            .collect::<Vec<_>>()
            .join(marks[0])
            + "\n";
        for _ in 0..100 {
            let is_ragged = random.random_bool(0.03);
            let cells = if is_ragged {
                [width - 1, width + 1, 2 * width][random.random_range(0..3)]
            } else {
                width
            };
            for at in 0..cells {
                text += if at > 0 {
                    marks[random.random_range(0..marks.len())]
                } else {
                    ""
                };
                text += &random.random_range(-99..999).to_string();
            }
            text += &" ".repeat(random.random_range(0..padding));
            text += ["\n", "\r\n"][random.random_range(0..2)];
        }
        let options = ReadOptions {
            column: Some(format!("c{}", random.random_range(0..width))),
            skip_bad: true,
            totals: Some(Totals::Keep),
            comma: Some(Comma::List),
            ..ReadOptions::default()
        };
        let expected = general_with(text.as_bytes(), &options);
        assert!(expected.is_ok(), "{expected:?}");
        assert_eq!(
            in_blocks_with(text.as_bytes(), &options, 5000),
            expected,
            "{text}"
        );
    }
}

#[test]
fn no_block_boundary_changes_the_outcome() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(2);
    for case in 0..8 {
        let mut text = integer_lines(&mut random, 9000);
        if case > 1 {
            // Past the lines that are sniffed.
            text.splice(..0, b"1\n".repeat(25_000));
            let from = text.len() * 19 / 20;
            spoil(&mut random, &mut text, from);
        }
        let expected = general(&text);
        for size in [41, 64, 99, 1000, 4097] {
            assert_eq!(in_blocks(&text, size), expected, "case {case}, size {size}");
        }
    }
}

#[test]
fn a_line_longer_than_a_block_reads_the_same() {
    for separator in [" ", ",", ", ", ";", "\t", ";;", " \u{a0} "] {
        let numbers: Vec<String> = (0..1500)
            .map(|n| format!("{}", n * 37 % 1013 - 500))
            .collect();
        let line = numbers.join(separator);
        let text = format!("# {line}\r\n{line} # {line}\r\n");
        let expected = general(text.as_bytes()).unwrap();
        assert!(expected.0.starts_with("1500 "));
        for size in (40..3000).step_by(101) {
            assert_eq!(
                in_blocks(text.as_bytes(), size).as_ref(),
                Ok(&expected),
                "{separator:?} {size}"
            );
        }
    }
}

#[test]
fn an_edge_hides_no_error_in_a_long_line() {
    let filler = "7 ".repeat(30_000);
    let text = format!("{filler}12x45 {filler}");
    for size in 60_000..60_008 {
        assert!(
            in_blocks(text.as_bytes(), size)
                .unwrap_err()
                .to_string()
                .contains("\"12x45\"")
        );
    }
    for length in [3, 200_000, 5_000_000] {
        let list = "7,".repeat(length) + "8\n";
        let (summary, _) = read_summary(list.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(summary.count(), length as u64 + 1);
    }
    let error = read_summary(&b"7,8\n1,5\n"[..], &ReadOptions::default()).unwrap_err();
    assert!(error.to_string().contains("--comma"), "{error}");
}

#[test]
fn plain_lines_read_as_they_do_word_by_word() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(4);
    let parts = [
        "7",
        "-20",
        "+3",
        "0.5",
        ".",
        "999999999999999999",
        " ",
        " ",
        "\t",
        ", ",
        ",",
        "\n",
        "e",
    ];
    // A mark that matches nothing turns the plain path off.
    let careful = ReadOptions {
        missing: vec!["?".into()],
        comma: Some(Comma::List),
        ..ReadOptions::default()
    };
    let plain = ReadOptions {
        missing: Vec::new(),
        ..careful.clone()
    };
    let mut read = 0;
    for _ in 0..3000 {
        let line: String = (0..6)
            .map(|_| parts[random.random_range(0..parts.len())])
            .collect();
        let text = format!("1 5\n8 2\n4 4\n{line}");
        let outcome = general_with(text.as_bytes(), &plain);
        assert_eq!(outcome, general_with(text.as_bytes(), &careful), "{line:?}");
        read += usize::from(outcome.is_ok());
    }
    assert!(read > 500, "{read}");
}

#[test]
fn random_tables_read_as_the_csv_crate_reads_them() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(6);
    let parts = [
        "ann", "bo", " ", ",", ";", "\t", "\"", "\n", "\r\n", "\n# ", "#", "é", "x7", "|",
    ];
    for _ in 0..400 {
        let mark = b",;\t|"[random.random_range(0..4)];
        let width = random.random_range(2..6);
        let longest = [2, 5, 40][random.random_range(0..3)];
        let column = random.random_range(0..width);
        let style =
            [csv::QuoteStyle::Necessary, csv::QuoteStyle::Always][random.random_range(0..2)];
        let end = if random.random() {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(mark)
            .quote_style(style)
            .terminator(end)
            .from_writer(Vec::new());
        for row in 0..random.random_range(2..40) {
            let cell = |at: usize| match (at == column, row) {
                (true, 0) => "left".to_owned(),
                (true, _) => {
                    format!(
                        "{:.*}",
                        random.random_range(0..4),
                        random.random_range(-1e6..1e6)
                    )
                }
                _ => (0..random.random_range(0..longest)).fold("x".to_owned(), |text, _| {
                    text + parts[random.random_range(0..parts.len())]
                }),
            };
            writer.write_record((0..width).map(cell)).unwrap();
        }
        let text = writer.into_inner().unwrap();
        let mut expected = Summary::default();
        for record in csv::ReaderBuilder::new()
            .delimiter(mark)
            .from_reader(&text[..])
            .records()
        {
            expected.add(&record.unwrap()[column].parse().unwrap());
        }
        let (column, totals, comma) = (Some("left".into()), Some(Totals::Keep), Some(Comma::List));
        let options = ReadOptions {
            column,
            totals,
            comma,
            ..ReadOptions::default()
        };
        let outcome = general_with(&text, &options);
        assert_eq!(
            outcome.as_ref().map(|read| &read.0),
            Ok(&describe(&expected)),
            "{}",
            text.escape_ascii()
        );
        for size in [2, 3, 7, 16, 61, 200, 4000] {
            assert_eq!(
                in_blocks_with(&text, &options, size),
                outcome,
                "{size} {}",
                text.escape_ascii()
            );
        }
    }
}

#[test]
fn the_quick_reader_agrees_with_the_careful_one_on_spoiled_rows() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(8);
    let parts = [
        "\"",
        "\"\"",
        ",",
        " ",
        "\t",
        "#",
        "\n",
        "\r",
        "\nSum",
        "#N/A",
        "\u{a0}",
        "-",
        ".",
        "\n,",
        "é",
        "e",
        "7",
        "\n\n",
        "\n---",
        "\n\u{feff}#",
    ];
    let options = ReadOptions {
        column: Some("left".into()),
        totals: Some(Totals::Skip),
        missing: vec!["-9".into()],
        skip_bad: true,
        ..ReadOptions::default()
    };
    for (mark, comma) in [
        (",", None),
        (",", Some(Comma::Decimal)),
        (" ", None),
        ("\t", None),
    ] {
        let options = ReadOptions {
            comma,
            ..options.clone()
        };
        let header = ["a", "left", "b\n1", "2", "3"].join(mark);
        let mut dialect = dialect_of(header.as_bytes(), &options);
        for _ in 0..3000 {
            let mut text = String::new();
            for _ in 0..8 {
                let padding = "x".repeat(random.random_range(0..70));
                let value = [
                    "-1.5", "\"20\"", "NA", "", "-9.0", "2.5e-03", "  7", "4", "\"1,5\"",
                ][random.random_range(0..9)];
                let [label, end] = [
                    [format!("ann{padding}"), "x\n".into()],
                    [format!("\"a, b{padding}\""), "\"\"\r\n".into()],
                    ["12".into(), "3 \n".into()],
                    ["12".into(), format!("{mark}\r")],
                ][random.random_range(0..4)]
                .clone();
                text += &[&label, value, &end].join(mark);
            }
            text.insert_str(
                random.random_range(0..text.len() / 2),
                parts[random.random_range(0..parts.len())],
            );
            let [quick, careful] = [Some(fearless_simd::Level::new()), None].map(|level| {
                dialect.level = level;
                let part = portion::Portion::read(
                    &dialect,
                    text.as_bytes(),
                    Keep::Each,
                    split::BlockEnd::MoreToCome,
                );
                (part.gathered.each, part.counts, part.used)
            });
            assert_eq!(quick, careful, "{text:?}");
        }
    }
}

#[test]
fn a_row_may_be_as_long_as_its_limit() {
    let read = |lines: usize| {
        let text = format!("note,left\na,1\n\"{}\",2\nb,5\n", "xx # 56\n".repeat(lines));
        let options = ReadOptions {
            column: Some("left".into()),
            ..ReadOptions::default()
        };
        read_summary(text.as_bytes(), &options).map(|(summary, _)| summary.sum())
    };
    assert_eq!(read(1_000_000), Ok(8.into()));
    assert!(read(1_100_000).unwrap_err().to_string().contains("8 MiB"));
}

#[test]
fn arbitrary_text_gives_the_same_outcome_and_never_a_panic() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(3);
    let parts = "1|20|000|-|.|e|,|;|\t| |  |\n|\n|\r|\"|#|NA|x|total|é|−|\u{a0}|\u{feff}|sep=|$|%|: |2019|2020|---|[|]|ms|e+01|\0";
    let parts: Vec<&str> = parts.split('|').collect();
    for _ in 0..10_000 {
        let length = random.random_range(1..25);
        let text: String = (0..length)
            .map(|_| parts[random.random_range(0..parts.len())])
            .collect();
        let mut text = text.into_bytes();
        if random.random_bool(0.2) {
            spoil(&mut random, &mut text, 0);
        }
        let options = ReadOptions {
            column: [None, Some("1"), Some("2"), Some("x")][random.random_range(0..4)]
                .map(String::from),
            comma: [
                None,
                Some(Comma::List),
                Some(Comma::Decimal),
                Some(Comma::Thousands),
            ][random.random_range(0..4)],
            totals: [None, Some(Totals::Skip), Some(Totals::Keep)][random.random_range(0..3)],
            skip_bad: random.random_bool(0.3),
            no_comments: random.random_bool(0.2),
            ..ReadOptions::default()
        };
        // The quick paths look both ways, and leave the last rows alone.
        text.splice(..0, b"\n".repeat(40));
        text.extend(b"\n".repeat(if random.random_bool(0.1) { 4200 } else { 0 }));
        if random.random_bool(0.3) {
            let size = random.random_range(2..200);
            assert_eq!(
                in_blocks_with(&text, &options, size),
                general_with(&text, &options),
                "{}",
                text.escape_ascii()
            );
        }
        let mut count = 0;
        let outcome = read_each(&text[..], &options, |_| count += 1);
        assert!(outcome.is_err() || count > 0, "{}", text.escape_ascii());
    }
}
