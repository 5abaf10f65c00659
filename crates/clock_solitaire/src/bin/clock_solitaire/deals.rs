//! The decks to play, and where they came from.

use std::path::Path;

use anyhow::{Result, anyhow};
use cli::Input;
use clock_solitaire::{Deck, Game, GameId};

use crate::variant::Variant;

pub(crate) struct Deals<'a> {
    pub(crate) variant: Variant,
    /// Is read again for each use, since millions of decks would take much more room.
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
        let (text, rules) = (input.read_whole()?, variant.rules());
        let count = cards::each_deck(&text, rules.size()).try_fold(0, |count, deck| deck.and(Ok(count + 1))).map_err(|error| {
            let is_narration = text.len() < 1 << 22 && clock_solitaire::verify(&text, rules).correct.is_some() || text.to_lowercase().contains("pile");
            let hint = if is_narration { "; --deal takes a bare deck, and a printed game goes to: clock_solitaire verify FILE" } else { "" };
            anyhow!("{}: {error}{hint}", input.name)
        })?;
        let (piles, depth) = (rules.size().ranks(), rules.size().suits());
        let rows: Vec<usize> = text
            .lines()
            .take(99)
            .map(|line| {
                line.split([' ', '\t', ',', ';', '#']).filter(|word| !word.is_empty()).count()
            })
            .filter(|&cards| cards > 0)
            .collect();
        if piles != depth && depth > 1 && rows == vec![depth; piles] {
            input.note_all(&[format!("these {piles} lines are read as one deck, from the bottom card up, and not as {piles} piles")]);
        }
        Ok(Self { variant, listing: text, count, source: Source::File(path) })
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn id(&self) -> Option<GameId> {
        if let Source::Shuffle(id) = self.source { Some(id) } else { None }
    }

    pub(crate) fn play(&self) -> impl Iterator<Item = Played> {
        cards::each_deck(&self.listing, self.variant.rules().size()).flatten().enumerate().map(
            |(index, deck)| {
                let game = self.variant.rules().play(&deck).expect("each deck is whole");
                Played { index, deck, game }
            },
        )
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
