//! The fast and parallel paths against the general reader, wherever the blocks are cut.

use fearless_simd::Level;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

type Outcome = Result<(String, Remarks), ReadError>;

fn describe(summary: &Summary) -> String {
    let sd = summary.population_sd().map(|sd| sd.round(40));
    format!("{} {} {:?} {:?} {sd:?}", summary.count(), summary.sum(), summary.min(), summary.max())
}

fn general(text: &[u8]) -> Outcome {
    let mut summary = Summary::default();
    let remarks = read_each(text, &ReadOptions::default(), |number| summary.add(&number))?;
    Ok((describe(&summary), remarks))
}

fn in_blocks(text: &[u8], size: usize) -> Outcome {
    let (summary, remarks) = parallel::summarise(Blocks::new(text, size), &ReadOptions::default())?;
    Ok((describe(&summary), remarks))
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
fn the_scanner_agrees_with_the_general_reader_or_declines() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for case in 0..1500 {
        let lines = random.random_range(2..700);
        let mut text = integer_lines(&mut random, lines);
        let is_clean = case % 3 == 0;
        if !is_clean {
            spoil(&mut random, &mut text, 0);
        }
        for level in testing::instruction_sets() {
            let Some(scanned) = fast::scan(level, &text) else {
                assert!(!is_clean, "declined {}", text.escape_ascii());
                continue;
            };
            assert_eq!(general(&text), Ok((describe(&scanned.summary), Remarks::default())));
            let then_a_word = general(&[&text[..], b"x"].concat()).unwrap_err().to_string();
            assert!(then_a_word.starts_with(&format!("line {}:", scanned.lines + 1)));
        }
    }
}

#[test]
fn the_scanner_holds_at_its_limits() {
    for line in ["0\n", "99999999\n", "-999999999999999\n", "999999999999999\r\n"] {
        let text = line.repeat(BLOCK_BYTES / line.len());
        let scanned = fast::scan(Level::new(), text.as_bytes()).unwrap();
        assert_eq!(describe(&scanned.summary), general(text.as_bytes()).unwrap().0);
    }
    for text in ["1234567890123456\n", "-\n", "1-2\n", "--1\n", "1 2\n", "12"] {
        assert!(fast::scan(Level::new(), text.as_bytes()).is_none(), "{text:?}");
    }
}

#[test]
fn a_header_and_crlf_keep_the_fast_path() {
    let options = ReadOptions::default();
    let mut parser = Parser::new(&options);
    parser.feed(format!("left\r\n{}", "12\r\n".repeat(2000)).as_bytes(), &mut drop).unwrap();
    assert!(parser.pass_over_integers(1, 1));
}

#[test]
fn no_block_boundary_changes_the_outcome() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(2);
    for case in 0..12 {
        let mut text = integer_lines(&mut random, 1100);
        if case > 2 {
            // Past the lines that settle the layout.
            let from = text.len() * 19 / 20;
            spoil(&mut random, &mut text, from);
        }
        let expected = general(&text);
        for size in 40..170 {
            assert_eq!(in_blocks(&text, size), expected, "case {case}, size {size}");
        }
    }
}

#[test]
fn a_line_longer_than_a_block_reads_the_same() {
    for separator in [" ", ",", ", ", ";", "\t"] {
        let numbers: Vec<String> = (0..300).map(|n| format!("{}", n * 37 % 1013 - 500)).collect();
        let line = numbers.join(separator);
        let text = format!("# {line}\r\n{line} # {line}\r\n");
        let expected = general(text.as_bytes()).unwrap();
        assert!(expected.0.starts_with("300 "));
        for size in 40..200 {
            assert_eq!(
                in_blocks(text.as_bytes(), size).as_ref(),
                Ok(&expected),
                "{separator:?} {size}"
            );
        }
    }
}

#[test]
fn arbitrary_text_gives_the_same_outcome_and_never_a_panic() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(3);
    let parts = "1|20|000|-|.|e|,|;|\t| |  |\n|\n|\r|\"|#|NA|x|total|é|−|\u{a0}|\u{feff}|sep=|\0";
    let parts: Vec<&str> = parts.split('|').collect();
    for _ in 0..20_000 {
        let length = random.random_range(1..25);
        let text: String =
            (0..length).map(|_| parts[random.random_range(0..parts.len())]).collect();
        let mut text = text.into_bytes();
        if random.random_bool(0.2) {
            spoil(&mut random, &mut text, 0);
        }
        if random.random_bool(0.1) {
            assert_eq!(in_blocks(&text, 128), general(&text), "{}", text.escape_ascii());
        }
        let options = ReadOptions {
            skip: 0,
            column: [None, Some("1"), Some("2"), Some("x")][random.random_range(0..4)]
                .map(String::from),
            comma: [None, Some(Comma::List), Some(Comma::Decimal), Some(Comma::Thousands)]
                [random.random_range(0..4)],
        };
        let mut count = 0;
        let outcome = read_each(&text[..], &options, |_| count += 1);
        assert!(outcome.is_err() || count > 0, "{}", text.escape_ascii());
    }
}
