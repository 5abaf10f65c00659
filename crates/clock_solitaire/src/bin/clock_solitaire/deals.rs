//! The decks to play, and where they came from.

use std::path::Path;

use anyhow::{Result, anyhow};
use cli::Input;
use clock_solitaire::{Card, Deck, Game, GameId};

use crate::variant::Variant;

pub(crate) struct Deals<'a> {
    pub(crate) variant: Variant,
    /// Those of one deck after another.
    cards: Vec<Card>,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Shuffle(GameId),
    File(&'a Path),
}

/// One of the decks, played.
pub(crate) struct PlayedDeck {
    pub(crate) index: usize,
    pub(crate) deck: Deck,
    pub(crate) game: Game,
}

impl<'a> Deals<'a> {
    pub(crate) fn shuffle(variant: Variant, id: GameId) -> Self {
        let cards = Deck::shuffled(variant.rules().size(), id).cards().to_vec();
        Self {
            variant,
            cards,
            source: Source::Shuffle(id),
        }
    }

    pub(crate) fn read(variant: Variant, path: &'a Path) -> Result<Self> {
        let input = Input::open(path)?;
        let listing = input.read_whole()?;
        let cards = cards::read_decks(&listing, variant.rules().size())
            .map_err(|error| anyhow!("{}: {error}{}", input.name, hint(&listing)))?;
        Ok(Self {
            variant,
            cards,
            source: Source::File(path),
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.cards.len() / self.variant.rules().size().cards()
    }

    pub(crate) fn id(&self) -> Option<GameId> {
        if let Source::Shuffle(id) = self.source {
            Some(id)
        } else {
            None
        }
    }

    pub(crate) fn play(&self) -> impl Iterator<Item = PlayedDeck> {
        let rules = self.variant.rules();
        self.cards
            .chunks(rules.size().cards())
            .enumerate()
            .map(move |(index, cards)| {
                let deck = Deck::from_cards(rules.size(), cards).expect("each deck is whole");
                let game = rules.play(&deck).expect("each deck is whole");
                PlayedDeck { index, deck, game }
            })
    }

    pub(crate) fn title(&self, played: &PlayedDeck) -> String {
        match self.source {
            Source::Shuffle(GameId { seed, number }) => format!("seed {seed}, game {number}"),
            Source::File(_) => format!("deck {} of {}", played.index + 1, self.count()),
        }
    }

    pub(crate) fn replay(&self, played: &PlayedDeck) -> String {
        match self.source {
            Source::Shuffle(id) => self.variant.replay(id),
            Source::File(path)
                if self.count() == 1 && path.is_file() && !path.starts_with("/dev") =>
            {
                self.variant
                    .command(&format!("--deal {}", cli::shell_word(path)))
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
