//! One deal, played plainly.

use cards::{Card, Deck, DeckSize, Rank, Suit};
use itertools::Itertools;

const UNUSED: Card = Card {
    rank: Rank::Ace,
    suit: Suit::Clubs,
};

type Piles = [[Card; Suit::ALL.len()]; Rank::ALL.len()];

/// A finished game. Piles are numbered from 1, and the last is the centre.
#[derive(Clone, Debug)]
pub struct Game {
    size: DeckSize,
    /// As dealt, top card first. Arrays, because simulations make a game for every deal.
    piles: Piles,
    turned: [Card; DeckSize::FULL.cards()],
    turns: usize,
    swap: Option<Swap>,
}

/// The second chance: the last king changes places with a face-down card, which is turned instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swap {
    /// How many moves come before it.
    pub after: usize,
    /// The king, which now lies at the bottom of `pile`.
    pub king: Card,
    /// The pile that had the most cards face down.
    pub pile: usize,
}

/// A card going from the top of one pile to lie face up under another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The card turned.
    pub card: Card,
    /// The pile that it is taken from.
    pub from: usize,
    /// The pile of its rank.
    pub to: usize,
}

impl Game {
    /// Deals and plays `deck`, which must be whole, by the plain rules or with a second chance.
    pub(crate) fn play(deck: &Deck, has_second_chance: bool) -> Self {
        let size = deck.size();
        let mut game = Self {
            size,
            piles: [[UNUSED; _]; _],
            turned: [UNUSED; _],
            turns: 0,
            swap: None,
        };
        for (depth, round) in deck.cards().rchunks(size.ranks()).enumerate() {
            game.piles
                .iter_mut()
                .zip(round)
                .for_each(|(pile, &card)| pile[depth] = card);
        }
        let mut piles = game.piles;
        let mut taken = [0; Rank::ALL.len()];
        game.turn_from(game.centre(), &piles, &mut taken);
        if has_second_chance && game.face_down() > 0 {
            // The fuller its pile, the later the king comes up again.
            let fullest = (0..size.ranks())
                .min_by_key(|&pile| taken[pile])
                .unwrap_or(0);
            game.turns -= 1;
            let king = game.turned[game.turns];
            let card = std::mem::replace(&mut piles[fullest][size.suits() - 1], king);
            game.swap = Some(Swap {
                after: game.turns,
                king,
                pile: fullest + 1,
            });
            game.turned[game.turns] = card;
            game.turns += 1;
            // The centre is empty, so the king still ends the game.
            game.turn_from(card.rank.number(), &piles, &mut taken);
        }
        game
    }

    /// Plays on from `pile` until a pile has no card to give.
    #[inline]
    fn turn_from(&mut self, pile: usize, piles: &Piles, taken: &mut [usize; Rank::ALL.len()]) {
        let mut index = pile - 1;
        while taken[index] < self.size.suits() {
            let card = piles[index][taken[index]];
            taken[index] += 1;
            self.turned[self.turns] = card;
            self.turns += 1;
            index = card.rank.number() - 1;
        }
    }

    /// The cards dealt to `pile`, top first. A pile that is not there has none.
    pub fn pile(&self, pile: usize) -> &[Card] {
        let piles = &self.piles[..self.centre()];
        piles
            .get(pile.wrapping_sub(1))
            .map_or(&[], |cards| &cards[..self.size.suits()])
    }

    /// Every move, in order.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.turned().iter().scan(self.centre(), |pile, &card| {
            let to = card.rank.number();
            Some(Move {
                card,
                from: std::mem::replace(pile, to),
                to,
            })
        })
    }

    /// The second chance, if it was taken. [`pile`](Self::pile) still gives the cards as dealt.
    pub fn swap(&self) -> Option<Swap> {
        self.swap
    }

    /// The result: how many cards were never turned. A game is won with none.
    pub fn face_down(&self) -> usize {
        self.size.cards() - self.turns
    }

    /// The size of the deck.
    pub fn size(&self) -> DeckSize {
        self.size
    }

    /// The number of the centre pile, which is the kings' rank.
    pub fn centre(&self) -> usize {
        self.size.ranks()
    }

    /// The cards turned, in order.
    pub fn turned(&self) -> &[Card] {
        &self.turned[..self.turns]
    }

    /// The cards face up at `pile` after the first `moves` moves.
    pub fn face_up_at(&self, pile: usize, moves: usize) -> impl Iterator<Item = Card> {
        self.turned()
            .iter()
            .take(moves)
            .copied()
            .filter(move |card| card.rank.number() == pile)
    }

    /// How many cards of `pile` are face down after the first `moves` moves.
    pub fn face_down_at(&self, pile: usize, moves: usize) -> usize {
        self.pile(pile).len()
            - self
                .moves()
                .take(moves)
                .filter(|step| step.from == pile)
                .count()
    }

    /// The card that lies where `dealt` was dealt, once a second chance has swapped two.
    pub fn card_in_place_of(&self, dealt: Card) -> Card {
        match self.swap.map(|swap| [swap.king, self.turned[swap.after]]) {
            Some([king, other]) if dealt == king => other,
            Some([king, other]) if dealt == other => king,
            _ => dealt,
        }
    }

    /// Each outer pile, with the pile that its bottom card names. In a won game these links form a
    /// tree, with the centre as its root.
    pub fn bottom_links(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..self.centre()).map(|pile| {
            let bottom = self.card_in_place_of(self.piles[pile - 1][self.size.suits() - 1]);
            (pile, bottom.rank.number())
        })
    }

    /// The loops of piles whose bottom cards point at each other and never at the centre. The
    /// game is won exactly when there are none (Knuth, TAOCP 2.3.4.2). Each starts at its lowest pile.
    pub fn loops(&self) -> Vec<Vec<usize>> {
        (1..self.centre())
            .filter_map(|start| self.loop_from(start))
            .collect()
    }

    /// The loop in which `start` is the lowest pile, if there is one.
    fn loop_from(&self, start: usize) -> Option<Vec<usize>> {
        let path = std::iter::successors(Some(start), |&pile| self.pointed_at(pile));
        let path: Vec<usize> = path.take(self.centre()).unique().collect();
        let is_loop = self.pointed_at(*path.last()?) == Some(start);
        (is_loop && path.iter().all(|&pile| pile >= start)).then_some(path)
    }

    /// The outer pile that the bottom card of `pile` names. Only a card that is still face down can be
    /// in a loop, and no swap has moved that.
    fn pointed_at(&self, pile: usize) -> Option<usize> {
        let bottom = self
            .pile(pile)
            .last()
            .filter(|card| !self.turned().contains(card))?;
        Some(bottom.rank.number()).filter(|&next| next != self.centre())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;
    use cards::GameId;

    #[test]
    fn a_game_is_won_exactly_when_no_bottom_cards_loop() {
        for size in [
            DeckSize::FULL,
            DeckSize::new(2, 1).unwrap(),
            DeckSize::new(5, 3).unwrap(),
        ] {
            for number in 1..5000u64 {
                let rules = Rules::new(size);
                let game = if number % 2 == 0 {
                    rules
                } else {
                    rules.with_second_chance()
                }
                .deal(GameId {
                    seed: 3,
                    number: number.try_into().unwrap(),
                });
                let loops = game.loops();
                let moves = game.turned().len();
                assert_eq!(loops.is_empty(), game.face_down() == 0);
                let links: Vec<usize> = game.bottom_links().map(|link| link.1).collect();
                let end_from = |pile| {
                    (0..13).fold(pile, |pile: usize, _| *links.get(pile - 1).unwrap_or(&pile))
                };
                let is_a_tree = (1..game.centre()).all(|pile| end_from(pile) == game.centre());
                assert_eq!(is_a_tree, game.face_down() == 0);
                assert!(
                    loops
                        .concat()
                        .iter()
                        .all(|&pile| game.face_down_at(pile, moves) > 0)
                );
            }
        }
    }
}
