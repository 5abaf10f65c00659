//! Numbers of cards and lists of piles, as they are typed.

use anyhow::{Context, Result, bail, ensure};
use cli::grouped;
use triangle_piles::{CardCount, Partition};

/// The value of `text`, if it is a number of any kind.
fn value_of(text: &str) -> Option<f64> {
    let is_word = text.starts_with(char::is_alphabetic);
    let value: f64 = text.replace('_', "").parse().ok()?;
    (!is_word && !value.is_nan()).then_some(value)
}

/// Whether `text` is a number of some kind. A wrong number is bad input; a word is bad usage.
pub(crate) fn is_number(text: &str) -> bool {
    value_of(text).is_some()
}

/// A number of cards from 1 to `limit`. `advice` follows the refusal of more.
pub(crate) fn parse_cards(text: &str, limit: u16, advice: &str) -> Result<CardCount> {
    let Some(value) = value_of(text) else {
        let hint = if text.contains(',') {
            "; give the total, in digits alone"
        } else {
            ""
        };
        return Err(cli::usage_error(format_args!(
            "\"{text}\" is not a number of cards{hint}"
        )));
    };
    ensure!(
        value <= limit.into(),
        "{text} cards is past the limit of {}{advice}",
        grouped(limit.into())
    );
    match cli::parse_count(text).map(CardCount::new) {
        Ok(Ok(cards)) => Ok(cards),
        _ => bail!("the number of cards must be a whole number from 1 up, not {text}"),
    }
}

/// So many `copies` of a pile of one `size`.
struct Piles {
    size: u64,
    copies: u64,
}

impl Piles {
    /// Reads `9` or `9x3`.
    fn parse(word: &str) -> Option<Self> {
        let (size, copies) = word.split_once('x').unwrap_or((word, "1"));
        Some(Self {
            size: cli::parse_count(size).ok()?,
            copies: cli::parse_count(copies).ok()?,
        })
    }

    fn cards(&self) -> u128 {
        u128::from(self.size) * u128::from(self.copies)
    }
}

/// The piles given for `argument`, perhaps as a program prints them: `[7, 0, 3]` or `9x3 2`.
pub(crate) fn parse_piles(words: &[String], argument: &str) -> Result<Partition> {
    let text = words.join(" ");
    let mut all = Vec::new();
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        all.push(Piles::parse(word).with_context(|| {
format!("\"{word}\" in {argument} is no pile: a size is a whole number, and 9x3 is three piles of 9")
})?);
    }
    all.retain(|piles| piles.size > 0);
    let cards = all.iter().map(Piles::cards).fold(0, u128::saturating_add);
    ensure!(cards > 0, "{argument} needs at least one pile");
    ensure!(
        cards <= CardCount::MAX.into(),
        "{cards} cards in {argument} is past the limit of {}",
        grouped(CardCount::MAX.into())
    );
    let sizes = all
        .iter()
        .flat_map(|piles| vec![piles.size as u16; piles.copies as usize]);
    Ok(Partition::new(sizes)?)
}

fn is_separator(character: char) -> bool {
    ",[](){}".contains(character) || character.is_whitespace()
}
