//! The decks to play, and where they came from.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use cli::Input;
use clock_solitaire::{Deck, Game, GameId};

use crate::variant::Variant;

const MAX_DEAL_MIB: u64 = 64;

pub(crate) struct Deals<'a> {
    pub(crate) variant: Variant,
    decks: Vec<Deck>,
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
        let decks = vec![Deck::shuffled(variant.rules().size(), id)];
        Self { variant, decks, source: Source::Shuffle(id) }
    }

    pub(crate) fn read(variant: Variant, path: &'a Path, input: &Input) -> Result<Self> {
        let decks = input.read(|text| {
            let mut bytes = Vec::new();
            let length = text.take((MAX_DEAL_MIB << 20) + 1).read_to_end(&mut bytes)?;
            ensure!(
                length as u64 <= MAX_DEAL_MIB << 20,
                "a file of deals is limited to {MAX_DEAL_MIB} MiB"
            );
            Ok(cards::parse_decks(&String::from_utf8_lossy(&bytes), variant.rules().size())?)
        })?;
        Ok(Self { variant, decks, source: Source::File(path) })
    }

    pub(crate) fn count(&self) -> usize {
        self.decks.len()
    }

    pub(crate) fn id(&self) -> Option<GameId> {
        if let Source::Shuffle(id) = self.source { Some(id) } else { None }
    }

    pub(crate) fn play(&self) -> impl Iterator<Item = Played> {
        self.decks.iter().cloned().enumerate().map(|(index, deck)| {
            let game = self.variant.rules().play(&deck).expect("each deck is whole");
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
