//! Numbers of cards and lists of piles, as they are typed.

use anyhow::{Context, Result, bail, ensure};
use cli::grouped;
use triangle_piles::{CardCount, Partition};

/// Whether `text` is a number of some kind. A wrong number is bad input; a word is bad usage.
pub(crate) fn is_number(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_alphabetic())
        && text
            .replace('_', "")
            .parse::<f64>()
            .is_ok_and(|n| !n.is_nan())
}

/// A number of cards from 1 to `most`. `advice` follows the refusal of more.
pub(crate) fn parse_cards(text: &str, most: u16, advice: &str) -> Result<CardCount> {
    if !is_number(text) {
        let hint = if text.contains(',') {
            "; give the total, in digits alone"
        } else {
            ""
        };
        return Err(cli::usage_error(format_args!(
            "\"{text}\" is not a number of cards{hint}"
        )));
    }
    match cli::parse_count(text).map(CardCount::new) {
        Ok(Ok(cards)) if cards.get() <= most => Ok(cards),
        _ if text
            .replace('_', "")
            .parse()
            .is_ok_and(|size: f64| size > most.into()) =>
        {
            bail!(
                "{text} cards is past the limit of {}{advice}",
                grouped(most.into())
            )
        }
        _ => bail!("the number of cards must be a whole number from 1 up, not {text}"),
    }
}

/// The piles given for `argument`, perhaps as a program prints them: `[7, 0, 3]` or `9x3 2`.
pub(crate) fn parse_piles(words: &[String], argument: &str) -> Result<Partition> {
    let text = words.join(" ");
    let sizes = text
        .split(|letter: char| ",[](){}".contains(letter) || letter.is_whitespace())
        .filter(|size| !size.is_empty());
    let parse = |word: &str| {
        let (size, copies) = word.split_once('x').unwrap_or((word, "1"));
        cli::parse_count(size).ok().zip(cli::parse_count(copies).ok()).with_context(|| {
            format!("\"{word}\" in {argument} is no pile: a size is a whole number, and 9x3 is three piles of 9")
        })
    };
    let mut piles: Vec<(u64, u64)> = sizes.map(parse).collect::<Result<_>>()?;
    piles.retain(|&(size, _)| size > 0);
    let in_piles = |&(size, copies): &(u64, u64)| u128::from(size) * u128::from(copies);
    let cards = piles.iter().map(in_piles).fold(0, u128::saturating_add);
    let (most, limit) = (CardCount::MAX, grouped(CardCount::MAX.into()));
    ensure!(cards > 0, "{argument} needs at least one pile");
    ensure!(
        cards <= most.into(),
        "{cards} cards in {argument} is past the limit of {limit}"
    );
    let sizes = piles
        .into_iter()
        .flat_map(|(size, copies)| vec![size as u16; copies as usize]);
    Ok(Partition::new(sizes)?)
}
