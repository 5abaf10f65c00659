//! The decks to play, and where they came from.

use std::path::Path;

use anyhow::{Result, anyhow};
use cli::Input;
use clock_solitaire::{Card, Deck, Game, GameId};

use crate::variant::Variant;

/// A printed game has more long words than this, and most decks have fewer.
const MIN_WORDS_OF_A_GAME: usize = 10;

pub(crate) struct Deals<'a> {
    pub(crate) variant: Variant,
    /// The cards of one deck after another.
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
        let cards = clock_solitaire::read_decks(&listing, variant.rules().size())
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
            Source::File(path) if self.count() == 1 && can_be_read_again(path) => self
                .variant
                .command(&format!("--deal {}", cli::shell_word(path))),
            // No file holds just this deck, so the command carries it.
            Source::File(_) => {
                let cards = played.deck.to_string().replace('\n', " ");
                format!("echo {cards}| {}", self.variant.command("--deal -"))
            }
        }
    }
}

fn can_be_read_again(path: &Path) -> bool {
    path.is_file() && !path.starts_with("/dev")
}

/// Advice for a `listing` that is refused, if it looks like a printed game.
fn hint(listing: &str) -> &'static str {
    let words = listing.split(|character: char| !character.is_alphabetic());
    let long_words = words.filter(|word| word.len() > "Ace".len());
    if long_words.count() >= MIN_WORDS_OF_A_GAME {
        "; --deal takes a deck, and a printed game goes to: clock_solitaire verify FILE"
    } else {
        ""
    }
}
