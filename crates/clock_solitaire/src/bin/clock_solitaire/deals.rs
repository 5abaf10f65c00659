//! The decks to play, and where they came from.

use std::path::Path;

use anyhow::{Result, bail};
use cli::Input;
use clock_solitaire::{Deck, DeckSize, Game, GameId};

use crate::variant::Variant;

pub(crate) struct Deals<'a> {
    pub(crate) variant: Variant,
    /// The decks as text. It is parsed again for each use, since millions of decks would take much more room.
    listing: String,
    count: usize,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Shuffle(GameId),
    File(&'a Path),
}

/// One of the decks, played.
pub(crate) struct Played {
    pub(crate) index: usize,
    pub(crate) deck: Deck,
    pub(crate) game: Game,
}

impl<'a> Deals<'a> {
    pub(crate) fn shuffle(variant: Variant, id: GameId) -> Self {
        let listing = Deck::shuffled(variant.rules().size(), id).to_string();
        Self { variant, listing, count: 1, source: Source::Shuffle(id) }
    }

    pub(crate) fn read(variant: Variant, path: &'a Path, input: &Input) -> Result<Self> {
        let listing = input.read_whole()?;
        let size = variant.rules().size();
        let mut count = 0;
        for deck in cards::each_deck(&listing, size) {
            if let Err(error) = deck {
                bail!("{}: {error}{}", input.name, hint(&listing));
            }
            count += 1;
        }
        if looks_like_piles(&listing, size) {
            let piles = size.ranks();
            input.note_all(&[format!(
                "these {piles} lines are read as one deck, from the bottom card up, and not as {piles} piles"
            )]);
        }
        Ok(Self { variant, listing, count, source: Source::File(path) })
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn id(&self) -> Option<GameId> {
        if let Source::Shuffle(id) = self.source { Some(id) } else { None }
    }

    pub(crate) fn play(&self) -> impl Iterator<Item = Played> {
        let rules = self.variant.rules();
        let decks = cards::each_deck(&self.listing, rules.size()).flatten();
        decks.enumerate().map(move |(index, deck)| {
            let game = rules.play(&deck).expect("each deck is whole");
            Played { index, deck, game }
        })
    }

    pub(crate) fn title(&self, played: &Played) -> String {
        match self.source {
            Source::Shuffle(GameId { seed, number }) => format!("seed {seed}, game {number}"),
            Source::File(_) => format!("deck {} of {}", played.index + 1, self.count()),
        }
    }

    pub(crate) fn replay(&self, played: &Played) -> String {
        match self.source {
            Source::Shuffle(id) => self.variant.replay(id),
            Source::File(path)
                if self.count() == 1 && path.is_file() && !path.starts_with("/dev") =>
            {
                self.variant.command(&format!("--deal {}", cli::shell_word(path)))
            }
            // No file holds just this deck, so the command carries it.
            Source::File(_) => {
                let cards = played.deck.to_string().replace('\n', " ");
                format!("echo {cards}| {}", self.variant.command("--deal -"))
            }
        }
    }
}

/// A deck has no words of more than three letters, and a printed game has many.
fn hint(listing: &str) -> &'static str {
    let words = listing.split(|letter: char| !letter.is_alphabetic());
    if words.filter(|word| word.len() > 3).nth(9).is_some() {
        "; --deal takes a bare deck, and a printed game goes to: clock_solitaire verify FILE"
    } else {
        ""
    }
}

/// Whether there is a line for each pile, with a pile's worth of cards.
fn looks_like_piles(listing: &str, size: DeckSize) -> bool {
    let cards_in =
        |line: &str| line.split([' ', '\t', ',', ';', '#']).filter(|word| !word.is_empty()).count();
    let rows = listing.lines().map(cards_in).filter(|&cards| cards > 0);
    let (piles, depth) = (size.ranks(), size.suits());
    piles != depth && depth > 1 && rows.eq(vec![depth; piles])
}
