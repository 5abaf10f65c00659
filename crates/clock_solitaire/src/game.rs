//! The rules: one deal, played plainly. Piles are numbered from 1, and the last is the centre.

use cards::{Card, Deck, DeckSize, Rank, Suit};

const UNUSED: Card = Card { rank: Rank::Ace, suit: Suit::Clubs };

/// A finished game. It lives in arrays, because simulations play small decks through it.
pub(crate) struct Game {
    size: DeckSize,
    /// As dealt, top card first.
    piles: [[Card; Suit::ALL.len()]; Rank::ALL.len()],
    turned: [Card; DeckSize::FULL.cards()],
    turns: usize,
}

/// A card going from the top of one pile to lie face up under another.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) card: Card,
    pub(crate) from: usize,
    pub(crate) to: usize,
}

impl Game {
    pub(crate) fn play(mut deck: Deck) -> Self {
        let size = deck.size();
        let mut game = Self { size, piles: [[UNUSED; _]; _], turned: [UNUSED; _], turns: 0 };
        for depth in (0..size.suits()).rev() {
            for pile in &mut game.piles[..size.ranks()] {
                pile[depth] = deck.deal().expect("a whole deck fills the piles");
            }
        }
        let mut taken = [0; Rank::ALL.len()];
        let mut index = game.centre() - 1;
        while taken[index] < size.suits() {
            let card = game.piles[index][taken[index]];
            taken[index] += 1;
            game.turned[game.turns] = card;
            game.turns += 1;
            index = card.rank.number() - 1;
        }
        game
    }

    pub(crate) fn size(&self) -> DeckSize {
        self.size
    }

    pub(crate) fn centre(&self) -> usize {
        self.size.ranks()
    }

    /// The cards dealt to `pile`, top first.
    pub(crate) fn pile(&self, pile: usize) -> &[Card] {
        &self.piles[pile - 1][..self.size.suits()]
    }

    pub(crate) fn bottom_card(&self, pile: usize) -> Card {
        self.pile(pile)[self.size.suits() - 1]
    }

    pub(crate) fn turned(&self) -> &[Card] {
        &self.turned[..self.turns]
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.turned().iter().scan(self.centre(), |pile, &card| {
            let to = card.rank.number();
            Some(Move { card, from: std::mem::replace(pile, to), to })
        })
    }

    /// The cards face up at `pile` after the first `moves` moves.
    pub(crate) fn face_up_at(&self, pile: usize, moves: usize) -> impl Iterator<Item = Card> {
        self.turned[..moves].iter().copied().filter(move |card| card.rank.number() == pile)
    }

    /// How many cards of `pile` are face down after the first `moves` moves.
    pub(crate) fn face_down_at(&self, pile: usize, moves: usize) -> usize {
        self.size.suits() - self.moves().take(moves).filter(|step| step.from == pile).count()
    }

    /// The result: how many cards were never turned.
    pub(crate) fn face_down(&self) -> usize {
        self.size.cards() - self.turns
    }

    /// The loops of piles whose bottom cards point at each other and never at the centre. The
    /// game is won exactly when there are none (Knuth, TAOCP 2.3.4.2).
    pub(crate) fn loops(&self) -> Vec<Vec<usize>> {
        let pointed_at = |&pile: &usize| {
            let next = self.bottom_card(pile).rank.number();
            (next != self.centre()).then_some(next)
        };
        let loop_starting_at = |start: usize| {
            let mut path: Vec<usize> =
                std::iter::successors(pointed_at(&start), pointed_at).take(self.centre()).collect();
            path.truncate(path.iter().position(|&pile| pile == start)? + 1);
            path.sort_unstable();
            (path[0] == start).then_some(path)
        };
        (1..self.centre()).filter_map(loop_starting_at).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::tests::game;

    #[test]
    fn a_game_is_won_exactly_when_no_bottom_cards_loop() {
        for size in [DeckSize::FULL, DeckSize::new(2, 1).unwrap(), DeckSize::new(5, 3).unwrap()] {
            for number in 1..5000 {
                let game = game(size, 3, number);
                let (loops, moves) = (game.loops(), game.turned().len());
                assert_eq!(loops.is_empty(), game.face_down() == 0);
                assert!(loops.concat().iter().all(|&pile| game.face_down_at(pile, moves) > 0));
            }
        }
    }
}
